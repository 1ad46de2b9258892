"""Which names are offered after some letter buttons."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from kiosk.event.names.alphabet import presses
from kiosk.event.names.listed import first_names
from kiosk.records.model import Player

PAGE = 5

_WHOLE_NAME_BOOST = 20  # A name that is typed to its end counts as this much commoner.


class Offer(NamedTuple):
    """A player who is known here, or without `player` just a first name."""

    name: str
    tag: str = ""
    player: Player | None = None


def listed_offers(typed: str, also: Iterable[str] = ()) -> list[Offer]:
    """The likeliest first: a page of those that begin so, and all that are typed to their end.

    `also` are whole names that need not be on the list.
    """
    places = [
        (rank / _WHOLE_NAME_BOOST if buttons == typed else rank, name)
        for rank, buttons, name in _by_first_button().get(typed[:1], ())
        if buttons.startswith(typed)
    ]
    places += [(len(first_names()) / _WHOLE_NAME_BOOST, name) for name in also]
    return _trimmed(typed, map(Offer, dict.fromkeys(name for _, name in sorted(places))))


def merged(typed: str, players: Sequence[Offer], names: Sequence[Offer]) -> list[Offer]:
    """Players come first, but leave a place for a newcomer who has typed a whole name."""
    offers = [*players, *names]
    if names and len(typed) > 2 and presses(names[0].name) == typed and len(players) >= PAGE:
        offers.insert(PAGE - 1, offers.pop(len(players)))
    return _trimmed(typed, offers)


def _trimmed(typed: str, offers: Iterable[Offer]) -> list[Offer]:
    """Beyond the first page, only what no further letter could bring forward."""
    return [offer for place, offer in enumerate(offers) if place < PAGE or presses(offer.name) == typed]


@cache
def _by_first_button() -> dict[str, list[tuple[int, str, str]]]:
    index: dict[str, list[tuple[int, str, str]]] = {}
    for rank, name in enumerate(first_names()):
        index.setdefault(presses(name)[0], []).append((rank, presses(name), name))
    return index
