"""A podium whose places are revealed one by one, the lowest first."""

import math
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import NamedTuple

from kiosk.config.direction import isolated
from kiosk.config.texts import Texts
from kiosk.event.final import NO_CEREMONY, ceremony
from kiosk.event.prizes import podiums
from kiosk.event.prizes.podiums import CLASSES
from kiosk.framework.context import Context
from kiosk.framework.menus import Page
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, back_key
from kiosk.records.boards import Row
from kiosk.records.model import Reveal
from kiosk.records.view import View
from kiosk.ui import decorations, icons, widgets
from kiosk.ui.animals import animal_of_player
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress, wave
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, MUTED, NIGHT

PATIENCE = 600.0
"""The seconds for a speech. A podium that is left alone for longer closes."""

_DRUM_ROLL, _BEATS = 1.8, 6
_STEPS = {1: (640, 0.42), 2: (244, 0.33), 3: (1036, 0.25)}
"""By rank: the centre, and the share of the height."""
_STEP_WIDTH = 384
_MOST_ANIMALS, _MOST_NAMES_IN_COLUMN = 12, 3
_LETTERS_ON_A_STEP, _LETTERS_ON_THE_SCREEN = 200, 560
_TURN_SECONDS = 5
"""Names that do not fit together take turns."""


class CeremonyWatch:
    """Knows whether a prize-giving is going on. Its records carry no time, so this notes when they came."""

    def __init__(self, records: View, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._revealed = ceremony(records)
        self._ends_at = clock()  # A power cut may have left it open hours ago.

    def update(self, records: View) -> None:
        if (revealed := ceremony(records)) != self._revealed:
            self._revealed, self._ends_at = revealed, self._clock() + PATIENCE

    def current(self, records: View) -> Reveal:
        self.update(records)
        return self._revealed if self._clock() < self._ends_at else NO_CEREMONY


class PodiumStep(NamedTuple):
    rank: int
    players: tuple[str, ...]
    figure: str


def _steps(ctx: Context, podium: podiums.Podium | None) -> list[PodiumStep]:
    """The lowest first. Those who tie share a step, and the steps that they push out stay empty."""
    if not podium:
        return []
    steps = groupby(podium.rows, key=lambda row: (row.rank, figure_on(ctx.records, podium, row, ctx.t)))
    return [PodiumStep(rank, tuple(row.player for row in tied), text) for (rank, text), tied in steps][::-1]


def figure_on(records: View, podium: podiums.Podium, row: Row, t: Texts) -> str:
    """Returns what the step of this row says."""
    figure = podium.board.in_words(t, row.score) if podium.board else ""
    played_off = figure and podiums.was_played_off(records, podium, row.player)
    return f"{figure} · {t('showcase.play_off')}" if played_off else figure


class PodiumShow:
    """Keeps the places as they were when it was made: a late result must not upset a ceremony."""

    def __init__(self, scene: Scene, podium: str) -> None:
        self.id, ctx = podium, scene.ctx
        self._podium = podiums.podium(ctx.records, ctx.games, podium)
        self.places = _steps(ctx, self._podium)
        self.called = 0
        self._ctx, self._scene = ctx, scene
        self._revealed_at = -math.inf

    def call(self, places: int, roll: float = _DRUM_ROLL) -> None:
        """Starts the drum roll after which this many places are to be seen."""
        self.called, now = max(0, min(places, len(self.places))), self._scene.now
        if self.called:
            self._revealed_at = now + roll
            beats = [(now + roll * n / _BEATS, "peg", n) for n in range(_BEATS if roll else 0)]
            fanfare = "triumph" if self.places[self.called - 1].rank == 1 else "win"
            self._scene.sounds_due = [*beats, (self._revealed_at, fanfare, 0)]

    @property
    def age(self) -> float:
        """The seconds since the latest place was revealed. They are negative while the drum rolls."""
        return self._scene.now - self._revealed_at

    def draw(self, canvas: Canvas, bottom: float, now: float) -> None:
        widgets.heading(
            canvas, canvas.t.say(self._podium.title) if self._podium else "", canvas.t("final.ceremony")
        )
        ranks = [place.rank for place in self.places]
        for rank, (x, share) in _STEPS.items():
            height = round((bottom - 100) * share)
            step = Box(x - _STEP_WIDTH / 2, bottom - height, _STEP_WIDTH, height)
            turn = ranks.index(rank) + 1 if rank in ranks else math.inf
            if turn < self.called or (turn == self.called and self.age >= 0):
                age = self.age if turn == self.called else math.inf
                self._draw_place(canvas, step, self.places[int(turn) - 1], age, now)
                continue
            canvas.panel(step, CARD, 22)
            canvas.text(str(rank), step, 80, MUTED)
            for n in range(3) if turn == self.called else ():
                hop = round(40 * wave(now - n / 6, 0.6))
                canvas.sprite(
                    icons.ball(widgets.MEDALS[rank]), Box.around(x + 70 * (n - 1), step.y - 40 - hop, 48)
                )
            if self.called < turn < math.inf:
                canvas.sprite(icons.QUESTION, Box.around(x, step.y - 60, 84))
        if self.called and self.age >= 0:
            crowned = self.places[self.called - 1].rank == 1
            decorations.confetti(canvas, self.age, 70 if crowned else 30, 30 if crowned else 3)

    def draw_leds(self, leds: Leds) -> None:
        if not self.called:
            leds.icon(["..###..", "..###..", "#####..", "#######", "#######"], widgets.MEDALS[1])
            return
        place, age = self.places[self.called - 1], self.age
        if age < 0:
            leds.write(str(place.rank), 0, widgets.MEDALS[place.rank])
        elif age < _DRUM_ROLL:
            leds.fireworks(age)
        else:
            names = ", ".join(self._names(place))
            leds.write(f"{place.rank}. {names}", age - _DRUM_ROLL, widgets.MEDALS[place.rank])

    def _names(self, place: PodiumStep) -> list[str]:
        """Without anybody who has been erased during the ceremony."""
        records = self._ctx.records
        if self._podium and self._podium.board is CLASSES:
            return list(map(isolated, place.players))
        return [isolated(records.name_of(player)) for player in place.players if records.player(player)]

    def _draw_place(self, canvas: Canvas, step: Box, place: PodiumStep, age: float, now: float) -> None:
        medal, count = widgets.MEDALS[place.rank], len(place.players)
        canvas.panel(step, medal, 22)
        face = step.inset(16, 4)
        if place.figure:
            canvas.text(place.figure, face.strip(face.h - 42, 40), 32, NIGHT)
            face = face.strip(0, face.h - 42)
        canvas.text(str(place.rank), face, min(120, face.h * 0.9), NIGHT)
        in_column = count <= _MOST_NAMES_IN_COLUMN
        height = min(step.y - 106, 76 * count + 40)
        drop = round(40 * (1 - ease_out(progress(age, 0, 0.5))))
        names = Box(step.x + 6, step.y - height - 6 - min(drop, step.y - 106 - height), step.w - 12, height)
        if in_column:
            canvas.text(",\n".join(self._names(place)), names, 64, medal, lines=2 * count)
        else:
            alone = place.rank == 1  # So many firsts leave the other steps empty.
            turns = _in_turns(self._names(place), _LETTERS_ON_THE_SCREEN if alone else _LETTERS_ON_A_STEP)
            shown = turns[int(now // _TURN_SECONDS) % len(turns)]
            canvas.text(
                ", ".join(shown), names._replace(x=48, w=1184) if alone else names, 44, medal, lines=11
            )
        animals = (animal_of_player(self._ctx.records, player) for player in place.players[:_MOST_ANIMALS])
        _draw_animals(canvas, face, [animal for animal in animals if animal])
        if place.rank == 1 and names.y > 220:
            canvas.sprite(icons.TROPHY, Box.around(step.cx, names.y - 56 - round(10 * wave(now, 1.2)), 116))


def _in_turns(names: list[str], letters: int) -> list[list[str]]:
    count = math.ceil(sum(map(len, names)) / letters) or 1
    return [names[turn::count] for turn in range(count)]


def _draw_animals(canvas: Canvas, face: Box, animals: list[Art]) -> None:
    """On the step, to the left and the right of its number."""
    half = math.ceil(len(animals) / 2)
    for centre, group in ((face.x + 62, animals[:half]), (face.right - 62, animals[half:])):
        for n, animal in enumerate(group):
            columns, rows = min(half, 3), math.ceil(half / 3)
            size = min(84, 132 // columns, (face.h - 4) // rows)
            x, y = n % 3 - (columns - 1) / 2, n // 3 - (rows - 1) / 2
            canvas.sprite(animal, Box.around(centre + size * x, face.cy + size * y, size - 2))


class Ceremony(Page):
    name = "podium"
    idle_limit = PATIENCE

    def __init__(self, ctx: Context, podium: str) -> None:
        super().__init__(ctx)
        self._podium = PodiumShow(self, podium)
        self._call(0)

    def keys(self) -> Keys:
        podium, keys = self._podium, {BACK: back_key(self.ctx)}
        if podium.age < 0:
            at_once = partial(podium.call, podium.called, roll=0)
            keys[GO] = Key("reveal", self.ctx.t("final.onward"), at_once, icons.NEXT, main=True)
        elif podium.called < len(podium.places):
            label = self.ctx.t("final.place", rank=podium.places[podium.called].rank)
            keys[GO] = Key("reveal", label, lambda: self._call(podium.called + 1), icons.TROPHY, main=True)
        return keys

    def draw(self, canvas: Canvas) -> None:
        self._podium.draw(canvas, 566, self.now)

    def draw_leds(self, leds: Leds) -> None:
        self._podium.draw_leds(leds)

    def close(self) -> None:
        super().close()
        self.ctx.records.add(Reveal(podium=None))

    def _call(self, places: int) -> None:
        self._podium.call(places)
        self.ctx.records.add(Reveal(podium=self._podium.id, places=places))
