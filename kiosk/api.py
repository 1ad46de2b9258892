"""The one import for whoever writes a game. docs/new-game.md shows how these fit together."""

from kiosk.config.texts import Message, Problem
from kiosk.framework.game import DEMO_SECONDS, Ending, Game, Mode, Show, Switch
from kiosk.framework.jobs import Cancel, Job
from kiosk.framework.keys import BACK, GO
from kiosk.framework.match import Match
from kiosk.framework.presses import Sharing
from kiosk.framework.scene import Key, Keys, Scene
from kiosk.framework.terminal import Call, Group, command
from kiosk.records.model import Board, Entry, Play
from kiosk.scenes.visitor.pause import Confirm
from kiosk.ui import icons, theme, widgets
from kiosk.ui.art import Art, Block, Polygon, Stroke, arc, art, circle
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress, wave
from kiosk.ui.leds import Leds

__all__ = [
    "BACK",
    "DEMO_SECONDS",
    "GO",
    "Art",
    "Block",
    "Board",
    "Box",
    "Call",
    "Cancel",
    "Canvas",
    "Confirm",
    "Ending",
    "Entry",
    "Game",
    "Group",
    "Job",
    "Key",
    "Keys",
    "Leds",
    "Match",
    "Message",
    "Mode",
    "Play",
    "Polygon",
    "Problem",
    "Scene",
    "Sharing",
    "Show",
    "Stroke",
    "Switch",
    "arc",
    "art",
    "circle",
    "command",
    "ease_out",
    "icons",
    "progress",
    "theme",
    "wave",
    "widgets",
]
