from random import Random

import pytest

from kiosk.event.events import hall_of_fame
from kiosk.games.mastermind.rules import CODES, CRACKED, answer_for
from kiosk.games.mastermind.strategies import optimal, play_out


def enter(machine, code):
    machine.play(str(code), pause=0.5)
    machine.choose("confirm")
    machine.wait(1.5)


def secret_of(machine):
    return int(machine.app.scene.match.play.moves[:4])


def crack(machine, tries):
    secret = secret_of(machine)
    for _ in range(tries - 1):
        enter(machine, 1122 if secret != 1122 else 1123)
    enter(machine, secret)
    machine.wait(2.5)


def choose(machine, *ids):
    for key_id in ids:
        machine.choose(key_id)
        machine.wait(1.5)


def answer(machine, right, misplaced):
    choose(machine, f"right{right}")
    if any(key_id.startswith("misplaced") for key_id in machine.key_ids):
        choose(machine, f"misplaced{misplaced}")


def answer_truly(machine, code):
    while machine.game["guess"]:
        answer(machine, *answer_for(code, int(machine.game["guess"])))
    machine.wait(2)


def pull_the_plug(machine):
    machine.restart()
    machine.wait(1)
    choose(machine, "resume")


@pytest.fixture
def cracking(machine):
    machine.begin("mastermind", "crack", ["Lena"])
    return machine


@pytest.fixture
def hiding(machine):
    machine.begin("mastermind", "friend", ["Lena", "Tom"])
    return machine


@pytest.fixture
def answering(machine):
    machine.begin("mastermind", "computer", ["Lena"])
    choose(machine, "ready")
    return machine


@pytest.fixture
def contradicted(answering):
    """For the code 1434, the second answer should have been 2 and 0."""
    for counts in ((1, 1), (0, 0), (0, 1)):
        answer(answering, *counts)
    answer_truly(answering, 1434)
    return answering


@pytest.mark.requirement("M1")
def test_cracking_the_computers_code(cracking):
    assert cracking.scene == "mastermind"
    assert cracking.shows("1296 of 1296")
    secret = secret_of(cracking)
    enter(cracking, 1122)
    right, misplaced = answer_for(secret, 1122)
    left = sum(answer_for(code, 1122) == (right, misplaced) for code in CODES)
    assert cracking.shows(f"{right} in the right place")
    assert cracking.shows(f"{misplaced} misplaced")
    assert cracking.shows(f"{left} of 1296")
    enter(cracking, secret)
    cracking.wait(1)
    assert cracking.scene == "result"
    assert cracking.shows("2 tries")
    assert cracking.standings("mastermind", 1) == [(1, "Lena", 9)]
    assert cracking.standings("mastermind") == [(1, "Lena", 8)]


def test_three_games_make_the_ranking_and_each_has_a_new_code(cracking):
    codes = set()
    for tries in (3, 1, 2):
        codes.add(secret_of(cracking))
        crack(cracking, tries)
        assert cracking.shows(f"Code {len(codes)} of 5 earns {11 - tries} points")
        choose(cracking, "again")
    assert len(codes) == 3
    assert cracking.standings("mastermind") == [(1, "Lena", 2)]


def test_the_result_shows_how_the_best_three_add_up(cracking):
    for tries, total in ((6, ""), (4, "7 + 5 = 12"), (5, "7 + 6 + 5 = 18"), (8, "7 + 6 + 5 = 18")):
        crack(cracking, tries)
        assert cracking.shows(total) if total else not cracking.shows("=")
        choose(cracking, "again")


def test_visitors_see_whole_points_wherever_the_board_shows(cracking):
    crack(cracking, 3)
    cracking.wait(1)
    seen = set(cracking.texts())
    choose(cracking, "scores")
    assert {"Lena", "8"} <= set(cracking.texts())
    for _ in range(60):  # Back to the attract screen, and once through its pages.
        seen.update(cracking.texts())
        cracking.wait(4)
    assert cracking.scene == "attract"
    assert cracking.standings("mastermind") == [(1, "Lena", pytest.approx(25 / 3))]
    assert [text for text in seen if "8.3" in text] == []
    [(_, bests)] = hall_of_fame(cracking.data_dir, cracking.ctx.games)
    assert [best.score for best in bests] == [8]


def test_the_game_is_lost_after_ten_tries_and_shows_the_code(cracking):
    secret = secret_of(cracking)
    for _ in range(10):
        assert cracking.game["code"] is None
        enter(cracking, 1122)
    cracking.wait(1)
    assert cracking.shows(f"The code was {secret}.")
    assert "lose" in cracking.state()["sounds"]
    assert cracking.standings("mastermind") == [(1, "Lena", 11)]
    assert cracking.standings("mastermind", 1) == [(1, "Lena", 0)]


@pytest.mark.parametrize(
    ("guesses", "ends", "used"),
    [
        (1, lambda machine: machine.wait(400), 1),
        (1, lambda machine: machine.app.scene.match.unrank(), 1),
        (0, lambda machine: machine.wait(400), 0),
        (1, lambda machine: (machine.restart(), machine.wait(400)), 0),
    ],
    ids=["left", "hint", "left before an answer", "power cut"],
)
def test_leaving_a_game_uses_up_a_code_and_a_power_cut_does_not(cracking, guesses, ends, used):
    lena = cracking.app.scene.match.players[0]
    for _ in range(guesses):
        enter(cracking, 1122 if secret_of(cracking) != 1122 else 1123)
    ends(cracking)
    assert cracking.records.attempts(lena, "mastermind", "crack") == used
    assert not cracking.records.results()


def test_nothing_that_can_be_seen_depends_on_the_secret(make_machine):
    seen = []
    for seed in (1, 2):
        machine = make_machine(seed=seed)
        machine.begin("mastermind", "crack", ["Lena"])
        machine.play("143")
        seen.append(
            (secret_of(machine), machine.state(), [i for i in machine.app.draw().items if i.box.y > 30])
        )
    assert seen[0][0] != seen[1][0]
    assert seen[0][1:] == seen[1][1:]


def test_a_row_can_be_corrected_until_it_is_confirmed(cracking):
    cracking.play("1235")
    assert sorted(cracking.key_ids) == ["confirm", "delete"]
    cracking.choose("delete")
    cracking.key("backspace")
    enter(cracking, 66)
    assert cracking.game["guesses"] == ["1266"]
    assert "delete" not in cracking.key_ids
    cracking.play("1266")
    assert cracking.shows("You have tried that one already")


@pytest.mark.parametrize("pause", [0, 0.1])
def test_rows_entered_briskly_all_count(cracking, pause):
    rows = ["1122", "3344", "1234", "5566", "2345"]
    cracking.play("".join(f"{row}4" for row in rows), pause=pause)
    assert cracking.game["guesses"] == rows


def test_only_the_latest_row_keeps_its_sentence(cracking):
    cracking.play("11224" * 3)
    assert sum(text.endswith("misplaced") for text in cracking.texts()) == 1


def test_help_names_the_answer_that_a_row_contradicts(hiding):
    enter(hiding, 1434)
    hiding.play("55664" + "11224" + "3333")
    hiding.choose("fits")
    assert hiding.shows("That does not fit try 2")
    hiding.play("7777" + "5")
    assert hiding.shows("That does not fit try 1")
    hiding.play("7" + "1333")
    assert hiding.shows("That fits all the answers")


def test_help_tells_one_digit_after_a_question(cracking):
    def told():
        side = [i for i in cracking.app.draw().items if i.box.x > 952 and 220 < i.box.cy < 300]
        return [item.text for item in side if hasattr(item, "text")]

    cracking.hold(7)
    choose(cracking, "hint", "no", "continue")
    assert (told(), cracking.app.scene.match.ranked) == ([], True)
    cracking.hold(7)
    choose(cracking, "hint", "yes")
    assert told() == [str(secret_of(cracking))[0]]
    cracking.hold(7)
    assert "hint" not in cracking.key_ids
    choose(cracking, "continue")
    crack(cracking, 1)
    assert cracking.scene == "result"
    assert cracking.standings("mastermind") == cracking.standings("mastermind", 1) == []


def test_the_organiser_can_switch_help_off(make_machine):
    machine = make_machine(settings="[play]\nhints = false")
    machine.begin("mastermind", "crack")
    machine.play("11224" * 2 + "1122")
    assert sorted(machine.key_ids) == ["confirm", "delete"]


@pytest.mark.parametrize("mode", ["crack", "friend", "computer", "junior"])
def test_mashing_does_no_harm_and_the_kiosk_goes_home_by_itself(machine, mode):
    rng = Random(mode)
    machine.begin("mastermind", mode)
    for _ in range(150):
        if machine.scene != "mastermind":
            break
        machine.press(rng.randint(1, 7))
        machine.wait(rng.choice([0, 0, 0.3, 0.7]))
        machine.app.draw()
    machine.wait(200)
    assert machine.scene == "attract"


@pytest.mark.requirement("M2", "M3")
def test_the_worked_example_with_a_friends_code(make_machine):
    machine = make_machine(lang="de")
    machine.begin("mastermind", "friend", ["Lena", "Tom"])
    assert machine.shows("Tom, schau weg!")
    enter(machine, 1434)
    enter(machine, 3654)
    assert machine.shows("1 an der richtigen Stelle")
    assert machine.shows("sonst 1 richtig")
    enter(machine, 4444)
    assert machine.game["answers"] == [[1, 1], [2, 0]]


@pytest.mark.requirement("M3")
def test_a_friends_code_is_never_ranked_and_the_rematch_swaps_roles(hiding):
    enter(hiding, 1434)
    assert hiding.shows("Tom, crack the code!")
    crack(hiding, 1)
    assert hiding.standings("mastermind") == []
    assert [(result.ranked, result.scores) for result in hiding.records.results()] == [(False, (0, 1))]
    choose(hiding, "again")
    assert hiding.shows("Tom, hide a code!")


def test_a_hidden_code_shows_only_for_a_peek(make_machine):
    machines = [make_machine(), make_machine()]
    for machine, code in zip(machines, ("1435", "6621"), strict=True):
        machine.begin("mastermind", "friend", ["Lena", "Tom"])
        machine.play(code)

    def looks_alike():
        first, second = (machine.state() for machine in machines)
        return first == second

    assert looks_alike()
    for machine in machines:
        machine.choose("peek")
    assert not looks_alike()
    for machine in machines:
        machine.wait(2)
    assert looks_alike()


@pytest.mark.requirement("M7", "M9")
@pytest.mark.parametrize("code", [1123, 1434, 6666])
def test_the_computer_cracks_the_players_code(answering, code):
    answer_truly(answering, code)
    assert answering.scene == "result"
    assert answering.shows(f"Your code is {code}.")
    assert len(answering.game["guesses"]) == len(play_out(optimal, code)) <= 5
    assert answering.standings("mastermind") == []


def test_only_possible_answers_are_offered(answering):
    assert sorted(answering.key_ids) == [f"right{count}" for count in range(5)]
    choose(answering, "right2")
    assert sorted(answering.key_ids) == ["back", "misplaced0", "misplaced1", "misplaced2"]
    choose(answering, "back", "right3")
    assert answering.game["answers"] == [[3, 0]]
    choose(answering, "back")
    assert answering.game["answers"] == []


def test_claiming_a_guess_that_cannot_be_the_code_is_a_contradiction(answering):
    code = next(
        code
        for code in CODES
        if answer_for((game := play_out(optimal, code))[1].guess, 1123) != game[0].answer
    )
    answer(answering, *answer_for(code, 1123))
    answer(answering, *CRACKED)
    assert answering.shows("That doesn’t add up")


@pytest.mark.requirement("M7")
def test_an_earlier_answer_can_be_corrected(contradicted):
    assert contradicted.shows("No code fits all your answers")
    assert "refused" in contradicted.state()["sounds"]
    choose(contradicted, "correct2")
    assert contradicted.game["answers"] == [[1, 1]]
    answer_truly(contradicted, 1434)
    assert contradicted.shows("Your code is 1434.")


@pytest.mark.requirement("M7")
def test_the_code_shows_which_answer_was_wrong(contradicted):
    choose(contradicted, "tell", "back", "tell")
    enter(contradicted, 1434)
    assert contradicted.shows("This is where you miscounted")
    assert contradicted.shows("2 in the right place")
    choose(contradicted, "next")
    assert contradicted.shows("The slip was in try 2.")


def test_a_power_cut_keeps_the_secret_the_guesses_and_the_half_row(cracking):
    secret = secret_of(cracking)
    enter(cracking, 1122)
    cracking.play("35")
    pull_the_plug(cracking)
    enter(cracking, 56)
    assert (secret_of(cracking), cracking.game["guesses"]) == (secret, ["1122", "3556"])
    crack(cracking, 1)
    assert [result.scores for result in cracking.records.results()] == [(3,)]


def test_a_power_cut_keeps_a_half_hidden_code(hiding):
    hiding.play("14")
    pull_the_plug(hiding)
    enter(hiding, 34)
    assert secret_of(hiding) == 1434


def test_a_power_cut_keeps_half_an_answer(answering):
    choose(answering, "right1")
    pull_the_plug(answering)
    choose(answering, "misplaced2")
    assert answering.game["answers"] == [[1, 2]]


def test_a_power_cut_keeps_a_contradiction(contradicted):
    choose(contradicted, "tell", "digit1")
    pull_the_plug(contradicted)
    enter(contradicted, 434)
    assert contradicted.game["code"] == "1434"


def test_the_result_is_stored_before_the_celebration(cracking):
    cracking.play(str(secret_of(cracking)))
    cracking.choose("confirm")
    cracking.restart()
    assert "resume" not in cracking.key_ids
    assert [result.scores for result in cracking.records.results()] == [(1,)]


def test_the_move_clock_fills_a_row_but_does_not_play_on_alone(make_machine):
    machine = make_machine(settings="[play]\nmove_seconds = 5")
    machine.ctx.prefer(queue=True)
    machine.begin("mastermind", "crack")
    machine.play("66")
    machine.wait(8)
    assert [guess[:2] for guess in machine.game["guesses"]] == ["66"]
    assert machine.shows("Time was up")
    machine.wait(11)
    assert machine.scene == "still_there"
    assert len(machine.game["guesses"]) == 1
