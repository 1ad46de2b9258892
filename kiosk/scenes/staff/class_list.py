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
from kiosk.framework.menus import Choice, Menu, Page, choice
from kiosk.framework.scene import BACK, GO, Key, Keys, back_key
from kiosk.scenes.staff.actions import AnswerPage, perform
from kiosk.scenes.staff.menu import close_pages, opener
from kiosk.scenes.staff.stick import show_taken, with_stick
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
        held = {change.who for change in self._comparison.of_kind("held")}
        for n, pupil in enumerate([one for one in preview.pupils if one.label not in held][:_ROWS_SHOWN]):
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
        """Closes the menu and this preview below it, and reads the file again."""
        close_pages(self.ctx, 2)
        read_list(self.ctx, self._file, self._choices | {option: value})

    def _ask_for_column(self, use: Use) -> None:
        choose = partial(self._choose, _OPTIONS[use])
        none = Choice("none", self.ctx.t("classlist.page.none"), "", partial(choose, "0"))
        lines = [] if use == "first_name" else [none]
        for column in self._preview.columns:
            number, examples = str(column.number), ", ".join(column.examples)
            label, taken = f"{number}. {column.heading}", column.role == use
            lines.append(Choice(f"column{number}", label, examples, partial(choose, number), taken))
        self.ctx.push(Menu(self.ctx, "helper_column", f"classlist.page.{use}", lambda: lines))

    def _ask_for_order(self) -> None:
        choose = partial(self._choose, "name_order")
        lines = [choice(self.ctx, f"classlist.orders.{one}", partial(choose, one)) for one in NAME_ORDERS]
        self.ctx.push(Menu(self.ctx, "helper_order", "classlist.page.order", lambda: lines))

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
        show_remarks = opener(AnswerPage, ctx, remarks, title=title)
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
