"""Bowling as the app sees it."""

from kiosk.api import (
    BUTTONS,
    Doubt,
    Game,
    GameOption,
    Introduction,
    Match,
    Message,
    Mode,
    Play,
    Scene,
    Switch,
    View,
    icons,
)
from kiosk.games.bowling import pictures, shows
from kiosk.games.bowling.lane import BOARDS, KINDS, MOST_PLAYERS, PARTY, SCREEN_FRAMES, Kind, Lane, kind_of
from kiosk.games.bowling.party.rounds import lanes_of
from kiosk.games.bowling.party.scenes import Join, Lanes
from kiosk.games.bowling.party.view import Demo as PartyDemo
from kiosk.games.bowling.rules import PINS, BowlingGame, Size
from kiosk.games.bowling.scene import BowlingScene
from kiosk.games.bowling.screen.demo import STEPS, Demo
from kiosk.games.bowling.screen.scene import LaneScene

_LEAST_SECONDS_A_BALL = 4  # On a real lane, where somebody has to fetch it and set up the pins.
_ON_OFFER = GameOption("bowling.kinds", ("both", "screen", "real"))
_REAL_LANE = GameOption("bowling.real_lane", (False, True))
_LANE_PINS = GameOption("bowling.pins", (10, 6, 9))
_LANE_FRAMES = GameOption("bowling.frames", (10, 3, 5))

_MODES = {
    kind: Mode(
        kind.mode_id,
        pictures.EMBLEM if kind.on_screen else pictures.SCORE_SHEET,
        seats=range(1, MOST_PLAYERS + 1),
        board=BOARDS[kind.board_id],
        introduction=None if kind.on_screen else shows.real_lane_introduction(kind.size),
    )
    for kind in KINDS
    if not kind.together
}
_MODES[PARTY] = Mode(
    PARTY.mode_id,
    icons.PEOPLE,
    seats=range(2, len(BUTTONS) + 1),
    board=BOARDS[PARTY.board_id],
    introduction=Introduction("bowling.party", PartyDemo, ()),
    join=Join,
)
_REAL_LANES = frozenset(kind.mode_id for kind in KINDS if not kind.on_screen)


def _starts(records: View) -> dict[str, Mode]:
    on_offer, starts = _ON_OFFER.value(records), {}
    if on_offer != "real":
        starts["screen"] = _MODES[Kind(Size(PINS, SCREEN_FRAMES[0]), on_screen=True)]
    if on_offer != "screen":
        starts["go"] = _MODES[Kind(Size(_LANE_PINS.value(records), _LANE_FRAMES.value(records)))]
    if on_offer != "real":
        starts["party"] = _MODES[PARTY]
    return starts


def _switches(mode: Mode) -> list[Switch]:
    kind = kind_of(mode.id)
    if kind.together or not kind.on_screen:
        return []
    frames = kind.size.frames
    other_frames = next(count for count in SCREEN_FRAMES if count != frames)
    return [
        Switch(
            "frames",
            Message("bowling.keys.frames", count=frames),
            pictures.frames(frames),
            _MODES[kind._replace(size=Size(PINS, other_frames))],
            lengthens=other_frames > frames,
        ),
        Switch(
            "bumpers",
            Message("bowling.keys.bumpers_on" if kind.bumpers else "bowling.keys.bumpers_off"),
            pictures.lane(bumpers=kind.bumpers),
            _MODES[kind._replace(bumpers=not kind.bumpers)],
        ),
    ]


def _typed_too_fast(play: Play, seconds: float | None) -> bool:
    return seconds is not None and seconds < _LEAST_SECONDS_A_BALL * len(Lane.of(play).rolls)


def _scene(match: Match) -> Scene:
    kind = kind_of(match.mode.id)
    return Lanes(match) if kind.together else LaneScene(match) if kind.on_screen else BowlingScene(match)


def _games(play: Play) -> tuple[BowlingGame, ...]:
    """The game of each seat."""
    if kind_of(play.mode).together:
        return tuple(state.lane.game for state in lanes_of(play).values())
    if (lane := Lane.of(play)).former:
        raise ValueError("a correction is under way")
    return lane.games


GAME = Game(
    id="bowling",
    art=pictures.EMBLEM,
    modes=tuple(_MODES.values()),
    boards=tuple(BOARDS.values()),
    scores=lambda play: tuple(game.score() for game in _games(play)),
    scene=_scene,
    demo=Demo,
    picture=lambda canvas, box, play, seat: shows.draw_picture(canvas, box, _games(play)[seat]),
    seat_art=pictures.seat_ball,
    starts=_starts,
    switches=_switches,
    steps=STEPS,
    options=(_ON_OFFER, _REAL_LANE, _LANE_PINS, _LANE_FRAMES),
    doubts=(Doubt("prizes.staged.too_fast", _REAL_LANES, _typed_too_fast),),
)
