"""Files that the organiser sends. They are only ever read as data, and their names are never used."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import request

from kiosk.config.texts import Message, Problem

MOST_UPLOAD_BYTES = 10 * 1024 * 1024

_HELD_SECONDS = 600


def uploaded() -> bytes:
    """The content of the form's field `file`."""
    content: bytes = request.files["file"].read() if "file" in request.files else b""
    if not content:
        raise Problem("web.upload.none")
    if len(content) > MOST_UPLOAD_BYTES:
        raise Problem("web.upload.too_large")
    return content


@contextmanager
def as_file(content: bytes) -> Iterator[Path]:
    """For a reader that wants a path. Its complaints then name the file as the organiser would."""
    with TemporaryDirectory(prefix="kiosk-") as folder:
        (file := Path(folder) / "upload").write_bytes(content)
        try:
            yield file
        except Problem as problem:
            if "file" in problem.values:
                problem.values["file"] = Message("web.upload.name")
            raise


class HeldUpload:
    """A class list between its preview and its saving. It has surnames, so it waits in memory only."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._held: dict[str, bytes] = {}
        self._until = 0.0

    def hold(self, content: bytes) -> str:
        """Takes the place of the one before. Returns the key to fetch it with."""
        self._until = self._clock() + _HELD_SECONDS
        self._held = {(key := secrets.token_hex(8)): content}
        return key

    def has(self, key: str) -> bool:
        return key in self._held

    def fetch(self, key: str) -> bytes:
        if (content := self._held.get(key)) is None:
            raise Problem("web.class_list.gone")
        return content

    def update(self) -> None:
        if self._clock() >= self._until:
            self.drop()

    def drop(self) -> None:
        self._held = {}
