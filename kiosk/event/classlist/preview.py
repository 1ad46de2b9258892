"""What an import would do, for the organiser to look at before anything is saved."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from kiosk.config.texts import Message, Problem
from kiosk.event.classlist.columns import Choices, Sheet
from kiosk.event.classlist.reader import Pupil, pupils_in
from kiosk.event.classlist.tables import read_tables
from kiosk.event.names.spelling import unshowable

Use = Literal["first_name", "surname", "class", ""]

_REASONS = ("doubtful", "lost_letters", "no_name", "adult", "gone", "repeated", "sheet")
_EXAMPLES = 3


class Column(NamedTuple):
    number: int
    """From 1, as `Choices` counts."""
    heading: str
    examples: tuple[str, ...]
    role: Use


class Preview(NamedTuple):
    columns: list[Column]
    """Of the first sheet that is read."""
    pupils: list[Pupil]
    left_out: dict[str, list[Message]]
    """By reason, a message for each row."""
    warnings: list[Message]
    """About rows that are taken all the same."""
    problem: Problem | None = None
    """Why nobody could be read. Other `Choices` may mend it."""

    @property
    def doubtful(self) -> list[str]:
        """The names that may hold a surname. They are left out until they are in `Choices.confirm`."""
        return list(dict.fromkeys(str(row.values["name"]) for row in self.left_out.get("doubtful", ())))

    @property
    def unread(self) -> list[str]:
        """The names in rows that may be pupils all the same. A lost letter is a question mark."""
        lost = (str(row.values["name"]) for row in self.left_out.get("lost_letters", ()))
        return [*self.doubtful, *(name.replace("\ufffd", "?") for name in lost)]

    def counts(self) -> list[Message]:
        """How many were left out, for each reason."""
        return [Message(f"classlist.left_out.{why}", count=len(rows)) for why, rows in self.left_out.items()]

    def columns_taken(self) -> list[Message]:
        return [
            Message(f"classlist.taken.{c.role}", number=c.number, heading=c.heading or ", ".join(c.examples))
            for c in self.columns
            if c.role
        ]


def preview_class_list(path: Path, choices: Choices) -> Preview:
    """Raises a `Problem` only if the file cannot be read at all, or holds no words."""
    sheets = [Sheet(title, rows, choices) for title, rows in read_tables(path) if rows]
    if not any(re.search(r"[^\W\d]", cell) for sheet in sheets for row in sheet.body for cell in row.cells):
        raise Problem("classlist.error.empty")
    columns = _columns(max(sheets, key=lambda sheet: bool(sheet.headings.cells)))
    try:
        pupils, remarks = pupils_in(sheets)
    except Problem as problem:
        return Preview(columns, [], {}, [], _with_options(problem, columns))
    left_out: dict[str, list[Message]] = {reason: [] for reason in _REASONS}
    warnings: list[Message] = []
    for remark in remarks:
        left_out.get(remark.key.rpartition(".")[2], warnings).append(remark)
    warnings += unshowable(pupil.name for pupil in pupils)
    preview = Preview(columns, pupils, {why: rows for why, rows in left_out.items() if rows}, warnings)
    if pupils:
        return preview
    first = remarks[0] if remarks else Message("classlist.error.empty")
    return preview._replace(problem=_with_options(Problem(first.key, **first.values), columns))


def _with_options(problem: Problem, columns: list[Column]) -> Problem:
    """Lets a command show the columns and name its options. The page and the kiosk have menus for that."""
    shown = (
        Message("classlist.column", number=c.number, heading=c.heading or "–", examples=", ".join(c.examples))
        for c in columns
    )
    problem.for_terminal = [*shown, Message("classlist.help.choose")]
    return problem


def _columns(sheet: Sheet) -> list[Column]:
    uses: dict[int | None, Use] = {}
    with suppress(Problem):  # Reading the pupils runs into it again, and reports it.
        found = sheet.columns()
        uses = {found.surname: "surname", **dict.fromkeys(found.school_class, "class")}
        preferred = found.called is not None and 2 * len(sheet.cells(found.called)) > len(sheet.sample)
        uses[found.called if preferred else found.name] = "first_name"
    columns = (
        Column(
            n + 1,
            sheet.headings.cell(n)[:60],
            tuple(cell[:40] for cell in sheet.cells(n)[:_EXAMPLES]),
            uses.get(n, ""),
        )
        for n in range(sheet.width)
    )
    return [column for column in columns if column.heading or column.examples]
