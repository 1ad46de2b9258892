"""All that the examination asks of the operating system."""

import ctypes.util
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Computer:
    root: Path = Path("/")

    def read(self, path: str | Path) -> str:
        """Empty if the file is missing or cannot be read."""
        try:
            return (self.root / path).read_text(encoding="utf-8-sig", errors="replace").strip("\0\n ")
        except OSError:
            return ""

    def find(self, pattern: str) -> list[Path]:
        return sorted(path.relative_to(self.root) for path in self.root.glob(pattern))

    def has_library(self, name: str) -> bool:
        return ctypes.util.find_library(name) is not None

    def free_bytes(self, folder: Path) -> int:
        return shutil.disk_usage(folder).free

    def throttled(self) -> int:
        """The firmware's flags for power and heat, or 0 if it cannot be asked."""
        try:
            asked = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, text=True, timeout=5)
            return int(asked.stdout.partition("=")[2], 16)
        except (OSError, subprocess.TimeoutExpired, ValueError):
            return 0

    def should_be_read_only(self) -> bool:
        """Whether the installer or raspi-config has asked for write protection."""
        words = self.read("etc/overlayroot.local.conf") + self.read("boot/firmware/cmdline.txt")
        return "overlayroot=tmpfs" in words.replace('"', "")

    def is_in_memory(self, path: Path) -> bool:
        """Whether what is written there goes to the overlay, and is gone with the power."""
        mounts = (line.split() for line in self.read("proc/self/mounts").splitlines())
        kind_at = {
            Path(folder): kind for _, folder, kind, *_ in mounts
        }  # A later mount covers an earlier one.
        return (
            next((kind_at[folder] for folder in (path, *path.parents) if folder in kind_at), "") == "overlay"
        )

    def swap_files(self) -> list[Path]:
        """Those in use, also behind a loop device, as Trixie's is."""
        swaps = (line.split() for line in self.read("proc/swaps").splitlines())
        looped = map(self.read, self.find("sys/block/loop*/loop/backing_file"))
        files = [*(name for name, kind, *_ in swaps if kind == "file"), *(f for f in looped if "swap" in f)]
        return list(map(Path, files))
