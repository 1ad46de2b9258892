"""Before and between the rounds: each child takes the lane of her button.

After a round, the podium stands where the lanes were, so that the next round is one press for each.
"""

import math
from functools import partial
from typing import Any

from kiosk.api import (
    BUTTONS,
    Box,
    Canvas,
    Context,
    Key,
    Keys,
    Leds,
    Match,
    Player,
    animal_of,
    animal_of_player,
    can_name,
    decorations,
    directory_for,
    name_afterwards,
    new_face,
    theme,
    widgets,
)
from kiosk.games.bowling.lane import PARTY, Lane
from kiosk.games.bowling.party import view
from kiosk.games.bowling.party.rounds import JOIN_SECONDS, lanes_of, moves_of, places, round_state, shot_after
from kiosk.games.bowling.screen.roll import load_physics
from kiosk.games.bowling.screen.throw import LaneState

_FRESH = LaneState(Lane(1, size=PARTY.size))
_QUIET_SECONDS = 3.0  # So long after the last press, the round begins.
_NAME_SECONDS = 1.0
_HAMMER_GAP = 0.6


class Join(view.PartyScene):
    name = "join"
    escapable = True
    idle_limit = 15.0
    asks_when_idle = False

    def __init__(self, ctx: Context, last: Match | None = None) -> None:
        super().__init__(ctx)
        self._last = last
        self._last_lanes = lanes_of(last.play) if last else {}
        totals = last.result.scores if last and last.result else ()
        self._podium = dict(zip(self._last_lanes, zip(places(totals), totals, strict=True), strict=True))
        self._last_players = dict(zip(self._podium, last.play.players if last else (), strict=True))
        self._directory = directory_for(self)
        self._players: dict[int, Player] = {}
        """Who has had each button here. She keeps her animal if she leaves and joins again."""
        self._joined: set[int] = set()
        self._presses: dict[int, tuple[float, int]] = {}
        """For each button, when it was last pressed, and how often without a pause."""
        self._held_since: dict[int, float] = {}
        self._first_join = self._last_press = math.inf
        self.work(lambda _: load_physics())
        if last:
            self.name, self.must_be_seen = "result", True
            ctx.sound("win")

    def keys(self) -> Keys:
        label = self.ctx.t("bowling.party.join")
        return {button: Key(f"join{button}", label, partial(self._press, button)) for button in BUTTONS}

    def released(self, button: int) -> None:
        if self._held_since.pop(button, None) is not None:
            self._take_or_leave(button)

    def update(self) -> None:
        held = next((b for b, since in self._held_since.items() if self.now - since >= _NAME_SECONDS), None)
        if held and (winner := self._nameless_winner(held)) and self._last:
            self._held_since.clear()
            self.ctx.push(name_afterwards(self.ctx, winner, list(filter(None, self._last.players))))
        elif self.now >= self._begins_at and len(self._joined) > 1:
            self._begin()
        elif self.now >= self._begins_at:  # Nobody else came, and a child alone must find her way out.
            self.ctx.pop()

    def game_state(self) -> dict[str, Any]:
        waiting = dict.fromkeys(sorted(self._joined), _FRESH)
        return round_state(self._last_lanes if self.name == "result" else waiting)

    def draw(self, canvas: Canvas) -> None:
        t, several = self.ctx.t, len(self._joined) > 1
        words = "soon" if several else "one_more" if self._joined else "again" if self._last else "call"
        canvas.text(t(f"bowling.party.{words}"), view.TITLE, 44)
        if several:
            left = self._begins_at - self.now
            canvas.text(str(math.ceil(left)), Box(1140, 4, 100, 68), 64, theme.GOLD)
            widgets.bar(canvas, Box(20, 64, 1240, 6), left / _QUIET_SECONDS, theme.GOLD)
        for button in BUTTONS:
            self._draw_column(canvas, button)
        if self._last and not self._joined:
            decorations.confetti(canvas, self.now)

    def ringed(self) -> frozenset[int]:
        return frozenset(self._joined)

    def draw_leds(self, leds: Leds) -> None:
        for button in BUTTONS:
            place = self._podium[button][0] if button in self._podium else None
            leds.column(button, 6 if button in self._joined else 6 - place if place else 1)

    def lamps(self) -> frozenset[int]:
        return frozenset(self._joined or BUTTONS)

    def _draw_column(self, canvas: Canvas, button: int) -> None:
        if button in self._joined:
            player, aim = self._players[button], shot_after(self.now, _FRESH)
            animal = animal_of_player(self.ctx.records, player.id) or animal_of(player.name)
            view.LanePicture(button, animal, aim=aim).draw(canvas, view.card_of(button))
        elif self._last and button in self._podium:
            seat, (place, total) = list(self._podium).index(button), self._podium[button]
            view.draw_step(canvas, button, self._last.animal(seat), place, total, self.now)
            if self._nameless_winner(button):
                held = (self.now - self._held_since.get(button, self.now)) / _NAME_SECONDS
                view.draw_name_offer(canvas, button, held)
            elif place == 1:
                canvas.text(self._last.name(seat), view.name_box(button), 34, theme.NIGHT, lines=3)
        else:
            view.draw_invitation(canvas, button, None, self.now)

    @property
    def _begins_at(self) -> float:
        quiet = self._last_press + _QUIET_SECONDS if len(self._joined) > 1 else math.inf
        return min(quiet, self._first_join + JOIN_SECONDS)

    def _nameless_winner(self, button: int) -> str | None:
        player = self._last_players.get(button)
        return player if player and self._podium[button][0] == 1 and can_name(self.ctx, player) else None

    def _press(self, button: int) -> None:
        if button not in self._joined and self._nameless_winner(button):
            self._held_since[button] = self.now  # It is too early to tell a press from a hold.
        else:
            self._take_or_leave(button)

    def _take_or_leave(self, button: int) -> None:
        """A second press leaves the lane. But a child who hammers on wants to play, and stays in."""
        at, count = self._presses.get(button, (-math.inf, 0))
        count = count + 1 if self.now - at < _HAMMER_GAP else 1
        self._presses[button] = self.now, count
        if button in self._joined and count < 3:
            self._joined.remove(button)
        else:
            self._players[button] = self._players.get(button) or self._regular(button) or self._newcomer()
            self._joined.add(button)
        self.name, self._last_press = "join", self.now
        self._first_join = min(self._first_join, self.now) if self._joined else math.inf

    def _regular(self, button: int) -> Player | None:
        """Returns who had the button in the last round.

        A name lasts for one more round only, or it would pass to every child who takes that button later.
        """
        records, player = self.ctx.records, self.ctx.records.player(self._last_players.get(button) or "")
        return records.player(records.owner_of(player.id)) if player and player.origin == "nickname" else None

    def _newcomer(self) -> Player:
        others = [*self._players.values(), *filter(None, map(self._regular, self._podium))]
        return new_face(self.ctx, self._directory, others)

    def _begin(self) -> None:
        ctx, game, buttons = self.ctx, self.ctx.game("bowling"), sorted(self._joined)
        players = [self._players[button] for button in buttons]
        ctx.records.add(*(player for player in players if not ctx.records.player(player.id)))
        match = Match.new(ctx, game, game.mode(PARTY.mode_id), tuple(player.id for player in players))
        match.start()
        match.save(moves_of(dict.fromkeys(buttons, _FRESH)))
        ctx.home()
        ctx.push(game.scene(match))
