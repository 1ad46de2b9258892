"""Approving, renaming and hiding players, and enrolling a class list."""

from collections.abc import Sequence

from kiosk.config.texts import Language
from kiosk.event.classlist.enrol import Enrolment, enrol
from kiosk.event.classlist.reader import Pupil
from kiosk.records.model import Approve, Hide, Player, Rename
from kiosk.records.records import Records
from kiosk.records.standings.view import View


def awaiting_approval(records: View) -> list[Player]:
    return [
        player for player in records.players() if not player.approved and not records.is_hidden(player.id)
    ]


def approve(records: Records, player: str) -> None:
    records.add(Approve(player=player))


def rename(records: Records, player: str, name: str) -> None:
    records.add(Rename(player=player, name=name))


def hide(records: Records, player: str, *, hidden: bool = True) -> None:
    """A hidden player is shown under a nickname."""
    records.add(Hide(player=player, hidden=hidden))


def import_pupils(records: Records, pupils: Sequence[Pupil], language: Language) -> Enrolment:
    """Adds those who are not here yet. Their nicknames are made in `language`."""
    enrolment = enrol(pupils, records, language)
    records.add(*enrolment.records)
    return enrolment
