"""Who the players are after renames, approvals, claims and erasures, in whatever order those arrive."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from kiosk.records.model import Approve, Claim, Erase, Hide, Player, Rename
from kiosk.records.stamp import Stamp

NOBODY = "???"


class Roster:
    def __init__(self) -> None:
        self.players: dict[str, Player] = {}
        self.hidden: set[str] = set()
        self.erased: set[str] = set()
        self.singled_out: set[str] = set()
        """Those of the erased who did not go with a whole class list."""
        self._moved: Mapping[str, str] = {}
        self._history: defaultdict[str, list[Stamp]] = defaultdict(list)
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)

    def take(self, player: str, stamp: Stamp) -> None:
        if player in self.players:
            self._by_name[self.plain_name(player).casefold()].remove(player)
        history = self._history[player]
        history[:] = [earlier for earlier in history if earlier.record.id != stamp.record.id]
        insort(history, stamp, key=Stamp.order)
        if isinstance(stamp.record, Erase):
            self.erased.add(player)
            if not stamp.record.whole_list:
                self.singled_out.add(player)
        if player in self.erased:
            del self._history[player]
            self.players.pop(player, None)
            self.hidden.discard(player)
        else:
            self._replay(player, history)

    def move(self, classes: Mapping[str, str]) -> None:
        """`classes` has the class of every player whom the organiser has moved."""
        changed = {player for player, _ in classes.items() ^ self._moved.items()}
        self._moved = classes
        for player in changed & self.players.keys():
            self.take(player, self._history[player][-1])

    def mentioned(self) -> list[str]:
        """The players of whom any name is stored."""
        return [player for player in self._history if self.names(player)]

    def names(self, player: str) -> list[Player | Rename]:
        """The records with every name that the player has had."""
        records = (stamp.record for stamp in self._history.get(player, ()))
        return [record for record in records if isinstance(record, Player | Rename)]

    def shows_alias(self, player: Player) -> bool:
        return player.id in self.hidden or not player.approved

    def plain_name(self, player: str) -> str:
        found = self.players.get(player)
        if found is None:
            return NOBODY
        return (found.alias or NOBODY) if self.shows_alias(found) else found.name

    def namesakes(self, player: str) -> Iterator[str]:
        return (other for other in self._by_name[self.plain_name(player).casefold()] if other != player)

    def _replay(self, player: str, history: list[Stamp]) -> None:
        found = next((stamp.record for stamp in history if isinstance(stamp.record, Player)), None)
        if found is None:
            return
        for stamp in history:
            match stamp.record:
                case Rename(name=name):
                    found = replace(found, name=name, approved=True)
                case Approve():
                    found = replace(found, approved=True)
                case Hide(hidden=True):
                    self.hidden.add(player)
                case Hide():
                    self.hidden.discard(player)
        if (school_class := self._moved.get(player)) is not None:
            tag = school_class or ("" if found.tag == found.school_class else found.tag)
            found = replace(found, school_class=school_class, tag=tag)
        self.players[player] = found
        self._by_name[self.plain_name(player).casefold()].append(player)


class Claims:
    """Whose results are whose. Claims apply in logical order; one that would close a circle is skipped."""

    def __init__(self) -> None:
        self._stamps: list[Stamp] = []
        self._into: dict[str, str] = {}
        self._from: defaultdict[str, set[str]] = defaultdict(set)

    def take(self, stamps: list[Stamp]) -> set[str]:
        """Returns the players whose owner may have changed, and their former owners."""
        stamps = sorted(stamps, key=Stamp.order)
        before = dict(self._into)
        late = bool(self._stamps) and stamps[0].order() < self._stamps[-1].order()
        self._stamps += stamps
        if late:
            self._stamps.sort(key=Stamp.order)
            self._into.clear()
            self._from.clear()
            stamps = self._stamps
        claims = [stamp.record for stamp in stamps if isinstance(stamp.record, Claim)]
        for claim in claims:
            self._apply(claim)
        moved = {claim.player for claim in claims if before.get(claim.player) != self._into.get(claim.player)}
        former = {before[player] for player in moved if player in before}
        return former.union(*map(self.family, moved))

    def owner(self, player: str) -> str:
        while player in self._into:
            player = self._into[player]
        return player

    def line_of(self, player: str) -> list[str]:
        """The player, and all through whom their results pass, up to the owner."""
        line = [player]
        while line[-1] in self._into:
            line.append(self._into[line[-1]])
        return line

    def family(self, player: str) -> list[str]:
        """The player, and all whose results have come to them."""
        found = [player]
        for member in found:
            found.extend(self._from.get(member, ()))
        return found

    def seats(self, players: tuple[str | None, ...]) -> tuple[str | None, ...]:
        """A seat stays with its nickname if the owner already has another seat in that game."""
        if self._into.keys().isdisjoint(players):
            return players
        seats = list(players)
        for seat, player in enumerate(players):
            if player and (owner := self.owner(player)) not in seats:
                seats[seat] = owner
        return tuple(seats)

    def _apply(self, claim: Claim) -> None:
        if claim.into in self.family(claim.player):
            return
        if claim.player in self._into:
            self._from[self._into[claim.player]].discard(claim.player)
        self._into[claim.player] = claim.into
        self._from[claim.into].add(claim.player)
