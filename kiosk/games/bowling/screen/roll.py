"""A ball from the press until its pins lie, for one lane and for seven."""

from collections.abc import Callable
from random import Random

from kiosk.api import Scene
from kiosk.games.bowling.pictures import Cheer
from kiosk.games.bowling.screen.throw import ROLL_SECONDS, LaneState, Shot, Throw


def load_physics() -> Callable[[Shot, frozenset[int], Random], Throw]:
    """Imports the physics. Call it only on a worker, since the import takes longer than a frame."""
    from kiosk.games.bowling.screen.physics import simulate

    return simulate


class Roll:
    """While the ball is on its way, a worker finds out what it will do to the pins."""

    def __init__(self, scene: Scene, shot: Shot, before: LaneState, when: float, hurry: bool = False) -> None:
        """In a `hurry`, the ball is counted while its pins still fly."""
        self.before, self.began_at = before, when
        self.throw = Throw(shot, before.standing, (), {})
        self.cheer: Cheer | None = None
        """None until the worker is done."""
        self.counted_at = ROLL_SECONDS + 0.6
        """So long after the throw, everybody may be told what it did."""
        self._scene, self._hurry = scene, hurry
        rng = Random(scene.ctx.rng.random())  # The worker must not share the kiosk's.
        self._job = scene.work(lambda _: load_physics()(shot, before.standing, rng))
        scene.ctx.sound("roll")

    @property
    def since(self) -> float:
        """The time since the throw. On a slow machine, the ball waits just before the pins."""
        since = self._scene.now - self.began_at
        return since if self.cheer else min(since, ROLL_SECONDS)

    @property
    def counted(self) -> Cheer | None:
        """The `cheer`, once it gives nothing away."""
        return self.cheer if self.since >= self.counted_at else None

    def update(self) -> LaneState | None:
        """Once, before a pin is seen to fall, it returns the game that is to be saved."""
        if self.cheer or not self._job.done:
            return None
        self.began_at, self.throw = self._scene.now - self.since, self._job.result()
        throw, after = self.throw, self.before.after(self.throw)
        self.cheer = Cheer.for_last_ball(after.lane)
        if not self._hurry:
            self.counted_at = throw.decided_at
        if throw.fallen:
            hit_at = self.began_at + min(map(throw.hit_at, throw.fallen))
            self._scene.sounds_due.append((hit_at, "pins", int(len(throw.fallen) < 3)))
        if self.cheer.sound:
            self._scene.sounds_due.append((self.began_at + self.counted_at, self.cheer.sound, 0))
        return after
