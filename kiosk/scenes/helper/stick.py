"""What goes to a USB stick and what comes from it, such as a class list."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from kiosk.actions.action import Plan
from kiosk.actions.class_list import NAME_ORDERS, compare_list, import_list, read_class_list
from kiosk.actions.events import take_in
from kiosk.config.settings import Settings
from kiosk.config.texts import Message, Problem
from kiosk.documents.bundle import Bundle
from kiosk.documents.worker import write_in_worker
from kiosk.event.classlist.comparison import Comparison
from kiosk.event.classlist.preview import Preview, Use
from kiosk.event.saving import FOLDER_PREFIX, OtherEvent, folder_name, save_everything
from kiosk.framework.context import Context
from kiosk.framework.menus import (
    BusyPage,
    Choice,
    Gauge,
    Menu,
    Page,
    choice,
    close_menu,
    menu,
    opener,
    pick,
    report,
    report_done,
)
from kiosk.framework.scene import BACK, GO, Key, Keys, back_key
from kiosk.framework.station import Station
from kiosk.records.stamp import Snapshot
from kiosk.scenes.helper.actions import AnswerPage, line, perform
from kiosk.scenes.helper.phone import PageMenu
from kiosk.system.stick import mounted_stick
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import GOLD, MUTED

_OPTIONS: dict[Use, str] = {"first_name": "first_name", "surname": "surname", "class": "class_column"}
_ANSWERS: dict[str, Any] = {"other": (), "add_only": False, "anyway": False}
"""The choices that concern the comparison, with their defaults. All others concern the reading."""
_ROWS_SHOWN, _LETTERS_A_ROW = 4, 42


def read_list(ctx: Context, file: Path, choices: dict[str, Any]) -> None:
    """Opens the preview. `choices` are arguments of `import_list`."""

    def read(stick: Path) -> tuple[Preview, Comparison]:
        reading = {name: value for name, value in choices.items() if name not in _ANSWERS}
        answers = {name: choices.get(name, default) for name, default in _ANSWERS.items()}
        preview = read_class_list(stick / file, **reading)
        with ctx.opened_anew(None) as station:
            return preview, compare_list(station, preview, **answers)

    with_stick(ctx, read, lambda found: ctx.push(ListPreview(ctx, file, choices, *found)))


class ListPreview(Page):
    name = "helper_class_list"
    idle_limit = 180.0

    def __init__(
        self, ctx: Context, file: Path, choices: dict[str, Any], preview: Preview, comparison: Comparison
    ) -> None:
        super().__init__(ctx)
        self._file = file
        self._choices = choices
        self._preview = preview
        self._comparison = comparison
        self._refusal = preview.problem or comparison.another_year

    def keys(self) -> Keys:
        ctx, t, preview = self.ctx, self.ctx.t, self._preview
        keys = {
            button: Key(use, t(f"classlist.page.{use}"), partial(self._ask_for_column, use))
            for button, use in enumerate(_OPTIONS, start=1)
        }
        if not self._refusal:
            tick = icons.tick(ctx.palette.good)
            keys[GO] = Key("save", t("classlist.page.save"), self._save, tick, main=True)
        keys[5] = Key("order", t("classlist.page.order"), self._ask_for_order)
        found = self._comparison
        remarks = [*found.lines(), *found.warnings, *chain(*preview.left_out.values()), *preview.warnings]
        if remarks or self._doubts():
            show = partial(self._show_details, remarks)
            keys[6] = Key("details", t("classlist.page.details"), show, icons.QUESTION)
        return keys | {BACK: back_key(ctx)}

    def draw(self, canvas: Canvas) -> None:
        t, preview = self.ctx.t, self._preview
        widgets.heading(
            canvas, t("classlist.page.title", count=len(preview.pupils)), t("classlist.page.unsaved")
        )
        left, right = Box(48, 110, 580, 456), Box(652, 110, 580, 456)
        canvas.panel(left, radius=28)
        canvas.panel(right, radius=28)
        for n, column in enumerate(preview.columns_taken()):
            row = left.strip(14 + 66 * n, 62, 24)
            canvas.text(t.say(column), row, 26, MUTED, "left", heavy=False, lines=2)
        for n, pupil in enumerate([*self._comparison.saved.values()][:_ROWS_SHOWN]):
            row = left.strip(226 + 54 * n, 50, 24)
            canvas.text(pupil.name, row._replace(w=350), 32, align="left")
            canvas.text(pupil.school_class, row._replace(x=row.x + 362, w=row.w - 362), 32, align="right")
        remarks = [*self._comparison.counts(), *preview.counts(), *self._warnings()]
        remarks = [self._refusal] if self._refusal else remarks
        rows = [1 + len(t.say(remark)) // _LETTERS_A_ROW for remark in remarks]
        pitch, top = min(60, 428 / max(1, sum(rows))), 14.0
        for remark, count in zip(remarks, rows, strict=True):
            color = canvas.palette.good if remark.key.endswith((".new", ".same")) else GOLD
            box = right.strip(top, pitch * count - 2, 24)
            canvas.text(t.say(remark), box, 28, color, "left", heavy=False, lines=count + 1)
            top += pitch * count

    def _warnings(self) -> list[Message]:
        warnings = self._preview.warnings
        short = warnings if len(warnings) < 2 else [Message("classlist.page.warnings", count=len(warnings))]
        return [*self._comparison.warnings[-1:], *short]

    def _choose(self, option: str, value: object) -> None:
        """Closes this preview, and reads the file again."""
        self.ctx.return_to(self)
        self.ctx.pop()
        read_list(self.ctx, self._file, self._choices | {option: value})

    def _ask_for_column(self, use: Use) -> None:
        choose = partial(self._choose, _OPTIONS[use])
        none = Choice("none", self.ctx.t("classlist.page.none"), "", partial(choose, "0"))
        lines = [] if use == "first_name" else [none]
        for column in self._preview.columns:
            number, examples = str(column.number), ", ".join(column.examples)
            label, taken = f"{number}. {column.heading}", column.role == use
            lines.append(Choice(f"column{number}", label, examples, partial(choose, number), taken))
        pick(self.ctx, "helper_column", f"classlist.page.{use}", lines)

    def _ask_for_order(self) -> None:
        choose = partial(self._choose, "name_order")
        lines = [choice(self.ctx, f"classlist.orders.{one}", partial(choose, one)) for one in NAME_ORDERS]
        pick(self.ctx, "helper_order", "classlist.page.order", lines)

    def _doubts(self) -> list[Choice]:
        """The lines with which the organiser corrects what the kiosk has supposed."""
        ctx, found, lines = self.ctx, self._comparison, list[Choice]()
        if found.another_year:
            lines.append(choice(ctx, "classlist.page.anyway", partial(self._choose, "anyway", True)))
        if found.of_kind("gone"):
            lines.append(choice(ctx, "classlist.page.add_only", partial(self._choose, "add_only", True)))
        doubts = [("confirm", name) for name in self._preview.doubtful]
        for option, name in (*doubts, *(("other", change.who) for change in found.guesses)):
            choose = partial(self._choose, option, [*self._choices.get(option, ()), name])
            lines.append(Choice(option, name, ctx.t(f"classlist.page.{option}"), choose))
        return lines

    def _show_details(self, remarks: Sequence[Message]) -> None:
        ctx, title = self.ctx, "classlist.page.details"
        show_remarks = partial(report, ctx, "helper_done", title, *map(ctx.t.say, remarks))
        if doubts := self._doubts():
            lines = [choice(ctx, "classlist.page.remarks", show_remarks), *doubts]
            ctx.push(Menu(ctx, "helper_doubtful", title, lambda: lines))
        else:
            show_remarks()

    def _save(self) -> None:
        ctx, reminder = self.ctx, Message("helper.stick.list_stays")
        ctx.pop()
        with_stick(
            ctx,
            lambda stick: perform(ctx, import_list, {"file": stick / self._file, **self._choices}),
            lambda outcome: show_taken(ctx, outcome[0], [*outcome[1], reminder]),
        )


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

    def write(station: Station, snapshot: Snapshot, settings: Settings, stick: Path) -> list[Path]:
        folder = stick / folder_name(station.records, settings.station.name)
        documents = partial(write_in_worker, Bundle(snapshot, ctx.games, settings, t), progress=gauge)
        return save_everything(folder, snapshot, documents)

    def write_put_away(stick: Path) -> list[Path]:
        with ctx.opened_anew(put_away) as station:
            return write(station, station.records.snapshot(), station.settings, stick)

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
    yield choice(ctx, "events.menu.leave_out", ctx.pop, ctx.t("events.menu.belongs", theirs=theirs))
    yield choice(ctx, "events.menu.mix", ctx.closing(partial(_take_in, ctx, files, anyway=True)))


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
