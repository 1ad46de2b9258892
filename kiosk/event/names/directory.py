"""Finds the players who are known here, and makes new ones, within the event's name policy."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from operator import attrgetter
from random import Random

from kiosk.config.settings import NamePolicy
from kiosk.config.texts import Language, Message
from kiosk.event.names.nicknames import animal_in, nickname
from kiosk.event.names.rude import is_rude
from kiosk.event.names.search import PAGE, Offer, is_listed, listed_offers, merged, next_accent, presses
from kiosk.event.names.spelling import first_part, fold, without_initial
from kiosk.records.model import Player
from kiosk.records.records import Records

_PUPIL_LETTERS = 3


def objection(name: str) -> Message | None:
    """Why nobody can have this name."""
    if is_rude(name):
        return Message("names.refused.rude")
    if not any(letter.isalnum() for letter in name) or not fold(name):
        return Message("names.refused.no_letter")
    return None


class Directory:
    """Knows the players of the moment when it was made, so make one for each visit to a screen."""

    def __init__(self, records: Records, policy: NamePolicy, language: Language, rng: Random) -> None:
        self._records = records
        self._policy = policy
        self._language = language
        self._rng = rng
        players = records.players()
        self._recency = {player.id: place for place, player in enumerate(players)}
        self._taken = _names_of(players)
        self._findable = [one for one in players if policy != "nicknames" or one.origin == "nickname"]

    def warm_up(self) -> None:
        """Fills the caches, so that no press has to. It is meant for a worker's thread."""
        listed_offers("1")
        is_listed("")
        is_rude("")
        next_accent("a")
        self._spelled("1")

    def shown(self, player: Player) -> Offer:
        """The player as everybody may see them."""
        if self.is_veiled(player):
            return Offer(player.alias or self._records.name_of(player.id), player=player)
        return Offer(player.name, player.tag, player)

    def is_veiled(self, player: Player) -> bool:
        return not player.approved or self._records.is_hidden(player.id)

    def offers(self, typed: str, exclude: Collection[str] = ()) -> list[Offer]:
        """What to offer after these letter buttons, the likeliest first."""

        def offered(candidates: Iterable[Player], *, pupils: bool) -> Iterator[Offer]:
            for player in self._current(p for p in candidates if pupils or p.origin != "class"):
                offer = self.shown(player)
                if player.id not in exclude and presses(offer.name).startswith(typed) and self._came(player):
                    yield offer

        if not typed:
            return []
        begun = (p for p in self._findable if any(presses(n).startswith(typed) for n in (p.name, p.alias)))
        whole = self._spelled(typed)
        first = islice(offered(begun, pupils=len(typed) >= _PUPIL_LETTERS), PAGE)
        players = list(dict.fromkeys(chain(first, offered(whole, pupils=True))))
        return merged(typed, players, self._plain_names(typed, whole), self._recency)

    def namesakes(self, name: str) -> list[Player]:
        """All who go by this name, the most recently active first."""
        return [
            player
            for player in self._spelled(presses(name))
            if fold(name) in map(fold, (player.name, without_initial(player.name), self.shown(player).name))
        ]

    def with_longer_name(self, name: str) -> list[Player]:
        """All whose double name begins with this one: Jan Philipp may call himself Jan."""
        return [
            player
            for player in self._spelled(presses(name))
            if player.origin != "nickname"
            and not self.is_veiled(player)
            and fold(name) == fold(first_part(player.name)) != fold(without_initial(player.name))
        ]

    def objection(self, name: str) -> Message | None:
        """Why a visitor cannot play under this name."""
        shown = (self.shown(player).name for player in self.namesakes(name))
        if any(name.casefold() in (known.casefold(), without_initial(known).casefold()) for known in shown):
            return None  # The organiser or the helper knows better than the word filter.
        return Message("names.refused.nicknames") if self._policy == "nicknames" else objection(name)

    def needs_approval(self, name: str) -> bool:
        """Whether a new player of this name has to wait for the helper. A hidden name always has."""
        if is_listed(name):
            return False
        namesakes = self.namesakes(name)
        if any(
            self._records.is_hidden(player.id) and fold(player.name) == fold(name) for player in namesakes
        ):
            return True
        return self._policy == "approve" and not any(
            player.approved and without_initial(player.name) == name for player in namesakes
        )

    def new_nickname(self, beside: Sequence[Player] = ()) -> Player:
        """Makes a player without storing it. `beside` are other players who are not stored yet."""
        self._taken.update(_names_of(beside))
        return Player(name=nickname(self._language, self._rng, self._taken), origin="nickname")

    def new_player(self, name: str, alias: str = "", beside: Sequence[Player] = ()) -> Player:
        """Makes a player without storing it. `beside` are other players who are not stored yet."""
        namesakes = (*self.namesakes(name), *(other for other in beside if fold(other.name) == fold(name)))
        alias = alias or self.new_nickname(beside).name
        return Player(
            name=name,
            origin="listed" if is_listed(name) else "spelled",
            tag=animal_in(alias, self._rng, {player.tag for player in namesakes}),
            alias=alias,
            approved=not self.needs_approval(name),
        )

    def _spelled(self, buttons: str) -> list[Player]:
        """All whom these buttons spell to the end of a name, the most recently active first."""
        return [*self._current(one for one in self._findable if buttons in _buttons_of(one.name, one.alias))]

    def _plain_names(self, typed: str, whole: Sequence[Player]) -> list[Offer]:
        """A pupil's name comes only when typed to its end, and then looks like any other listed name."""
        if self._policy == "nicknames":
            return []
        pupils = (p for p in whole if p.origin == "class" and not self.is_veiled(p))
        names = (without_initial(pupil.name) for pupil in pupils)
        return listed_offers(typed, also=[name for name in names if presses(name) == typed])

    def _came(self, player: Player) -> bool:
        """Whether the player may be offered.

        Pupils who have not played stay private, and a nickname without a game is not worth finding.
        """
        return player.origin in ("listed", "spelled") or self._records.games_of(player.id) > 0

    def _current(self, players: Iterable[Player]) -> Iterator[Player]:
        """Looks the players up afresh, because the helper may have renamed or erased one meanwhile."""
        return filter(None, (self._records.player(player.id) for player in players))


@lru_cache(maxsize=32768)
def _buttons_of(name: str, alias: str) -> frozenset[str]:
    """The buttons of each whole name by which a player is looked for."""
    return frozenset(map(presses, filter(None, (name, without_initial(name), first_part(name), alias))))


def _names_of(players: Sequence[Player]) -> set[str]:
    return {*map(attrgetter("name"), players), *map(attrgetter("alias"), players)}
