"""Recognises the list of the next school year, which would add every pupil again, a class higher."""

import re
from collections.abc import Sequence

from kiosk.config.texts import Problem
from kiosk.event.classlist.reader import Pupil
from kiosk.event.names.spelling import fold, without_initial
from kiosk.records.model import Player
from kiosk.records.standings.view import View

_FEWEST_TO_TELL = 3  # Two classes often share a name or two.


def refuse_next_years_list(added: Sequence[Player], listed: Sequence[Pupil], records: View) -> None:
    """Raises a `Problem` if most of the new pupils are here already, a class lower and not on the list."""
    here = {_who(player.name, player.school_class) for player in records.players() if player.school_class}
    gone = here - {_who(pupil.name, pupil.school_class) for pupil in listed}
    moved_up = sum(_who(player.name, player.school_class, years_ago=1) in gone for player in added)
    if moved_up >= _FEWEST_TO_TELL and moved_up * 2 > len(added):
        raise Problem("events.next_years_list", count=moved_up)


def _who(name: str, school_class: str, years_ago: int = 0) -> tuple[str, str]:
    then = re.sub(r"[0-9]+", lambda year: str(int(year[0]) - years_ago), school_class, count=1)
    return fold(without_initial(name)), fold(then)
