"""Exchanges that end: for `kiosk sync`, and for events that are put away."""

import threading
from contextlib import closing

from kiosk.config.settings import Hub
from kiosk.config.texts import Problem
from kiosk.records.imports import names_no_import
from kiosk.records.model import new_id
from kiosk.records.records import Records
from kiosk.records.storage.event_list import event_ids, folder_of
from kiosk.records.storage.union import Union
from kiosk.records.sync import attendance
from kiosk.records.sync.backlog import Backlog
from kiosk.records.sync.connection import Connection, HubTrouble
from kiosk.records.sync.exchange import Exchange

CHANGED = "changed/"
"""Below this topic, a random word tells the stations that an event which is put away has news."""


def meet_the_others(records: Records, hub: Hub) -> list[str]:
    """Joins their event if nothing has happened here yet. Returns the other events that the hub has."""
    with closing(Connection(hub)) as connection:
        others = attendance.Attendance(records)
        connection.subscribe([attendance.TOPICS])
        others.hear(connection.collect())
        if others.join_if_blank():
            records.follow()
        attendance.Attendance(records).announce(connection)
        connection.collect()
    return [event for event in others.other_events() if event != records.event_id]


def exchange_once(records: Records, hub: Hub) -> Exchange:
    """Returns when all that the hub keeps is stored here, and the hub has confirmed all that is here."""
    backlog = Backlog(records.union, folder_of(records.folder, records.event_id), hub)
    if not backlog.knows_the_hub and any(names_no_import(one.record) for one in records.snapshot().stamps):
        raise Problem("sync.erased_trial", folder=records.folder)  # Its markers would hit the first release.
    put_away = records.event_id != event_ids(records.folder)[-1]
    return exchange_to_the_end(records.union, backlog, hub, put_away=put_away)


def exchange_to_the_end(
    union: Union, backlog: Backlog, hub: Hub, stop: threading.Event | None = None, *, put_away: bool
) -> Exchange:
    with closing(Connection(hub, stop)) as connection:
        exchange = Exchange(union, connection)
        while exchange.busy:
            exchange.step()
        if put_away and exchange.sent:
            connection.keep(CHANGED + union.event, new_id().encode())
            connection.collect()
    if exchange.unsent:
        raise HubTrouble("unreachable", "drops", hub, exchange.unsent)
    backlog.sent_up_to(exchange.cursor)
    return exchange
