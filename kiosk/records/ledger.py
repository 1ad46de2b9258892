"""All records in memory, and what follows from them. The same records give the same answers in any order.

A new record touches a few players, and only those are ranked anew, so that a frame can afford it.
"""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from kiosk.records.boards import Board, Entry, Place, Ranking
from kiosk.records.model import (
    Claim,
    Clear,
    Erase,
    Freeze,
    GiveUp,
    Intake,
    Player,
    Record,
    Result,
    Ruling,
    Undo,
    Void,
    Wipe,
)
from kiosk.records.roster import Claims, Roster
from kiosk.records.stamp import Erasures, Stamp, encode, is_erasure

R = TypeVar("R", bound=Record)


class Ledger:
    """Keeps the books. The questions that the bookkeeping does not ask itself are in `View`."""

    def __init__(self, stamps: Iterable[Stamp]) -> None:
        self.clock = 0
        self._rankings: dict[Board, Ranking] = {}
        self._start_again(list(stamps))

    def _start_again(self, stamps: list[Stamp]) -> None:
        self.stamps: dict[Stamp, None] = {}
        self._erasures = Erasures(stamps)
        self._roster = Roster()
        self._claims = Claims()
        self._undone: set[str] = set()
        self._cleared: set[str] = set()
        self._voided: set[str] = set()
        self._freezes: frozenset[str] = frozenset()
        self._recency: dict[str, tuple[int, int, str]] = {}
        """For each player who is present, a key that sorts the most recently active first."""
        self._vacant: dict[str, str] = {}
        """The class of each erased player whose place is kept, so that nobody moves up."""
        self._withdrawn: dict[str, list[tuple[range, str]]] = {}
        """By source, the clocks that an undone intake has brought, each with the id of the undo."""
        self._results: dict[str, Stamp] = {}
        self._standing: dict[str, str] = {}  # The game of each result that is neither cleared nor voided.
        self._of_kind: defaultdict[type[Record], list[Stamp]] = defaultdict(list)
        self._of_action: defaultdict[str, list[Stamp]] = defaultdict(list)
        self._about: defaultdict[str, list[Stamp]] = defaultdict(list)
        self._played: defaultdict[str, list[Stamp]] = defaultdict(list)  # Also the games given up.
        self._ranked: set[str] = set()  # Those who are present, and those whose place is kept.
        self._unranked: dict[str, None] = {}  # Those of them whose rows are out of date.
        self._claimed_at: dict[str, int] = {}
        self._answers_about: defaultdict[str, dict[object, Any]] = defaultdict(dict)
        self._rankings = {board: Ranking(self.name_of) for board in self._rankings}
        self._enter(sorted(stamps, key=Stamp.order))
        self._rank_anew()

    def _take_in(self, stamps: Iterable[Stamp]) -> bool:
        """Says whether any of them was new. The boards follow with `_rank_anew`."""
        news = [stamp for stamp in stamps if stamp not in self.stamps]
        if any(isinstance(stamp.record, Wipe) for stamp in news):
            self._start_again([*self.stamps, *news])
        elif news := [stamp for stamp in news if not self._erasures.hit(stamp)]:
            if any(map(is_erasure, news)):
                self._erasures = Erasures([*self._stamps_of(Erase, Wipe), *news])
            self._enter(news)
        return bool(news)

    def _stamps_of(self, *kinds: type[Record]) -> list[Stamp]:
        """Oldest first, whether they are in force or not."""
        lists = (stamps for kind, stamps in self._of_kind.items() if issubclass(kind, kinds))
        return sorted((stamp for stamps in lists for stamp in stamps), key=Stamp.order)

    def in_force(self, kind: type[R]) -> list[R]:
        """Oldest first, without those that are undone or cleared."""
        return [cast(R, stamp.record) for stamp in self._stamps_of(kind) if self.holds(stamp)]

    def holds(self, stamp: Stamp) -> bool:
        return not (self._is_undone(stamp) or stamp.record.id in self._cleared)

    def _withdrawals(self, stamp: Stamp) -> list[str]:
        """The ids of the undos that have taken back a backup which brought this stamp."""
        spans = self._withdrawn.get(stamp.source)
        return [undo for clocks, undo in spans if stamp.clock in clocks] if spans else []

    def _prepare(self, boards: Iterable[Board]) -> None:
        """Ranks everyone on these boards in one pass. From then on, they are kept up to date."""
        if added := {board: Ranking(self.name_of) for board in boards if board not in self._rankings}:
            for player in self._ranked:
                self._rank(player, added)
            self._rankings |= added

    def _rank_anew(self, most: int | None = None) -> bool:
        """Brings the rows of so many players up to date, and says whether any were waiting."""
        players = list(islice(self._unranked, most))
        for player in players:
            del self._unranked[player]
            self._rank(player, self._rankings)
        return bool(players)

    def name_of(self, player_id: str) -> str:
        """The name to show, anywhere."""
        found = self._roster.players.get(player_id)
        tagged = found and found.tag and not self._roster.shows_alias(found)
        if found and tagged and any(other in self._recency for other in self._roster.namesakes(player_id)):
            return f"{found.name} {found.tag}"
        return self._roster.plain_name(player_id)

    def is_disqualified(self, player: str) -> bool:
        return not self._roster.disqualified.isdisjoint((player, self._claims.owner(player)))

    def _played_by(self, player: str) -> list[Stamp]:
        """Oldest first."""
        family = self._claims.family(player)
        stamps = [s for one in family for s in self._played.get(one, ()) if s.record.id in self._standing]
        if family == [self._claims.owner(player)]:
            return stamps
        own = {stamp for stamp in stamps if player in self._claims.seats(_result(stamp).play.players)}
        return sorted(own, key=Stamp.order)

    def _attempts_of(self, player: str) -> list[Stamp]:
        """The ranked results and the games given up, in the order in which they became the player's.

        So the games of a nickname that takes her name never push her own games out of the first few.
        """

        def became_hers(stamp: Stamp) -> int:
            lines = (self._claims.line_of(one) for one in _people_in(stamp))
            handed_on = (one for line in lines if line[-1] == player for one in line[:-1])
            return max([stamp.clock, *(self._claimed_at[one] for one in handed_on)])

        family = self._claims.family(player)
        stamps = [stamp for stamp in self._played_by(player) if _result(stamp).ranked]
        given_up = (s for one in family for s in self._played.get(one, ()) if isinstance(s.record, GiveUp))
        stamps += filter(self.holds, given_up)
        stamps.sort(key=Stamp.order)
        return sorted(stamps, key=became_hers) if len(family) > 1 else stamps

    def _claimed(self, stamp: Stamp) -> Result:
        """The result, with each seat given to whoever owns it now."""
        result = _result(stamp)
        seats = self._claims.seats(result.play.players)
        if seats == result.play.players:
            return result
        return replace(result, play=replace(result.play, players=seats))

    def _enter(self, news: list[Stamp]) -> None:
        changed = [stamp for stamp in news if self._file(stamp)]
        if any(isinstance(stamp.record, Undo | Void | Clear | Intake) for stamp in changed):
            changed += self._settle_what_is_taken_back()
        touched: set[str] = set()
        for stamp in changed:
            if isinstance(stamp.record, Result):
                self._count(stamp.record.id)
            touched.update(_people_in(stamp))
        if any(isinstance(stamp.record, Erase) for stamp in changed):
            erasures = (cast(Erase, stamp.record) for stamp in reversed(self._stamps_of(Erase)))
            self._vacant = {one.player: one.school_class for one in erasures if one.keeps_place}
        if any(isinstance(stamp.record, Claim) for stamp in changed):
            touched |= self._settle_claims()
        if any(isinstance(stamp.record, Freeze) for stamp in changed):
            self._freezes = frozenset(freeze.id for freeze in self.in_force(Freeze))
            late = (stamp for stamp in self._of_kind[Result] if _result(stamp).frozen_by)
            touched.update(player for stamp in late for player in _people_in(stamp))
        ruled = {stamp.record.player for stamp in changed if isinstance(stamp.record, Ruling)}
        touched.update(member for player in ruled for member in self._claims.family(player))
        touched = {heir for one in touched for heir in self._claims.line_of(one)}
        for player in touched & self._about.keys():
            self._settle_player(player)
        for player in touched:
            self._place(player)

    def _file(self, stamp: Stamp) -> bool:
        """Says whether the stamp matters."""
        self.clock = max(self.clock, stamp.clock)
        if stamp in self.stamps or self._erasures.hit(stamp):
            return False
        self.stamps[stamp] = None
        if isinstance(stamp.record, Result):
            # A game that was finished twice, before and after a power cut, counts once.
            if twin := self._results.get(stamp.record.id):
                if (twin.clock, encode(twin)) < (stamp.clock, encode(stamp)):
                    return False
                self._unfile(twin)
                self._count(stamp.record.id)
                for player in _people_in(twin):
                    self._place(player)
            self._results[stamp.record.id] = stamp
        for stamps in self._lists_of(stamp):
            if stamps and stamps[-1].clock >= stamp.clock:
                insort(stamps, stamp, key=Stamp.order)
            else:
                stamps.append(stamp)
        return True

    def _unfile(self, stamp: Stamp) -> None:
        self._results.pop(stamp.record.id, None)
        for stamps in self._lists_of(stamp):
            stamps.remove(stamp)

    def _lists_of(self, stamp: Stamp) -> list[list[Stamp]]:
        record = stamp.record
        lists = [self._of_kind[type(record)]]
        if stamp.action:
            lists.append(self._of_action[stamp.action])
        if isinstance(record, Result | GiveUp):
            lists += [self._played[player] for player in _people_in(stamp)]
        elif isinstance(record, Player | Ruling):
            lists += [self._about[player] for player in _people_in(stamp)]
        return lists

    def _settle_player(self, player: str) -> None:
        stamps = self._about[player]
        for stamp in list(filter(self._erasures.hit, stamps)) if player in self._erasures.players else ():
            self._unfile(stamp)
            del self.stamps[stamp]
        # A game of another station may be theirs, although they were cleared or their import was undone.
        made = [stamp for stamp in stamps if isinstance(stamp.record, Player)]
        made = [stamp for stamp in made if not self._is_undone(stamp)] or (
            made if self._played_by(player) else []
        )
        rulings = (stamp for stamp in stamps if isinstance(stamp.record, Ruling) and self.holds(stamp))
        self._roster.settle(player, [stamp.record for stamp in (*made, *rulings)])

    def _is_undone(self, stamp: Stamp) -> bool:
        return not self._undone.isdisjoint((stamp.record.id, stamp.action)) or bool(self._withdrawals(stamp))

    def _settle_what_is_taken_back(self) -> list[Stamp]:
        """Returns the stamps that have come into force or gone out of it."""
        before = self._undone, self._cleared, self._voided
        self._undone, self._cleared, self._voided = set(), set(), set()
        withdrawn, self._withdrawn = self._withdrawn, {}
        for stamp in reversed(self._stamps_of(Undo, Clear, Void)):  # An undo is later than its target.
            match None if self._is_undone(stamp) else stamp.record:
                case Undo(target=target):
                    self._undone.add(target)
                    self._withdraw(target, stamp.record.id)
                case Clear(records=records):
                    self._cleared.update(records)
                case Void(result=result):
                    self._voided.add(result)
        if withdrawn != self._withdrawn:
            return [stamp for stamps in self._of_kind.values() for stamp in stamps]
        ids = (before[0] ^ self._undone) | (before[1] ^ self._cleared) | (before[2] ^ self._voided)
        others = (stamp for kind, stamps in self._of_kind.items() if kind is not Result for stamp in stamps)
        return [
            *(self._results[id] for id in ids if id in self._results),
            *(stamp for stamp in others if stamp.record.id in ids),
            *(stamp for id in ids for stamp in self._of_action.get(id, ())),
        ]

    def _withdraw(self, action: str, undo: str) -> None:
        for record in (stamp.record for stamp in self._of_action.get(action, ())):
            for source, first, last in record.spans if isinstance(record, Intake) else ():
                self._withdrawn.setdefault(source, []).append((range(first, last + 1), undo))

    def _settle_claims(self) -> set[str]:
        """Returns the players whose games or rivals may have changed."""
        before, self._claims = self._claims, Claims(self.in_force(Claim))
        moved = {player for player, _ in before.into.items() ^ self._claims.into.items()}
        clocks = {cast(Claim, s.record).player: s.clock for s in self._stamps_of(Claim) if self.holds(s)}
        moved |= {player for player, _ in clocks.items() ^ self._claimed_at.items()}
        self._claimed_at = clocks
        moved |= before.merged ^ self._claims.merged
        members = {
            member for player in moved for member in (*before.family(player), *self._claims.family(player))
        }
        rivals = {one for member in members for s in self._played.get(member, ()) for one in _people_in(s)}
        return {former for player in members | rivals for former in before.line_of(player)}

    def _count(self, result: str) -> None:
        self._standing.pop(result, None)
        if (stamp := self._results.get(result)) and self.holds(stamp) and result not in self._voided:
            self._standing[result] = _result(stamp).play.game

    def _place(self, player: str) -> None:
        found, played = self._roster.players.get(player), self._played_by(player)
        self._answers_about.pop(player, None)
        self._recency.pop(player, None)
        self._ranked.discard(player)
        self._unranked.pop(player, None)
        # A cleared or claimed player is gone, unless a game is still theirs.
        gone = not played and (player in self._cleared or player in self._claims.into)
        if not (found or player in self._vacant) or gone or player in self._claims.merged:
            for ranking in self._rankings.values():
                ranking.put(player, None)
            return
        self._ranked.add(player)
        if found:
            made = self._about[player][0].clock
            self._recency[player] = -max(made, played[-1].clock if played else 0), made, player
        self._unranked[player] = None

    def _rank(self, player: str, rankings: dict[Board, Ranking]) -> None:
        entries: defaultdict[str, list[Entry]] = defaultdict(list)
        moments: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        attempts: Counter[tuple[str, str]] = Counter()
        for stamp in self._attempts_of(player) if rankings and not self.is_disqualified(player) else ():
            attempts[mode := mode_of(stamp)] += 1
            if not isinstance(result := stamp.record, Result):
                continue
            play, seats = result.play, self._claims.seats(result.play.players)
            seat = seats.index(player)
            cheated = play.players[seat] in self._roster.disqualified  # Another name does not undo that.
            if self._freezes.isdisjoint(result.frozen_by) and not cheated:
                rivals = seats[:seat] + seats[seat + 1 :]
                entries[play.game].append(Entry(play.mode, result.scores[seat], rivals, attempts[mode]))
                moments[play.game].append((stamp.clock, seat))
        for board, ranking in rankings.items():
            own = entries.get(board.game)
            if own and (score := board.rate(own)) is not None:
                key = score if board.lowest_wins else -score
                since = moments[board.game][_reached_with(board, own, score)]
                ranking.put(player, Place(key, *since, player, score, len(own)))
            else:
                ranking.put(player, None)


def _reached_with(board: Board, entries: list[Entry], score: float) -> int:
    """The index of the game that brought this score. A later, worse game costs no place among equals."""
    return bisect_left(range(len(entries) - 1), True, key=lambda n: board.rate(entries[: n + 1]) == score)


def _result(stamp: Stamp) -> Result:
    return cast(Result, stamp.record)


def mode_of(attempt: Stamp) -> tuple[str, str]:
    """The game and the mode of a result, or of a game that was given up."""
    played = attempt.record if isinstance(attempt.record, GiveUp) else _result(attempt).play
    return played.game, played.mode


def _people_in(stamp: Stamp) -> Iterable[str]:
    match stamp.record:
        case Result(play=play):
            return filter(None, play.players)
        case Player(id=player) | Ruling(player=player) | Erase(player=player) | GiveUp(player=player):
            return (player,)
    return ()
