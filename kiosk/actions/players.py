"""Approving, hiding, correcting and merging players."""

from kiosk.actions.action import Plan, action, ask, player_called, tell, who
from kiosk.config.texts import Message, Problem
from kiosk.event.names.spelling import LONGEST, tidy
from kiosk.event.search import GROUPS, school_classes
from kiosk.framework.station import Station
from kiosk.records.model import Approve, Disqualify, Hide, Merge, Move, Player, Record, Regroup, Rename
from kiosk.records.view import View

_LONGEST_CLASS = 30
_TEACHERS_TITLES = ("Frau ", "Herr ", "Mrs ", "Mrs. ")  # Children like to call themselves Mr or Dr.


@action("players approve", "helper")
def approve(station: Station, player: Player) -> Plan:
    made: list[Record] = [] if player.approved else [Approve(player=player.id)]
    if made and player.name.startswith(_TEACHERS_TITLES) and station.records.group_of(player.id) == "pupil":
        made.append(Regroup(player=player.id, group="teacher"))
        return Plan(made, [Message("actions.approve.teacher", name=player.name)])
    return Plan(made, tell("approve", name=player.name))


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
    both = {"name": who(records, player), "into": who(records, into)}
    return Plan(made, tell("merge", **both), ask("merge", **both))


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
