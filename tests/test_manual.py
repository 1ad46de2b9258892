"""The manual's links lead somewhere, and the teachers' pages say what the code does, in both languages."""

import json
import re
import shlex
import shutil
import tomllib
import typing
from pathlib import Path

import msgspec
import pytest
from gpiozero.pins.pi import PiBoardInfo

from kiosk.cli.main import main
from kiosk.config.files import ASSETS
from kiosk.config.settings import Settings, load_settings
from kiosk.config.texts import LANGUAGES, Texts
from tests.environment import PROJECT, SYSTEMD, exhaustive

ALL_PAGES = sorted(
    page.relative_to(PROJECT).as_posix()
    for pattern in ("*.md", "docs/*.md", "assets/*/*.md")
    for page in PROJECT.glob(pattern)
)
GERMAN_OF = {
    "INSTALL.md" if page == "docs/install.de.md" else page.replace(".de.", "."): page
    for page in ALL_PAGES
    if page.endswith(".de.md")
}
FOR_TEACHERS = {"en": list(GERMAN_OF), "de": list(GERMAN_OF.values())}
HEADER = PiBoardInfo.from_revision(0xC03114).headers["J8"].pins  # A Pi 4.


def read(page):
    return (PROJECT / page).read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", read(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def strings_in(value):
    if isinstance(value, str):
        return {value.replace("\N{SOFT HYPHEN}", "")}
    return set().union(*map(strings_in, value.values() if isinstance(value, dict) else value))


def settings_of(section, prefix=""):
    """Name, type and default of every setting."""
    for field in msgspec.structs.fields(section):
        value = getattr(section, field.name)
        if isinstance(value, msgspec.Struct):
            yield from settings_of(value, f"{field.name}.")
        else:
            yield prefix + field.name, field.type, value


@pytest.mark.parametrize("page", ALL_PAGES)
def test_links_within_the_project_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", read(page)):
        target = (PROJECT / page).parent / file if file else PROJECT / page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@pytest.mark.parametrize("page", GERMAN_OF)
def test_the_german_page_has_the_same_steps_and_values(page):
    def facts(text):
        return {
            "headings, steps and rows": re.findall(r"(?m)^(?:#+|\d\.|-|\|) ", text),
            "pins": re.findall(r"(?m)^\| [^|]+ \| (\d+) \| (\d*)", text),
            "options": set(re.findall(r"--[a-z][a-z-]+", text)) - {"--help"},
        }

    assert facts(read(GERMAN_OF[page])) == facts(read(page))


@pytest.mark.parametrize("page", FOR_TEACHERS["de"])
def test_a_german_page_leads_to_english_only_by_its_first_link(page):
    _, *others = re.findall(r"\]\(([^):#]+\.md)", read(page))
    assert [link for link in others if not link.endswith(".de.md")] == []


@pytest.mark.parametrize("language", FOR_TEACHERS)
def test_every_label_in_bold_is_on_a_screen(language):
    files = (ASSETS / "texts" / language).glob("*.toml")
    texts = strings_in([tomllib.loads(read(file)) for file in files])
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(" ".join(map(read, FOR_TEACHERS[language])).split()))
    labels = {words for words in bold if words[-1] not in ".,:"}  # The others only stress something.
    assert labels and labels - texts == set()


@pytest.mark.requirement("C17")
@pytest.mark.parametrize("page", ["docs/settings.md", "docs/settings.de.md"])
def test_every_setting_is_listed_once_with_its_default_and_its_choices(page):
    rows = re.findall(r"(?m)^\| `([a-z_.]+)` \| `([^`]*)` \| (.*) \|$", read(page))
    settings = list(settings_of(Settings()))
    assert sorted(row[:2] for row in rows) == sorted((name, json.dumps(value)) for name, _, value in settings)
    said = {name: f"`{default}` {meaning}" for name, default, meaning in rows}
    for name, kind, _ in settings:
        if typing.get_origin(kind) is typing.Literal:
            assert all(f"`{json.dumps(choice)}`" in said[name] for choice in typing.get_args(kind)), name


@pytest.mark.requirement("C17")
def test_the_example_settings_are_accepted(tmp_path):
    file = tmp_path / "kiosk.toml"
    file.write_text(re.search(r"(?s)```toml\n(.*?)```", read("docs/settings.md"))[1], encoding="utf-8")
    assert not load_settings(file).play.hints


@pytest.mark.requirement("C17")
def test_the_pin_table_matches_the_header_and_the_defaults():
    wiring = read("docs/wiring.md")
    rows = re.findall(r"(?m)^\| ([^|]+) \| (\d+) \| (\d+|ground|5 V) \|$", wiring)
    for _, pin, function in rows:
        assert HEADER[int(pin)].name == {"ground": "GND", "5 V": "5V"}.get(function, f"GPIO{function}")
    assert tuple(int(gpio) for wire, _, gpio in rows if wire.startswith("Button")) == Settings().buttons.pins
    lamps = re.findall(r"\d+", re.search(r"Lamps 1 to 7 go to pins (.*), always", wiring)[1])
    assert [HEADER[int(pin)].name for pin in lamps] == [f"GPIO{gpio}" for gpio in Settings().lamps.pins]


@pytest.mark.requirement("C17")
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_option_of_the_installer_is_explained(language):
    options = set(re.findall(r"(?m)^ +(--[a-z-]+)\)", read(SYSTEMD / "install.sh")))
    assert set(re.findall(r"--[a-z-]+", Texts(language)("installer.help"))) == options
    assert set(re.findall(r"`(--[a-z-]+)", read("docs/terminal.md"))) - {"--help"} == options


@exhaustive
@pytest.mark.parametrize(("page", "folder"), [("lesson.md", "class-9b"), ("lesson.de.md", "klasse-9b")])
def test_the_commands_of_the_lesson_work(page, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(folder).mkdir()
    for pupil in ("mia", "tom"):
        shutil.copy(PROJECT / "docs/lesson/lucky.py", f"{folder}/{pupil}.py")
    commands = re.findall(r"(?m)^kiosk (.+)", read(f"docs/{page}"))
    assert commands
    for command in commands:
        with pytest.raises(SystemExit) as ending:
            main(shlex.split(command))
        assert ending.value.code == 0, command
