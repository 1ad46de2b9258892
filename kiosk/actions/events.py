"""An event as a whole: its options, starting the next, and taking in backups."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec

from kiosk.actions.action import Plan, action, ask, tell
from kiosk.config import languages
from kiosk.config.texts import Message, Problem, reason_for
from kiosk.event.events import event_for, has_year, id_for, start_event, title_of
from kiosk.event.logo import logo_from
from kiosk.event.options import checked_option
from kiosk.event.prizes.podiums import board_choices, podiums
from kiosk.event.saving import news_among, other_event, stamps_to_mix
from kiosk.framework.station import Station
from kiosk.records.backups import read_backup
from kiosk.records.folder import FIRST_EVENT, EventFolder, check_known
from kiosk.records.model import EVENT_ID, Logo, Option, PutAway, Record, Undo
from kiosk.records.stamp import Stamp, intakes_of
from kiosk.records.view import View

_Winners = dict[str, set[tuple[int, str]]]
"""By the title of each podium, its ranks and players."""

CAME_FROM = "came_from"
"""The option in which a change of event notes where undoing it leads."""


@action("event set")
def choose(station: Station, *, logo: Path | None = None, no_logo: bool = False, **options: str) -> Plan:
    stored = {**msgspec.to_builtins(station.settings.options), **station.records.options()}
    chosen = [_option(station, name, value.strip()) for name, value in options.items()]
    made: list[Record] = [one for one in chosen if one.value != stored.get(one.name)]
    if logo or no_logo:
        made.append(Logo(png=logo_from(_content(logo)) if logo else b""))
    return Plan(made, tell("choose"))


@action("event new", changes_event=True)
def new(station: Station, name: str, *, hall_of_fame_names: bool = False, prizes: str = "") -> Plan:
    """Stores no option that was not asked for, so the defaults hold however an event was started."""
    records, name = station.records, " ".join(name.split())
    event, chosen = event_for(records, name), _prize_boards(station, prizes)
    chosen += [Option(name="hall_of_fame_names", value=True)] if hall_of_fame_names else []
    if event == records.event_id:  # An organiser may well start it at every station.
        return Plan(answer=[Message("events.already_current", name=name, id=event)])
    answer = tell("new", name=name, id=event)
    remarks = [] if records.is_blank else [Message("events.put_away", id=records.event_id)]
    if event != id_for(name):
        answer.append(Message("events.name_reused", id=event))
    elif not has_year(name):
        answer.append(Message("events.year_added"))
    question = ask("new", name=name, last=title(station), count=sum(records.counts().values()))
    start = partial(start_event, records, name, station.settings.event)
    return Plan([_way_back(records), *chosen], answer, question, before=start, remarks=remarks)


@action("event resume", changes_event=True)
def resume(station: Station, id: str) -> Plan:
    check_known(station.records.folder, id)
    return _moving(station, id)


@action("event join", changes_event=True)
def join(station: Station, id: str) -> Plan:
    """Goes to an event that other stations are at, and that this one may not have yet."""
    if not re.match(EVENT_ID, id):
        raise Problem("actions.error.no_id", id=id[:40])
    return _moving(station, id, asks=True)


@action("merge")
def take_in(station: Station, files: list[Path], *, anyway: bool = False, leave_out: bool = False) -> Plan:
    """A station on which nothing has happened yet joins the backups' event."""
    records, answer = station.records, list[Message]()
    backups = {file: read_backup(file, station.games) for file in files}
    events = {backup.event_id for backup in backups.values()}
    event = events.pop() if events else FIRST_EVENT
    joins = not (anyway or events) and event != FIRST_EVENT and records.follows and records.is_blank
    stamps, undos = list[Stamp](), set[str]()
    for file, backup in backups.items():
        other = None if joins else other_event(records, file, backup)
        if other and not (anyway or leave_out):
            raise other
        if other and not anyway:
            answer.append(Message("actions.take_in.left_out", theirs=other.values["theirs"]))
        else:
            here = event if joins else records.event_id
            stamps += stamps_to_mix(backup) if other else _stamps_for(here, backup)
            undos |= records.withdrawals(backup)  # What was taken in before and undone counts again.
    made = [*intakes_of(news_among(stamps, records)), *(Undo(target=undo) for undo in sorted(undos))]
    answer += [Message("events.joined", id=event)] if joins else []
    move = partial(records.move_to, event) if joins else tuple
    return Plan(made, answer, before=move, after=partial(_store, station, stamps, _winners(station)))


def title(station: Station) -> Message | str:
    return title_of(station.records.event_id, station.settings.event)


def _way_back(records: View) -> Option:
    return Option(name=CAME_FROM, value=records.event_id)


def _moving(station: Station, event: str, *, asks: bool = False) -> Plan:
    records, answer = station.records, tell("resume", id=event)
    if event == records.event_id:
        return Plan(answer=answer)
    question = ask("join", name=title_of(event, "")) if asks else None
    return Plan([_way_back(records)], answer, question, before=lambda: records.move_to(event))


def _stamps_for(event: str, backup: View) -> list[Stamp]:
    """If the backup has this event under another id, its changes of event would lead astray here."""
    changes = new.name, resume.name, join.name
    moves = {one.action.id for one in backup.history() if one.action.name in changes}
    own = (one for one in backup.stamps if not (isinstance(one.record, PutAway) or one.record.id in moves))
    return list(backup.stamps if backup.event_id == event else own)


def _winners(station: Station) -> _Winners:
    found = podiums(station.records, station.games)
    return {station.t.say(one.title): {(row.rank, row.player) for row in one.rows} for one in found}


def _store(station: Station, stamps: Sequence[Stamp], before: _Winners) -> list[Message]:
    records = station.records
    added = EventFolder(records.folder, records.event_id).store(stamps) if stamps else 0
    records.catch_up()
    total = Message("records.merge.total", count=sum(records.counts().values()))
    answer, after = tell("take_in", new=added, known=len(stamps) - added, total=total), _winners(station)
    changed = ", ".join(title for title in before | after if before.get(title) != after.get(title))
    return [*answer, Message("actions.take_in.podiums", podiums=changed)] if changed else answer


def _option(station: Station, name: str, typed: str) -> Option:
    offered = {option.name: option.values for game in station.games for option in game.options}
    offered |= {f"{game.id}.prizes": tuple(one.id for one in board_choices(game)) for game in station.games}
    lists = {"games": [game.id for game in station.games], "languages": languages.available()}
    if name in offered:
        for value in offered[name]:
            if str(value).lower() == typed.lower():
                return Option(name=name, value=value)
        possible = ", ".join(str(value).lower() for value in offered[name])
        raise Problem("cli.bad_value", name=name, possible=possible)
    if name in lists:
        wanted = list(dict.fromkeys(word.strip() for word in typed.split(",")))
        # Another station may have chosen a language of its own.
        if not {*wanted} <= {*lists[name], *getattr(station.settings.options, name)}:
            raise Problem("actions.error.at_least_one", name=name, possible=", ".join(lists[name]))
        return checked_option(name, wanted)
    empty = {"erase_on": None, "prizes_by_year": False, "hall_of_fame_names": False}
    return checked_option(name, typed or empty.get(name, ""))


def _prize_boards(station: Station, prizes: str) -> list[Option]:
    if prizes not in ("", "ladder", "totals"):
        raise Problem("cli.bad_value", name="'--prizes'", possible="ladder, totals")
    return [
        Option(name=f"{game.id}.prizes", value=(game.ladder if prizes == "ladder" else game.boards[0]).id)
        for game in station.games
        if prizes and game.ladder
    ]


def _content(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise Problem("actions.error.cannot_read", file=file, reason=reason_for(error)) from error
