"""What an import would do, for the organiser to look at before anything is saved."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from kiosk.config.texts import Message, Problem
from kiosk.event.classlist._columns import Choices, find_columns
from kiosk.event.classlist._tables import RawRow, RawTable
from kiosk.event.classlist.reader import Pupil, pupils_in, sheets_of
from kiosk.event.names.showing import unshowable

Use = Literal["first_name", "surname", "class", ""]

_REASONS = ("lost_letters", "no_name", "adult", "gone", "repeated", "sheet")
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

    def counts(self) -> list[Message]:
        """How many were left out, for each reason."""
        return [Message(f"classlist.left_out.{why}", count=len(rows)) for why, rows in self.left_out.items()]

    def columns_taken(self) -> list[Message]:
        return [
            Message(f"classlist.taken.{c.role}", number=c.number, heading=c.heading or ", ".join(c.examples))
            for c in self.columns
            if c.role
        ]


def preview_class_list(path: Path, choices: Choices | None = None) -> Preview:
    """Raises a `Problem` only if the file cannot be read at all."""
    choices = choices or Choices()
    sheets = sheets_of(path, choices)
    if not sheets:
        raise Problem("classlist.error.empty")
    columns = _columns(*max(sheets, key=lambda sheet: sheet[1] is not None), choices)
    try:
        pupils, messages = pupils_in(sheets, choices)
    except Problem as problem:
        return Preview(columns, [], {}, [], problem)
    left_out: defaultdict[str, list[Message]] = defaultdict(list)
    warnings: list[Message] = []
    for message in messages:
        reason = message.key.rpartition(".")[2]
        (left_out[reason] if reason in _REASONS else warnings).append(message)
    warnings += unshowable(pupil.name for pupil in pupils)
    return Preview(columns, pupils, {why: left_out[why] for why in _REASONS if why in left_out}, warnings)


def _columns(sheet: RawTable, headings: RawRow | None, choices: Choices) -> list[Column]:
    top = headings or RawRow(0, [])
    body = [row for row in sheet.rows if row.number > top.number]
    uses: dict[int | None, Use] = {}
    with suppress(Problem):  # Reading the pupils runs into it again, and reports it.
        if body:
            found = find_columns(body, headings, choices)
            uses = {found.surname: "surname", found.school_class: "class", found.name: "first_name"}
    sample = body[:20]
    columns = (
        Column(
            n + 1,
            top.cell(n)[:60],
            tuple(cell[:40] for row in sample if (cell := row.cell(n)))[:_EXAMPLES],
            uses.get(n, ""),
        )
        for n in range(max(len(row.cells) for row in (top, *sample)))
    )
    return [column for column in columns if column.heading or column.examples or column.role]
