"""The contract between the app and a screen."""

from collections.abc import Callable
from typing import Any, TypeVar

from kiosk.framework.context import Context
from kiosk.framework.match import Match
from kiosk.framework.presses import Sharing
from kiosk.jobs import Cancel, Job
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import Key, Keys, draw_keys, key_box
from kiosk.ui.leds import Leds

__all__ = ["Key", "Keys", "Scene"]

T = TypeVar("T")

GO, BACK = 4, 7
"""Green goes on, and the last button goes back."""
GAME_BUTTONS = (1, 2, 3, 5, 6)
"""Where the games stand on a screen whose green button is taken."""
_FIRST_LOOK, _DRUMMERS_LOOK = 1.0, 4.0


class Scene:
    """One screen.

    Only the top scene of the stack runs. Its actions and `update` change things; drawing only reads.
    """

    name = ""
    """For replays and the log. No code decides anything by it."""
    idle_limit: float | None = None
    """Seconds without a press until it counts as deserted; None takes the setting."""
    asks_when_idle = True
    """Whether "still there?" comes before `deserted`."""
    escapable = False
    """Whether the escape key closes it. Otherwise, escape presses the key `back` if there is one."""
    for_staff = False
    """While it is open, all is in German or English, since other languages lack the helper's texts."""
    tells_of_frozen_ranking = False
    tells_of_troubles = False
    """Players are told only what concerns them. The other faults wait for a scene that sets this."""
    looks_for_sound = False
    """Looking for a sound card can hold up a frame, so it is done only where nobody plays."""
    match: Match | None = None
    """Set by a game's scene. While the match runs, holding a button opens the pause menu."""
    sharing = Sharing.ONE_HAND
    """How the players share the buttons. It decides which edges count as presses."""
    must_be_seen = False
    """Refuses presses for a second, and for some more if drumming goes on from the scene before."""
    least_hold = 0.0
    """The pause menu raises this for a visitor whose ordinary presses last as long as a hold."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.now = 0.0
        """The scene's own time. It starts at 0 and stands still while another scene covers this one."""
        self.pressed_at = 0.0
        """In a key's action: when its button went down, in the scene's own time."""
        self.turns, self.turned_at = 0, 0.0
        """How often its page has been turned, and when last."""
        self.sounds_due: list[tuple[float, str, int]] = []
        """The sounds to come, each as a time of the scene's, a name and a variant."""
        self.made_at = ctx.now
        self._jobs: list[Job[Any]] = []

    def keys(self) -> Keys:
        return {}

    def pause_keys(self) -> Keys:
        """More keys for the pause menu, on buttons 1 to 3."""
        return {}

    @property
    def listening(self) -> bool:
        """Whether presses count. Otherwise they are refused, for which an animation is no good reason."""
        if not self.must_be_seen:
            return True
        drumming = self.ctx.presses.drumming_since(self.ctx.now) < self.made_at
        return self.now >= (_DRUMMERS_LOOK if drumming else _FIRST_LOOK)

    @property
    def answers_hold(self) -> bool:
        """Whether holding a button does something here, and so shows the filling ring."""
        running = self.match is not None and self.match.result is None
        return running and self.sharing is not Sharing.BUTTON_EACH

    def released(self, button: int) -> None:
        """Called in a scene with a button each, when a player lets go."""

    def typed(self, text: str) -> None:
        """Takes letters from a keyboard."""

    def keyboard(self, name: str) -> None:
        """Takes a named key. Return presses the main key, and backspace the key `delete`."""
        meant = {"escape": "back", "backspace": "delete"}.get(name)
        if name == "escape" and self.escapable:
            self.ctx.pop()
        elif keys := [
            key for key in self.keys().values() if key.id == meant or (key.main and name == "return")
        ]:
            keys[0].action()

    def turn(self) -> None:
        self.turns, self.turned_at = self.turns + 1, self.now

    def play_sounds(self) -> None:
        """The app calls it in every frame."""
        self.sounds_due.sort(key=lambda sound: sound[0])
        while self.sounds_due and self.sounds_due[0][0] <= self.now:
            self.ctx.sound(*self.sounds_due.pop(0)[1:])

    def update(self) -> None:
        """Called in every frame, but in a replay less often: work from `now`, never count calls."""

    def deserted(self) -> None:
        if match := self.ctx.match:
            match.abandon()
        self.ctx.home()

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_paused(self, canvas: Canvas) -> None:
        """What the pause menu dims. Override it where the key bar would hide part of the game."""
        self.draw(canvas)

    def draw_keys(self, canvas: Canvas) -> None:
        presses = self.ctx.presses
        draw_keys(canvas, self.keys(), presses.held, self.now, lit=self.listening, down=presses.players_down)

    def button_spot(self, canvas: Canvas, button: int) -> Box:
        """Where `draw_keys` shows the button. The app marks a refusal and a hold there."""
        box = key_box(canvas, button)
        return Box.around(box.cx, box.y, 54)

    def draw_leds(self, leds: Leds) -> None:
        """Draws on the LED matrix. By default, it lights a column over each button that does something."""
        for button in self.keys():
            leds.column(button, 6 if button in self.ctx.presses.players_down else 2)

    def echoes_presses(self) -> bool:
        """Whether the app lights the held button's column on the matrix, over what `draw_leds` shows."""
        return True

    def lamps(self) -> frozenset[int]:
        return frozenset(self.keys())

    def game_state(self) -> dict[str, Any] | None:
        """The `game` entry of a replay's `state`."""
        return None

    def work(self, work: Callable[[Cancel], T], *, waits: bool = False) -> Job[T]:
        """Runs beside the frame loop, and is cancelled when the scene is left.

        Work that `waits` for a device has a worker of its own.
        """
        job = (self.ctx.workers.waiting if waits else self.ctx.workers.thinking).start(work)
        self._jobs = [*(old for old in self._jobs if not old.done), job]
        return job

    def close(self) -> None:
        self.cancel_work()

    def cancel_work(self) -> None:
        for job in self._jobs:
            job.cancel()


def back_key(ctx: Context) -> Key:
    return Key("back", ctx.t("app.back"), ctx.pop, icons.BACK)
