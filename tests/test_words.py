"""One word has one meaning in the whole source."""

import re
from collections import Counter

from tests.environment import PROJECT


def test_no_two_public_classes_share_a_name():
    files = (file for folder in ("kiosk", "hardware") for file in (PROJECT / folder).rglob("*.py"))
    sources = (file.read_text("utf-8") for file in files)
    names = Counter(name for source in sources for name in re.findall(r"(?m)^class ([A-Z]\w*)", source))
    # Each game has a `Demo`, which means the same in all of them.
    assert {name for name, count in names.items() if count > 1} == {"Demo"}
