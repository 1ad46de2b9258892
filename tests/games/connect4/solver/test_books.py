import subprocess
import sys
from random import Random

import pytest

from kiosk.config.texts import LANGUAGES, Texts
from kiosk.games.connect4 import solver
from kiosk.games.connect4.bitboard import bitboards
from kiosk.games.connect4.rules import Position
from kiosk.games.connect4.solver import books, engine
from kiosk.games.connect4.solver.engine import Engine
from tests.games.connect4.positions import quiet_position
from tests.tools.make_opening import opening_table

WON_IN_THE_BOOK = "635511746471"


@pytest.fixture
def reload():
    def forget():
        for loaded in (books.book, books.opening, solver._engine):
            loaded.cache_clear()

    forget()
    yield
    forget()


def keys(messages):
    for language in LANGUAGES:
        assert all(Texts(language).say(message) for message in messages)
    return [message.key.rpartition(".")[2] for message in messages]


def test_the_installed_books_are_sound():
    assert len(books.book().records) == 4_200_899 * books.RECORD.size
    assert (solver.faults(), keys(solver.report())[1:]) == ([], ["book_sound"])


def test_the_report_names_the_engine(monkeypatch):
    monkeypatch.setattr(engine, "COMPILED", object())
    assert keys(solver.report())[0] == "compiled"
    monkeypatch.setattr(engine, "COMPILED", None)
    assert keys(solver.report())[0] == "python"


def test_without_the_c_module_the_twin_answers_and_nothing_is_loaded_before():
    program = """if True:
        import sys
        sys.modules["kiosk.games.connect4.solver._native"] = None
        from kiosk.games.connect4 import rules, solver
        print(solver.books.book.cache_info().currsize)
        print(solver.solve(rules.Position.from_moves("4444433332")), solver.report()[0].key)
    """
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    score = solver.solve(Position.from_moves("4444433332"))
    assert printed.stdout.split() == ["0", str(score), "connect4_engine.report.python"]


def test_the_opening_table_follows_from_the_book():
    rng, from_book = Random(1), Engine(engine.FASTEST, book=books.book().records)
    for plies in [6, 7, 8, 8, 8] * 10:
        position = quiet_position(rng, plies)
        assert books.look_up(books.opening().records, *bitboards(position)) == from_book.solve(position)


def test_the_opening_table_is_what_its_generator_writes():
    shipped = books.opening().records
    made = set(books.RECORD.iter_unpack(opening_table(Engine(engine.FASTEST, shipped), plies=4)))
    assert len(made) == 1 + 4 + 25 + 121 + 568
    assert made < set(books.RECORD.iter_unpack(shipped))


def with_the_score_changed(records):
    position = Position.from_moves(WON_IN_THE_BOOK)
    keys = [
        books.key_of(*bitboards(Position.from_moves(m))) for m in (position.moves, mirror(position.moves))
    ]
    places = [records.find(books.RECORD.pack(key, 0)[:4]) for key in keys]
    place = next(place for place in places if place >= 0 and place % books.RECORD.size == 0) + 4
    return records[:place] + b"\0" + records[place + 1 :]


def mirror(moves):
    return moves.translate(str.maketrans("1234567", "7654321"))


@pytest.mark.usefixtures("reload")
@pytest.mark.parametrize(
    ("harm", "fault"),
    [
        (None, "book_missing"),
        (lambda records: b"", "book_damaged"),
        (lambda records: records[:-3], "book_damaged"),
        (with_the_score_changed, "book_damaged"),
    ],
    ids=["missing", "empty", "cut short", "one score changed"],
)
def test_a_harmed_book_is_noticed_and_the_answer_stays_right(harm, fault, tmp_path, monkeypatch):
    file = tmp_path / "book.dat"
    if harm:
        file.write_bytes(harm(books.book_file().read_bytes()))
    monkeypatch.setattr(books, "book_file", lambda: file)
    assert keys(solver.report())[1:] == [fault]
    assert str(file) in str(solver.faults()[0])
    assert solver.solve(Position.from_moves(WON_IN_THE_BOOK)) == 12


@pytest.mark.usefixtures("reload")
def test_a_missing_package_is_a_missing_book(monkeypatch):
    monkeypatch.setattr(books, "find_spec", lambda name: None)
    assert keys(solver.faults()) == ["book_missing"]


@pytest.mark.usefixtures("reload")
def test_a_harmed_opening_table_is_noticed_and_the_answer_stays_right(tmp_path, monkeypatch):
    position = quiet_position(Random(1), 8)
    score = books.look_up(books.OPENING_FILE.read_bytes(), *bitboards(position))
    monkeypatch.setattr(books, "OPENING_FILE", tmp_path / "opening.bin")
    books.OPENING_FILE.write_bytes(bytes(500))
    assert (keys(solver.faults()), solver.solve(position)) == (["book_damaged"], score)
