"""The best of each event. The figures outlast the erasure of the names."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kiosk.config.texts import Problem, Texts
from kiosk.event.events import EventInfo, describe
from kiosk.event.options import options_of
from kiosk.event.prizes.places import gives_prizes, prize_boards
from kiosk.records.boards import Board, Rules
from kiosk.records.folder import EventFolder, event_ids
from kiosk.records.model import Fame
from kiosk.records.records import Records
from kiosk.records.view import View

_MOST_NAMES = 3


class Best(NamedTuple):
    board: Board
    score: float
    names: tuple[str, ...] = ()
    """Empty unless the organiser of that event chose to show them, and they have not been erased."""

    def figure(self, t: Texts) -> str:
        return self.board.in_words(t, self.score)

    def line(self, t: Texts) -> str:
        game, board = t(f"{self.board.game}.title"), t(f"{self.board.game}.boards.{self.board.id}.title")
        words = t("events.best", game=game, board=board, figure=self.figure(t))
        return t("events.best_by", best=words, names=", ".join(self.names)) if self.names else words


def hall_of_fame(
    data_dir: Path, games: Sequence[Rules], *, but: str = ""
) -> list[tuple[EventInfo, list[Best]]]:
    """Newest first, without events in which nobody scored or that cannot be read.

    This reads every event that has changed since the last call, so it can take a moment.
    """
    found, events = [], event_ids(data_dir)
    for event in reversed([one for one in events if one != but]):
        with suppress(Problem):
            state = EventFolder(data_dir, event).fingerprint()
            info, best = _read(data_dir, event, tuple(games), state)
            found += [(info._replace(current=event == events[-1]), best)] if best else []
    return found


@lru_cache(maxsize=32)
def _read(
    data_dir: Path, event: str, games: tuple[Rules, ...], _state: object
) -> tuple[EventInfo, list[Best]]:
    with Records(data_dir, event=event) as records:
        return describe(records, current=False), _best_of(records, games)


def _famous_boards(records: View, game: Rules) -> list[Board]:
    """The leaderboard, those that gave the event's prizes, and one that tells the greatest feat."""
    boards = prize_boards(records, game)
    boards += [board for board in game.boards[:1] if board.shown and gives_prizes(records, board)]
    if not any(board.feat for board in boards):
        boards += [board for board in game.boards if board.feat][-1:]
    return boards


def _best_of(records: View, games: Sequence[Rules]) -> list[Best]:
    """The leaders of the famous boards, unless a better score was kept from before everything was erased."""
    named, kept, found = options_of(records).hall_of_fame_names, records.facts(Fame), []
    famous = [board for game in games for board in _famous_boards(records, game)]
    for board in (board for game in games for board in game.boards):
        top = records.standings(board, with_vacant=True)[:_MOST_NAMES] if board in famous else []
        names = [row.name for row in top if named and row.rank == 1 and not records.is_vacant(row.player)]
        bests = [Best(board, row.score, tuple(names)) for row in top[:1]]
        bests += [Best(board, one.score) for one in kept if (one.game, one.board) == (board.game, board.id)]
        if bests := [best for best in bests if best.score > 0]:
            found.append((min if board.lowest_wins else max)(bests, key=lambda best: best.score))
    return found


def keepsake(records: View, games: Sequence[Rules]) -> list[Fame]:
    """What has to be stored for the hall of fame before the results are erased. It holds no player."""
    bests = _best_of(records, games)
    return [Fame(game=best.board.game, board=best.board.id, score=best.score) for best in bests]
