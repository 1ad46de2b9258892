"""Whether a prize-giving is going on now. Its records carry no time, so this remembers when they came."""

from collections.abc import Callable

from kiosk.event.tournament.state import NO_CEREMONY, ceremony
from kiosk.records.model import Reveal
from kiosk.records.standings.view import View
from kiosk.scenes.tournament.podium import PATIENCE


class CeremonyWatch:
    def __init__(self, records: View, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._revealed = ceremony(records)
        self._ends_at = clock()  # A power cut may have left it open hours ago.

    def update(self, records: View) -> None:
        if (revealed := ceremony(records)) != self._revealed:
            self._revealed, self._ends_at = revealed, self._clock() + PATIENCE

    def current(self, records: View) -> Reveal:
        self.update(records)
        return self._revealed if self._clock() < self._ends_at else NO_CEREMONY
