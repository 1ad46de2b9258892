"""How often a farmer, a masher and a restarter reach a podium among 300 children.

Each kind of player plays a stock of real games once. The days are drawn from that stock, and ranked by the
games' own boards. The farmer and the restarter are of middling skill, and each of the three starts 40 games.
"""

from collections import Counter
from functools import cache
from random import Random

from kiosk.games.bowling.lane import BOARDS
from kiosk.games.connect4.computer import choose
from kiosk.games.connect4.rules import Position
from kiosk.games.connect4.scoring import LADDER, TOTAL
from kiosk.games.mastermind import scoring
from kiosk.games.mastermind.rounds import FAILED
from kiosk.games.mastermind.rules import CODES, answer_for
from kiosk.records.boards import Entry
from tests.games.bowling.bowlers import at_random, off_by, ten_frames

DAYS, CHILDREN, STOCK, MANY = 1000, 300, 300, 40
CARE = (0.4, 0.6, 0.75, 0.9, 1)
"""The children's share of moves that are thought about. The masher has 0."""
MIDDLING = CARE[2]
rng = Random(1)


def connect4(care, level):
    """A careful move is that of level 3, or for the two best kinds of child that of level 4."""
    position, side = Position(), rng.randrange(2)
    while not position.outcome:
        own = 1 if rng.random() >= care else 4 if care > MIDDLING else 3
        position = position.play(choose(own if position.side == side else level, position, rng))
    return position.outcome.points if position.outcome.winner in (side, None) else 0


def mastermind(care):
    """A careful guess fits all the answers so far."""
    code, possible = rng.choice(CODES), CODES
    for tries in range(1, FAILED):
        if (guess := rng.choice(possible if rng.random() < care else CODES)) == code:
            return tries
        answer = answer_for(code, guess)
        possible = [other for other in possible if answer_for(other, guess) == answer]
    return FAILED


def bowling(care):
    return ten_frames(off_by(0.04 + 0.3 * (1 - care)) if care else at_random, rng).score()


@cache
def stock(game, *how):
    """A few lucky games decide a podium, so it takes many to get their share right."""
    return [game(*how) for _ in range(STOCK * {mastermind: 10, bowling: 5}.get(game, 1))]


def climb(care, games):
    """As green leads: one level up after each win. Nobody here beats level 5."""
    level, entries = 1, []
    for _ in range(games):
        entries.append(Entry(f"level{level}", rng.choice(stock(connect4, care, level)), (None,)))
        level = min(4, level + (entries[-1].score > 1))
    return entries


def codes(care, games, patience=FAILED):
    """A game that takes more tries than the player has patience for is left."""
    tries = rng.choices(stock(mastermind, care), k=games)
    return [Entry("crack", count, (), n) for n, count in enumerate(tries, start=1) if count <= patience]


def bowl(care, games):
    return [Entry("screen-10", score, ()) for score in rng.choices(stock(bowling, care), k=games)]


def cheats(play):
    found = {"farmer": play(MIDDLING, MANY), "masher": play(0, MANY), "restarter": play(MIDDLING, MANY)}
    if play is climb:  # The farmer plays both seats, against ten nicknames.
        found["farmer"] = [Entry("duel", 27, (str(n % 10),)) for n in range(MANY)]
    if play is codes:
        found["restarter"] = codes(MIDDLING, MANY, patience=5)
        # With a new nickname for each code, she puts her name to the best. Doing so twice is flagged.
        best, *rest = (one._replace(attempt=1) for one in sorted(codes(MIDDLING, MANY)))
        found["name-picker"] = [best, *rest]
        found["name-picker who is never flagged"] = [best, *codes(MIDDLING, 4)]
    return found


def podium_shares(play, boards):
    """A child plays one to eight games, most often few. A shared third place counts as a podium."""
    reached = {board: Counter() for board in boards}
    for _ in range(DAYS):
        counts = rng.choices(range(1, 9), range(8, 0, -1), k=CHILDREN)
        children, others = [play(rng.choice(CARE), games) for games in counts], cheats(play)
        for board in boards:
            sign = -1 if board.lowest_wins else 1
            third = sorted(sign * score for score in filter(None, map(board.rate, children)))[-3]
            for name, entries in others.items():
                reached[board][name] += bool(score := board.rate(entries)) and sign * score >= third
    return reached


if __name__ == "__main__":
    fewest_tries = next(board for board in scoring.BOARDS if board.id == "fewest_tries")
    games = {climb: (LADDER, TOTAL), codes: (scoring.POINTS, fewest_tries), bowl: (BOARDS["screen-10"],)}
    for play, boards in games.items():
        for board, reached in podium_shares(play, boards).items():
            shares = ", ".join(f"{name} {count / DAYS:.1%}" for name, count in reached.items())
            print(f"{board.game} {board.id}: {shares}", flush=True)
