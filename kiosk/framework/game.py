"""What a game tells the app about itself. Names, saving, ranking and the rematch are the app's.

A game's texts, in `<id>.toml`: `title`, `pitch` (one inviting line), `how_to` (three short steps), `choose`
(the heading over its modes), `modes.<id>.name` and `.about`, `boards.<id>.title`, `.rule` and `.unit`.
"""

import importlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from hardware.events import Color
from kiosk.catalogue import GAME_IDS
from kiosk.config.texts import Message, Texts
from kiosk.event.options import GameOption
from kiosk.records.boards import Board, Doubt
from kiosk.records.model import Play
from kiosk.records.records import Records
from kiosk.records.view import View
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.keybar import Keys
from kiosk.ui.leds import Leds
from kiosk.ui.theme import GOLD, Palette

if TYPE_CHECKING:
    from kiosk.framework.context import Context
    from kiosk.framework.match import Match
    from kiosk.framework.scene import Scene
    from kiosk.system.findings import Finding

DEMO_SECONDS = 18
MOST_STARS = 5
GUEST = "guest-"
"""How the id of a guest opponent's mode begins."""

_FROM_THE_ART: Any = object()


class Show(Protocol):
    """A silent animation that depends on the time alone. Its box is about 520 by 420 units, or larger."""

    def draw(self, canvas: Canvas, box: Box, now: float) -> None: ...

    def draw_leds(self, leds: Leds, now: float) -> None: ...


class _Emblem(NamedTuple):
    """The `Show` of a game that has none of its own."""

    art: Art

    def draw(self, canvas: Canvas, box: Box, now: float) -> None:
        size = round(0.8 * min(box.w, box.h))
        canvas.sprite(self.art, Box.around(box.cx, box.cy - round(14 * wave(now, 2.4)), size))

    def draw_leds(self, leds: Leds, now: float) -> None:
        leds.fireworks(now)


class Introduction(NamedTuple):
    """What presents a game on the attract screen, the how-to page and the poster."""

    texts: str
    """Where its `pitch` and its `how_to` are."""
    demo: Callable[[Random], Show]
    steps: tuple[Callable[[Canvas, Box, float], None], ...]


@dataclass(frozen=True)
class Mode:
    id: str
    art: Art
    seats: range = range(1, 2)
    """How many people can play."""
    computer: bool = False
    """Whether the computer takes a further seat, with the mode's name and art."""
    ranked: bool = True
    daily_remark: Callable[[View], Message] | None = None
    """What the computer says about its day."""
    stars: int = 0
    """How hard it is, up to `MOST_STARS`; 0 where that cannot be said, as in a duel."""
    board: Board | None = None
    """Where its results are compared, if not on the game's main board."""
    happy: Art | None = None
    """The `art` with a joyful face, to which it changes now and then."""
    name: str = ""
    """The name of a guest opponent. All other modes have theirs in the texts."""
    introduction: Introduction | None = None
    """Takes the place of the game's own while green leads to this mode."""
    at_stake: Callable[[Play], bool] | None = None
    """Whether an unfinished play has got so far that leaving it, or taking a hint, uses up an attempt."""
    join: Callable[["Context"], "Scene"] | None = None
    """For one of the `starts` with a button each: the scene that seats its players, as their start page.

    The attract screen shows its `introduction`, and leads there when several buttons are pressed together.
    """

    def text(self, t: Texts, game: str, part: str) -> str:
        """Returns the mode's `name` or its `about`."""
        if part == "name" and self.name:
            return self.name
        return t(f"app.guest.{part}" if self.id.startswith(GUEST) else f"{game}.modes.{self.id}.{part}")


def easiest_of(modes: Iterable[Mode]) -> Mode:
    return min(modes, key=lambda mode: mode.stars or MOST_STARS + 1)


class Switch(NamedTuple):
    """A key of the start page, which exchanges the mode for a variant of it."""

    id: str
    label: Message
    art: Art
    mode: Mode
    lengthens: bool = False
    """Whether it makes the game longer. The queue mode does not offer it then."""


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    art: Art
    modes: tuple[Mode, ...]
    boards: tuple[Board, ...]
    """`kiosk scores` prints the first. Visitors see the `shown_boards`."""
    scores: Callable[[Play], tuple[int, ...]]
    """The score of each seat. Raises ValueError unless the play is possible and finished."""
    scene: Callable[["Match"], "Scene"]
    """Makes a `Scene` of a `Match`. It starts the match, or continues it if its play has moves."""
    demo: Callable[[Random], Show] = _FROM_THE_ART
    """The game playing itself for `DEMO_SECONDS`. By default, its `art` hops."""
    picture: Callable[[Canvas, Box, Play, int], None] = _FROM_THE_ART
    """Draws a finished play for one seat's certificate. By default, the certificate shows the `art`."""
    seat_art: Callable[[Palette, int], Art] | None = None
    """What a seat plays with, such as a disc."""
    starts: Callable[[View], Mapping[str, Mode]] | None = None
    """In place of a page of modes: up to three keys of the start page by their id, the first on green.

    Their labels are the texts `starts.<id>`, and their modes have the same seats.
    """
    switches: Callable[[Mode], Sequence[Switch]] = lambda mode: ()
    """Gives a mode's keys for the start page, three at most."""
    doubts: tuple[Doubt, ...] = ()
    """The ways in which its results can look staged."""
    steps: tuple[Callable[[Canvas, Box, float], None], ...] = ()
    """The rules without words: three pictures that move with the time, each for a box of about 350 by 380.

    Without them, the how-to page shows the demo and the texts `how_to`.
    """
    guests: Callable[[Records], Sequence[Mode]] = lambda records: ()
    """Opponents that the teacher has added at this station."""
    options: tuple[GameOption, ...] = ()
    """What the organiser chooses for it. The helper menu lists them under the texts `menu.<id>`."""
    fewest_wins: bool = False
    """Whether the lower score wins a single game, as the tries do in Mastermind."""
    final_mode: str = ""
    """The mode for two in which the final of the day is played, if this game is to have it."""
    findings: Callable[[], Iterable["Finding"]] = tuple
    """What `kiosk check` says about the game."""

    def __post_init__(self) -> None:
        emblem = _Emblem(self.art)
        if self.demo is _FROM_THE_ART:
            object.__setattr__(self, "demo", lambda rng: emblem)
        if self.picture is _FROM_THE_ART:
            object.__setattr__(self, "picture", lambda canvas, box, play, seat: emblem.draw(canvas, box, 0))

    def modes_at(self, records: Records) -> tuple[Mode, ...]:
        return (*self.modes, *self.guests(records))

    def starts_at(self, records: View) -> Mapping[str, Mode]:
        return self.starts(records) if self.starts else {}

    def mode_at(self, records: Records, mode_id: str) -> Mode:
        """Finds a mode or a guest opponent. A guest that is not at this station has no name."""
        if mode_id.startswith(GUEST):
            absent = Mode(mode_id, self.art, computer=True, ranked=False)
            return next((mode for mode in self.guests(records) if mode.id == mode_id), absent)
        return self.mode(mode_id)

    def easiest(self, records: View) -> Mode:
        """Returns where green leads: the first of the `starts`, or of the modes, with the fewest stars."""
        return easiest_of(self.starts_at(records).values() or self.modes)

    def introduction(self, records: View) -> Introduction:
        """Returns what presents the game at this event."""
        return self.easiest(records).introduction or Introduction(self.id, self.demo, self.steps)

    @property
    def shown_boards(self) -> tuple[Board, ...]:
        """Those that visitors see, the main one first."""
        return tuple(board for board in self.boards if board.shown)

    def board_of(self, mode: Mode) -> Board:
        return mode.board or self.shown_boards[0]

    @property
    def ladder(self) -> Board | None:
        """The board that ranks by the opponent beaten, if there is one."""
        return next((board for board in self.boards if board.feat), None)

    def mode(self, mode_id: str) -> Mode:
        for mode in self.modes:
            if mode.id == mode_id:
                return mode
        raise ValueError(f"{self.id} has no mode {mode_id!r}")


@dataclass(frozen=True)
class Ending:
    """What the result screen shows, from the top down, beside the `show`.

    Words are given as messages, with names from `Match.live_name`. They are put into words in every frame,
    so they follow a name that is given or hidden after the game.
    """

    show: Show
    headline: Message | str
    detail: Message | str = ""
    figure: Message | str = ""
    note: Message | str = ""
    color: Color = GOLD
    sound: str = "win"
    cheer: int = 1
    """0 for no confetti, 1 for some, 2 for a feat."""
    keys: Keys = field(default_factory=dict)
    """The game's own, on buttons 2 and 3."""
    next_mode: str = ""
    """The mode that these players have earned. Green then leads there, and not to the rematch."""
    wide: bool = False
    """The `show` gets all the room, about 1200 by 400, under a `headline` and a `detail`."""


def load_games() -> tuple[Game, ...]:
    """Imported on demand, so that one game's console commands do not load the others."""
    return tuple(importlib.import_module(f"kiosk.games.{game}.game").GAME for game in GAME_IDS)
