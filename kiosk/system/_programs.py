"""Runs the system's programs, which do the privileged work that systemd/polkit.rules allows."""

import logging
import subprocess

from kiosk.config.texts import Problem

_log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 120  # A cheap stick can take a minute to write what is still cached.


def output_of(*command: str, failure: str) -> str:
    """What the program printed. If it fails, raises the Problem `failure` and logs the cause."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,  # The service's own input is the console.
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except FileNotFoundError:
        raise Problem("system.not_installed", program=command[0]) from None
    except subprocess.TimeoutExpired:
        detail = "no answer"
    except OSError as error:
        detail = str(error)
    else:
        if done.returncode == 0:
            return done.stdout
        detail = " ".join(done.stderr.split())
    _log.warning("%s failed: %s", " ".join(command), detail)
    raise Problem(failure)
