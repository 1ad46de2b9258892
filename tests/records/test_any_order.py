"""Random days on three stations. However the records travel, all agree with one simple model."""

from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise, permutations, product
from random import Random
from uuid import UUID

import pytest

from kiosk.records import model as kinds
from kiosk.records.backups import write_backup
from kiosk.records.database import Database
from kiosk.records.folder import EventFolder, event_ids, make_current
from kiosk.records.records import Records
from kiosk.records.stamp import Stamp, intakes_of, wipes_of
from kiosk.records.sync.exchange import successor_of
from kiosk.records.view import View
from tests.acting import do
from tests.environment import FULL_CHECKS
from tests.records.support import DICE, TOTAL, carry, id_of, merge, opened, player, result

NAMES = ["Ada", "Ben", "Cem", "Dua", "Eli"]
IDS = [id_of(name) for name in NAMES]


class Model:
    """Works everything out from scratch, in the plainest way."""

    def __init__(self, stamps, freezes_known):
        self.freezes_known = freezes_known
        left = [one for one in stamps if not is_wiped(one, stamps)]
        self.stamps = sorted((one for one in left if not is_erased(one, left)), key=Stamp.order)
        undos = [one for one in self.stamps if isinstance(one.record, kinds.Undo)]

        intakes = [one for one in self.stamps if isinstance(one.record, kinds.Intake)]

        def takes_back(undo, stamp):
            spans = [span for one in intakes if one.action == undo.record.target for span in one.record.spans]
            brought = any(
                source == stamp.source and low <= stamp.clock <= high for source, low, high in spans
            )
            return brought or undo.record.target in (stamp.record.id, stamp.action)

        @cache
        def is_undone(stamp):
            return any(takes_back(undo, stamp) and not is_undone(undo) for undo in undos)

        self.standing = [stamp.record for stamp in self.stamps if not is_undone(stamp)]
        self.cleared = {id for one in self.standing if isinstance(one, kinds.Clear) for id in one.records}
        self.freezes = {one.id for one in self.all(kinds.Freeze)}
        voided = {one.result for one in self.all(kinds.Void)}
        self.results = [one for one in self.all(kinds.Result) if one.id not in voided]
        self.into, self.merged = {}, set()
        for claim in self.all(kinds.Claim):
            if claim.player not in self.line_of(claim.into):
                self.into[claim.player] = claim.into
                self.merged |= {claim.player} if isinstance(claim, kinds.Merge) else set()

    def all(self, kind):
        return [one for one in self.standing if isinstance(one, kind) and one.id not in self.cleared]

    def line_of(self, one):
        return [one, *self.line_of(self.into[one])] if one in self.into else [one]

    def seats(self, game):
        seats = list(game.play.players)
        for seat, played in enumerate(game.play.players):
            seats[seat] = played if (owner := self.line_of(played)[-1]) in seats else owner
        return seats

    def totals(self):
        present = self.names().keys() - self.merged
        out = {one.player: one.disqualified for one in self.all(kinds.Disqualify)}
        totals = {}
        for game in self.results:
            for seat, (played, credited) in enumerate(zip(game.play.players, self.seats(game), strict=True)):
                fair = not any(map(out.get, (played, credited, self.line_of(played)[-1])))
                in_time = not self.freezes & self.freezes_known[game.id]
                if credited in present and game.ranked and fair and in_time:
                    totals[credited] = totals.get(credited, 0) + game.scores[seat]
        return totals

    def names(self):
        seated = {one for game in self.results for one in self.seats(game)}
        made = [*self.standing, *(one.record for one in self.stamps if one.record.id in seated)]
        names = {one.id: one.name for one in reversed(made) if isinstance(one, kinds.Player)}
        return names | {one.player: one.name for one in self.all(kinds.Rename) if one.player in names}

    def check(self, records):
        assert set(records.stamps) == set(self.stamps)
        assert {row.player: row.score for row in records.standings(TOTAL)} == self.totals()
        assert {one: records.player(one).name for one in IDS if records.player(one)} == self.names()
        assert [one.id for one in records.results()] == [one.id for one in reversed(self.results)]
        assert records.options() == {one.name: one.value for one in self.all(kinds.Option)}
        assert records.frozen == bool(self.freezes)
        groups = [(one, records.group_of(one.id)) for one in records.players()]
        classes = Counter(one.school_class for one, group in groups if group == "pupil" and one.school_class)
        assert records.class_sizes() == classes
        assert records.teachers_play() == any(records.games_of(p.id) for p, g in groups if g == "teacher")


def is_wiped(stamp, stamps):
    wiped = [pair for one in stamps if isinstance(one.record, kinds.Wipe) for pair in one.record.up_to]
    covered = any(source == stamp.source and stamp.clock <= clock for source, clock in wiped)
    return covered and not isinstance(stamp.record, kinds.LASTING)


def is_erased(stamp, stamps):
    named = stamp.record.player if isinstance(stamp.record, kinds.Rename) else stamp.record.id
    return any(isinstance(one.record, kinds.Erase) and one.record.player == named for one in stamps)


def answers(records):
    return (
        [list(records.standings(board)) for board in DICE.boards],
        [(records.name_of(one), records.group_of(one), records.results_of(one)) for one in IDS],
        (records.players(), records.names(), records.disqualified(), records.class_sizes()),
        (records.results(), records.voided(), records.counts(), records.history(), records.clearings()),
    )


def something_to_add(rng, records):
    """What a visitor or an organiser might do next at this station."""
    (one, other), flag = rng.sample(IDS, 2), rng.random() < 0.7

    def some(*wanted, most=1):
        ids = [stamp.record.id for stamp in records.stamps if isinstance(stamp.record, wanted)]
        return tuple(rng.sample(ids, min(most, len(ids))))

    def game():
        seated = rng.sample([*NAMES, "computer"], rng.randint(1, 3))
        return result(ranked=rng.random() < 0.9, **{name: rng.randrange(9) for name in seated})

    pupils = [player(name, alias=f"Owl {rng.randrange(9)}", tag=name, approved=flag) for name in NAMES]
    rehearsal = some(kinds.Result, kinds.Player, kinds.Freeze, kinds.Disqualify, most=5)
    actions = [
        rng.sample(pupils, 2),
        [kinds.Merge(player=one, into=other)],
        [kinds.Rename(player=one, name=rng.choice(["Lena", "lena", "Tom"]))],
        [kinds.Approve(player=one), kinds.Hide(player=other, hidden=flag)],
        [kinds.Move(player=one, school_class=rng.choice(["", "5a", "Teachers"]))],
        [kinds.Regroup(player=one, group=rng.choice(["pupil", "teacher", "guest"]))],
        [kinds.Disqualify(player=one, disqualified=flag)],
        [kinds.Void(result=id) for id in some(kinds.Result, most=2)],
        [kinds.Clear(records=rehearsal)],
        [kinds.Freeze()],
        intakes_of(list(records.stamps)[-rng.randint(1, 9) :]),
        [kinds.Option(name="name", value=rng.randrange(9))],
        *[[kinds.Undo(target=id) for id in some(kinds.Action, kinds.Freeze, kinds.Void, kinds.Undo)]] * 5,
    ]
    weighted = [
        (40, [game()]),
        (10, rng.sample(pupils, 3)),
        (5, [kinds.Claim(player=one, into=other)]),
        (40, [kinds.Action(name="something"), *rng.choice(actions)]),
        (1.5, [kinds.Erase(player=one)]),
        (1, wipes_of(records.stamps)),
    ]
    return rng.choices([added for _, added in weighted], [weight for weight, _ in weighted])[0]


@pytest.mark.parametrize("seed", range(100 if FULL_CHECKS else 6))
def test_three_stations_agree_with_the_model(tmp_path, monkeypatch, seed):
    rng = Random(seed)
    monkeypatch.setattr("uuid.uuid4", lambda: UUID(int=rng.getrandbits(128)))
    monkeypatch.setattr("kiosk.records.records.station_id", lambda folder: folder.name)
    monkeypatch.setattr("os.fsync", lambda _: None)
    stations = [opened(tmp_path / name, kiosk=True) for name in ("hall", "yard", "gym")]
    everything, freezes_known, backups = set(), {}, []
    for _ in range(100):
        here, there = rng.sample(stations, 2)
        match rng.choices(["add", "send", "back up", "merge", "restart"], [70, 18, 4, 5, 3])[0]:
            case "add":
                added = something_to_add(rng, here)
                freezes_known |= {one.id: Model(here.stamps, {}).freezes for one in added[:1]}
                here.add(*added)
                everything.update(here.stamps)
            case "send":  # The hub passes records on in any order, until the connection is lost.
                sent = rng.sample(list(there.stamps), rng.randint(0, len(there.stamps)))
                EventFolder(here.folder, here.event_id).store(sent)
                here.catch_up()
            case "back up":
                backups.append(tmp_path / f"{len(backups)}.db")
                write_backup(backups[-1], here)
            case "merge" if backups:
                merge(rng.choice(backups), here)
            case "restart":
                here.close()
                place = stations.index(here)
                here = stations[place] = opened(here.folder, kiosk=True)
        Model(here.stamps, freezes_known).check(here)
        assert answers(here) == answers(View(*here.snapshot()))

    # Twice, since a wipe that deletes an erasure lets in what that had kept out.
    for source, target in [*pairwise(stations), *pairwise(reversed(stations))] * 2:
        carry(source, target)
    # An erased name is gone for good, even if a wipe has since deleted the erasure.
    everything -= {one for one in everything - {*stations[0].stamps} if is_erased(one, everything)}
    for station in stations:
        station.close()
        with opened(station.folder) as fresh:
            Model(everything, freezes_known).check(fresh)
            assert answers(fresh) == answers(station) == answers(stations[0])


def hear(here, there):
    """Does what the hub's link does: takes the other's records of the events here, and follows them on."""
    while True:
        for event in event_ids(here.folder):
            EventFolder(here.folder, event).store(EventFolder(there.folder, event).read(Database.everything))
        if (successor := successor_of(here.folder, here.event_id)) == here.event_id:
            return here.catch_up()
        make_current(here.folder, successor)
        here.follow()


@pytest.mark.parametrize("seed", range(30 if FULL_CHECKS else 2))
def test_three_stations_follow_each_change_of_event_and_lose_no_late_game(tmp_path, monkeypatch, seed):
    rng = Random(seed)
    monkeypatch.setattr("uuid.uuid4", lambda: UUID(int=rng.getrandbits(128)))
    monkeypatch.setattr("os.fsync", lambda _: None)
    stations = [opened(tmp_path / name) for name in ("hall", "yard", "gym")]
    points, last_change = defaultdict(Counter), None

    def play(station):
        name, score = rng.choice(NAMES), rng.randint(1, 9)
        station.add(player(name), result(**{name: score}))
        points[station.event_id][id_of(name)] += score

    for number in range(8):
        play(here := rng.choice(stations))
        before, earlier = here.event_id, event_ids(here.folder)[:-1]
        match rng.choice(["new", "resume", "undo"]):
            case "resume" if earlier:
                last_change = do(here, "resume", id=(wanted := rng.choice(earlier))).id, before
            case "undo" if last_change:
                (step, wanted), last_change = last_change, None
                do(here, "undo", step=step)
            case _:
                last_change = do(here, "new", name=(wanted := f"fair-{2030 + number}")).id, before
        for station in stations:  # Two of them have not heard of the change yet.
            play(station)
        for pair in rng.sample([*permutations(stations, 2)], 6) * 2:
            hear(*pair)
        assert [station.event_id for station in stations] == [wanted] * 3

    for station, event in product(stations, points):
        with Records(station.folder, event=event) as records:
            assert {row.player: row.score for row in records.standings(TOTAL)} == points[event]
