"""`kiosk connect4 guest ...`: the only way in which a pupil's file reaches the kiosk."""

from contextlib import closing
from pathlib import Path

import click

from kiosk.api import Call, Group, Message, Problem, Records, command, visible
from kiosk.games.connect4.opponents.contest import Contestant, play_match
from kiosk.games.connect4.opponents.guests import FACES, SECONDS, Guest, add_guest, guests, remove_guest
from kiosk.games.connect4.opponents.program import Program, read_source

guest = Group("guest", help="opponents.help.guest")

_LONGEST_NAME = 20


@command("add", "opponents.help.add", guest)
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--name", metavar="NAME", help="opponents.help.name")
@click.option("--face", type=click.Choice(FACES), default=FACES[-1], help="opponents.help.face")
def _add(call: Call, file: Path, name: str | None, face: str) -> None:
    name, source = _tidy(file.stem if name is None else name), read_source(file)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise Problem("opponents.error.bad_name", most=_LONGEST_NAME)
    with closing(Program(name, source, SECONDS)) as program:
        tried = Contestant(program)
        play_match(tried, Contestant(1), 2, call.rng)
    if tried.faults:
        raise Problem("opponents.error.failed_trial", file=file, fault=tried.faults[0])
    with Records(call.data_dir) as records:
        add_guest(records, Guest(name, FACES.index(face) + 1, source))
    call.tell(Message("opponents.added", name=name))


@command("list", "opponents.help.list", guest)
def _list(call: Call) -> None:
    with Records(call.data_dir) as records:
        for one in guests(records):
            click.echo(f"{one.name}\t{FACES[one.face - 1]}")


@command("remove", "opponents.help.remove", guest)
@click.argument("name")
def _remove(call: Call, name: str) -> None:
    with Records(call.data_dir) as records:
        remove_guest(records, _tidy(name))
    call.tell(Message("opponents.removed", name=name))


def _tidy(name: str) -> str:
    return " ".join(visible(name).split())
