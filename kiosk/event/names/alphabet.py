"""The alphabet on five buttons."""

from collections import Counter
from functools import cache, lru_cache
from itertools import chain

from kiosk.event.names.listed import first_names
from kiosk.event.names.spelling import fold

# Uneven, because this split tells first names apart sooner than equal groups do.
GROUPS = {1: "abcd", 2: "efgh", 3: "ijkl", 4: "mnopqr", 5: "stuvwxyz"}
EXTRAS = {1: "äç-", 2: "éğ ", 3: "ıł'", 4: "öñ", 5: "ßşü"}
"""What else each button offers when a name is spelled."""

_BUTTON_OF = {ord(letter): str(button) for button, letters in GROUPS.items() for letter in letters}
_TO_BUTTONS = dict.fromkeys(map(ord, "0123456789")) | _BUTTON_OF
# Latin-1 and Latin Extended-A, Romanian, Azerbaijani and Vietnamese: what the font can draw.
_ACCENTED = (range(0xC0, 0x17F), range(0x218, 0x21C), map(ord, "ƏəƠơƯư"), range(0x1EA0, 0x1EFA))
_LETTERS = [letter for letter in map(chr, chain(*_ACCENTED)) if letter.isalpha()]


@lru_cache(maxsize=32768)
def presses(name: str) -> str:
    """The buttons that find a name, one per letter: "3241" for Lena."""
    return fold.__wrapped__(name).translate(_TO_BUTTONS)


def next_accent(letter: str) -> str:
    """Goes round all forms of a letter, the commonest first: a, ä, á and so on."""
    forms = _forms().get((fold(letter)[:1], letter.isupper()), [])
    return forms[(forms.index(letter) + 1) % len(forms)] if letter in forms else letter


@cache
def _forms() -> dict[tuple[str, bool], list[str]]:
    """Groups the accented letters by their plain letter, and by whether it is a capital."""
    uses = Counter("".join(first_names()))
    plain = "".join(GROUPS.values())
    forms: dict[tuple[str, bool], list[str]] = {}
    for letter in (
        *plain,
        *plain.upper(),
        *sorted(_LETTERS, key=lambda one: -uses[one] - uses[one.swapcase()]),
    ):
        forms.setdefault((fold(letter)[:1], letter.isupper()), []).append(letter)
    return forms
