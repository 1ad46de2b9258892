"""When, on what and of which code a run was made."""

import os
import platform
import shlex
import subprocess
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from kiosk.config.files import APP_NAME
from tests.environment import FULL_CHECKS, PROJECT

_BOARD = Path("/proc/device-tree/model")


def pi_model():
    with suppress(OSError):
        if (model := _BOARD.read_text(encoding="utf-8").rstrip("\0")).startswith("Raspberry Pi"):
            return model
    return None


def commit(t):
    name = _git("rev-parse", "--short=10", "HEAD") if (PROJECT / ".git").exists() else None
    if not name:
        return t("fact.no_commit")
    return t("fact.changed", commit=name) if _git("status", "--porcelain") else name


def facts(run, commit, t):
    minutes, seconds = divmod(round(run.seconds), 60)
    system = f"{pi_model() or platform.machine()}, {_system()}"
    return {
        t("fact.date"): run.began.strftime(t("fact.date_format")),
        t("fact.version"): f"{APP_NAME} {version(APP_NAME)}",
        t("fact.commit"): commit,
        t("fact.python"): ", ".join(
            [platform.python_version(), *(f"{name} {version(name)}" for name in ("pytest", "pygame-ce"))]
        ),
        t("fact.machine"): t("fact.cores", system=system, cores=os.cpu_count()),
        t("fact.command"): "KIOSK_FULL_CHECKS=1 " * FULL_CHECKS + shlex.join(["pytest", *run.arguments]),
        t("fact.duration"): f"{minutes} min {seconds} s",
    }


def _system():
    with suppress(OSError):
        return platform.freedesktop_os_release()["PRETTY_NAME"]
    return platform.platform(terse=True)


def _git(*arguments):
    with suppress(OSError):
        return subprocess.run(["git", *arguments], cwd=PROJECT, capture_output=True, text=True).stdout.strip()
    return None
