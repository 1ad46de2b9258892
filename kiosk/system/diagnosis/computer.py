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
