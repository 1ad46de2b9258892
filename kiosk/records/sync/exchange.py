"""Makes the hub and this station hold the same records. docs/protocol.md describes the protocol.

Nothing is remembered from one connection to the next: the hub may have lost anything in between.
"""

import random
from hashlib import blake2b

from kiosk.records.storage.database import Cursor
from kiosk.records.storage.event_list import FIRST_EVENT
from kiosk.records.storage.union import Union
from kiosk.records.sync.connection import Connection, Delivery

_SHELVES = 256
# Mosquitto queues 1,000 messages for a client, retained ones too, and drops the rest without a word.
_QUEUE_NEARLY_FULL = 900
_SMALL_ROUND, _LARGE_ROUND = 150, 400
_SENT_IN_A_ROUND = 200
_STORED_AT_ONCE = 10_000  # Many, because the boards are worked out anew after each batch.


class Exchange:
    """Each `step` is one round trip: it asks for a few shelves, sends a few records, and stores the news."""

    def __init__(self, union: Union, connection: Connection) -> None:
        self.cursor = Cursor()
        """How far the database has been read."""
        self.received = self.sent = self.set_aside = 0
        self._union = union
        self._connection = connection
        # The first event is where the first release looks for records.
        self._root = "records/" if union.event == FIRST_EVENT else f"events/{union.event}/records/"
        self._own: dict[str, bytes] = {}
        self._erased: set[str] = set()
        self._examined: set[str] = set()
        self._arrivals: list[bytes] = []
        self._on_hub: set[str] = set()
        self._missing: set[str] = set()
        self._outbox: list[str] = []
        self._unwanted: set[str] = set()
        self._unread: list[str] = []
        self._shelves_at_once = 1
        self._last_round: list[Delivery] = []
        self._overflowed = False
        self.read_own()
        self._start_reading()

    @property
    def reading(self) -> bool:
        """While this lasts, it is not known what the hub lacks."""
        return bool(self._unread)

    @property
    def busy(self) -> bool:
        return bool(self._unread or self._outbox or self._unwanted or self._overflowed)

    @property
    def unsent(self) -> int:
        return len(self._missing)

    def step(self) -> list[Delivery]:
        """Returns the messages that are not about records."""
        self._send()
        shelves = self._unread[: self._shelves_at_once]
        if shelves:
            self._connection.subscribe(shelves)
        deliveries = self._connection.collect()
        del self._unread[: len(shelves)]
        records = [delivery for delivery in deliveries if delivery.topic.startswith(self._root)]
        for delivery in records:
            self._note(delivery)
        if not self._unread or len(self._arrivals) >= _STORED_AT_ONCE or _any_live(records):
            self._store()
        self._mind_the_queue(records)
        if shelves and not self._unread:
            self.send_missing()
        return [delivery for delivery in deliveries if not delivery.topic.startswith(self._root)]

    def read_own(self) -> None:
        """Looks for what has been stored here since the last look."""
        before = self.cursor
        while True:
            page, cursor = self._union.since(self.cursor)
            if self.cursor.database not in ("", cursor.database):
                self._forget_own()
            self.cursor = cursor
            if not page:
                break
            for record_id, data in page:
                digest = _digest(data)
                topic = f"{self._root}{digest[:2]}/{record_id}/{digest}"
                self._examined.add(digest)
                self._own[topic] = data
                if topic not in self._on_hub:
                    self._missing.add(topic)
                    self._outbox.append(topic)
        if self.cursor != before:
            self._read_erased()

    def send_missing(self) -> None:
        # Shuffled, so that stations that refill an empty hub together do not all send the same.
        self._outbox = random.sample(list(self._missing), len(self._missing))

    def _start_reading(self) -> None:
        self._unread = [f"{self._root}{number:02x}/#" for number in range(_SHELVES)]
        self._shelves_at_once = 1
        self._on_hub.clear()
        self._missing = set(self._own)
        self._outbox.clear()  # Old records wait, since the hub may know that their names were erased.
        self._overflowed = False

    def _forget_own(self) -> None:
        """The database was restored, and may lack what it had."""
        self._own.clear()
        self._examined.clear()
        self.set_aside = 0
        self._start_reading()

    def _send(self) -> None:
        room = _SENT_IN_A_ROUND
        while room and self._outbox:
            if (topic := self._outbox.pop()) in self._missing:
                self._connection.keep(topic, self._own[topic])
                self.sent += 1
                room -= 1
        while room and self._unwanted:
            self._connection.keep(self._unwanted.pop(), b"")
            room -= 1

    def _note(self, delivery: Delivery) -> None:
        """A record counts as sent only when the hub delivers it."""
        topic, payload, _ = delivery
        if self._own.get(topic) == payload:
            self._missing.discard(topic)
            self._on_hub.add(topic)
            return
        if topic in self._own:  # Deleted or overwritten by someone.
            self._missing.add(topic)
        if not payload:
            self._on_hub.discard(topic)
            self._unwanted.discard(topic)
            return
        self._on_hub.add(topic)
        if _record_id(topic) in self._erased:
            self._unwanted.add(topic)
        if (digest := _digest(payload)) not in self._examined:  # The union may spare an erased pupil.
            self._examined.add(digest)
            self._arrivals.append(payload)

    def _store(self) -> None:
        if self._arrivals:
            intake = self._union.take(self._arrivals)
            self._arrivals = []
            self.received += intake.added
            self.set_aside += intake.set_aside
            if intake.known:  # Perhaps turned away for an erased name.
                self._read_erased()
            self.read_own()

    def _read_erased(self) -> None:
        if erased := set(self._union.erased()) - self._erased:
            self._erased |= erased
            self._unwanted |= {topic for topic in self._on_hub if _record_id(topic) in erased}
            for topic in [topic for topic in self._own if _record_id(topic) in erased]:
                del self._own[topic]
                self._missing.discard(topic)

    def _mind_the_queue(self, records: list[Delivery]) -> None:
        """A full queue holds one echo at most, so it is delivered within two rounds in a row."""
        both = self._last_round + records
        self._last_round = records
        if len(both) >= _QUEUE_NEARLY_FULL and _any_live(both):
            self._overflowed = True
        elif self._overflowed and not (self._unread or self._outbox or _any_live(records)):
            self._start_reading()
        elif len(records) < _SMALL_ROUND:
            self._shelves_at_once = min(self._shelves_at_once * 2, _SHELVES)
        if len(records) > _LARGE_ROUND:
            self._shelves_at_once = max(self._shelves_at_once // 2, 1)


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def _record_id(topic: str) -> str:
    return topic.rpartition("/")[0].rpartition("/")[2]


def _any_live(deliveries: list[Delivery]) -> bool:
    return any(delivery.live for delivery in deliveries)
