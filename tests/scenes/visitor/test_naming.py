"""Names with nothing but the seven buttons."""

from itertools import islice, product

import pytest

from kiosk.event.names.directory import Directory
from kiosk.records.model import Erase, Hide, Play, Player, Result
from kiosk.scenes.visitor.naming.ask import AskName, can_name, name_afterwards
from kiosk.scenes.visitor.naming.search import Search
from tests.event.names.visitor import Visitor
from tests.tools.benchmarks.names import berlin, newcomers, populate, returning

pytestmark = pytest.mark.requirement("C1")


def ask(machine, scene=AskName, **options):
    answers = []
    machine.wait(0.1)
    machine.ctx.push(scene(machine.ctx, answers.append, **options))
    return answers


def add(machine, name, *, played=True, origin="listed", **fields):
    player = Player(name=name, origin=origin, **fields)
    play = Play(game="connect4", mode="level1", players=(player.id, None), moves="1212121")
    machine.records.add(player, *[Result(play=play, scores=(27, 0))] * played)
    return player


def ever_offered(machine, letters):
    """Every offer for every way to press so many letter buttons."""
    ctx = machine.ctx
    directory = Directory(ctx.records, ctx.name_policy, "en", ctx.rng)
    ways = ("".join(way) for length in letters for way in product("12345", repeat=length))
    return {offer for way in ways for offer in directory.offers(way)}


@pytest.mark.requirement("K5")
def test_common_names_and_returning_players_take_few_presses(make_machine):
    machine = make_machine(settings='play.names = "filter"')
    players = populate(machine, 200)
    assert newcomers(machine, dict(islice(berlin().items(), 0, None, 12)))[1] <= 7
    assert returning(machine, players[::5]) <= 5


def test_keys_keep_their_meaning_in_mid_word(machine):
    ask(machine)
    for _ in ("searching", "spelling"):
        machine.press(3)
        keys = machine.state()["keys"]
        for button in (2, 4, 4, 1, 5, 5, 5, 5):
            machine.press(button)
            assert machine.state()["keys"] == keys
        machine.press(6)
    assert machine.scene == "spell"


def test_two_presses_lead_out_after_hammering(machine):
    ask(machine)
    machine.play("1" * 31 + "77", pause=0.3)
    assert machine.scene == "attract"


def test_a_wrong_button_is_deleted(machine):
    ask(machine)
    visitor = Visitor(machine)
    visitor.type("lez")
    assert not visitor.sees("Lena")
    machine.choose("delete")
    visitor.type("na")
    assert visitor.sees("Lena")


@pytest.mark.parametrize(
    "name", ["Gülnaziye", "Bärbix-Işıl", "Thießen", "Bogumiłka Anna", "İnançlı", "Nguyễp", "Bjørka", "D'Arcy"]
)
def test_any_name_can_be_spelled(machine, name):
    answers = ask(machine)
    Visitor(machine).enter(name)
    assert [(player.name, player.origin) for player in answers] == [(name, "spelled")]
    assert machine.scene == "attract"
    assert not machine.records.players()


def test_spelling_can_be_corrected_even_from_the_last_page(machine):
    answers = ask(machine, Search)
    machine.choose("next")
    machine.play("11444" + "66" + "77" + "2" + "666", pause=0)  # Bo, to the last page, back, delete, e, done
    assert [offer.name for offer in answers] == ["Be"]


def test_a_rude_name_is_wiped_and_an_overlong_one_stops(machine):
    answers = ask(machine)
    machine.type("N4zi")
    machine.choose("ok")
    assert machine.shows("does not work")
    assert machine.app.scene.text == ""
    machine.play("12" * 15 + "1", pause=0)
    assert machine.shows("no room")
    machine.key("return")
    assert [len(player.name) for player in answers] == [30]


def test_two_lenas_are_asked_which_they_are(machine):
    fox, owl = add(machine, "Lena", tag="Fox"), add(machine, "Lena", tag="Owl")
    answers = ask(machine)
    machine.type("lena")
    machine.key("return")
    labels = [key["label"] for key in machine.state()["keys"] if key]
    assert labels == ["Lena Owl", "Lena Fox", "I am new", "Back"]
    machine.choose("pick5")
    assert answers == [fox]

    answers = ask(machine)
    Visitor(machine).enter("Lena")
    assert answers[0].tag not in ("", fox.tag, owl.tag)
    assert answers[0].alias


def test_each_of_a_dozen_namesakes_is_found(machine):
    for player in [add(machine, "Ben", tag=f"Fox {number}") for number in range(12)]:
        answers = ask(machine)
        Visitor(machine).enter("Ben", player.tag, new=False)
        assert answers == [player]


def test_whoever_has_the_other_seat_is_not_offered(machine):
    lena = add(machine, "Lena", tag="Fox")
    answers = ask(machine, exclude=[lena.id])
    Visitor(machine).type("lena")
    assert not machine.shows("Fox")
    machine.type("Lena")
    machine.key("return")
    assert machine.key_ids == ["new", "back"]
    machine.choose("new")
    assert answers[0].id != lena.id


def test_a_class_list_cannot_be_browsed(machine):
    before = ever_offered(machine, range(1, 5))
    add(machine, "Lena B.", origin="class", tag="5b", played=False)
    add(machine, "Quirina", origin="class", tag="6a", played=False)
    assert ever_offered(machine, range(1, 5)) == before


@pytest.mark.parametrize(("name", "typed"), [("Lena B.", "Lena"), ("Quirina", "Quirina")])
def test_a_pupil_is_found_by_the_whole_name(make_machine, name, typed):
    machine = make_machine(settings='[play]\nnames = "approve"')
    pupil = add(machine, name, origin="class", tag="5b", played=False)
    answers, visitor = ask(machine), Visitor(machine)
    visitor.type(typed.lower())
    assert not machine.shows("5b")
    machine.choose("next")
    machine.choose(next(key["id"] for key in machine.state()["keys"] if key and key["label"] == typed))
    assert machine.shows("5b")
    machine.choose("pick5")
    assert answers == [pupil]


def test_a_pupil_who_has_played_is_offered_from_the_third_letter(machine):
    pupil = add(machine, "Quirina", origin="class", tag="6a")
    assert pupil not in {offer.player for offer in ever_offered(machine, (1, 2))}
    assert pupil in {offer.player for offer in ever_offered(machine, (3,))}


def test_hidden_and_unapproved_names_are_offered_only_as_their_alias(machine):
    add(machine, "Zork", origin="spelled", alias="Wise Owl", approved=False)
    hidden = add(machine, "Blub", origin="spelled", alias="Bold Fox")
    machine.records.add(Hide(player=hidden.id))
    names = {offer.name for offer in ever_offered(machine, range(1, 5))}
    assert {"Wise Owl", "Bold Fox"} <= names
    assert not {"Zork", "Blub"} & names


def test_a_player_who_is_erased_in_mid_word_is_gone(machine):
    lena = add(machine, "Lena", tag="Fox")
    ask(machine)
    machine.press(3)
    assert machine.shows("Fox")
    machine.records.add(Erase(player=lena.id))
    machine.choose("next")
    assert not machine.shows("Fox")


def test_with_nicknames_only_nothing_else_is_offered_or_spelled(make_machine):
    machine = make_machine(settings='[play]\nnames = "nicknames"')
    add(machine, "Lena", tag="Fox")
    add(machine, "Idle Elk", origin="nickname", played=False)
    owl = add(machine, "Wise Owl", origin="nickname")
    assert {offer.player for offer in ever_offered(machine, (1, 2, 3))} == {owl}
    assert not can_name(machine.ctx, owl.id)
    answers = ask(machine)
    machine.play("16", pause=0)
    assert (machine.scene, answers) == ("attract", [])
    answers = ask(machine)
    machine.type("wise o")
    machine.key("return")
    machine.choose("pick5")
    assert answers == [owl]


def test_a_child_is_told_that_a_spelled_name_waits(make_machine):
    machine = make_machine(settings='[play]\nnames = "approve"')
    machine.choose("connect4")
    machine.choose("duel")
    machine.choose("name2")
    Visitor(machine).enter("Gülnaziye")
    assert machine.shows("once a helper has approved it")
    assert not machine.shows("Gülnaziye")


@pytest.mark.parametrize(("earlier", "total"), [(False, 27), (True, 54)])
def test_a_name_can_be_put_to_a_result_afterwards(machine, earlier, total):
    tag = add(machine, "Lena", tag="Fox").tag if earlier else ""
    machine.duel("", "")
    winner, loser = machine.records.results()[0].play.players
    assert can_name(machine.ctx, winner)
    machine.ctx.push(name_afterwards(machine.ctx, winner, exclude=[loser]))
    Visitor(machine).enter("Lena", tag, new=not earlier)
    assert machine.scene == "result"
    assert machine.standings()[0] == (1, "Lena", total)
    assert not can_name(machine.ctx, winner)


def test_a_deserted_entry_leads_home(machine):
    answers = ask(machine)
    machine.type("Len")
    machine.wait(60)
    assert (machine.scene, answers) == ("attract", [])


def test_a_first_timer_from_the_class_list_is_asked_for_her_class(machine):
    classes = ("10a", "5a", "9c", "7b", "6a", "8d")
    lenas = {c: add(machine, "Lena", origin="class", tag=c, school_class=c, played=False) for c in classes}
    answers = ask(machine)
    machine.type("Lena")
    machine.key("return")
    assert machine.shows("Which class are you in, Lena?") and not machine.shows("new")
    assert [text for text in machine.texts() if text in classes] == ["5a", "6a", "7b", "8d", "9c"]
    machine.choose("pick3")
    assert answers == [lenas["7b"]]
