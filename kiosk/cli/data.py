"""`kiosk backup`, `merge` and `erase`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from kiosk.config.texts import Message, Problem
from kiosk.event.erasing import erase_everyone, erase_person, erase_put_away, players_called
from kiosk.event.events import list_events
from kiosk.event.saving import merge_backups
from kiosk.framework.loading import load_games
from kiosk.framework.terminal import Call, command, input_lines
from kiosk.records.backups import write_backup
from kiosk.records.database import DiskTrouble
from kiosk.records.folder import event_ids
from kiosk.records.model import Rules
from kiosk.records.records import Records

_FILE = click.Path(path_type=Path, readable=False)
_YES = ("j", "ja", "y", "yes")


event_option = click.option("--event", metavar="ID", help="events.help.event")


@command("backup", help="records.backup.help")
@click.argument("file", type=_FILE)
@event_option
def backup(call: Call, file: Path, event: str | None) -> None:
    with opened(call, event=event) as records:
        write_backup(file, records)
        call.tell(Message("records.backup.done", file=file, count=_results(records)))
        if records.is_blank:
            call.tell(Message("records.backup.blank", folder=call.data_dir))


@command("merge", help="records.merge.help")
@click.argument("files", metavar="FILE...", type=_FILE, nargs=-1, required=True)
@event_option
@click.option("--anyway", is_flag=True, help="records.merge.anyway")
def merge(call: Call, files: Sequence[Path], event: str | None, anyway: bool) -> None:
    with opened(call, load_games(), event) as records:
        for file in files:
            before = records.event_id
            intake = merge_backups(records, [file], anyway=anyway)
            if records.event_id != before:
                call.tell(Message("events.joined", id=records.event_id))
            total = Message("records.merge.total", count=_results(records))
            call.tell(
                Message("records.merge.done", file=file, new=intake.added, known=intake.known, total=total)
            )


@command("erase", help="records.erase.help")
@click.argument("words", metavar="[NAME]", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help="records.erase.all")
@click.option("--yes", "-y", is_flag=True, help="records.erase.yes")
@event_option
@click.option("--every-event", is_flag=True, help="events.help.every_event")
def erase(
    call: Call, words: Sequence[str], everyone: bool, yes: bool, event: str | None, every_event: bool
) -> None:
    name = " ".join(words).strip()
    if bool(name) == everyone or (name and every_event):
        raise Problem("records.erase.whom")
    if not call.data_dir.exists():  # A mistyped folder must not pass for an erased one.
        raise Problem("records.erase.no_folder", folder=call.data_dir)
    with opened(call, load_games() if everyone else (), event) as records:
        also = [one for one in event_ids(call.data_dir) if every_event and one != records.event_id]
        if also:
            question = Message("events.ask_every", count=len(also) + 1, folder=call.data_dir)
        elif everyone:
            key = "ask_everywhere" if call.settings.hub.host else "ask_all"
            question = Message(f"records.erase.{key}", count=len(records.names()), folder=call.data_dir)
        else:
            player, players = _person(records, name)
            question = Message("records.erase.ask", player=_described(records, player))
        if not yes:
            confirm(call, question, "records.erase")
        records.catch_up()  # The kiosk may have gained players while the question was open.
        if everyone:
            erase_everyone(records)
            erase_put_away(records, also)
        else:
            erase_person(records, players)
    call.tell(Message("records.erase.done"))
    if others := [one.id for one in list_events(call.data_dir) if one.names and one.id != records.event_id]:
        call.tell(Message("events.names_left", events=", ".join(others)))


@contextmanager
def opened(call: Call, games: Sequence[Rules] = (), event: str | None = None) -> Iterator[Records]:
    try:
        with Records(call.data_dir, games=games, event=event) as records:
            yield records
    except DiskTrouble as trouble:  # Not bad input, so not its exit status.
        call.tell(trouble)
        sys.exit(1)


def _results(records: Records) -> int:
    return sum(records.counts().values())


def _person(records: Records, name: str) -> tuple[str, list[str]]:
    """The player who is meant, and all ids that have the name."""
    matches = players_called(records, name)
    if not matches:
        raise Problem("records.erase.unknown", name=name)
    present = [player.id for player in records.players() if player.id in matches]
    if len(present) > 1:
        choices: object = ""
        for player in present:
            described = _described(records, player)
            choices = Message("records.erase.choice", others=choices, id=player, player=described)
        raise Problem("records.erase.ambiguous", name=name, choices=choices)
    return (present or matches)[0], matches


def _described(records: Records, player_id: str) -> Message:
    player = records.player(player_id)
    parts = dict.fromkeys((player.name, player.tag, player.school_class)) if player else [player_id]
    return Message(
        "records.erase.player", name=" ".join(filter(None, parts)), count=records.games_of(player_id)
    )


def confirm(call: Call, question: Message, texts: str) -> None:
    """Ends the command unless the answer is yes, with `<texts>.no_answer` or `<texts>.declined`."""
    answer = agrees(call, question)
    if answer is None:
        raise Problem(f"{texts}.no_answer")
    if not answer:
        call.tell(Message(f"{texts}.declined"))
        sys.exit(1)


def agrees(call: Call, question: Message) -> bool | None:
    """None if the input has ended."""
    click.echo(call.texts.say(question), err=True, nl=False)
    answer = next(input_lines(), None)
    if answer is None:
        click.echo(err=True)
    return None if answer is None else answer.strip().casefold() in _YES
