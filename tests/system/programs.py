"""Stand-ins for the system's programs, so that no test can mount a disk or switch a machine off."""

import sys

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are shell scripts")


class Programs:
    """A folder to use as the whole PATH. Its programs note their calls."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self._log = folder / "calls.log"
        self._log.touch()

    def add(self, name, script=""):
        program = self.folder / name
        program.write_text(f'#!/bin/sh\necho "{name} $*" >>"{self._log}"\n{script}\n', encoding="utf-8")
        program.chmod(0o755)

    def calls(self, name):
        """The arguments of each call of that program."""
        calls = (line.partition(" ") for line in self._log.read_text(encoding="utf-8").splitlines())
        return [arguments for program, _, arguments in calls if program == name]
