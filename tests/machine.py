"""The whole kiosk on mocked pins and virtual time, for tests that read like play."""

import shutil
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager
from functools import partial

from kiosk.cli.wiring import open_replay
from kiosk.framework.game import load_games
from kiosk.framework.menus import Menu
from kiosk.framework.terminal import Call
from kiosk.jobs import AT_ONCE
from tests.tools.replacing import replaced


class HeldBack(Executor):
    """Collects work until `run`."""

    def __init__(self):
        self.jobs = []
        self._holding = True

    def submit(self, work, *arguments):
        self.jobs.append((Future(), partial(work, *arguments)))
        future = self.jobs[-1][0]
        if not self._holding:
            self.run()
        return future

    def give_up(self):
        """A kiosk that is closing waits for its work."""
        self._holding = False

    def run(self):
        for future, work in self.jobs:
            if not future.done():
                done = AT_ONCE.submit(work)
                future.set_exception(done.exception()) if done.exception() else future.set_result(
                    done.result()
                )


class Machine:
    """Has all of `Replay` (press, down, up, choose, type, key, wait, shot, state), and a few short cuts."""

    def __init__(
        self,
        folder,
        *,
        settings="",
        lang="en",
        seed=1,
        size=(1280, 720),
        games=(),
        failsafe=False,
        on_pi=False,
    ):
        folder.mkdir(parents=True, exist_ok=True)
        self.config = folder / "kiosk.toml"
        self.config.write_text(settings, encoding="utf-8")
        self.data_dir = folder / "data"
        games = games or load_games()[:3]  # An added game would take a button that the tests press.
        self._options = (lang, seed, size, games, failsafe, on_pi)
        self._running = False
        self._exits = ExitStack()
        self.restart()

    def __getattr__(self, name):
        return getattr(self.replay, name)

    def restart(self):
        """Pulls the plug, and starts again from what was on the disk at that moment."""
        if self._running and self.data_dir.is_dir():
            on_disk = shutil.copytree(self.data_dir, self.data_dir.with_name("at-the-power-cut"))
            self.close()
            shutil.rmtree(self.data_dir)
            on_disk.rename(self.data_dir)
        self.close()
        lang, seed, size, games, failsafe, on_pi = self._options
        call = Call(self.config, self.data_dir, lang, seed)
        opening = open_replay(call, size, games=games, failsafe=failsafe, on_pi=on_pi)
        self.replay, self._running = self._exits.enter_context(opening), True

    def saves_held_back(self):
        """The disk takes nothing until the block ends, as if it were slow."""
        return self._held_back(self.records, "_disk")

    def jobs_held_back(self, worker):
        """The worker, `thinking` or `waiting`, runs nothing until the block ends. Yields its jobs."""
        return self._held_back(getattr(self.ctx.workers, worker), "executor")

    @contextmanager
    def _held_back(self, owner, executor):
        held, started = HeldBack(), self.replay
        with replaced(owner, **{executor: held}):
            self._exits.callback(held.give_up)
            yield held.jobs
        if self._running and self.replay is started:
            held.run()

    def close(self):
        self._running = False
        self._exits.close()

    @property
    def ctx(self):
        return self.app.ctx

    @property
    def records(self):
        return self.ctx.records

    @property
    def scene(self):
        return self.app.scene.name

    @property
    def key_ids(self):
        return [key.id for key in self.app.scene.keys().values()]

    @property
    def game(self):
        return self.app.scene.game_state()

    def choose(self, key_id):
        """Presses the key. In a long menu, it first turns to the page that has it."""
        for _ in range(20):
            if key_id in self.key_ids or not isinstance(self.app.scene, Menu) or "more" not in self.key_ids:
                break
            self.replay.choose("more")
        self.replay.choose(key_id)

    def shows(self, words):
        """Whether the words are part of a text on the screen."""
        return any(words in text for text in self.replay.texts())

    def hold(self, *buttons, seconds=1.6):
        for button in buttons:
            self.down(button)
        self.wait(seconds)
        for button in buttons:
            self.up(button)
        self.wait(0.5)

    def begin(self, game, mode=None, names=()):
        """From the attract screen into the game. Without names, the nicknames stay."""
        self.choose(game)
        if mode and self.scene == "modes":
            self.choose(mode)
        for seat, name in enumerate(names):
            if seat:
                self.key("tab")
            self.type(name)
        self.choose("go")
        self.choose("go")
        self.wait(0.5)

    def play(self, buttons, pause=1):
        """Presses each digit's button, with a pause after each."""
        for button in buttons:
            self.press(int(button))
            self.wait(pause)

    def duel(self, first, second, moves="1212121"):
        """A whole game of Connect Four, up to its result screen."""
        self.begin("connect4", "duel", (first, second))
        self.play(moves)
        self.wait(2)

    def standings(self, game="connect4", board=0):
        rows = self.records.standings(self.ctx.game(game).boards[board])
        return [(row.rank, row.name, row.score) for row in rows]
