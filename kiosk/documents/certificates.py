"""Certificates, one to a page. They carry no date, since the kiosk's clock may be wrong."""

from collections.abc import Iterable
from functools import cache
from random import Random

from hardware.events import Color
from kiosk.config.settings import Settings
from kiosk.config.texts import Message, Texts
from kiosk.documents.awards import Award, best_game, class_of, score_of
from kiosk.documents.paper import PAGE, Paper, event_name, line_to_fill, mirrored, rainbow
from kiosk.event.final import finals
from kiosk.event.logo import logo_of
from kiosk.event.prizes.podiums import was_played_off
from kiosk.records.view import View
from kiosk.ui import icons, widgets
from kiosk.ui.art import Art, Polygon, Stroke, arc, art, circle, star
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import BOARD, MUTED, NIGHT, STANDARD, WHITE, mix

_FRAME = PAGE.inset(50)
_INSIDE = PAGE.inset(120, 0)
_PICTURE = Box.around(PAGE.cx, 1030, 560, 400)
_LOGO = Box(88, 86, 130, 104)
_LINE_Y, _LINE_WIDTH = 1366, 385


def certificates(awards: Iterable[Award], records: View, settings: Settings, t: Texts) -> Paper:
    paper = Paper(t, t("documents.certificate.title"))
    for award in awards:
        canvas, t = paper.new_page(), paper.t
        color = widgets.MEDALS.get(award.rank, STANDARD.button(5 if award.rank else 4))
        _draw_frame(canvas, color)
        widgets.draw_logo(canvas, logo_of(records), _LOGO)
        canvas.text(event_name(settings, t), PAGE.strip(100, 76, 230), 32, MUTED, lines=2)
        canvas.text(paper.title, _INSIDE.strip(176, 140), 132)
        rainbow(canvas, PAGE.strip(322, 9, 300))
        _draw_medal(canvas, award.rank, color)
        name, feat, detail = _wording(award, records, t)
        if award.podium and was_played_off(records, award.podium, award.player):
            detail = t("documents.certificate.played_off", detail=detail)
        canvas.text(name, _INSIDE.strip(586, 108), 88, BOARD, lines=2)
        canvas.text(feat, _INSIDE.strip(696, 52), 38, lines=2)
        canvas.text(detail, _INSIDE.strip(750, 38), 26, MUTED, heavy=False, lines=2)
        _draw_best_game(canvas, award, records)
        _draw_lines(canvas, award, records)
    return paper


def _wording(award: Award, records: View, t: Texts) -> tuple[str, str, str]:
    """Who it is for, what they did, and how well."""

    def say(key: str, **values: object) -> str:
        return t(f"documents.certificate.{key}", **values)

    name, podium = records.name_of(award.player), award.podium
    game = award.game and t(f"{award.game.id}.title")
    if podium is None:
        return name, say("took_part", game=game), say("thanks", count=records.games_of(award.player))
    rank, board = t.lines("documents.certificate.ranks")[award.rank - 1], podium.board
    if board is None:
        return name, say("final", rank=rank, game=game), say("cheer")
    if board.feat:
        detail = t.say(board.feat(award.score).sentence)
    else:
        unit = t(f"{board.game}.boards.{board.id}.unit")
        detail = say("score", unit=unit[:1].upper() + unit[1:], score=board.figure(t, award.score))
    if game is None:
        return say("school_class", name=award.player), say("class_placed", rank=rank), detail
    return name, say("placed", rank=rank, game=podium.title), detail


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


def _draw_medal(canvas: Canvas, rank: int, color: Color) -> None:
    box = Box.around(PAGE.cx, 468, 226)
    face = Box.around(box.cx, box.y + 0.41 * box.h, 100)
    canvas.sprite(_rosette(color), box)
    if rank:
        canvas.text(str(rank), face, 92 if rank < 10 else 72)
    else:
        canvas.sprite(_STAR, face.inset(4))


def _draw_best_game(canvas: Canvas, award: Award, records: View) -> None:
    game = award.game
    if game is None or (result := best_game(records, award.player, game, award.podium)) is None:
        canvas.sprite(icons.TROPHY, Box.around(_PICTURE.cx, _PICTURE.cy, 380))
        return
    seat = result.play.players.index(award.player)
    game.picture(canvas, _PICTURE, result.play, seat)
    praise = "best_game" if score_of(result, award.player) > 0 else "good_fight"
    words = Message(f"documents.certificate.{praise}")
    caption = Box.around(PAGE.cx, _PICTURE.bottom + 32, 220, 30)
    if final := next((one for one in finals(records) if result.id in one.begun), None):
        words = Message("documents.certificate.play_off") if final.play_off else final.round_of(result.id)
    canvas.text(canvas.t.say(words), caption, 23, MUTED)
    token = game.seat_art(canvas.palette, seat) if game.seat_art else game.art
    for x in (caption.x - 18, caption.right + 18):
        canvas.sprite(token, Box.around(x, caption.cy, 30))


def _draw_lines(canvas: Canvas, award: Award, records: View) -> None:
    """A child's certificate has a line for the full name, which the kiosk does not know."""
    t, y, width = canvas.t, _LINE_Y, _LINE_WIDTH
    signature = t("documents.certificate.signature")
    if award.game is None:
        line_to_fill(canvas, signature, PAGE.cx - width / 2, y, width)
        return
    own_class = class_of(records, award)
    name = t(f"documents.certificate.{'real_name_in_class' if own_class else 'real_name'}", name=own_class)
    with mirrored(canvas, _INSIDE):
        line_to_fill(canvas, name, _INSIDE.x, y, width)
        line_to_fill(canvas, signature, _INSIDE.right - width, y, width)
