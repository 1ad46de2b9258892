"""Stations that have the same records agree, however the records came."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st
from kiosk.records.standings.ledger import Ledger
from kiosk.records.standings.stamp_store import StampStore
from kiosk.records.storage.database import Database

from kiosk.records import model
from kiosk.records.stamp import encode, stamped
from kiosk.records.standings import rulings
from kiosk.records.standings.view import View
from tests.records.support import DICE, id_of, result

NAMES = ["A", "B", "C", "D"]
IDS = [id_of(name) for name in NAMES]
someone = st.sampled_from(IDS)
name = st.sampled_from(["Lena", "lena", "Tom"])
result_id = st.sampled_from([f"result{number}" for number in range(8)])
scores = st.dictionaries(st.sampled_from([*NAMES, "computer"]), st.integers(0, 3), min_size=1, max_size=3)
players = st.builds(
    model.Player, id=someone, name=name, origin=st.just("listed"), tag=someone, approved=st.booleans()
)
results = st.builds(lambda id, scores: result(id=id, **scores), result_id, scores)
claims = st.builds(model.Claim, player=someone, into=someone)
corrections = st.one_of(
    st.builds(model.Rename, player=someone, name=name),
    st.builds(model.Approve, player=someone),
    st.builds(model.Hide, player=someone, hidden=st.booleans()),
    st.builds(model.Void, result=result_id),
    st.builds(model.Erase, player=someone),
    st.builds(model.Freeze, frozen=st.booleans()),
    st.builds(model.Note, topic=st.just("final"), body=name),
    st.builds(model.Clear, records=st.tuples(someone | result_id)),
)
organisers_rulings = st.one_of(
    st.builds(rulings.Disqualified, someone, st.booleans()),
    st.builds(rulings.Moved, someone, st.sampled_from(["", "5a", "Teachers"])),
    st.builds(rulings.Grouped, someone, st.sampled_from(["pupil", "teacher", "guest"])),
    st.builds(rulings.Reinstated, result_id),
).map(rulings.as_note)


@st.composite
def shuffled_stamps(draw):
    stamps = []
    for kind, least in ((players, 4), (results, 3), (claims, 0), (corrections, 0), (organisers_rulings, 0)):
        stamps += draw(st.lists(st.builds(stamped, kind, st.integers(1, 12)), min_size=least, max_size=7))
    return draw(st.permutations(stamps))


def answers(ledger):
    view = View(ledger)
    return (
        [list(view.standings(board)) for board in DICE.boards],
        [(view.name_of(one), view.games_of(one), view.is_hidden(one), view.results_of(one)) for one in IDS],
        (view.players(), view.names(), view.results(), view.counts(), view.notes("final"), view.frozen),
        ([view.group_of(one) for one in IDS], view.disqualified(), view.voided()),
        ledger.stamps,
    )


@settings(max_examples=200, deadline=None, derandomize=True)
@given(shuffled_stamps())
def test_one_by_one_in_any_order_equals_all_at_once(stamps):
    live, fresh = Ledger(), Ledger()
    live.prepare(DICE.boards)
    for stamp in stamps + stamps[:3]:
        live.take([stamp])
    fresh.take(sorted(stamps, key=encode))
    assert answers(live) == answers(fresh) == answers(Ledger(StampStore(stamps)))

    view = View(live)
    totals = {}
    for found in view.results():
        if not view.frozen:
            for seat, score in zip(found.play.players, found.scores, strict=True):
                if view.player(seat):
                    totals[seat] = totals.get(seat, 0) + score
    if not (view.frozen or live.rulings.disqualified):
        assert {row.player: row.score for row in view.standings(DICE.boards[0])} == totals
    assert sum(view.counts().values()) == len(view.results())

    groups = [(one, view.group_of(one.id)) for one in view.players()]
    classes = Counter(one.school_class for one, group in groups if group == "pupil" and one.school_class)
    assert view.class_sizes() == classes
    assert view.teachers_play() == any(view.games_of(one.id) for one, group in groups if group == "teacher")


@settings(max_examples=30, deadline=None, derandomize=True)
@given(stamps=shuffled_stamps())
def test_the_database_keeps_the_same_records_as_the_memory(tmp_path_factory, stamps):
    ledger, database = Ledger(), Database(tmp_path_factory.mktemp("union") / "records.sqlite")
    ledger.take(reversed(stamps))
    database.store(stamps)
    assert {stamp.record.id: stamp for stamp in database.everything()} == ledger.stamps
