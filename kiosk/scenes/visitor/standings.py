"""The short list of a board that several screens have, and who sat at a game."""

from collections.abc import Collection, Sequence

from kiosk.config.direction import isolated
from kiosk.event.prizes.podiums import prize_boards
from kiosk.framework.context import Context
from kiosk.framework.match import Match
from kiosk.framework.scene import Keys
from kiosk.framework.station import Station
from kiosk.records.boards import Board, Row, public_rows
from kiosk.records.model import Result
from kiosk.scenes.visitor.naming.spell import PLUS, face
from kiosk.ui import decorations, icons, widgets
from kiosk.ui.animals import animal_of_player
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress, wave
from kiosk.ui.keybar import draw_button, key_centre
from kiosk.ui.theme import CARD, CARD_DIM, GOLD, MUTED, NIGHT

_GAP = 10


def rule_of(ctx: Context, board: Board) -> str:
    """Says how a board ranks, and whether the prizes go by it."""
    rule = ctx.t(f"{board.game}.boards.{board.id}.rule")
    decides = any(board in prize_boards(ctx.records, game) for game in ctx.games if game.id == board.game)
    return ctx.t("app.for_prizes", rule=rule) if decides else rule


def own_rows(ctx: Context, board: Board, players: Collection[str | None]) -> list[Row]:
    """Where these players stand. A row does not tell how many come after it."""
    rows = (ctx.records.row_of(board, player) for player in players if player)
    return sorted(row for row in rows if row and row.score > 0)


def draw_rows(
    canvas: Canvas,
    ctx: Context,
    board: Board,
    rows: Sequence[Row],
    box: Box,
    places: int,
    now: float,
    own: Collection[str | None],
) -> None:
    """The `own` rows slide in, to catch the eye. Places that are still free stay as outlines.

    A row has the player's animal and the face of the opponent beaten.
    """
    pitch = (box.h + _GAP) / places
    for place in range(places):
        slot = box.strip(place * pitch, pitch - _GAP)
        if place >= len(rows):
            canvas.panel(slot, CARD_DIM, 18)
            canvas.panel(slot, CARD, 18, border=3)
            continue
        row = rows[place]
        begins = 0.3 + 0.1 * sum(above.player in own for above in rows[:place])
        lag = round(28 * (1 - ease_out(progress(now, begins, 0.3)))) if row.player in own else 0
        animal = animal_of_player(ctx.records, row.player)
        beaten = ctx.game(board.game).mode(board.feat(row.score).mode).art if board.feat else None
        widgets.ranking_row(
            canvas, slot.moved(lag, 0), board, row, marked=row.player in own, animal=animal, beaten=beaten
        )


def draw_top(
    canvas: Canvas, ctx: Context, board: Board, box: Box, places: int, now: float, own: Collection[str | None]
) -> None:
    """The best of a board. The rows of the `own` players take the last places if they are not among them."""
    rows = public_rows(ctx.records.standings(board), places)
    mine = own_rows(ctx, board, own)[:places]
    others = [row for row in rows if row.player not in own][: places - len(mine)]
    if others or mine:
        draw_rows(canvas, ctx, board, sorted(others + mine, key=lambda row: row.rank), box, places, now, own)
    else:
        draw_empty(canvas, box, now)


def draw_empty(canvas: Canvas, box: Box, now: float) -> None:
    """A podium that nobody stands on yet, with the invitation beside it or below."""
    canvas.panel(box, CARD_DIM, 28)
    if box.w > 2 * box.h:
        stage = Box(box.x + box.w * 0.05, box.y + box.h * 0.08, box.w * 0.42, box.h * 0.84)
        words = Box(box.x + box.w * 0.51, box.y + 16, box.w * 0.45, box.h - 32)
    else:
        stage, words = box.strip(20, box.h - 146, box.w * 0.14), box.strip(box.h - 112, 96, 36)
    width = round(stage.w / 3)
    for place, (rank, part) in enumerate(((2, 0.34), (1, 0.48), (3, 0.26))):
        step = Box(stage.x + place * width + 3, stage.bottom - stage.h * part, width - 6, stage.h * part)
        canvas.panel(step, widgets.MEDALS[rank], 14)
        canvas.text(str(rank), step.inset(4), step.h * 0.62, NIGHT)
    cup = Box.around(stage.cx, stage.y + stage.h * 0.28, round(stage.h * 0.44))
    canvas.sprite(icons.TROPHY, cup.moved(0, -round(8 * wave(now, 2.4))))
    decorations.sparkles(canvas, cup, now)
    canvas.text(canvas.t("app.empty_board"), words, min(50, max(30, words.w / 11.5)), lines=4)


def draw_seats(canvas: Canvas, match: Match, box: Box) -> None:
    """Everyone in a match, one below the other and each with their animal."""
    seats = len(match.players)
    pitch = min(140, (box.h + _GAP) / seats)
    for seat in range(seats):
        row = Box.around(box.cx, box.cy + pitch * (seat - (seats - 1) / 2), box.w, pitch - _GAP)
        canvas.panel(row, radius=24)
        size = min(44, row.h * 0.55)
        widgets.name_tag(canvas, match.name(seat), row.inset(16, 4), size, lines=3, animal=match.animal(seat))


def draw_series(canvas: Canvas, match: Match, box: Box) -> None:
    """Draws the two faces of a duel with their wins, and a crown for each rival beaten in a row."""
    canvas.text(":", Box.around(box.cx, box.cy, 24, box.h), 60, GOLD)
    for seat, (side, wins) in enumerate(zip((-1, 1), match.series(), strict=True)):
        canvas.text(str(wins), Box.around(box.cx + 42 * side, box.cy, 56, box.h), 60, GOLD)
        canvas.sprite(match.animal(seat) or face(MUTED), Box.around(box.cx + 120 * side, box.cy, 88))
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
        _draw_group(canvas, stage, [face(color)] if is_new or not animals else animals)
        if is_new:
            canvas.sprite(PLUS, Box.around(card.right - 52, card.y + 52, 56))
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


def describe_seats(station: Station, result: Result) -> str:
    """Who played, each with their score."""
    names = (station.seat_name(result.play, player) for player in result.play.players)
    return " · ".join(f"{isolated(name)} {score}" for name, score in zip(names, result.scores, strict=True))
