"""A class list from the stick: what would be taken is shown first, and the columns can be changed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from kiosk.config.texts import Message
from kiosk.event.classlist.preview import Preview, Use, preview_class_list
from kiosk.event.classlist.reader import Choices
from kiosk.event.players import import_pupils
from kiosk.framework.context import Context
from kiosk.framework.keys import BACK, GO, back_key
from kiosk.framework.menus import BusyPage, Choice, Menu, Page, Report, choice
from kiosk.framework.scene import Key, Keys
from kiosk.system.stick import mounted_stick
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import GOLD, MUTED

_OPTIONS: dict[Use, str] = {
    "first_name": "first_name_column",
    "surname": "surname_column",
    "class": "class_column",
}
_ROWS_SHOWN, _LINES_A_PAGE = 4, 5


class ListReading:
    """One file, and the columns that the helper has chosen for it so far."""

    def __init__(self, ctx: Context, file: Path) -> None:
        self.ctx = ctx
        self.file = file
        self._choices = Choices()

    def preview(self) -> None:
        def read() -> Preview:
            with mounted_stick() as stick:
                return preview_class_list(stick / self.file, self._choices)

        def show(found: Preview) -> None:
            self.ctx.push(ListPreview(self, found))

        self.ctx.push(BusyPage(self.ctx, self.ctx.t("helper.stick.busy"), read, show))

    def choose(self, option: str, value: str) -> None:
        """Closes the menu and the preview below it, and reads the file again."""
        self._choices = replace(self._choices, **{option: value})  # type: ignore[arg-type]
        self.ctx.pop()
        self.ctx.pop()
        self.preview()


class ListPreview(Page):
    name = "helper_class_list"
    idle_limit = 180.0

    def __init__(self, reading: ListReading, preview: Preview) -> None:
        super().__init__(reading.ctx)
        self._reading = reading
        self._preview = preview

    def keys(self) -> Keys:
        ctx, t, preview = self.ctx, self.ctx.t, self._preview
        keys = {
            button: Key(use, t(f"classlist.page.{use}"), partial(self._ask_for_column, use))
            for button, use in enumerate(_OPTIONS, start=1)
        }
        if preview.pupils:
            keys[GO] = Key(
                "save", t("classlist.page.save"), self._save, icons.tick(ctx.palette.good), main=True
            )
        keys[5] = Key("order", t("classlist.page.order"), self._ask_for_order)
        if remarks := [*chain(*preview.left_out.values()), *preview.warnings]:
            keys[6] = Key(
                "details", t("classlist.page.details"), partial(_open_lines, ctx, remarks), icons.QUESTION
            )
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
            canvas.text(
                t.say(column), left.strip(14 + 66 * n, 62, 24), 26, MUTED, "left", heavy=False, lines=2
            )
        for n, pupil in enumerate(preview.pupils[:_ROWS_SHOWN]):
            row = left.strip(226 + 54 * n, 50, 24)
            canvas.text(pupil.name, row._replace(w=350), 32, align="left")
            canvas.text(pupil.school_class, row._replace(x=row.x + 362, w=row.w - 362), 32, align="right")
        remarks = [preview.problem] if preview.problem else [*preview.counts(), *self._warnings()]
        height = min(300, 428 / max(1, len(remarks)))
        for n, remark in enumerate(remarks or [Message("classlist.page.complete")]):
            box, color = (
                right.strip(14 + height * n, height - 4, 24),
                GOLD if remarks else canvas.palette.good,
            )
            canvas.text(t.say(remark), box, 28, color, "left", heavy=False, lines=max(2, int(height // 32)))

    def _warnings(self) -> list[Message]:
        warnings = self._preview.warnings
        return warnings if len(warnings) < 2 else [Message("classlist.page.warnings", count=len(warnings))]

    def _ask_for_column(self, use: Use) -> None:
        t, choose = self.ctx.t, partial(self._reading.choose, _OPTIONS[use])
        lines = [
            Choice(
                f"column{column.number}",
                f"{column.number}. {column.heading}",
                ", ".join(column.examples),
                partial(choose, str(column.number)),
                urgent=column.role == use,
            )
            for column in self._preview.columns
        ]
        if use != "first_name":
            lines.insert(0, Choice("none", t("classlist.page.none"), "", partial(choose, "0")))
        self.ctx.push(Menu(self.ctx, "helper_column", f"classlist.page.{use}", lambda: lines))

    def _ask_for_order(self) -> None:
        lines = [
            choice(self.ctx, f"classlist.orders.{order}", partial(self._reading.choose, "name_order", order))
            for order in ("first-last", "last-first", "first-only")
        ]
        self.ctx.push(Menu(self.ctx, "helper_order", "classlist.page.order", lambda: lines))

    def _save(self) -> None:
        ctx, preview = self.ctx, self._preview
        enrolment = import_pupils(ctx.records, preview.pupils, ctx.t.language)
        done = Message("classlist.done", pupils=len(preview.pupils), added=len(enrolment.players))
        ctx.sound("good")
        ctx.pop()
        lines = [Message("helper.stick.pull"), done, *preview.counts(), *enrolment.warnings]
        ctx.push(_Lines(ctx, "helper_done", "helper.done", lines))


def _open_lines(ctx: Context, messages: Sequence[Message]) -> None:
    ctx.push(_Lines(ctx, "helper_details", "classlist.page.details", messages))


class _Lines(Report):
    """A report of any length, a few lines at a time."""

    def __init__(self, ctx: Context, name: str, title: str, messages: Sequence[Message]) -> None:
        super().__init__(ctx, name, title, self._shown)
        self._messages = messages
        self._start = 0

    def keys(self) -> Keys:
        if len(self._messages) <= _LINES_A_PAGE:
            return super().keys()
        page, pages = self._start // _LINES_A_PAGE + 1, -(-len(self._messages) // _LINES_A_PAGE)
        return {**super().keys(), GO: Key("more", f"{page} / {pages}", self._turn, icons.NEXT, main=True)}

    def _shown(self) -> list[str]:
        return [self.ctx.t.say(line) for line in self._messages[self._start : self._start + _LINES_A_PAGE]]

    def _turn(self) -> None:
        following = self._start + _LINES_A_PAGE
        self._start = following if following < len(self._messages) else 0
