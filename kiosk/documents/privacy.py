"""The privacy notice. A translation stands beside the German text, which is the one that counts."""

from collections.abc import Sequence

from kiosk.config import grammar
from kiosk.config.settings import Settings
from kiosk.config.texts import LANGUAGES, Texts
from kiosk.documents.layout import BODY, event_name, headed_page, line_to_fill, mirrored, rainbow, section
from kiosk.documents.paper import Paper
from kiosk.event.options import Options
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import MUTED

_Topics = dict[str, list[str]]
"""The keys of the headings, each with those of its points."""

_Translated = tuple[str, str]
"""The same text on the left and on the right."""

_GUTTER = 36
_SIZES = (19, 18, 17, 16, 15, 14, 13)
_TEXTS = "sheets.privacy"
_BLANKS_TOP = BODY.bottom - 118


def privacy_notice(
    settings: Settings, t: Texts, *, class_list: bool, on_pi: bool, options: Options | None = None
) -> Paper:
    """What this kiosk stores with these settings. The school fills in what the options leave blank."""
    paper = Paper(t, t(f"{_TEXTS}.title"))
    topics = _topics(settings, options or Options(), class_list, on_pi)
    if t.language in LANGUAGES:
        _write_alone(paper, settings, topics)
        _draw_blanks(paper.pages[-1], options or Options(), paper.t)
    else:
        _write_beside_german(paper, settings, topics)
        _draw_blanks(paper.pages[-1], options or Options(), Texts("de"), paper.t)
    return paper


def _topics(settings: Settings, options: Options, class_list: bool, on_pi: bool) -> _Topics:
    policy = settings.play.names
    if policy == "auto":
        policy = "approve" if on_pi else "filter"
    pupils = ["class_list"] if class_list else []
    hub = ["hub", "hub_encrypted" if settings.hub.tls else "hub_plain"] if settings.hub.host else ["local"]
    topics = {
        "stored": ["nicknames" if policy == "nicknames" else "names", *pupils, "games", "never"],
        "shown": ["screen", *([] if policy == "nicknames" else [f"check_{policy}"]), "paper"],
        "kept": [*hub, "page", "backups"],
        "rights": ["voluntary", "erase", "ask"],
    }
    if class_list and policy != "nicknames":
        topics["shown"].insert(1, "classes")
    if options.hall_of_fame_names:
        topics["shown"].append("hall_of_fame")
    return {
        f"{_TEXTS}.{topic}": [f"{_TEXTS}.points.{point}" for point in points]
        for topic, points in topics.items()
    }


def _write_alone(paper: Paper, settings: Settings, topics: _Topics) -> None:
    t, canvas = paper.t, headed_page(paper, settings)
    canvas.text(t(f"{_TEXTS}.intro"), BODY.strip(136, 60), 22, align="left", lines=2)
    room = BODY.strip(206, BODY.h)
    for topic, points in topics.items():
        room = section(paper, room, t(topic), map(t, points), 20)


def _write_beside_german(paper: Paper, settings: Settings, topics: _Topics) -> None:
    canvas, german, t = paper.new_page(), Texts("de"), paper.t
    left, right = _columns_of(BODY)
    _draw_head(canvas, left, settings, german)
    with mirrored(canvas, right):
        _draw_head(canvas, right, settings, t)
    rainbow(canvas, BODY.strip(92, 7))
    rows = [
        ((german(topic), t(topic)), [(german(point), t(point)) for point in points])
        for topic, points in topics.items()
    ]
    _side_by_side(paper, BODY.strip(196, _BLANKS_TOP - 54 - BODY.y - 196), rows)


def _draw_head(canvas: Canvas, column: Box, settings: Settings, t: Texts) -> None:
    canvas.text(event_name(settings, t), column.strip(0, 30), 22, MUTED, "left")
    canvas.text(t(f"{_TEXTS}.title"), column.strip(30, 54), 40, align="left")
    canvas.text(t(f"{_TEXTS}.intro"), column.strip(108, 82), 17, align="left", lines=4)


def _draw_blanks(canvas: Canvas, options: Options, t: Texts, translated: Texts | None = None) -> None:
    day = grammar.written(options.erase_on, t.language) if options.erase_on else ""
    answers = [options.responsible, options.contact, options.legal_basis, day]
    for n, label in enumerate(t.lines(f"{_TEXTS}.blanks")):
        column = _columns_of(BODY)[n % 2]
        x, y, width = column.x, _BLANKS_TOP - (24 if translated else 0) + 88 * (n // 2), column.w
        if translated:  # Its label takes the place of the answer's third line.
            words = translated.lines(f"{_TEXTS}.blanks")[n]
            canvas.text(words, Box(x, y + 27, width, 20), 15, MUTED, "left", heavy=False)
        height = 38 if translated else 52
        canvas.text(answers[n], Box(x, y - 2 - height, width, height), 19, align="left", heavy=False, lines=3)
        line_to_fill(canvas, label, x, y, width)


def _columns_of(box: Box) -> tuple[Box, Box]:
    width = (box.w - _GUTTER) / 2
    return box._replace(w=width), box._replace(x=box.right - width, w=width)


def _side_by_side(
    paper: Paper, room: Box, topics: Sequence[tuple[_Translated, Sequence[_Translated]]]
) -> None:
    """Each topic is a heading and its points. They are set as large as the room on the last page allows."""
    canvas = paper.pages[-1]
    before = len(canvas.items)
    for size in _SIZES:
        del canvas.items[before:]
        rest = room
        for heading, points in topics:
            left, right = _columns_of(rest)
            left = section(paper, left, heading[0], [point[0] for point in points], size)
            with mirrored(canvas, right):
                right = section(paper, right, heading[1], [point[1] for point in points], size)
            top = max(left.y, right.y)
            rest = Box(room.x, top, room.w, room.bottom - top)
        if rest.h >= 0:
            break
