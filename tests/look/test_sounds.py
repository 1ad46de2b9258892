"""The sound files are clean, equally loud, and all there."""

import ast
import wave
from pathlib import Path

import numpy as np
import pytest

import kiosk
from kiosk.config.files import ASSETS
from kiosk.display.replay import SoundLog
from tests.environment import exhaustive
from tests.tools import synthesizer
from tests.tools.tour import walk as tour

FILES = {file.stem: file for file in sorted((ASSETS / "sounds").glob("*.wav"))}


def samples_of(file):
    with wave.open(str(file)) as sound:
        assert sound.getparams()[:3] == (1, 2, synthesizer.RATE)
        return np.frombuffer(sound.readframes(sound.getnframes()), "<i2") / 32768


def faults(samples):
    window = synthesizer.RATE // 10
    energy = np.cumsum(samples**2)
    loudest = np.sqrt((energy[window:] - energy[:-window]).max() / window)
    checks = {
        # Half of the range is left free, so that two sounds at once do not clip either.
        "clips": np.abs(samples).max() > 0.5,
        "clicks": max(abs(samples[0]), abs(samples[-1])) > 0.002,
        "loudness": abs(20 * np.log10(loudest / synthesizer.LOUDNESS)) > 0.5,
    }
    return {name for name, failed in checks.items() if failed}


def names_in(source):
    """The sounds that are asked for by a literal name."""
    asked = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "sound":
            asked += node.args[:1]
        elif isinstance(node, ast.keyword) and node.arg == "sound":
            asked.append(node.value)
    for node in asked:
        if isinstance(node, ast.IfExp):
            asked += [node.body, node.orelse]
    return {node.value for node in asked if isinstance(node, ast.Constant)}


@pytest.mark.parametrize("name", FILES)
def test_a_sound_is_clean_and_as_loud_as_the_others(name):
    assert faults(samples_of(FILES[name])) == set()


def test_a_spoilt_sound_is_noticed():
    samples = samples_of(FILES["win-0"])
    assert faults(samples * 0.8) == {"loudness"}
    assert "clips" in faults((samples * 9).clip(-1, 1))
    assert "clicks" in faults(samples[samples.argmax() :])


@exhaustive
def test_the_files_are_what_the_composer_writes(tmp_path):
    synthesizer.write_sounds(tmp_path)
    assert {file.stem for file in tmp_path.glob("*.wav")} == set(FILES)
    for name, file in FILES.items():
        assert np.allclose(samples_of(tmp_path / file.name), samples_of(file), atol=1e-4), name


def test_every_sound_that_the_code_names_exists():
    sources = (file.read_text("utf-8") for file in Path(kiosk.__file__).parent.rglob("*.py"))
    assert set().union(*map(names_in, sources)) <= set(synthesizer.SCORES)
    assert names_in('ctx.sound("a" if n == "x" else "b", 2); Ending(sound="c")') == {"a", "b", "c"}


@exhaustive
def test_the_tour_plays_every_sound_and_none_that_is_missing(tmp_path, monkeypatch):
    played = set()
    monkeypatch.setattr(SoundLog, "play", lambda _, name, variant, volume: played.add((name, variant)))
    for _ in tour.walk(tmp_path):
        pass
    assert {f"{name}-{variant}" for name, variant in played} <= set(FILES)
    assert {name for name, _ in played} == set(synthesizer.SCORES)
