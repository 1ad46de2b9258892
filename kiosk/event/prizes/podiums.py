"""Who wins what: the boards that decide the prizes, every podium, and who enters a knockout.

For a team, each player earns points by their place on each prize board, so that one tireless player cannot
carry it. A class's sum is divided by its size, so that a large class has no advantage.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, takewhile
from operator import attrgetter

from kiosk.config.direction import isolated
from kiosk.config.texts import Message, Texts
from kiosk.event.classes import class_order, year_of
from kiosk.event.final import Bracket, Final, decided_final, decided_play_offs, placings
from kiosk.event.options import options_of
from kiosk.records.boards import Board, Row, Rules
from kiosk.records.model import MOST_ENTRANTS
from kiosk.records.view import View

PLACES = 3
"""On a podium."""


def board_choices(game: Rules) -> list[Board]:
    """The boards between which the organiser chooses. The first holds without a choice."""
    main, *others = (board for board in game.boards if board.shown)
    choices = [main, *(board for board in others if not (main.own_prizes or board.own_prizes))]
    return sorted(choices, key=lambda board: not board.default_prizes)


def prize_board(records: View, game: Rules) -> Board:
    """The board of the game's main podium."""
    return next(iter(prize_boards(records, game)), game.boards[0])


def prize_boards(records: View, game: Rules) -> list[Board]:
    """The chosen board, and then those that have prizes of their own.

    An earlier event may have chosen a board that is no longer on offer. It keeps its winners.
    """
    stored = (board for board in game.boards if board.id == records.options().get(f"{game.id}.prizes"))
    boards = [next(stored, board_choices(game)[0]), *(board for board in game.boards if board.own_prizes)]
    return [board for board in dict.fromkeys(boards) if gives_prizes(records, board)]


def gives_prizes(records: View, board: Board) -> bool:
    """False if the event's options keep this board from having a podium."""
    return board.prizes_if is None or board.prizes_if(records.options())


def contest_of(board: Board) -> str:
    """The name by which a play-off knows its board."""
    return f"{board.game}.{board.id}"


def pupil_rows(records: View, board: Board, year: str = "") -> Iterator[Row]:
    """Best first, ranked among themselves and the vacant places. Only the rows asked for are made."""

    def competes(row: Row) -> bool:
        in_year = not year or year_of(records.class_of(row.player)) == year
        return in_year and records.group_of(row.player) == "pupil"

    return ranked_anew(filter(competes, records.standings(board, with_vacant=True)))


def prize_rows(records: View, board: Board, year: str = "") -> Iterator[Row]:
    rows = played_off(records, contest_of(board), pupil_rows(records, board, year))
    return (row for row in rows if not records.is_vacant(row.player))


def winning_rows(records: View, board: Board, places: int, year: str = "") -> list[Row]:
    """Nobody is named as the last, unless that is a place on the podium."""
    rows = first_places(prize_rows(records, board, year), places)
    if rows and rows[-1].rank > PLACES and not any(islice(prize_rows(records, board, year), len(rows), None)):
        return [row for row in rows if row.rank < rows[-1].rank]
    return rows


def first_places(rows: Iterable[Row], places: int) -> list[Row]:
    """A game without a point wins nothing."""
    return list(takewhile(lambda row: row.rank <= places and row.score > 0, rows))


def ranked_anew(rows: Iterable[Row]) -> Iterator[Row]:
    """Closes the gaps that others have left. Those who shared a rank still do."""
    rank = former = 0
    for place, row in enumerate(rows, start=1):
        if row.rank != former:
            rank, former = place, row.rank
        yield row if rank == former else row._replace(rank=rank)


def played_off(records: View, contest: str, rows: Iterable[Row]) -> Iterator[Row]:
    for bracket in decided_play_offs(records, contest):
        rows = _decided_by(records, bracket, rows)
    return iter(rows)


def _decided_by(records: View, play_off: Bracket, rows: Iterable[Row]) -> Iterator[Row]:
    """A play-off decides a tie only if all who are in that tie took part."""
    place = {records.owner_of(player): rank for rank, player in reversed(play_off.placings)}
    for rank, group in groupby(rows, attrgetter("rank")):
        tied = list(group)
        if all(row.player in place for row in tied):
            tied.sort(key=lambda row: place[row.player])
            order = [place[row.player] for row in tied]
            tied = [row._replace(rank=rank + order.index(place[row.player])) for row in tied]
        yield from tied


def best_pupils(records: View, game: Rules, count: int) -> list[str]:
    rows = islice(prize_rows(records, prize_board(records, game)), count)
    return [row.player for row in rows if row.score > 0]


def tie_at_the_cut(records: View, game: Rules, count: int) -> list[Row]:
    """All who are level with the last of the `best_pupils`, if there is no room for some of them."""
    rows = first_places(prize_rows(records, prize_board(records, game)), count)
    return [row for row in rows if row.rank == rows[-1].rank] if len(rows) > count else []


def seeded(records: View, board: Board, players: Iterable[str]) -> list[str]:
    """Puts players in the order of the board, each once. Those who are level keep their order."""

    def rank(player: str) -> float:
        row = records.row_of(board, player)
        return row.rank if row else float("inf")

    return sorted(dict.fromkeys(players), key=rank)


def class_champions(records: View, game: Rules) -> list[str]:
    """The best pupil of each class that has scored, as far as a bracket has room."""
    champions: dict[str, str] = {}
    for row in prize_rows(records, prize_board(records, game)):
        if row.score > 0 and (player := records.player(row.player)) and player.school_class:
            champions.setdefault(player.school_class, player.id)
    return list(islice(champions.values(), MOST_ENTRANTS))


# These give the teams' rows their texts and their format. They rank no player.
CLASSES = Board("showcase", "classes", rate=lambda _: None, decimals=1)
GROUPS = Board("showcase", "groups", rate=lambda _: None)
TEAM_BOARDS = (CLASSES, GROUPS)

_POINTS_FOR_FIRST = 100
_SMALLEST_CLASS = 10  # Or a stray line in a class list would be a class of one, and unbeatable.
_SIDES = ("pupil", "teacher")
_BEST_OF_A_SIDE = 3


def team_boards(records: View) -> list[Board]:
    """Those that have two teams to compare."""
    there = {CLASSES: len(records.class_sizes()) > 1, GROUPS: records.teachers_play()}
    return [board for board in TEAM_BOARDS if there[board]]


def team_rows(records: View, games: Sequence[Rules], board: Board, t: Texts) -> Sequence[Row]:
    """What may be shown of one of the `TEAM_BOARDS`."""
    if board is CLASSES:
        return class_rows(records, games)
    rows = records.once((GROUPS, *games), lambda: _group_rows(records, games))
    return [row._replace(name=t(f"showcase.groups.{row.player}")) for row in rows]


def class_rows(records: View, games: Sequence[Rules]) -> Sequence[Row]:
    """For the public: at most the better half, and never the last."""
    rows = all_class_rows(records, games)
    lowest_shown = max(1, min(len(rows) // 2, rows[-1].rank - 1)) if rows else 0
    return first_places(rows, lowest_shown)


def all_class_rows(records: View, games: Sequence[Rules]) -> Sequence[Row]:
    """A row's `games` is the number of pupils. It takes two classes to make a list."""
    boards, sizes = _boards(records, games), records.class_sizes()

    def ranked() -> list[Row]:
        points: Counter[str] = Counter()
        for board in boards:
            for row in first_places(pupil_rows(records, board), _POINTS_FOR_FIRST):
                points[records.class_of(row.player)] += _POINTS_FOR_FIRST + 1 - row.rank
        # Rounded first: classes that show the same figure share a rank.
        scores = {c: round(points[c] / max(n, _SMALLEST_CLASS), CLASSES.decimals) for c, n in sizes.items()}
        return _ranked(scores, sizes)

    return records.once((CLASSES, boards), ranked) if len(sizes) > 1 else []


def _group_rows(records: View, games: Sequence[Rules]) -> list[Row]:
    """On each board where both sides have scored, their best meet. So the numbers of a side matter little."""
    points: Counter[str] = Counter()
    for board in _boards(records, games) if records.teachers_play() else ():
        teams = [_best_of(records, board, side) for side in _SIDES]
        size = min(map(len, teams))
        for row in ranked_anew(sorted(row for team in teams for row in team[:size])):
            points[records.group_of(row.player)] += 2 * _BEST_OF_A_SIDE + 1 - row.rank
    return _ranked(points, Counter())


def _boards(records: View, games: Sequence[Rules]) -> tuple[Board, ...]:
    return tuple(board for game in games for board in prize_boards(records, game))


def _best_of(records: View, board: Board, side: str) -> list[Row]:
    rows = records.standings(board, with_vacant=True)
    own = (row for row in rows if row.score > 0 and records.group_of(row.player) == side)
    return list(islice(own, _BEST_OF_A_SIDE))


def _ranked(scores: Mapping[str, float], sizes: Mapping[str, int]) -> list[Row]:
    best_first = sorted(scores.values(), reverse=True)
    rows = (
        Row(best_first.index(score) + 1, team, team, score, sizes[team]) for team, score in scores.items()
    )
    return sorted(rows, key=lambda row: (row.rank, class_order(row.name)))


FINAL = "final"


@dataclass(frozen=True)
class Podium:
    id: str
    """A game's chosen board has the game's id."""
    title: Message
    game: str
    board: Board | None
    """None for the final, whose rows have no score."""
    rows: tuple[Row, ...]
    """Best first. On the classes' podium, a row's player is a class."""
    year: str = ""

    @property
    def players(self) -> list[str]:
        return [row.player for row in self.rows]

    @property
    def rule(self) -> Message | str:
        return Message(f"{self.board.game}.boards.{self.board.id}.rule") if self.board else ""

    @property
    def ties(self) -> list[tuple[Row, ...]]:
        """Those that can be played off. Classes that are level share their place."""
        steps = (tuple(rows) for _, rows in groupby(self.rows, attrgetter("rank")))
        return [step for step in steps if len(step) > 1 and self.board is not CLASSES]


def podiums(records: View, games: Sequence[Rules], places: int = PLACES) -> list[Podium]:
    """Those with somebody on them: the final, the games, the classes, the year groups."""
    return [one for one in _each_podium(records, games, places) if one.rows]


def missing_podiums(records: View, games: Sequence[Rules]) -> list[tuple[Message, Message]]:
    """The title of each podium that an organiser would look for and that is empty, with the reason."""
    missing = []
    for game in games:
        boards = prize_boards(records, game)
        if boards and not any(winning_rows(records, board, PLACES) for board in boards):
            missing.append((Message(f"{game.id}.title"), _why_empty(records, game, boards)))
        for board in game.boards:
            if not gives_prizes(records, board) and records.standings(board):
                missing.append((_title_of(board), Message(f"prizes.off.{game.id}")))
    return missing


def _why_empty(records: View, game: Rules, boards: Sequence[Board]) -> Message:
    if not records.counts().get(game.id):
        return Message("prizes.empty.not_played")
    if any(row.score > 0 for board in boards for row in records.standings(board)):
        return Message("prizes.empty.no_pupil")
    rule = prize_rule(boards[0])
    return Message("prizes.empty.frozen" if records.frozen else "prizes.empty.no_score", rule=rule)


def podium(records: View, games: Sequence[Rules], podium_id: str) -> Podium | None:
    """It may be empty. None if the event has no such podium."""
    return next((one for one in _each_podium(records, games, PLACES) if one.id == podium_id), None)


def was_played_off(records: View, podium: Podium, player: str) -> bool:
    """Whether a play-off has decided the player's place."""
    play_offs = decided_play_offs(records, contest_of(board) if (board := podium.board) else FINAL)
    if not play_offs:
        return False
    places = (row[:2] for row in pupil_rows(records, board, podium.year)) if board else placings(records)
    ranks = {one: rank for rank, one in places}
    tied = {one for one in ranks if ranks[one] == ranks.get(player)}
    return len(tied) > 1 and any(tied <= {*map(records.owner_of, one.seeds)} for one in play_offs)


def prize_rule(board: Board) -> Message:
    texts = f"{board.game}.boards.{board.id}"
    return Message("sheets.poster.rule", board=Message(f"{texts}.title"), rule=Message(f"{texts}.rule"))


def tie_in_words(tied: Sequence[Row]) -> Message:
    return Message("prizes.menu.tie", rank=tied[0].rank, names=", ".join(isolated(row.name) for row in tied))


def _each_podium(records: View, games: Sequence[Rules], places: int) -> Iterator[Podium]:
    if (final := decided_final(records)) and any(game.id == final.game for game in games):
        yield _of_final(records, final)
    yield from _of_games(records, games, places)
    yield _of_classes(records, games)
    if options_of(records).prizes_by_year:
        for year in sorted({year_of(p.school_class) for p in records.players()} - {""}, key=class_order):
            yield from _of_games(records, games, places, year)


def _of_games(records: View, games: Sequence[Rules], places: int, year: str = "") -> Iterator[Podium]:
    for game in games:
        for number, board in enumerate(prize_boards(records, game)):
            own = contest_of(board) if number else game.id
            title = _title_of(board) if number else Message(f"{game.id}.title")
            if year:
                own, title = f"{own}-{year}", Message("final.of_year", game=title, year=year)
            yield Podium(own, title, game.id, board, tuple(winning_rows(records, board, places, year)), year)


def _of_final(records: View, final: Final) -> Podium:
    rows = (Row(rank, player, records.name_of(player), 0, 0) for rank, player in placings(records))
    decided = played_off(records, FINAL, rows)
    kept = tuple(row for row in decided if row.rank <= PLACES and not records.is_vacant(row.player))
    return Podium(FINAL, final.title, final.game, None, kept)


def _of_classes(records: View, games: Sequence[Rules]) -> Podium:
    """The last class is not called up as such, unless all are level."""
    rows = all_class_rows(records, games)
    places = min(PLACES, max(1, rows[-1].rank - 1)) if rows else 0
    title = Message(f"{CLASSES.game}.boards.{CLASSES.id}.title")
    return Podium(CLASSES.id, title, CLASSES.game, CLASSES, tuple(first_places(rows, places)))


def _title_of(board: Board) -> Message:
    game, title = Message(f"{board.game}.title"), Message(f"{board.game}.boards.{board.id}.title")
    return Message("final.of_board", game=game, board=title)
