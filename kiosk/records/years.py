"""Tells one school year's records from another's, where both have the same event id.

That happens wherever nobody starts an event. Mixing them would give one child another's points or erasure,
because next year's Lena of 5a gets the same id as this year's.
"""

import re
from collections.abc import Collection, Iterable
from datetime import date, datetime
from statistics import median_low

from kiosk.config.texts import Message
from kiosk.records.model import LASTING, Action, Player, Result, Wipe
from kiosk.records.stamp import Erasures, Stamp
from kiosk.records.view import View

Pupils = set[tuple[str, str]]
"""The first name and the class of each."""

FEWEST_TO_TELL = 3  # Two classes often share a name or two.
_DAYS_APART = 150  # More than lies between a rehearsal and its day.
_DAYS_TO_NEXT_YEAR = 270
_LAST_GAMES = 50  # Enough that one station's wrong clock does not decide.


def are_of_two_years(theirs: Collection[Stamp], ours: Collection[Stamp], *, by_date: bool = True) -> bool:
    """A shared record decides first, then the class lists. Dates come last, since a clock may be wrong."""
    if share_a_record(theirs, ours):
        return False
    wiped = Erasures(one for one in (*theirs, *ours) if isinstance(one.record, Wipe))
    theirs, ours = ([one for one in stamps if not wiped.hit(one)] for stamps in (theirs, ours))
    there, here = _pupils(theirs), _pupils(ours)
    if moved_up(there, here) or moved_up(here, there):
        return True
    classes = {group for _, group in there} & {group for _, group in here}
    comparable = min(sum(group in classes for _, group in pupils) for pupils in (there, here))
    # One pupil is enough if a mistake would erase her classmate.
    erased = Erasures([*theirs, *ours]).players
    if comparable >= (1 if any(one.record.id in erased for one in (*theirs, *ours)) else FEWEST_TO_TELL):
        return len(there & here) * 2 < comparable
    their_day, our_day = _day(theirs), _day(ours)
    return bool(by_date and their_day and our_day and abs(their_day - our_day).days > _DAYS_APART)


def share_a_record(theirs: Iterable[Stamp], ours: Iterable[Stamp]) -> bool:
    return not _origins(theirs).isdisjoint(_origins(ours))


def moved_up(later: Pupils, earlier: Pupils) -> bool:
    """Whether most pupils are in both, but a class higher in the `later`."""
    classes, left = {group for _, group in earlier}, earlier - later
    then = [(name, class_before(group)) for name, group in later - earlier if class_before(group) in classes]
    count = sum(pupil in left for pupil in then)
    return count >= FEWEST_TO_TELL and count * 2 > len(then) and count > len(later & earlier)


def class_before(school_class: str) -> str:
    """Makes 5a of 6a."""
    return re.sub(r"[0-9]+", lambda year: str(int(year[0]) - 1), school_class, count=1)


def pupil_key(name: str, school_class: str) -> tuple[str, str]:
    """Leaves out what differs from one list to the next: second names, initials, and the zero of 05a."""
    return name.casefold().partition(" ")[0], school_class.casefold().replace(" ", "").lstrip("0")


def last_years_games(records: View, today: date) -> list[Message]:
    """Tells the organiser if the event seems to be over, before this year's children play in it."""
    last = records.once(last_years_games, lambda: _days_of(one.at for one in records.results(_LAST_GAMES)))
    is_over = last and (today - max(last)).days > _DAYS_TO_NEXT_YEAR
    return [Message("events.old_games", day=max(last).isoformat())] if is_over else []


def time_of(label: str) -> datetime | None:
    """Reads the `at` of a record."""
    try:
        time = datetime.fromisoformat(label).replace(tzinfo=None)
    except ValueError:
        return None
    return time if time.year >= 1900 else None  # Spreadsheets know no earlier dates.


def _days_of(labels: Iterable[str]) -> list[date]:
    return [time.date() for time in map(time_of, labels) if time]


def _origins(stamps: Iterable[Stamp]) -> set[tuple[str, int]]:
    """Leaves out what two years can share: what outlasts erasing, and converted pupils, whose clock is 0."""
    return {(one.source, one.clock) for one in stamps if one.clock and not isinstance(one.record, LASTING)}


def _pupils(stamps: Iterable[Stamp]) -> Pupils:
    players = (one.record for one in stamps if isinstance(one.record, Player))
    return {pupil_key(player.name, player.school_class) for player in players if player.school_class}


def _day(stamps: Collection[Stamp]) -> date | None:
    """The day in the middle of the games, or without games that on which the class list was read."""
    played = (one.record.at for one in stamps if isinstance(one.record, Result))
    actions = (one.record for one in stamps if isinstance(one.record, Action))
    days = _days_of(played) or _days_of(action.at for action in actions if action.name == "import_list")
    return median_low(days) if days else None
