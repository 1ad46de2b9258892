"""One event after the other: starting the next, looking at earlier ones, and their hall of fame."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii

from kiosk.config.texts import Message, Problem, Texts
from kiosk.event.names.spelling import without_umlauts
from kiosk.event.options import checked_option, options_of
from kiosk.event.prizes.podiums import gives_prizes, prize_boards
from kiosk.records.boards import Board, Rules
from kiosk.records.folder import FIRST_EVENT, EventFolder, event_ids
from kiosk.records.model import Fame, Wipe
from kiosk.records.records import Records
from kiosk.records.view import View

_LONGEST_ID = 40
_MOST_NAMES = 3
_YEAR = re.compile(r"(?<![0-9])20[0-9]{2}(?![0-9])")


class EventInfo(NamedTuple):
    id: str
    name: str
    """Empty if the organiser has given none."""
    current: bool
    results: int
    names: int
    """How many players' names are still stored."""
    erase_on: date | None
    hall_of_fame_names: bool
    unused: bool
    """Nobody was ever entered in it."""

    @property
    def title(self) -> Message | str:
        return title_of(self.id, self.name)


_Summary = tuple[EventInfo, list["Best"]]


def title_of(event: str, name: str) -> Message | str:
    return name or (Message("events.unnamed") if event == FIRST_EVENT else event)


def start_event(records: Records, name: str, old_name: str = "") -> None:
    """Puts the current event away. Afterwards `records` are those of the new one.

    The event that is put away keeps `old_name`, which the settings file may have given it.
    """
    if (event := event_for(records, name)) != records.event_id:
        if old_name and not options_of(records).name and not records.is_blank:
            records.add(checked_option("name", " ".join(old_name.split())))
        records.move_to(event, checked_option("name", name))


def event_for(records: Records, name: str) -> str:
    """Returns the id that starting an event of this name leads to, which may be the current one."""
    try:
        checked_option("name", name or None)
    except Problem:
        raise Problem("events.bad_name") from None
    # The clock has no say, since it may be a year off. So next year's event needs a name of its own.
    current = options_of(records).name
    if id_for(name) == records.event_id or (current and id_words(name) == id_words(current)):
        return records.event_id
    # An event in which nobody was ever entered, such as one whose start was undone, is used again.
    used = {*event_ids(records.folder)} - {one.id for one in past_events(records.folder) if one.unused}
    wanted = id_for(name)
    return next(one for one in chain([wanted], (f"{wanted}-{n}" for n in count(2))) if one not in used)


def has_year(name: str) -> bool:
    return bool(_YEAR.search(name))


def id_for(name: str) -> str:
    """Stations that are given the same name arrive at the same id, with no network between them.

    A name without a year gets this one, or next year's project day would be the same event.
    """
    return id_words(name) + ("" if has_year(name) else f"-{date.today().year}")


def id_words(name: str) -> str:
    words = "-".join(re.findall(r"[a-z0-9]+", anyascii(without_umlauts(name.casefold())).lower()))
    if not 0 < len(words) <= _LONGEST_ID:
        words = words[:_LONGEST_ID] + sha256((words or name).encode()).hexdigest()[:6]
    return words


def past_events(data_dir: Path) -> list[EventInfo]:
    """Newest first, without a first event in which nothing ever happened. It waits for the disk."""
    return [info for info, _ in _read_all(data_dir, event_ids(data_dir)[:-1], ())]


def _read_all(data_dir: Path, events: list[str], games: tuple[Rules, ...]) -> list[_Summary]:
    found = []
    for event in reversed(events):
        with suppress(Problem):  # A damaged old event must not keep anyone from today's.
            found += _read(data_dir, event, games, EventFolder(data_dir, event).fingerprint())
    return found


@lru_cache(maxsize=64)
def _read(data_dir: Path, event: str, games: tuple[Rules, ...], _fingerprint: object) -> list[_Summary]:
    with Records(data_dir, event=event) as records:
        return [] if records.is_blank else [(describe(records, current=False), best_of(records, games))]


def list_events(data_dir: Path) -> list[EventInfo]:
    """The current event is the last."""
    with Records(data_dir) as records:
        return [*reversed(past_events(data_dir)), describe(records, current=True)]


def due_for_erasing(events: list[EventInfo], today: date) -> list[EventInfo]:
    """Those that still hold names on the day that their privacy notice promised."""
    return [event for event in events if event.names and event.erase_on and event.erase_on <= today]


def describe(records: Records, *, current: bool) -> EventInfo:
    options, results = options_of(records), sum(records.counts().values())
    names, chosen = records.people_named(), (options.erase_on, options.hall_of_fame_names)
    unused = not (names or results or records.facts(Wipe))
    return EventInfo(records.event_id, options.name, current, results, names, *chosen, unused)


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


def hall_of_fame(data_dir: Path, games: Sequence[Rules], *, but: str = "") -> list[_Summary]:
    """Newest first, without events in which nobody scored or that cannot be read.

    This reads every event that has changed since the last call, so it can take a moment.
    """
    events = event_ids(data_dir)
    found = _read_all(data_dir, [one for one in events if one != but], tuple(games))
    return [(info._replace(current=info.id == events[-1]), best) for info, best in found if best]


def _famous_boards(records: View, game: Rules) -> list[Board]:
    """The leaderboard, those that gave the event's prizes, and one that tells the greatest feat."""
    boards = prize_boards(records, game)
    boards += [board for board in game.boards[:1] if board.shown and gives_prizes(records, board)]
    if not any(board.feat for board in boards):
        boards += [board for board in game.boards if board.feat][-1:]
    return boards


def best_of(records: View, games: Sequence[Rules]) -> list[Best]:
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
