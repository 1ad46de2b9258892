"""A class list from the stick: what would be taken is shown first, and the columns can be changed."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from kiosk.actions.class_list import NAME_ORDERS, compare_list, import_list, read_class_list
from kiosk.config.texts import Message
from kiosk.event.classlist.comparison import Comparison
from kiosk.event.classlist.preview import Preview, Use
from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Menu, Page, choice
from kiosk.framework.scene import BACK, GO, Key, Keys, back_key
from kiosk.scenes.staff.actions import Answer, act
from kiosk.system.stick import mounted_stick
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import GOLD, MUTED

_OPTIONS: dict[Use, str] = {
    "first_name": "first_name",
    "surname": "surname",
    "class": "class_column",
}
_ROWS_SHOWN = 4


class ListReading:
    """One file, and what the helper has chosen for it so far."""

    def __init__(self, ctx: Context, file: Path) -> None:
        self.ctx = ctx
        self.file = file
        self.choices: dict[str, Any] = {"confirm": []}
        self.answers: dict[str, Any] = {"other": [], "add_only": False, "anyway": False}
        """To the comparison."""

    def preview(self) -> None:
        def read() -> tuple[Preview, Comparison]:
            with mounted_stick(on_pi=self.ctx.on_pi) as stick, self.ctx.opened_anew(None) as station:
                preview = read_class_list(stick / self.file, **self.choices)
                return preview, compare_list(station, preview, **self.answers)

        def show(found: tuple[Preview, Comparison]) -> None:
            self.ctx.push(ListPreview(self, *found))

        self.ctx.push(BusyPage(self.ctx, self.ctx.t("helper.stick.busy"), read, show))

    def choose(self, option: str, value: object) -> None:
        """Closes the menu and the preview below it, and reads the file again."""
        (self.answers if option in self.answers else self.choices)[option] = value
        self.ctx.pop()
        self.ctx.pop()
        self.preview()


class ListPreview(Page):
    name = "helper_class_list"
    idle_limit = 180.0

    def __init__(self, reading: ListReading, preview: Preview, comparison: Comparison) -> None:
        super().__init__(reading.ctx)
        self._reading = reading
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
            keys[GO] = Key(
                "save", t("classlist.page.save"), self._save, icons.tick(ctx.palette.good), main=True
            )
        keys[5] = Key("order", t("classlist.page.order"), self._ask_for_order)
        found = self._comparison
        remarks = [*found.lines(), *found.warnings, *chain(*preview.left_out.values()), *preview.warnings]
        if remarks or self._doubts():
            keys[6] = Key(
                "details", t("classlist.page.details"), partial(self._open, remarks), icons.QUESTION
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
        remarks = [*self._comparison.counts(), *preview.counts(), *self._warnings()]
        remarks = [self._refusal] if self._refusal else remarks
        height = min(300, 428 / max(1, len(remarks)))
        for n, remark in enumerate(remarks):
            box = right.strip(14 + height * n, height - 4, 24)
            color = canvas.palette.good if remark.key.endswith((".new", ".same")) else GOLD
            canvas.text(t.say(remark), box, 28, color, "left", heavy=False, lines=max(2, int(height // 32)))

    def _warnings(self) -> list[Message]:
        warnings = self._preview.warnings
        short = warnings if len(warnings) < 2 else [Message("classlist.page.warnings", count=len(warnings))]
        return [*self._comparison.warnings[-1:], *short]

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
            for order in NAME_ORDERS
        ]
        self.ctx.push(Menu(self.ctx, "helper_order", "classlist.page.order", lambda: lines))

    def _doubts(self) -> list[Choice]:
        """The lines with which the organiser corrects what the kiosk has supposed."""
        ctx, reading, found, lines = self.ctx, self._reading, self._comparison, list[Choice]()
        if found.another_year:
            lines.append(choice(ctx, "classlist.page.anyway", partial(reading.choose, "anyway", True)))
        if found.of_kind("gone"):
            lines.append(choice(ctx, "classlist.page.add_only", partial(reading.choose, "add_only", True)))
        doubts = [("confirm", name) for name in self._preview.doubtful]
        for option, name in (*doubts, *(("other", change.who) for change in found.guesses)):
            choose = partial(reading.choose, option, [*(reading.choices | reading.answers)[option], name])
            lines.append(Choice(option, name, ctx.t(f"classlist.page.{option}"), choose))
        return lines

    def _open(self, remarks: Sequence[Message]) -> None:
        ctx, doubts = self.ctx, self._doubts()
        if not doubts:
            _open_lines(ctx, remarks)
            return
        lines = [choice(ctx, "classlist.page.remarks", partial(_open_lines, ctx, remarks)), *doubts]
        ctx.push(Menu(ctx, "helper_doubtful", "classlist.page.details", lambda: lines))

    def _save(self) -> None:
        reading = self._reading
        given = {"file": reading.file, **reading.choices, **reading.answers}
        act(self.ctx, import_list, given, then=self.ctx.pop)


def _open_lines(ctx: Context, messages: Sequence[Message]) -> None:
    ctx.push(Answer(ctx, messages, title="classlist.page.details"))
