"""A game of Connect Four: whose turn it is, the computer's thinking, the move clock and hints."""

import math
from functools import partial
from random import Random
from typing import Any

from kiosk.api import Cancel, Canvas, Confirm, Job, Key, Keys, Leds, Match, Sharing, StillThere, icons
from kiosk.games.connect4 import pictures, solver, surroundings
from kiosk.games.connect4.computer import LEVELS, choose
from kiosk.games.connect4.ending import ending
from kiosk.games.connect4.faces import CALL_OF, HELLO, VOICES, Mood, Reaction, at_ease, face, reaction
from kiosk.games.connect4.pictures import Moment, fall_seconds, light_cell
from kiosk.games.connect4.rules import COLUMNS, ROWS, Position
from kiosk.games.connect4.scoring import LADDER, LEVEL_OF

_COMPUTER_WAITS = 0.9  # From the human's move on: an instant reply would be missed.
_APPLAUSE = 1.3  # From the last move to the result screen.
_NOTICE_SECONDS = 2
_LEAST_TINT_SECONDS = 0.25  # Two who play as fast as they can must not make half the screen flash.
_REACTION_SECONDS = 3
_BECKON_SECONDS = 4  # Whoever waits this long is shown that it is their turn.


class Connect4(surroundings.AtTheBoard):
    name = "connect4"
    match: Match

    def __init__(self, match: Match, level: int | None = None) -> None:
        """`level` is for a mode that has none of its own."""
        super().__init__(match.ctx)
        self.match = match
        self._level = LEVEL_OF.get(match.mode.id, level)
        self._position = Position.from_moves(match.play.moves)
        row = self.ctx.records.row_of(LADDER, match.players[0] or "")
        self._rank_before = row.rank if row else None
        self.sharing = Sharing.ONE_HAND if self._level else Sharing.TAKING_TURNS
        self._moved_at = self._moved_before = -math.inf
        self._turn_began = 0.0
        self._refused_at = -math.inf
        self._tinted, self._tinted_at = self._active, -math.inf
        self._missed_turns = 0
        self._spoken_at: int | None = None
        self._reply: Job[int] | None = None
        self._hint: Job[dict[int, int]] | None = None
        self._pondering: Job[None] | None = None
        self._begin_turn()

    @property
    def listening(self) -> bool:
        return self._reply is None and not self._position.outcome

    def keys(self) -> Keys:
        return {
            column: Key(f"column{column}", str(column), partial(self._choose, column)) for column in COLUMNS
        }

    def pause_keys(self) -> Keys:
        if not self._has_hints or self._reply or self._hint:
            return {}
        return {2: Key("hint", self.ctx.t("connect4.hint.key"), self._offer_hint, icons.BULB)}

    def game_state(self) -> dict[str, Any]:
        return {"moves": self._position.moves, "first": ("yellow", "red")[self.match.play.first]}

    def update(self) -> None:
        moment, outcome = self._moment, self._position.outcome
        if self._tinted != self._active and self.now - self._tinted_at >= _LEAST_TINT_SECONDS:
            self._tinted, self._tinted_at = self._active, self.now
        self._speak()
        if outcome:
            if moment.age >= _APPLAUSE and not self.match.ending:
                self.match.show(ending(self.match, moment, outcome, self._rank_before))
        elif self._reply:
            if self._reply.done and self._waited >= _COMPUTER_WAITS:
                self._drop(self._reply.result())
        elif self._seconds_left == 0:
            self._miss_turn()

    def draw(self, canvas: Canvas) -> None:
        self._draw_players(canvas)
        if self._hint and self._hint.done:
            surroundings.draw_hint(canvas, self._hint.result())
        elif (column := self._hover_column) is not None:
            surroundings.draw_hover(canvas, self._seat, column)
        self._moment.draw(canvas, surroundings.layout(canvas))
        if felt := self._reaction:
            surroundings.draw_remark(canvas, felt.remark)
        if self._position.outcome:
            return
        if (left := self._seconds_left) is not None and (limit := self.ctx.move_limit):
            surroundings.draw_clock(canvas, self._seat, left, limit)
        elif self.match.ranked and self.listening:
            surroundings.draw_stake(canvas, self._seat, len(self._position.discs) // 2 + 1)
        surroundings.draw_advice(canvas, 1 - self._seat, self._advice)

    def draw_paused(self, canvas: Canvas) -> None:
        self._draw_players(canvas)
        Moment(self._position, self.match.play.first).draw(canvas, surroundings.ABOVE_KEYS)

    def draw_keys(self, canvas: Canvas) -> None:
        usable = self._position.legal if self._reply is None else ()
        waits = len(self._position.discs) < 2 or self._waited >= _BECKON_SECONDS
        self.draw_buttons(canvas, usable, beckoning=self.listening and waits)

    def echoes_presses(self) -> bool:
        return False  # The disc over the column does.

    def draw_leds(self, leds: Leds) -> None:
        if not leds.colour and not self._position.discs and not self.ctx.presses.held:
            pictures.show_sign(leds, self._seat)  # The empty board would be dark.
            return
        self._moment.draw_leds(leds, self.now)
        if not leds.colour and not self._position.outcome:
            pictures.mark_side(leds, self._seat)
        if (column := self._hover_column) is not None:
            grid = leds.grid(len(COLUMNS), ROWS)
            row = ROWS if grid.y else ROWS - 1
            light_cell(leds, grid, round(column), row, leds.palette.players[self._seat])

    def _draw_players(self, canvas: Canvas) -> None:
        active = self._active
        surroundings.draw_tint(canvas, self._tinted)
        for seat in (0, 1):
            opponent = face(self._level, self._mood) if self._level and seat == 1 else None
            status = self._status(seat, active)
            surroundings.draw_player(
                canvas, self.match, seat, status, opponent, active=seat == active, now=self.now
            )

    def _speak(self) -> None:
        """The opponent greets, and is heard to be glad or worried once the disc that caused it has landed."""
        moves = len(self._moment.seen.discs)
        if self._level and moves != self._spoken_at:
            call = CALL_OF.get(self._mood, HELLO if self._spoken_at is None else None)
            self._spoken_at = moves
            if call is not None:
                self.ctx.sound(VOICES[self._level - 1], call)

    @property
    def _waited(self) -> float:
        return self.now - self._turn_began

    @property
    def _moment(self) -> Moment:
        age, before = self.now - self._moved_at, self.now - self._moved_before
        return Moment(self._position, self.match.play.first, age, age_before=before)

    @property
    def _seat(self) -> int:
        return (self.match.play.first + self._position.side) % 2

    @property
    def _active(self) -> int:
        """The seat that is to move, or that has ended the game."""
        return 1 - self._seat if self._position.outcome else self._seat

    @property
    def _seconds_left(self) -> float | None:
        limit = self.ctx.move_limit
        return max(0, limit - self._waited) if limit and self.listening else None

    @property
    def _hover_column(self) -> float | None:
        """The column of the waiting disc, which is that of the held button.

        The computer's disc sways until it has made up its mind.
        """
        if self._reply is None:
            return self.ctx.presses.held if self.listening else None
        if not self._moment.landed:
            return None
        thought = self._waited
        if self._reply.done and thought < _COMPUTER_WAITS:
            return 4 + (self._reply.result() - 4) * max(0, min(1, (thought - 0.4) / 0.35))
        return 4 + 2.5 * math.sin((thought - 0.4) * 2.5)

    @property
    def _mood(self) -> Mood:
        outcome = self._position.outcome
        if outcome and outcome.winner is not None:
            return "happy" if self._moment.seat_of(outcome.winner) == 1 else "worried"
        if felt := self._reaction:
            return felt.mood
        return "thinking" if self._reply else at_ease(self.now)

    @property
    def _reaction(self) -> Reaction | None:
        moment = self._moment
        if not self._level or moment.age > _REACTION_SECONDS:
            return None
        seen = moment.seen
        return reaction(seen, own_move=moment.seat_of(len(seen.discs) - 1) == 1)

    @property
    def _advice(self) -> str:
        if self.now - self._refused_at < _NOTICE_SECONDS:
            return "connect4.column_full"
        if self._hint:
            return "connect4.hint.legend" if self._hint.done else "connect4.hint.working"
        if self._missed_turns and self.now - self._moved_at < _NOTICE_SECONDS:
            return "connect4.too_slow"
        if not self._position.discs and self._reply is None:
            return "connect4.press_one"
        return "connect4.hold_for_hint" if self._has_hints else "connect4.hold"

    @property
    def _has_hints(self) -> bool:
        return self.ctx.settings.play.hints and not self.match.occasion

    def _status(self, seat: int, active: int) -> str:
        if self._position.outcome:
            return ""
        if seat != active:
            return "connect4.waits"
        return "connect4.thinks" if self._level and seat == 1 else "connect4.your_turn"

    def _choose(self, column: int) -> None:
        if column in self._position.legal:
            self._missed_turns = 0
            self._drop(column)
        else:
            self._refused_at = self.now
            self.ctx.presses.refuse(column)

    def _drop(self, column: int) -> None:
        self._position = self._position.play(column)
        self._moved_before, self._moved_at = self._moved_at, self.now
        row = self._position.discs[-1].row
        self.sounds_due.append((self.now + fall_seconds(row), "drop", row))
        self._begin_turn()

    def _begin_turn(self) -> None:
        self.cancel_work()  # Whatever is still being worked out belongs to the last position.
        self._reply = self._hint = self._pondering = None
        self._turn_began = self.now
        position = self._position
        if position.outcome:
            self.match.finish(position.moves)
            return
        self.match.save(position.moves)
        if self._level and self._seat == 1:
            rng = Random(self.ctx.rng.random())
            self._reply = self.work(partial(self._think, self._level, position, rng))
        elif self._level == LEVELS[-1] and self.ctx.workers.thinking.threaded:
            self._pondering = self.work(partial(solver.ponder, position))

    def _think(self, level: int, position: Position, rng: Random, cancel: Cancel) -> int:
        """Chooses the computer's column. It runs on the worker's thread."""
        return choose(level, position, rng, cancel)

    def _miss_turn(self) -> None:
        """The clock moves for a slow player, but never wins for one, and does not play on alone."""
        quiet = [column for column in self._position.legal if not self._position.play(column).outcome]
        self._missed_turns += 1
        if self._missed_turns > 2 or not quiet:
            self._missed_turns = 0
            self._turn_began = self.now
            self.ctx.push(StillThere(self))
        else:
            self._drop(self.ctx.rng.choice(quiet))

    def _offer_hint(self) -> None:
        t = self.ctx.t
        if self.match.ranked:
            price = t("connect4.hint.price" if self._level else "connect4.hint.price_for_two")
            question = (t("connect4.hint.question"), price, t("connect4.hint.yes"))
            self.ctx.push(Confirm(self.ctx, icons.BULB, *question, self._give_hint))
        else:
            self._give_hint()

    def _give_hint(self) -> None:
        self.ctx.pop()
        self.match.unrank()
        if self._pondering:
            self._pondering.cancel()
        self._turn_began = self.now
        self._hint = self.work(partial(solver.analyse, self._position))
