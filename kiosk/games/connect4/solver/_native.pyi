from mmap import mmap

def score_between(
    table: mmap,
    opening: bytes | mmap,
    book: bytes | mmap,
    cancelled: bytearray,
    own: int,
    taken: int,
    low: int,
    high: int,
    /,
) -> int: ...
