"""Certificates, one to a page. They carry no date, since the kiosk's clock may be wrong."""

from collections.abc import Iterable
from functools import cache
from random import Random

from hardware.events import Color
from kiosk.config.settings import Settings
from kiosk.config.texts import Message, Texts
from kiosk.documents.awards import AnyAward, Award, ClassAward, best_game, board_of, school_class, score_of
from kiosk.documents.layout import event_name, line_to_fill, mirrored, rainbow
from kiosk.documents.paper import PAGE, Paper
from kiosk.event.logo import logo_of
from kiosk.event.prizes.teams import CLASSES
from kiosk.event.tournament.state import decided_final
from kiosk.records.boards import Board
from kiosk.records.view import View
from kiosk.ui import icons, widgets
from kiosk.ui.art import Art, Polygon, Stroke, arc, art, circle, star
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import BOARD, MUTED, NIGHT, STANDARD, WHITE, mix
from kiosk.ui.widgets import draw_logo

_FRAME = PAGE.inset(50)
_INSIDE = PAGE.inset(120, 0)
_PICTURE = Box.around(PAGE.cx, 1030, 560, 400)
_LOGO = Box(88, 86, 130, 104)
_LINE_Y, _LINE_WIDTH = 1366, 385


def certificates(awards: Iterable[AnyAward], records: View, settings: Settings, t: Texts) -> Paper:
    paper = Paper(t, t("documents.certificate.title"))
    for award in awards:
        canvas = paper.new_page()
        color = widgets.MEDALS.get(award.rank or 0, STANDARD.button(5 if award.rank else 4))
        _draw_frame(canvas, color)
        draw_logo(canvas, logo_of(records), _LOGO)
        canvas.text(event_name(settings, paper.t), PAGE.strip(100, 76, 230), 32, MUTED, lines=2)
        canvas.text(paper.title, _INSIDE.strip(176, 140), 132)
        rainbow(canvas, PAGE.strip(322, 9, 300))
        _draw_medal(canvas, award.rank, color)
        if isinstance(award, ClassAward):
            _draw_for_class(canvas, award)
        else:
            _draw_for_player(canvas, award, records)
    return paper


def _draw_for_player(canvas: Canvas, award: Award, records: View) -> None:
    _draw_words(canvas, records.name_of(award.player), *_wording(award, records, canvas.t))
    _draw_best_game(canvas, award, records)
    _draw_lines(canvas, school_class(records, award.player))


def _draw_for_class(canvas: Canvas, award: ClassAward) -> None:
    t = canvas.t
    _draw_words(
        canvas,
        t("documents.certificate.school_class", name=award.school_class),
        t("documents.certificate.class_placed", rank=_ordinal(award.rank, t)),
        _score(CLASSES, award.score, t),
    )
    canvas.sprite(icons.TROPHY, Box.around(_PICTURE.cx, _PICTURE.cy, 380))
    line_to_fill(
        canvas, t("documents.certificate.signature"), PAGE.cx - _LINE_WIDTH / 2, _LINE_Y, _LINE_WIDTH
    )


def _draw_words(canvas: Canvas, name: str, feat: str, detail: str) -> None:
    canvas.text(name, _INSIDE.strip(586, 108), 88, BOARD, lines=2)
    canvas.text(feat, _INSIDE.strip(696, 52), 38, lines=2)
    canvas.text(detail, _INSIDE.strip(750, 38), 26, MUTED, heavy=False, lines=2)


def _wording(award: Award, records: View, t: Texts) -> tuple[str, str]:
    game = t(f"{award.game.id}.title")
    if award.rank is None:
        thanks = t("documents.certificate.thanks", count=records.games_of(award.player))
        return t("documents.certificate.took_part", game=game), thanks
    rank = _ordinal(award.rank, t)
    if award.score is None:
        return t("documents.certificate.final", rank=rank, game=game), t("documents.certificate.cheer")
    placed = t("documents.certificate.placed", rank=rank, game=award.podium.title if award.podium else game)
    return placed, _score(board_of(records, award), award.score, t)


def _ordinal(rank: int, t: Texts) -> str:
    return t.lines("documents.certificate.ranks")[rank - 1]


def _score(board: Board, score: float, t: Texts) -> str:
    if board.feat:
        return t.say(board.feat(score).sentence)
    unit = t(f"{board.game}.boards.{board.id}.unit")
    return t("documents.certificate.score", unit=unit[:1].upper() + unit[1:], score=board.figure(t, score))


def _draw_frame(canvas: Canvas, color: Color) -> None:
    canvas.panel(_FRAME, color, 48, border=7)
    canvas.panel(_FRAME.inset(14), mix(color, WHITE, 0.5), 34, border=2)
    for sprite, box in _confetti():
        canvas.sprite(sprite, box)


@cache
def _confetti() -> list[tuple[Art, Box]]:
    """Left and right of the medal, one piece to each cell of a grid, so that none lies on another."""
    rng = Random(7)
    pieces = []
    for n in range(24):
        side, (row, column) = (-1, 1)[n % 2], divmod(n // 2, 4)
        color, turn = STANDARD.buttons[(n * 5 + row) % 6], rng.uniform(0, 360)
        shapes = (star(50, 50, 50, color), circle(50, 50, 24, color))
        streamer = Stroke(arc(50, 50, 36, turn, turn + 130), 17, color)
        x = PAGE.cx + side * (160 + 74 * column + rng.uniform(-15, 15))
        y = 392 + 70 * row + rng.uniform(-16, 16)
        pieces.append(
            (art((*shapes, streamer)[(row + column + n % 2) % 3]), Box.around(x, y, 42 - 4 * column))
        )
    return pieces


@cache
def _rosette(color: Color) -> Art:
    ribbon = ((30, 55), (17, 92), (30, 88), (37, 100), (50, 62))
    petals = arc(50, 41, 33, 0, 360)[:-1:2]
    return art(
        Polygon(ribbon, STANDARD.button(1)),
        Polygon(tuple((100 - x, y) for x, y in ribbon), STANDARD.button(6)),
        *(circle(x, y, 7, color) for x, y in petals),
        circle(50, 41, 34, color),
        circle(50, 41, 29, WHITE),
        circle(50, 41, 27, mix(color, WHITE, 0.55)),
    )


_STAR = art(star(50, 52, 50, mix(STANDARD.button(4), NIGHT, 0.45)))


def _draw_medal(canvas: Canvas, rank: int | None, color: Color) -> None:
    box = Box.around(PAGE.cx, 468, 226)
    face = Box.around(box.cx, box.y + 0.41 * box.h, 100)
    canvas.sprite(_rosette(color), box)
    if rank is None:
        canvas.sprite(_STAR, face.inset(4))
    else:
        canvas.text(str(rank), face, 92 if rank < 10 else 72)


def _draw_best_game(canvas: Canvas, award: Award, records: View) -> None:
    game, result = award.game, best_game(records, award)
    if result is None:
        canvas.sprite(icons.TROPHY, Box.around(_PICTURE.cx, _PICTURE.cy, 300))
        return
    seat = result.play.players.index(award.player)
    game.picture(canvas, _PICTURE, result.play, seat)
    praise = "best_game" if score_of(result, award.player) > 0 else "good_fight"
    words, final = Message(f"documents.certificate.{praise}"), decided_final(records)
    caption = Box.around(PAGE.cx, _PICTURE.bottom + 32, 220, 30)
    if final and result.id in final.begun:
        words = final.round_of(result.id)
    canvas.text(canvas.t.say(words), caption, 23, MUTED)
    token = game.seat_art(canvas.palette, seat) if game.seat_art else game.art
    for x in (caption.x - 18, caption.right + 18):
        canvas.sprite(token, Box.around(x, caption.cy, 30))


def _draw_lines(canvas: Canvas, school_class: str) -> None:
    t, y, width = canvas.t, _LINE_Y, _LINE_WIDTH
    name = t("documents.certificate.real_name")
    if school_class:
        name = t("documents.certificate.real_name_in_class", name=school_class)
    with mirrored(canvas, _INSIDE):
        line_to_fill(canvas, name, _INSIDE.x, y, width)
        line_to_fill(canvas, t("documents.certificate.signature"), _INSIDE.right - width, y, width)
