"""A Windows laptop in Wine, with Windows' own builds of Python and of the libraries.

The kiosk gets Python 3.11, since 3.12 calls functions that Wine 8 lacks.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import platformdirs

from tests.environment import PROJECT

CACHE = platformdirs.user_cache_path("projekttag-kiosk-wine")
TOOLS = ("wine", "wineserver", "micromamba", "Xvfb", "xdotool", "x86_64-w64-mingw32-ld")
FOR_TESTS = ("pytest", "hypothesis", "pypdf")
# pip looks at the system on which it runs, and so leaves out what only Windows needs.
_ALSO = ("colorama", "tzdata", "setuptools")


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Laptop:
    def __init__(self):
        self.drive = CACHE / "prefix" / "drive_c"
        self.work = CACHE / "work"
        self.project = self.work / "Kiosk für 5a (neu)"
        self.python = on_windows(self.project / ".venv/Scripts/python.exe")
        kept = {name: os.environ[name] for name in ("PATH", "HOME", "USER") if name in os.environ}
        self.environment = kept | {
            "LANG": "C.UTF-8",
            "LANGUAGE": "en",
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": on_windows(CACHE / "wheels"),
        }

    def install(self):
        """Downloads what is not in the cache yet."""
        for version in ("3.10", "3.11"):
            if not (folder := CACHE / version).exists():
                conda = ["micromamba", "create", "-qy", "--platform=win-64", "--override-channels"]
                subprocess.run([*conda, "-c", "conda-forge", "-p", folder, f"python={version}"], check=True)
                shutil.rmtree(folder / "lib")  # To Windows, this and Python's own Lib have the same name.
        needed = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
        pip = [sys.executable, "-m", "pip", "download", "-qq", "--only-binary=:all:", "-d", CACHE / "wheels"]
        subprocess.run(
            [*pip, "--platform=win_amd64", "--python-version=3.11", *needed, *FOR_TESTS, *_ALSO], check=True
        )
        if not self.drive.exists():
            self.run("winecfg", "-v", "win10", folder=CACHE)
            # Wine 8 lacks this library, which wheels that are written in Rust need.
            (exports := CACHE / "random.def").write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
            library = self.drive / "windows/system32/bcryptprimitives.dll"
            if not library.exists():
                subprocess.run([TOOLS[-1], "--shared", "--entry=0", exports, "-o", library], check=True)

    @contextmanager
    def switched_on(self):
        """Gives the laptop a screen, and ends all its programs afterwards."""
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as screen:
            self.environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
            try:
                self.restart()
                yield
            finally:
                self._on_linux("wineserver", "--kill")
                screen.terminate()

    def restart(self):
        """Wine looks for drives when it starts. Left to itself, it would start anew for every command."""
        for option in ("--kill", "--wait", "--persistent"):
            self._on_linux("wineserver", option)
        # The first window starts Wine's desktop, which would keep the pipes of its program open for good.
        self._on_linux("wine", "start", "/min", "notepad")

    def xdotool(self, *words):
        self._on_linux("xdotool", *map(str, words)).check_returncode()

    def _on_linux(self, *command):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return subprocess.run(command, env=self.environment, timeout=180, check=False, **quiet)

    def unpack_project(self):
        files = subprocess.check_output(
            ["git", "ls-files", "-zco", "--exclude-standard"], cwd=PROJECT, text=True
        )
        for name in files.split("\0"):
            if (PROJECT / name).is_file():
                (self.project / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(PROJECT / name, self.project / name)

    def start(self, *command, version="3.11", folder=None, **variables):
        """Starts a program, with that version of Python on the path."""
        path = f"{on_windows(CACHE / version)};{on_windows(CACHE / version / 'Library/bin')}"
        return subprocess.Popen(
            ["wine", *map(str, command)],
            cwd=folder or self.project,
            env=self.environment | {"WINEPATH": path} | variables,
            encoding="utf-8",
            errors="replace",
            stdin=subprocess.PIPE,  # Under Wine, Python cannot start on any other kind of stream.
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def run(self, *command, typed="", status=0, **options):
        process = self.start(*command, **options)
        try:
            printed, _ = process.communicate(typed, timeout=3600)
        finally:
            process.kill()
        assert process.returncode == status, f"{command} ended with {process.returncode}:\n{printed}"
        return printed

    def kiosk(self, *arguments, **options):
        return self.run("cmd", "/c", "run.cmd", *arguments, **options)
