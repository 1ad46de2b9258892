"""The organiser's page with 15,000 results and 30 live boards, beside a real kiosk. Linux only.

The kiosk runs twice on SDL's dummy drivers and finishes a game every two seconds: alone, and with the server.
A live board is a connection that asks as `follow.js` does. Two downloads follow.
Exits with 1 if a target is missed.
"""

import http.client
import json
import re
import sys
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

from tests.tools.benchmarks import records
from tests.web.support import serving

RESULTS, BOARDS, SECONDS = 15_000, 30, 30
PAGES = ("/", "/search", "/search?q=child+12", "/results/staged", "/prizes", "/prepare", "/events")
_FORM = "application/x-www-form-urlencoded"


def timed_kiosk(folder):
    """Prints the seconds of each frame, and when each result was shown."""
    from kiosk.cli.main import main
    from kiosk.display.loop import Loop
    from kiosk.framework.match import Match
    from kiosk.scenes.app import App

    step, end_frame = App.step, Loop._end_frame
    frames, finished, began, ctx = [], {}, None, None

    def timed_step(app, now):
        nonlocal began, ctx
        began, ctx = (time.perf_counter(), time.thread_time()), app.ctx
        step(app, now)

    def timed_end(loop, status):
        frames.append((time.perf_counter() - began[0], time.thread_time() - began[1]))
        if len(frames) > 60 and time.time() > max(finished.values(), default=0) + 2:
            game, players = ctx.game("connect4"), tuple(player.id for player in ctx.records.players()[:2])
            (match := Match.new(ctx, game, game.mode("duel"), players)).finish("1212121")
            finished[match.result.id[:8]] = time.time()
        if len(finished) > SECONDS / 2 and not loop._stop.is_set():
            print(json.dumps({"frames": frames[60:], "finished": finished}))
            loop._stop.set()
        end_frame(loop, status)

    App.step, Loop._end_frame = timed_step, timed_end
    main(["run", "--size", "1280x720", "--seed", "1", "--data-dir", folder])


def run_kiosk(folder):
    return json.loads(records.child("run", folder, module=__spec__.name).stdout)


def ask(connection, path, form=None, **headers):
    connection.request(
        "POST" if form else "GET",
        path,
        form,
        headers={name.replace("_", "-"): value for name, value in headers.items()},
    )
    answer = connection.getresponse()
    assert answer.status < 400, (path, answer.status)
    return answer.read().decode(), answer.headers


def watch(link, delay, stop):
    """When this live board first saw each result."""
    connection, version, seen = http.client.HTTPConnection(link.netloc), '""', {}
    while not stop.wait(delay):
        html, headers = ask(connection, f"{link.path}now", If_None_Match=version)
        version, delay = headers["ETag"], 1
        seen = dict.fromkeys(re.findall(r'id="result-(\w+)"', html), time.time()) | seen
    return seen


def sign_in(link):
    _, headers = ask(http.client.HTTPConnection(link.netloc), link.path, "button=")
    return headers["Set-Cookie"].partition(";")[0]


def peak_of(pid):
    """In MB, and 0 for a process that has just ended."""
    with suppress(OSError):
        if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(peak[1]) / 1024
    return 0


def download(server, link, cookie, kind):
    """The peak memory of the process that makes it."""
    connection, peak = http.client.HTTPConnection(link.netloc), 0
    csrf = re.search('name="csrf" value="(.+?)"', ask(connection, "/events", Cookie=cookie)[0])[1]
    form = urlencode({"csrf": csrf, "kind": kind, "event": "first"})
    path = ask(connection, "/files", form, Cookie=cookie, Content_Type=_FORM)[1]["Location"]
    while "<progress" in (page := ask(connection, path, Cookie=cookie)[0]):
        time.sleep(0.05)
        lists = Path(f"/proc/{server.pid}/task").glob("*/children")
        peak = max([peak, *(peak_of(pid) for file in lists for pid in file.read_text().split())])
    assert f"{path}/file" in page
    return peak


def browse(link, cookie, stop):
    """An organiser who opens a page twice a second."""
    connection, seconds = http.client.HTTPConnection(link.netloc), defaultdict(list)
    while not stop.is_set():
        for page in PAGES:
            began = time.perf_counter()
            ask(connection, page, Cookie=cookie)
            seconds[page].append(time.perf_counter() - began)
            stop.wait(0.5)
    return seconds


def measure(folder):
    records.child("fill", folder, RESULTS)
    alone, stop = run_kiosk(folder), threading.Event()
    with serving(folder) as (server, entry, board), ThreadPoolExecutor(BOARDS + 1) as pool:
        boards = [pool.submit(watch, urlsplit(board), n / BOARDS, stop) for n in range(BOARDS)]
        organiser = pool.submit(browse, link := urlsplit(entry), cookie := sign_in(link), stop)
        try:
            beside = run_kiosk(folder)
            time.sleep(2)
        finally:
            stop.set()
        pages, seen = organiser.result(), [board.result() for board in boards]
        makers = {kind: download(server, link, cookie, kind) for kind in ("picture", "everything")}
        peak = peak_of(server.pid)
    for page, seconds in pages.items():
        yield f"{page}, median of {len(seconds)}, s", median(seconds), 0.2
    every = [one for seconds in pages.values() for one in seconds]
    yield "all pages, 95th percentile, s", quantiles(every, n=20)[-1], 0.2
    lags = [one[result] - at for result, at in beside["finished"].items() for one in seen]
    yield "from a result to the last live board, longest, s", max(lags), 2
    yield "the server's peak memory, MB", peak, 120
    for kind, own in makers.items():
        yield f"with the process that makes {kind!r}, against the unit's limit, MB", peak + own, 250
    for clock, name in enumerate(("real", "CPU")):
        before, after = (quantiles([f[clock] for f in run["frames"]], n=100) for run in (alone, beside))
        for percent in (50, 99):
            one, other = before[percent - 1] * 1000, after[percent - 1] * 1000
            label = f"a frame, {name} time, {percent} %: {other:.2f} ms against {one:.2f} ms alone"
            yield label, other / one, 1.25


def main():
    with tempfile.TemporaryDirectory() as folder:
        figures = list(measure(folder))
    for label, value, most in figures:
        print(f"{label:66}{value:8.3f}  at most {most:<5}{'' if value <= most else 'MISSED'}")
    return any(value > most for _, value, most in figures)


if __name__ == "__main__":
    sys.exit(timed_kiosk(sys.argv[2]) if sys.argv[1:] else main())
