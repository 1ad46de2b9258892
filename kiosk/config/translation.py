"""Compares a language with English: which of the visitors' texts it lacks, and which cannot be used."""

import re
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from kiosk.config import grammar, languages
from kiosk.config.fonts import can_show
from kiosk.config.grammar import TextEntry, entries_in, misfit, placeholders
from kiosk.config.languages import BUNDLED, LANGUAGES, Language, words_in
from kiosk.config.texts import Message, reason_for

_NO_TEXTS = ("language", "nicknames")
"""These files have forms of their own."""


def is_for_visitors(key: str) -> bool:
    return not any(fnmatchcase(key, part) or fnmatchcase(key, f"{part}.*") for part in _for_staff())


@cache
def originals() -> dict[str, TextEntry]:
    """All English texts."""
    files = (file for file in sorted(BUNDLED.glob("en/*.toml")) if file.stem not in _NO_TEXTS)
    return {key: entry for file in files for key, entry in entries_in(languages.read(file), file.stem)}


def missing(language: Language) -> list[str]:
    """The keys of the visitors' texts that it lacks."""
    folders = languages.folders(language)
    areas = {key.partition(".")[0] for key in originals()}
    tables = ((area, languages.table(folder, area)) for folder in folders for area in areas)
    present = {key for area, table in tables for key, _ in entries_in(table, area)}
    keys = [key for key in originals() if key not in present and is_for_visitors(key)]
    name = [] if languages.name_of(language) != language else ["language.name"]
    return name + keys + ([] if any(map(words_in, folders)) else ["nicknames"])


def faults(language: Language) -> Iterator[Message]:
    if not grammar.is_known(language):
        yield Message("translation.unknown_code", code=language)
    if not can_show(languages.name_of(language)):
        yield Message("translation.no_font")
    for folder in languages.folders(language):
        if language not in LANGUAGES or folder.parent != BUNDLED:
            for file in sorted(folder.glob("[!.]*.toml")):
                yield from _faults_of(file)


def _faults_of(file: Path) -> Iterator[Message]:
    try:
        table = languages.read(file)
    except OSError as error:
        yield Message("translation.unreadable", file=file, reason=reason_for(error))
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = found[1] if found else len(file.read_bytes().splitlines())
        yield Message("translation.syntax", file=file, line=line)
    else:
        if file.stem == "nicknames" and not words_in(file.parent):
            yield Message("translation.nicknames", file=file)
        for key, entry in entries_in(table, file.stem) if file.stem not in _NO_TEXTS else ():
            original = originals().get(key)
            if original is None:
                yield Message("translation.unknown_key", file=file, key=key)
            elif cause := misfit(entry, original):
                wanted = " ".join(sorted(placeholders(original))) or Message("translation.none")
                yield Message(
                    f"translation.misfit.{cause}", file=file, key=key, wanted=wanted, length=len(original)
                )


@cache
def _for_staff() -> list[str]:
    lines = (BUNDLED / "for-staff.txt").read_text(encoding="utf-8").splitlines()
    return [part for line in lines for part in line.partition("#")[0].split()]
