"""The best of each event. The figures outlast the erasure of the names."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import msgspec

from kiosk.config.texts import Texts
from kiosk.event.events import EventInfo, each_event
from kiosk.event.options import change_options, options_of
from kiosk.records.model import ABOUT_EVENT, Board, Note, Rules
from kiosk.records.records import Records
from kiosk.records.standings.view import View

_KEPT = f"{ABOUT_EVENT}hall_of_fame"
_MOST_NAMES = 3


class Best(NamedTuple):
    board: Board
    score: float
    names: tuple[str, ...] = ()
    """Empty unless the organiser of that event chose to show them, and they have not been erased."""

    def line(self, t: Texts) -> str:
        board, texts = self.board, f"{self.board.game}.boards.{self.board.id}"
        figure = board.figure(t, self.score) + ("" if board.feat else f" {t(f'{texts}.unit')}")
        words = t("events.best", game=t(f"{board.game}.title"), board=t(f"{texts}.title"), figure=figure)
        return t("events.best_by", best=words, names=", ".join(self.names)) if self.names else words


def hall_of_fame(data_dir: Path, games: Sequence[Rules]) -> list[tuple[EventInfo, list[Best]]]:
    """Newest first, without events in which nobody scored. This reads every event, so it takes a moment."""
    found = [(info, best_of(records, games)) for info, records in each_event(data_dir)]
    return [(info, best) for info, best in reversed(found) if best]


def show_names(data_dir: Path, event: str, wanted: bool) -> None:
    """For an event that is put away. May run on any thread."""
    with Records.open(data_dir, threaded=False, event=event) as records:
        change_options(records, hall_of_fame_names=wanted)


def best_of(records: View, games: Sequence[Rules]) -> list[Best]:
    shown = ([board for board in game.boards if board.shown] for game in games)
    boards = [b for of_game in shown for b in of_game if b is of_game[0] or b.own_prizes or b.feat]
    if not records.counts():
        return _kept(records, boards)
    named, found = options_of(records).hall_of_fame_names, []
    for board in boards:
        leaders = list(takewhile(lambda row: row.rank == 1, records.standings(board)[:_MOST_NAMES]))
        if leaders and leaders[0].score > 0:
            found.append(Best(board, leaders[0].score, tuple(row.name for row in leaders if named)))
    return found


def keepsake(records: View, games: Sequence[Rules]) -> list[Note]:
    """What has to be stored for the hall of fame before the results are cleared. It holds no player."""
    figures = {_key(best.board): best.score for best in best_of(records, games)} if records.counts() else {}
    return [Note(topic=_KEPT, body=msgspec.json.encode(figures).decode())] if figures else []


def _kept(records: View, boards: Sequence[Board]) -> list[Best]:
    for note in reversed(records.notes(_KEPT)):
        with suppress(msgspec.DecodeError):
            figures = msgspec.json.decode(note.body, type=dict[str, float])
            return [Best(board, figures[_key(board)]) for board in boards if _key(board) in figures]
    return []


def _key(board: Board) -> str:
    return f"{board.game}.{board.id}"
