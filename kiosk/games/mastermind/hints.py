"""Help for a player who is stuck, worked out from the answers so far."""

from functools import lru_cache

from kiosk.games.mastermind.rules import CODES, PLACES, History, answer_for, still_possible


@lru_cache(maxsize=8)
def contradicted(history: History, draft: str) -> tuple[int, ...]:
    """The indices of the answers that rule out every code which begins with the draft."""
    codes = [code for code in CODES if str(code).startswith(draft)]
    return tuple(
        index
        for index, (guess, answer) in enumerate(history)
        if all(answer_for(code, guess) != answer for code in codes)
    )


def most_open_place(history: History) -> int:
    """Where the most digits are still possible, so that being told that one helps most."""
    codes = [str(code) for code in still_possible(history)]
    return max(range(PLACES), key=lambda place: len({code[place] for code in codes}))
