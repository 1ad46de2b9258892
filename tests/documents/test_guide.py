"""The organiser's pages of the manual and the helper sheet must keep to the commands and the menu."""

import re
import shlex
from pathlib import Path

import openpyxl
import pytest

from kiosk.cli.main import main
from kiosk.config.files import ASSETS
from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents.sheets import helper_sheet
from tests.documents.day import duel, player, words_of

DOCS = Path(__file__).parents[2] / "docs"
GUIDES = {"en": ("organiser.md", "playing.md", "final.md", "class-lists.md"), "de": ("organiser.de.md",)}


def page(name):
    return " ".join((DOCS / name).read_text(encoding="utf-8").split())


@pytest.mark.parametrize("language", GUIDES)
def test_every_label_that_is_named_is_on_a_screen(language):
    files = (ASSETS / "texts" / language).glob("*.toml")
    texts = "".join(file.read_text(encoding="utf-8") for file in files).replace("\\u00ad", "")
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(map(page, GUIDES[language])))
    # The first explains bold type, and those that end in punctuation begin a paragraph.
    in_guide = [label for label in bold[1:] if label[-1] not in ".,"]
    on_sheet = re.findall("[„“](.+?)[“”]", words_of(helper_sheet(Settings(), Texts(language)).pages[0]))
    assert in_guide and on_sheet
    assert [label for label in in_guide + on_sheet if f'= "{label}"' not in texts] == []


def test_every_command_for_an_event_works(records, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loser = player(records, "Lenchen")
    records.add(*(duel(player(records, name), loser) for name in ("Ada", "Tom")))
    class_list = openpyxl.Workbook()
    for row in (("Vorname", "Klasse"), ("Lena", "5a")):
        class_list.active.append(row)
    section = re.search("## For an event(.+?)## ", page("commands.md"))[1]
    commands = [words for words in re.findall("`kiosk (.+?)`", section) if " ID" not in words]
    import_list, *others, erase = map(shlex.split, commands)
    class_list.save(import_list[-1])
    for arguments in (import_list, *others, [*erase, "--yes"]):
        with pytest.raises(SystemExit) as ending:
            main(arguments)
        assert ending.value.code == 0, arguments
