"""An event that is put away can still gain a last game or an erasure, which the other stations need."""

import threading

from kiosk.config.settings import Hub
from kiosk.records.records import Records
from kiosk.records.storage.background import Pace
from kiosk.records.storage.event_list import event_ids, folder_of
from kiosk.records.storage.folder import Folder
from kiosk.records.storage.union import Union
from kiosk.records.sync.backlog import Backlog
from kiosk.records.sync.connection import Delivery
from kiosk.records.sync.once import CHANGED, exchange_to_the_end

TOPICS = f"{CHANGED}+"


class PutAwayEvents:
    """They are exchanged only when they have changed here, or when another station says so."""

    def __init__(self, records: Records, hub: Hub, stop: threading.Event) -> None:
        self._records = records
        self._hub = hub
        self._stop = stop
        self._heard: dict[str, bytes] = {}
        self._fetched: dict[str, bytes | None] = {}

    def hear(self, deliveries: list[Delivery]) -> None:
        for topic, payload, _ in deliveries:
            if topic.startswith(CHANGED):
                self._heard[topic.removeprefix(CHANGED)] = payload

    def exchange(self) -> None:
        records, hub = self._records, self._hub
        for event in (event for event in event_ids(records.folder)[:-1] if event != records.event_id):
            folder = Folder(folder_of(records.folder, event), kiosk=False)
            union = Union(folder, records.games, lambda: None, Pace(5, threaded=True), event)
            backlog, news = Backlog(union, folder.path, hub), self._heard.get(event)
            if backlog.knows_the_hub and (backlog.count() or news != self._fetched.get(event)):
                exchange_to_the_end(union, backlog, hub, self._stop, put_away=True)
                folder.finish_scrubbing()
                self._fetched[event] = news
