"""Twelve stations and 15,000 results, through a Mosquitto with the installer's settings that fails twice.

Each station is a process. Eleven keep their boards up to date 60 times a second but draw nothing, so that one
computer can run them all. The twelfth joins last, and is the real `kiosk run` on SDL's dummy drivers.
Its frames are measured in the processor time of their thread.
"""

import json
import logging
import multiprocessing
import os
import re
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

from msgspec.structs import asdict

from kiosk.config.settings import Settings
from kiosk.framework.game import load_games
from kiosk.jobs import one_thread
from kiosk.records.backups import write_backup
from kiosk.records.model import Play, Player, Result
from kiosk.records.records import Records
from kiosk.records.sync.link import Link
from tests.records.support import merge
from tests.records.sync.broker import Broker, installers_config

STATIONS, RESULTS, PLAYERS, TIMED_RESULTS = 12, 15_000, 1_500, 24
FRAME = 1 / 60
DEADLINE_SECONDS = 300
RESTING_CPU_SECONDS = 0.08  # In two seconds.


def boards(records):
    return [list(records.standings(board)) for game in load_games() for board in game.boards]


def regardless_of_ties(all_boards, count):
    """Players of one rank stand in the order in which they got there, which the sharing out changes."""
    return [sorted(rows) for rows in all_boards], count


def obey(pipe, records, link=None, frames=()):
    """Is advanced once a frame. Carries out each order and answers it."""
    while True:
        while not pipe.poll():
            yield
        answer = None
        match pipe.recv():
            case "add", new:
                answer = time.time()
                records.add(*new)
            case "reach", count:
                while sum(records.counts().values()) < count or records._unranked:
                    yield
                records.standings(load_games()[0].boards[0])[:10]
                answer = time.time()
            case "settle", set_aside:
                while (s := link.status()).unsent or s.set_aside < set_aside or not s.connected:
                    yield
            case "rest", _:
                used = -1
                while time.process_time() - used > RESTING_CPU_SECONDS:
                    used = time.process_time()
                    yield from range(120)
            case "cpu", _:
                answer = time.process_time()
            case "megabytes", _:  # Unlike `getrusage`, this peak is not handed down by the parent process.
                answer = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
            case "boards", _:
                answer = boards(records), sum(records.counts().values())
            case "frames", count:
                while len(frames) < count:
                    yield
                answer, frames[:] = frames[:], []
            case "end", _:
                return
        pipe.send(answer)


def plain_station(pipe, folder, hub):
    logging.disable()
    os.nice(10)  # In a hall they have computers of their own, and take no processor from the twelfth.
    with (
        Records(folder, kiosk=True, games=load_games(), disk=one_thread("records")) as records,
        closing(Link(records, Settings(hub=hub))) as link,
    ):
        for _ in obey(pipe, records, link):
            records.poll(time.monotonic())
            time.sleep(FRAME)


def real_station(pipe, folder, hub):
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    from kiosk.cli.main import main
    from kiosk.display.loop import Loop
    from kiosk.scenes.app import App

    frames, step, end_frame, orders, began = [], App.step, Loop._end_frame, None, 0

    def timed_step(app, now):
        nonlocal orders, began
        orders, began = orders or obey(pipe, app.ctx.records, frames=frames), time.thread_time()
        step(app, now)

    def timed_end(loop, status):
        frames.append(time.thread_time() - began)
        if next(orders, "done") == "done":
            loop._stop.set()
        end_frame(loop, status)

    App.step, Loop._end_frame = timed_step, timed_end
    config = folder.with_suffix(".toml")
    lines = (f"hub.{key} = {json.dumps(value)}\n" for key, value in asdict(hub).items())
    config.write_text("".join(lines))
    main(["run", "--size", "1280x720", "--config", str(config), "--data-dir", str(folder)])


class Station:
    def __init__(self, folder, hub, kind=plain_station):
        self.folder = folder
        self._pipe, far_end = multiprocessing.Pipe()
        spawn = multiprocessing.get_context("spawn")
        self._process = spawn.Process(target=kind, args=(far_end, folder, hub), daemon=True)
        self._process.start()

    def order(self, verb, value=None):
        self._pipe.send((verb, value))

    def answer(self):
        assert self._pipe.poll(DEADLINE_SECONDS), f"{self.folder.name} does not answer"
        return self._pipe.recv()

    def ask(self, verb, value=None):
        self.order(verb, value)
        return self.answer()

    def end(self):
        self.order("end")
        self._process.join(DEADLINE_SECONDS)


def ask_all(stations, verb, value=None):
    for station in stations:
        station.order(verb, value)
    return [station.answer() for station in stations]


def make_day():
    from kiosk.games.connect4.rules import Position
    from kiosk.games.connect4.scoring import scores

    rng, results = Random(1), []
    players = [Player(name=f"Child {number}", origin="listed") for number in range(PLAYERS)]
    for _ in range(RESULTS + TIMED_RESULTS):
        position = Position.from_moves("")
        while position.outcome is None:
            position = position.play(rng.choice(position.legal))
        seats = tuple(player.id for player in rng.sample(players, 2))
        play = Play(game="connect4", mode="duel", players=seats, moves=position.moves)
        results.append(
            Result(play=play, scores=scores(play), at=f"{rng.choice([1970, 2026, 2099])}-06-01T10:00:00")
        )
    return players, results


def share_out(stations, records):
    for number, station in enumerate(stations):
        station.ask("add", records[number :: len(stations)])


def suffer_faults(scratch, broker, players, results):
    """Returns eleven stations, and how long they took to agree after the last fault."""
    stations = [Station(scratch / f"station{number}", broker.hub()) for number in range(STATIONS - 1)]
    share_out(stations, players + results[:5000])
    stations[0].end()  # With much of its share unsent.
    broker.stop()
    broker.start()
    share_out(stations[1:], results[5000:10_000])
    ask_all(stations[1:], "reach", 9000)
    broker.pull_plug()
    share_out(stations[1:], results[10_000:RESULTS])
    broker.come_back_empty()
    began = time.time()
    stations[0] = Station(stations[0].folder, broker.hub())
    rubbish = [b"{", b" " * 70_000, b'{"format":3}']
    broker.put({f"projekttag-kiosk/projekttag/records/00/first/{n}": bad for n, bad in enumerate(rubbish)})
    agreed = max(ask_all(stations, "reach", RESULTS)) - began
    ask_all(stations, "settle", len(rubbish))
    return stations, agreed


def describe(frames):
    late = sum(frame > FRAME for frame in frames)
    high = quantiles(frames, n=100, method="inclusive")[-1]
    times = " / ".join(f"{seconds * 1000:.1f}" for seconds in (median(frames), high, max(frames)))
    return f"{times} ms (median / 99th percentile / longest), {late} of {len(frames)} late"


def measure(scratch, broker):
    print(f"load average before the start            {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    players, results = make_day()
    with Records(scratch / "reference", games=load_games()) as reference:
        reference.add(*players, *results[:RESULTS])
        write_backup(scratch / "backup", reference)
        reference.add(*results[RESULTS:])
        expected = boards(reference), len(results)
    with Records(scratch / "merged", games=load_games()) as merged:
        began = time.time()
        merge(scratch / "backup", merged)
        merging = time.time() - began

    stations, agreed = suffer_faults(scratch, broker, players, results)
    print(f"all agree after the hub came back empty  {agreed:.1f} s")
    ask_all(stations, "rest")  # A flooded station reads the hub once more, and here all share the processors.
    began = time.time()
    stations.append(newcomer := Station(scratch / "newcomer", broker.hub(), real_station))
    caught_up = newcomer.ask("reach", RESULTS) - began
    meanwhile = newcomer.ask("frames", 0)[1:]  # The first frame loads the fonts and pictures.
    print(f"new station, from start to full boards   {caught_up:.1f} s ({caught_up / merging:.1f}x a merge)")
    print(f"its processor time                       {newcomer.ask('cpu'):.1f} s")
    print(f"its peak memory                          {newcomer.ask('megabytes'):.0f} MB")
    print(f"its frames meanwhile                     {describe(meanwhile)}")
    print(f"as many frames afterwards                {describe(newcomer.ask('frames', len(meanwhile)))}")

    delays = []
    for number, result in enumerate(results[RESULTS:]):
        began = stations[number % STATIONS].ask("add", [result])
        delays.append(max(ask_all(stations, "reach", RESULTS + number + 1)) - began)
    print(f"new result on all stations               {median(delays):.2f} s, at worst {max(delays):.2f} s")
    shown = ask_all(stations, "boards")
    identical = shown.count(shown[0])
    right = [regardless_of_ties(*one) for one in shown].count(regardless_of_ties(*expected))
    print(f"identical boards, row for row            {identical} of {STATIONS} stations")
    print(f"ranks as if all was played at one        {right} of {STATIONS} stations")
    for station in stations:
        station.end()
    return identical == right == STATIONS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        mosquitto = Broker(Path(folder) / "broker", login=True, config=installers_config())
        try:
            sys.exit(not measure(Path(folder), mosquitto))
        finally:
            mosquitto.pull_plug()
