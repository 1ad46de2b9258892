"""Who the players are after all rulings, and whose results are whose."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from kiosk.records.model import (
    Approve,
    Claim,
    Disqualify,
    Hide,
    Merge,
    Move,
    Player,
    PlayerGroup,
    Record,
    Regroup,
    Rename,
)

NOBODY = "???"

_GROUP_WORDS: dict[PlayerGroup, str] = {
    "teacher": r"lehr|kollegium|teacher|staff",
    "guest": r"gast|gäste|eltern|besuch|guest|parent|visitor",
}


class Roster:
    def __init__(self) -> None:
        self.players: dict[str, Player] = {}
        self.hidden: set[str] = set()
        self.disqualified: set[str] = set()
        self.groups: dict[str, PlayerGroup] = {}
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)

    def settle(self, player: str, history: Sequence[Record]) -> None:
        """Works a player out anew from their `Player` record and the rulings on them, oldest first."""
        if player in self.players:
            self._by_name[self.plain_name(player).casefold()].remove(player)
            del self.players[player]
        self.hidden.discard(player)
        self.disqualified.discard(player)
        self.groups.pop(player, None)
        found = first = next((record for record in history if isinstance(record, Player)), None)
        for record in history:
            match record:
                case Rename(name=name) if found:
                    alias = found.alias or (found.name if found.origin == "nickname" else "")
                    found = replace(found, name=name, alias=alias, approved=True)  # The animal stays.
                case Approve() if found:
                    found = replace(found, approved=True)
                case Move(school_class=school_class) if found and first:
                    animal = "" if first.tag == first.school_class else first.tag
                    found = replace(found, school_class=school_class, tag=school_class or animal)
                case Hide(hidden=hidden):
                    (self.hidden.add if hidden else self.hidden.discard)(player)
                case Disqualify(disqualified=out):
                    (self.disqualified.add if out else self.disqualified.discard)(player)
                case Regroup(group=group):
                    self.groups[player] = group
        if found:
            self.players[player] = found
            self._by_name[self.plain_name(player).casefold()].append(player)

    def shows_alias(self, player: Player) -> bool:
        return player.id in self.hidden or not player.approved

    def plain_name(self, player: str) -> str:
        found = self.players.get(player)
        if found is None:
            return NOBODY
        return (found.alias or NOBODY) if self.shows_alias(found) else found.name

    def namesakes(self, player: str) -> Iterator[str]:
        return (other for other in self._by_name[self.plain_name(player).casefold()] if other != player)


class Claims:
    """Whose results are whose. Claims apply in logical order; one that would close a circle is skipped."""

    def __init__(self, claims: Iterable[Claim] = ()) -> None:
        self.into: dict[str, str] = {}
        self.merged: set[str] = set()
        for claim in claims:
            if claim.player not in self.line_of(claim.into):
                self.into[claim.player] = claim.into
                if isinstance(claim, Merge):
                    self.merged.add(claim.player)
        self._from: dict[str, list[str]] = {}
        for player, into in self.into.items():
            self._from.setdefault(into, []).append(player)

    def owner(self, player: str) -> str:
        return self.line_of(player)[-1]

    def line_of(self, player: str) -> list[str]:
        """The player, and all through whom their results pass, up to the owner."""
        line = [player]
        while line[-1] in self.into:
            line.append(self.into[line[-1]])
        return line

    def family(self, player: str) -> list[str]:
        """The player, and all whose results have come to them."""
        found = [player]
        for member in found:
            found.extend(self._from.get(member, ()))
        return found

    def seats(self, players: tuple[str | None, ...]) -> tuple[str | None, ...]:
        """Gives each seat to its owner, unless the owner already has another seat in that game."""
        if self.into.keys().isdisjoint(players):
            return players
        seats = list(players)
        for seat, player in enumerate(players):
            if player and (owner := self.owner(player)) not in seats:
                seats[seat] = owner
        return tuple(seats)


@lru_cache(maxsize=1024)
def group_of_class(school_class: str) -> PlayerGroup:
    """A list that was imported as the class "Teachers" holds teachers."""
    named = (group for group, words in _GROUP_WORDS.items() if re.match(words, school_class.casefold()))
    return next(named, "pupil")
