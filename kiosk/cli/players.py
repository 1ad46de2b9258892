"""`kiosk players import` and `disqualify`."""

from itertools import chain
from pathlib import Path
from typing import Any, get_args

import click

from kiosk.config.texts import Message, Problem
from kiosk.event.classlist.preview import preview_class_list
from kiosk.event.classlist.reader import Choices, NameOrder
from kiosk.event.erasing import players_called
from kiosk.event.players import disqualify, import_pupils
from kiosk.framework.terminal import Call, Group, command
from kiosk.records.records import Records

players = Group("players", help="classlist.help.group")


@command("import", "classlist.help.import", players)
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--dry-run", is_flag=True, help="classlist.help.dry_run")
@click.option("--first-name", "first_name_column", metavar="COLUMN", help="classlist.help.first_name")
@click.option("--surname", "surname_column", metavar="COLUMN", help="classlist.help.surname")
@click.option("--class-column", metavar="COLUMN", help="classlist.help.class_column")
@click.option("--class", "school_class", metavar="5a", help="classlist.help.class")
@click.option("--name-order", type=click.Choice(get_args(NameOrder)), help="classlist.help.name_order")
def _import(call: Call, file: Path, dry_run: bool, **choices: Any) -> None:
    preview = preview_class_list(file, Choices(**choices))
    if preview.problem:
        raise preview.problem
    pupils, warnings = preview.pupils, []
    click.echo("\n".join(f"{pupil.name}\t{pupil.school_class}" for pupil in pupils))
    left_out = chain(*preview.left_out.values())
    for message in (*left_out, *preview.warnings, *preview.columns_taken(), *preview.counts()):
        call.tell(message)
    if dry_run:
        summary = Message("classlist.dry_run", pupils=len(pupils))
    else:
        with Records(call.data_dir) as records:
            enrolment = import_pupils(records, pupils, call.texts.language)
        warnings = enrolment.warnings
        summary = Message("classlist.done", pupils=len(pupils), added=len(enrolment.players))
    for message in (*warnings, summary):
        call.tell(message)


@command("disqualify", "prizes.help.disqualify", players)
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@click.option("--undo", is_flag=True, help="prizes.help.undo")
def _disqualify(call: Call, words: tuple[str, ...], undo: bool) -> None:
    with Records(call.data_dir) as records:
        player = _meant(records, " ".join(words), undo=undo)
        disqualify(records, player, not undo)
        call.tell(
            Message("prizes.console.back" if undo else "prizes.console.out", name=records.name_of(player))
        )


def _meant(records: Records, name: str, *, undo: bool) -> str:
    """To undo, it is enough that only one of several namesakes is disqualified."""
    present = {player.id for player in records.players()}
    called = sorted({records.owner_of(player) for player in players_called(records, name)} & present)
    if not called:
        raise Problem("prizes.console.unknown", name=name)
    barred = {records.owner_of(player) for player in records.disqualified()}
    if undo and len(likely := [player for player in called if player in barred]) == 1:
        return likely[0]
    if len(called) > 1:
        choices = "".join(f"\n  {player}  {records.name_of(player)}" for player in called)
        raise Problem("prizes.console.ambiguous", name=name, choices=choices)
    return called[0]
