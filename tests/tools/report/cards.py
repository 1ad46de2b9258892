"""The rows that tell of one requirement: what is asked, what was done, and what came of it."""

import io
import textwrap
from collections import Counter, defaultdict
from functools import partial
from itertools import groupby

from PIL import Image

from kiosk.ui.theme import NIGHT, WHITE
from tests.tools.report.run import OUTCOMES
from tests.tools.report.sheet import (
    BLUE,
    COLOURS,
    GREY,
    INK,
    LEFT,
    PALE,
    POINT,
    RIGHT,
    WIDTH,
    Row,
    beside,
    glue,
)

BODY = LEFT + 24
"""Where the content begins, beside the labels."""
INDENT = BODY + 5.5
"""Where it begins beside a step's number."""

_LINE = 9 * POINT * 1.4
_GAP = Row(1.6)
_LONGEST_MESSAGE = 12
_UNLIT = (44, 46, 70)


def tally(cases, t):
    counts = Counter(case.outcome for case in cases)
    shown = [outcome for outcome in OUTCOMES if counts[outcome] or outcome in ("passed", "failed")]
    return ", ".join(f"{counts[outcome]} {t(f'outcome.{outcome}')}" for outcome in shown)


def card(sheet, requirement, run, t):
    def part(label, rows):
        name = t(f"card.{label}")
        labelled = beside(rows, lambda y: sheet.words(name, LEFT + 1, y + _LINE / 2, 8, GREY, heavy=True))
        return [*labelled, _GAP] if rows else []

    cases = run.cases_of(requirement)
    steps = [
        row
        for step, text in enumerate(requirement.steps, start=1)
        for row in _numbered(sheet, step, sheet.paragraph(text, INDENT))
    ]
    notes = sorted((note for case in cases for note in case.evidence), key=lambda note: note["step"])
    count = f"{tally(cases, t)}." if cases else t("card.no_tests")
    return [
        *glue(
            [
                Row(10.5, partial(_heading, sheet, requirement, run.verdict_on(requirement), t)),
                *part("demand", sheet.paragraph(requirement.demand, BODY)),
                *part("steps", steps),
                *part("expected", sheet.paragraph(requirement.expected, BODY)),
                *part("actual", _evidence(sheet, notes)),
                *part("limit", sheet.paragraph(requirement.limit, BODY, colour=GREY)),
            ]
        ),
        *part(
            "tests", glue(sheet.paragraph(count, BODY)) + troubles(sheet, cases, t) + _passes(sheet, cases)
        ),
        Row(5),
    ]


def troubles(sheet, cases, t, x=BODY):
    """Every test that did not pass, failures first, with its message. Cases that ended alike are counted."""
    alike = defaultdict(list)
    for case in sorted(cases, key=lambda case: OUTCOMES.index(case.outcome)):
        if case.outcome != "passed":
            test = case.id.partition("::" if case.outcome == "not_run" else "[")[0]
            alike[case.outcome, test, case.message].append(case.id)
    rows = []
    for (outcome, test, message), ids in alike.items():
        name = f"{t(f'outcome.{outcome}')}: " + (ids[0][:300] if len(ids) == 1 else f"{test} × {len(ids)}")
        lines = _wrapped(message.splitlines(), x + 4)
        if len(lines) > _LONGEST_MESSAGE:
            lines[_LONGEST_MESSAGE:] = ["..."]
        heading = sheet.paragraph(name, x + 4, 7.5, COLOURS[outcome])
        rows += glue(beside(heading, lambda y, outcome=outcome: sheet.sign(outcome, x + 1.4, y + 1.85, 1.4)))
        rows += [*_typewritten(sheet, lines, x + 4), Row(1)]
    return rows


def _heading(sheet, requirement, verdict, t, y):
    sheet.box(LEFT, y, WIDTH, 8.5, PALE, 2)
    sheet.box(LEFT, y, 14, 8.5, INK, 2)
    sheet.words(requirement.id, LEFT + 7, y + 4.25, 11, WHITE, heavy=True, align=0.5)
    sheet.words(requirement.title, BODY, y + 4.25, 12, heavy=True)
    sheet.words(t(f"verdict.{verdict}"), RIGHT - 9, y + 4.25, 10, COLOURS[verdict], heavy=True, align=1)
    sheet.sign(verdict, RIGHT - 4.6, y + 4.25, 2.6)


def _numbered(sheet, step, rows):
    return beside(rows, lambda y: sheet.badge(step, BODY, y + _LINE / 2))


def _passes(sheet, cases):
    """The names of the tests, as the sentences that they are, in two columns."""
    tests = Counter(
        case.id.partition("[")[0].rpartition("::")[2] for case in cases if case.outcome == "passed"
    )
    half = (RIGHT - BODY) / 2
    entries = []
    for test, count in tests.items():
        name = test.removeprefix("test_").replace("_", " ") + (f" ×\u00a0{count}" if count > 1 else "")
        entries.append(sheet.wrap(name, half - 6, 6.5))

    def draw(pair, y):
        for column, lines in enumerate(pair):
            sheet.sign("passed", BODY + column * half + 1.1, y + 1.6, 1.1)
            for number, line in enumerate(lines):
                sheet.words(line, BODY + column * half + 3.4, y + 1.6 + 2.7 * number, 6.5, GREY)

    pairs = [entries[first : first + 2] for first in range(0, len(entries), 2)]
    return [Row(0.5 + 2.7 * max(map(len, pair)), partial(draw, pair)) for pair in pairs]


def _evidence(sheet, notes):
    rows = []
    written = [note for note in notes if note["kind"] != "shot"]
    for step, of_step in groupby(written, key=lambda note: note["step"]):
        parts = []
        for kind, alike in groupby(of_step, key=lambda note: note["kind"]):
            parts += {"value": _values, "listing": _listings, "table": _tables}[kind](sheet, list(alike))
        rows += _numbered(sheet, step, parts)
    return rows + _shots(sheet, [note for note in notes if note["kind"] == "shot"])


def _values(sheet, notes):
    return [row for note in notes for row in sheet.paragraph(f"{note['label']}: {note['text']}", INDENT)]


def _listings(sheet, notes):
    lines = _wrapped([line for note in notes for line in note["lines"]], INDENT)
    return [*_typewritten(sheet, lines, INDENT), Row(1.2)]


def _wrapped(lines, x):
    letters = int((RIGHT - x - 4) / (7.5 * POINT * 0.6))  # Every letter of Courier is 0.6 of its size.
    return [part for line in lines for part in textwrap.wrap(line, letters, subsequent_indent="  ") or [""]]


def _typewritten(sheet, lines, x):
    height = 3.1 * len(lines) + 2

    def draw(y):
        sheet.box(x, y, RIGHT - x, height, PALE, 1.2)
        for number, line in enumerate(lines):
            colour = BLUE if line.startswith(("$ ", ">>> ")) else INK
            sheet.typewritten(line, x + 2, y + 2.55 + 3.1 * number, 7.5, colour)

    return [Row(height, draw)] if lines else []


def _tables(sheet, notes):
    def draw(cells, is_head, y):
        pitch = min(32, (RIGHT - INDENT) / len(cells))
        if is_head:
            sheet.box(INDENT, y, pitch * len(cells), _LINE, PALE)
        sheet.rule(INDENT, y + _LINE, pitch * len(cells))
        for column, cell in enumerate(cells):
            sheet.words(cell, INDENT + column * pitch + 2, y + _LINE / 2, 8.5, heavy=is_head)

    rows = [Row(_LINE, partial(draw, cells, not n)) for note in notes for n, cells in enumerate(note["rows"])]
    return [*rows, Row(2)]


def _shots(sheet, notes):
    across = 3 if len(notes) % 3 == 0 else 2
    width = (RIGHT - BODY - 2 * (across - 1)) / across
    height = width * 9 / 16
    below = 18 if across == 3 and any(note["leds"] for note in notes) else 0

    def draw(some, y):
        for column, note in enumerate(some):
            x = BODY + column * (width + 2)
            sheet.image(_as_jpeg(note["file"]), x, y + 2, width, height)
            sheet.dot(x + 0.2, y + 2, 2.2, WHITE)
            sheet.badge(note["step"], x - 1.6, y + 2)
            if note["leds"] and below:
                _matrix(sheet, note["leds"], x + width / 2, y + height + 3, below - 1)
            elif note["leds"]:
                _matrix(sheet, note["leds"], x + width * 1.5, y + 2, height)

    groups = [notes[first : first + across] for first in range(0, len(notes), across)]
    return [Row(height + below + 2.5, partial(draw, some)) for some in groups]


def _as_jpeg(file):
    """A fifth of the size of a PNG, which keeps the report small enough to mail."""
    jpeg = io.BytesIO()
    with Image.open(file) as picture:
        picture.convert("RGB").save(jpeg, "JPEG", quality=85, subsampling=0)
    return jpeg


def _matrix(sheet, leds, centre, y, height):
    pitch = height / (len(leds) + 1)
    width = pitch * (len(leds[0]) + 1)
    sheet.box(centre - width / 2, y, width, height, NIGHT, 1.2)
    for down, row in enumerate(leds, start=1):
        for right, led in enumerate(row, start=1):
            colour = tuple(led) if any(led) else _UNLIT
            sheet.dot(centre - width / 2 + right * pitch, y + down * pitch, pitch * 0.38, colour)
