"""`kiosk connect4 match`, `arena` and `kit`, and `guest`, the only way for a pupil's file to the kiosk."""

import json
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from itertools import combinations
from pathlib import Path
from random import Random

import click

from kiosk.api import Call, Group, Message, Problem, Records, command, reason_for, save, visible
from kiosk.games.connect4 import solver
from kiosk.games.connect4.computer import LEVELS
from kiosk.games.connect4.opponents import report
from kiosk.games.connect4.opponents.contest import DRAW, LOSS, WIN, Contestant, play_match
from kiosk.games.connect4.opponents.guests import FACES, GUEST_SECONDS, Guest, add_guest, guests, remove_guest
from kiosk.games.connect4.opponents.practice import SECONDS
from kiosk.games.connect4.opponents.program import Program, read_source

_FILE = click.Path(path_type=Path, readable=False)
_MOST_FILES = 100
_ENDINGS = (".py", ".py.txt")  # Windows' Notepad adds the ".txt" unseen.
_seconds = click.option(
    "--seconds",
    type=click.FloatRange(0.01, 3600),
    default=SECONDS,
    metavar="S",
    help="opponents.help.seconds",
)


@command("match", "opponents.help.match")
@click.argument("player")
@click.argument("opponent", metavar="PLAYER")
@click.option("--games", type=click.IntRange(min=1), default=100, metavar="N", help="opponents.help.games")
@_seconds
def match(call: Call, player: str, opponent: str, games: int, seconds: float) -> None:
    t = call.texts
    with ExitStack() as opened:

        def contestant(word: str) -> Contestant:
            if word.isdecimal() and int(word) in LEVELS:
                return Contestant(int(word))
            if not word.lower().endswith(_ENDINGS):
                raise Problem("opponents.error.no_player", word=word)
            program = _program(Path(word), seconds, lambda text: click.echo(text, err=True, nl=False))
            return Contestant(opened.enter_context(closing(program)))

        pair = one, other = contestant(player), contestant(opponent)
        if any(who.player not in LEVELS[:-1] for who in pair):
            tell_of_book_faults(call)
        play_match(one, other, games, call.rng)
    outcomes = {"win": WIN, "draw": DRAW, "loss": LOSS}
    counts = {name: t(f"opponents.match.{name}", count=one.outcomes[key]) for name, key in outcomes.items()}
    first, second = (
        t(f"opponents.match.{key}", level=who.name) if who.player in LEVELS else who.name
        for key, who in zip(("first_level", "second_level"), pair, strict=True)
    )
    click.echo(t("opponents.match.result", first=first, second=second, **counts))
    for who in pair:
        for paragraph in (*report.faults_of(who, t), *report.marks_of(who, t)):
            click.echo(f"\n{paragraph}")


@command("arena", "opponents.help.arena")
@click.argument("folder", type=_FILE)
@click.option("--games", type=click.IntRange(min=1), default=2, metavar="N", help="opponents.help.pair_games")
@_seconds
@click.option("--json", "as_json", is_flag=True, help="opponents.help.json")
@click.option("--table", "table_file", type=_FILE, metavar="FILE.csv", help="opponents.help.table")
@click.option("--page", "page_file", type=_FILE, metavar="FILE.pdf", help="opponents.help.page")
def arena(
    call: Call,
    folder: Path,
    games: int,
    seconds: float,
    as_json: bool,
    table_file: Path | None,
    page_file: Path | None,
) -> None:
    t, files = call.texts, _files_in(folder)
    for file, suffix in ((table_file, ".csv"), (page_file, ".pdf")):
        if file and file.suffix.lower() != suffix:  # Otherwise a slip could overwrite a pupil's file.
            raise Problem("documents.error.suffix", file=file, known=suffix, example=f"arena{suffix}")
    tell_of_book_faults(call)
    with ExitStack() as opened:
        contestants = [Contestant(opened.enter_context(closing(_program(file, seconds)))) for file in files]
        pairs, seed = list(combinations(contestants, 2)), call.rng.getrandbits(32)
        label = t("opponents.progress", total=games * len(pairs))
        with click.progressbar(pairs, label=label, file=sys.stderr) as shown:
            for one, other in shown:  # Each pair has a seed of its own, so a fault changes no other game.
                play_match(one, other, games, Random(f"{seed}/{one.name}/{other.name}"))
    for line in (line for contestant in contestants for line in report.faults_of(contestant, t)):
        click.echo(line, err=True)
    rows = report.table(contestants, t)
    words = report.in_words(rows, t)
    click.echo(json.dumps(report.plain(rows), ensure_ascii=False) if as_json else report.aligned(words))
    if table_file:
        from kiosk.api import rows_to_csv

        _save(table_file, rows_to_csv(rows))
    if page_file:
        _save(page_file, report.arena_page(words, t))


@command("kit", "lesson.help")
@click.argument("folder", type=_FILE)
def kit(call: Call, folder: Path) -> None:
    from kiosk.games.connect4.opponents.kit import kit_files  # It loads the PDF library.

    t = call.texts.for_staff()
    for name, content in kit_files(t).items():
        # A pupil may already have worked in the starter file.
        if name != t("lesson.starter_file") or not (folder / name).exists():
            _save(folder / name, content, make_folder=True)
    call.tell(Message("lesson.written", folder=folder))


def _program(file: Path, seconds: float, on_print: Callable[[str], object] = lambda _: None) -> Program:
    name = "".join(letter if letter.isprintable() else "?" for letter in file.stem.removesuffix(".py"))
    return Program(name, read_source(file), seconds, file.parent, on_print)


def _files_in(folder: Path) -> list[Path]:
    try:
        programs = (file for file in folder.iterdir() if file.name.lower().endswith(_ENDINGS))
        files = sorted(file for file in programs if file.name[0] not in "._" and file.is_file())
    except OSError as error:
        raise Problem("opponents.error.unreadable", file=folder, reason=reason_for(error)) from error
    if not 2 <= len(files) <= _MOST_FILES:
        raise Problem("opponents.error.file_count", folder=folder, found=len(files), most=_MOST_FILES)
    return files


def tell_of_book_faults(call: Call) -> None:
    for fault in solver.faults():
        call.tell(fault)


def _save(file: Path, content: bytes, *, make_folder: bool = False) -> None:
    try:
        if make_folder:
            file.parent.mkdir(parents=True, exist_ok=True)
        save(file, content)
    except OSError as error:
        raise Problem("opponents.error.unwritable", file=file, reason=reason_for(error)) from error


guest = Group("guest", help="opponents.help.guest")

_LONGEST_NAME = 20


@command("add", "opponents.help.add", guest)
@click.argument("file", type=_FILE)
@click.option("--name", metavar="NAME", help="opponents.help.name")
@click.option("--face", type=click.Choice(FACES), default=FACES[-1], help="opponents.help.face")
def _add(call: Call, file: Path, name: str | None, face: str) -> None:
    name, source = _tidy(file.stem if name is None else name), read_source(file)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise Problem("opponents.error.bad_name", most=_LONGEST_NAME)
    with closing(Program(name, source, GUEST_SECONDS)) as program:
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
