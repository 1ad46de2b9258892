"""Pictures of who has a seat: the start page's cards, a duel's series, and the faces that ask who is next."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hardware.events import Color
from kiosk.framework.context import Context
from kiosk.framework.game import MOST_STARS, Game, Mode
from kiosk.framework.match import Match
from kiosk.framework.scene import Keys
from kiosk.scenes.visitor.naming.spell import draw_tag
from kiosk.ui import icons, widgets
from kiosk.ui.art import Art
from kiosk.ui.canvas import Align, Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.keybar import draw_button, key_centre
from kiosk.ui.theme import CARD, CARD_DIM, CARD_LIT, GOLD, MUTED, SILVER, TEXT

_ALONE = Box.around(640, 338, 640, 444)
_PAIR = (Box.around(298, 338, 544, 444), Box.around(982, 338, 544, 444))


class Card(NamedTuple):
    art: Art
    role: str
    name: str
    tag: str = ""
    note: str = ""
    note_color: Color = MUTED
    active: bool = False
    typing: bool = False
    offset: float = 0
    piece: Art | None = None
    """What the seat plays with, where the `art` is the player's animal."""
    stars: int = 0
    achieved: Sequence[tuple[Art, str]] = ()
    """It takes the place of the `note`."""


def draw_cards(canvas: Canvas, cards: Sequence[Card], add: int | None, now: float) -> None:
    """Draws one large card, or two that face each other. `add` is the button that brings in a second."""
    for place, card in enumerate(cards):
        _draw_large(canvas, _PAIR[place] if add or len(cards) == 2 else _ALONE, card, now + 0.7 * place)
    if len(cards) == 2:
        canvas.text(canvas.t("names.start.versus"), Box.around(640, 338, 124, 60), 36, GOLD)
    elif add:
        canvas.panel(free := _PAIR[1], CARD_LIT, 28, border=3)
        draw_button(canvas, add, free.cx, free.y + 156, 120)
        canvas.text(canvas.t("names.start.room"), free.strip(256, 96, 24), 36, MUTED, heavy=False, lines=2)
        canvas.target(free, add)


def draw_grid(canvas: Canvas, cards: Sequence[Card], places: int, add: int) -> None:
    """Small cards in two columns, and an outline where the button `add` brings in the next player."""
    for place in range(places):
        column, row = divmod(place, 3)
        box = Box(26 + 622 * column, 116 + 152 * row, 606, 140)
        if place == len(cards):
            canvas.panel(box, CARD_LIT, 28, border=3)
            canvas.text(canvas.t("names.start.room"), box.inset(130, 24), 28, MUTED, heavy=False)
            draw_button(canvas, add, box.x + 70, box.cy, 64)
            canvas.target(box, add)
            return
        card = cards[place]
        box = box.moved(card.offset, 0)
        _draw_ground(canvas, box, card)
        _draw_picture(canvas, Box.around(box.x + 68, box.cy, 104), card)
        text = Box(box.x + 134, box.y, box.w - 154, box.h)
        line = text.strip(12, 62)
        if card.tag:
            draw_tag(canvas, card.tag, Box(line.right - 130, line.cy - 18, 130, 36), SILVER)
        _draw_name(canvas, line._replace(w=line.w - 140) if card.tag else line, card, 44, "left")
        note = card.note or card.role
        if card.achieved:
            _draw_achievements(canvas, text.strip(74, 58), card.achieved)
        else:
            canvas.text(note, text.strip(76, 56, 10), 23, card.note_color, "left", heavy=False, lines=2)


def _draw_large(canvas: Canvas, box: Box, card: Card, now: float) -> None:
    box = box.moved(card.offset, 0)
    _draw_ground(canvas, box, card)
    canvas.text(card.role, box.strip(10, 38), 27, MUTED, heavy=False)
    _draw_picture(canvas, Box.around(box.cx, box.y + 156 - round(8 * wave(now, 2.4)), 196), card)
    _draw_name(canvas, box.strip(256, 76, 24), card, 58, "centre")
    if card.tag:
        draw_tag(canvas, card.tag, Box.around(box.cx, box.y + 354, 180, 38), SILVER)
    if card.stars:
        widgets.stars(canvas, box.cx, box.y + 352, 42, card.stars, MOST_STARS)
    foot = box.strip(376, 60, 12) if card.tag or card.stars else box.strip(342, 90, 12)
    if card.achieved:
        _draw_achievements(canvas, foot, card.achieved)
    else:
        canvas.text(card.note, foot.inset(12, 0), 26, card.note_color, heavy=False, lines=3)


def _draw_picture(canvas: Canvas, box: Box, card: Card) -> None:
    canvas.sprite(card.art, box)
    if card.piece:
        corner = Box.around(box.right - box.w * 0.08, box.bottom - box.h * 0.18, box.w * 0.4)
        canvas.sprite(card.piece, corner)


def _draw_ground(canvas: Canvas, box: Box, card: Card) -> None:
    canvas.panel(box, CARD, 28)
    if card.active:
        canvas.panel(box, GOLD, 28, border=4)


def _draw_name(canvas: Canvas, box: Box, card: Card, size: float, align: Align) -> None:
    if card.typing:
        canvas.panel(box, CARD_LIT, 18)
    canvas.text(card.name, box.inset(10, 0), size, TEXT, align, lines=2)


def strongest_beaten(ctx: Context, game: Game, player: str) -> Mode | None:
    """Returns the hardest of the computer's opponents that the player has beaten."""
    rows = ((board.feat, ctx.records.row_of(board, player)) for board in game.boards)
    beaten = (game.mode(feat(row.score).mode) for feat, row in rows if feat and row)
    return max((mode for mode in beaten if mode.computer), key=lambda mode: mode.stars, default=None)


def achievements(ctx: Context, player: str) -> Iterator[tuple[Art, str]]:
    """Yields a picture and the player's score for each game. The score is empty while she has none.

    The picture is the strongest opponent that she has beaten, or else the game's own.
    """
    for game in ctx.offered:
        rows = ((board, ctx.records.row_of(board, player)) for board in game.shown_boards if not board.feat)
        scores = (board.in_words(ctx.t, row.score) for board, row in rows if row)
        yield (strongest_beaten(ctx, game, player) or game).art, next(scores, "")


def _draw_achievements(canvas: Canvas, box: Box, achieved: Sequence[tuple[Art, str]]) -> None:
    width = box.w / len(achieved)
    for place, (art, words) in enumerate(achieved):
        tile = Box(box.x + width * place + 3, box.y, width - 6, box.h)
        canvas.panel(tile, CARD_LIT if words else CARD_DIM, 18)
        picture = Box.around(tile.x + 36 if words else tile.cx, tile.cy, 52)
        canvas.sprite(art, picture, 1 if words else 0.4)
        canvas.text(words, Box(tile.x + 68, tile.y + 2, tile.w - 74, tile.h - 4), 27, GOLD, lines=2)


def draw_seats(canvas: Canvas, match: Match, box: Box) -> None:
    """Everyone in a match, one below the other and each with their animal."""
    seats = len(match.players)
    pitch = min(140, (box.h + 10) / seats)
    for seat in range(seats):
        row = Box.around(box.cx, box.cy + pitch * (seat - (seats - 1) / 2), box.w, pitch - 10)
        canvas.panel(row, radius=24)
        size = min(44, row.h * 0.55)
        widgets.name_tag(canvas, match.name(seat), row.inset(16, 4), size, lines=3, animal=match.animal(seat))


def draw_series(canvas: Canvas, match: Match, box: Box) -> None:
    """Draws the two faces of a duel with their wins, and a crown for each rival beaten in a row."""
    canvas.text(":", Box.around(box.cx, box.cy, 24, box.h), 60, GOLD)
    for seat, (side, wins) in enumerate(zip((-1, 1), match.series(), strict=True)):
        canvas.text(str(wins), Box.around(box.cx + 42 * side, box.cy, 56, box.h), 60, GOLD)
        canvas.sprite(match.animal(seat) or icons.face(MUTED), Box.around(box.cx + 120 * side, box.cy, 88))
        for crown in range(match.streak(seat)):
            canvas.sprite(icons.CROWN, Box.around(box.cx + (190 + 44 * crown) * side, box.cy, 44))


def ask_with_faces(canvas: Canvas, match: Match | None, keys: Keys, now: float) -> None:
    """Asks who is standing here, with a card over each key: the faces of the players, or a new one."""
    faces = [match.animal(seat) for seat, player in enumerate(match.players) if player] if match else []
    animals = list(filter(None, faces))
    for button, key in keys.items():
        color, is_new = canvas.palette.button(button), key.id == "new_players"
        card = Box.around(min(key_centre(button), 1076), 358, 330, 416)
        canvas.panel(card, radius=32)
        canvas.panel(card, color, 32, border=6)
        canvas.target(card, button)
        stage = Box.around(card.cx, card.y + 136 - round(8 * wave(now + button, 2.4)), 300, 220)
        _draw_group(canvas, stage, [icons.face(color)] if is_new or not animals else animals)
        if is_new:
            canvas.sprite(icons.PLUS, Box.around(card.right - 52, card.y + 52, 56))
        canvas.text(key.label, card.strip(252, 72, 16), 38, lines=2)
        draw_button(canvas, button, card.cx, card.bottom - 52, 72)


def _draw_group(canvas: Canvas, box: Box, animals: Sequence[Art]) -> None:
    across = len(animals) if len(animals) <= 2 else (len(animals) + 1) // 2
    rows = -(-len(animals) // across)
    size = min(box.w // across, box.h // rows)
    for place, animal in enumerate(animals):
        row, column = divmod(place, across)
        x, y = box.cx + size * (column - (across - 1) / 2), box.cy + size * (row - (rows - 1) / 2)
        canvas.sprite(animal, Box.around(x, y, size - 6))
