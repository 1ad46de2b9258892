"""A game that was written for the release gives the result screen finished sentences."""

import pytest

from kiosk.config.texts import Texts
from kiosk.event.players import hide, rename
from tests.released.sticks.game import GAME


@pytest.fixture
def won(make_machine, monkeypatch):
    """The released Sticks on its result screen. One sentence stands in for all its texts."""
    words = Texts.__call__

    def with_sticks(t, key, /, **values):
        ours = key.startswith("sticks.")
        return (
            "Gut, {name}! {name}s Sieg".format(name=values.get("name")) if ours else words(t, key, **values)
        )

    monkeypatch.setattr(Texts, "__call__", with_sticks)
    machine = make_machine(games=(GAME,))
    machine.begin("sticks", names=("Ben", "Gu"))
    machine.play("3332")
    assert machine.shows("Gut, Gu! Gus Sieg")
    return machine


def test_a_sentence_follows_a_name_that_is_given_or_hidden_after_the_game(won):
    winner = won.records.results()[0].play.players[1]
    rename(won.records, winner, "Mia")
    won.wait(0.1)
    assert won.shows("Gut, Mia! Mias Sieg")
    hide(won.records, winner)
    won.wait(0.1)
    alias = won.records.name_of(winner)
    assert alias != "Mia" and won.shows(f"Gut, {alias}! {alias}s Sieg")
