"""What a walk-through notes for the report. Each note names its step, and returns what was seen."""

import itertools
import os
import shlex
import subprocess
import sys

from tests.tools.report.wording import Wording

SCREEN = (960, 540)
_shots = itertools.count()


class Witness:
    """Without a `folder`, as in an ordinary test run, no screenshots are taken."""

    def __init__(self, machine, language, folder, record):
        self.machine = machine
        self._language = language
        self._words = Wording(language).texts["seen"]
        self._folder = folder
        self._record = record
        self._names = {}

    def shot(self, step, *, matrix=False):
        if self._folder:
            file = self._folder / f"{os.getpid()}-{next(_shots)}.png"
            self.machine.shot(file)
            leds = [list(map(list, row)) for row in self.machine.rig.seen().rows()] if matrix else None
            self._note(step, "shot", file=str(file), leds=leds)

    def value(self, step, label, value):
        self._note(step, "value", label=self._words[label], text=self._in_words(value))
        return value

    def on_screen(self, step, *words):
        """The texts on the screen that hold one of the words."""
        texts = dict.fromkeys(text for text in self.machine.texts() if any(word in text for word in words))
        return self.value(step, "on_screen", list(texts))

    def leaderboard(self, step, game="connect4"):
        rows = self.machine.standings(game)
        self.value(
            step, "leaderboard", [f"{rank}. {name} ({score:g})" for rank, name, score in rows] or "empty"
        )
        return rows

    def table(self, step, rows):
        self._note(step, "table", rows=[list(map(self._in_words, row)) for row in rows])

    def listing(self, step, lines):
        self._note(step, "listing", lines=list(lines))

    def command(self, step, line, typed=(), *, messages=False, status=0):
        """Runs `kiosk` on the machine's data. Returns its output, and with `messages` standard error too."""
        done = subprocess.run(
            [sys.executable, "-m", "kiosk", *shlex.split(line)],
            input="".join(f"{text}\n" for text in typed),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if messages else subprocess.PIPE,
            env=os.environ | {"LANGUAGE": self._language, "KIOSK_DATA_DIR": str(self.machine.data_dir)},
            encoding="utf-8",
            timeout=300,
        )
        output = done.stdout.splitlines()
        shown_input = [f"{self._words['input']}: {', '.join(typed)}"] if typed else []
        self.listing(step, [f"$ kiosk {line}", *shown_input, *output])
        assert done.returncode == status, done.stderr
        return output

    def python(self, step, source, **names):
        """Like a line at Python's prompt. A ValueError is returned and not raised."""
        self._names |= names
        name, _, expression = source.rpartition(" = ")
        try:
            value = eval(expression, self._names)
            shown = [] if name or value is None else [repr(value)]
        except ValueError as error:
            value, shown = error, [f"ValueError: {error}"]
        self._names[name] = value
        self.listing(step, [f">>> {source}", *shown])
        return value

    def _in_words(self, value):
        if isinstance(value, list | set):
            items = sorted(value) if isinstance(value, set) else value
            return " · ".join(map(self._in_words, items)) or self._words["nothing"]
        if isinstance(value, tuple):
            return "/".join(map(str, value))
        return self._words.get(value, str(value))

    def _note(self, step, kind, **content):
        self._record({"step": step, "kind": kind, **content})
