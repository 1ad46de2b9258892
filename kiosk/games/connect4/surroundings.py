"""What stands around the board during a game."""

from collections.abc import Collection, Mapping
from functools import cache

from kiosk.api import (
    HEIGHT,
    MOST_STARS,
    WIDTH,
    Art,
    Box,
    Canvas,
    Color,
    Glow,
    Match,
    Polygon,
    Scene,
    art,
    icons,
    keybar,
    theme,
    wave,
    widgets,
)
from kiosk.games.connect4.pictures import HOVER_ROW, Layout, disc
from kiosk.games.connect4.rules import COLUMNS, points_for
from kiosk.games.connect4.scoring import DUEL, TOTAL

ABOVE_KEYS = Layout.inside(Box(325, 112, 630, 452))

_WIDE, _TALL = Layout.inside(Box(325, 104, 630, 544)), Layout.inside(Box(276, 80, 728, 664))
_FEWEST_DISCS = 4
_PORTRAIT = 264
_TAIL = art(Polygon(((0, 0), (80, 0), (90, 100)), theme.TEXT))


def layout(canvas: Canvas) -> Layout:
    return _TALL if canvas.tall else _WIDE


def side(canvas: Canvas, seat: int) -> Box:
    """The room beside the board, from the top of the portrait down."""
    margin, width = (8, _PORTRAIT) if canvas.tall else (20, 284)
    return Box(WIDTH - margin - width if seat else margin, 84, width, 624)


@cache
def _light(color: Color, seat: int) -> Art:
    return art(Glow(100 * seat + (12 if seat else -12), 42, 0, 112, color))


def draw_tint(canvas: Canvas, seat: int) -> None:
    """The mover's side of the screen shines in their colour, and the whole screen has a frame of it."""
    color, screen = canvas.palette.players[seat], Box(0, -canvas.spare, WIDTH, HEIGHT + 2 * canvas.spare)
    # It ends at the board, which would otherwise have to be painted again at every turn.
    width = layout(canvas).frame.x
    canvas.sprite(_light(color, seat), screen._replace(x=seat * (WIDTH - width), w=width))
    canvas.panel(screen, color, 0, border=6)


def draw_hover(canvas: Canvas, seat: int, column: float) -> None:
    canvas.sprite(icons.glow(canvas.palette.players[seat]), layout(canvas).at(column, HOVER_ROW, 1.25))
    canvas.sprite(disc(canvas.palette, seat), layout(canvas).at(column, HOVER_ROW))


def draw_player(
    canvas: Canvas, match: Match, seat: int, status: str, opponent: Art | None, *, active: bool, now: float
) -> None:
    """`opponent` is the computer's face, if this is its seat."""
    room, color, piece = side(canvas, seat), canvas.palette.players[seat], disc(canvas.palette, seat)
    card = room.strip(_PORTRAIT + 6, 176, 4)
    canvas.panel(card, theme.CARD if active else theme.CARD_DIM, 28)
    if active:
        canvas.panel(card, color, 28, border=7)
    size = _PORTRAIT if opponent else 232 if active else 170
    hop = round(8 * wave(now, 1.2)) if active else 0
    portrait = Box.around(room.cx, card.y - 4 - size / 2 - hop, size)
    picture = opponent or match.animal(seat)
    canvas.sprite(picture or piece, portrait)
    if picture:
        canvas.sprite(piece, Box.around(room.x + 44 if seat else room.right - 44, card.y - 30, 76))
    streak = match.streak(seat) if match.mode.id == DUEL else 0
    for crown in range(streak):
        canvas.sprite(icons.CROWN, Box.around(room.cx + 76 * (crown - (streak - 1) / 2), portrait.y - 14, 80))
    canvas.text(match.name(seat), card.strip(12, 76, 14), 42, theme.TEXT if active else theme.MUTED, lines=3)
    if status:
        ink = theme.mix(color, theme.WHITE, 0.5 * seat) if active else theme.MUTED
        canvas.text(canvas.t(status), card.strip(88, 42, 16), 34 if active else 28, ink, heavy=active)
    if player := match.play.players[seat]:
        row = match.ctx.records.row_of(TOTAL, player)
        points = canvas.t("app.points", count=int(row.score) if row else 0)
        canvas.text(points, card.strip(132, 32, 16), 24, theme.MUTED, heavy=False)
    elif match.mode.stars:
        widgets.stars(canvas, card.cx, card.y + 147, 32, match.mode.stars, MOST_STARS)


def draw_remark(canvas: Canvas, remark: str) -> None:
    """A speech bubble over the computer's head."""
    bubble = side(canvas, 1).strip(-60, 60, 8)
    canvas.panel(bubble, theme.TEXT, 28)
    canvas.sprite(_TAIL, Box(bubble.cx - 70, bubble.bottom - 4, 32, 32))
    canvas.text(canvas.t(f"connect4.remarks.{remark}"), bubble.inset(14, 0), 34, theme.NIGHT)


def draw_clock(canvas: Canvas, seat: int, seconds_left: float, limit: float) -> None:
    spot = _under_card(canvas, seat)
    canvas.dot(spot.cx, spot.cy, 84, theme.CARD_DIM)
    widgets.countdown(canvas, spot.cx, spot.cy, 160, seconds_left, limit)


def draw_stake(canvas: Canvas, seat: int, next_disc: int) -> None:
    """Draws what a win can still bring."""
    spot, points = _under_card(canvas, seat), points_for(max(_FEWEST_DISCS, next_disc))
    canvas.panel(spot.strip(4, 108), theme.CARD_DIM, 24)
    canvas.text(canvas.t("connect4.stake"), spot.strip(12, 38, 10), 25, theme.MUTED, heavy=False)
    canvas.text(canvas.t("app.points", count=points), spot.strip(48, 56, 10), 44, canvas.palette.good)


def draw_advice(canvas: Canvas, seat: int, advice: str) -> None:
    spot = _under_card(canvas, seat)
    if advice == "connect4.hint.legend":
        for n, (outcome, words) in enumerate(zip((1, 0, -1), canvas.t.lines(advice), strict=True)):
            canvas.sprite(_mark(canvas, outcome), Box(spot.x + 14, spot.y + 8 + 54 * n, 40, 40))
            line = Box(spot.x + 68, spot.y + 1 + 54 * n, spot.w - 68, 54)
            canvas.text(words, line, 25, align="left", heavy=False, lines=2)
    else:
        urgent = advice in ("connect4.column_full", "connect4.too_slow", "connect4.guest_failed")
        ink = canvas.palette.bad if urgent else theme.MUTED
        canvas.text(canvas.t(advice), spot.strip(14, 110), 27, ink, heavy=urgent, lines=3)


def _under_card(canvas: Canvas, seat: int) -> Box:
    return side(canvas, seat).strip(456, 168, 4)


def draw_hint(canvas: Canvas, scores: Mapping[int, int]) -> None:
    for column, score in scores.items():
        canvas.sprite(_mark(canvas, score), layout(canvas).at(column, HOVER_ROW - 0.1, 0.7))


class AtTheBoard(Scene):
    """A scene whose buttons stand under the columns, in place of the key bar."""

    def button_spot(self, canvas: Canvas, button: int) -> Box:
        board = layout(canvas)
        size = round(board.pitch * 0.63)
        return Box.around(board.at(button, 0).cx, board.frame.bottom + size * 0.7, size)

    def draw_keys(self, canvas: Canvas) -> None:
        self.draw_buttons(canvas, self.keys(), beckoning=False)

    def draw_buttons(self, canvas: Canvas, usable: Collection[int], *, beckoning: bool) -> None:
        """While they are `beckoning`, a wave runs through them."""
        pitch, held = layout(canvas).pitch, self.ctx.presses.held
        for column in COLUMNS:
            spot = self.button_spot(canvas, column)
            y = spot.cy + (4 if column == held else 0)
            if beckoning and held is None:
                y -= round(10 * wave(self.now - column / 10, 1.2))
            keybar.draw_button(canvas, column, spot.cx, y, spot.w, lit=column in usable)
            canvas.target(Box(spot.cx - pitch / 2, -canvas.spare, pitch, HEIGHT + 2 * canvas.spare), column)


def _mark(canvas: Canvas, score: int) -> Art:
    if score == 0:
        return icons.equal(theme.TEXT)
    return icons.tick(canvas.palette.good) if score > 0 else icons.cross(canvas.palette.bad)
