"""Erasing one person, or everything. The question says how far that reaches, and the answer what is left."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from kiosk.actions.action import Extra, Plan, action, ask, player_called, tell, who
from kiosk.actions.events import title
from kiosk.config.texts import Message, Problem
from kiosk.event.events import best_of, list_events, title_of
from kiosk.event.names.spelling import without_initial
from kiosk.event.options import options_of
from kiosk.event.search import comparable, players_called
from kiosk.framework.station import Station
from kiosk.records.folder import EventFolder, delete_copies, event_ids, is_shared, kept_copies
from kiosk.records.model import Claim, Erase, Fame, Player, Record
from kiosk.records.records import Records
from kiosk.records.stamp import wipes_of
from kiosk.records.station import station_id
from kiosk.records.sync.presence import known_stations
from kiosk.records.view import View


class Namesake(NamedTuple):
    """A player of another event."""

    event: str
    title: Message | str
    player: Player

    @property
    def key(self) -> str:
        return f"{self.event}:{self.player.id[:8]}"


def erasure_of_person(records: Records, ids: Collection[str]) -> list[Erase]:
    """Makes the records that erase these players, and every other id of the same person.

    Those are the players whose games have come to them, and namesakes from a cleared rehearsal, who have
    nothing to lose and are probably the same child.
    """
    names, settled = records.names(), records.frozen or records.event_id != event_ids(records.folder)[-1]
    others = {player.id for player in records.players()} - {*ids}

    def first_names(player: str) -> set[str]:
        return {comparable(without_initial(name)) for name in names.get(player, ())}

    own = {name for player in ids for name in first_names(player)}
    gone = (player for player in names if not {player, records.owner_of(player)} & others)
    same = {*ids, *(player for player in gone if first_names(player) & own)}
    # A claimed id may have its name only at another station so far.
    same |= {claim.player for claim in records.facts(Claim) if records.owner_of(claim.player) in same}
    return [Erase(player=player, keeps_place=settled) for player in sorted(same)]


def entries_elsewhere(records: Records, name: str, school_class: str) -> list[Namesake]:
    """The players of other events who may be this person: the same first name, in a class like 5a for 6a."""
    found = []
    for event in other_events(records):
        with suppress(Problem), Records(records.folder, event=event) as other:  # It may be damaged.
            title = title_of(event, options_of(other).name)
            owners = dict.fromkeys(map(other.owner_of, players_called(other, without_initial(name))))
            players = filter(None, map(other.player, owners))
            found += [Namesake(event, title, p) for p in players if _are_alike(p.school_class, school_class)]
    return found


def _are_alike(*classes: str) -> bool:
    return len({re.sub(r"[0-9]", "", one.casefold()) for one in classes} - {""}) < 2


def other_events(records: Records) -> list[str]:
    return [event for event in event_ids(records.folder) if event != records.event_id]


def pupils_of_other_events(records: Records) -> list[View]:
    """The players and the erasures of each other event in which somebody was erased."""
    found = []
    for event in other_events(records):
        with suppress(Problem):
            read = EventFolder(records.folder, event).read
            if read(lambda database: database.of_kinds("erase", "wipe")):
                found.append(View(event, read(lambda database: database.of_kinds("player", "erase", "wipe"))))
    return found


def erasure_of_everyone(records: Records) -> list[Record]:
    """Makes the records that delete all names and games. Options stay, and the hall of fame's scores."""
    wipes, bests = wipes_of(records.stamps), best_of(records, records.games)
    fame = [Fame(game=best.board.game, board=best.board.id, score=best.score) for best in bests]
    return [*fame, *wipes] if wipes else []


@action("erase", undoable=False)
def erase(station: Station, player: str, *, also: list[str] = []) -> Plan:  # noqa: B006 - it is only read
    """Also finds a name that is stored but no longer listed, such as one of the rehearsal.

    An entry of another event may be another child's, so it is erased only if its key is among `also`.
    """
    records = station.records
    ids = players_called(records, player)
    listed = any(one.id in map(records.owner_of, ids) for one in records.players())
    if not ids and (elsewhere := entries_elsewhere(records, player, "")):
        problem = Problem("erasing.only_elsewhere", name=player, event=elsewhere[-1].title)
        problem.for_terminal = _hints(elsewhere)
        raise problem
    person = player_called(records, player) if listed or not ids else None
    name = person.name if person else records.names()[ids[0]][-1]
    elsewhere = entries_elsewhere(records, name, person.school_class if person else "")
    if unknown := {*also} - {one.key for one in elsewhere}:
        raise Problem("actions.error.no_id", id=min(unknown)[:70])
    chosen = [one for one in elsewhere if one.key in also]
    left = [one for one in elsewhere if one not in chosen]
    beyond = _left_at_other_stations(station)

    def finish() -> list[Message]:
        for one in chosen:
            with station.opened_anew(one.event) as other:
                other.records.add(*erasure_of_person(other.records, [one.player.id]))
        return [*(_about("left", one) for one in left), *beyond, *_delete_copies(station)]

    reach = [*(_about("too", one) for one in chosen), *_reach(station)]
    question = ask("erase", *reach, name=who(records, person) if person else name, event=title(station))
    offers = [Extra("also", one.key, _about("offer", one)) for one in left]
    made = erasure_of_person(records, [*ids, *([person.id] if person else [])])
    return Plan(made, tell("erase"), question._replace(extras=offers), after=finish, remarks=_hints(left))


@action("erase --all", undoable=False)
def erase_all(station: Station, *, every_event: bool = False) -> Plan:
    records = station.records
    if not records.folder.exists():  # A mistyped folder must not pass for an erased one.
        raise Problem("actions.error.no_folder", folder=records.folder)
    also = other_events(records) if every_event else []
    events = list_events(records.folder)
    reach = [Message("erasing.event", name=one.title, names=one.names) for one in events if one.id in also]
    # What a game keeps for this station alone, such as a pupil's opponent, may bear a child's name.
    is_current, games = every_event or events[-1].id == records.event_id, [game.id for game in station.games]
    own = [key for key in records.station.keys() if is_current and key.partition(".")[0] in games]  # noqa: SIM118
    reach += [Message("erasing.guests")] if own else []
    figures = {"names": records.people_named(), "results": sum(records.counts().values())}
    beyond = _left_at_other_stations(station)

    def finish() -> list[Message]:
        for event in also:
            with station.opened_anew(event) as other:
                other.records.add(*erasure_of_everyone(other.records))
        for key in own:
            records.station.set(key, None)
        others = (one for one in list_events(records.folder) if one.id != records.event_id)
        left = (Message("events.names_left", name=one.title, id=one.id) for one in others if one.names)
        return [*left, *beyond, *_delete_copies(station)]

    question = ask("erase_all", *reach, *_reach(station), name=title(station), count=len(also) + 1, **figures)
    return Plan(erasure_of_everyone(records), tell("erase_all"), question, after=finish)


def _about(what: str, entry: Namesake) -> Message:
    player = entry.player
    return Message(f"erasing.{what}", name=f"{player.name} {player.school_class}".rstrip(), event=entry.title)


def _hints(entries: list[Namesake]) -> list[Message]:
    return [Message("erasing.hint", event=one.event, id=one.player.id) for one in entries]


def _is_on_the_hub(station: Station) -> bool:
    return bool(station.settings.hub.host) and is_shared(station.records.folder, station.records.event_id)


def _reach(station: Station) -> list[Message]:
    found = [Message("erasing.copy", file=file) for file in kept_copies(station.records.folder)]
    if not _is_on_the_hub(station):
        return [*found, Message("erasing.only_here")]
    names = ", ".join(known_stations(station.records.station))
    return [*found, Message("erasing.stations" if names else "erasing.hub", names=names)]


def _left_at_other_stations(station: Station) -> list[Message]:
    if _is_on_the_hub(station):
        return [Message("erasing.stations_follow")]
    makers = {stamp.source.partition("-")[0] for stamp in station.records.stamps} - {""}
    here = station_id(station.records.folder)
    return [Message("erasing.stations_left")] if any(not here.startswith(one) for one in makers) else []


def _delete_copies(station: Station) -> list[Message]:
    """Names those that could not be deleted."""
    delete_copies(station.records.folder)
    return [Message("erasing.copy_left", file=file) for file in kept_copies(station.records.folder)]
