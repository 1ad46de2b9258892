"""The picture of a nickname's animal, by which a child who cannot read finds herself."""

import zlib
from functools import cache, lru_cache

from hardware.events import Color
from kiosk.config import languages
from kiosk.config.direction import unmarked
from kiosk.config.nickname_words import words_of
from kiosk.records.standings.view import View
from kiosk.ui.animals.birds import BIRDS
from kiosk.ui.animals.mammals import MAMMALS
from kiosk.ui.animals.others import OTHERS
from kiosk.ui.art import Art, art, circle

ANIMALS = MAMMALS | BIRDS | OTHERS
_GROUNDS = ((150, 200, 250), (150, 226, 190), (204, 180, 250), (252, 180, 205), (205, 230, 130))


@lru_cache(maxsize=1024)
def animal_of(name: str) -> Art | None:
    """For "Clever Fox 2" or "Lena Owl". The other word picks the ground, so that two foxes mostly differ."""
    words = unmarked(name).casefold().split()
    kind = next((_kinds()[word] for word in reversed(words) if word in _kinds()), None)
    other = next((word for word in words if word not in _kinds()), "")
    return _badge(kind, _GROUNDS[zlib.crc32(other.encode()) % len(_GROUNDS)]) if kind else None


def animal_of_player(records: View, player_id: str) -> Art | None:
    """Also for a player whose tag is not written, because nobody else has the name."""
    name, player = records.name_of(player_id), records.player(player_id)
    return animal_of(f"{name} {player.tag}" if player and name == player.name else name)


@cache
def _badge(kind: str, ground: Color) -> Art:
    return art(circle(50, 50, 50, ground), *ANIMALS[kind])


@cache
def _kinds() -> dict[str, str]:
    pictures = (pair for code in languages.available() for pair in words_of(code).pictures.items())
    return {word.casefold(): kind for word, kind in pictures if kind in ANIMALS}
