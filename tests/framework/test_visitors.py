"""Eager, slow, drumming and leaning visitors play every game, and roam through the menus."""

import pytest

from hardware.events import BUTTONS
from kiosk.framework.game import load_games
from kiosk.framework.match import Match
from kiosk.records.model import Player
from kiosk.scenes.setup.buttons import LearnButtons
from tests.environment import FULL_CHECKS, exhaustive
from tests.tools.tour import walk as tour
from tests.visitors import Visitor


def _modes(game):
    """Of a game with many sizes or levels, only the first, the easiest and the last."""
    modes = [mode for mode in game.modes if not mode.join]  # These visitors come alone.
    few = [modes[0], min(modes, key=lambda mode: mode.stars or 9), modes[-1]]
    return modes if len(modes) <= 4 else dict.fromkeys(few)


MODES = [(game.id, mode.id) for game in load_games() for mode in _modes(game) if mode.stars < 5]
if not FULL_CHECKS:
    MODES = [mode for mode in MODES if mode[1] not in ("friend", "computer")]


@pytest.fixture(params=MODES, ids="-".join)
def playing(make_machine, request):
    machine = make_machine(games=load_games())
    game = machine.ctx.game(request.param[0])
    mode = game.mode(request.param[1])
    players = [Player(name=name, origin="spelled") for name in ("Mia", "Ben")[: mode.seats[0]]]
    machine.records.add(*players)
    Match.new(machine.ctx, game, mode, tuple(player.id for player in players)).open()
    machine.wait(0.2)
    return machine


def refused_for_no_reason(visitor):
    """Only the computer's turn, a game that is over and a result's first second excuse a refusal."""
    return [o for o in visitor.outcomes if o.had_key and not o.available and not o.excused]


def test_every_press_of_an_eager_visitor_counts(playing):
    visitor = Visitor(playing, 1, pace=0.3)
    visitor.play_on()
    assert visitor.lost_presses() == refused_for_no_reason(visitor) == []


def test_a_slow_visitor_sees_the_pause_menu_once_at_most(playing):
    visitor = Visitor(playing, 2, pace=2.2, down=1.7)
    visitor.play_on()
    detours = [o for o in visitor.outcomes if o.overtaken and o.led_to == "pause"]
    assert len(detours) == 1
    assert visitor.lost_presses() == []


def test_a_visitor_can_play_while_somebody_leans_on_a_button(playing):
    playing.down(6)
    playing.wait(2.1)
    visitor = Visitor(playing, 3, pace=0.4)
    visitor.buttons = (1, 2, 3, 4, 5, 7)
    for _ in range(40):
        visitor.press()
    assert visitor.lost_presses() == []
    assert sum(bool(outcome.acted) for outcome in visitor.outcomes) >= 10


@pytest.mark.parametrize("pace", [0.2, 0.7] if FULL_CHECKS else [0.2])
def test_a_drummer_sees_the_result_and_then_gets_on(playing, pace):
    visitor = Visitor(playing, 4, pace=pace)
    visitor.play_on()
    result = playing.app.scene
    while playing.app.scene is result and result.now < 10:
        outcome = visitor.press(next(b for b, key in result.keys().items() if key.main))
        assert outcome.acted or outcome.refused
    assert 4 <= result.now <= 4 + 2 * pace


@pytest.mark.parametrize(("pace", "down"), [(0.3, 0.25), (2.2, 1.7)])
def test_no_press_is_lost_on_any_way_from_the_attract_screen(machine, pace, down):
    visitor = Visitor(machine, down, pace=pace, down=down)
    for _ in range(12 if down < 1 else 4):
        for _ in range(25):
            visitor.press()
        machine.ctx.home()
    assert visitor.lost_presses() == refused_for_no_reason(visitor) == []
    assert len(visitor.scenes) >= 5


@exhaustive
@pytest.mark.parametrize("route", tour.ROUTES)
def test_at_every_stop_of_the_tour_each_button_acts_or_is_refused(tmp_path, route):
    for stop, machine in tour.walk(tmp_path, [route]):
        if machine.ctx.presses.held or isinstance(machine.app.scene, LearnButtons):
            continue  # The route has its own finger on a button, or the wiring is not known yet.
        visitor = Visitor(machine, 0, pace=tour.LINGER / len(BUTTONS))
        for button in set(BUTTONS) - machine.ctx.cabinet.rig.down:
            visitor.press(button, dry=True)
        assert visitor.lost_presses() == refused_for_no_reason(visitor) == [], stop
