"""Who gets in. All of it is in memory and on the monotonic clock, so a restart ends every session."""

import hmac
import secrets
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kiosk.config.texts import Message
from kiosk.event.page_folder import TICKET_SECONDS, PageFolder

SESSION_SECONDS = 12 * 3600
MOST_WRONG_TRIES, WRONG_TRY_SECONDS = 10, 60

_REMEMBERED_TRIES = 2000
_EASY_TO_TYPE = "abcdefghjkmnpqrstuvwxyz23456789"


class Notice(NamedTuple):
    """Said once, at the top of the next page."""

    messages: Sequence[Message]
    good: bool = True
    undo: str = ""
    """The step of the history, if the change can be taken back."""
    typed: Mapping[str, Sequence[str]] = {}
    """What was edited in a form that was refused."""


@dataclass
class Session:
    ends_at: float
    csrf_token: str = field(default_factory=secrets.token_urlsafe)
    language: str | None = None
    """None follows the browser."""
    notice: Notice | None = None
    answered: dict[str, Notice] = field(default_factory=dict)
    """What the latest forms were told, by their content."""
    acted: tuple[str, float] = ("", 0)
    """The page on which a button for one row was last tapped, and when."""


class Access:
    """Safe on any thread."""

    def __init__(self, folder: PageFolder, clock: Callable[[], float]) -> None:
        self.tickets_used = 0
        self._folder = folder
        self._clock = clock
        self._lock = threading.RLock()
        self._tickets: dict[str, float] = {}
        self._sessions: dict[str, Session] = {}
        self._wrong_tries: deque[tuple[str, float]] = deque(maxlen=_REMEMBERED_TRIES)
        folder.ticket.take()  # Nobody knows how long it has been lying there.
        self.board_key = folder.board_key.read() or self.renew_board_key()

    def update(self) -> None:
        """Hears the kiosk, and lets go of what has run out. A ticket's two minutes begin here."""
        with self._lock:
            if self._folder.end_of_sessions.take():
                self._tickets, self._sessions = {}, {}
            now = self._clock()
            if ticket := self._folder.ticket.take():
                self._tickets[ticket] = now + TICKET_SECONDS
            self._tickets = {ticket: end for ticket, end in self._tickets.items() if now < end}
            self._sessions = {key: one for key, one in self._sessions.items() if now < one.ends_at}

    @property
    def sessions(self) -> int:
        return len(self._sessions)

    def knows(self, ticket: str) -> bool:
        with self._lock:
            self.update()
            return ticket in self._tickets

    def enter(self, ticket: str) -> str | None:
        """Uses the ticket up, and returns the key of a new session."""
        with self._lock:
            self.update()
            if self._tickets.pop(ticket, None) is None:
                return None
            self.tickets_used += 1
            self._sessions[key := secrets.token_urlsafe()] = Session(self._clock() + SESSION_SECONDS)
            return key

    def session(self, key: str) -> Session | None:
        with self._lock:
            self.update()
            return self._sessions.get(key)

    def leave(self, key: str) -> None:
        with self._lock:
            self._sessions.pop(key, None)

    def renew_board_key(self) -> str:
        """The live board's earlier link stops working."""
        key = "".join(secrets.choice(_EASY_TO_TYPE) for _ in range(10))
        self._folder.board_key.write(key)
        self.board_key = key
        return key

    def count_wrong_try(self, address: str) -> None:
        with self._lock:
            self._wrong_tries.append((address, self._clock()))

    def must_wait(self, address: str) -> bool:
        """Each device has its own count, so that a pupil who guesses cannot lock the organiser out."""
        with self._lock:
            while self._wrong_tries and self._wrong_tries[0][1] <= self._clock() - WRONG_TRY_SECONDS:
                self._wrong_tries.popleft()
            return sum(who == address for who, _ in self._wrong_tries) >= MOST_WRONG_TRIES


def same_secret(given: str, secret: str) -> bool:
    """Takes equally long wherever the two differ."""
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
