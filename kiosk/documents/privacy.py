"""The privacy notice and the letter for parents. A translation stands beside the German, which counts."""

from kiosk.config import grammar
from kiosk.config.settings import Settings
from kiosk.config.texts import LANGUAGES, Texts
from kiosk.documents.layout import BODY, event_name, line_to_fill, mirrored, rainbow, section
from kiosk.documents.paper import Paper
from kiosk.event.options import Options
from kiosk.ui.canvas import Canvas
from kiosk.ui.theme import MUTED

_Topics = dict[str, list[str]]
"""The keys of the headings, each with those of its points."""

_GUTTER = 36
_SIZES = range(24, 11, -1)
_TEXTS = "sheets.privacy"
_BLANK_PITCH = 70
_ROOM = BODY.strip(206, BODY.h - 206 - 3 * _BLANK_PITCH)
_FOR_PARENTS = ("nicknames", "names", "class_list", "games", "screen", "hall_of_fame", "voluntary", "ask")


def privacy_notice(settings: Settings, options: Options, t: Texts, *, class_list: bool) -> Paper:
    """What this kiosk stores with these settings. The school fills in what the options leave blank."""
    return _sheet(_TEXTS, _topics(settings, options, class_list), settings, options, t)


def parents_letter(settings: Settings, options: Options, t: Texts, *, class_list: bool) -> Paper:
    """Says the most important points of the notice in the same words, and how to object."""
    topics = {
        topic: kept
        for topic, points in _topics(settings, options, class_list).items()
        if (kept := [point for point in points if point.rpartition(".")[2] in _FOR_PARENTS])
    }
    topics[f"{_TEXTS}.rights"] += ["sheets.letter.object", "sheets.letter.more"]
    return _sheet("sheets.letter", topics, settings, options, t)


def _topics(settings: Settings, options: Options, class_list: bool) -> _Topics:
    policy, hub = settings.play.names, settings.hub
    stored, shown = ["nicknames" if policy == "nicknames" else "names"], ["screen"]
    if class_list:
        stored.append("class_list")
    if policy != "nicknames":
        shown += ["classes"] if class_list else []
        shown.append("check_filter" if policy == "filter" else "check_approve")
    kept = ["hub", "hub_plain" if hub.in_the_clear else "hub_encrypted"] if hub.host else ["local"]
    topics = {
        "stored": [*stored, "games", "never"],
        "shown": [*shown, "paper", *(["hall_of_fame"] if options.hall_of_fame_names else [])],
        "kept": [*kept, "page", "backups"],
        "rights": ["voluntary", "erase", "ask"],
    }
    return {
        f"{_TEXTS}.{topic}": [f"{_TEXTS}.points.{point}" for point in points]
        for topic, points in topics.items()
    }


def _sheet(texts: str, topics: _Topics, settings: Settings, options: Options, t: Texts) -> Paper:
    """The topics are set as large as the page allows."""
    paper = Paper(t, t(f"{texts}.title"))
    canvas, half = paper.new_page(), (BODY.w - _GUTTER) / 2
    columns = [(paper.t, BODY)]
    if t.language not in LANGUAGES:
        left, right = BODY._replace(w=half), BODY._replace(x=BODY.right - half, w=half)
        columns = [(Texts("de"), left), (paper.t, right)]
    rainbow(canvas, BODY.strip(100, 7))
    for own, column in columns:
        with mirrored(canvas, column, own):
            canvas.text(event_name(settings, own), column.strip(0, 40), 24, MUTED, "left", lines=2)
            canvas.text(own(f"{texts}.title"), column.strip(40, 56), 48, align="left")
            canvas.text(own(f"{texts}.intro"), column.strip(114, 86), 22, align="left", lines=4)
    _draw_blanks(canvas, options, [own for own, _ in columns])
    before = len(canvas.items)
    for size in _SIZES:
        del canvas.items[before:]
        top = _ROOM.y
        for topic, points in topics.items():
            ends = []
            for own, column in columns:
                with mirrored(canvas, column, own):
                    ends.append(section(paper, column._replace(y=top), own(topic), map(own, points), size).y)
            top = max(ends)
        if top <= _ROOM.bottom:
            break
    return paper


def _draw_blanks(canvas: Canvas, options: Options, languages: list[Texts]) -> None:
    """Each answer has the width of the page, since an address and an e-mail take that. The last is short."""
    *labels, day_labels = zip(*(t.lines(f"{_TEXTS}.blanks") for t in languages), strict=True)
    responsible, contact, legal_basis = map(" · ".join, labels)
    day = grammar.written(options.erase_on, languages[0].language) if options.erase_on else ""
    first, second, third = (BODY.bottom - 30 - _BLANK_PITCH * row for row in (2, 1, 0))
    line_to_fill(canvas, responsible, BODY.x, first, BODY.w, options.responsible)
    line_to_fill(canvas, contact, BODY.x, second, BODY.w, options.contact)
    line_to_fill(canvas, legal_basis, BODY.x, third, BODY.w - 280, options.legal_basis)
    line_to_fill(canvas, "\n".join(day_labels), BODY.right - 260, third, 260, day)
