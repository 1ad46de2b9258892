"""Pages to print before the day: poster, helper sheet, privacy notice and letter for parents."""

from collections.abc import Sequence
from random import Random

from hardware.events import BUTTONS
from kiosk.config import grammar
from kiosk.config.direction import RIGHT_TO_LEFT
from kiosk.config.settings import Settings
from kiosk.config.texts import LANGUAGES, Message, Texts
from kiosk.documents.paper import (
    BODY,
    Paper,
    event_name,
    headed_page,
    line_to_fill,
    mirrored,
    rainbow,
    section,
)
from kiosk.event.logo import logo_of
from kiosk.event.options import Options, options_of
from kiosk.event.prizes.podiums import prize_boards, prize_rule
from kiosk.framework.game import DEMO_SECONDS, Game
from kiosk.records.view import View
from kiosk.ui.canvas import Canvas, Panel, Text
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import draw_button
from kiosk.ui.theme import BOARD, CARD_DIM, CARD_LIT, MUTED
from kiosk.ui.widgets import draw_logo

_GAP, _LOGO_SIDE = 20, 120
_DEMO = Box(0, 0, 540, 420)


def poster(games: Sequence[Game], settings: Settings, t: Texts, records: View) -> Paper:
    """The games that this station offers, each with its rules and the rule that decides its prizes."""
    paper = Paper(t, t("app.invitation"))
    canvas, t = paper.new_page(), paper.t
    draw_logo(canvas, logo := logo_of(records), Box(BODY.x, BODY.y, _LOGO_SIDE, _LOGO_SIDE))
    margin = _LOGO_SIDE + _GAP if logo else 0
    canvas.text(event_name(settings, t), BODY.strip(0, 60, margin), 32, MUTED, lines=2)
    canvas.text(paper.title, BODY.strip(60, 100, margin), 100)
    for button in BUTTONS:
        draw_button(canvas, button, BODY.cx + (button - 4) * 76, BODY.y + 196, 58)
    canvas.text(t("sheets.poster.buttons"), BODY.strip(232, 32), 25)
    pause = t("sheets.poster.pause", seconds=_hold_time(settings, t))
    canvas.text(pause, BODY.strip(264, 28), 20, MUTED, heavy=False)
    offered = [game for game in games if game.id in (settings.station.games or [game.id])]
    room = BODY.strip(304, BODY.h - 304 - 150)
    pitch = (room.h + _GAP) / len(offered)
    for n, game in enumerate(offered):
        _draw_rules(canvas, game, records, room.strip(n * pitch, pitch - _GAP))
    half, options = BODY.w / 2 - _GAP, options_of(records)
    with mirrored(canvas, BODY):
        line_to_fill(canvas, t("sheets.poster.place"), BODY.x, BODY.bottom - 96, half, options.place)
        final = t("sheets.poster.final_at")
        line_to_fill(canvas, final, BODY.right - half, BODY.bottom - 96, half, options.final_at)
        line_to_fill(canvas, t("sheets.poster.prizes"), BODY.x, BODY.bottom - 24, BODY.w, options.prizes)
    return paper


def _prize_rule(game: Game, records: View) -> Message | str:
    """Of several boards with prizes, it is that of the mode which green leads to."""
    boards, easiest = prize_boards(records, game), game.board_of(game.easiest(records))
    return prize_rule(easiest if game.starts and easiest in boards else boards[0]) if boards else ""


def _hold_time(settings: Settings, t: Texts) -> str:
    seconds = round(settings.play.hold_seconds, 1)
    return t.number(seconds, 0 if seconds == int(seconds) else 1)


def _draw_rules(canvas: Canvas, game: Game, records: View, card: Box) -> None:
    """A tall card has its picture above the steps, a low one beside them."""
    t, introduction = canvas.t, game.introduction(records)
    canvas.panel(card, CARD_LIT, 30, border=4)
    canvas.text(t.say(_prize_rule(game, records)), card.strip(card.h - 62, 50, 28), 21, BOARD, lines=2)
    card = card.strip(0, card.h - 50)
    if card.h > card.w * 0.8:
        picture, words = card.strip(30, card.h * 0.45, 170), card.strip(card.h * 0.5, card.h * 0.47, 40)
    else:
        picture = Box.around(card.x + 190, card.cy, 336, min(262, card.h - 36))
        words = Box(picture.right + 26, card.y + 16, card.right - picture.right - 46, card.h - 32)
    # At full size, and then shrunk as a whole: a game draws for the screen and not for a stamp.
    demo = Canvas(t)
    introduction.demo(Random(1)).draw(demo, _DEMO, DEMO_SECONDS - 1)
    _copy_into(canvas, demo, picture)
    with mirrored(canvas, words):
        _draw_steps(canvas, game, t.lines(f"{introduction.texts}.how_to"), words)


def _draw_steps(canvas: Canvas, game: Game, steps: Sequence[str], words: Box) -> None:
    t = canvas.t
    size = min(30, words.h / 10, words.w / 22.6)
    canvas.text(t(f"{game.id}.title"), words.strip(0, size * 2), size * 1.7, BOARD, "left")
    pitch = (words.h - size * 2.1) / len(steps)
    for n, step in enumerate(steps):
        row = words.strip(size * 2.1 + n * pitch, pitch)
        number = RIGHT_TO_LEFT * t.right_to_left + f"{n + 1}."
        canvas.text(number, row._replace(w=size * 1.6), size * 1.25, MUTED, "left")
        box = Box(row.x + size * 1.8, row.y, row.w - size * 1.8, row.h)
        canvas.text(step, box, size, align="left", heavy=False, lines=4)


def _copy_into(canvas: Canvas, demo: Canvas, target: Box) -> None:
    scale = min(target.w / _DEMO.w, target.h / _DEMO.h)
    for item in demo.items:
        x, y = (item.box.cx - _DEMO.cx) * scale, (item.box.cy - _DEMO.cy) * scale
        box = Box.around(target.cx + x, target.cy + y, item.box.w * scale, item.box.h * scale)
        if isinstance(item, Panel):
            item = item._replace(radius=item.radius * scale, border=item.border * scale)
        elif isinstance(item, Text):
            item = item._replace(size=item.size * scale)
        canvas.items.append(item._replace(box=box))


def helper_sheet(settings: Settings, t: Texts) -> Paper:
    paper = Paper(t, t("sheets.helper.title"))
    canvas = headed_page(paper, settings)
    card = BODY.strip(144, 132)
    canvas.panel(card, CARD_DIM, 24)
    draw_button(canvas, BUTTONS[0], card.x + 60, card.cy, 68)
    canvas.text("+", Box.around(card.x + 114, card.cy, 36), 40)
    draw_button(canvas, BUTTONS[-1], card.x + 168, card.cy, 68)
    words = Box(card.x + 226, card.y + 14, 420, card.h - 28)
    canvas.text(t("sheets.helper.menu"), words.strip(0, 38), 28, align="left")
    canvas.text(t("sheets.helper.open"), words.strip(38, 68), 19, align="left", heavy=False, lines=3)
    line_to_fill(canvas, t("sheets.helper.pin"), card.right - 226, card.y + 84, 200)
    width = (BODY.w - 2 * _GAP) / 2
    seconds = _hold_time(settings, t)
    for x, topics in ((BODY.x, ("visitors", "people")), (BODY.right - width, ("faults", "day"))):
        room = Box(x, card.bottom + 22, width, BODY.h)
        for topic in topics:
            texts = f"sheets.helper.{topic}"
            points = [point.format(seconds=seconds) for point in t.lines(f"{texts}.points")]
            room = section(paper, room, t(f"{texts}.title"), points, 19)
    line_to_fill(canvas, t("sheets.helper.contact"), BODY.x, BODY.bottom - 30, BODY.w)
    return paper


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
