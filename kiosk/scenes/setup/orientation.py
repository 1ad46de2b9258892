"""Finds out which LED matrix is fitted, and which way round: type, size, then "which picture is right?".

A MAX7219 of 16x16 can be built in 96 ways. Rather than trying them in turn, the first LEDs on the wire are
lit, and only those ways remain which would show what the helper sees. A question has at most four answers.
"""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, get_args

from msgspec.structs import replace

from hardware.config import BLOCK, MatrixConfig, MatrixType, conflicts
from hardware.events import OFF, Color, Frame
from hardware.layout import along_chain, as_seen, chain, colour_order, own_colour_order
from kiosk.framework.context import Context
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, back_key
from kiosk.scenes.setup.drawing import CHANNELS, draw_matrix, draw_task, proof, show
from kiosk.system.boot_config import lines_for
from kiosk.system.services import switch
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import draw_button
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_LIT, MUTED, TEXT, WHITE


class WiringQuestion(NamedTuple):
    sent: Frame
    answers: dict[Frame, list[MatrixConfig]]
    """What may be seen when `sent` goes out in the first remaining way, and which ways explain it."""


def wirings(matrix: MatrixConfig) -> list[MatrixConfig]:
    """Every way to build a matrix of this type and size, the plainest first."""
    blocks = matrix.type == "max7219"
    several = blocks and matrix.dimensions != (BLOCK, BLOCK)
    has_lines = matrix.is_strip or (blocks and min(matrix.dimensions) > BLOCK)
    options: dict[str, tuple[object, ...]] = {
        "mirror": (False, True),
        "snake": (False, True) if has_lines else (False,),
        "reverse_blocks": (False, True) if several else (False,),
        "rotate": (0, 180, 90, 270),
        "block_orientation": (0, -90, 90, 180) if several else (0,),
    }
    distinct: dict[tuple[int | None, ...], MatrixConfig] = {}
    for values in itertools.product(*options.values()):
        way = replace(matrix, **dict(zip(options, values, strict=True)))
        distinct.setdefault(chain(way), way)
    orders = ["auto"]
    if matrix.is_strip:
        every = ("".join(order) for order in itertools.permutations("RGB"))
        orders += [order for order in every if order != own_colour_order(matrix)]
    return [replace(way, colour_order=order) for order in orders for way in distinct.values()]


def next_question(remaining: list[MatrixConfig]) -> WiringQuestion | None:
    """Returns a question that tells the remaining ways apart, or None if only one is left."""
    wiring = remaining[0]
    for sent in _probes(wiring):
        answers: dict[Frame, list[MatrixConfig]] = {}
        leds = along_chain(wiring, sent)
        for way in remaining:
            shown = {colour: _recoloured(colour, wiring, way) for colour in set(leds)}
            answers.setdefault(as_seen(way, [shown[led] for led in leds]), []).append(way)
        if len(answers) > 1:
            return WiringQuestion(sent, dict(sorted(answers.items(), reverse=True)))
    return None


def _probes(wiring: MatrixConfig) -> Iterator[Frame]:
    width, height = wiring.dimensions
    line = height if wiring.rotate in (90, 270) else width
    if wiring.type == "max7219":
        block = BLOCK**2
        counts = [block, 1, 5, *range(2 * block, width * height, block)]
    else:
        counts = [1, 4, line + 3]
    for count in counts:
        yield _first(wiring, count, WHITE)
    for colour in ((255, 0, 0), (0, 255, 0)):
        yield _first(wiring, line, colour)


def _first(wiring: MatrixConfig, count: int, colour: Color) -> Frame:
    width, height = wiring.dimensions
    lit = set([index for index in chain(wiring) if index is not None][:count])
    return Frame(width, height, tuple(colour if index in lit else OFF for index in range(width * height)))


def _recoloured(colour: Color, sent_as: MatrixConfig, built_as: MatrixConfig) -> Color:
    on_wire = [colour["RGB".index(name)] for name in colour_order(sent_as)]
    red, green, blue = (on_wire[colour_order(built_as).index(name)] for name in "RGB")
    return (red, green, blue)


_BLOCK_SIZES = ("8x8", "32x8", "16x16")
_STRIP_SIZES = ("7x6", "8x8", "32x8", "16x16")
_MOST_SKIPPED = 10
_ROOM = Box(48, 180, 1184, 380)


class _Step(Scene):
    idle_limit = 120

    def close(self) -> None:
        super().close()
        self.ctx.cabinet.rig.rewire(self.ctx.settings.matrix)

    def _workable(self, matrix: MatrixConfig) -> bool:
        return not conflicts(self.ctx.cabinet.rig.buttons, self.ctx.cabinet.rig.lamps, matrix)

    def _start_over(self) -> Key:
        return Key("back", self.ctx.t("app.back"), lambda: self.ctx.go(FindOrientation(self.ctx)), icons.BACK)

    def _keep(self, matrix: MatrixConfig) -> None:
        self.ctx.prefer(matrix=matrix)
        if self.ctx.on_pi and lines_for(matrix):
            self.ctx.workers.waiting.start(lambda _: self._tell_the_firmware())
        self.ctx.sound("good")
        self.ctx.pop()

    def _tell_the_firmware(self) -> None:
        self.ctx.records.station.exchange()  # The installer reads the choice from the disk.
        switch("matrix", failure="system.matrix_refused")

    def _draw_choices(self, canvas: Canvas, choices: list[tuple[Frame, str]]) -> None:
        """A card for each of the first buttons."""
        wide = all(frame.width > 2 * frame.height for frame, _ in choices)
        across = min(2, len(choices)) if wide else len(choices)
        down = -(-len(choices) // across)
        width, height = min(_ROOM.w / across, 600 if wide else 380), _ROOM.h / down
        for n, (frame, caption) in enumerate(choices):
            left = _ROOM.cx + (n % across - across / 2) * width
            card = Box(left, _ROOM.y + n // across * height, width, height).inset(7)
            canvas.panel(card, CARD_LIT if self.ctx.presses.held == n + 1 else CARD, 24)
            canvas.target(card, n + 1)
            if wide:
                draw_button(canvas, n + 1, card.x + 44, card.cy, 52)
                room = Box(card.x + 84, card.y + 8, card.w - 98, card.h - 48)
                line = Box(room.x, room.bottom, room.w, 36)
            else:
                draw_button(canvas, n + 1, card.cx, card.y + 38, 52)
                room, line = card.strip(72, card.h - 146, 14), card.strip(card.h - 72, 64, 6)
            if frame.pixels:
                draw_matrix(canvas, frame, room)
            else:
                canvas.sprite(icons.cross(MUTED), Box.around(room.cx, room.cy, 100))
            canvas.text(caption, line, 21, TEXT, heavy=False, lines=1 if wide else 2)


class FindOrientation(_Step):
    name = "matrix_type"

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._kinds = [kind for kind in map(self._of_type, get_args(MatrixType)) if self._workable(kind)]

    def keys(self) -> Keys:
        t, current = self.ctx.t, self.ctx.settings.matrix.type
        keys = {
            button: Key(
                kind.type,
                t(f"setup.types.{kind.type}"),
                partial(self._choose, kind),
                main=kind.type == current,
            )
            for button, kind in enumerate(self._kinds, start=1)
        }
        return {**keys, BACK: back_key(self.ctx)}

    def draw(self, canvas: Canvas) -> None:
        t = canvas.t
        draw_task(canvas, t("setup.matrix.type"), t("setup.matrix.type_detail"))
        choices = [
            (proof(*kind.dimensions, kind.colour), t(f"setup.about.{kind.type}")) for kind in self._kinds
        ]
        self._draw_choices(canvas, choices)

    def _of_type(self, kind: MatrixType) -> MatrixConfig:
        """Keeps what only the settings file can tell, such as an odd size."""
        for known in (self.ctx.settings.matrix, self.ctx.file.matrix):
            if known.type == kind:
                return known
        return MatrixConfig(kind, max_brightness=known.max_brightness, max_milliamps=known.max_milliamps)

    def _choose(self, kind: MatrixConfig) -> None:
        if kind.type == "none":
            self._keep(kind)
        elif kind.type == "unicornhathd":
            self.ctx.go(_WhichPicture(self.ctx, kind))
        else:
            self.ctx.go(_WhichSize(self.ctx, kind))


class _WhichSize(_Step):
    name = "matrix_size"

    def __init__(self, ctx: Context, kind: MatrixConfig) -> None:
        super().__init__(ctx)
        self._current = "{}x{}".format(*kind.dimensions)
        sizes = dict.fromkeys((*(_STRIP_SIZES if kind.is_strip else _BLOCK_SIZES), self._current))
        self._sized = [sized for size in sizes if self._workable(sized := replace(kind, size=size))]

    def keys(self) -> Keys:
        keys = {
            button: Key(one.size, _label(one), partial(self._choose, one), main=one.size == self._current)
            for button, one in enumerate(self._sized, start=1)
        }
        return {**keys, BACK: self._start_over()}

    def draw(self, canvas: Canvas) -> None:
        draw_task(canvas, canvas.t("setup.matrix.size"), canvas.t("setup.matrix.size_detail"))
        self._draw_choices(
            canvas, [(proof(*each.dimensions, each.colour), _label(each)) for each in self._sized]
        )

    def _choose(self, sized: MatrixConfig) -> None:
        self.ctx.go(_WhichPicture(self.ctx, sized))


class _WhichPicture(_Step):
    name = "matrix_picture"

    def __init__(self, ctx: Context, matrix: MatrixConfig) -> None:
        super().__init__(ctx)
        self._every = wirings(matrix)
        self._remaining = self._every
        self._question = next_question(self._remaining)
        self._number = 1

    def keys(self) -> Keys:
        t = self.ctx.t
        if self._question is None:
            keep = partial(self._keep, self._remaining[0])
            return {
                1: Key("again", t("setup.again"), self._again, icons.AGAIN),
                GO: Key("keep", t("setup.keep"), keep, icons.tick(self.ctx.palette.good), main=True),
                BACK: self._start_over(),
            }
        keys = {
            button: Key(
                f"picture{button}", t("setup.matrix.picture", number=button), partial(self._narrow, ways)
            )
            for button, ways in enumerate(self._question.answers.values(), start=1)
        }
        if self._number > 1:
            keys[6] = Key("again", t("setup.again"), self._again, icons.AGAIN)
        elif self._every[0].is_strip:
            keys[6] = Key("skip", t("setup.matrix.skip"), self._skip_one_more)
        return {**keys, BACK: self._start_over()}

    def update(self) -> None:
        if self.ctx.cabinet.rig.matrix != self._remaining[0]:
            self.ctx.cabinet.rig.rewire(self._remaining[0])

    def draw(self, canvas: Canvas) -> None:
        t, matrix, canvas.page = canvas.t, self._remaining[0], self._number
        if self._question is None:
            detail = t("setup.matrix.proof_colour" if matrix.colour else "setup.matrix.proof_detail")
            if self.ctx.on_pi and lines_for(matrix):
                detail = f"{detail} {t('setup.matrix.restart')}"
            draw_task(canvas, t("setup.matrix.proof"), detail)
            canvas.panel(_ROOM.inset(140, 7), radius=24)
            draw_matrix(canvas, self._sent(), _ROOM.inset(164, 28))
            return
        if self._number > 1:
            detail = t("setup.matrix.next_detail", number=self._number)
        elif matrix.is_strip:
            detail = t("setup.matrix.strip_detail", count=matrix.skip)
        else:
            detail = t("setup.matrix.first_detail")
        draw_task(canvas, t("setup.matrix.which"), detail)
        self._draw_choices(canvas, [(frame, self._colour_name(frame)) for frame in self._question.answers])

    def echoes_presses(self) -> bool:
        return False

    def draw_leds(self, leds: Leds) -> None:
        show(leds, self._sent())

    def _sent(self) -> Frame:
        matrix = self._remaining[0]
        return self._question.sent if self._question else proof(*matrix.dimensions, matrix.colour)

    def _colour_name(self, frame: Frame) -> str:
        names = (name for name, colour in CHANNELS.items() if set(frame.pixels) == {OFF, colour})
        return next((self.ctx.t(f"setup.colours.{name}") for name in names), "")

    def _narrow(self, ways: list[MatrixConfig]) -> None:
        self._remaining = ways
        self._question = next_question(ways)
        self._number += 1

    def _again(self) -> None:
        self._number = 0
        self._narrow(self._every)

    def _skip_one_more(self) -> None:
        matrix = self._every[0]
        further = replace(matrix, skip=matrix.skip + 1)
        in_reach = further.skip <= _MOST_SKIPPED and self._workable(further)
        self._every = wirings(further if in_reach else replace(matrix, skip=0))
        self._again()


def _label(matrix: MatrixConfig) -> str:
    return "{} × {}".format(*matrix.dimensions)
