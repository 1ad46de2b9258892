"""What stands around the board during a game."""

from collections.abc import Collection, Mapping

from kiosk.framework.match import Match
from kiosk.games.connect4.board import HOVER_ROW, Layout, disc
from kiosk.games.connect4.faces import Mood, face
from kiosk.games.connect4.rules import COLUMNS, points_for
from kiosk.games.connect4.scoring import TOTAL
from kiosk.ui import icons, widgets
from kiosk.ui.art import Art, Polygon, art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import HEIGHT, WIDTH, Box, wave
from kiosk.ui.keybar import draw_button
from kiosk.ui.theme import CARD, CARD_DIM, MUTED, NIGHT, TEXT, WHITE, mix

_WIDE, _TALL = Layout.inside(Box(325, 104, 630, 544)), Layout.inside(Box(256, 80, 768, 664))
_FEWEST_DISCS = 4
_TAIL = art(Polygon(((0, 0), (80, 0), (90, 100)), TEXT))


def layout(canvas: Canvas) -> Layout:
    return _TALL if canvas.tall else _WIDE


def _card(canvas: Canvas, seat: int) -> Box:
    margin, width, top = (16, 224, 140) if canvas.tall else (24, 276, 104)
    return Box(WIDTH - margin - width if seat else margin, top, width, 366)


def draw_hover(canvas: Canvas, seat: int, column: float) -> None:
    canvas.sprite(icons.glow(canvas.palette.players[seat]), layout(canvas).at(column, HOVER_ROW, 1.25))
    canvas.sprite(disc(canvas.palette, seat), layout(canvas).at(column, HOVER_ROW))


def draw_player(
    canvas: Canvas,
    match: Match,
    seat: int,
    status: str,
    opponent: tuple[int, Mood] | None,
    *,
    active: bool,
    now: float,
) -> None:
    card, color = _card(canvas, seat), canvas.palette.players[seat]
    canvas.panel(card, CARD if active else CARD_DIM, 28)
    if active:
        canvas.panel(card, color, 28, border=7)
    portrait = Box.around(card.cx, card.y + 100 - (round(8 * wave(now, 1.2)) if active else 0), 132)
    if opponent:
        canvas.sprite(face(*opponent), portrait)
        canvas.sprite(disc(canvas.palette, seat), Box.around(card.right - 38, card.y + 144, 48))
    else:
        canvas.sprite(disc(canvas.palette, seat), portrait if active else portrait.inset(20))
    canvas.text(match.name(seat), card.strip(172, 92, 14), 42, TEXT if active else MUTED, lines=3)
    if status:
        ink = mix(color, WHITE, 0.5 * seat) if active else MUTED
        canvas.text(canvas.t(status), card.strip(264, 44, 16), 34 if active else 28, ink, heavy=active)
    player = match.play.players[seat]
    if player:
        row = match.ctx.records.row_of(TOTAL, player)
        footer = canvas.t("app.points", count=int(row.score) if row else 0)
    else:
        footer = canvas.t("connect4.level", level=opponent[0] if opponent else "")
    canvas.text(footer, card.strip(310, 36, 16), 24, MUTED, heavy=False)


def draw_remark(canvas: Canvas, remark: str) -> None:
    """A speech bubble over the computer's card."""
    bubble = _card(canvas, 1).strip(-72, 64, 8)
    canvas.panel(bubble, TEXT, 28)
    canvas.sprite(_TAIL, Box(bubble.cx - 70, bubble.bottom - 4, 32, 32))
    canvas.text(canvas.t(f"connect4.remarks.{remark}"), bubble.inset(14, 0), 34, NIGHT)


def draw_asides(
    canvas: Canvas,
    seat: int,
    next_disc: int | None,
    advice: str,
    seconds_left: float | None,
    limit: float | None,
) -> None:
    """Under the mover's card, the clock or what a win brings; under the other one, a word of advice."""
    own, other = (_card(canvas, side).strip(384, 170) for side in (seat, 1 - seat))
    if limit and seconds_left is not None:
        widgets.countdown(canvas, own.cx, own.cy, 160, seconds_left, limit)
    elif next_disc:
        points = points_for(max(_FEWEST_DISCS, next_disc))
        canvas.text(canvas.t("connect4.stake"), own.strip(20, 40), 25, MUTED, heavy=False)
        canvas.text(canvas.t("app.points", count=points), own.strip(60, 56), 44, canvas.palette.good)
    if advice == "connect4.hint.legend":
        for n, (outcome, words) in enumerate(zip((1, 0, -1), canvas.t.lines(advice), strict=True)):
            canvas.sprite(_mark(canvas, outcome), Box(other.x + 14, other.y + 12 + 56 * n, 40, 40))
            line = Box(other.x + 68, other.y + 2 + 56 * n, other.w - 68, 60)
            canvas.text(words, line, 25, align="left", heavy=False, lines=2)
    else:
        urgent = advice in ("connect4.column_full", "connect4.too_slow")
        canvas.text(
            canvas.t(advice),
            other.strip(14, 110),
            27,
            canvas.palette.bad if urgent else MUTED,
            heavy=urgent,
            lines=3,
        )


def draw_hint(canvas: Canvas, scores: Mapping[int, int]) -> None:
    for column, score in scores.items():
        canvas.sprite(_mark(canvas, score), layout(canvas).at(column, HOVER_ROW - 0.1, 0.7))


def button_spot(canvas: Canvas, column: int) -> Box:
    board = layout(canvas)
    size = round(board.pitch * 0.63)
    return Box.around(board.at(column, 0).cx, board.frame.bottom + size * 0.7, size)


def draw_buttons(
    canvas: Canvas, usable: Collection[int], held: int | None, offsets: Mapping[int, float]
) -> None:
    pitch = layout(canvas).pitch
    for column in COLUMNS:
        spot = button_spot(canvas, column)
        x, y = spot.cx + offsets.get(column, 0), spot.cy + (4 if column == held else 0)
        draw_button(canvas, column, x, y, spot.w, lit=column in usable)
        canvas.target(Box(spot.cx - pitch / 2, -canvas.spare, pitch, HEIGHT + 2 * canvas.spare), column)


def _mark(canvas: Canvas, score: int) -> Art:
    if score == 0:
        return icons.equal(TEXT)
    return icons.tick(canvas.palette.good) if score > 0 else icons.cross(canvas.palette.bad)
