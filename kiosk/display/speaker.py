"""Plays the sounds if there is a sound card, and keeps looking for one if not."""

import logging
import os
import sys
from contextlib import suppress

import pygame

from kiosk.config.files import ASSETS
from kiosk.config.texts import Message

_RETRY_SECONDS = 20

log = logging.getLogger(__name__)


class Loudspeaker:
    def __init__(self) -> None:
        self._sounds: dict[str, list[pygame.mixer.Sound]] = {}
        self._missing = False
        self._retry_at = float("-inf")
        self._card = os.environ.get("ALSA_CARD")

    def play(self, name: str, variant: int, volume: int) -> None:
        if variants := self._sounds.get(name):
            sound = variants[min(variant, len(variants) - 1)]
            sound.set_volume((volume / 100) ** 2)  # Equal steps then sound about equal.
            sound.stop()  # Seven lanes would pile up one sound until it distorts and takes every channel.
            sound.play()

    def troubles(self) -> list[Message]:
        return [Message("run.no_sound")] if self._missing else []

    def connect(self, now: float) -> None:
        """Call it while nobody plays: opening a device holds up every thread for a moment."""
        if (card := os.environ.get("ALSA_CARD")) != self._card:  # The helper menu has chosen another output.
            self.close()
            self._card, self._retry_at = card, now
        if self._sounds or now < self._retry_at:
            return
        self._retry_at = now + _RETRY_SECONDS
        _silence_alsa()
        try:
            # The sounds are kept as their files have them. In the card's format they would take 6 MB more.
            pygame.mixer.init(22050, channels=1, buffer=512, allowedchanges=0)
        except pygame.error as error:
            if not self._missing:
                log.warning("Playing without sound: %s", error)
            self._missing = True
            return
        self._missing = False
        for file in sorted((ASSETS / "sounds").glob("*.wav")):
            self._sounds.setdefault(file.stem.rpartition("-")[0], []).append(pygame.mixer.Sound(file))

    def close(self) -> None:
        self._sounds = {}
        pygame.mixer.quit()


def _silence_alsa() -> None:
    """ALSA prints several lines for every failed attempt.

    Its handler becomes a harmless C function: one in Python would wait for the lock that pygame holds.
    """
    if sys.platform == "linux":
        import ctypes

        with suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
