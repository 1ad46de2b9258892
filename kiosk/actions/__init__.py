"""All that an organiser can do. The commands, the helper menu and the page are made from `ACTIONS`."""

from kiosk.actions import events, history, players, prizes
from kiosk.actions.action import ACTIONS

__all__ = ["ACTIONS", "events", "history", "players", "prizes"]
