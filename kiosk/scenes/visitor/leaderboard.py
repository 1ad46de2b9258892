"""The top ten: before a game with a countdown, or to leaf through."""

from collections.abc import Collection, Sequence
from functools import partial

from kiosk.event.prizes.teams import CLASSES, class_rows, has_classes
from kiosk.framework.context import Context
from kiosk.framework.game import MOST_GAMES, Game, Mode
from kiosk.framework.keys import BACK, GO, back_key
from kiosk.framework.match import Match
from kiosk.framework.scene import Key, Keys, Scene, open_match
from kiosk.records.model import Board, Row
from kiosk.records.standings.public import public_rows
from kiosk.scenes.visitor.standings import draw_empty, draw_rows, own_rows
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, MUTED


def top_rows(ctx: Context, board: Board) -> Sequence[Row]:
    if board is CLASSES:
        return class_rows(ctx.records, ctx.games)[:10]
    return public_rows(ctx.records.standings(board), 10)


def draw_board(
    canvas: Canvas, ctx: Context, board: Board, now: float, own: Collection[str | None], bottom: float = 564
) -> None:
    t, texts = ctx.t, f"{board.game}.boards.{board.id}"
    canvas.sprite(icons.TROPHY, Box(48, 38, 84, 84))
    title = [t(f"{texts}.title")] if board is CLASSES else [t(f"{board.game}.title"), t(f"{texts}.title")]
    if ctx.records.frozen:
        title.append(t("showcase.frozen"))
    canvas.text(" · ".join(title), Box(150, 32, 940, 60), 48, align="left")
    canvas.text(t(f"{texts}.rule"), Box(150, 92, 940, 36), 25, MUTED, "left", heavy=False)
    rows = top_rows(ctx, board)
    further = [
        t("app.own_rank", name=row.name, rank=row.rank)
        for row in own_rows(ctx, board, () if board is CLASSES else own)
        if row not in rows
    ]
    box = Box(48, 148, 1184, bottom - 148 + (50 if canvas.tall else 0) - (60 if further else 0))
    if not rows:
        draw_empty(canvas, box, now)
    elif board is CLASSES and len(rows) <= 5:
        draw_rows(canvas, board, rows, box.inset(200, 0), max(3, len(rows)), now, own)
    else:
        draw_rows(canvas, board, rows[:5], box._replace(w=580), 5, now, own)
        draw_rows(canvas, board, rows[5:], box._replace(x=652, w=580), 5, now - 0.25, own)
    canvas.text("  ·  ".join(further), box.strip(box.h + 10, 56), 30, canvas.palette.good, lines=2)


def write_leader(leds: Leds, ctx: Context, board: Board, now: float) -> None:
    best = top_rows(ctx, board)
    leds.write(f"1. {best[0].name}" if best else ctx.t("app.invitation"), now, GOLD)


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
        switches = match.game.switches(match.mode) if match.game.switches else ()
        keys = {
            button: Key(switch.id, t.say(switch.label), partial(self._switch_to, switch.mode), switch.art)
            for button, switch in zip((2, 6, 1), switches, strict=False)
        }
        return keys | {GO: Key("go", t("app.go"), partial(open_match, match), icons.PLAY, main=True)}

    def update(self) -> None:
        if self.now >= self._seconds:
            open_match(self._coming)

    def draw(self, canvas: Canvas) -> None:
        match = self._coming
        draw_board(canvas, self.ctx, match.game.board_of(match.mode), self.now, match.play.players)
        widgets.countdown(canvas, 1178, 84, 108, self._seconds - self.now, self._seconds)

    def draw_leds(self, leds: Leds) -> None:
        """The matrix empties like an hourglass."""
        for n in range(round(leds.width * leds.height * (1 - self.now / self._seconds))):
            row, column = divmod(n, leds.width)
            leds.set(column, leds.height - 1 - row, leds.palette.buttons[column * 7 // leds.width])

    def _switch_to(self, mode: Mode) -> None:
        self.ctx.go(BeforeGame(self._coming.in_mode(mode)))


class Leaderboard(Scene):
    name = "leaderboard"

    def __init__(self, ctx: Context, game: Game, own: Collection[str | None] = ()) -> None:
        super().__init__(ctx)
        self._own = own
        self._open(game.boards)

    def keys(self) -> Keys:
        ctx = self.ctx
        keys = {
            button: Key(game.id, ctx.t(f"{game.id}.title"), partial(self._open, game.boards), game.art)
            for button, game in enumerate(ctx.games if len(ctx.games) <= MOST_GAMES else ctx.offered, start=1)
        }
        if len(self._boards) > 1:
            keys[5] = Key("next", ctx.t("app.next_board"), self._turn_page, icons.NEXT, main=True)
        if has_classes(ctx.records):
            keys[6] = Key(
                "classes", ctx.t("showcase.classes_key"), partial(self._open, [CLASSES]), icons.TROPHY
            )
        return keys | {BACK: back_key(ctx)}

    def draw(self, canvas: Canvas) -> None:
        draw_board(canvas, self.ctx, self._boards[self._page], self.now - self._turned_at, self._own)
        if len(self._boards) > 1:
            canvas.text(f"{self._page + 1} / {len(self._boards)}", Box(1110, 40, 122, 48), 30, MUTED, "right")

    def draw_leds(self, leds: Leds) -> None:
        write_leader(leds, self.ctx, self._boards[self._page], self.now - self._turned_at)

    def _open(self, boards: Sequence[Board]) -> None:
        self._boards = boards
        self._page = 0
        self._turned_at = self.now

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % len(self._boards)
        self._turned_at = self.now
