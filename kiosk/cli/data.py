"""`kiosk backup`, `merge` and `erase`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from kiosk.config.texts import Message, Problem
from kiosk.event.erasing import erase_everyone, erase_person, players_called
from kiosk.event.saving import merge_backups
from kiosk.framework.loading import load_games
from kiosk.framework.terminal import Call, command, input_lines
from kiosk.records.model import Rules
from kiosk.records.records import Records
from kiosk.records.storage.database import DiskTrouble

_FILE = click.Path(path_type=Path, readable=False)
_YES = ("j", "ja", "y", "yes")


@command("backup", help="records.backup.help")
@click.argument("file", type=_FILE)
def backup(call: Call, file: Path) -> None:
    with _opened(call) as records:
        records.backup(file)
        call.tell(Message("records.backup.done", file=file, count=_results(records)))


@command("merge", help="records.merge.help")
@click.argument("files", metavar="FILE...", type=_FILE, nargs=-1, required=True)
def merge(call: Call, files: Sequence[Path]) -> None:
    with _opened(call, load_games()) as records:
        for file in files:
            intake = merge_backups(records, [file])
            total = Message("records.merge.total", count=_results(records))
            call.tell(
                Message("records.merge.done", file=file, new=intake.added, known=intake.known, total=total)
            )
        tell_of_nameless_pupils(call, records)


def tell_of_nameless_pupils(call: Call, records: Records) -> None:
    """A pupil has one id everywhere, so erasing a trial can hit games that are played elsewhere later."""
    if count := sum(records.games_of(pupil) > 0 for pupil in records.unenrolled()):
        call.tell(Message("records.merge.nameless", count=count))


@command("erase", help="records.erase.help")
@click.argument("words", metavar="[NAME]", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help="records.erase.all")
@click.option("--yes", "-y", is_flag=True, help="records.erase.yes")
def erase(call: Call, words: Sequence[str], everyone: bool, yes: bool) -> None:
    name = " ".join(words).strip()
    if bool(name) == everyone:
        raise Problem("records.erase.whom")
    if not call.data_dir.exists():  # A mistyped folder must not pass for an erased one.
        raise Problem("records.erase.no_folder", folder=call.data_dir)
    with _opened(call) as records:
        if everyone:
            key = "ask_everywhere" if call.settings.hub.host else "ask_all"
            question = Message(f"records.erase.{key}", count=len(records.names()), folder=call.data_dir)
        else:
            player, players = _person(records, name)
            question = Message("records.erase.ask", player=_described(records, player))
        if not yes:
            _confirm(call, question)
        records.poll(0)  # The kiosk may have gained players while the question was open.
        if everyone:
            erase_everyone(records)
        else:
            erase_person(records, players)
    call.tell(Message("records.erase.done"))


@contextmanager
def _opened(call: Call, games: Sequence[Rules] = ()) -> Iterator[Records]:
    try:
        with Records.open(call.data_dir, threaded=False, games=games) as records:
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


def _confirm(call: Call, question: Message) -> None:
    click.echo(call.texts.say(question), err=True, nl=False)
    answer = next(input_lines(), None)
    if answer is None:
        click.echo(err=True)
        raise Problem("records.erase.no_answer")
    if answer.strip().casefold() not in _YES:
        call.tell(Message("records.erase.declined"))
        sys.exit(1)
