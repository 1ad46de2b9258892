"""Bowling written down a second time, as naively as possible, and random games."""

from hypothesis import strategies as st


def naive_score(rolls):
    """The total, "unfinished" or "impossible"."""
    rolls, total = list(rolls), 0
    for frame in range(1, 11):
        first, second, third = [*rolls, 0, 0, 0][:3]
        length = 1 if first == 10 else 2
        worth = 3 if first == 10 or first + second == 10 else 2
        if not all(0 <= pins <= 10 for pins in rolls) or (first < 10 and first + second > 10):
            return "impossible"
        if first == 10 and second < 10 and second + third > 10:
            return "impossible"
        if frame == 10 and len(rolls) > worth:
            return "impossible"
        if len(rolls) < worth:
            return "unfinished"
        total += sum(rolls[:worth])
        rolls = rolls[length:]
    return total


_PINS = st.sampled_from([*range(11), 0, 0, 1, 10, 10, 10])


@st.composite
def _rack(draw):
    first = draw(_PINS)
    return [10] if first == 10 else [first, min(draw(_PINS), 10 - first)]


@st.composite
def games(draw):
    """A finished game as ten lists of rolls."""
    frames = [draw(_rack()) for _ in range(10)]
    if sum(frames[9]) == 10:
        frames[9] = (frames[9] + draw(_rack()) + draw(_rack()))[:3]
    return frames


def flat(frames):
    return [pins for frame in frames for pins in frame]
