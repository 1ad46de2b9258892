"""Results are packed in memory, and must come back as they went in."""

import tracemalloc

from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.records.model import Play, Player, Result, new_id
from kiosk.records.records import Records
from kiosk.records.stamp import Stamp, stamped
from kiosk.records.standings.stamp_store import StampStore
from tests.records.support import result

ids = st.text("aA0_-", min_size=1, max_size=3)
labels = st.text(st.characters(categories=["L", "N", "P", "So", "Zs"]), min_size=1, max_size=40)


@st.composite
def stamps(draw):
    seats = tuple(draw(st.lists(st.none() | ids, max_size=4, unique=True)))
    play = Play(
        game=draw(labels),
        mode=draw(st.just("") | labels),
        players=seats,
        first=draw(st.integers(0, 15)),
        moves=draw(labels),
    )
    scores = tuple(draw(st.integers(-(10**9), 10**9)) for _ in seats)
    made = Result(id=draw(ids), play=play, scores=scores, ranked=draw(st.booleans()), at=draw(labels))
    return stamped(made, draw(st.integers(1, 3) | st.just(2**53)))


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(stamps(), max_size=6, unique_by=lambda stamp: stamp.record.id))
def test_every_field_comes_back_and_the_order_is_the_logical_one(made):
    store, ordered = StampStore(made), sorted(made, key=Stamp.order)
    assert store == {stamp.record.id: stamp for stamp in made}
    assert list(store.results(oldest_first=True)) == ordered
    assert list(store.results_of("a")) == [stamp for stamp in ordered if "a" in stamp.record.play.players]


def test_what_is_no_id_finds_nothing():
    store = StampStore([stamped(result(id="abc", Lena=1), 1)])
    assert [word for word in ("", "ab", "abc", "abc\0", "abcd", "äbc", "\ud800") if word in store] == ["abc"]


def test_the_earlier_record_of_an_id_stays_even_if_it_is_of_another_kind():
    game, player = stamped(result(id="x", Lena=1), 2), stamped(Player(id="x", name="X", origin="listed"), 1)
    for store in (StampStore([game, player]), StampStore([player, game])):
        assert list(store.values()) == [player]
        assert not list(store.results_of(game.record.play.players[0]))


def test_a_copy_and_its_original_go_their_own_ways():
    shared, own, other = (stamped(result(Lena=1, **{rival: 0}), n) for n, rival in enumerate("ABC", 1))
    store = StampStore([shared])
    twin = store.copy()
    store.put(own)
    twin.put(other)
    lena = shared.record.play.players[0]
    assert (list(store.results_of(lena)), list(twin.results_of(lena))) == ([shared, own], [shared, other])


def test_loading_and_a_snapshot_take_less_than_300_bytes_for_each_further_result(tmp_path):
    def peak_with_more(count):
        with Records.open(tmp_path, threaded=False) as records:
            records.add(*(result(id=new_id(), Lena=n, Tom=0) for n in range(count)))
        tracemalloc.start()
        try:
            with Records.open(tmp_path, threaded=False) as records:
                assert sum(1 for _ in records.snapshot().each_result()) >= count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    before = peak_with_more(1000)
    assert peak_with_more(2000) - before < 2000 * 300
