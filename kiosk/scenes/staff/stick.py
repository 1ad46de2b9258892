"""What goes to a USB stick, what comes from it, and the way to the organiser's page."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from kiosk.actions.class_list import import_list
from kiosk.actions.events import take_in
from kiosk.config.settings import Settings
from kiosk.config.texts import Message, Problem
from kiosk.documents.worker import Order, write_in_worker
from kiosk.event.saving import FOLDER_PREFIX, OtherEvent, folder_name, save_everything
from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Gauge, Menu, Report, choice
from kiosk.framework.station import Station
from kiosk.records.view import View
from kiosk.scenes.staff.actions import Answer, act, line, show_problem
from kiosk.scenes.staff.page import open_page_menu
from kiosk.system.stick import mounted_stick

T = TypeVar("T")

_LISTS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_BACKUPS = (".db", ".sqlite", ".sqlite3", ".backup", ".zip")


def open_stick(ctx: Context) -> None:
    lines = [
        *saving_line(ctx, "helper.stick.write"),
        *line(ctx, import_list, opens=partial(_pick, ctx, _LISTS, _list_page)),
        *line(ctx, take_in, opens=partial(_pick, ctx, _BACKUPS, _backup_page)),
        *([choice(ctx, "web.menu.page", partial(open_page_menu, ctx))] if ctx.role == "organiser" else []),
        *diagnosis_choices(ctx),
    ]
    ctx.push(Menu(ctx, "helper_stick", "helper.stick.label", lambda: lines))


def saving_line(ctx: Context, key: str, put_away: str | None = None, detail: str = "") -> list[Choice]:
    """Returns the line that saves an event. It hands out names, so a helper does not get it."""
    return [choice(ctx, key, partial(_save, ctx, put_away), detail)] if ctx.role == "organiser" else []


def _save(ctx: Context, put_away: str | None) -> None:
    gauge, t = Gauge(), ctx.t
    current = None if put_away else (ctx.records.snapshot(), ctx.settings)

    def write(stick: Path, station: Station, snapshot: View, settings: Settings) -> list[Path]:
        order = Order(settings, t, ctx.on_pi)
        documents = partial(write_in_worker, games=ctx.games, order=order, progress=gauge)
        return save_everything(
            stick / folder_name(station.records, settings.station.name), snapshot, documents
        )

    def save(stick: Path) -> list[Path]:
        if current:
            return write(stick, ctx, *current)
        with ctx.opened_anew(put_away) as station:
            return write(stick, station, station.records, station.settings)

    def report(files: list[Path]) -> None:
        folder = files[0].parent
        written = Message(
            "helper.stick.written", count=len(files), folder=folder.name if ctx.on_pi else folder
        )
        ctx.sound("good")
        ctx.push(Answer(ctx, [Message("helper.stick.pull"), written] if ctx.on_pi else [written]))

    _with_stick(ctx, save, report, gauge)


def _take_in(ctx: Context, files: Sequence[Path]) -> None:
    """Of several backups, those of other events are left out. For a single one, the helper is asked."""

    def mix() -> None:
        ctx.pop()
        act(ctx, take_in, {"files": list(files), "anyway": True})

    def refused(problem: Problem) -> None:
        if not isinstance(problem, OtherEvent):
            show_problem(ctx, problem)
            return
        belongs = ctx.t("events.menu.belongs", theirs=problem.values["theirs"])
        lines = [choice(ctx, "events.menu.leave_out", ctx.pop, belongs), choice(ctx, "events.menu.mix", mix)]
        ctx.push(Menu(ctx, "helper_other_event", "events.menu.titles.other_event", lambda: lines))

    act(ctx, take_in, {"files": list(files), "leave_out": len(files) > 1}, refused=refused)


def _with_stick(
    ctx: Context, work: Callable[[Path], T], then: Callable[[T], object], gauge: Gauge | None = None
) -> None:
    """The stick is mounted only while it is in use."""

    def on_stick() -> T:
        with mounted_stick(on_pi=ctx.on_pi) as stick:
            return work(stick)

    ctx.push(BusyPage(ctx, ctx.t("helper.stick.busy"), on_stick, then, gauge))


def diagnosis_choices(ctx: Context) -> list[Choice]:
    """None on a laptop, which has no Pi to examine and keeps no log."""
    return [choice(ctx, "helper.machine.diagnosis", partial(_save_diagnosis, ctx))] if ctx.on_pi else []


def _save_diagnosis(ctx: Context) -> None:
    players, troubles, t, now = list(ctx.records.players()), ctx.troubles(), ctx.t, ctx.clock.wall()

    def save() -> str:
        from kiosk.event.diagnosis import diagnosis, save_diagnosis
        from kiosk.system.findings import Finding

        with mounted_stick() as stick:
            findings = [*(Finding("warning", "faults", one) for one in troubles), *ctx.cabinet.examine()]
            return save_diagnosis(stick, diagnosis(findings, players, ctx.settings, t), now).name

    def report(file: str) -> None:
        lines = [t("check.diagnosis.on_stick", file=file)]
        ctx.sound("good")
        ctx.push(Report(ctx, "helper_done", "helper.done", lambda: lines))

    ctx.push(BusyPage(ctx, t("helper.stick.busy"), save, report))


def _pick(ctx: Context, suffixes: Collection[str], page: Callable[[Context, Sequence[Path]], Menu]) -> None:
    def find(stick: Path) -> list[Path]:
        files = (
            file.relative_to(stick)
            for pattern in ("*", "*/*")
            for file in stick.glob(pattern)
            if file.is_file()
        )
        found = sorted(file for file in files if file.suffix.lower() in suffixes and not _is_litter(file))
        if not found:
            key = "helper.stick.no_file" if ctx.on_pi else "helper.stick.none_in_folder"
            raise Problem(key, suffixes=", ".join(suffixes), folder=stick)
        return found

    _with_stick(ctx, find, lambda files: ctx.push(page(ctx, files)))


def _list_page(ctx: Context, files: Sequence[Path]) -> Menu:
    from kiosk.scenes.staff.class_list import ListReading

    readings = [ListReading(ctx, file) for file in files]
    lines = [_file_choice(one.file, one.preview)._replace(id="preview") for one in readings]
    return Menu(ctx, "helper_files", "helper.stick.which", lambda: lines)


def _backup_page(ctx: Context, files: Sequence[Path]) -> Menu:
    lines = [_file_choice(file, partial(_take_in, ctx, [file])) for file in files]
    if len(files) > 1:
        lines.insert(0, choice(ctx, "helper.stick.all", partial(_take_in, ctx, files)))
    return Menu(ctx, "helper_files", "helper.stick.which", lambda: lines)


def _file_choice(file: Path, action: Callable[[], None]) -> Choice:
    """Every station calls its backup the same, so there the folder says more."""
    label = file.parent.name if file.parent.name.startswith(FOLDER_PREFIX) else file.name
    return Choice("file", _shown(label), _shown(str(file)), action)


def _is_litter(file: Path) -> bool:
    """What operating systems and office programs leave behind, and the kiosk's own exports and diagnoses."""
    hidden = any(
        part.startswith((".", "~$", "$")) or part == "System Volume Information" for part in file.parts
    )
    ours = file.parent.name.startswith(FOLDER_PREFIX) or file.name.startswith("kiosk-diagnosis-")
    return hidden or (ours and file.suffix in _LISTS)


def _shown(name: str) -> str:
    return name.encode(errors="replace").decode()
