"""The whole report: the summary, a card for each requirement, the other tests, and the checklist."""

from functools import partial
from itertools import accumulate

from kiosk.config.files import APP_NAME
from kiosk.ui.theme import WHITE, mix
from tests.tools.report.cards import card, tally, troubles
from tests.tools.report.sheet import (
    BLUE,
    BOTTOM,
    COLOURS,
    GREY,
    INK,
    LEFT,
    PALE,
    RIGHT,
    TOP,
    WIDTH,
    Row,
    Sheet,
    beside,
    glue,
    paginate,
    together,
)


def to_pdf(run, facts, pi_model, t):
    sheet = Sheet()
    sheet.set_title(f"{t('page.title')}: {APP_NAME}")
    sheet.set_lang(t.language)

    pages, page_of = [None], {}  # The summary comes first, but needs the page numbers of the rest.
    for area, requirements in t.areas.items():
        cards = {requirement.id: card(sheet, requirement, run, t) for requirement in requirements}
        rows = [_chapter(sheet, t(f"page.{area}")), *(row for rows in cards.values() for row in rows)]
        for page in paginate(rows + (_others(sheet, run, t) if t.requirements[-1] in requirements else [])):
            pages.append(page)
            page_of |= {id: len(pages) for id, rows in cards.items() if any(rows[0] is r for _, r in page)}
    place = t("summary.pi" if pi_model else "summary.no_pi", model=pi_model, page=len(pages) + 1)
    pages += paginate(_checklist(sheet, t))
    summary = _summary(sheet, run, facts, place, page_of, t)
    pages[0] = zip(accumulate((row.height for row in summary), initial=TOP), summary, strict=False)

    footer = " · ".join([t("page.title"), facts[t("fact.version")], facts[t("fact.date")]])
    for number, page in enumerate(pages, start=1):
        sheet.add_page()
        for y, row in page:
            row.draw(y)
        sheet.words(footer, LEFT, BOTTOM + 8, 7.5, GREY)
        sheet.words(t("page.number", page=number, pages=len(pages)), RIGHT, BOTTOM + 8, 7.5, GREY, align=1)
    return bytes(sheet.output())


def _chapter(sheet, title):
    def draw(y):
        sheet.start_section(title)
        sheet.words(title, LEFT, y + 4, 20, heavy=True)
        sheet.rainbow(y + 10)

    return Row(16, draw, glued=True)


def _summary(sheet, run, facts, place, page_of, t):
    def title(y):
        sheet.words("Projekttag-Kiosk", LEFT, y + 2, 13, GREY, heavy=True)
        sheet.words(t("page.title"), LEFT, y + 12, 32, heavy=True)
        sheet.rainbow(y + 21)

    rows = [Row(27, title), Row(25, partial(_banner, sheet, run, t))]
    for label, text in facts.items():
        name = partial(lambda label, y: sheet.words(label, LEFT + 1, y + 2.2, 8, GREY, heavy=True), label)
        rows += beside(sheet.paragraph(text, LEFT + 24)[:2], name)
    notice = sheet.paragraph(place, LEFT + 5, 9.5, right=RIGHT - 4)
    height = sum(row.height for row in notice) + 5
    rows += [
        Row(3.5),
        Row(2.5, lambda y: sheet.box(LEFT, y, WIDTH, height, PALE, 2)),
        *notice,
        Row(5),
    ]
    first, *rest = (_contents(sheet, run, area, some, page_of, t) for area, some in t.areas.items())
    columns = {LEFT: first, LEFT + WIDTH / 2 + 4: [draw for area in rest for draw in area]}
    for line in range(max(map(len, columns.values()))):
        draws = [partial(column[line], x) for x, column in columns.items() if line < len(column)]
        rows.append(Row(5.3, together(*draws)))
    return [*rows, Row(3), *sheet.paragraph(t("summary.method"), LEFT, 8, GREY)]


def _banner(sheet, run, t, y):
    verdict = run.verdict_on_all(t.requirements)
    passed = sum(run.verdict_on(requirement) in ("passed", "gaps") for requirement in t.requirements)
    sheet.box(LEFT, y, WIDTH, 22, mix(WHITE, COLOURS[verdict], 0.11), 3)
    sheet.sign(verdict, LEFT + 12, y + 11, 6.5)
    sheet.words(t(f"summary.{verdict}"), LEFT + 24, y + 6, 16, COLOURS[verdict], heavy=True)
    requirements = t("summary.requirements", passed=passed, all=len(t.requirements))
    status = t("summary.status", status=run.status) if run.status > 1 or run.status < 0 else ""
    sheet.words(f"{requirements} {status}", LEFT + 24, y + 12.8, 9.5)
    sheet.words(t("summary.tests", tally=tally(run.cases, t)), LEFT + 24, y + 17.4, 9.5)


def _contents(sheet, run, area, requirements, page_of, t):
    """For each line of an area's part of the contents, a function of x and y that draws it."""
    width = WIDTH / 2 - 4

    def heading(x, y):
        sheet.words(t(f"page.{area}"), x, y + 3, 10.5, BLUE, heavy=True)

    def line(requirement, x, y):
        verdict, page = run.verdict_on(requirement), page_of[requirement.id]
        sheet.sign(verdict, x + 1.8, y + 2.65, 1.8)
        sheet.words(requirement.id, x + 5.5, y + 2.65, 8.5, heavy=True)
        sheet.words(
            requirement.title, x + 14, y + 2.65, 8.5, INK if verdict == "passed" else COLOURS[verdict]
        )
        sheet.words(str(page), x + width, y + 2.65, 8.5, GREY, align=1)
        sheet.rule(x, y + 5.3, width, PALE)
        sheet.link(x, y, width, 5.3, sheet.add_link(page=page))

    return [heading, *(partial(line, requirement) for requirement in requirements)]


def _others(sheet, run, t):
    known = {requirement.id for requirement in t.requirements}
    cases = [case for case in run.cases if known.isdisjoint(case.requirements)]
    about = sheet.paragraph(t("others.about", tally=tally(cases, t)), LEFT)
    return [Row(4), _chapter(sheet, t("others.title")), *about, Row(2), *troubles(sheet, cases, t, LEFT)]


def _checklist(sheet, t):
    def empty_box(y):
        with sheet.local_context(draw_color=INK, line_width=0.35):
            sheet.rect(LEFT + 0.2, y + 0.2, 4.2, 4.2, round_corners=True, corner_radius=0.8)

    def blanks(labels, y):
        pitch = (WIDTH + 6) / len(labels)
        for column, label in enumerate(labels):
            sheet.rule(LEFT + column * pitch, y + 11, pitch - 6, INK)
            sheet.words(t(f"checklist.{label}"), LEFT + column * pitch, y + 13.6, 7.5, GREY)

    rows = [
        _chapter(sheet, t("checklist.title")),
        *sheet.paragraph(t("checklist.about"), LEFT, 9, GREY),
        Row(3),
    ]
    for item in t.checklist:
        rows += glue(beside(sheet.paragraph(item, LEFT + 8, 9.5), empty_box))
        rows.append(Row(3.6, lambda y: sheet.rule(LEFT + 8, y + 1.8, WIDTH - 8, PALE)))
    return [
        *rows,
        Row(16, partial(blanks, ["notes"]), True),
        Row(16, partial(blanks, ["model", "date", "signature"])),
    ]
