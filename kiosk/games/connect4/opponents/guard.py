"""Keeps a pupil's program to its scratch folder. This runs in the program's own process.

The audit hook works on every system and names the line. It stops accidents, and a determined programmer gets
round it. On Linux the kernel hides the other folders as well, and that cannot be undone from inside.
"""

import ctypes
import os
import site
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

MOST_KILOBYTES = 1000
"""In the scratch folder."""

_SYSTEM = ("/usr", "/lib", "/lib64", "/etc/alternatives", "/dev", "/proc", "/sys")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_CHANGING = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "shutil.rmtree"), slice(1)),
    **dict.fromkeys(("os.chmod", "os.chown", "os.utime", "sqlite3.connect"), slice(1)),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), slice(2)),
    "_winapi.CopyFile2": slice(1, 2),
}
"""Python's audit events that change files, and which of their arguments name those."""
_STARTING = ("subprocess.", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.startfile")
_OTHER_PROGRAMS = (*_STARTING, "_winapi.CreateProcess", "os.kill", "webbrowser.")
_NETWORK = ("socket.__new__", "socket.getaddrinfo", "socket.gethostby")
_NEW_USER_AND_MOUNT_NAMESPACE, _READ_ONLY, _CAPABILITIES_VERSION = 0x1002_0000, 1, 0x2008_0522


class Guard:
    """The working folder is the scratch folder. Python's own files and `folder` may also be read."""

    def __init__(self, folder: str | None) -> None:
        self._scratch = Path.cwd().resolve()
        places = (sys.prefix, sys.base_prefix, site.getusersitepackages(), *_SYSTEM, folder or ".")
        self._readable = [self._scratch, *(place.resolve() for place in map(Path, places) if place.exists())]

    def watch(self, refuse: Callable[[str, str], object]) -> None:
        """From now on, `refuse` is called with the kind of fault and its detail, before any harm is done."""

        def check(kind: str, file: Any, allowed: Sequence[Path]) -> None:
            if not isinstance(file, int) and (name := os.fsdecode(file)) != os.devnull:
                # SQLite also takes a file's name as an address that begins with "file:".
                place = Path(name.removeprefix("file:")).resolve()
                if not any(map(place.is_relative_to, allowed)):
                    refuse(kind, name)

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event == "open" and arguments[2] & _WRITING:
                check("writing", arguments[0], [self._scratch])
            elif event == "open":
                check("reading", arguments[0], self._readable)
            elif event in _CHANGING:
                for file in arguments[_CHANGING[event]]:
                    check("writing", file, [self._scratch])
            elif event.startswith(_NETWORK):
                refuse("network", "")
            # One way in which multiprocessing starts a program has no event of its own.
            elif event.startswith(_OTHER_PROGRAMS) or (
                event == "import" and arguments[0].startswith("multiprocessing.popen")
            ):
                refuse("program", "")

        sys.addaudithook(hook)

    def is_overfull(self) -> bool:
        with suppress(OSError):  # The program may delete a file while it is being counted.
            # An empty file takes room too.
            sizes = (max(file.stat().st_size, 4000) for file in self._scratch.rglob("*"))
            return sum(sizes) > MOST_KILOBYTES * 1000
        return False

    def seal(self) -> bool:
        """Has Linux cover every other folder with an empty one, for this process alone. Says if it did.

        Landlock would be simpler, but the kernel of Raspberry Pi OS is built without it.
        """
        if sys.platform != "linux":
            return False
        libc = ctypes.CDLL(None)

        def cover(folder: Path) -> bool:
            if folder in self._readable or folder.is_symlink() or not folder.is_dir():
                return True
            if any(place.is_relative_to(folder) for place in self._readable):
                return all(map(cover, folder.iterdir()))
            return not libc.mount(b"none", bytes(folder), b"tmpfs", _READ_ONLY, None) or not folder.exists()

        with suppress(OSError):
            if libc.unshare(_NEW_USER_AND_MOUNT_NAMESPACE) == 0 and cover(Path("/")):
                # The capabilities that came with the namespace could take the covers off again.
                return not libc.capset((ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), bytes(24))
        return False
