import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

import kiosk
from kiosk.config.files import ASSETS
from kiosk.config.texts import Texts, system_language
from kiosk.ui.canvas import Text
from kiosk.ui.geometry import Box
from kiosk.ui.typeset import typeset

AREAS = sorted({file.stem for file in (ASSETS / "texts").glob("[de][en]/*.toml")} - {"nicknames"})


def entries(language, area):
    def walk(entry, key):
        if isinstance(entry, str):
            yield key, entry
        else:
            for name, inner in entry.items() if isinstance(entry, dict) else enumerate(entry):
                yield from walk(inner, f"{key}.{name}")

    return dict(walk(tomllib.loads((ASSETS / "texts" / language / f"{area}.toml").read_text("utf-8")), area))


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_texts_with_the_same_values(area):
    def values(language):
        return {
            key: {name for _, name, _, _ in Formatter().parse(text) if name and name != "count"}
            for key, text in entries(language, area).items()
        }

    assert values("de") == values("en")


def test_every_key_in_the_code_has_a_text():
    known = {key.rsplit(".", depth)[0] for area in AREAS for key in entries("en", area) for depth in range(4)}
    pattern = re.compile(r'(?:\bt|Message|Problem)\(\s*"([a-z0-9_]+\.[a-z0-9_.]*[a-z0-9])"')
    used = {
        key
        for file in Path(kiosk.__file__).parent.rglob("*.py")
        for key in pattern.findall(file.read_text("utf-8"))
    }
    assert len(used) > 200
    assert used - known == set()


def test_no_german_preposition_stands_before_a_players_name():
    """It would have to be declined: "für Flinker Fuchs" is wrong. The opponents' names never change."""
    governed = re.compile(r"\b(von|für|an|gegen|mit|bei|zu|vor|nach|ohne) \{(name|alias|first|second)\}")
    areas = ("app", "names", "connect4", "mastermind", "bowling", "final", "showcase", "documents", "helper")
    found = [key for area in areas for key, text in entries("de", area).items() if governed.search(str(text))]
    assert found == ["app.challenge"]


def test_a_name_is_never_taken_for_a_pattern():
    assert Texts("en")("connect4.wins", name="{count}") == "{count} wins!"


@pytest.mark.parametrize(
    ("variable", "language"), [("de_AT.UTF-8", "de"), ("en_GB.UTF-8", "en"), ("fr_FR", "en"), ("C", "en")]
)
def test_the_default_is_the_systems_language(monkeypatch, variable, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", variable)
    assert system_language() == language


@pytest.mark.parametrize(
    ("text", "lines", "expected"),
    [
        ("Mia", 1, (("Mia",), 40, False)),
        ("Maximiliana", 1, (("Maximiliana",), 33.6, False)),
        ("Anna-Sophie", 2, (("Anna-", "Sophie"), 40, False)),
        ("Besten\u00adliste!", 2, (("Besten-", "liste!"), 40, False)),
        ("W" * 40, 1, (("W" * 19, "W" * 19, "WW"), 20.8, True)),
        ("Maximilian Alexander B.", 1, (("Maximilian", "Alexander B."), 20.8, True)),
    ],
)
def test_long_texts_wrap_and_shrink_and_lose_no_letter(text, lines, expected):
    item = Text(Box(0, 0, 200, 100), text, 40, (0, 0, 0), "left", True, lines)
    setting = typeset(item, lambda line, size: len(line) * size / 2)
    assert (setting.lines, round(setting.size, 1), setting.shortened) == expected
