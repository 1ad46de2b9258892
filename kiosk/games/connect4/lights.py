"""What the LED matrix shows besides the board: the opponents' faces, and whose turn it is."""

from hardware.events import Color
from kiosk.games.connect4.rules import COLUMNS, ROWS
from kiosk.ui.leds import Leds

_FACES = (
    "...##... .######. #......# #......# ...##...",
    "..####.. ######## ##....## ######## ########",
    ".######. ##.##.## ######## #..##..# #......#",
    "##.##.## ######## #.####.# #..##..# #.#..#.#",
    "######## #.####.# ######## ######## #......#",
    "###..### #.#..#.# .######. ###..### #.####.#",
    ".######. ..####.. ..#..#.. .######. #......#",
    "..####.. ...##... ...##... ..#..#.. ########",
)
_FURS: tuple[Color, ...] = ((255, 226, 96), (226, 176, 120), (255, 140, 50), (160, 128, 236), (110, 240, 255))
_SIGNS = (
    "...#... ..###..",
    "..###.. .#...#.",
    "####### #.....#",
    ".#####. #.....#",
    ".##.##. .#...#.",
    "##...## ..###..",
)


def has_room_for_faces(leds: Leds) -> bool:
    return min(leds.width, leds.height) >= len(_FACES)


def show_face(leds: Leds, level: int) -> None:
    leds.icon([row.split()[level - 1] for row in _FACES], _FURS[level - 1])


def show_sign(leds: Leds, seat: int) -> None:
    """The star or the ring that is on the seat's discs."""
    leds.icon([row.split()[seat] for row in _SIGNS], leds.palette.players[seat])


def mark_side(leds: Leds, seat: int) -> None:
    """A bar above the board, on the side where the screen shows the seat."""
    if leds.grid(len(COLUMNS), ROWS).y >= 2:
        width = leds.width * 3 // 8
        leds.rect(seat * (leds.width - width), 0, width, 1, leds.palette.players[seat])
