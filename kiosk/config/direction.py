"""Invisible marks that keep a name's direction of writing from spreading to the text around it.

Without them, "مريم: 27" would be drawn as "27 :مريم". They are for drawing only.
"""

import re

ISOLATE, END_ISOLATE = "\u2068", "\u2069"
LEFT_TO_RIGHT, RIGHT_TO_LEFT = "\u200e", "\u200f"
MARKS = ISOLATE + END_ISOLATE + LEFT_TO_RIGHT + RIGHT_TO_LEFT

_RIGHT_TO_LEFT_LETTER = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f]")
_MARK = re.compile(f"[{MARKS}]")


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT_LETTER.search(text) is not None


def isolated(name: str) -> str:
    """For a name that a scene joins with other text. `Texts` does this for what it inserts."""
    return f"{ISOLATE}{name}{END_ISOLATE}" if has_right_to_left(name) else name


def unmarked(text: str) -> str:
    return text if text.isascii() else _MARK.sub("", text)
