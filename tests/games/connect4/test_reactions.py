"""The computer's character reacts, but gives nothing away."""

from random import Random

import pytest

from kiosk.games.connect4.bitboard import bitboards, safe_moves, winning_moves
from kiosk.games.connect4.faces import reaction
from kiosk.games.connect4.rules import Position
from tests.games.connect4.positions import before_each_move, game


@pytest.mark.parametrize(
    ("moves", "own_move", "remark"),
    [
        ("12121", False, "threatened"),
        ("121211", True, "saved"),
        ("1212722", False, "foiled"),
        ("141513", True, None),  # Two threats, but the visitor can win first.
        ("141573", True, "trap"),
        ("121272", True, None),  # A single threat is for the visitor to spot.
        ("1212121", False, None),
        ("", True, None),
    ],
)
def test_remarks(moves, own_move, remark):
    felt = reaction(Position.from_moves(moves), own_move=own_move)
    assert (felt and felt.remark) == remark


def test_it_gloats_only_when_nothing_can_be_done():
    rng = Random(1)
    positions = [position for _ in range(60) for position in before_each_move(game(rng, (2, 2)))]
    traps = [p for p in positions if (felt := reaction(p, own_move=True)) and felt.remark == "trap"]
    assert traps
    assert not any(safe_moves(*bitboards(p)) or winning_moves(*bitboards(p)) for p in traps)


def test_the_remark_comes_with_the_landing_disc_and_goes_again(machine):
    machine.begin("connect4", "level4")
    while not machine.shows("Phew, close!"):
        assert len(machine.game["moves"]) < 8
        machine.play("1", pause=1.6)
    machine.wait(3)
    assert not machine.shows("Phew, close!")
