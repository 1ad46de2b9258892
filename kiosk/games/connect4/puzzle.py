"""The puzzle after a game: find the better move. Each button is an answer.

It asks for a missed win or block that a child can see, because the exact review mostly blames the first move.
"""

from collections.abc import Collection
from functools import partial
from typing import Literal, NamedTuple

from kiosk.api import (
    BACK,
    GO,
    Box,
    Canvas,
    Key,
    Keys,
    Leds,
    Match,
    back_key,
    decorations,
    icons,
    keybar,
    theme,
    wave,
    widgets,
)
from kiosk.games.connect4 import surroundings
from kiosk.games.connect4.bitboard import (
    BOARD,
    bitboards,
    column_cells,
    columns_of,
    each_move,
    playable,
    safe_moves,
    winning_moves,
)
from kiosk.games.connect4.pictures import HOVER_ROW, Moment, disc, fall_seconds
from kiosk.games.connect4.rules import Position

_WINS, _TRAPS, _OPEN, _TRAPPED, _LOSES = 2, 1, 0, -1, -2
"""What a move is worth, as far as three moves of the two sides together show."""


class Puzzle(NamedTuple):
    position: Position
    played: int
    answers: frozenset[int]
    goal: Literal["win", "trap", "block", "prevent"]
    """To win at once, or with the next disc but one; or to keep the other side from doing either."""


def latest_puzzle(game: Position, sides: Collection[int]) -> Puzzle | None:
    """Finds the latest puzzle among the moves of these sides, where 0 is the one that began."""
    for index in reversed(range(len(game.discs))):
        if index % 2 in sides and (found := _puzzle(Position(game.discs[:index]), game.discs[index].column)):
            return found
    return None


def consequence(position: Position) -> list[int]:
    """The moves by which either side now wins by force, if that takes at most three."""
    if position.outcome:
        return []
    own, taken = bitboards(position)
    if wins := columns_of(winning_moves(own, taken)):
        return wins[:1]
    if _is_trapped(own, taken):
        defence = (columns_of(winning_moves(own ^ taken, taken)) or position.legal)[0]
        return [defence, *consequence(position.play(defence))]
    traps = [column for column in position.legal if _worth(own, taken, column) == _TRAPS]
    return [traps[0], *consequence(position.play(traps[0]))] if traps else []


def _puzzle(position: Position, played: int) -> Puzzle | None:
    own, taken = bitboards(position)
    worths = {column: _worth(own, taken, column) for column in position.legal}
    worth, best = worths[played], max(worths.values())
    answers = frozenset(column for column in worths if worths[column] == best)
    if best == worth:
        return None
    if best > _OPEN:
        return Puzzle(position, played, answers, "win" if best == _WINS else "trap")
    if 2 * len(answers) > len(worths):  # Where most columns will do, there is nothing to find.
        return None
    return Puzzle(position, played, answers, "block" if worth == _LOSES else "prevent")


def _worth(own: int, taken: int, column: int) -> int:
    """Rates a column for the side that plays it.

    It uses bitboards, because a whole game is searched within one frame.
    """
    move = playable(taken) & column_cells(column)
    if move & winning_moves(own, taken):
        return _WINS
    own, taken = own ^ taken, taken | move
    if winning_moves(own, taken):
        return _LOSES
    if _is_trapped(own, taken):
        return _TRAPS
    replies = each_move(playable(taken))
    return _TRAPPED if any(_is_trapped(own ^ taken, taken | reply) for reply in replies) else _OPEN


def _is_trapped(own: int, taken: int) -> bool:
    """Whether the side to move loses to the next disc, whatever it does."""
    return taken != BOARD and not safe_moves(own, taken) and not winning_moves(own, taken)


_PACE = 0.8  # Between the discs that show what an answer leads to.
_LOOK = 1.2  # At the end of a wrong answer, before the puzzle comes back.
_TRIES_BEFORE_HELP, _SECONDS_BEFORE_HELP = 2, 15


def puzzle_of(match: Match, position: Position) -> Puzzle | None:
    """Returns the latest puzzle among the moves that people made, not the computer."""
    play = match.play
    return latest_puzzle(position, [side for side in (0, 1) if play.players[(play.first + side) % 2]])


class PuzzleScene(surroundings.AtTheBoard):
    """Asks for the better move.

    Left alone, it leads to the attract screen, so that the next child does not come to this result.
    """

    name = "review"
    idle_limit = 40.0
    asks_when_idle = False
    escapable = True

    def __init__(self, match: Match, puzzle: Puzzle) -> None:
        super().__init__(match.ctx)
        self._played = match
        self._puzzle = puzzle
        self._position = puzzle.position
        self._seat = (match.play.first + self._position.side) % 2
        self._wrong: set[int] = set()
        self._solved = False
        self._shown: list[Position] = []
        """The board after the latest answer, and after each move that follows from it."""
        self._answered_at = 0.0

    def keys(self) -> Keys:
        if self._solved:
            onward = Key("continue", self.ctx.t("names.next"), self.ctx.pop, icons.PLAY, main=True)
            return {GO: onward, BACK: back_key(self.ctx)}
        legal = self._position.legal
        return {c: Key(f"column{c}", str(c), partial(self._answer, c)) for c in legal}

    def draw(self, canvas: Canvas) -> None:
        board, palette = surroundings.layout(canvas), canvas.palette
        held = self.ctx.presses.held
        for column in self._wrong:
            canvas.sprite(icons.cross(palette.bad), board.at(column, HOVER_ROW - 0.1, 0.6))
        if not self._solved:
            if held:
                surroundings.draw_hover(canvas, self._seat, held)
            elif len(self._wrong) >= _TRIES_BEFORE_HELP or self.now >= _SECONDS_BEFORE_HELP:
                spot = board.at(min(self._puzzle.answers), HOVER_ROW, 0.8)
                canvas.sprite(icons.DOWN, spot.moved(0, round(10 * wave(self.now, 1.2)) - 8))
        self._moment.draw(canvas, board)
        self._draw_task(canvas)
        if self._solved:
            decorations.confetti(canvas, self.now - self._answered_at, 36, 1)

    def draw_leds(self, leds: Leds) -> None:
        self._moment.draw_leds(leds, self.now)

    @property
    def _moment(self) -> Moment:
        since, first = self.now - self._answered_at, self._played.play.first
        if not self._shown or (not self._solved and since > len(self._shown) * _PACE + _LOOK):
            return Moment(self._position, first)
        step = min(int(since / _PACE), len(self._shown) - 1)
        return Moment(self._shown[step], first, since - step * _PACE)

    def _draw_task(self, canvas: Canvas) -> None:
        t, good, puzzle = self.ctx.t, canvas.palette.good, self._puzzle
        left, right = (surroundings.side(canvas, seat) for seat in (0, 1))
        hop = round(8 * wave(self.now, 1.2))
        canvas.sprite(disc(canvas.palette, self._seat), Box.around(left.cx, left.y + 130 - hop, 200))
        canvas.sprite(
            icons.tick(good) if self._solved else icons.QUESTION, Box(left.right - 96, left.y + 160, 88, 88)
        )
        name, animal = self._played.name(self._seat), self._played.animal(self._seat)
        widgets.name_tag(canvas, name, left.strip(270, 110), 36, lines=3, animal=animal)
        attack = puzzle.goal in ("win", "trap")
        canvas.sprite(icons.TROPHY if attack else icons.SHIELD, Box.around(right.cx, right.y + 100, 170))
        title = "solved" if self._solved else "not_yet" if self._wrong else "title"
        ink = good if self._solved else theme.GOLD
        canvas.text(t(f"connect4.puzzle.{title}"), right.strip(200, 150), 42, ink, lines=3)
        if self._solved:
            keybar.draw_button(canvas, GO, right.cx, right.y + 410 - hop, 96)
            canvas.text(t("names.next"), right.strip(466, 40), 30, theme.TEXT)
        else:
            task = t(f"connect4.puzzle.{puzzle.goal}")
            canvas.text(task, right.strip(356, 150), 28, theme.MUTED, heavy=False, lines=4)

    def _answer(self, column: int) -> None:
        self._solved = column in self._puzzle.answers
        self._shown = [self._position.play(column)]
        # A block that comes too late to save the game is still the right answer, so it is not played on.
        if not (self._solved and self._puzzle.goal == "block"):
            for move in consequence(self._shown[0]):
                self._shown.append(self._shown[-1].play(move))
        if not self._solved:
            self._wrong.add(column)
            if (end := self._shown[-1].outcome) and end.winner == self._position.side:
                del self._shown[1:]  # A slower win would look like a right answer.
        self._answered_at, rows = self.now, (position.discs[-1].row for position in self._shown)
        self.sounds_due = [
            (self.now + n * _PACE + fall_seconds(row), "drop", row) for n, row in enumerate(rows)
        ]
        if self._solved:
            self.ctx.sound("win")
