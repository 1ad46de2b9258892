"""What the stack of scenes needs to know of a scene. `Scene` itself knows the stack, so it stands higher."""

from typing import Protocol


class Stackable(Protocol):
    for_staff: bool

    def close(self) -> None:
        """Called when it leaves the stack."""
