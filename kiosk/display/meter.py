"""Times the frames, logs how they went, and tells when the machine cannot keep up."""

import logging
from collections import deque

_LATE = 1.25  # A frame that takes this many of the screen's periods has missed one.
_PERIODS_JUDGED = 300
_PERIODS_A_FRAME_AT_MOST = 8  # So that one long stall decides nothing.
_SETTLING_SECONDS = 30  # A Pi is still busy starting other programs.
_SUMMARY_SECONDS, _QUIET_SUMMARY_SECONDS = 60, 600

log = logging.getLogger(__name__)


class FrameMeter:
    def __init__(self, mode: str, hertz: int, now: float) -> None:
        self._mode = mode
        self._hertz = hertz
        self._opened = self._summed_up = now
        self._seconds: list[float] = []
        self._late = 0
        self._recent: deque[bool] = deque(maxlen=_PERIODS_JUDGED)
        """For each of the screen's last periods in which something moved, whether its frame was late."""
        self.overloaded = False
        """Once true, it stays so: the next game would stutter again, however smooth the pause is."""

    def note(self, began: float, ended: float, *, typical: bool) -> None:
        """One frame that changed the picture. It is not `typical` while, say, documents are being made."""
        periods = (ended - began) * self._hertz
        late = periods > _LATE
        self._seconds.append(ended - began)
        self._late += late
        if typical and began - self._opened > _SETTLING_SECONDS:
            self._recent += [late] * (min(_PERIODS_A_FRAME_AT_MOST, max(2, round(periods))) if late else 1)
            self.overloaded |= late and sum(self._recent) > _PERIODS_JUDGED / 2
        # All is logged once a minute at first and while there is trouble, and otherwise seldom.
        quiet = self._summed_up > self._opened and self._late * 100 <= len(self._seconds)
        if ended - self._summed_up >= (_QUIET_SUMMARY_SECONDS if quiet else _SUMMARY_SECONDS):
            self._sum_up(ended)

    def _sum_up(self, now: float) -> None:
        times = sorted(self._seconds)
        median, high, worst = (1000 * times[round(share * (len(times) - 1))] for share in (0.5, 0.99, 1))
        log.info(
            "%s: %d frames, %d late; median %.1f ms, 99th percentile %.1f ms, worst %.1f ms",
            *(self._mode, len(times), self._late, median, high, worst),
        )
        self._seconds, self._late, self._summed_up = [], 0, now
