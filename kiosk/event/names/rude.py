"""The word filter. The words are in `assets/names/rude.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby
from typing import NamedTuple

from anyascii import anyascii

from kiosk.config.files import ASSETS
from kiosk.event.names.search import is_spelled_as_listed

_FOREIGN_LOOK_ALIKES = str.maketrans("авеёкмнорстухіѕјпиαβεηικνορτυχ", "abeekmhopctyxisjnnabenikvoptux")
_SIGNS_AS_LETTERS = str.maketrans("0123456789@$!|+(€", "oizeasgtbgasiitce")
_SAME_LETTERS = str.maketrans("lv", "iu")
_UMLAUTS = (str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"}), str.maketrans({"ä": "e", "ö": "e", "ü": "i"}))
_LETTERS = re.compile(r"[^\W\d_]+")
_SHORTEST_FIRST_PART = 4  # Almost any word can be cut into shorter names.
_INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")


class _Word(NamedTuple):
    plain: str
    skeleton: str
    """Without repeats, for a quick first look."""
    pattern: str
    whole: bool


class _Lists:
    def __init__(self) -> None:
        lists = tomllib.loads((ASSETS / "names" / "rude.toml").read_text(encoding="utf-8"))
        self.words = [
            _Word(word, _skeleton(word), "+".join(word) + "+", whole=kind != "parts")
            for kind in ("parts", "words", "jokes")
            for word in _plain(lists[kind]).split()
        ]
        self.innocent = re.compile(f"(?:{'|'.join(lists['innocent'].split())})(?![a-z])")
        self.numbers, self.symbols = lists["numbers"], lists["symbols"]
        self.arabic = set(lists["arabic"].split())


_lists = cache(_Lists)  # The file is read when it is first needed.


def is_rude(text: str) -> bool:
    lists = _lists()
    if any(symbol in text for symbol in lists.symbols):
        return True
    text = unicodedata.normalize("NFKC", text)
    if is_spelled_as_listed(text):
        return False
    if lists.arabic.intersection(_LETTERS.findall(text)):
        return True
    digits = re.findall(r"\d+", re.sub(r"[\W_]", "", text))
    if any(number in lists.numbers for number in digits):
        return True
    text = _LETTERS.sub(_double_name_apart, text)
    # Spelled exactly so: Mose is a name, and with an umlaut it is not.
    real_names = {
        token for word in _LETTERS.findall(text) if is_spelled_as_listed(word) for token in _tokens(word)
    }
    return any(_hides_a_word(tokens, real_names) for tokens in _readings(text))


def _double_name_apart(found: re.Match[str]) -> str:
    """Parts two names that are written as one word, as is usual in Turkish: Nazlısu is Nazlı and Su."""
    word = found[0]
    is_refused = _plain(word.lower()) in (rude.plain for rude in _lists().words)
    if not (is_refused or is_spelled_as_listed(word)):
        for cut in range(_SHORTEST_FIRST_PART, len(word) - 1):
            first, second = word[:cut], word[cut:]
            is_name = is_spelled_as_listed(first) or _lists().innocent.fullmatch(anyascii(first).lower())
            if is_name and is_spelled_as_listed(second):
                return f"{first} {second}"
    return word


def _readings(text: str) -> set[tuple[str, ...]]:
    """The text as words of plain letters: by sound and by look, with signs as gaps and as letters."""
    by_look = text.lower().translate(_FOREIGN_LOOK_ALIKES)
    spellings = [text, _INNER_CAPITAL.sub(" ", text), by_look, by_look.translate(_SIGNS_AS_LETTERS)]
    spellings += (_respelled(text, umlauts) for umlauts in _UMLAUTS)
    return set(map(_tokens, spellings))


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[a-z]+", _plain(_lists().innocent.sub("q", anyascii(text).lower()))))


def _respelled(text: str, umlauts: dict[int, str]) -> str:
    def word(found: re.Match[str]) -> str:
        return found[0] if is_spelled_as_listed(found[0]) else found[0].lower().translate(umlauts)

    return _LETTERS.sub(word, text)


def _plain(text: str) -> str:
    return text.replace("ph", "f").translate(_SAME_LETTERS)


def _skeleton(text: str) -> str:
    return "".join(letter for letter, _ in groupby(text))


def _hides_a_word(tokens: tuple[str, ...], real_names: set[str]) -> bool:
    joined = "".join(tokens)
    skeleton = _skeleton(joined)
    gaps = {0, *accumulate(map(len, tokens))}
    in_a_name = [token in real_names for token in tokens for _ in token]
    for word in _lists().words:
        if word.skeleton in skeleton:
            for start, end in _places(word.pattern, joined):
                ends_at_gaps = (start in gaps) + (end in gaps)
                crosses_a_gap = any(start < gap < end for gap in gaps)
                if any(in_a_name[start:end]):
                    # Real names count only where several of them spell the word out, as Na and Zi do.
                    if ends_at_gaps == 2 and crosses_a_gap and joined[start:end] == word.plain:
                        return True
                # A part that runs from inside one word into the next is chance, as in Lars-Christian.
                elif ends_at_gaps == 2 or not (word.whole or (crosses_a_gap and not ends_at_gaps)):
                    return True
    return False


def _places(pattern: str, text: str) -> Iterator[tuple[int, int]]:
    """Every stretch that matches, also the shorter ones inside repeated letters."""
    compiled = re.compile(pattern)
    for start in range(len(text)):
        if longest := compiled.match(text, start):
            ends = range(start + 1, longest.end() + 1)
            yield from ((start, end) for end in ends if compiled.fullmatch(text, start, end))
