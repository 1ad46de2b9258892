"""What goes to a USB stick, what comes from it, and the way to the organiser's page."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from kiosk.actions.action import Plan
from kiosk.actions.class_list import import_list
from kiosk.actions.events import take_in
from kiosk.config.settings import Settings
from kiosk.config.texts import Message, Problem
from kiosk.documents.worker import Order, write_in_worker
from kiosk.event.saving import FOLDER_PREFIX, OtherEvent, folder_name, save_everything
from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Gauge, choice
from kiosk.framework.station import Station
from kiosk.records.view import View
from kiosk.scenes.staff.actions import AnswerPage, line, perform
from kiosk.scenes.staff.menu import close_menu, menu, opener, report_done
from kiosk.scenes.staff.phone import PageMenu
from kiosk.system.stick import mounted_stick

T = TypeVar("T")

_LISTS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_BACKUPS = (".db", ".sqlite", ".sqlite3", ".backup", ".zip")


@menu("helper_stick", "helper.stick.label")
def open_stick(ctx: Context) -> Iterator[Choice]:
    yield from saving_line(ctx, "helper.stick.write")
    yield from line(ctx, import_list, opens=partial(_find, ctx, _LISTS, partial(_open_lists, ctx)))
    yield from line(ctx, take_in, opens=partial(_find, ctx, _BACKUPS, partial(_open_backups, ctx)))
    if ctx.role == "organiser":
        yield choice(ctx, "web.menu.page", opener(PageMenu, ctx))
    else:
        yield choice(ctx, "helper.stick.locked", partial(close_menu, ctx))
    yield from diagnosis_line(ctx)


def saving_line(ctx: Context, key: str, put_away: str | None = None, detail: str = "") -> list[Choice]:
    """Returns the line that saves an event. It hands out names, so a helper does not get it."""
    return [choice(ctx, key, partial(_save, ctx, put_away), detail)] if ctx.role == "organiser" else []


def diagnosis_line(ctx: Context) -> list[Choice]:
    """There is none on a laptop, which has no Pi to examine and keeps no log."""
    return [choice(ctx, "helper.machine.diagnosis", partial(_save_diagnosis, ctx))] if ctx.on_pi else []


def with_stick(
    ctx: Context, work: Callable[[Path], T], then: Callable[[T], object], gauge: Gauge | None = None
) -> None:
    """The stick is mounted only while it is in use."""

    def on_stick() -> T:
        with mounted_stick(on_pi=ctx.on_pi) as stick:
            return work(stick)

    ctx.push(BusyPage(ctx, ctx.t("helper.stick.busy"), on_stick, then, gauge))


def show_taken(ctx: Context, plan: Plan, answer: Sequence[Message]) -> None:
    """Shows the answer of an action that has read from the stick, with records of its own."""
    ctx.records.follow()
    ctx.records.catch_up()
    ctx.sound("good")
    ctx.push(AnswerPage(ctx, [Message("helper.stick.pull"), *answer] if ctx.on_pi else answer, plan.id))


def _save(ctx: Context, put_away: str | None) -> None:
    gauge, t = Gauge(), ctx.t

    def write(station: Station, snapshot: View, settings: Settings, stick: Path) -> list[Path]:
        folder = stick / folder_name(station.records, settings.station.name)
        documents = partial(write_in_worker, games=ctx.games, order=Order(settings, t), progress=gauge)
        return save_everything(folder, snapshot, documents)

    def write_put_away(stick: Path) -> list[Path]:
        with ctx.opened_anew(put_away) as station:
            return write(station, station.records, station.settings, stick)

    def tell(files: list[Path]) -> None:
        folder = files[0].parent
        written = t("helper.stick.written", count=len(files), folder=folder.name if ctx.on_pi else folder)
        report_done(ctx, *([t("helper.stick.pull")] if ctx.on_pi else []), written)

    work = write_put_away if put_away else partial(write, ctx, ctx.records.snapshot(), ctx.settings)
    with_stick(ctx, work, tell, gauge)


def _save_diagnosis(ctx: Context) -> None:
    players, troubles, t, now = list(ctx.records.players()), ctx.troubles(), ctx.t, ctx.clock.wall()

    def save(stick: Path) -> str:
        from kiosk.event.diagnosis import diagnosis, save_diagnosis
        from kiosk.system.findings import Finding

        findings = [*(Finding("warning", "faults", one) for one in troubles), *ctx.cabinet.examine()]
        return save_diagnosis(stick, diagnosis(findings, players, ctx.settings, t), now).name

    with_stick(ctx, save, lambda file: report_done(ctx, t("check.diagnosis.on_stick", file=file)))


def _find(ctx: Context, suffixes: Collection[str], then: Callable[[Sequence[Path]], None]) -> None:
    def find(stick: Path) -> list[Path]:
        files = (one.relative_to(stick) for deep in ("*", "*/*") for one in stick.glob(deep) if one.is_file())
        found = sorted(file for file in files if file.suffix.lower() in suffixes and not _is_litter(file))
        if not found:
            key = "helper.stick.no_file" if ctx.on_pi else "helper.stick.none_in_folder"
            raise Problem(key, suffixes=", ".join(suffixes), folder=stick)
        return found

    with_stick(ctx, find, then)


@menu("helper_files", "helper.stick.which")
def _open_lists(ctx: Context, files: Sequence[Path]) -> Iterator[Choice]:
    from kiosk.scenes.staff.class_list import read_list

    return (_file_line("preview", file, partial(read_list, ctx, file, {})) for file in files)


@menu("helper_files", "helper.stick.which")
def _open_backups(ctx: Context, files: Sequence[Path]) -> Iterator[Choice]:
    """Of several backups, those of other events are left out. For a single one, the helper is asked."""
    if len(files) > 1:
        yield choice(ctx, "helper.stick.all", partial(_take_in, ctx, files, leave_out=True))
    yield from (_file_line("file", file, partial(_take_in, ctx, [file])) for file in files)


def _take_in(ctx: Context, files: Sequence[Path], **options: bool) -> None:
    def work(stick: Path) -> Callable[[], None]:
        """Returns what is to be shown."""
        try:
            outcome = perform(ctx, take_in, {"files": [stick / file for file in files], **options})
        except OtherEvent as other:
            return partial(_open_other_event, ctx, files, other.values["theirs"])
        return partial(show_taken, ctx, *outcome)

    with_stick(ctx, work, lambda show: show())


@menu("helper_other_event", "events.menu.titles.other_event")
def _open_other_event(ctx: Context, files: Sequence[Path], theirs: object) -> Iterator[Choice]:
    def mix() -> None:
        ctx.pop()
        _take_in(ctx, files, anyway=True)

    yield choice(ctx, "events.menu.leave_out", ctx.pop, ctx.t("events.menu.belongs", theirs=theirs))
    yield choice(ctx, "events.menu.mix", mix)


def _file_line(key: str, file: Path, action: Callable[[], None]) -> Choice:
    """Every station calls its backup the same, so there the folder says more."""
    label = file.parent.name if file.parent.name.startswith(FOLDER_PREFIX) else file.name
    label, path = (name.encode(errors="replace").decode() for name in (label, str(file)))
    return Choice(key, label, path, action)


def _is_litter(file: Path) -> bool:
    """What operating systems and office programs leave behind, and the kiosk's own exports and diagnoses."""
    hidden = any(
        part.startswith((".", "~$", "$")) or part == "System Volume Information" for part in file.parts
    )
    ours = file.parent.name.startswith(FOLDER_PREFIX) or file.name.startswith("kiosk-diagnosis-")
    return hidden or (ours and file.suffix in _LISTS)
