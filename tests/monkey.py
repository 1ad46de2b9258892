"""Hands that do anything, by a seed."""

from random import Random

WORDS = (
    "Lena",
    "lena ",
    "Ayşe",
    "=1+1",
    "{name}",
    "W" * 40,
    "Αλέξης",
    "محمد",
    "😀",
    " ",
    "\u0301",
    "a\u00adb",
    "0",
)
KEYS = ("return", "backspace", "tab", "escape", "space")


class Monkey:
    def __init__(self, machine, seed, *, helper=False):
        self.machine = machine
        self.rng = Random(seed)
        self.keys = (*KEYS, "f2") if helper else KEYS
        self.edges = 0
        self._down = set()

    def act(self):
        machine, rng = self.machine, self.rng
        button, dice = rng.randint(1, 7), rng.random()
        if dice < 0.72:
            # Mostly keys that lead on, or it would hardly ever finish a game.
            offered = [
                b for b, key in machine.app.scene.keys().items() if key.id not in ("back", "quit", "undo")
            ]
            self._tap(rng.choice(offered or [button]), 0.05, rng.choice((0.05, 0.7, 0.7, 1.5)))
        elif dice < 0.86:
            self._tap(button, rng.choice((0, 0.01, 0.1, 0.1, 0.7, 1.7)), rng.choice((0, 0.01, 0.1)))
        elif dice < 0.9:
            palm = rng.sample(range(1, 8), rng.randint(2, 7))
            for held in palm:
                self._edge(held, True)
            machine.wait(rng.choice((0.05, 0.5, 3.5)))
            self.release_lock(keep=palm[0] if rng.random() < 0.05 else None)
        elif dice < 0.93:
            machine.type(rng.choice(WORDS))
        elif dice < 0.96:
            machine.key(rng.choice(self.keys))
        else:
            machine.wait(rng.choice((2, 2, 2, 5, 5, 16, 70)))

    def mash(self, edges):
        """Both hands, as fast as they can."""
        for _ in range(edges):
            button = self.rng.randint(1, 7)
            self._edge(button, button not in self._down)
            self.machine.clock.now += 0.02
        self.release_lock()

    def release_lock(self, keep=None):
        for button in sorted(self._down - {keep}):
            self._edge(button, False)

    def _tap(self, button, down, pause):
        self._edge(button, True)
        self.machine.wait(down)
        self._edge(button, False)
        self.machine.wait(pause)

    def _edge(self, button, down):
        self.edges += (button in self._down) != down
        (self._down.add if down else self._down.discard)(button)
        (self.machine.down if down else self.machine.up)(button)
