"""An event's options."""

from datetime import date

import pytest
from pypdf import PdfReader

from kiosk.config.texts import Problem
from kiosk.event.options import Options, options_of
from kiosk.records.model import Option
from kiosk.records.view import View
from tests.acting import do
from tests.records.support import carry, opened


def test_two_stations_that_change_different_fields_keep_both(tmp_path):
    with opened(tmp_path / "a") as a, opened(tmp_path / "b") as b:
        do(a, "choose", name="Open day", **{"bowling.pins": "9"})
        do(b, "choose", name="", erase_on="2027-01-31", languages=["de", "uk"])
        carry(b, a)
        carry(a, b)
        both = Options(name="Open day", erase_on=date(2027, 1, 31), languages=("de", "uk"))
        assert b.options()["bowling.pins"] == 9
        assert options_of(a) == options_of(View(*b.snapshot())) == both


@pytest.mark.parametrize(
    "bad", [{"bowling.pins": 7}, {"name": "a\nb"}, {"colour": "red"}, {"languages": []}, {"erase_on": "soon"}]
)
def test_a_bad_value_changes_nothing(tmp_path, bad):
    with opened(tmp_path) as records:
        with pytest.raises(Problem, match=next(iter(bad))):
            do(records, "choose", contact="Office", **bad)
        assert options_of(records) == Options()


def test_unknown_fields_are_skipped_and_no_clearing_takes_options_back(tmp_path):
    with opened(tmp_path) as records:
        chosen = {"newer": 1, "bowling.pins": 12, "name": "Fair"}
        records.add(*(Option(name=name, value=value) for name, value in chosen.items()))
        do(records, "clear")
        assert options_of(records) == Options(name="Fair")


def test_a_running_kiosk_follows_another_program(machine):
    with opened(machine.data_dir) as records:
        do(records, "choose", name="Open day", games=["mastermind"], names="nicknames")
    machine.wait(2)
    ctx = machine.app.ctx
    assert ([game.id for game in ctx.offered], ctx.name_policy) == (["mastermind"], "nicknames")
    assert ctx.settings.event == "Open day"


def test_choosing_only_german_and_english_takes_the_other_languages_away(machine):
    with opened(machine.data_dir) as records:
        do(records, "choose", languages=["de", "en"])
    machine.wait(2)
    assert sorted(machine.app.ctx.languages) == ["de", "en"]


def test_the_privacy_notice_is_filled_in(kiosk, tmp_path):
    with opened(tmp_path / "data") as records:
        do(
            records,
            "choose",
            name="Open day",
            contact="The office",
            hall_of_fame_names=True,
            erase_on=date(2027, 1, 31),
        )
    kiosk("print", "privacy", tmp_path / "p.pdf", "--data-dir", tmp_path / "data", "--lang", "de")
    text = PdfReader(tmp_path / "p.pdf").pages[0].extract_text()
    assert "Namen der Besten" in text
    assert [words for words in ("Open day", "The office", "31.01.2027") if words not in text] == []
