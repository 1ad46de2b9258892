"""The board by strongest level beaten."""

import re

from kiosk.config.texts import Texts
from kiosk.games.connect4.computer import LEVELS
from kiosk.games.connect4.faces import face
from kiosk.games.connect4.scoring import LADDER, TOTAL
from kiosk.records.boards import Entry
from tests.games.connect4.playing import pictures, win


def rating(*games):
    return LADDER.rate([Entry(mode, score, (None,)) for mode, score in games])


def test_a_stronger_level_leads_and_then_fewer_moves():
    slow_on_3, fast_on_2, slow_on_2 = rating(("level3", 10)), rating(("level2", 27)), rating(("level2", 26))
    assert slow_on_3 > fast_on_2 > slow_on_2


def test_draws_losses_and_more_of_the_same_do_not_count():
    assert rating(("duel", 1), ("level5", 1), ("level4", 0)) is None
    assert rating(*[("level1", 27)] * 50, ("level2", 12), ("level3", 1)) == rating(("level2", 12))


def test_duels_stand_between_the_first_two_levels_and_each_rival_counts_once():
    def duels(*rivals):
        return LADDER.rate([Entry("duel", 27, (str(rival),)) for rival in rivals])

    assert duels(1) == duels(1, 1, 1)
    assert rating(("level1", 27)) < duels(1) < duels(1, 2) < duels(*range(500)) < rating(("level2", 10))
    assert LADDER.figure(Texts("en"), duels(1, 2)) == "2 beaten, 4 moves"


def test_a_figure_is_told_in_words():
    assert LADDER.figure(Texts("de"), rating(("level3", 22))) == "Fina, 9 Züge"
    assert TOTAL.figure(Texts("de"), 22) == "22"
    assert [TOTAL.in_words(Texts("en"), score) for score in (1, 2)] == ["1 point", "2 points"]


def test_a_win_climbs_the_ladder_and_the_command_line_tells_it(machine, kiosk):
    for name, mode in (("Mia", "level1"), ("Ben", "level2")):
        machine.begin("connect4", mode, [name])
        win(machine)
        machine.choose("quit")
    machine.begin("connect4", "level3", ["Mia"])
    win(machine)
    machine.wait(3)  # It is a new record.
    assert {"Mia beats Fina!", "Place 1", "up from 2"} <= set(machine.texts())
    machine.choose("scores")
    machine.choose("next")
    assert [face(3), face(2)] == [art for art in pictures(machine) if art in map(face, LEVELS)]
    table = kiosk("scores", "--board", "ladder", "--lang", "en", "--data-dir", machine.data_dir).stdout
    assert re.search(r"1  Mia +Fina, \d+ moves.*\n.*2  Ben +Bruno, \d+ moves", table)
