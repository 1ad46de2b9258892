"""All that an organiser can do. The commands, the helper menu and the page are made from `ACTIONS`."""

from kiosk.actions import class_list, erasing, events, history, players, prizes
from kiosk.actions.action import ACTIONS

__all__ = ["ACTIONS", "class_list", "erasing", "events", "history", "players", "prizes"]
