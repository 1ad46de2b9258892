"""Counts the presses that a name takes, by driving the real scenes, and times the search."""

import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

from kiosk.event.names.directory import Directory
from kiosk.event.names.search import first_names, is_listed, presses
from kiosk.records.model import Play, Result
from tests.event.names.visitor import Visitor
from tests.machine import Machine


def berlin():
    """How often each name was given. The bundled list was made without this year."""
    lines = Path(__file__).with_name("berlin-first-names.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {name: int(count) for count, *names in rows for name in names}


def directory_of(machine):
    return Directory(machine.records, "filter", "de", Random(1))


def populate(machine, count):
    """Players with a game each: every second one under a German nickname, the others named as in Berlin."""
    directory, counts = directory_of(machine), berlin()
    players = []
    for number, name in enumerate(Random(2).choices(list(counts), list(counts.values()), k=count)):
        players.append(
            directory.new_player(name, beside=players) if number % 2 else directory.new_nickname(players)
        )
    plays = (Play(game="connect4", mode="level1", players=(p.id, None), moves="1212121") for p in players)
    machine.records.add(*players, *(Result(play=play, scores=(27, 0)) for play in plays))
    return players


@contextmanager
def kiosk_with(count):
    with tempfile.TemporaryDirectory() as folder:
        machine = Machine(Path(folder), settings='play.names = "filter"')
        try:
            yield machine, populate(machine, count)
        finally:
            machine.close()


def visit(machine, name, tag="", *, new=True, attentive=True):
    """Opening the entry is not counted. Fails unless the right name ends up on the start page."""
    if machine.scene != "start":
        machine.choose("connect4")
        machine.choose("level1")
    if "name1" not in machine.key_ids:  # The last visitor came back to a nickname, which takes no name.
        machine.choose("dice1")
    machine.choose("name1")
    visitor = Visitor(machine, attentive=attentive)
    visitor.enter(name, tag, new=new)
    texts = machine.texts()
    assert machine.scene == "start" and name in texts and (not tag or tag in texts), name
    assert ("Welcome back!" in texts) != new, name
    return visitor


def newcomers(machine, weights, **manner):
    """The mean presses of all, the mean of those who did not spell, and their share."""
    visits = [(visit(machine, name, **manner), weight) for name, weight in weights.items()]
    found = [(visitor, weight) for visitor, weight in visits if not visitor.spelled]
    return _mean(visits), _mean(found), sum(weight for _, weight in found) / sum(weights.values())


def returning(machine, players):
    return statistics.fmean(visit(machine, player.name, player.tag, new=False).presses for player in players)


def _mean(visits):
    return statistics.fmean([visitor.presses for visitor, _ in visits], [weight for _, weight in visits])


def _seconds(work):
    times = []
    for _ in range(15):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


def _time_presses(count):
    with kiosk_with(count) as (machine, _):
        directory, frame = directory_of(machine), _seconds(machine.app.draw)
        typed = [presses(name)[:letters] for name in ("Maria", "Lena", "Schlauer") for letters in range(1, 6)]
        button = max(_seconds(lambda buttons=buttons: directory.offers(buttons)) for buttons in typed)
        machine.choose("connect4")
        machine.choose("duel")
        machine.type("Gülnaziye")
        letter = _seconds(lambda: (machine.key("backspace"), machine.type("e"))) / 2
        print(f"With {count} players, beside {frame * 1000:.2f} ms for listing the attract screen's picture:")
        for what, seconds in (
            ("slowest letter button", button),
            ("typed letter", letter),
            ("first nickname", _seconds(lambda: directory_of(machine).new_nickname())),
            ("index, on the worker", _seconds(lambda: directory_of(machine).warm_up())),
        ):
            print(f"  {what}: {seconds * 1000:.2f} ms, {seconds / frame:.2f} times that")


def main():
    for count in (0, 100, 300, 1000):
        with kiosk_with(count) as (machine, players):
            everyone, found, share = newcomers(machine, berlin())
            print(
                f"{count} players: newcomer {everyone:.2f} ({found:.2f} for the {share:.1%} who do not spell)"
            )
            if players:
                named, nicknamed = returning(machine, players[1::2]), returning(machine, players[::2])
                print(f"  returning: {named:.2f} with a name, {nicknamed:.2f} with a nickname")
            if count == 300:
                print(
                    f"  newcomer who types to the end: {newcomers(machine, berlin(), attentive=False)[0]:.2f}"
                )
    known = sum(count for name, count in berlin().items() if is_listed(name)) / sum(berlin().values())
    print(f"{known:.1%} of the children need no approval, with {len(first_names())} bundled names")
    _time_presses(5000)


if __name__ == "__main__":
    main()
