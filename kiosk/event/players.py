"""Finding and correcting players, and enrolling a class list."""

from collections.abc import Sequence
from typing import get_args

from kiosk.config.texts import Language, Problem
from kiosk.event.classes import class_order
from kiosk.event.classlist.enrol import Enrolment, enrol
from kiosk.event.classlist.reader import Pupil
from kiosk.event.names.spelling import LONGEST, fold, tidy
from kiosk.records.model import Approve, Disqualify, Hide, Merge, Move, Player, PlayerGroup, Regroup, Rename
from kiosk.records.records import Records
from kiosk.records.standings.view import View

GROUPS: tuple[PlayerGroup, ...] = get_args(PlayerGroup)
_LONGEST_CLASS = 30


def find_players(records: View, text: str = "") -> list[Player]:
    """All in whose name, nickname or class each word of the text occurs, whether they have played or not."""
    words = [fold(word) or word for word in text.split()]

    def fits(player: Player) -> bool:
        known = " ".join(map(fold, (player.name, records.name_of(player.id), player.school_class)))
        return all(word in known for word in words)

    found = filter(fits, records.players())
    return sorted(found, key=lambda player: (fold(player.name), class_order(player.school_class)))


def school_classes(records: View) -> list[str]:
    return sorted({player.school_class for player in records.players()} - {""}, key=class_order)


def awaiting_approval(records: View) -> list[Player]:
    return [
        player for player in records.players() if not player.approved and not records.is_hidden(player.id)
    ]


def approve(records: Records, player: str) -> None:
    records.add(Approve(player=player))


def rename(records: Records, player: str, name: str) -> None:
    records.add(Rename(player=player, name=name))


def rename_as_typed(records: Records, player: str, typed: str) -> None:
    """For a name from a keyboard. The word filter is not asked, since the organiser knows better."""
    _require(records, player)
    name = tidy(typed)
    if len(name) > LONGEST or not any(letter.isalnum() for letter in name):
        raise Problem("web.player.bad_name", most=LONGEST)
    rename(records, player, name)


def hide(records: Records, player: str, *, hidden: bool = True) -> None:
    """A hidden player is shown under a nickname."""
    records.add(Hide(player=player, hidden=hidden))


def move(records: Records, player: str, school_class: str) -> None:
    """Their games go with them. An empty class is none, and "5A" is the class 5a if there is one."""
    _require(records, player)
    typed = " ".join(school_class.split())
    if len(typed) > _LONGEST_CLASS or not typed.isprintable():
        raise Problem("prizes.error.bad_class", most=_LONGEST_CLASS)
    known = (name for name in school_classes(records) if name.casefold() == typed.casefold())
    records.add(Move(player=player, school_class=next(known, typed)))


def set_group(records: Records, player: str, group: str) -> None:
    """Teachers and guests stay on the boards, but win none of the pupils' prizes."""
    _require(records, player)
    if group not in GROUPS:
        raise Problem("prizes.error.bad_group", group=group, known=", ".join(GROUPS))
    records.add(Regroup(player=player, group=group))


def merge(records: Records, player: str, into: str) -> None:
    """Two entries are one person: `into` gets the games of `player`, who is no longer listed."""
    _require(records, player, into)
    if records.owner_of(into) == records.owner_of(player):
        raise Problem("prizes.error.same_player")
    records.add(Merge(player=records.owner_of(player), into=records.owner_of(into)))


def disqualify(records: Records, player: str, disqualified: bool = True) -> None:
    """Takes a player off all boards and prizes. Their games stay stored, so it can be undone."""
    _require(records, player)
    owner = records.owner_of(player)
    barred = [other for other in records.disqualified() if records.owner_of(other) == owner]
    meant = [player] if disqualified else barred
    records.add(*(Disqualify(player=one, disqualified=disqualified) for one in meant))


def import_pupils(records: Records, pupils: Sequence[Pupil], language: Language) -> Enrolment:
    """Adds those who are not here yet. Their nicknames are made in `language`."""
    enrolment = enrol(pupils, records, language)
    records.add(*enrolment.records)
    return enrolment


def _require(records: View, *players: str) -> None:
    if not all(map(records.player, players)):
        raise Problem("prizes.error.no_such_player")
