"""A game too small to get wrong, and short ways to make its records."""

import time
from types import SimpleNamespace

from kiosk.jobs import AT_ONCE, one_thread
from kiosk.records.backups import read_backup
from kiosk.records.boards import Board
from kiosk.records.folder import EventFolder
from kiosk.records.model import Play, Player, Result
from kiosk.records.records import Records
from kiosk.records.stamp import encode, wipes_of

TOTAL = Board("dice", "total", lambda entries: sum(entry.score for entry in entries))
LOWEST = Board("dice", "lowest", lambda entries: min(entry.score for entry in entries), lowest_wins=True)
RIVALS = Board("dice", "rivals", lambda entries: len({r for e in entries for r in e.rivals if r}) or None)
DICE = SimpleNamespace(
    id="dice", boards=(TOTAL, LOWEST, RIVALS), scores=lambda play: tuple(map(int, play.moves.split()))
)


def opened(folder, *, kiosk=False, threaded=False):
    disk = one_thread("records") if threaded else AT_ONCE
    return Records(folder, kiosk=kiosk, games=[DICE], disk=disk)


def player(name, /, **more):
    """The id says nothing of the name, so that a search of the bytes finds only the name itself."""
    return Player(**{"id": id_of(name), "name": name, "origin": "listed"} | more)


def id_of(name):
    return name.encode().hex()


def result(*, id=None, ranked=True, at="", **scores):
    """`result(Lena=3, Tom=1)`; the name `computer` stands for the computer."""
    seats = tuple(None if name == "computer" else id_of(name) for name in scores)
    play = Play(game="dice", mode="duel", players=seats, moves=" ".join(map(str, scores.values())))
    return Result(
        play=play, scores=tuple(scores.values()), ranked=ranked, at=at, **({"id": id} if id else {})
    )


def table(records, board=TOTAL):
    return [(row.rank, row.name, row.score) for row in records.standings(board)]


def warnings(records):
    return [trouble.key.removeprefix("records.warnings.") for trouble in records.troubles]


def files_with(text, folder):
    return [file.name for file in folder.rglob("*") if file.is_file() and text.encode() in file.read_bytes()]


def encoded(records):
    """Everything stored, as another station would get it."""
    return [encode(stamp) for stamp in records.stamps]


def carry(source, target):
    """Gives one station all records of another, as a hub would."""
    EventFolder(target.folder, target.event_id).store(source.stamps)
    target.catch_up()


def merge(file, target):
    """Takes in a backup, and returns how many records were new."""
    added = EventFolder(target.folder, target.event_id).store(read_backup(file, target.games).stamps)
    target.catch_up()
    return added


def wipe(records):
    records.add(*wipes_of(records.stamps))


def poll_until(records, condition):
    """Runs frames until another thread has done its part. The deadline only ends a hang."""
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        records.look_soon()
        records.poll(0)
        time.sleep(0.001)
