"""What is known at one moment stays known."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from kiosk.records.storage.folder import Folder
from kiosk.records.storage.follower import Follower

from kiosk.records.model import Board, Erase
from kiosk.records.records import Records
from kiosk.records.stamp import stamped
from tests.records.support import TOTAL, id_of, opened, player, result, table


def test_a_snapshot_stays_as_it_was_for_readers_on_any_thread(tmp_path):
    with opened(tmp_path) as records:
        records.add(player("Lena"), player("Tom"), *(result(Lena=2, Tom=1) for _ in range(500)))
        snapshot = records.snapshot()
        records.add(result(Tom=900), Erase(player=id_of("Lena")))
    with ThreadPoolExecutor(4) as pool:
        tables = list(pool.map(table, [snapshot] * 8))
    assert tables == [[(1, "Lena", 1000), (2, "Tom", 500)]] * 8


def test_a_result_made_while_a_new_ledger_waits_is_in_that_ledger(tmp_path):
    follower = Follower(Folder(tmp_path, kiosk=False), [TOTAL], threaded=True)
    follower.load()
    with opened(tmp_path) as elsewhere:
        elsewhere.add(*(result(Tom=1) for _ in range(50)))
    follower.look()
    assert follower.news.ledger
    follower.add([stamped(own := result(Lena=5), 99)])
    follower.take_news()
    assert follower.ledger.result(own.id) == own
    assert follower.ledger.counts["dice"] == 51


def test_boards_that_were_ranked_for_a_while_answer_as_before(records):
    records.add(player("Lena"), player("Tom"), result(Lena=5, Tom=2))
    snapshot = records.snapshot()
    with snapshot.ranked_on([TOTAL]):
        assert list(snapshot.standings(TOTAL)) == list(records.standings(TOTAL)) != []
    assert list(snapshot.standings(TOTAL)) == list(records.standings(TOTAL))


def test_a_kiosk_without_threads_ranks_as_records_come_and_not_when_a_board_is_shown(tmp_path):
    rated = []
    board = Board("dice", "counted", lambda entries: rated.append(entries) or 1)
    games = [SimpleNamespace(id="dice", boards=[board])]
    with Records(tmp_path, kiosk=True, games=games) as records:
        records.add(player("Lena"), result(Lena=5))
        assert len(rated) == 1
        assert len(records.standings(board)) == len(rated) == 1
