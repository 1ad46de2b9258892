"""Where the common options may stand, and what a wrong call is told."""

import gettext
from pathlib import Path

import click
import pytest
from babel.messages.pofile import read_po

from kiosk.cli import main
from kiosk.config.files import ASSETS
from kiosk.framework.terminal import Group, command


def status_of(line):
    with pytest.raises(SystemExit) as end:
        main.main(line.split())
    return end.value.code


@pytest.fixture
def calls(monkeypatch):
    """Puts commands that only note their call in the place of the real ones."""
    seen, group = [], Group("players")

    @command("run", "cli.about", group)
    @click.option("--size")
    def run(call, size):
        seen.append((call.seed, call.data_dir, size))

    monkeypatch.setattr(
        main.Kiosk, "get_command", lambda _, ctx, name: {"run": run, "players": group}.get(name)
    )
    monkeypatch.setenv("KIOSK_DATA_DIR", "usual")
    return seen


@pytest.mark.parametrize(
    ("line", "seed", "folder", "size"),
    [
        ("", None, "usual", None),
        ("--seed 0", 0, "usual", None),
        ("--size 9 --seed=1", 1, "usual", "9"),
        ("--data-dir run --size 9", None, "run", "9"),
        ("--data-dir here run --seed 1", 1, "here", None),
        ("--seed 1 players --data-dir here run --size 9", 1, "here", "9"),
    ],
)
def test_common_options_stand_anywhere_and_the_command_is_run_by_default(calls, line, seed, folder, size):
    assert (status_of(line), calls) == (0, [(seed, Path(folder), size)])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--lang de --colour", "Die Option --colour gibt es nicht"),
        ("--lang de run --seed x", "'x' ist keine passende Zahl"),
        ("--lang de --seed", "braucht einen Wert"),
        ("players run more --lang de", "zu viel: more"),
        ("--colour", "No such option"),
    ],
)
def test_a_wrong_call_is_explained_in_the_chosen_language(calls, capsys, line, words):
    assert (status_of(line), calls) == (2, [])
    assert words in capsys.readouterr().err


def test_the_compiled_translation_is_current_and_fits_this_click():
    compiled = gettext.translation("click", ASSETS / "locale", ["de"])
    source = "".join(file.read_text("utf-8") for file in Path(click.__file__).parent.glob("*.py"))
    with (ASSETS / "locale/de/LC_MESSAGES/click.po").open("rb") as file:
        for message in list(read_po(file))[1:]:
            english, german = (
                (message.id[0], message.string[0]) if message.pluralizable else (message.id, message.string)
            )
            assert compiled.gettext(english) == german
            assert english.splitlines()[0] in source
