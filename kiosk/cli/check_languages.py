"""What `kiosk check` says about the languages, and about names that cannot be drawn."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from kiosk.config import languages, translation
from kiosk.config.texts import Message, Problem
from kiosk.event.names.showing import unshowable
from kiosk.framework.terminal import Call
from kiosk.records.records import Records
from kiosk.system.diagnosis.findings import Finding, Level


def language_findings(call: Call) -> Iterator[Finding]:
    known = ", ".join(f"{code} ({languages.name_of(code)})" for code in languages.available())
    folder = languages.own_folder(call.settings_file)
    yield Finding("ok", "languages", Message("translation.known", known=known, folder=folder))
    for code in languages.available():
        # A school's fourth game need not be translated into a bundled language that the school does not use.
        own = languages.folders(code)[0].parent != languages.BUNDLED
        level: Level = "warning" if own or code == call.texts.language else "ok"
        for message in (*translation.faults(code), *_missing(code)):
            yield Finding(level, "languages", Message("translation.about", code=code, what=message))
    if any(call.data_dir.glob("*")):  # Opening the records would make them.
        with suppress(Problem), Records(call.data_dir) as records:
            for message in unshowable(player.name for player in records.players()):
                yield Finding("warning", "languages", message)


def _missing(code: languages.Language) -> Iterator[Message]:
    for area, group in groupby(translation.missing(code), lambda key: key.partition(".")[0]):
        keys = list(group)
        yield Message("translation.missing", file=f"{area}.toml", count=len(keys), keys=", ".join(keys))
