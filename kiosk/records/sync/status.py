"""What the screens may know of the network. Importing this does not import the network's library."""

from typing import NamedTuple


class Peer(NamedTuple):
    name: str
    online: bool


class Status(NamedTuple):
    connected: bool = False
    stations: tuple[Peer, ...] = ()
    """This station first, then the others by name. Without a connection, none is online."""
    unsent: int = 0
    """Records stored here that the hub has not confirmed."""
    set_aside: int = 0
    """Different messages from the hub that were not sound records."""
