import pygame
import pytest

from kiosk.display.painter import Screen


@pytest.mark.requirement("K2", "K5")
@pytest.mark.parametrize("game", ["", "connect4 duel", "mastermind crack", "bowling"])
def test_a_press_shows_on_the_screen_and_the_matrix_in_one_frame(machine, game):
    """The clock stands still meanwhile, so no animation can be taken for the answer."""
    screen = Screen(pygame.Surface((640, 360), 0, 32))

    def frame():
        machine.app.step(machine.clock.now)
        screen.show(machine.app.draw(), machine.app.scene, machine.clock.now)
        return screen.painter.surface.get_buffer().raw, machine.rig.seen()

    if game:
        machine.begin(*game.split())
    machine.wait(0.3)
    before = [frame() for _ in range(10)][-1]
    assert frame() == before
    machine.rig.set_button(2, True)
    picture, leds = frame()
    assert picture != before[0]
    assert leds != before[1]


@pytest.mark.parametrize("secret", ["pin", "code"])
def test_the_matrix_does_not_give_away_a_secret_press(make_machine, secret):
    machine = make_machine(settings='helper.pin = "3517"')
    if secret == "pin":
        machine.hold(1, 7, seconds=3.1)
    else:
        machine.begin("mastermind", "friend")
    before = machine.state()["matrix"]
    machine.down(3)
    assert machine.ctx.presses.held == 3
    assert machine.state()["matrix"] == before
