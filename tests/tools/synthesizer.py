"""Makes the files in `assets/sounds`: `python -m tests.tools.synthesizer`.

All is in C major, so that sounds which overlap still agree. Only the opponents do not play soft mallets.
"""

import math
import struct
import wave
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from kiosk.config.files import ASSETS

RATE = 22050
LOUDNESS = 0.125
"""The RMS of every sound's loudest tenth of a second, where 1 is full scale."""


class Voice(NamedTuple):
    partials: tuple[tuple[float, float], ...]
    """Multiples of the pitch, with their strengths."""
    decay: float
    glide: float = 0
    """How fast the pitch slides: 1 doubles it within a second."""


class Tone(NamedTuple):
    at: float
    pitch: float
    """In semitones above middle C."""
    voice: Voice
    strength: float = 1


_WOOD = Voice(((1, 1), (2.76, 0.3), (5.4, 0.08)), 0.035)
_MARIMBA = Voice(((1, 1), (4, 0.16), (9.2, 0.02)), 0.13)
_BELL = Voice(((1, 1), (2, 0.32), (3, 0.1), (4.2, 0.04)), 0.3)
_FELT = Voice(((1, 1), (2, 0.45), (3, 0.2)), 0.06)
_CHIRP = Voice(((1, 1), (2, 0.1)), 0.03, 7)
_BARK = Voice(((1, 1), (2, 0.7), (3, -0.5), (4, 0.3), (5, 0.25)), 0.1, -1.5)
_YIP = Voice(((1, 1), (2, 0.6), (3, 0.5), (4, 0.2)), 0.06, 2.5)
_HOOT = Voice(((1, 1), (2, 0.05)), 0.14, -0.25)
_BEEP = Voice(((1, 1), (3, 0.5), (5, 0.35), (7, 0.25), (9, 0.2)), 0.09)
_POWER_DOWN = _BEEP._replace(decay=0.3, glide=-0.53)
_SCALE = (0, 2, 4, 7, 9, 12)


def _run(voice: Voice, step: float, *pitches: float, at: float = 0) -> list[Tone]:
    return [Tone(at + n * step, pitch, voice) for n, pitch in enumerate(pitches)]


def _chord(at: float, *pitches: float) -> list[Tone]:
    return [Tone(at + 0.012 * n, pitch, _BELL, 0.55) for n, pitch in enumerate(pitches)]


def _calls(voice: Voice, pitch: float, step: float) -> list[list[Tone]]:
    """An opponent's greeting, its glad call, which rises, and its worried one, which sinks."""
    return [_run(voice, step, *(pitch + up for up in tune)) for tune in ((0, 0), (0, 4, 7), (4, -1))]


SCORES: dict[str, list[list[Tone]]] = {
    "tap": [[Tone(0, 7, _WOOD)]],
    # The fuller the column, the higher it sounds; the second knock is the bounce.
    "drop": [
        [Tone(0, pitch - 5, _WOOD), Tone(0, pitch - 5, _FELT, 0.5), Tone(0.16, pitch - 5, _WOOD, 0.3)]
        for pitch in _SCALE
    ],
    "peg": [[Tone(0, pitch + 7, _MARIMBA)] for pitch in _SCALE],
    "refused": [_run(_FELT, 0.12, -3, -5)],
    "reveal": [_run(_MARIMBA, 0.08, 7, 14)],
    "good": [_run(_MARIMBA, 0.09, 12, 16, 19)],
    "great": [_run(_MARIMBA, 0.07, 7, 12, 16) + _chord(0.24, 12, 19, 24)],
    "win": [_run(_MARIMBA, 0.11, 0, 4, 7, 12) + _chord(0.48, 4, 12, 16, 19)],
    "triumph": [
        _run(_MARIMBA, 0.1, 0, 4, 7)
        + _chord(0.3, 4, 7, 12)
        + _run(_MARIMBA, 0.1, 5, 9, 12, at=0.62)
        + _chord(0.92, 9, 12, 17)
        + _run(_MARIMBA, 0.1, 7, 11, 14, at=1.24)
        + _chord(1.56, 0, 12, 16, 19, 24)
    ],
    "pip": _calls(_CHIRP, 31, 0.11),
    "bruno": _calls(_BARK, -5, 0.2),
    "fina": _calls(_YIP, 12, 0.14),
    "olga": _calls(_HOOT, 7, 0.3),
    "robo": _calls(_BEEP, 12, 0.09),
    # Robo stutters and runs down, and then all the bells ring.
    "robo_beaten": [
        _run(_BEEP, 0.07, 24, 19, 24, 16, 24, 12)
        + _run(_POWER_DOWN, 0, 19, at=0.45)
        + _run(_BELL, 0.07, 0, 4, 7, 12, 16, 19, 24, 28, at=1.25)
        + _chord(1.9, 0, 12, 19, 24, 28)
    ],
    # A drum roll, and a peal.
    "record": [
        _run(_FELT, 0.045, *[-5] * 8)
        + _run(_BELL, 0.13, 19, 24, 19, 24, 28, at=0.4)
        + _chord(1.1, 12, 24, 31)
    ],
    "honours": [
        _chord(0, 0, 7, 12) + _chord(0.35, 4, 12, 16) + _chord(0.7, 7, 14, 19) + _chord(1.2, 0, 12, 16, 24)
    ],
    "draw": [_run(_MARIMBA, 0.18, 7, 9) + _chord(0.36, 0, 7)],
    "lose": [_run(_MARIMBA, 0.17, 12, 9, 7) + _chord(0.54, 0, 4)],
    # Many fall, or just one or two.
    "pins": [
        [Tone(0.028 * n + 0.003 * n * n, n * 7 % 13 + 2.5, _WOOD, 1 - n / 11) for n in range(9)],
        [Tone(0, 2.5, _WOOD), Tone(0.11, 9.5, _WOOD, 0.5)],
    ],
    # A ball that rumbles away.
    "roll": [[Tone(0.045 * n, n * 5 % 3 - 17, _FELT, 1 - n / 24) for n in range(20)]],
}


def loudness(samples: Sequence[float]) -> float:
    window = RATE // 10
    energy = [0.0, *accumulate(sample * sample for sample in samples)]
    return math.sqrt(max(late - early for early, late in zip(energy, energy[window:], strict=False)) / window)


def synthesise(notes: list[Tone]) -> list[float]:
    samples = [0.0] * int(RATE * max(note.at + 6 * note.voice.decay for note in notes) + 1)
    for note in notes:
        hertz, start, length = (
            261.63 * 2 ** (note.pitch / 12),
            int(note.at * RATE),
            int(6 * note.voice.decay * RATE),
        )
        partials = [
            (ratio, strength) for ratio, strength in note.voice.partials if hertz * ratio < RATE * 0.4
        ]
        for n in range(length):
            t = n / RATE
            edges = min(1, t / 0.003, (length - n) / 200)  # A hard start or end would click.
            # High partials die away first, as on a real bar.
            turns = hertz * t * (1 + note.voice.glide * t / 2)
            tone = sum(
                s * math.sin(math.tau * r * turns) * math.exp(-t * r**0.6 / note.voice.decay)
                for r, s in partials
            )
            samples[start + n] += note.strength * edges * tone
    gain = LOUDNESS / loudness(samples)
    return [sample * gain for sample in samples]


def write_sounds(folder: Path) -> None:
    for name, variants in SCORES.items():
        for number, notes in enumerate(variants):
            samples = synthesise(notes)
            with wave.open(str(folder / f"{name}-{number}.wav"), "wb") as file:
                file.setparams((1, 2, RATE, len(samples), "NONE", ""))
                file.writeframes(
                    struct.pack(f"<{len(samples)}h", *(round(32767 * sample) for sample in samples))
                )


if __name__ == "__main__":
    write_sounds(ASSETS / "sounds")
