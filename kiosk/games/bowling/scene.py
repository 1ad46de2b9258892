"""Keeps the score of a real lane."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

from kiosk.api import (
    BACK,
    GO,
    Box,
    Canvas,
    Key,
    Keys,
    Leds,
    Match,
    Scene,
    decorations,
    icons,
    keybar,
    put_aside,
    theme,
    widgets,
)
from kiosk.games.bowling import pictures
from kiosk.games.bowling.alley import HIT, Alley, draw_count, draw_next_ball, draw_sheet, sheet_top
from kiosk.games.bowling.lane import Lane
from kiosk.games.bowling.pictures import Cheer
from kiosk.games.bowling.rules import MISS, SPARE, STRIKE
from kiosk.games.bowling.shows import finish

# Eleven counts do not fit on seven buttons. On the first page a button's number is its count.
_COUNTS = {"low": {button: button for button in range(1, 7)}, "high": {1: 0, 2: 7, 3: 8, 4: 9, 5: 10}}
_UNDO = 6
_DESERTED_SECONDS = 120
_HIGH_PAGE_SECONDS = 30  # Then it turns back, so that the next to come is not misled by it.
_CHECK_SECONDS = 60
_LEAST_CHECK_SECONDS = 4
_ONE_LINE = 19  # A shorter heading needs no room for a second line.

_Page = Literal["low", "high", "keep", "check", "deserted"]


class BowlingScene(Scene):
    name = "bowling"
    idle_limit = 15 * 60
    match: Match

    def __init__(self, match: Match) -> None:
        super().__init__(match.ctx)
        self.match = match
        self._lane = Lane.of(match.play)
        self._alley = Alley(self._lane)
        self._page: _Page = self._page_after_ball()
        self._turned_at = 0.0
        self._rolled_at = 0.0

    def keys(self) -> Keys:
        t, lane, page = self.ctx.t, self._lane, self._page
        if page == "deserted":
            go_on = partial(self._turn, self._page_after_ball())
            return {
                GO: Key("aside", t("bowling.keys.newcomer"), self.deserted, icons.PLAY, main=True),
                BACK: Key("continue", t("bowling.keys.go_on"), go_on, pictures.SCORE_SHEET),
            }
        keys = {button: self._count_key(pins) for button, pins in self._counts().items()}
        if page == "low":
            keys[BACK] = Key("more", self._more_label(), partial(self._turn, "high"))
            return keys
        tick = icons.tick(self.ctx.palette.good)
        if page == "keep":
            again, keep = (partial(self._end_correction, keep=keep) for keep in (False, True))
            keys[2] = Key("enter_again", t("bowling.keys.again"), again, icons.PENCIL)
            keys[GO] = Key("keep", t("bowling.keys.keep"), keep, tick, main=True)
        elif page == "check":
            keys[GO] = Key("done", t("bowling.keys.done"), self._confirm, tick, main=True)
        else:
            top = min(6, lane.game.standing)
            keys[BACK] = Key("back", t("bowling.keys.low", count=top), partial(self._turn, "low"), icons.BACK)
        if lane.rolls:
            keys[_UNDO] = Key("undo", t("bowling.keys.undo"), self._undo, pictures.UNDO)
        return keys

    def pause_keys(self) -> Keys:
        return {1: Key("aside", self.ctx.t("bowling.keys.aside"), self.deserted, pictures.SCORE_SHEET)}

    def keyboard(self, name: str) -> None:
        if name == "backspace" and self._lane.rolls:
            self._undo()
        else:
            super().keyboard(name)

    def update(self) -> None:
        waited = self.now - self._turned_at
        if self._page == "check" and waited >= _CHECK_SECONDS:
            self._finish()
        elif waited >= _DESERTED_SECONDS and self.ctx.presses.held is None:
            self._page = "deserted"
        elif self._page == "high" and waited >= _HIGH_PAGE_SECONDS and self.ctx.presses.held is None:
            self._page = "low"

    def deserted(self) -> None:
        if completed := self._lane.completed():
            self.match.finish(completed.moves)
            self.ctx.home()
        else:
            put_aside(self.match)

    def game_state(self) -> dict[str, Any]:
        return self._lane.state()

    def draw(self, canvas: Canvas) -> None:
        lane, asking = self._lane, self._page in _COUNTS
        top = -14 if canvas.tall else 30
        stage = Box(24, top, 1232, sheet_top(lane.seats) - top - 4)
        seats = range(lane.seats)
        names, animals = tuple(map(self.match.name, seats)), tuple(map(self.match.animal, seats))
        draw_sheet(canvas, lane, names, animals, asking=asking)
        if asking:
            draw_next_ball(canvas, lane, self._counts().get(self.ctx.presses.held or 0))
        self._draw_question(canvas, Box(48, stage.y, 540, stage.h))
        height = min(stage.h * 0.9, 300)  # The pins at the back reach above the lane.
        self._alley.draw(canvas, Box(612, stage.cy - height * 0.45, 644, height), self.now - self._rolled_at)
        widgets.pause_hint(canvas)
        if self._alley.cheer and self._alley.cheer.turkey:
            decorations.confetti(canvas, self.now - self._rolled_at - HIT, 45, 1, (1100, stage.cy))

    def draw_keys(self, canvas: Canvas) -> None:
        counts, held, game = self._counts(), self.ctx.presses.held, self._lane.game
        keys = {b: replace(key, label="", art=None) if b in counts else key for b, key in self.keys().items()}
        keybar.draw_keys(canvas, keys, held, self.now)
        for button, pins in counts.items():
            draw_count(canvas, keybar.key_box(canvas, button, held), pins, game.mark(pins))

    def draw_leds(self, leds: Leds) -> None:
        totals = [game.running_total() for game in self._lane.games]
        total = max(totals) if self._lane.over else totals[self._lane.seat]
        self._alley.draw_leds(leds, self.now - self._rolled_at, total)

    def _draw_question(self, canvas: Canvas, box: Box) -> None:
        title, detail = self._question()
        if self._page == "check":
            size = min(box.h - 8, 110)
            left = _CHECK_SECONDS - (self.now - self._turned_at)
            widgets.countdown(canvas, box.x + size / 2, box.cy, size, left, _CHECK_SECONDS)
            box = box._replace(x=box.x + size + 20, w=box.w - size - 20)
        lines = 2 if box.h > 200 else 1
        short = len(title) < _ONE_LINE
        upper = min(box.h * 0.62, 84 if short or lines == 1 else 164)
        lower = min(box.h * 0.38, 76 if lines > 1 else 44)
        top = (box.h - upper - lower) / 2
        size = min(68 if short else 52, upper * 0.86)
        canvas.text(title, box.strip(top, upper), size, theme.GOLD, "left", lines=lines)
        canvas.text(detail, box.strip(top + upper, lower), 30, theme.MUTED, "left", heavy=False, lines=lines)

    def _question(self) -> tuple[str, str]:
        t, lane = self.ctx.t, self._lane
        if (page := self._page) not in _COUNTS:
            return t(f"bowling.{page}"), t(f"bowling.{page}_detail", count=len(lane.taken_back))
        game, name = lane.game, self.match.name(lane.seat)
        if lane.next_before is not None:
            return t("bowling.correct", name=name), t("bowling.was", count=lane.next_before.pins)
        fill_ball = game.ball == 3 or (game.ball == 2 and game.fresh_rack)  # Only the last frame gets so far.
        ball = t("bowling.fill_ball") if fill_ball else t("bowling.ball", ball=game.ball)
        return t("bowling.turn", name=name), t("bowling.ask", frame=game.frame, ball=ball)

    def _counts(self) -> dict[int, int]:
        """The counts on offer, by button."""
        standing = self._lane.game.standing
        return {button: pins for button, pins in _COUNTS.get(self._page, {}).items() if pins <= standing}

    def _count_key(self, pins: int) -> Key:
        word = {STRIKE: "strike", SPARE: "spare"}.get(self._lane.game.mark(pins))
        label = self.ctx.t(f"bowling.keys.{word}", count=pins) if word else str(pins)
        return Key(f"pins{pins}", label, partial(self._roll, pins))

    def _more_label(self) -> str:
        t, standing = self.ctx.t, self._lane.game.standing
        counts = "0" if standing < 7 else "0, 7" if standing == 7 else t("bowling.keys.high", top=standing)
        return t("bowling.keys.more", counts=counts) if self._lane.rolls else counts

    def _roll(self, pins: int) -> None:
        bowler = self.match.name(self._lane.seat), self.match.animal(self._lane.seat)
        self._change(self._lane.roll(pins))
        cheer = Cheer.for_last_ball(self._lane)
        self._alley, self._rolled_at = Alley(self._lane, cheer, *bowler), self.now
        sounds = ["drop"] if cheer.ball.mark == MISS else ["pins", *filter(None, [cheer.sound])]
        self.sounds_due = [(self.now + HIT, sound, 0) for sound in sounds]
        self._turn(self._page_after_ball())

    def _page_after_ball(self) -> _Page:
        lane = self._lane
        if lane.over:
            return "check"
        return "keep" if lane.taken_back and lane.game.ball == 1 else "low"

    def _undo(self) -> None:
        self._change(self._lane.undo())
        self._turn("high")

    def _end_correction(self, *, keep: bool) -> None:
        self._change(self._lane.keep_later() if keep else self._lane.drop_later())
        self._turn(self._page_after_ball())

    def _turn(self, page: _Page) -> None:
        self._page, self._turned_at = page, self.now
        self.ctx.sound("tap")

    def _change(self, lane: Lane) -> None:
        self._lane, self._alley = lane, Alley(lane)
        self.match.save(lane.moves)

    def _confirm(self) -> None:
        """Finishes the game unless somebody drums.

        Green also enters four pins, so drumming would confirm a sheet that nobody has seen.
        """
        if self.ctx.presses.aimless and self.now - self._turned_at < _LEAST_CHECK_SECONDS:
            self.ctx.presses.refuse(GO)
        else:
            self._finish()

    def _finish(self) -> None:
        if self.match.result is None:
            self.match.show(finish(self.match, self._lane))
