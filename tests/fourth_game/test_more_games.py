"""More games than the screens have buttons for."""

import pytest

from kiosk.api import Box, Canvas, Game
from kiosk.config import texts
from kiosk.framework.game import load_games


@pytest.fixture
def with_games(make_machine, monkeypatch):
    """Makes a kiosk whose further games are Mastermind under other ids, without demo or picture."""
    find = texts._find
    monkeypatch.setattr(texts, "_find", lambda sources, key: find(sources, borrowed(key)))

    def borrowed(key):
        return "mastermind." + key.partition(".")[2] if key.startswith("game") else key

    def make(count):
        games = load_games()[:3]
        model = games[1]
        added = (
            Game(f"game{n}", model.art, model.modes, model.boards, model.scores, model.scene)
            for n in range(4, count + 1)
        )
        return make_machine(games=(*games, *added))

    return make


def test_a_fifth_game_has_a_key_of_its_own(with_games):
    machine = with_games(5)
    machine.begin("game5", "junior")
    assert machine.app.scene.match.game.id == "game5"


def test_further_games_are_behind_a_key(with_games):
    machine = with_games(7)
    machine.choose("more")
    assert machine.key_ids == ["language", "game6", "game7", "scores", "how_to", "back"]
    machine.begin("game7", "junior")
    assert machine.app.scene.match.game.id == "game7"


@pytest.mark.parametrize("count", [4, 5, 6])
def test_the_keys_stay_as_the_slides_change_and_lead_to_the_boards_and_the_rules(with_games, count):
    machine = with_games(count)
    machine.duel("Mia", "Ben")
    machine.choose("quit")
    keys = machine.key_ids
    machine.wait(20)
    assert machine.shows("Mia") and machine.key_ids == keys
    for key, scene in (("scores", "leaderboard"), ("how_to", "how_to")):
        machine.choose("more")
        machine.choose(key)
        assert machine.app.scene.name == scene
        machine.choose("back")


def test_demo_and_picture_show_the_games_art_by_default(with_games):
    ctx = with_games(4).ctx
    game, canvas, box = ctx.game("game4"), Canvas(ctx.t), Box(0, 0, 500, 400)
    game.demo(ctx.rng).draw(canvas, box, 1)
    game.picture(canvas, box, None, 0)
    assert [item.art for item in canvas.items] == [game.art, game.art]
