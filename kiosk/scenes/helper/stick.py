"""What goes to a USB stick, and what comes from it. The stick is mounted only during an errand."""

import re
import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from kiosk.context import Context
from kiosk.records.model import new_id
from kiosk.records.records import Records
from kiosk.scenes.helper.menu import Choice, Errand, Menu, Report, choice
from kiosk.system.stick import mounted_stick
from kiosk.texts import Message, Problem

T = TypeVar("T")

_PREFIX = "kiosk-"
_LISTS = (".csv", ".tsv", ".txt", ".xlsx")
_BACKUPS = (".db", ".sqlite", ".sqlite3", ".backup")
_STATION_MARK = "station-mark"


def open_stick(ctx: Context) -> None:
    lines = [
        choice(ctx, "helper.stick.write", partial(_write, ctx)),
        choice(ctx, "helper.stick.class_list", partial(_pick, ctx, _LISTS, _list_choices)),
        choice(ctx, "helper.stick.merge", partial(_pick, ctx, _BACKUPS, _backup_choices)),
    ]
    ctx.push(Menu(ctx, "helper_stick", "helper.stick.label", lambda: lines))


def _errand(ctx: Context, work: Callable[[Path], T], then: Callable[[T], object]) -> None:
    def on_stick() -> T:
        with mounted_stick() as stick:
            return work(stick)

    ctx.push(Errand(ctx, ctx.t("helper.stick.busy"), on_stick, then))


def _report(ctx: Context, *messages: Message) -> None:
    lines = [ctx.t("helper.stick.pull"), *map(ctx.t.say, messages)]
    ctx.sound("good")
    ctx.push(Report(ctx, "helper_done", "helper.done", lambda: lines))


def _folder_name(ctx: Context) -> str:
    """Differs between stations even if they have no names, so that one stick can visit them all."""
    mark = ctx.records.local(_STATION_MARK) or new_id()[:4]
    ctx.records.set_local(_STATION_MARK, mark)
    return _PREFIX + "-".join([*re.findall(r"[A-Za-z0-9]+", ctx.settings.station.name), mark])


def _write(ctx: Context) -> None:
    name, t = _folder_name(ctx), ctx.t

    def write(stick: Path) -> int:
        from kiosk.documents.bundle import write_all

        folder = stick / name
        folder.mkdir(exist_ok=True)
        # The backup first: it also holds what a full disk has not taken yet.
        backup = ctx.records.backup(folder / "backup.db")
        while not backup.settled:
            time.sleep(0.05)
        if backup.problem:
            raise Problem(backup.problem.key, **backup.problem.values)
        with Records.open(ctx.records.folder, threaded=False, games=ctx.games) as records:
            return 1 + len(write_all(folder, records, ctx.games, ctx.settings, t, on_pi=ctx.on_pi))

    _errand(ctx, write, lambda count: _report(ctx, Message("helper.stick.written", count=count, folder=name)))


def _pick(
    ctx: Context, suffixes: Collection[str], choices: Callable[[Context, Sequence[Path]], list[Choice]]
) -> None:
    def find(stick: Path) -> list[Path]:
        files = (
            file.relative_to(stick)
            for pattern in ("*", "*/*")
            for file in stick.glob(pattern)
            if file.is_file()
        )
        return sorted(file for file in files if file.suffix.lower() in suffixes and not _is_litter(file))

    def offer(files: Sequence[Path]) -> None:
        if not files:
            raise Problem("helper.stick.no_file", suffixes=", ".join(suffixes))
        lines = choices(ctx, files)
        ctx.push(Menu(ctx, "helper_files", "helper.stick.which", lambda: lines))

    _errand(ctx, find, offer)


def _list_choices(ctx: Context, files: Sequence[Path]) -> list[Choice]:
    return [_file_choice(file, partial(_import_list, ctx, file)) for file in files]


def _backup_choices(ctx: Context, files: Sequence[Path]) -> list[Choice]:
    lines = [_file_choice(file, partial(_merge, ctx, [file])) for file in files]
    return [choice(ctx, "helper.stick.all", partial(_merge, ctx, files)), *lines] if len(files) > 1 else lines


def _file_choice(file: Path, action: Callable[[], None]) -> Choice:
    """Every station calls its backup the same, so there the folder says more."""
    label = file.parent.name if file.parent.name.startswith(_PREFIX) else file.name
    return Choice("file", _shown(label), _shown(str(file)), action)


def _is_litter(file: Path) -> bool:
    """What operating systems and office programs leave behind, and the kiosk's own exports."""
    hidden = any(
        part.startswith((".", "~$", "$")) or part == "System Volume Information" for part in file.parts
    )
    return hidden or (file.parent.name.startswith(_PREFIX) and file.suffix in _LISTS)


def _shown(name: str) -> str:
    return name.encode(errors="replace").decode()


def _import_list(ctx: Context, file: Path) -> None:
    from kiosk.classlist.enrol import enrol
    from kiosk.classlist.reader import Pupil, read_class_list

    def store(read: tuple[Sequence[Pupil], Sequence[Message]]) -> None:
        pupils, warnings = read
        enrolment = enrol(pupils, ctx.records, ctx.t.language)
        ctx.records.add(*enrolment.records)
        done = Message("classlist.done", pupils=len(pupils), added=len(enrolment.players))
        _report(ctx, done, *[*warnings, *enrolment.warnings][:4])

    _errand(ctx, lambda stick: read_class_list(stick / file), store)


def _merge(ctx: Context, files: Sequence[Path]) -> None:
    def merge(stick: Path) -> Message:
        intakes = [ctx.records.merge(stick / file) for file in files]
        added, known = sum(one.added for one in intakes), sum(one.known for one in intakes)
        return Message("helper.stick.merged", added=added, known=known)

    _errand(ctx, merge, partial(_report, ctx))
