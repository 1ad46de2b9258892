"""The top ten: before a game with a countdown, or to leaf through, with the hall of fame as the last page."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from kiosk.event.events import Best, EventInfo, hall_of_fame
from kiosk.event.prizes.podiums import TEAM_BOARDS, prize_board, team_boards, team_rows
from kiosk.framework.context import Context
from kiosk.framework.game import Game, Mode
from kiosk.framework.match import Match
from kiosk.framework.menus import game_keys
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, back_key, open_match
from kiosk.framework.station import Station
from kiosk.records.boards import Board, Row, public_rows
from kiosk.records.folder import FIRST_EVENT
from kiosk.scenes.visitor.standings import draw_empty, draw_rows, draw_top, own_rows, rule_of
from kiosk.ui import icons, widgets
from kiosk.ui.animals import animal_of_player
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.led_font import legible
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, MUTED

_ROWS = 4


def _draw_title(canvas: Canvas, sign: Art, title: Sequence[str], rule: str) -> None:
    canvas.sprite(sign, Box(48, 38, 84, 84))
    canvas.text(" · ".join(title), Box(150, 30, 940, 58), 48, align="left")
    canvas.text(rule, Box(150, 88, 940, 56), 24, MUTED, "left", heavy=False, lines=2)


class _HallOfFame:
    """The best of the earlier events. They are read from the disk while the scene shows its first pages."""

    def __init__(self, scene: Scene) -> None:
        self._job = None
        records, games = scene.ctx.records, scene.ctx.games
        if records.event_id != FIRST_EVENT:
            self._job = scene.work(
                lambda _: hall_of_fame(records.folder, games, but=records.event_id), waits=True
            )

    def rows(self, game: Game) -> list[tuple[EventInfo, Best]]:
        """The latest events' best in this game, on its ladder if anybody was on that."""
        rows = []
        for event, bests in self._job.result() if self._job and self._job.done else ():
            if own := [best for best in bests if best.board.game == game.id]:
                rows.append((event, next((best for best in own if best.board is game.ladder), own[0])))
        return rows[:_ROWS]

    def draw(self, canvas: Canvas, game: Game) -> None:
        t = canvas.t
        title = [t(f"{game.id}.title"), t("showcase.hall_of_fame")]
        _draw_title(canvas, icons.CROWN, title, t("showcase.hall_of_fame_rule"))
        for n, (event, best) in enumerate(self.rows(game)):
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
        self._ends_at = float(self._seconds)

    def keys(self) -> Keys:
        t, match = self.ctx.t, self._coming
        keys = dict(zip((2, 6, 1), switch_keys(self.ctx, match.game, match.mode, self._switch), strict=False))
        go = Key("go", t("app.go"), partial(open_match, match), icons.PLAY, main=True)
        return keys | {GO: go, BACK: back_key(self.ctx)}

    def update(self) -> None:
        if self.now >= self._ends_at:
            open_match(self._coming)

    def draw(self, canvas: Canvas) -> None:
        match = self._coming
        boards, own = boards_at_stake(match), match.play.players
        canvas.page = boards
        if len(boards) > 1:
            _draw_two_boards(canvas, self.ctx, boards, self.now, own)
        else:
            draw_board(canvas, self.ctx, boards[0], self.now, own)
        widgets.countdown(canvas, 1178, 84, 108, self._ends_at - self.now, self._seconds)

    def draw_leds(self, leds: Leds) -> None:
        """The matrix empties like an hourglass."""
        for n in range(round(leds.width * leds.height * (self._ends_at - self.now) / self._seconds)):
            row, column = divmod(n, leds.width)
            leds.set(column, leds.height - 1 - row, leds.palette.buttons[column * 7 // leds.width])

    def _switch(self, mode: Mode) -> None:
        self._coming, self._ends_at = self._coming.in_mode(mode), self.now + self._seconds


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
        self._hall = _HallOfFame(self)
        self._open_game(game, first)

    def keys(self) -> Keys:
        ctx = self.ctx
        keys = game_keys(ctx, ctx.games, (1, 2, 3, 4), self._open_game)
        if GO not in keys and self._game in ctx.offered:
            keys[GO] = Key("play", ctx.t("app.play"), partial(self._play, self._game), icons.PLAY, main=True)
        if self._pages > 1:
            keys[5] = Key("next", ctx.t("app.next_board"), self._turn_page, icons.NEXT)
        if teams := team_boards(ctx.records):
            keys[6] = Key("classes", ctx.t("showcase.classes_key"), partial(self._open, teams), icons.TROPHY)
        return keys | {BACK: back_key(ctx)}

    def draw(self, canvas: Canvas) -> None:
        canvas.page = self._boards, self._page
        if self._page == len(self._boards):
            self._hall.draw(canvas, self._game)
        else:
            draw_board(canvas, self.ctx, self._boards[self._page], self.now - self._turned_at, self._own)
        if self._pages > 1:
            canvas.text(f"{self._page + 1} / {self._pages}", Box(1110, 40, 122, 48), 30, MUTED, "right")

    def draw_leds(self, leds: Leds) -> None:
        write_leader(leds, self.ctx, self._boards[self._page % len(self._boards)], self.now - self._turned_at)

    @property
    def _pages(self) -> int:
        """The number of pages. After a game's boards comes its hall of fame."""
        return len(self._boards) + bool(self._boards[0] not in TEAM_BOARDS and self._hall.rows(self._game))

    def _open_game(self, game: Game, first: Board | None = None) -> None:
        """Shows a game's boards.

        Boards on which anybody stands come first. Of the empty ones, only the main boards are shown.
        """
        main = main_boards(self.ctx, game)
        filled = [board for board in (*main, *game.shown_boards) if top_rows(self.ctx, board)]
        self._game = game
        self._open(list(dict.fromkeys(filter(None, (first, *filled, *main)))))

    def _open(self, boards: Sequence[Board]) -> None:
        self._boards = boards
        self._page = 0
        self._turned_at = self.now

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % self._pages
        self._turned_at = self.now
