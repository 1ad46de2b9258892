"""Records to print: single games, and a whole day of them."""

import io
from datetime import datetime, timedelta
from random import Random

from pypdf import PdfReader

from kiosk.framework.game import load_games
from kiosk.games.bowling.lane import Lane
from kiosk.games.connect4.rules import Position
from kiosk.records.model import Begin, Draw, Play, Player, Result

GAMES = load_games()[:3]  # An added game has no results here.
CONNECT4, MASTERMIND, BOWLING = GAMES
QUICK_WIN, SLOW_WIN = "1212121", "121212771"  # 27 and 26 points for whoever began.
MORNING = datetime(2027, 6, 18, 9)
NAMES = (
    "Ayşe",
    "Maximiliane-Charlotte Friederike",
    "Flinker Fuchs",
    "Jörg",
    "Nguyễn",
    "Софія",
    "Ελένη",
    "Lena B.",
    "Kluge Eule",
    "Wojciech",
    "Zoë",
    "Tapferer Tintenfisch",
)


def player(records, name, **more):
    made = Player(name=name, origin=more.pop("origin", "listed"), **more)
    records.add(made)
    return made.id


def result(game, mode, players, moves, *, at=MORNING, **more):
    play = Play(game=game.id, mode=mode, players=tuple(players), moves=moves)
    label = at if isinstance(at, str) else at.isoformat()
    return Result(play=play, scores=game.scores(play), at=label, **more)


def duel(winner, loser, moves=QUICK_WIN, **more):
    return result(CONNECT4, "duel", (winner, loser), moves, **more)


def cracked(who, tries, **more):
    return result(MASTERMIND, "crack", (who,), " ".join(["1434", *["3654"] * (tries - 1), "1434"]), **more)


def bowled(who, pins, **more):
    """A game worth `pins`, which is at most 90."""
    moves = "".join(f"{pins // 10 + (frame < pins % 10)}0" for frame in range(10))
    return result(BOWLING, "lane", (who,), moves, **more)


def hold_final(records, *seeds):
    """Of four players. The better seed always wins."""
    first, second, third, fourth = seeds
    drawn = Draw(seeds=seeds, game="connect4", mode="duel")
    records.add(drawn)
    for pair in ((first, fourth), (second, third), (first, second)):
        game = duel(*pair, ranked=False)
        records.add(Begin(final=drawn.id, pair=pair, result=game.id), game)


def fill_day(records, names=NAMES, rounds=20):
    rng = Random(5)
    ids = [player(records, name, school_class=rng.choice(("5a", "7c", "10b", ""))) for name in names]
    results = []
    for _ in range(rounds):
        at = MORNING + timedelta(hours=rng.triangular(0, 6, 2))
        position, moves, lane = Position(), "", Lane(1)
        while not position.outcome:
            column = rng.choice([c for c in "12334445567" if moves.count(c) < 6])
            position, moves = position.play(int(column)), moves + column
        while not lane.over:
            lane = lane.roll(min(lane.games[0].standing, rng.randint(2, 12)))
        guesses = ["".join(rng.choices("123456", k=4)) for _ in range(rng.randint(3, 8))]
        code = " ".join(["1434", *(guess for guess in guesses if guess != "1434"), "1434"])
        results += [
            duel(*rng.sample(ids, 2), moves, at=at),
            result(MASTERMIND, "crack", [rng.choice(ids)], code, at=at),
            result(BOWLING, "lane", [rng.choice(ids)], lane.moves, at=at),
        ]
    records.add(*results)
    return ids


def words_of(page):
    """All that a canvas says."""
    return " ".join(item.text for item in page.items if hasattr(item, "text"))


def pages_of(pdf):
    """The text of each page of a PDF, as another library reads it."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]
