"""The critical cases, read from the tables in the manual, so that what is written down is what is tested."""

import re
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[3] / "docs" / "mastermind.md"
_TEXT = MANUAL.read_text(encoding="utf-8")

CRITICAL_CASES = [
    tuple(map(int, row)) for row in re.findall(r"^\| (\d{4}) \| (\d{4}) \| (\d) \| (\d) \|", _TEXT, re.M)
]
BAD_GUESSES = dict(re.findall(r"^\| `([^`]+)` \| Refused: (.+) \|$", _TEXT, re.M))
