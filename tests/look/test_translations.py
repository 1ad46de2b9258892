"""Turkish, Ukrainian and Arabic have all that visitors see, and it fits."""

from functools import cache

import pytest

from kiosk.config import languages, texts, translation
from kiosk.config.direction import MARKS
from kiosk.config.files import ASSETS
from kiosk.config.settings import Hub, Settings
from kiosk.config.texts import Texts
from kiosk.documents.bundle import Bundle, write_all
from kiosk.ui.canvas import Text
from tests.acting import do
from tests.documents import day
from tests.environment import FULL_CHECKS
from tests.look.proofreading import Proofreader
from tests.tools.tour import walk as tour

FURTHER = ("tr", "uk", "ar")
FOR_HELPERS = ("helper.machine.", "buttons.ask.", "setup.", "events.menu.changed")
"""What a helper reads outside the helper menu."""
proofreader = cache(Proofreader)


def may_be_borrowed(key, language):
    """A game that somebody has added needs only German and English, until its translation is begun."""
    game = key.partition(".")[0]
    return game in tour.ADDED_GAMES and not (ASSETS / "texts" / language / f"{game}.toml").exists()


@pytest.mark.parametrize("language", FURTHER)
def test_no_text_is_missing_or_unusable(language):
    assert [key for key in translation.missing(language) if not may_be_borrowed(key, language)] == []
    assert list(map(str, translation.faults(language))) == []


@pytest.fixture
def borrowed(monkeypatch):
    """The keys that a further language was asked for, and had to take from another."""
    keys, find = set(), texts._find

    def watched(sources, key):
        found = find(sources, key)
        if sources[0][0] in FURTHER and found[0] != sources[0][0] and not may_be_borrowed(key, sources[0][0]):
            keys.add(key)
        return found

    monkeypatch.setattr(texts, "_find", watched)
    return keys


@pytest.mark.parametrize("language", FURTHER if FULL_CHECKS else ["ar"])
@pytest.mark.parametrize("route", tour.ROUTES if FULL_CHECKS else ["duel"])
def test_every_screen_is_translated_and_its_texts_are_whole_and_apart(tmp_path, route, language, borrowed):
    faults = []
    for stop, machine in tour.walk(tmp_path, [route], lang=language):
        if machine.ctx.t.language != language:
            continue  # The helper menu is German or English.
        names = {player.name for player in machine.records.players()}
        for size in tour.SIZES[:2]:  # One wide and one tall. The others differ only in scale.
            reader = proofreader(size)
            found = reader.layout_faults(machine.app.draw(reader.spare).items, names)
            faults += [f"{stop} at {size}: {fault}" for fault in found]
        state = machine.state()
        assert not set(MARKS) & set(
            "".join([*state["texts"], *(key["label"] for key in state["keys"] if key)])
        )
    assert not faults, "\n".join(faults)
    assert {key for key in borrowed if not key.startswith(FOR_HELPERS)} == set()


@pytest.mark.parametrize("language", FURTHER)
@pytest.mark.parametrize("sheet", ["poster", "privacy"])
def test_a_sheet_is_translated_whole_and_says_that_it_is_unchecked(machine, sheet, language, borrowed):
    settings = Settings(hub=Hub(host="hub"))  # This gives the longest notice.
    bundle = Bundle(machine.records.snapshot(), machine.ctx.games, settings, Texts(language))
    paper = bundle.sheet(sheet, class_list=True)
    (page,) = paper.pages
    written = [item for item in page.items if isinstance(item, Text)]
    assert [item.text for item in written if paper.fit(item).shortened] == []
    assert languages.note_of(language) in [item.text for item in written]
    assert borrowed == set()


def test_the_notice_stands_beside_its_german_text_and_above_the_blanks(machine):
    bundle = Bundle(machine.records.snapshot(), (), Settings(hub=Hub(host="hub")), Texts("uk"))
    boxes = {
        item.text: item.box
        for item in bundle.sheet("privacy", class_list=True).pages[0].items
        if isinstance(item, Text)
    }
    german, ukrainian = (boxes[Texts(code)("sheets.privacy.rights")] for code in ("de", "uk"))
    assert german.y == ukrainian.y and german.right < ukrainian.x
    last = max(boxes[Texts(code)("sheets.privacy.points.ask")].bottom for code in ("de", "uk"))
    assert last + 40 < next(box.y for text, box in boxes.items() if text.startswith("Verantwortlich ("))


def test_the_stick_gets_the_pages_of_each_language_on_offer(machine, tmp_path, borrowed):
    day.fill_day(machine.records, rounds=1)
    do(machine.records, "choose", languages=["de", "ar"])
    files = write_all(
        Bundle(machine.records.snapshot(), machine.ctx.games, Settings(), Texts("en")), tmp_path / "stick"
    )
    assert {file.name for file in files if file.parent.name == "ar"} == {
        "certificates-winners.pdf",
        "letter-for-parents.pdf",
        "poster.pdf",
        "privacy-notice.pdf",
    }
    assert {key for key in borrowed if not key.startswith("documents.files.")} == set()
