"""The final and the play-offs: the bracket of a knockout, and how far the records have taken it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from kiosk.config.texts import Message
from kiosk.records.model import Begin, Close, Draw, FinalStep, Leave, PlayOff, Release, Reveal
from kiosk.records.view import View

Pair = tuple[str, str]
"""The better seed first."""
Games = dict[Pair, list[str | None]]
"""The winner of each game that a pair has finished, oldest first. None is a draw."""


@dataclass(frozen=True)
class Tie:
    sides: tuple[str | None, str | None]
    """As drawn, from the top down. None is a bye, or a place that is not filled yet."""
    pair: Pair | None = None
    """Once both players are known."""
    settled: bool = False
    winner: str | None = None
    """None in a settled tie if nobody is left to go on."""
    draws: int = 0
    played: bool = False
    """Whether a game settled it, and no bye or walk-over."""

    @property
    def beginner(self) -> str | None:
        """The better seed has earned the first move. After a draw it changes sides."""
        return self.pair[self.draws % 2] if self.pair else None

    @property
    def losers(self) -> list[str]:
        return [side for side in self.sides if side and side != self.winner and self.settled]


@dataclass(frozen=True)
class Bracket:
    seeds: tuple[str, ...]
    rounds: tuple[tuple[Tie, ...], ...]

    @classmethod
    def of(cls, seeds: Sequence[str], games: Games, absent: Collection[str] = ()) -> "Bracket":
        """`seeds` come best first. Byes go to the best, and the best two can only meet in the last game."""
        order = [0]
        while len(order) < len(seeds):
            order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
        entrants = (seeds[seed] if seed < len(seeds) else None for seed in order)
        feeders = tuple(Tie((player, None), settled=True, winner=player) for player in entrants)
        rounds, to_come = [], dict(games)
        while len(feeders) > 1:
            meetings = zip(feeders[::2], feeders[1::2], strict=True)
            feeders = tuple(_meet(upper, lower, seeds, to_come, absent) for upper, lower in meetings)
            rounds.append(feeders)
        return cls(tuple(seeds), tuple(rounds))

    @property
    def ties(self) -> list[Tie]:
        """Earlier rounds first."""
        return [tie for ties in self.rounds for tie in ties]

    @property
    def playable(self) -> list[Tie]:
        return [tie for tie in self.ties if tie.pair and not tie.settled]

    @property
    def champion(self) -> str | None:
        return self.rounds[-1][0].winner

    @property
    def placings(self) -> list[tuple[int, str]]:
        """Empty without a champion. Those who lost in the same round share a place: 1, 2, 3, 3, 5, ..."""
        if self.champion is None:
            return []
        beaten = ((len(ties) + 1, tie) for ties in reversed(self.rounds) for tie in ties)
        return [(1, self.champion), *((rank, player) for rank, tie in beaten for player in tie.losers)]

    def round_of(self, tie: Tie) -> int:
        return next(number for number, ties in enumerate(self.rounds) if tie in ties)

    def name_of_round(self, tie: Tie) -> Message:
        return self.round_name(self.round_of(tie))

    def round_name(self, number: int) -> Message:
        """`number` counts the rounds from 0."""
        return Message(f"final.round.of_{2 * len(self.rounds[number])}")


def _meet(upper: Tie, lower: Tie, seeds: Sequence[str], games: Games, absent: Collection[str]) -> Tie:
    """Takes this tie's games out of `games`, so that those of later rounds remain."""
    sides = upper.winner, lower.winner
    if not (upper.settled and lower.settled):
        return Tie(sides)
    players = sorted(filter(None, sides), key=seeds.index)
    pair = (players[0], players[1]) if len(players) == 2 else None
    winners = games.pop(pair, []) if pair else []
    if winner := next(filter(None, winners), None):
        return Tie(sides, pair, settled=True, winner=winner, draws=winners.index(winner), played=True)
    present = [player for player in players if player not in absent]
    if len(present) == 2:
        return Tie(sides, pair, draws=len(winners))
    # Whoever has played a later round was still there for this one.
    present = present or [player for player in players if any(player in later for later in games)]
    return Tie(sides, pair, settled=True, winner=present[0] if present else None)


NO_CEREMONY = Reveal(id="none", podium=None)


@dataclass(frozen=True)
class Final:
    id: str
    game: str
    mode: str
    bracket: Bracket
    games: Games
    left: frozenset[str]
    erased: frozenset[str]
    """Or disqualified, or the second entry of somebody who was merged."""
    begun: dict[str, Pair]
    """By the id that the game's result has, or will have."""
    closed: bool
    play_off: PlayOff | None = None
    """None for the final of the day."""
    unfinished: dict[str, Pair] = field(default_factory=dict)
    """Those of the begun games that some station is still playing."""
    to_beat: dict[str, int] = field(default_factory=dict)
    """In a game for one: the score of each player whose rival has yet to play."""

    @property
    def title(self) -> Message:
        """While the final of the day goes on, it names the round."""
        game = Message(f"{self.game}.title")
        if self.play_off:
            return Message("final.play_off.title", game=game, rank=self.play_off.rank)
        if due := self.due:
            return Message("final.of_board", game=game, board=self.bracket.name_of_round(due))
        return Message("final.title", game=game)

    def round_of(self, result: str) -> Message:
        """The name of the round to which one of the `begun` games belongs."""
        tie = next((tie for tie in self.bracket.ties if tie.pair == self.begun[result]), None)
        return self.bracket.name_of_round(tie) if tie else self.title

    def label(self, records: View, player: str) -> Message | str:
        """A seed's name, with a mark if they have left."""
        if records.player(owner := records.owner_of(player)) is None:
            return Message("final.gone")
        name = records.name_of(owner)
        return Message("final.left", name=name) if player in self.left | self.erased else name

    @property
    def under_way(self) -> list[Pair]:
        """The pairs that are playing, and that no other station may offer."""
        return [
            tie.pair for tie in self.bracket.playable if tie.pair and tie.pair in self.unfinished.values()
        ]

    @property
    def due(self) -> Tie | None:
        """The tie that was begun last, while it is open; or else the next."""
        ties, last = self.bracket.playable, [*self.begun.values()][-1:]
        return min(ties, key=lambda tie: tie.pair not in last, default=None)

    def next_up(self, tie: Tie) -> str:
        """Who begins a playable tie, or in a game for one, who has yet to play."""
        both = sorted(tie.pair or (), key=lambda player: (player in self.to_beat, player != tie.beginner))
        return both[0]

    @property
    def contenders(self) -> list[str]:
        """Who still has a game to play."""
        waiting = {side for tie in self.bracket.ties if not tie.settled for side in tie.sides}
        return [player for player in self.bracket.seeds if player in waiting - self.left]

    @property
    def may_return(self) -> list[str]:
        """Who has left, and could come back without undoing a game that others have played since."""

        def played(absent: frozenset[str]) -> int:
            return sum(tie.played for tie in Bracket.of(self.bracket.seeds, self.games, absent).ties)

        absent = self.left | self.erased
        away = [player for player in self.bracket.seeds if player in absent - self.erased]
        return [player for player in away if played(absent - {player}) >= played(absent)]


def latest_final(records: View) -> Final | None:
    """Or the latest play-off. Cheap enough for every frame."""
    return next(iter(finals(records)), None)


def open_final(records: View) -> Final | None:
    final = latest_final(records)
    return None if final is None or final.closed else final


def to_continue(records: View) -> list[Final]:
    """Lists those that were left with games to play, whatever has been drawn since."""
    return [one for one in finals(records) if one.bracket.playable and one is not open_final(records)]


def decided_final(records: View) -> Final | None:
    """Returns the latest final of the day that has a champion."""
    return next((one for one in finals(records) if not one.play_off and one.bracket.champion), None)


def placings(records: View) -> list[tuple[int, str]]:
    """Returns rank and player id in the `decided_final`, best first. Two can be third, and a place vacant."""
    places = final.bracket.placings if (final := decided_final(records)) else []
    best: dict[str, int] = {}  # Two entries that were merged are one person, with one place.
    for rank, player in places:
        owner = records.owner_of(player)
        if rank <= 3 and (records.is_vacant(owner) or not _is_barred(records, player)):
            best.setdefault(owner, rank)
    return [(rank, player) for player, rank in best.items()]


def decided_play_offs(records: View, contest: str) -> list[Bracket]:
    """Oldest first."""
    oldest = reversed(finals(records))
    return [f.bracket for f in oldest if f.play_off and f.play_off.contest == contest and f.bracket.champion]


def ceremony(records: View) -> Reveal:
    """The last word on a prize-giving."""
    return next(reversed(records.facts(Reveal)), NO_CEREMONY)


def finals(records: View) -> list[Final]:
    """Lists the finals and play-offs. The one that was drawn or continued last comes first."""

    def follow_all() -> list[Final]:
        stories: defaultdict[str, list[FinalStep]] = defaultdict(list)
        turns: dict[str, int] = {}
        for turn, step in enumerate(records.facts(FinalStep)):
            if isinstance(step, Draw):
                turns[step.id] = turn
            elif isinstance(step, Close) and not step.closed:
                turns[step.final] = turn
            if isinstance(step, Begin | Release | Leave | Close):
                stories[step.final].append(step)
        draws = sorted(records.facts(Draw), key=lambda draw: -turns[draw.id])
        return [_follow(records, draw, stories[draw.id]) for draw in draws]

    return records.once(finals, follow_all)


def _follow(records: View, drawn: Draw, story: Sequence[FinalStep]) -> Final:
    play_off = drawn if isinstance(drawn, PlayOff) else None
    begun = {told.result: told.pair for told in story if isinstance(told, Begin)}
    marks = {told.player: told.absent for told in story if isinstance(told, Leave)}
    closed = next((told.closed for told in reversed(story) if isinstance(told, Close)), False)
    left = frozenset(player for player in drawn.seeds if marks.get(player))
    barred = frozenset(player for player in drawn.seeds if _is_barred(records, player))
    finished, to_beat = _winners(records, begun, lowest_wins=bool(play_off and play_off.lowest_wins))
    # A knockout that was played to its end stands, if a child who is erased later keeps her place.
    others = frozenset(player for player in barred if not records.is_vacant(records.owner_of(player)))
    if not Bracket.of(drawn.seeds, _without_last_wins(finished, others), left | others).playable:
        barred = others
    games = _without_last_wins(finished, barred)
    over = {told.result for told in story if isinstance(told, Release)} | {r.id for r in records.voided()}
    unfinished = {game: pair for game, pair in begun.items() if not (game in over or records.result(game))}
    barred |= _second_entries(records, drawn.seeds, games)
    bracket = Bracket.of(drawn.seeds, games, left | barred)
    played = drawn.id, drawn.game, drawn.mode
    return Final(*played, bracket, games, left, barred, begun, closed, play_off, unfinished, to_beat)


def _is_barred(records: View, player: str) -> bool:
    return records.is_erased(records.owner_of(player)) or records.is_disqualified(player)


def _second_entries(records: View, seeds: Sequence[str], games: Games) -> set[str]:
    """A person who was drawn twice plays on with the entry that has won more, or else the better seed."""
    wins = Counter(winner for winners in games.values() for winner in winners)
    worst_first = sorted(seeds, key=lambda seed: (wins[seed], -seeds.index(seed)))
    kept = {records.owner_of(seed): seed for seed in worst_first}
    return {*seeds} - {*kept.values()}


def _winners(records: View, begun: dict[str, Pair], *, lowest_wins: bool) -> tuple[Games, dict[str, int]]:
    """A pair plays one game together, or one each. Also returns the scores that wait for the rival's."""
    games: Games = {}
    waiting: defaultdict[Pair, dict[str, int]] = defaultdict(dict)
    for result_id, pair in begun.items():
        if (result := records.result(result_id)) is None:
            continue
        scores, people = waiting[pair], list(filter(None, result.play.players))
        seated = pair if len(people) == 2 else [p for p in pair if records.owner_of(p) in people]
        for player, score in zip(seated, result.scores, strict=False):
            scores.setdefault(player, score)
        if len(scores) == 2:
            first, second = map(waiting.pop(pair).__getitem__, pair)
            winner = None if first == second else pair[(second > first) != lowest_wins]
            games.setdefault(pair, []).append(winner)
    return games, {player: score for scores in waiting.values() for player, score in scores.items()}


def _without_last_wins(games: Games, barred: Collection[str]) -> Games:
    """If a barred player won their last game, it goes to the rival. Earlier rounds stand."""
    last = {player: pair for pair in games for player in pair if player in barred}
    won = [pair for player, pair in last.items() if next(filter(None, games[pair]), None) == player]
    return {pair: winners for pair, winners in games.items() if pair not in won}
