"""Text as people save it."""

import codecs
from collections.abc import Iterable, Iterator


def decoded_lines(lines: Iterable[bytes]) -> Iterator[str]:
    """Lines as they arrive, without their ends, whichever encoding an editor or shell gave them."""

    decoder: codecs.IncrementalDecoder | None = None
    pending = ""
    for number, raw in enumerate(lines):
        if number == 0 and raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            decoder = codecs.getincrementaldecoder("utf-16")(errors="replace")
        if decoder:
            pending += decoder.decode(raw)
        else:
            try:
                pending += raw.decode("utf-8-sig")
            except UnicodeDecodeError:
                pending += raw.decode("cp1252", errors="replace")
        *whole, pending = pending.replace("\r\n", "\n").split("\n")
        for line in whole:
            yield from line.rstrip("\r").split("\r")
    if pending:
        yield from pending.rstrip("\r").split("\r")
