"""Documents as files: joined from parts, by class, and called off."""

import logging
import time
from unittest import mock

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from kiosk.config.settings import PlaySettings, Settings
from kiosk.config.texts import Texts
from kiosk.documents import awards, bundle
from kiosk.documents.bundle import Bundle, write_all
from tests.documents.day import GAMES, bowled, pages_of, player, words_of

ENGLISH = Texts("en")
PUPILS = {"Ada": "10a", "Ben": "7/2", "Cem": "7/2", "Dora": "7.2", "Emil": ""}


@pytest.fixture
def day(records):
    records.add(*(bowled(player(records, name, school_class=c), 50) for name, c in PUPILS.items()))
    return records


def bundle_of(day):
    return Bundle(day, GAMES, Settings(), ENGLISH)


def names_in(file):
    return [
        next(name for name in (*PUPILS, "Class against") if name in page)
        for page in pages_of(file.read_bytes())
    ]


def test_a_pdf_that_is_joined_from_parts_is_sound_and_in_order(day, tmp_path):
    steps, file = [], tmp_path / "all.pdf"
    chosen = awards.for_everyone(day, GAMES)
    with mock.patch.object(bundle, "_PAGES_AT_ONCE", 2):
        bundle_of(day).write_certificates(file, chosen, None, lambda *step: steps.append(step))
    assert names_in(file) == ["Emil", "Dora", "Ben", "Cem", "Class against", "Ada"]
    assert steps == [(2, 6), (4, 6), (6, 6)]
    reader = PdfReader(file, strict=True)
    assert (reader.metadata.title, reader.root_object["/Lang"]) == ("Certificate", "en")
    assert {round(page.mediabox.width) for page in reader.pages} == {595}


def test_the_stick_gets_a_file_for_each_class_and_the_progress_only_grows(day, tmp_path):
    parts, stick = [], tmp_path / "stick"
    written = write_all(
        Bundle(day, GAMES, Settings(), ENGLISH),
        stick,
        progress=lambda done, total: parts.append(done / total),
    )
    assert {file.stem: names_in(file) for file in written if file.parent != stick} == {
        "certificates-no-class": ["Emil"],
        "certificates-7-2": ["Dora"],
        "certificates-7-2-2": ["Ben", "Cem", "Class against"],
        "certificates-10a": ["Ada"],
    }
    assert len(names_in(stick / "certificates-everyone.pdf")) == len(PUPILS) + 1
    assert parts == sorted(parts) and parts[-1] == 1


def test_work_that_is_called_off_leaves_no_file(day, tmp_path):
    (folder := tmp_path / "out").mkdir()
    with pytest.raises(InterruptedError):
        bundle_of(day).write_export(folder / "results.xlsx", mock.Mock(side_effect=InterruptedError))
    assert not list(folder.iterdir())


@pytest.mark.parametrize(("chosen", "words"), [(None, "1.5 seconds"), (2.5, "2.5 seconds"), (4, "4 seconds")])
def test_poster_and_helper_sheet_give_the_kiosks_hold_time(day, chosen, words):
    sheets = Bundle(day, GAMES, Settings(play=PlaySettings(hold_seconds=chosen or 1.5)), ENGLISH)
    assert all(words in words_of(sheets.sheet(sheet).pages[0]) for sheet in ("poster", "helper"))


def test_a_workbook_is_written_while_the_clock_says_1970(day, tmp_path):
    with mock.patch("time.localtime", return_value=time.gmtime(0)):
        bundle_of(day).write_export(tmp_path / "results.xlsx")
    assert load_workbook(tmp_path / "results.xlsx")["All games"].max_row == 1 + len(PUPILS)


def test_making_a_pdf_leaves_the_log_alone(day, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    bundle_of(day).write("helper", tmp_path)
    assert caplog.messages == []
