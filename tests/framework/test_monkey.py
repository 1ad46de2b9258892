import pytest

from kiosk.display.painter import Painter
from kiosk.framework.game import load_games
from tests.environment import FULL_CHECKS
from tests.monkey import Monkey

SETTINGS = (
    "",
    '[play]\nnames = "approve"\n[matrix]\nsize = "32x8"',
    '[play]\nnames = "nicknames"\n[matrix]\ntype = "ws2812"\nsize = "7x6"',
    '[matrix]\ntype = "unicornhathd"\n[lamps]\nenabled = true',
    '[matrix]\ntype = "none"\n[helper]\npin = "1111"',
)


@pytest.mark.requirement("K5")
@pytest.mark.parametrize("seed", range(10) if FULL_CHECKS else [0, 8])
def test_nothing_a_monkey_does_raises_and_the_kiosk_finds_its_way_home(
    make_machine, seed, tmp_path, monkeypatch
):
    import pygame

    monkeypatch.setenv("KIOSK_STICK", str(tmp_path / "no-stick"))
    machine = make_machine(
        settings=SETTINGS[seed % 5], lang=("de", "en")[seed % 2], seed=seed, games=load_games()
    )
    machine.ctx.prefer(queue=seed % 3 == 0)
    monkey, painter, scenes = (
        Monkey(machine, seed, helper=seed >= 7),
        Painter(pygame.Surface((400, 240))),
        set(),
    )
    for round_ in range(3):
        for step in range(400 if FULL_CHECKS else 200):
            monkey.act()
            canvas = machine.app.draw()
            scenes.add(machine.scene)
            if step % 10 == 0:
                painter.paint(canvas.items)
        monkey.release_lock()
        if round_ == 1:
            machine.restart()
        machine.wait(40 * 60)
        assert machine.scene == "attract"
    assert len(scenes) > 5
