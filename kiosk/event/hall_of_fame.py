"""The best of each event. The figures outlast the erasure of the names."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from kiosk.config.texts import Problem, Texts
from kiosk.event.events import EventInfo, describe
from kiosk.event.options import options_of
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
        board, figure = self.board, self.board.figure(t, self.score)
        return figure if board.feat else f"{figure} {t(f'{board.game}.boards.{board.id}.unit')}"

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
            info, best = _read(data_dir, event, _boards(games), state)
            found += [(info._replace(current=event == events[-1]), best)] if best else []
    return found


@lru_cache(maxsize=32)
def _read(
    data_dir: Path, event: str, boards: tuple[Board, ...], _state: object
) -> tuple[EventInfo, list[Best]]:
    with Records(data_dir, event=event) as records:
        return describe(records, current=False), _best_of(records, boards)


def _boards(games: Sequence[Rules]) -> tuple[Board, ...]:
    shown = ([board for board in game.boards if board.shown] for game in games)
    return tuple(b for of_game in shown for b in of_game if b is of_game[0] or b.own_prizes or b.feat)


def _best_of(records: View, boards: Sequence[Board]) -> list[Best]:
    """The leaders of each board, unless a better score was kept from before everything was erased."""
    named, kept, found = options_of(records).hall_of_fame_names, records.facts(Fame), []
    for board in boards:
        leaders = list(takewhile(lambda row: row.rank == 1, records.standings(board)[:_MOST_NAMES]))
        bests = [Best(board, row.score, tuple(row.name for row in leaders if named)) for row in leaders[:1]]
        bests += [Best(board, one.score) for one in kept if (one.game, one.board) == (board.game, board.id)]
        if bests := [best for best in bests if best.score > 0]:
            found.append((min if board.lowest_wins else max)(bests, key=lambda best: best.score))
    return found


def keepsake(records: View, games: Sequence[Rules]) -> list[Fame]:
    """What has to be stored for the hall of fame before the results are erased. It holds no player."""
    bests = _best_of(records, _boards(games))
    return [Fame(game=best.board.game, board=best.board.id, score=best.score) for best in bests]
