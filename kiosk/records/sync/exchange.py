"""Makes the hub and this station hold the same records. docs/records.md describes the protocol.

Nothing is remembered from one connection to the next: the hub may have lost anything in between.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from kiosk.config.files import save
from kiosk.config.settings import Hub
from kiosk.records.backups import is_sound
from kiosk.records.boards import Rules
from kiosk.records.database import Cursor
from kiosk.records.folder import FIRST_EVENT, SENT, EventFolder, event_ids
from kiosk.records.ledger import Ledger
from kiosk.records.model import PutAway
from kiosk.records.stamp import Erasures, Stamp, decode, digest, encode, is_erasure
from kiosk.records.sync.connection import Connection, Delivery
from kiosk.records.years import are_of_two_years

_SHELVES = 256
# Mosquitto queues 1,000 messages for a client, retained ones too, and drops the rest without a word.
_QUEUE_NEARLY_FULL = 900
_SMALL_ROUND, _LARGE_ROUND = 150, 400
_SENT_IN_A_ROUND = 200
_STORED_AT_ONCE = 2000
_LARGEST_RECORD = 1_000_000


class SharedEvent:
    """An event of this station, and how far the hub had its records when it last had them all.

    That is only for counting what is unsent while there is no hub to ask. What is sent never depends on it.
    """

    def __init__(self, data_dir: Path, event: str, hub: Hub) -> None:
        self.files = EventFolder(data_dir, event, repairs=event != event_ids(data_dir)[-1])
        self.cursor = Cursor()
        """How far an exchange has read the database."""
        self._file = self.files.path / SENT
        self._address = f"{hub.host}:{hub.port}/{hub.event}"
        self.sent: Cursor | None = None
        """None if the event was never on this hub."""
        with suppress(OSError, ValueError, msgspec.DecodeError):
            address, sent = msgspec.json.decode(self._file.read_bytes(), type=tuple[str, Cursor])
            if address == self._address and 0 <= sent.position < 2**63:
                self.sent = sent

    def count_unsent(self) -> int:
        return self.files.read(lambda database: database.count(self.sent))

    def mark_as_sent(self) -> None:
        if self.sent != self.cursor:
            self.sent = self.cursor
            with suppress(OSError):
                save(self._file, msgspec.json.encode((self._address, self.cursor)))

    def erasures(self) -> Erasures:
        return Erasures(self.files.read(lambda database: database.of_kinds("erase", "wipe")))


def shared_events(data_dir: Path, hub: Hub, wanted: str) -> dict[str, SharedEvent]:
    """All events of the station, since one that is put away can still gain a last game or an erasure.

    Every station calls its first event the same. So unless that is the one `wanted`, it is left out if it
    was never on this hub: it may be last year's.
    """
    events = {event: SharedEvent(data_dir, event, hub) for event in event_ids(data_dir)}
    return {id: one for id, one in events.items() if id != FIRST_EVENT or id == wanted or one.sent}


def successor_of(data_dir: Path, event: str) -> str:
    """The event that the stations have moved on to from this one, or else this one itself."""
    passed = [event]
    while True:
        files = EventFolder(data_dir, passed[-1])
        stamps = files.read(lambda database: database.of_kinds("putaway", "undo", "intake"))
        moves = Ledger(stamps).in_force(PutAway)
        if not moves:
            return passed[-1]
        if moves[-1].next in passed:  # One of the events was reopened, and that news is still on its way.
            return event
        passed.append(moves[-1].next)


class Exchange:
    """Each `step` is one round trip: it asks for a few shelves, sends a few records, and stores the news."""

    def __init__(
        self, events: dict[str, SharedEvent], games: Sequence[Rules], connection: Connection
    ) -> None:
        self.received = self.sent = 0
        self.set_aside: set[str] = set()
        """The topics of messages that were not sound records."""
        self.has_another_year = False
        """Whether the hub's first event is another year's. Nothing of that event is then exchanged."""
        self._events = dict(events)
        self._games = games
        self._connection = connection
        self._own: dict[str, bytes] = {}
        self._arrivals: dict[str, Stamp] = {}
        self._on_hub: set[str] = set()
        self._missing: set[str] = set()
        self._outbox: list[str] = []
        self._unwanted: set[str] = set()
        self._unread: list[int] = []
        self._shelves_at_once = 1
        self._last_round: list[Delivery] = []
        self._overflowed = False
        for event in events.values():
            event.cursor = Cursor()
        self.read_own()
        self._on_trial = any(map(_is_first, self._own))
        """Nothing of the first event is stored or sent until all that the hub has of it has been seen."""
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
            self._connection.subscribe(
                f"records/{n:02x}/{event}/+" for n in shelves for event in self._events
            )
        deliveries = self._connection.collect()
        del self._unread[: len(shelves)]
        records = [delivery for delivery in deliveries if delivery.topic.startswith("records/")]
        for delivery in records:
            if _event_in(delivery.topic) in self._events:
                self._note(delivery)
        if self._on_trial and not self._unread:
            self._compare_years()
        if not self._unread or len(self._arrivals) >= _STORED_AT_ONCE or _any_live(records):
            self._store()
        self._mind_the_queue(records)
        if shelves and not self._unread:
            self.send_missing()
        if not (self.busy or self.unsent):
            for event in self._events.values():
                event.mark_as_sent()
        return [delivery for delivery in deliveries if not delivery.topic.startswith("records/")]

    def read_own(self) -> None:
        """Looks for what has been stored here since the last look."""
        for name, event in self._events.items():
            has_erasures = False
            for stamps, cursor in event.files.news(event.cursor):
                if event.cursor.database not in ("", cursor.database):  # It was restored, and may lack some.
                    self._own = {topic: data for topic, data in self._own.items() if _event_in(topic) != name}
                    self._start_reading()
                event.cursor = cursor
                has_erasures |= any(map(is_erasure, stamps))
                for data in map(encode, stamps):
                    key = digest(data)
                    self._offer(f"records/{key[:2]}/{name}/{key}", data)
            if has_erasures:
                self._forget_erased(name)

    def send_missing(self) -> None:
        # Shuffled, so that stations that refill an empty hub together do not all send the same.
        self._outbox = random.sample(list(self._missing), len(self._missing))

    def _offer(self, topic: str, data: bytes) -> None:
        self._own[topic] = data
        if topic not in self._on_hub:
            self._missing.add(topic)
            self._outbox.append(topic)

    def _start_reading(self) -> None:
        self._unread = list(range(_SHELVES))
        self._shelves_at_once = 1
        self._on_hub.clear()
        self._missing = set(self._own)
        self._outbox.clear()  # Old records wait, since the hub may know that their names were erased.
        self._overflowed = False

    def _send(self) -> None:
        room = _SENT_IN_A_ROUND
        while room and self._outbox:
            if (topic := self._outbox.pop()) in self._missing and not (self._on_trial and _is_first(topic)):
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
        if topic in self._own:  # Somebody has deleted or overwritten it.
            self._missing.add(topic)
        if not payload:
            self._on_hub.discard(topic)
            self._unwanted.discard(topic)
            return
        self._on_hub.add(topic)
        with suppress(ValueError):
            if len(payload) <= _LARGEST_RECORD and is_sound(stamp := decode(payload), self._games):
                self._arrivals[topic] = stamp
                return
        self.set_aside.add(topic)

    def _compare_years(self) -> None:
        self._on_trial = False
        theirs = {topic: stamp for topic, stamp in self._arrivals.items() if _is_first(topic)}
        ours = {topic: decode(data) for topic, data in self._own.items() if theirs and _is_first(topic)}
        in_both = (stamp for topic, stamp in ours.items() if topic in self._on_hub)
        if are_of_two_years([*theirs.values(), *in_both], ours.values()):
            self.has_another_year = True
            del self._events[FIRST_EVENT]
            self._own = {topic: data for topic, data in self._own.items() if topic not in ours}
            self._arrivals = {topic: stamp for topic, stamp in self._arrivals.items() if topic not in theirs}
            self._missing -= ours.keys()
            self._unwanted = {topic for topic in self._unwanted if not _is_first(topic)}

    def _store(self) -> None:
        by_event: defaultdict[str, dict[str, Stamp]] = defaultdict(dict)
        for topic in [one for one in self._arrivals if not (self._on_trial and _is_first(one))]:
            by_event[_event_in(topic)][topic] = self._arrivals.pop(topic)
        for name, arrivals in by_event.items():
            self.received += self._events[name].files.store(arrivals.values())
            erasures = self._events[name].erasures()
            self._unwanted.update(topic for topic, stamp in arrivals.items() if erasures.hit(stamp))
        if by_event:
            self.read_own()

    def _forget_erased(self, event: str) -> None:
        erasures = self._events[event].erasures()
        for topic, data in list(self._own.items()):
            if _event_in(topic) == event and erasures.hit(decode(data)):
                del self._own[topic]
                self._missing.discard(topic)
                self._unwanted.add(topic)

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


def _event_in(topic: str) -> str:
    return topic.split("/")[2]


def _is_first(topic: str) -> bool:
    return _event_in(topic) == FIRST_EVENT


def _any_live(deliveries: list[Delivery]) -> bool:
    return any(delivery.live for delivery in deliveries)
