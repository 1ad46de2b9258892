"""Exchanges that end: for `kiosk sync`, and for events that are put away."""

import threading
from contextlib import closing

from kiosk.config.settings import Hub
from kiosk.config.texts import Problem
from kiosk.records.imports import names_no_import
from kiosk.records.records import Records
from kiosk.records.storage.background import Pace
from kiosk.records.storage.event_list import event_ids, folder_of
from kiosk.records.storage.folder import Folder
from kiosk.records.storage.union import Union
from kiosk.records.sync import attendance
from kiosk.records.sync.backlog import Backlog
from kiosk.records.sync.connection import Connection, HubTrouble
from kiosk.records.sync.exchange import Exchange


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
    return _exchange(records.union, backlog, hub, None)


def send_late_changes(records: Records, hub: Hub, stop: threading.Event) -> None:
    """An event that is put away can still gain a last game or an erasure, which its hub has to learn."""
    for event in event_ids(records.folder):
        folder = folder_of(records.folder, event)
        union = Union(Folder(folder, kiosk=False), records.games, lambda: None, Pace(5, threaded=True), event)
        backlog = Backlog(union, folder, hub)
        if event != records.event_id and backlog.knows_the_hub and backlog.count():
            _exchange(union, backlog, hub, stop)


def _exchange(union: Union, backlog: Backlog, hub: Hub, stop: threading.Event | None) -> Exchange:
    with closing(Connection(hub, stop)) as connection:
        exchange = Exchange(union, connection)
        while exchange.busy:
            exchange.step()
    if exchange.unsent:
        raise HubTrouble("unreachable", "drops", hub, exchange.unsent)
    backlog.sent_up_to(exchange.cursor)
    return exchange
