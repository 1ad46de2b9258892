"""A day's records, and the helper's and the finalists' presses."""

from kiosk.event.final import placings
from kiosk.records.model import Play, Player, Result

NAMES = ("Ada", "Ben", "Cem", "Dora", "Emil", "Finn", "Greta", "Hana", "Ida")
BEGINNER_WINS, OTHER_WINS = "1212121", "12121232"
_DELAY = "677667766776" + "544554455445"  # Moves that make no four.


def add_player(records, name, school_class=""):
    player = Player(name=name, origin="class" if school_class else "listed", school_class=school_class)
    records.add(player)
    return player.id


def win(player, level=1, discs=4):
    """A win against the computer with four to sixteen discs. The fastest gives 27 points."""
    moves = _DELAY[: 2 * (discs - 4)] + BEGINNER_WINS
    play = Play(game="connect4", mode=f"level{level}", players=(player, None), moves=moves)
    return Result(play=play, scores=(31 - discs, 0))


def add_ranking(records, names=NAMES, wins=None):
    """Each has won more often than the next, and faster, unless `wins` says otherwise. Returns their ids."""
    players = [add_player(records, name) for name in names]
    counts = wins or range(len(names), 0, -1)
    for player, count in zip(players, counts, strict=True):
        behind = sum(more > count for more in set(counts))
        level, slower = (1, behind) if len(set(counts)) <= 13 else (5 - behind // 13, behind % 13)
        records.add(*(win(player, level, 4 + slower) for _ in range(count)))
    return players


def helper(machine, *key_ids):
    """Opens the helper menu's page for the final, and chooses these keys."""
    machine.key("f2")
    for key_id in ("final", *key_ids):
        machine.wait(0.3)
        machine.choose(key_id)
    machine.wait(0.3)


def leave_menu(machine):
    while "back" in machine.key_ids:
        machine.choose("back")
        machine.wait(0.3)


def pick(machine, label):
    machine.press(next(button for button, key in machine.app.scene.keys().items() if key.label == label))
    machine.wait(0.3)


def play_next(machine, moves=BEGINNER_WINS, key_id="final"):
    machine.choose(key_id)
    machine.wait(0.5)
    machine.play(moves, pause=0.7)
    machine.wait(3)
    machine.choose("quit")
    machine.wait(0.5)


def podium(records):
    return [(rank, records.name_of(player)) for rank, player in placings(records)]
