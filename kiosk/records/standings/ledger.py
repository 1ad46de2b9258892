"""All records in memory, and what follows from them. The same records give the same answers in any order."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import cast

from msgspec.structs import replace

from kiosk.records.model import (
    ABOUT_EVENT,
    ABOUT_PLAYERS,
    Board,
    Claim,
    Clear,
    Entry,
    Erase,
    Freeze,
    Note,
    Player,
    Result,
    Void,
)
from kiosk.records.stamp import Stamp, named_player
from kiosk.records.standings.census import Census
from kiosk.records.standings.ranking import Place, Ranking
from kiosk.records.standings.roster import Claims, Roster
from kiosk.records.standings.rulings import (
    TOPICS,
    PlayerGroup,
    PlayerRulings,
    Reinstated,
    group_of_class,
    ruling_in,
)
from kiosk.records.standings.stamp_store import StampStore


def _unpaced() -> None:
    """For work that holds nobody up."""


class Ledger:
    def __init__(self, stamps: StampStore | None = None, pace: Callable[[], None] = _unpaced) -> None:
        """From now on, only the ledger may change the `stamps`."""
        self.stamps = stamps or StampStore()
        self.clock = 0
        self.boards: dict[tuple[str, str], tuple[Board, Ranking]] = {}
        self._recent: Ranking | None = None
        self._census = Census()
        self._forget_conclusions()
        self._conclude(self.stamps.values(), set(), pace)

    def _forget_conclusions(self) -> None:
        self.roster = Roster()
        self.claims = Claims()
        self.rulings = PlayerRulings()
        self.counts: Counter[str] = Counter()
        self.frozen_at: tuple[int, str] | None = None
        self._notes: defaultdict[str, list[Stamp]] = defaultdict(list)
        self._freezes: list[Stamp] = []
        self._cleared: set[str] = set()
        self._voided: dict[str, tuple[tuple[int, str], bool]] = {}
        """By result: when it was last voided or reinstated, and which of the two."""
        self._struck: set[str] = set()
        """All that is cleared or voided."""

    def is_news(self, stamp: Stamp) -> bool:
        known = self.stamps.get(stamp.record.id)
        return (known is None or stamp.beats(known)) and named_player(stamp.record) not in self.roster.erased

    def take(self, stamps: Iterable[Stamp]) -> list[Stamp]:
        """Returns those that were new."""
        news, replaced = [], False
        for stamp in filter(self.is_news, stamps):
            if known := self.stamps.put(stamp):
                replaced |= not (isinstance(known.record, Player) and isinstance(stamp.record, Player))
            news.append(stamp)
        touched: set[str] = set()
        if replaced:  # Two stations made one record. That is too rare to deserve an undo for every kind.
            touched.update(self.roster.players)
            self._forget_conclusions()
        self._conclude(self.stamps.values() if replaced else news, touched)
        if self.boards or self._recent:
            for player in {heir for one in touched for heir in self.claims.line_of(one)}:
                self._place(player, self.boards.values(), self._recent)
        return news

    def prepare(self, boards: Iterable[Board], pace: Callable[[], None] = _unpaced) -> None:
        """Ranks everyone. From then on, `take` keeps these boards, `players` and the `census` up to date."""
        added = {(board.game, board.id): (board, Ranking()) for board in boards}
        recent = None if self._recent else Ranking()
        for player in self.roster.players:
            self._place(player, added.values(), recent)
            pace()
        self.boards |= added
        self._recent = self._recent or recent

    def ranking(self, board: Board) -> Ranking:
        known = self.boards.get((board.game, board.id))
        if known is None or known[0] is not board:
            self.prepare([board])
        return self.boards[board.game, board.id][1]

    def players(self) -> list[Player]:
        if self._recent is None:
            self.prepare([])
        return [self.roster.players[place.player] for place in cast(Ranking, self._recent).places]

    def census(self) -> Census:
        if self._recent is None:
            self.prepare([])
        return self._census

    def name_of(self, player: str) -> str:
        found = self.roster.players.get(player)
        tagged = found and found.tag and not self.roster.shows_alias(found)
        if found and tagged and any(map(self._is_present, self.roster.namesakes(player))):
            return f"{found.name} {found.tag}"
        return self.roster.plain_name(player)

    def result(self, result: str) -> Result | None:
        stamp = self.stamps.get(result)
        valid = stamp and isinstance(stamp.record, Result) and result not in self._struck
        return self.claimed(stamp) if stamp and valid else None

    def results(self, *, oldest_first: bool = False) -> Iterator[Result]:
        return map(self.claimed, self.stamps.results(oldest_first=oldest_first, but=self._struck))

    def voided(self) -> Iterator[Result]:
        """Newest first, without those of a cleared rehearsal."""
        voided = (self._struck & self._voided.keys()) - self._cleared
        stamps = sorted(filter(None, map(self.stamps.get, voided)), key=Stamp.order, reverse=True)
        return (self.claimed(stamp) for stamp in stamps if isinstance(stamp.record, Result))

    def is_disqualified(self, player: str) -> bool:
        return not self.rulings.disqualified.isdisjoint((player, self.claims.owner(player)))

    def group_of(self, player: str) -> PlayerGroup:
        """A teacher who takes a name stays a teacher. But no nickname can make a pupil of a class a guest."""
        found, groups = self.roster.players.get(player), self.rulings.groups
        if found and found.school_class:
            return groups.get(player) or group_of_class(found.school_class)
        family = sorted(self.claims.family(player), key=lambda one: (one != player, one)) if groups else ()
        return next((groups[one] for one in family if one in groups), "pupil")

    def played_by(self, player: str) -> list[Stamp]:
        """Oldest first."""
        family = self.claims.family(player)
        stamps = [stamp for one in family for stamp in self.stamps.results_of(one, but=self._struck)]
        if family == [self.claims.owner(player)]:
            return stamps
        own = {s.order(): s for s in stamps if player in self.claims.seats(_result(s).play.players)}
        return [own[order] for order in sorted(own)]

    def claimed(self, stamp: Stamp) -> Result:
        result = _result(stamp)
        seats = self.claims.seats(result.play.players)
        if seats == result.play.players:
            return result
        return replace(result, play=replace(result.play, players=seats))

    def notes(self, topic: str) -> list[Note]:
        notes = (cast(Note, stamp.record) for stamp in self._notes.get(topic, ()))
        # The first release lists every note when it clears, and may share the hub.
        return [note for note in notes if topic.startswith(ABOUT_EVENT) or note.id not in self._struck]

    def rehearsal(self, kept: tuple[str, ...] = (ABOUT_EVENT, ABOUT_PLAYERS)) -> list[str]:
        """The ids of all that clearing takes back. Notes stay if their topic begins with one of `kept`."""
        return [
            stamp.record.id
            for stamp in self.stamps.values()
            if stamp.record.id not in self._cleared
            and (
                isinstance(stamp.record, Result | Freeze)
                or (isinstance(stamp.record, Note) and not stamp.record.topic.startswith(kept))
                or (isinstance(stamp.record, Player) and stamp.record.origin != "class")
            )
        ]

    def _conclude(
        self, stamps: Iterable[Stamp], touched: set[str], pace: Callable[[], None] = _unpaced
    ) -> None:
        claims, decisions = [], []
        for stamp in stamps:
            pace()
            self.clock = max(self.clock, stamp.clock)
            if not isinstance(stamp.record, Result | Player):
                decisions.append(stamp)
            match record := stamp.record:
                case Result():
                    self.counts[record.play.game] += record.id not in self._struck
                    touched.update(filter(None, record.play.players))
                case Void() | Clear():
                    pass
                case Claim():
                    claims.append(stamp)
                case Freeze():
                    _file(self._freezes, stamp)
                case Note():
                    _file(self._notes[record.topic], stamp)
                case _:
                    player = record.id if isinstance(record, Player) else record.player
                    if isinstance(record, Erase) or player in self.roster.erased:
                        for named in (
                            *self.roster.names(player),
                            *([record] if named_player(record) else []),
                        ):
                            self.stamps.discard(named.id)
                    self.roster.take(player, stamp)
                    touched.add(player)
        for stamp in decisions:  # Last, so that every result in `self.stamps` has been counted.
            if isinstance(stamp.record, Void):
                self._void(stamp.record.result, stamp, touched)
            elif isinstance(stamp.record, Note) and isinstance(ruling := ruling_in(stamp.record), Reinstated):
                self._void(ruling.result, stamp, touched)
            elif isinstance(stamp.record, Clear):
                self._cleared.update(stamp.record.records)
                self._strike(stamp.record.records, touched)
        for player in self.claims.take(claims) if claims else ():
            touched.add(player)
            touched.update(_people(self.stamps.results_of(player)))  # Their rivals have a new rival.
        if decisions:
            self._settle_rulings(touched)
        self._settle_freeze(touched)

    def _void(self, result: str, stamp: Stamp, touched: set[str]) -> None:
        verdict = stamp.order(), isinstance(stamp.record, Void)
        self._voided[result] = max(verdict, self._voided.get(result, verdict))
        self._strike([result], touched)

    def _strike(self, ids: Iterable[str], touched: set[str]) -> None:
        """Strikes these records out or lets them back in, as their voids and clearings now say."""
        for record in ids:
            struck = record in self._cleared or self._voided[record][1]
            if struck == (record in self._struck):
                continue
            self._struck ^= {record}
            stamp = self.stamps.get(record)
            if stamp and isinstance(stamp.record, Result):
                self.counts[stamp.record.play.game] += -1 if struck else 1
                touched.update(_people([stamp]))
            elif stamp and isinstance(stamp.record, Player):
                touched.add(record)

    def _settle_rulings(self, touched: set[str]) -> None:
        before, self.rulings = (
            self.rulings,
            PlayerRulings(note for topic in TOPICS for note in self.notes(topic)),
        )
        for player in before.disqualified ^ self.rulings.disqualified:
            touched.update(self.claims.family(player))
        touched.update(player for player, _ in before.groups.items() ^ self.rulings.groups.items())
        touched.update(player for player, _ in before.classes.items() ^ self.rulings.classes.items())
        self.roster.move(self.rulings.classes)

    def _settle_freeze(self, touched: set[str]) -> None:
        before, self.frozen_at = self.frozen_at, None
        for stamp in self._freezes:
            if stamp.record.id not in self._struck:
                frozen = cast(Freeze, stamp.record).frozen
                self.frozen_at = (self.frozen_at or stamp.order()) if frozen else None
        if before != self.frozen_at:
            since = min(filter(None, (before, self.frozen_at)))
            touched.update(_people(self.stamps.results_after(since)))

    def _is_present(self, player: str) -> bool:
        """A cleared or claimed player is gone, unless a game is still theirs."""
        gone = player in self._struck or self.claims.owner(player) != player
        return player in self.roster.players and (not gone or bool(self.played_by(player)))

    def _place(self, player: str, boards: Iterable[tuple[Board, Ranking]], recent: Ranking | None) -> None:
        present = self._is_present(player)
        played = self.played_by(player) if present else []
        if recent and present:
            made, group = self.stamps[player].clock, self.group_of(player)
            recent.put(player, Place(-max(made, played[-1].clock if played else 0), made, 0, player))
            school_class = self.roster.players[player].school_class if group == "pupil" else ""
            self._census.put(player, school_class, playing_teacher=group == "teacher" and bool(played))
        elif recent:
            recent.put(player, None)
            self._census.put(player, "", playing_teacher=False)
        entries: defaultdict[str, list[Entry]] = defaultdict(list)
        latest: dict[str, tuple[int, int]] = {}
        for stamp in () if self.is_disqualified(player) else played:
            result = _result(stamp)
            if result.ranked and (self.frozen_at is None or stamp.order() < self.frozen_at):
                play = result.play
                seats = self.claims.seats(play.players)
                seat = seats.index(player)
                if play.players[seat] in self.rulings.disqualified:
                    continue  # Taking another name does not bring these games back.
                rivals = seats[:seat] + seats[seat + 1 :]
                entries[play.game].append(Entry(play.mode, result.scores[seat], rivals))
                latest[play.game] = stamp.clock, seat
        for board, ranking in boards:
            own = entries.get(board.game)
            if own and (score := board.rate(own)) is not None:
                key = score if board.lowest_wins else -score
                ranking.put(player, Place(key, *latest[board.game], player, score, len(own)))
            else:
                ranking.put(player, None)


def _result(stamp: Stamp) -> Result:
    return cast(Result, stamp.record)


def _people(results: Iterable[Stamp]) -> Iterator[str]:
    return (player for stamp in results for player in _result(stamp).play.players if player)


def _file(stamps: list[Stamp], stamp: Stamp) -> None:
    if not stamps or stamps[-1].clock < stamp.clock:
        stamps.append(stamp)
    else:
        insort(stamps, stamp, key=Stamp.order)
