"""Key ids of the release that no button shows any more, or that it offered at other moments."""


def test_leaving_after_a_long_thought_asks_and_no_leads_back_to_the_pause(machine):
    machine.begin("connect4", "duel")
    machine.wait(21)
    machine.hold(1)
    machine.choose("quit")
    assert machine.scene == "confirm"
    machine.choose("no")
    assert machine.scene == "pause"
