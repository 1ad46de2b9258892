"""Random organisers' actions at two stations. Each can be undone and redone, from either of them."""

from contextlib import suppress
from random import Random
from uuid import UUID

import pytest

from kiosk.actions import ACTIONS
from kiosk.config.texts import Problem
from kiosk.event.final import open_final
from kiosk.event.prizes.podiums import podiums
from kiosk.framework.game import load_games
from kiosk.records.model import Play, Player, Result
from kiosk.records.records import Records
from tests.acting import do
from tests.environment import FULL_CHECKS
from tests.event.stations import PUPILS
from tests.records.support import carry

GAMES = load_games()
NAMES = ["Lena", "Lina", "Jorg", "Jörg", "Tom", "Ida", "Ben"]


def seen(records):
    """What visitors and organisers can see of the event."""
    people = {
        one.id: (records.name_of(one.id), one.school_class, records.group_of(one.id), one.approved)
        for one in records.players()
    }
    final = open_final(records)
    return (
        people,
        [list(records.standings(board)) for board in GAMES[0].boards],
        [(one.id, list(one.rows)) for one in podiums(records, GAMES)],
        (records.results(), records.disqualified(), records.frozen, records.options()),
        final and (final.id, final.contenders),
    )


def arguments(rng, records, folder):
    """By action, something that could be given to it now."""
    one, other = rng.sample([player.id for player in records.players()], 2)
    rows = (f"{name};{rng.choice(['5a', '5a', '6b'])}\n" for name in rng.sample(NAMES, 5))
    (file := folder / "list.csv").write_text("Vorname;Klasse\n" + "".join(rows), "utf-8")
    about_one = ("approve", "hide", "show", "disqualify", "admit", "has_left", "is_back", "release")
    return {
        **{name: {"player": one} for name in about_one},
        **{name: {} for name in ("clear", "freeze", "thaw", "end", "reopen")},
        "correct": {"player": one, "group": rng.choice(["pupil", "teacher"])},
        "rename": {"player": one, "name": rng.choice(NAMES)},
        "move": {"player": one, "school_class": rng.choice(["", "5a", "Teachers"])},
        "merge": {"player": one, "into": other},
        "void": {"results": [result.id for result in records.results(1)]},
        "reinstate": {"results": [result.id for result in records.voided()]},
        "draw": {"players": [one, other]},
        "play_off": {"podium": "connect4", "rank": 1},
        "choose": {"name": rng.choice(NAMES)},
        "import_list": {"file": file, "anyway": True},
    }


@pytest.mark.parametrize("seed", range(30 if FULL_CHECKS else 2))
def test_undoing_brings_back_what_was_and_redoing_what_became(tmp_path, monkeypatch, seed):
    rng = Random(seed)
    monkeypatch.setattr("uuid.uuid4", lambda: UUID(int=rng.getrandbits(128)))
    monkeypatch.setattr("os.fsync", lambda _: None)
    stations = [Records(tmp_path / name, games=GAMES) for name in ("hall", "yard")]
    for _ in range(60):
        here, there = rng.sample(stations, 2)
        while len(here.players()) < 4:
            here.add(Player(name=rng.choice(NAMES), origin="spelled", alias="Owl", approved=False))
        seats = tuple(player.id for player in rng.sample(here.players(), 2))
        here.add(
            Result(play=Play(game="connect4", mode="duel", players=seats, moves="1212121"), scores=(27, 0))
        )
        name, given = rng.choice(list(arguments(rng, here, tmp_path).items()))
        before, plan = seen(here), None
        with suppress(Problem):
            plan = do(here, name, **given)
        after = seen(here)
        carry(here, there)
        assert seen(there) == after
        if plan and plan.records:
            do(there, "undo", step=plan.id)
            carry(there, here)
            assert seen(here) == seen(there) == before, name
            if rng.random() < 0.7:
                do(here, "redo", step=plan.id)
                carry(here, there)
                assert seen(here) == seen(there) == after, name
        else:
            assert after == before


def test_no_action_that_can_be_undone_is_left_out(tmp_path):
    with Records(tmp_path) as records:
        records.add(*(Player(name=name, origin="listed") for name in NAMES))
        tried = arguments(Random(), records, tmp_path)
    within_an_event = {name for name, one in ACTIONS.items() if one.undoable and not one.changes_event}
    assert within_an_event - tried.keys() == {"undo", "redo", "take_in"}


@pytest.mark.parametrize("event", ["Fair 2027", "Another 2027"])
def test_taking_in_a_backup_is_undone_and_taking_it_in_again_brings_it_back(make_station, event):
    hall, yard = make_station("hall"), make_station("yard")
    for station, name, winner in ((hall, "Fair 2027", "Ben"), (yard, event, "Henrike")):
        station.start(name)
        station.enrol()
        station.win(winner, "Çağla")
    yard.run("players", "disqualify", "Ben")
    hall.run("merge", file := yard.backup(), "--anyway")
    assert hall.winners() == {"Henrike": 27}
    hall.run("undo")
    hall.run("merge", hall.backup())
    assert (hall.winners(), hall.names()) == ({"Ben": 27}, PUPILS)
    hall.run("merge", file, "--anyway")
    assert hall.winners() == {"Henrike": 27}
    hall.run("undo")
    assert hall.winners() == {"Ben": 27}
