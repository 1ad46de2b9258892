"""The seven buttons, on GPIO pins, on a USB encoder, or both."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from hardware.config import ButtonsConfig
from hardware.events import BUTTONS, Contact, Edge
from hardware.faults import Faults
from hardware.pins import PinFactory, Pins

_COMPARE_SECONDS = 0.25
# lgpio reports a level once it has been stable this long. That drops the spikes which long wires pick
# up; a value large enough to debounce would lose quick taps.
_SPIKE_SECONDS = 0.001

Change = tuple[Contact, bool, float]


class Debouncer:
    """Turns the chatter of switches into clean changes, from timestamps alone.

    The first change counts at once, so a press shows in the next frame. The contact is then deaf for a
    moment, and if it has come to rest the other way when that is over, that counts too: no tap is too short.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.down: set[Contact] = set()
        self._deaf: dict[Contact, tuple[float, bool]] = {}
        """Until when each contact is deaf, and the level that it had last."""

    def feed(self, contact: Contact, down: bool, at: float) -> list[Change]:
        changes = self.settle(at)
        if contact in self._deaf:
            self._deaf[contact] = (self._deaf[contact][0], down)
        elif down != (contact in self.down):
            changes.append(self._accept(contact, down, at))
        return changes

    def settle(self, now: float) -> list[Change]:
        """The changes that were held back until `now`, in the order of their times."""
        changes = []
        while self._deaf:
            contact, (until, down) = min(self._deaf.items(), key=lambda entry: entry[1])
            if until > now:
                break
            del self._deaf[contact]
            if down != (contact in self.down):
                changes.append(self._accept(contact, down, until))
        return changes

    def level(self, contact: Contact) -> bool:
        """What was heard last, whether or not it counts yet."""
        return self._deaf[contact][1] if contact in self._deaf else contact in self.down

    def _accept(self, contact: Contact, down: bool, at: float) -> Change:
        (self.down.add if down else self.down.discard)(contact)
        self._deaf[contact] = (at + self.seconds, down)
        return (contact, down, at)


class Buttons:
    def __init__(
        self, config: ButtonsConfig, factory: PinFactory, clock: Callable[[], float], faults: Faults
    ) -> None:
        self.config = config
        self.stranger = False
        self._factory = factory
        self._clock = clock
        self._pins = Pins("buttons", self._open, faults)
        self._queue: deque[Change] = deque(maxlen=10_000)
        self._debouncer = Debouncer(config.debounce_ms / 1000)
        self._numbers: dict[Contact, int] = {}
        self._held: dict[Contact, int] = {}
        self._heard: list[Contact] | None = None
        self._callbacks_failed = False
        self._compare_at = -math.inf
        self._edges: list[Edge] = []
        self.rewire(config)
        self._compare_levels(clock(), self._pins.connect(clock()))

    @property
    def down(self) -> frozenset[int]:
        return frozenset(self._held.values())

    def rewire(self, config: ButtonsConfig) -> None:
        """Takes over the new wiring, and ends listening."""
        if (config.wired_to, config.normally_closed) != (self.config.wired_to, self.config.normally_closed):
            self._pins.want(())
        self.config = config
        self._debouncer.seconds = config.debounce_ms / 1000
        self._heard = None
        self._remap(
            {Contact("pin", pin): button for button, pin in zip(BUTTONS, config.pins, strict=False)}
            | {Contact("encoder", n): button for button, n in zip(BUTTONS, config.encoder, strict=False)}
        )
        self._pins.want(config.pins)

    def listen(self, spare_pins: Iterable[int]) -> None:
        self._heard = []
        self._remap({})
        self._pins.want(self.config.pins, spare_pins)

    def heard(self) -> list[Contact]:
        if not self._heard:
            return []
        heard, self._heard = self._heard, []
        return heard

    def note(self, contact: Contact, down: bool) -> None:
        """Runs on lgpio's one thread, which an exception would end for good. So it only enqueues."""
        self._queue.append((contact, down, self._clock()))

    def release_encoder(self) -> None:
        for contact in {*self._debouncer.down, *(change[0] for change in self._queue.copy())}:
            if contact.kind == "encoder":
                self.note(contact, False)

    def poll(self, now: float) -> list[Edge]:
        self.stranger = False
        opened = self._pins.connect(now)
        while self._queue:
            contact, down, at = self._queue.popleft()
            self._apply(self._debouncer.feed(contact, down, min(at, now)))
        self._apply(self._debouncer.settle(now))
        if opened or self._callbacks_failed or now >= self._compare_at:
            self._compare_levels(now, opened)
        edges, self._edges = self._edges, []
        return edges

    def close(self) -> None:
        self._pins.want(())

    def _open(self, pin: int) -> Any:
        factory = self._factory()
        # gpiozero's Button would add a thread for each pin, to time holds by a clock of its own.
        from gpiozero import DigitalInputDevice

        device = DigitalInputDevice(
            pin, pull_up=self.config.wired_to == "ground", bounce_time=_SPIKE_SECONDS, pin_factory=factory
        )
        contact, closed_is_down = Contact("pin", pin), not self.config.normally_closed
        device.when_activated = lambda: self.note(contact, closed_is_down)
        device.when_deactivated = lambda: self.note(contact, not closed_is_down)
        return device

    def _compare_levels(self, now: float, opened: list[int]) -> None:
        """Finds what no callback told: buttons that are down from the start, and lost edges."""
        self._compare_at = now + _COMPARE_SECONDS
        for pin, device in list(self._pins.devices.items()):
            contact = Contact("pin", pin)
            try:
                down = bool(device.value) != self.config.normally_closed
            except Exception as error:  # gpiozero and lgpio share no base class.
                self._pins.lose(pin, error, now)
                down = False
            if down != self._debouncer.level(contact):
                self._apply(self._debouncer.feed(contact, down, now), found=pin in opened)
                # The callbacks' thread may have died. Looking in every frame keeps the kiosk playable.
                self._callbacks_failed |= pin not in opened

    def _apply(self, changes: list[Change], *, found: bool = False) -> None:
        for contact, down, at in changes:
            if not down:
                self._let_go(contact, at)
            elif button := self._numbers.get(contact):
                if button not in self._held.values():
                    self._edges.append(Edge(button, True, at, found))
                self._held[contact] = button
            elif self._heard is None:
                self.stranger |= contact.kind == "encoder"
            elif not found:
                self._heard.append(contact)

    def _let_go(self, contact: Contact, at: float) -> None:
        button = self._held.pop(contact, None)
        if button and button not in self._held.values():
            self._edges.append(Edge(button, False, at))

    def _remap(self, numbers: dict[Contact, int]) -> None:
        for contact, button in list(self._held.items()):
            if numbers.get(contact) != button:
                self._let_go(contact, self._clock())
        self._numbers = numbers
