"""Recognises the pupils of another school year, who would all be added again in another class."""

import re
from collections.abc import Iterable, Sequence

from kiosk.config.texts import Problem
from kiosk.event.classlist.reader import Pupil
from kiosk.event.names.spelling import fold, without_initial
from kiosk.records.model import Player
from kiosk.records.standings.view import View

_FEWEST_TO_TELL = 3  # Two classes often share a name or two.


def refuse_next_years_list(added: Sequence[Player], listed: Sequence[Pupil], records: View) -> None:
    """Raises a `Problem` if most of the new pupils are here already, a class lower and not on the list."""
    if count := _moved(added, _everyone(records.players()) - _everyone(listed), years_ago=1):
        raise Problem("events.next_years_list", count=count)


def of_another_year(theirs: Sequence[Player], ours: Sequence[Player]) -> int:
    """How many of their new pupils are ours a class higher or lower, if most of them are; else 0."""
    here = _everyone(ours)
    added = [pupil for pupil in theirs if pupil.school_class and _who(pupil) not in here]
    only_here = here - _everyone(theirs)
    return _moved(added, only_here, years_ago=1) or _moved(added, only_here, years_ago=-1)


def _moved(added: Sequence[Player], gone: set[tuple[str, str]], years_ago: int) -> int:
    count = sum(_who(player, years_ago) in gone for player in added)
    return count if count >= _FEWEST_TO_TELL and count * 2 > len(added) else 0


def _everyone(pupils: Iterable[Player | Pupil]) -> set[tuple[str, str]]:
    return {_who(pupil) for pupil in pupils if pupil.school_class}


def _who(pupil: Player | Pupil, years_ago: int = 0) -> tuple[str, str]:
    then = re.sub(r"[0-9]+", lambda year: str(int(year[0]) - years_ago), pupil.school_class, count=1)
    return fold(without_initial(pupil.name)), fold(then)
