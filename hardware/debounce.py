"""Turns the chatter of switches into clean changes, from timestamps alone.

The first change counts at once, so a press shows in the next frame. The contact is then deaf for a
moment, and if it has come to rest the other way when that is over, that counts too: no tap is too short.
"""

from hardware.events import Contact

Change = tuple[Contact, bool, float]


class Debouncer:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.down: set[Contact] = set()
        self._deaf: dict[Contact, tuple[float, bool]] = {}  # until when, and the level heard last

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
