"""The settings that docs/settings.md and docs/stations.md show."""

import json
from pathlib import Path

import pytest

EXAMPLES = {
    "school": """
        language = "de"
        event = "Projekttag der Lindenschule"
        [play]
        hints = false
        [matrix]
        size = "32x8"
    """,
    "bowling lane": """
        [station]
        name = "Bowling lane"
        games = ["bowling"]
    """,
    "projector": 'station.role = "display"',
    "hub": """
        [hub]
        host = "127.0.0.1"
        port = 8883
        username = "kiosk"
        password = "secret"
        event = "projekttag"
        tls = true
        ca_file = "hub.pem"
    """,
    "play": """
        helper.pin = "1234"
        display = { fullscreen = false, size = "1280x720" }
        sound.volume = 0
        [play]
        names = "nicknames"
        leaderboard_seconds = 0
        idle_seconds = 3600
        move_seconds = 5
        hold_seconds = 1.5
    """,
    "buttons and lamps": """
        [buttons]
        pins = [17, 27, 22, 23, 24, 25, 5]
        wired_to = "3v3"
        normally_closed = true
        encoder = [0, 1, 2, 3, 4, 5, 6]
        debounce_ms = 80
        [lamps]
        enabled = true
        pins = [4, 12, 13, 16, 19, 20, 21]
        active_high = false
    """,
    "blocks": 'matrix = { type = "max7219", size = "32x8", block_orientation = -90, reverse_blocks = true }',
    "strip": """
        [matrix]
        type = "ws2812"
        size = "7x6"
        rotate = 180
        mirror = true
        snake = true
        skip = 1
        gap = 2
        colour_order = "GRB"
        max_brightness = 30
        max_milliamps = 800
    """,
}


def settings_file(text):
    Path("kiosk.toml").write_text(text, "utf-8")
    return "kiosk.toml"


def first_screen(run, *options):
    return json.loads(run("replay", "-", "--seed", "1", *options, stdin="state"))


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_loads(run, name):
    assert run("scores", "--json", "--config", settings_file(EXAMPLES[name])) == "[]\n"


@pytest.mark.parametrize("text", ["play.hint = false", "sound.volume = 101", "[play"])
def test_bad_settings_are_refused(run, text):
    assert run("scores", "--json", "--config", settings_file(text), status=2) == ""


def test_a_station_offers_only_its_games(run, monkeypatch):
    monkeypatch.setenv("KIOSK_CONFIG", settings_file(EXAMPLES["bowling lane"]))
    assert not {key["id"] for key in first_screen(run)["keys"] if key} & {"connect4", "mastermind"}


def test_the_language_option_goes_before_the_setting(run):
    school = ["--config", settings_file(EXAMPLES["school"])]
    german, english = (first_screen(run, "--lang", code)["keys"] for code in ("de", "en"))
    assert first_screen(run, *school)["keys"] == german != english
    assert first_screen(run, *school, "--lang", "en")["keys"] == english
