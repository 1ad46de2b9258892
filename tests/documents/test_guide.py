"""The organiser's guide and the helper sheet must keep to the commands and the menu."""

import re
from pathlib import Path

import openpyxl
import pytest

from kiosk.cli.main import main
from kiosk.config.paths import ASSETS
from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents.sheets import helper_sheet
from tests.documents.day import bowled, player, words_of

DOCS = Path(__file__).parents[2] / "docs"
GUIDES = {"en": DOCS / "organiser.md", "de": DOCS / "organiser.de.md"}


def guide(language):
    return " ".join(GUIDES[language].read_text(encoding="utf-8").split())


@pytest.mark.parametrize("language", GUIDES)
def test_every_label_that_is_named_is_on_a_screen(language):
    areas = ("helper", "final", "prizes", "app", "events", "web")
    files = (ASSETS / "texts" / language / f"{area}.toml" for area in areas)
    texts = "".join(file.read_text(encoding="utf-8") for file in files).replace("\\u00ad", "")
    in_guide = re.findall(r"\*\*(.+?)\*\*", guide(language))[1:]  # The first explains bold type.
    on_sheet = re.findall("[„“](.+?)[“”]", words_of(helper_sheet(Settings(), Texts(language)).pages[0]))
    assert in_guide and on_sheet
    assert [label for label in in_guide + on_sheet if f'= "{label}"' not in texts] == []


@pytest.mark.parametrize("language", GUIDES)
def test_every_command_of_the_guide_works(language, records, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records.add(bowled(player(records, "Ada"), 50))
    class_list = openpyxl.Workbook()
    for row in (("Vorname", "Klasse"), ("Lena", "5a")):
        class_list.active.append(row)
    import_list, *others, erase = (line.split() for line in re.findall("`kiosk (.+?)`", guide(language)))
    class_list.save(import_list[-1])
    for arguments in (import_list, *others, [*erase, "--yes"]):
        with pytest.raises(SystemExit) as ending:
            main(arguments)
        assert ending.value.code == 0, arguments
