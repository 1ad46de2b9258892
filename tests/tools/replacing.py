"""For the tools that the memory benchmark uses. `unittest.mock` would add 3 MB that the kiosk never loads."""

from contextlib import contextmanager


@contextmanager
def replaced(owner, **attributes):
    """Until the block ends."""
    before = {name: getattr(owner, name) for name in attributes}
    for name, value in attributes.items():
        setattr(owner, name, value)
    try:
        yield
    finally:
        for name, value in before.items():
            setattr(owner, name, value)
