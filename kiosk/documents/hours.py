"""Games per hour, from time labels that may be missing, or wrong by years for a part of the day."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from kiosk.records.model import Result
from kiosk.records.years import time_of

_HOUR = timedelta(hours=1)
_LONGEST_BREAK = 3 * _HOUR

Stretch = list[tuple[datetime, int]]
"""Hours that follow one another, with their games."""


def games_per_hour(results: Iterable[Result], most: int | None = None) -> list[Stretch]:
    """A night or a jump of the clock begins a new stretch. Beyond `most` hours, the quietest go."""
    counts = Counter(filter(None, (time_of(result.at[: len("2027-06-18T09")]) for result in results)))
    kept = [hour for hour, _ in counts.most_common(most)]
    while True:
        stretches = _stretches(kept, counts)
        if most is None or sum(map(len, stretches)) <= most:
            return stretches
        kept.pop()


def _stretches(hours: list[datetime], counts: Counter[datetime]) -> list[Stretch]:
    stretches: list[Stretch] = []
    for hour in sorted(hours):
        if not stretches or hour - stretches[-1][-1][0] > _LONGEST_BREAK:
            stretches.append([(hour, counts[hour])])
        while (last := stretches[-1][-1][0]) < hour:
            stretches[-1].append((last + _HOUR, counts[last + _HOUR]))
    return stretches
