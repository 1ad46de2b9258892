"""A language is one folder, which a school can add beside its settings."""

import json
import re
import subprocess
import sys
from datetime import date
from random import Random

import pytest
from babel import Locale
from babel.numbers import format_decimal

from kiosk.config import grammar, languages
from kiosk.config.texts import LANGUAGES, Texts
from kiosk.event.names.nicknames import nickname
from kiosk.records.model import Option, Player

POLISH = {
    "language": 'name = "Polski"',
    "app": """scores\u00a0= "Wyniki"
own_rank = "{imie}: miejsce {rank}"
points = { one = "{count} punkt", few = "{count} punkty", other = "{count} punktów" }
pnkty = "?"
""",
    "connect4": 'wins = "{name} wygrywa!"\nhow_to = ["Za krótko"]',
    "bowling": "\ntitle = Kręgle",
    "nicknames": 'adjectives = ["sprytn"]\n[animals."{adjective}a {animal}"]\nSowa = "owl"',
}


def add_language(folder, code="pl", files=POLISH, encoding="utf-8"):
    """Returns the settings file that it lies beside."""
    (folder / "languages" / code).mkdir(parents=True)
    for area, text in files.items():
        (folder / "languages" / code / f"{area}.toml").write_text(text, encoding)
    (folder / "kiosk.toml").touch()
    languages.look_beside(folder / "kiosk.toml")
    return folder / "kiosk.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_schools_folder_is_a_language_with_its_own_plurals(tmp_path, encoding):
    add_language(tmp_path, encoding=encoding)
    t = Texts("pl")
    assert [t("app.points", count=n) for n in (1, 22, 25)] == ["1 punkt", "22 punkty", "25 punktów"]
    assert t("app.points", count="4,5") == "4,5 punktów"
    assert (t.number(4.5, 1), languages.name_of("pl")) == ("4,5", "Polski")
    assert nickname("pl", Random(1), ()) == "Sprytna Sowa"


def test_what_is_missing_or_faulty_falls_back(tmp_path):
    add_language(tmp_path)
    t, german = Texts("pl", "de"), Texts("de")
    for key in ("app.back", "bowling.title", "helper.title"):
        assert t(key) == german(key)
    assert t("app.own_rank", name="Ola", rank=2) == "Ola: Platz 2"
    assert t.lines("connect4.how_to") == german.lines("connect4.how_to")
    assert Texts("pl")("names.games", count=21) == "21 games"


@pytest.mark.parametrize(
    "entry",
    [
        '"{name"',
        '"{name.x}"',
        '"{name:d}"',
        '"{}"',
        '"{name!z}"',
        '"wygrywa"',
        "3",
        '["{name}"]',
        '{ other = "{name}" }',
    ],
)
def test_no_slip_in_a_text_stops_a_game(tmp_path, entry):
    add_language(tmp_path, files={"connect4": f"wins = {entry}"})
    assert Texts("pl")("connect4.wins", name="Ola") == "Ola wins!"


def test_a_school_can_correct_single_texts_and_take_the_note_away(tmp_path):
    assert languages.note_of("tr")
    add_language(tmp_path, "tr", {"app": 'back = "Geri dön"', "language": 'note = ""'})
    assert (Texts("tr")("app.back"), languages.name_of("tr"), languages.note_of("tr")) == (
        "Geri dön",
        "Türkçe",
        "",
    )


def test_check_lists_what_is_missing_and_what_is_wrong(tmp_path, kiosk):
    done = kiosk("check", "--config", add_language(tmp_path))
    notes = "\n".join(line for line in done.stdout.splitlines() if line.startswith("NOTE"))
    assert done.returncode == 0 and "pl (Polski)" in done.stdout
    assert "app.own_rank has wrong placeholders, so it is not used. It needs: {name} {rank}" in notes
    assert "there is no text app.pnkty" in notes and "connect4.how_to must be a list of 3" in notes
    assert "bowling.toml, line 2" in notes and "app.back" in notes
    assert "connect4.wins" not in notes and "helper.title" not in notes


def test_check_tells_of_a_name_that_no_font_has(machine, kiosk):
    machine.records.add(Player(name="Lena\U00030000", origin="class"), Player(name="مريم", origin="class"))
    assert "no font for the name Lena\U00030000," in kiosk("check", "--data-dir", machine.data_dir).stdout


def test_a_replay_runs_in_a_schools_language(tmp_path, kiosk):
    settings = add_language(tmp_path)
    settings.write_text('station.games = ["connect4"]')  # With four games, the scores have no key at first.
    done = kiosk("replay", "-", "--config", settings, "--lang", "pl", stdin="state")
    assert "Wyniki" in json.loads(done.stdout)["texts"]


def test_the_key_steps_through_the_languages_on_offer_and_names_the_next(make_machine):
    machine = make_machine(lang="de")
    machine.records.add(Option(name="languages", value=("de", "uk", "gone", "ar")))
    seen = []
    for _ in range(3):
        seen += [key["label"] for key in machine.state()["keys"] if key and key["id"] == "language"]
        machine.choose("language")
        machine.wait(1)
    assert seen == ["Українська", "العربية", "Deutsch"] and machine.ctx.t.language == "de"


def test_the_attract_screen_says_that_a_translation_is_unchecked(make_machine):
    assert any(languages.note_of("tr") in text for text in make_machine(lang="tr").state()["texts"])


def test_the_helper_picks_languages_in_a_menu_that_stays_german(make_machine):
    machine = make_machine(lang="de")
    machine.ctx.speak("ar")
    machine.key("f2")
    for key in ("options", "more", "languages", "en", "ar", "uk"):
        machine.wait(1)
        machine.choose(key)
    assert machine.ctx.languages == ("de", "tr") and "Zurück" in machine.state()["texts"]
    machine.ctx.home()
    assert machine.ctx.t.language == "ar"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_quick_rules_for_german_and_english_are_babels(language):
    for count in (0, 1, 2, 21, 101):
        assert grammar.plural_form(language, count) == Locale(language).plural_form(count)
    assert grammar.number(language, 1234.5, 2) == format_decimal(1234.5, "0.00", language)


def test_dates_are_written_as_each_language_does():
    written = [grammar.written(date(2027, 3, 4), language) for language in ("de", "en", "tr")]
    assert written == ["04.03.2027", "4 March 2027", "4 Mart 2027"]


def test_german_loads_no_library_for_other_languages(tmp_path):
    script = f"choose connect4\nwait 1\nshot {tmp_path / 'shot.png'}\nstate"
    command = [sys.executable, "-X", "importtime", "-m", "kiosk", "replay", "-", "--lang", "de"]
    imported = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", check=True).stderr
    assert "pygame" in imported and not re.search(r"\b(babel.numbers|bidi|uharfbuzz)\b", imported)


@pytest.mark.parametrize(
    "arguments",
    ["connect4 match x 3", "scores surplus", "scores --json=1", "scores --lang xx", "replay nowhere.txt"],
)
def test_errors_follow_the_setting(tmp_path, kiosk, arguments):
    (tmp_path / "kiosk.toml").write_text('language = "de"')
    done = kiosk(*arguments.split(), "--config", tmp_path / "kiosk.toml")
    assert done.returncode == 2 and re.search(r"\b(nicht|ist|ohne|keine?)\b", done.stderr)
    assert not re.search(r"\b(is|not|no|the|such)\b", done.stderr, re.IGNORECASE)


def test_an_impossible_folder_is_explained(tmp_path, kiosk):
    done = kiosk("scores", "--config", tmp_path / ("x" * 300) / "kiosk.toml")
    assert done.returncode == 2 and "File name too long" in done.stderr
