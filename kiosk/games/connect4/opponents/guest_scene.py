"""A game against a guest. If the guest fails or is gone, a built-in level plays on."""

import logging
from random import Random

from kiosk.api import Cancel, Match
from kiosk.games.connect4.opponents.guests import GUEST_SECONDS, guests
from kiosk.games.connect4.opponents.program import Program, ProgramFault
from kiosk.games.connect4.rules import Position
from kiosk.games.connect4.scene import Connect4

_STAND_IN = 3

log = logging.getLogger(__name__)


class GuestScene(Connect4):
    def __init__(self, match: Match) -> None:
        guest = next((one for one in guests(match.ctx.records) if one.mode == match.mode.id), None)
        self._program = guest and Program(guest.name, guest.source, GUEST_SECONDS, must_seal=match.ctx.on_pi)
        self._failed = guest is None
        super().__init__(match, guest.face if guest else _STAND_IN)

    def update(self) -> None:
        if self._failed:
            self._level = _STAND_IN
        super().update()

    def close(self) -> None:
        super().close()
        if program := self._program:  # On the worker, which may still be waiting for a move.
            self.ctx.workers.thinking.start(lambda _: program.close())

    @property
    def _advice(self) -> str:
        return "connect4.guest_failed" if self._failed and not self._hint else super()._advice

    def _think(self, level: int, position: Position, rng: Random, cancel: Cancel) -> int:
        if self._program and not self._failed:
            try:
                return self._program.move(position, rng)
            except (ProgramFault, OSError) as fault:
                # The fault's text may hold names.
                log.warning("A guest opponent has failed: %s", type(fault).__name__)
                self._failed = True
        return super()._think(_STAND_IN, position, rng, cancel)
