"""Correcting players, enrolling a class list, and erasing one person."""

from itertools import chain
from pathlib import Path
from typing import get_args

from kiosk.actions.action import Plan, action, ask, tell
from kiosk.actions.arguments import player_called, who
from kiosk.actions.events import after_erasing
from kiosk.config.texts import Message, Problem
from kiosk.event.classlist.enrol import enrol
from kiosk.event.classlist.preview import Preview, preview_class_list
from kiosk.event.classlist.reader import Choices, NameOrder
from kiosk.event.erasing import erasure_of_person, players_called
from kiosk.event.names.spelling import LONGEST, tidy
from kiosk.event.search import GROUPS, school_classes
from kiosk.framework.station import Station
from kiosk.records.model import Approve, Disqualify, Hide, Merge, Move, Player, Record, Regroup, Rename
from kiosk.records.view import View

NAME_ORDERS: tuple[NameOrder, ...] = get_args(NameOrder)

_LONGEST_CLASS = 30


@action("players approve", "helper")
def approve(station: Station, player: Player) -> Plan:
    return Plan([] if player.approved else [Approve(player=player.id)], tell("approve", name=player.name))


@action("players hide", "helper")
def hide(station: Station, player: Player) -> Plan:
    made = [] if station.records.is_hidden(player.id) else [Hide(player=player.id)]
    return Plan(made, tell("hide", name=player.name))


@action("players hide --undo", "helper")
def show(station: Station, player: Player) -> Plan:
    made = [Hide(player=player.id, hidden=False)] if station.records.is_hidden(player.id) else []
    return Plan(made, tell("show", name=player.name))


@action("players disqualify", "helper")
def disqualify(station: Station, player: Player) -> Plan:
    made = [] if station.records.is_disqualified(player.id) else [Disqualify(player=player.id)]
    return Plan(made, tell("disqualify", name=player.name))


@action("players disqualify --undo", "helper")
def admit(station: Station, player: str) -> Plan:
    records = station.records
    owner_of = {one: records.owner_of(one) for one in records.disqualified()}
    meant = player_called(records, player, likely=owner_of.values())
    made = [Disqualify(player=one, disqualified=False) for one in owner_of if owner_of[one] == meant.id]
    return Plan(made, tell("admit", name=meant.name))


@action("players correct", "helper")
def correct(
    station: Station,
    player: Player,
    *,
    name: str | None = None,
    school_class: str | None = None,
    group: str | None = None,
) -> Plan:
    """Changes only what is given and differs, since a new name counts as approved."""
    records, made = station.records, list[Record]()
    if name is not None and name != player.name:
        made.append(Rename(player=player.id, name=_name(name)))
    if school_class is not None and (moved_to := _class(records, school_class)) != player.school_class:
        made.append(Move(player=player.id, school_class=moved_to))
        if group is None and records.group_of(player.id) != "pupil":  # It may have come from the class.
            made.append(Regroup(player=player.id, group=records.group_of(player.id)))
    if group is not None:
        if group not in GROUPS:
            raise Problem("actions.error.bad_group", group=group[:40], known=", ".join(GROUPS))
        made.append(Regroup(player=player.id, group=group))
    return Plan(made, tell("correct"))


@action("players rename", "helper")
def rename(station: Station, player: Player, name: str) -> Plan:
    return correct.function(station, player, name=name)


@action("players move", "helper")
def move(station: Station, player: Player, school_class: str) -> Plan:
    return correct.function(station, player, school_class=school_class)


@action("players merge", "helper")
def merge(station: Station, player: Player, into: Player) -> Plan:
    """`into` gets the games, the disqualification, and if it has no class, the class and the group."""
    records = station.records
    if player.id == into.id:
        raise Problem("actions.error.same_player")
    made: list[Record] = [Merge(player=player.id, into=into.id)]
    if records.is_disqualified(player.id):
        made.append(Disqualify(player=into.id))
    if player.school_class and not into.school_class:
        made.append(Move(player=into.id, school_class=player.school_class))
    groups = [group for one in (into, player) if (group := records.group_of(one.id)) != "pupil"]
    if groups and not into.school_class:
        made.append(Regroup(player=into.id, group=groups[0]))
    question = ask("merge", name=who(records, player), into=who(records, into))
    return Plan(made, tell("merge", name=player.name, into=into.name), question)


@action("erase", undoable=False)
def erase(station: Station, player: str) -> Plan:
    """Also finds a name that is stored but no longer listed, such as one of the rehearsal."""
    records = station.records
    ids = players_called(records, player)
    listed = any(one.id in map(records.owner_of, ids) for one in records.players())
    person = player_called(records, player) if listed or not ids else None
    question = ask("erase", name=who(records, person) if person else records.names()[ids[0]][-1])
    made = erasure_of_person(records, [*ids, *([person.id] if person else [])])
    return Plan(made, tell("erase"), question, after=lambda: after_erasing(station))


def read_class_list(
    file: Path,
    *,
    first_name: str | None = None,
    surname: str | None = None,
    class_column: str | None = None,
    school_class: str | None = None,
    name_order: str | None = None,
    confirm: list[str] = [],  # noqa: B006 - it is only read
) -> Preview:
    """Shows what `import_list` would make of the same arguments. An empty one is no choice."""
    if name_order and name_order not in NAME_ORDERS:
        raise Problem("cli.bad_value", name="'--name-order'", possible=", ".join(NAME_ORDERS))
    typed = (
        one.strip() or None if one else None for one in (first_name, surname, class_column, school_class)
    )
    first_name, surname, class_column, school_class = typed
    order = next((known for known in NAME_ORDERS if known == name_order), None)
    return preview_class_list(file, Choices(first_name, surname, class_column, school_class, order, confirm))


@action("players import")
def import_list(
    station: Station,
    file: Path,
    *,
    dry_run: bool = False,
    first_name: str | None = None,
    surname: str | None = None,
    class_column: str | None = None,
    school_class: str | None = None,
    name_order: str | None = None,
    confirm: list[str] = [],  # noqa: B006 - it is only read
) -> Plan:
    preview = read_class_list(
        file,
        first_name=first_name,
        surname=surname,
        class_column=class_column,
        school_class=school_class,
        name_order=name_order,
        confirm=confirm,
    )
    if preview.problem:
        raise preview.problem
    pupils, listed = len(preview.pupils), [f"{one.name}\t{one.school_class}" for one in preview.pupils]
    remarks = [*chain(*preview.left_out.values()), *preview.warnings, *preview.columns_taken()]
    remarks += [Message("classlist.help.confirming")] if preview.doubtful else []
    if dry_run:
        answer = [*preview.counts(), Message("classlist.dry_run", pupils=pupils)]
        return Plan(answer=answer, output=listed, remarks=remarks)
    enrolment = enrol(preview.pupils, station.records, station.settings.language)
    answer = [Message("classlist.done", pupils=pupils, added=len(enrolment.players)), *preview.counts()]
    return Plan(enrolment.records, [*answer, *enrolment.warnings], output=listed, remarks=remarks)


def _name(typed: str) -> str:
    """The word filter is not asked, since the organiser knows better."""
    name = tidy(typed)
    if len(name) > LONGEST or not any(letter.isalnum() for letter in name):
        raise Problem("actions.error.bad_name", most=LONGEST)
    return name


def _class(records: View, typed: str) -> str:
    """An empty class is none, and "5A" is the class 5a if there is one."""
    typed = " ".join(typed.split())
    if len(typed) > _LONGEST_CLASS or not typed.isprintable():
        raise Problem("actions.error.bad_class", most=_LONGEST_CLASS)
    return next((name for name in school_classes(records) if name.casefold() == typed.casefold()), typed)
