"""The two scenes of bowling together: joining, with the podium of the last round, and the round."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from kiosk.api import (
    BUTTONS,
    Art,
    Box,
    Canvas,
    Context,
    Key,
    Keys,
    Leds,
    Match,
    Player,
    Scene,
    Sharing,
    animal_of,
    animal_of_player,
    can_name,
    decorations,
    directory_for,
    keybar,
    name_afterwards,
    new_face,
    theme,
    widgets,
)
from kiosk.games.bowling.lane import PARTY, Lane
from kiosk.games.bowling.party import rounds, view
from kiosk.games.bowling.rules import BowlingGame
from kiosk.games.bowling.screen.roll import Roll, load_physics
from kiosk.games.bowling.screen.throw import LaneState, Shot, Throw

_FRESH = LaneState(Lane(1, size=PARTY.size))
_QUIET_SECONDS = 3.0  # So long after the last press, the round begins.
_NAME_SECONDS = 1.0


class _PartyScene(Scene):
    """A scene whose buttons stand under the lanes, in place of the key bar."""

    sharing = Sharing.BUTTON_EACH

    def ringed(self) -> frozenset[int]:
        return self.lamps()

    def button_spot(self, canvas: Canvas, button: int) -> Box:
        return Box.around(keybar.key_centre(button), 674, 60)

    def draw_keys(self, canvas: Canvas) -> None:
        lit, ringed = self.keys() if self.listening else (), self.ringed()
        for button in BUTTONS:
            canvas.target(view.card_of(button, bottom=720), button)
            spot = self.button_spot(canvas, button).moved(0, 6 * (button in self.ctx.presses.players_down))
            if button in ringed:
                canvas.dot(spot.cx, spot.cy, 39, theme.WHITE, border=5)
            keybar.draw_button(canvas, button, spot.cx, spot.cy, spot.w, lit=button in lit)


class Join(_PartyScene):
    """Each child takes the lane of her button.

    After a round, the podium stands where the lanes were, so that the next round is one press for each.
    """

    name = "join"
    escapable = True
    idle_limit = 15.0
    asks_when_idle = False

    def __init__(self, ctx: Context, last: Match | None = None) -> None:
        super().__init__(ctx)
        self._last = last
        self._last_lanes = rounds.lanes_of(last.play) if last else {}
        totals = last.result.scores if last and last.result else ()
        self._podium = dict(zip(self._last_lanes, rounds.places(totals), strict=True))
        self._last_players = dict(zip(self._podium, last.play.players if last else (), strict=True))
        self._directory = directory_for(self)
        self._players: dict[int, Player] = {}
        """Who has had each button here. She keeps her animal if she leaves and joins again."""
        self._joined: set[int] = set()
        self._has_left: set[int] = set()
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
            self._joined.clear()  # The next round must not begin without her.
            self.name, self._first_join = "result", math.inf
            self.ctx.push(name_afterwards(self.ctx, winner, list(filter(None, self._last.players))))
        elif self.now >= self._begins_at and len(self._joined) > 1:
            self._begin()
        elif self.now >= self._begins_at:  # Nobody else came, and a child alone must find her way out.
            self.ctx.pop()

    def game_state(self) -> dict[str, Any]:
        waiting = dict.fromkeys(sorted(self._joined), _FRESH)
        return rounds.round_state(self._last_lanes if self.name == "result" else waiting)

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
            place = self._podium.get(button)
            leds.column(button, 6 if button in self._joined else 6 - place if place else 1)

    def lamps(self) -> frozenset[int]:
        return frozenset(self._joined or BUTTONS)

    def _draw_column(self, canvas: Canvas, button: int) -> None:
        if button in self._joined:
            player, aim = self._players[button], rounds.shot_after(self.now, _FRESH)
            animal = animal_of_player(self.ctx.records, player.id) or animal_of(player.name)
            view.LanePicture(button, animal, aim=aim).draw(canvas, view.card_of(button))
        elif self._last and button in self._podium:
            seat, place = list(self._podium).index(button), self._podium[button]
            total = self._last_lanes[button].lane.game.score()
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
        return min(quiet, self._first_join + rounds.JOIN_SECONDS)

    def _nameless_winner(self, button: int) -> str | None:
        player = self._last_players.get(button)
        return player if player and self._podium[button] == 1 and can_name(self.ctx, player) else None

    def _press(self, button: int) -> None:
        if button not in self._joined and self._nameless_winner(button):
            self._held_since[button] = self.now  # It is too early to tell a press from a hold.
        else:
            self._take_or_leave(button)

    def _take_or_leave(self, button: int) -> None:
        """A lane can be left only once, because a child who goes on pressing wants to play."""
        if button in self._joined - self._has_left:
            self._joined.remove(button)
            self._has_left.add(button)
            self.ctx.sound("refused")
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
        match.save(rounds.moves_of(dict.fromkeys(buttons, _FRESH)))
        ctx.home()
        ctx.push(game.scene(match))


_FRAMES = PARTY.size.frames
_total = lru_cache(maxsize=16)(BowlingGame.score_so_far)  # A lane's games never change.
_DESERTED_AFTER = 2  # Balls in a row that the lane had to throw by itself.


@dataclass
class _Bowler:
    button: int
    animal: Art | None
    state: LaneState
    free_at: float = 0
    """When her last ball was over."""
    roll: Roll | None = None
    unattended: int = 0

    @property
    def shown(self) -> LaneState:
        """The `state`, as far as the pins have been seen to fall."""
        return self.roll.before if self.roll and not self.roll.counted else self.state

    @property
    def frame(self) -> int:
        """That of her next ball. After the last ball it is one too many."""
        return self.state.lane.game.frame + self.state.lane.over

    @property
    def gone(self) -> bool:
        return self.unattended >= _DESERTED_AFTER and self.roll is None


class Lanes(_PartyScene):
    """The round itself. Each lane aims and throws at its own pace, and the frames go in step."""

    name = "lanes"
    idle_limit = math.inf
    match: Match

    def __init__(self, match: Match) -> None:
        super().__init__(match.ctx)
        self.match = match
        lanes = enumerate(rounds.lanes_of(match.play).items())
        self._bowlers = [_Bowler(button, match.animal(seat), state) for seat, (button, state) in lanes]
        self._frame = min(bowler.frame for bowler in self._bowlers)
        self._frame_began = 0.0
        self.work(lambda _: load_physics())

    def keys(self) -> Keys:
        label = self.ctx.t("bowling.keys.throw")
        return {b.button: Key(f"throw{b.button}", label, partial(self._press, b)) for b in self._bowlers}

    def update(self) -> None:
        for bowler in self._bowlers:
            self._play_on(bowler)
        if any(bowler.roll for bowler in self._bowlers):
            return
        if self.match.stored:
            self.ctx.go(Join(self.ctx, self.match))
        elif self.match.result is None and all(bowler.gone for bowler in self._bowlers):
            self.deserted()
        elif self._frame < min(bowler.frame for bowler in self._bowlers):
            self._frame += 1
            self._frame_began = max(bowler.free_at for bowler in self._bowlers)

    def game_state(self) -> dict[str, Any]:
        ready = list(filter(self._is_ready, self._bowlers))
        return {
            **rounds.round_state({bowler.button: bowler.state for bowler in self._bowlers}),
            "ready": [bowler.button for bowler in ready],
            "aims": [round(self._shot(bowler, self.now).target, 3) for bowler in ready],
            "rolling": [bowler.button for bowler in self._bowlers if bowler.roll],
            "gone": [bowler.button for bowler in self._bowlers if bowler.gone],
        }

    def draw(self, canvas: Canvas) -> None:
        title = self.ctx.t("bowling.party.frame", frame=min(self._frame, _FRAMES), frames=_FRAMES)
        canvas.text(title, view.TITLE, 44)
        lanes, down = self._pictures(), self.ctx.presses.players_down
        gone = {bowler.button: bowler.animal for bowler in self._bowlers if bowler.gone}
        for button in BUTTONS:
            if button in lanes:
                lanes[button].draw(canvas, view.card_of(button), 8 if button in down else 0)
            elif button in gone:
                view.draw_invitation(canvas, button, gone[button], self.now)
            else:
                canvas.panel(view.card_of(button), theme.CARD_DIM, 18)
                canvas.text(self.ctx.t("bowling.party.free"), view.card_of(button).inset(12), 34, theme.MUTED)

    def draw_leds(self, leds: Leds) -> None:
        for lane in self._pictures().values():
            lane.draw_leds(leds)

    def lamps(self) -> frozenset[int]:
        return frozenset(bowler.button for bowler in self._bowlers if self._is_ready(bowler))

    def _pictures(self) -> dict[int, view.LanePicture]:
        totals, lanes = [_total(bowler.shown.lane.game) for bowler in self._bowlers], {}
        for bowler, total in zip(self._bowlers, totals, strict=True):
            if bowler.gone:
                continue
            roll, shown, ready = bowler.roll, bowler.shown, self._is_ready(bowler)
            counted = shown.lane.rolls and (roll is None or roll.counted)
            lanes[bowler.button] = view.LanePicture(
                bowler.button,
                bowler.animal,
                (roll.before if roll else shown).standing,
                total,
                leads=total == max(totals) > min(totals),
                frame=self._frame,
                aim=self._shot(bowler, self.now) if ready else None,
                throw=roll.throw if roll else None,
                since=roll.since if roll else 0,
                last=shown.lane.balls[-1] if counted else None,
            )
        return lanes

    def _is_ready(self, bowler: _Bowler) -> bool:
        return bowler.roll is None and bowler.frame <= min(self._frame, _FRAMES) and not bowler.gone

    def _ready_at(self, bowler: _Bowler) -> float:
        return max(bowler.free_at, self._frame_began)

    def _press(self, bowler: _Bowler) -> None:
        """Throws if there is a ball. Otherwise the animal only hops, as a buzz would disturb the rest."""
        if self._is_ready(bowler):
            self._throw(bowler, self.pressed_at)
        bowler.unattended = 0

    def _shot(self, bowler: _Bowler, when: float) -> Shot:
        return rounds.shot_after(when - self._ready_at(bowler), bowler.state)

    def _throw(self, bowler: _Bowler, when: float) -> None:
        bowler.roll = Roll(self, self._shot(bowler, when), bowler.state, when, hurry=True)

    def _play_on(self, bowler: _Bowler) -> None:
        if self._is_ready(bowler) and self.now >= (due := self._ready_at(bowler) + rounds.AIM_SECONDS):
            bowler.unattended += 1
            self._throw(bowler, due)
        if (roll := bowler.roll) and (after := roll.update()):
            bowler.state = after
            self._save()
        if roll and roll.since >= rounds.BALL_SECONDS:
            bowler.roll, bowler.free_at = None, roll.began_at + rounds.BALL_SECONDS
        # A deserted lane gets its zeros at once, so that a player who comes back holds nobody up.
        while bowler.gone and bowler.frame <= min(self._frame, _FRAMES):
            miss = Throw(rounds.shot_after(0, bowler.state), bowler.state.standing, (), {})
            bowler.state = bowler.state.after(miss)
            self._save()

    def _save(self) -> None:
        moves = rounds.moves_of({bowler.button: bowler.state for bowler in self._bowlers})
        if all(bowler.state.lane.over for bowler in self._bowlers):
            self.match.finish(moves)
        else:
            self.match.save(moves)
