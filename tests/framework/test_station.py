"""What is in force when nobody has chosen anything, and when somebody has."""

from kiosk.config.languages import available
from tests.acting import do


def test_an_unknown_name_waits_for_approval_on_a_laptop_too(machine):
    machine.duel("Tim Vogel 0171 5551234", "Ben")
    assert not machine.shows("Vogel")
    assert [player.name for player in machine.records.players() if player.approved] == ["Ben"]


def test_every_installed_language_is_on_offer_with_the_stations_own_first(machine):
    assert machine.ctx.languages[0] == "en"
    assert set(machine.ctx.languages) == set(available()) > {"de", "en"}


def test_an_unticked_language_does_not_open_the_kiosk(make_machine):
    machine = make_machine(lang="de")
    do(machine.records, "choose", languages=["tr", "en"])
    machine.restart()
    assert (machine.ctx.t.language, machine.ctx.languages) == ("tr", ("tr", "en"))
