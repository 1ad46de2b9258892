"""The boards: as a short list, before a game with a countdown, and to leaf through with the hall of fame."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from kiosk.event.events import Best, EventInfo, hall_of_fame
from kiosk.event.prizes.podiums import TEAM_BOARDS, prize_board, prize_boards, team_boards, team_rows
from kiosk.framework.context import Context
from kiosk.framework.game import Game, Mode
from kiosk.framework.match import Match
from kiosk.framework.menus import game_keys, page_of
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, back_key
from kiosk.framework.station import Station
from kiosk.records.boards import Board, Row, public_rows
from kiosk.records.folder import FIRST_EVENT
from kiosk.ui import decorations, icons, widgets
from kiosk.ui.animals import animal_of_player
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress, wave
from kiosk.ui.led_font import legible
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_DIM, GOLD, MUTED, NIGHT

_ROWS = 4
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


def _draw_title(canvas: Canvas, sign: Art, title: Sequence[str], rule: str) -> None:
    canvas.sprite(sign, Box(48, 38, 84, 84))
    canvas.text(" · ".join(title), Box(150, 30, 940, 58), 48, align="left")
    canvas.text(rule, Box(150, 88, 940, 56), 24, MUTED, "left", heavy=False, lines=2)


def _draw_hall_of_fame(canvas: Canvas, game: Game, rows: Sequence[tuple[EventInfo, Best]]) -> None:
    t = canvas.t
    title = [t(f"{game.id}.title"), t("showcase.hall_of_fame")]
    _draw_title(canvas, icons.CROWN, title, t("showcase.hall_of_fame_rule"))
    for n, (event, best) in enumerate(rows):
        canvas.panel(row := Box(48, 148 + 106 * n, 1184, 98))
        canvas.sprite(icons.STAR, Box.around(row.x + 50, row.cy, 56))
        name = event.name or t("app.event")
        canvas.text(name, Box(row.x + 96, row.y + 6, 370, 86), 30, align="left", lines=3)
        for line, holder in enumerate(best.names):
            height = 90 / len(best.names)
            spot = Box(row.x + 482, row.y + 4 + line * height, 350, height)
            lines = 2 if len(best.names) == 1 else 1
            widgets.name_tag(canvas, holder, spot, min(32, height * 0.8), align="left", lines=lines)
        canvas.text(best.figure(t), Box(row.x + 848, row.y + 6, 312, 86), 38, GOLD, "right", lines=2)


def top_rows(station: Station, board: Board) -> Sequence[Row]:
    if board in TEAM_BOARDS:
        return team_rows(station.records, station.games, board, station.t)[:10]
    return public_rows(station.records.standings(board), 10)


def main_boards(ctx: Context, game: Game) -> list[Board]:
    """The one that green plays for, the one for the prizes, and the ladder.

    A game that comes in several kinds has the boards of those that are played or on offer, the fullest first.
    """
    if offered := [game.board_of(mode) for mode in game.starts_at(ctx.records).values()]:
        played = [board for board in game.shown_boards if ctx.records.standings(board)]
        return sorted(dict.fromkeys(offered + played), key=lambda board: -len(ctx.records.standings(board)))
    boards = (game.board_of(game.easiest(ctx.records)), prize_board(ctx.records, game), game.ladder)
    return list(dict.fromkeys(filter(None, boards)))


def boards_at_stake(match: Match) -> list[Board]:
    """The board that decides the prizes for this match, and the one with its score if that is another."""
    own = match.game.board_of(match.mode)
    for_prizes = match.mode.board or prize_board(match.ctx.records, match.game)
    return list(dict.fromkeys((for_prizes, own)))


def draw_board(
    canvas: Canvas, ctx: Context, board: Board, now: float, own: Collection[str | None], bottom: float = 564
) -> None:
    t = ctx.t
    title = [] if board in TEAM_BOARDS else [t(f"{board.game}.title")]
    title.append(t(f"{board.game}.boards.{board.id}.title"))
    if ctx.records.frozen:
        title.append(t("showcase.frozen"))
    _draw_title(canvas, icons.TROPHY, title, rule_of(ctx, board))
    rows = top_rows(ctx, board)
    further = [row for row in own_rows(ctx, board, () if board in TEAM_BOARDS else own) if row not in rows]
    box = Box(48, 148, 1184, bottom - 148 + (50 if canvas.tall else 0) - (60 if further else 0))
    if not rows:
        draw_empty(canvas, box, now)
    elif len(rows) <= 5:
        draw_rows(canvas, ctx, board, rows, box.inset(140, 0), max(4, len(rows)), now, own)
    else:
        draw_rows(canvas, ctx, board, rows[:5], box._replace(w=580), 5, now, own)
        draw_rows(canvas, ctx, board, rows[5:], box._replace(x=652, w=580), 5, now, own)
    for n, row in enumerate(further):
        spot = Box(box.x + box.w * n / len(further), box.bottom + 6, box.w / len(further) - 8, 60)
        words = t("app.own_rank", name=row.name, rank=row.rank)
        size, animal = 30 if len(further) <= 3 else 18, animal_of_player(ctx.records, row.player)
        widgets.name_tag(canvas, words, spot, size, canvas.palette.good, lines=3, animal=animal)


def _draw_two_boards(
    canvas: Canvas, ctx: Context, boards: Sequence[Board], now: float, own: Collection[str | None]
) -> None:
    for x, sign, board in zip((48, 652), (icons.TROPHY, icons.STAR), boards, strict=True):
        canvas.sprite(sign, Box(x, 32, 52, 52))
        title = ctx.t(f"{board.game}.boards.{board.id}.title")
        canvas.text(title, Box(x + 64, 30, 394, 54), 44, align="left")
        rule = Box(x, 86, 460 if x > 48 else 580, 58)  # The countdown has the right corner.
        canvas.text(rule_of(ctx, board), rule, 22, MUTED, "left", heavy=False, lines=3)
        draw_top(canvas, ctx, board, Box(x, 148, 580, 466 if canvas.tall else 416), 5, now, own)


def write_leader(leds: Leds, ctx: Context, board: Board, now: float) -> None:
    best = top_rows(ctx, board)
    leds.write(f"1. {best[0].name}" if best else legible(ctx.t)("app.invitation"), now, GOLD)


def switch_keys(ctx: Context, game: Game, mode: Mode, switch: Callable[[Mode], None]) -> list[Key]:
    """Makes a key for each of a mode's options. While there is a queue, none makes the game longer."""
    offered = (one for one in game.switches(mode) if not (ctx.settings.queue and one.lengthens))
    return [Key(one.id, ctx.t.say(one.label), partial(switch, one.mode), one.art) for one in offered]


class BeforeGame(Scene):
    """What there is to beat."""

    name = "leaderboard"
    idle_limit = float("inf")

    def __init__(self, match: Match) -> None:
        super().__init__(match.ctx)
        self._coming = match
        self._seconds = self.ctx.settings.play.leaderboard_seconds

    def keys(self) -> Keys:
        t, match = self.ctx.t, self._coming
        keys = dict(zip((2, 6, 1), switch_keys(self.ctx, match.game, match.mode, self._switch), strict=False))
        go = Key("go", t("app.go"), match.open, icons.PLAY, main=True)
        return keys | {GO: go, BACK: back_key(self.ctx)}

    def update(self) -> None:
        if self.now >= self._seconds:
            self._coming.open()

    def draw(self, canvas: Canvas) -> None:
        match = self._coming
        boards, own = boards_at_stake(match), match.play.players
        canvas.page = boards
        if len(boards) > 1:
            _draw_two_boards(canvas, self.ctx, boards, self.now, own)
        else:
            draw_board(canvas, self.ctx, boards[0], self.now, own)
        widgets.countdown(canvas, 1178, 84, 108, self._seconds - self.now, self._seconds)

    def draw_leds(self, leds: Leds) -> None:
        """The matrix empties like an hourglass."""
        for n in range(round(leds.width * leds.height * (self._seconds - self.now) / self._seconds)):
            row, column = divmod(n, leds.width)
            leds.set(column, leds.height - 1 - row, leds.palette.buttons[column * 7 // leds.width])

    def _switch(self, mode: Mode) -> None:
        """Starts the countdown afresh. A new scene would do that too, but would bring the curtain."""
        self._coming, self.now = self._coming.in_mode(mode), 0.0


class Leaderboard(Scene):
    name = "leaderboard"

    def __init__(
        self,
        ctx: Context,
        game: Game,
        play: Callable[[Game], object],
        own: Collection[str | None] = (),
        first: Board | None = None,
    ) -> None:
        """`play` is what green does with the game whose board is on show."""
        super().__init__(ctx)
        self._own = own
        self._play = play
        self._hall: list[tuple[EventInfo, list[Best]]] = []
        if ctx.records.event_id != FIRST_EVENT:  # It is read from the disk while the first pages are shown.
            read = partial(hall_of_fame, ctx.records.folder, ctx.games, but=ctx.records.event_id)
            self.work(lambda _: self._hall.extend(read()), waits=True)
        self._open_game(game, first)

    def keys(self) -> Keys:
        ctx = self.ctx
        keys = game_keys(ctx, ctx.games, (1, 2, 3, 4), self._open_game)
        if GO not in keys and self._game in ctx.offered:
            keys[GO] = Key("play", ctx.t("app.play"), partial(self._play, self._game), icons.PLAY, main=True)
        if len(self._boards) > 1 or self._famous():
            keys[5] = Key("next", ctx.t("app.next_board"), self.turn, icons.NEXT)
        if teams := team_boards(ctx.records):
            keys[6] = Key("classes", ctx.t("showcase.classes_key"), partial(self._open, teams), icons.TROPHY)
        return keys | {BACK: back_key(ctx)}

    def draw(self, canvas: Canvas) -> None:
        board, position = self._page()
        canvas.page = self._game, board
        if board:
            draw_board(canvas, self.ctx, board, self.now - self.turned_at, self._own)
        else:
            _draw_hall_of_fame(canvas, self._game, self._famous())
        canvas.text(position, Box(1110, 40, 122, 48), 30, MUTED, "right")

    def draw_leds(self, leds: Leds) -> None:
        write_leader(leds, self.ctx, self._page()[0] or self._boards[0], self.now - self.turned_at)

    def _page(self) -> tuple[Board | None, str]:
        """Returns the board on show and its position. After a game's boards, None is its hall of fame."""
        (board,), position = page_of([*self._boards, None] if self._famous() else self._boards, 1, self.turns)
        return board, position

    def _famous(self) -> list[tuple[EventInfo, Best]]:
        """Returns the latest events' best in this game, on its ladder if anybody was on that."""
        game, rows = self._game, []
        for event, bests in () if self._boards[0] in TEAM_BOARDS else self._hall:
            if own := [best for best in bests if best.board.game == game.id]:
                rows.append((event, next((best for best in own if best.board is game.ladder), own[0])))
        return rows[:_ROWS]

    def _open_game(self, game: Game, first: Board | None = None) -> None:
        """Shows a game's boards.

        Boards on which anybody stands come first. Of the empty ones, only the main boards are shown.
        """
        main = main_boards(self.ctx, game)
        filled = [board for board in (*main, *game.shown_boards) if top_rows(self.ctx, board)]
        self._game = game
        self._open(list(dict.fromkeys(filter(None, (first, *filled, *main)))))

    def _open(self, boards: Sequence[Board]) -> None:
        self._boards, self.turns, self.turned_at = boards, 0, self.now
