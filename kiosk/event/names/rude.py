"""The word filter. The words are in `assets/names/rude.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby
from typing import NamedTuple

from anyascii import anyascii

from kiosk.config.paths import ASSETS

_FOREIGN_LOOK_ALIKES = str.maketrans("авеёкмнорстухіѕјпиαβεηικνορτυχ", "abeekmhopctyxisjnnabenikvoptux")
_SIGNS_AS_LETTERS = str.maketrans("0123456789@$!|+(€", "oizeasgtbgasiitce")
_SAME_LETTERS = str.maketrans("lv", "iu")
_INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")


class _Word(NamedTuple):
    skeleton: str
    """Without repeats, for a quick first look."""
    pattern: str
    whole: bool


class _Lists(NamedTuple):
    words: list[_Word]
    innocent: re.Pattern[str]
    numbers: list[str]
    symbols: str


def is_rude(text: str) -> bool:
    lists = _lists()
    if any(symbol in text for symbol in lists.symbols):
        return True
    text = unicodedata.normalize("NFKC", text)
    digits = re.findall(r"\d+", re.sub(r"[\W_]", "", text))
    return any(number in lists.numbers for number in digits) or any(map(_hides_a_word, _readings(text)))


def _readings(text: str) -> set[tuple[str, ...]]:
    """The text as words of plain letters: by sound and by look, with signs as gaps and as letters."""
    by_look = text.lower().translate(_FOREIGN_LOOK_ALIKES)
    spellings = (text, _INNER_CAPITAL.sub(" ", text), by_look, by_look.translate(_SIGNS_AS_LETTERS))
    suspects = (_lists().innocent.sub("q", anyascii(spelling).lower()) for spelling in spellings)
    return {tuple(re.findall(r"[a-z]+", _plain(suspect))) for suspect in suspects}


def _plain(text: str) -> str:
    return text.replace("ph", "f").translate(_SAME_LETTERS)


def _skeleton(text: str) -> str:
    return "".join(letter for letter, _ in groupby(text))


def _hides_a_word(tokens: tuple[str, ...]) -> bool:
    joined = "".join(tokens)
    skeleton = _skeleton(joined)
    gaps = {0, *accumulate(map(len, tokens))}
    for word in _lists().words:
        if word.skeleton in skeleton:
            for start, end in _places(word.pattern, joined):
                ends_at_gaps = (start in gaps) + (end in gaps)
                # A part that runs from inside one word into the next is chance, as in Lars-Christian.
                by_chance = not ends_at_gaps and any(start < gap < end for gap in gaps)
                if ends_at_gaps == 2 or not (word.whole or by_chance):
                    return True
    return False


def _places(pattern: str, text: str) -> Iterator[tuple[int, int]]:
    """Every stretch that matches, also the shorter ones inside repeated letters."""
    compiled = re.compile(pattern)
    for start in range(len(text)):
        if longest := compiled.match(text, start):
            ends = range(start + 1, longest.end() + 1)
            yield from ((start, end) for end in ends if compiled.fullmatch(text, start, end))


@cache
def _lists() -> _Lists:
    lists = tomllib.loads((ASSETS / "names" / "rude.toml").read_text(encoding="utf-8"))
    words = [
        _Word(_skeleton(word), "+".join(word) + "+", whole=kind == "words")
        for kind in ("parts", "words")
        for word in _plain(lists[kind]).split()
    ]
    innocent = re.compile(f"(?:{'|'.join(lists['innocent'].split())})(?![a-z])")
    return _Lists(words, innocent, lists["numbers"], lists["symbols"])
