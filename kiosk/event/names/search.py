"""The first names that need no approval, and which names are offered after some letter buttons."""

import math
import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from heapq import nsmallest
from itertools import chain, product
from typing import NamedTuple

from anyascii import anyascii

from kiosk.config.files import ASSETS
from kiosk.event.names.spelling import fold
from kiosk.records.model import Player


@cache
def first_names() -> list[str]:
    """The commonest first."""
    return (ASSETS / "names" / "first-names.txt").read_text(encoding="utf-8").split()


def is_listed(name: str) -> bool:
    """Whether the name is listed, or is a double name of two listed ones.

    Case and accents do not matter, but other characters do.
    """
    parts = re.split("[ -]", _plain(name))
    return (len(parts) <= 2 and max(map(_place_of_plain, parts)) < math.inf) or rarity(name) < math.inf


def is_spelled_as_listed(name: str) -> bool:
    """Whether the name is listed with exactly these accents."""
    return name.lower() in _spellings()


def rarity(name: str) -> float:
    """The name's place on the list, from 0 for the commonest; infinite for one that is not there."""
    return _spellings().get(name.lower(), _place_of_plain(_plain(name)))


def _plain(name: str) -> str:
    return (name if name.isascii() else anyascii(name)).lower()


def _place_of_plain(plain: str) -> float:
    return min(_spellings().get(plain, math.inf), _without_accents().get(plain, math.inf))


@cache
def _spellings() -> dict[str, int]:
    return {name.lower(): place for place, name in reversed(list(enumerate(first_names())))}


@cache
def _without_accents() -> dict[str, int]:
    """Returns the places of the names with accents, by their plain spelling."""
    return {_plain(name): place for name, place in _spellings().items() if not name.isascii()}


# Uneven, because this split tells first names apart sooner than equal groups do.
GROUPS = {1: "abcd", 2: "efgh", 3: "ijkl", 4: "mnopqr", 5: "stuvwxyz"}
EXTRAS = {1: "äç-", 2: "éğ ", 3: "ıł'", 4: "öñ", 5: "ßşü"}
"""What else each button offers when a name is spelled."""

_BUTTON_OF = {ord(letter): str(button) for button, letters in GROUPS.items() for letter in letters}
_TO_BUTTONS = dict.fromkeys(map(ord, "0123456789")) | _BUTTON_OF
# Latin-1 and Latin Extended-A, Romanian, Azerbaijani and Vietnamese: what the font can draw.
_ACCENTED = (range(0xC0, 0x17F), range(0x218, 0x21C), map(ord, "ƏəƠơƯư"), range(0x1EA0, 0x1EFA))
_LETTERS = [letter for letter in map(chr, chain(*_ACCENTED)) if letter.isalpha()]


@lru_cache(maxsize=32768)
def presses(name: str) -> str:
    """The buttons that find a name, one per letter: "3241" for Lena."""
    return fold.__wrapped__(name).translate(_TO_BUTTONS)


def next_accent(letter: str) -> str:
    """Goes round all forms of a letter, the commonest first: a, ä, á and so on."""
    forms = _forms().get((fold(letter)[:1], letter.isupper()), [])
    return forms[(forms.index(letter) + 1) % len(forms)] if letter in forms else letter


@cache
def _forms() -> dict[tuple[str, bool], list[str]]:
    """Groups the accented letters by their plain letter, and by whether it is a capital."""
    uses = Counter("".join(first_names()))
    plain = "".join(GROUPS.values())
    forms: dict[tuple[str, bool], list[str]] = {}
    accented = sorted(_LETTERS, key=lambda one: -uses[one] - uses[one.swapcase()])
    for letter in (*plain, *plain.upper(), *accented):
        forms.setdefault((fold(letter)[:1], letter.isupper()), []).append(letter)
    return forms


PAGE = 5

# These three gave the fewest presses in `./run benchmark names`.
_WHOLE_NAME_BOOST = 3  # A name that is typed to its end counts as this much commoner.
_PLAYERS_AHEAD = 50  # Every name is put back by so many places, behind the latest players.
_CROWD = 1400  # With so many players, the tenth latest is as likely as the tenth commonest name.
_COMMON = 2000  # Pairs of rarer names would be offered for almost anything that is typed.


class Offer(NamedTuple):
    """A player who is known here, or without `player` just a first name."""

    name: str
    tag: str = ""
    player: Player | None = None


def listed_offers(typed: str, also: Iterable[str] = ()) -> list[Offer]:
    """The likeliest first: a page of those that begin so, and all that are typed to their end.

    `also` are whole names that need not be on the list.
    """
    whole, longer = _between(typed, typed + "1"), _between(typed + "1", typed + "6")
    begun = [*whole, *nsmallest(PAGE, longer)] if typed else []
    names = [first_names()[rank] for rank in begun] or _double_names(typed)
    names += [name.replace("-", " ") for name in names if "-" in name and presses(name) == typed]
    likeliest_first = sorted(dict.fromkeys([*names, *also]), key=lambda name: _place(typed, name))
    return _trimmed(typed, map(Offer, likeliest_first))


def merged(
    typed: str, players: Sequence[Offer], names: Sequence[Offer], recency: Mapping[str, int]
) -> list[Offer]:
    """Mixes players and names. `recency` is each player's place, from 0 for the one who was active last.

    Who has just played comes before any name, but a common name comes before a player of hours ago.
    """

    def place(offer: Offer) -> float:
        if offer.player is None:
            return _place(typed, offer.name) + _PLAYERS_AHEAD
        own = recency.get(offer.player.id, 0) * len(recency) / _CROWD
        return own / _WHOLE_NAME_BOOST if presses(offer.name) == typed else own

    offers = sorted([*players, *names], key=place)
    if names and len(typed) > 2 and presses(names[0].name) == typed and offers.index(names[0]) >= PAGE:
        offers.insert(PAGE - 1, offers.pop(offers.index(names[0])))  # A newcomer's whole name gets a place.
    return _trimmed(typed, offers)


def _double_names(typed: str) -> list[str]:
    """The likeliest pairs of listed names."""
    pairs = (
        pair
        for middle in range(2, len(typed) - 1)
        for pair in product(_commonest(typed[:middle]), _commonest(typed[middle:]))
    )
    best = nsmallest(2, pairs, key=lambda pair: (pair[0] + _PLAYERS_AHEAD) * (pair[1] + _PLAYERS_AHEAD))
    return ["-".join(first_names()[rank] for rank in pair) for pair in best]


def _commonest(typed: str) -> list[int]:
    """The places of the common names that these buttons spell to their end."""
    return [rank for rank in _between(typed, typed + "1")[:PAGE] if rank < _COMMON]


def _place(typed: str, name: str) -> float:
    rank = min(rarity(name), len(first_names()))
    return rank / _WHOLE_NAME_BOOST if presses(name) == typed else rank


def _trimmed(typed: str, offers: Iterable[Offer]) -> list[Offer]:
    """Beyond the first page, only what no further letter could bring forward."""
    return [offer for place, offer in enumerate(offers) if place < PAGE or presses(offer.name) == typed]


def _between(first: str, end: str) -> Sequence[int]:
    """The places of the listed names whose buttons sort from `first` to just before `end`."""
    ranks = _by_buttons()
    return ranks[bisect_left(ranks, first, key=_buttons_at) : bisect_left(ranks, end, key=_buttons_at)]


@cache
def _by_buttons() -> Sequence[int]:
    """The places of all listed names, in the order of their buttons."""
    return array("I", sorted(range(len(first_names())), key=_buttons_at))


def _buttons_at(rank: int) -> str:
    return presses.__wrapped__(first_names()[rank])  # Past the cache, which the whole list would flood.
