"""Whether a prize-giving is going on now. Its notes carry no time, so this remembers when they came."""

from collections.abc import Callable

from kiosk.event.tournament.notes import Revealed
from kiosk.event.tournament.state import ceremony
from kiosk.records.standings.view import View
from kiosk.scenes.tournament.podium import PATIENCE


class CeremonyWatch:
    def __init__(self, records: View, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._cue, self._revealed = ceremony(records)
        self._ends_at = clock()  # A power cut may have left it open hours ago.

    def update(self, records: View) -> None:
        cue, self._revealed = ceremony(records)
        if cue != self._cue:
            self._cue, self._ends_at = cue, self._clock() + PATIENCE

    def current(self, records: View) -> Revealed:
        self.update(records)
        return self._revealed if self._clock() < self._ends_at else Revealed(None)
