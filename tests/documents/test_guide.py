"""The helper sheet keeps to the menu, and the commands of docs/commands.md work one after the other."""

import re
import shlex
from pathlib import Path

import openpyxl
import pytest

from kiosk.cli.main import main
from kiosk.config.files import ASSETS
from kiosk.config.settings import Settings
from kiosk.config.texts import LANGUAGES, Texts
from kiosk.documents.sheets import helper_sheet
from tests.documents.day import duel, player, words_of

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_on_the_helper_sheet_is_on_a_screen(language):
    files = (ASSETS / "texts" / language).glob("*.toml")
    texts = "".join(file.read_text(encoding="utf-8") for file in files).replace("\\u00ad", "")
    labels = re.findall("[„“](.+?)[“”]", words_of(helper_sheet(Settings(), Texts(language)).pages[0]))
    assert labels and [label for label in labels if f'= "{label}"' not in texts] == []


def test_every_command_for_an_event_works(records, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loser = player(records, "Lenchen")
    records.add(*(duel(player(records, name), loser) for name in ("Ada", "Tom")))
    class_list = openpyxl.Workbook()
    for row in (("Vorname", "Klasse"), ("Lena", "5a")):
        class_list.active.append(row)
    section = re.search("(?s)## For an event(.+?)## ", (DOCS / "commands.md").read_text(encoding="utf-8"))[1]
    commands = [words for words in re.findall("`kiosk (.+?)`", section) if " ID" not in words]
    import_list, *others, erase = map(shlex.split, commands)
    class_list.save(import_list[-1])
    for arguments in (import_list, *others, [*erase, "--yes"]):
        with pytest.raises(SystemExit) as ending:
            main(arguments)
        assert ending.value.code == 0, arguments
