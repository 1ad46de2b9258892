"""The report's data files, read in one language."""

import re
import tomllib
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from kiosk.config.texts import LANGUAGES


class Requirement(NamedTuple):
    id: str
    title: str
    demand: str
    steps: list[str]
    expected: str
    limit: str = ""
    """What the tests cannot show."""


class Wording:
    def __init__(self, language):
        self.language = language
        self.texts = self._read("texts")
        self.requirements = [Requirement(id, **entry) for id, entry in self._read("requirements").items()]
        self.areas = {area: list(some) for area, some in groupby(self.requirements, lambda each: each.id[0])}
        self.checklist = [without_markdown(item) for item in self._read("checklist")["item"]]

    def __call__(self, key, /, **values):
        area, name = key.split(".")
        return self.texts[area][name].format_map(values)

    def _read(self, name):
        return _in_language(_load(name), self.language)


def without_markdown(text):
    return re.sub(r"(`|\*\*)(.+?)\1", r"“\2”", " ".join(text.split()))


@cache
def _load(name):
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def _in_language(entry, language):
    if isinstance(entry, list):
        return [_in_language(item, language) for item in entry]
    if entry.keys() & set(LANGUAGES):
        return entry[language]
    return {key: _in_language(value, language) for key, value in entry.items()}
