"""The installation guide and its pages say what the code does, in English and in German."""

import json
import re
import typing

import msgspec
import pytest
from gpiozero.pins.pi import PiBoardInfo

from kiosk.config.settings import Settings
from kiosk.config.settings_file import load_settings
from kiosk.config.texts import LANGUAGES, Texts
from tests.environment import PROJECT, SYSTEMD

pytestmark = pytest.mark.requirement("C17")

GERMAN_OF = {"INSTALL.md": "docs/install.de.md"} | {
    f"docs/{page}.md": f"docs/{page}.de.md" for page in ("wiring", "terminal", "settings")
}
GUIDE = "".join((PROJECT / page).read_text(encoding="utf-8") for page in GERMAN_OF)
GERMAN = "".join((PROJECT / page).read_text(encoding="utf-8") for page in GERMAN_OF.values())
SETTINGS_ROWS = re.findall(r"(?m)^\| `([a-z_.]+)` \| `([^`]*)` \| (.*) \|$", GUIDE)
HEADER = PiBoardInfo.from_revision(0xC03114).headers["J8"].pins  # A Pi 4.


def settings_of(section, prefix=""):
    """Name, type and default of every setting."""
    for field in msgspec.structs.fields(section):
        value = getattr(section, field.name)
        if isinstance(value, msgspec.Struct):
            yield from settings_of(value, f"{field.name}.")
        else:
            yield prefix + field.name, field.type, value


def test_every_setting_is_listed_once_with_its_default():
    listed = sorted((name, default) for name, default, _ in SETTINGS_ROWS)
    assert listed == sorted((name, json.dumps(default)) for name, _, default in settings_of(Settings()))


def test_every_choice_of_a_setting_is_named():
    rows = {name: f"`{default}` {meaning}" for name, default, meaning in SETTINGS_ROWS}
    for name, kind, _ in settings_of(Settings()):
        if typing.get_origin(kind) is typing.Literal:
            for choice in typing.get_args(kind):
                assert f"`{json.dumps(choice)}`" in rows[name]


def test_the_example_settings_are_accepted(tmp_path):
    file = tmp_path / "kiosk.toml"
    file.write_text(re.search(r"(?s)```toml\n(.*?)```", GUIDE)[1], encoding="utf-8")
    assert load_settings(file).matrix.size == "32x8"


def test_the_pin_table_matches_the_header_and_the_defaults():
    rows = re.findall(r"(?m)^\| ([^|]+) \| (\d+) \| (\d+|ground|5 V) \|$", GUIDE)
    for _, pin, function in rows:
        assert HEADER[int(pin)].name == {"ground": "GND", "5 V": "5V"}.get(function, f"GPIO{function}")
    assert tuple(int(gpio) for wire, _, gpio in rows if wire.startswith("Button")) == Settings().buttons.pins
    lamps = re.findall(r"\d+", re.search(r"Pins (.*) for lamps", GUIDE)[1])
    assert [HEADER[int(pin)].name for pin in lamps] == [f"GPIO{gpio}" for gpio in Settings().lamps.pins]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_option_of_the_installer_is_explained(language):
    options = set(re.findall(r"(?m)^ +(--[a-z-]+)\)", (SYSTEMD / "install.sh").read_text(encoding="utf-8")))
    assert set(re.findall(r"--[a-z-]+", Texts(language)("installer.help"))) == options
    assert all(f"`{option}" in GUIDE for option in options)


def test_the_german_guide_has_the_same_steps_settings_and_pins():
    def facts(guide):
        return {
            "headings": re.findall(r"(?m)^#+ ", guide),
            "rows and ticks": re.findall(r"(?m)^\| |^- \[ \]", guide),
            "settings": re.findall(r"(?m)^\| `([a-z_.]+)` \| `([^`]*)` \|", guide),
            "pins": re.findall(r"(?m)^\| [^|]+ \| (\d+) \| (\d*)", guide),
            "options": set(re.findall(r"--[a-z][a-z-]+", guide)) - {"--help"},
        }

    assert facts(GERMAN) == facts(GUIDE)
