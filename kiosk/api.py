"""The one import for whoever writes a game. docs/new-game.md shows how these names fit together.

Each name is loaded when it is first asked for. So the rules of a game can take `Problem` from here, and its
commands `Call`, without waiting for the screens.
"""

import ast
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # Words and files. These are all that a `rules.py` may use.
    from kiosk.config.files import ASSETS
    from kiosk.config.texts import Message, Problem, Texts, reason_for

    # What a game tells the kiosk about itself.
    from kiosk.event.options import GameOption
    from kiosk.framework.game import DEMO_SECONDS, GUEST, MOST_STARS
    from kiosk.framework.game import Ending, Game, Introduction, Mode, Show, Switch
    from kiosk.system.findings import Finding

    # Results and leaderboards.
    from kiosk.records.boards import Board, Doubt, Entry, Feat, Row
    from kiosk.records.model import Play, Player, new_id
    from kiosk.records.records import Records
    from kiosk.records.view import View

    # Playing: a scene, its match, its keys, its questions and its slow work.
    from hardware.events import BUTTONS
    from kiosk.framework.context import Context
    from kiosk.framework.match import LiveName, Match, put_aside
    from kiosk.framework.presses import Sharing
    from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, back_key
    from kiosk.jobs import Cancel, Job
    from kiosk.scenes.visitor.pause import Confirm, StillThere

    # For a scene that seats its players itself: their nicknames, animals and names.
    from kiosk.scenes.visitor.naming.ask import can_name, name_afterwards
    from kiosk.scenes.visitor.naming.spell import directory_for
    from kiosk.scenes.visitor.wall import new_face
    from kiosk.ui.animals import animal_of, animal_of_player

    # Drawing on the screen: ready-made pieces, shapes for pictures of your own, and movement.
    from kiosk.ui import decorations, icons, keybar, theme, widgets
    from kiosk.ui.art import Art, Block, Glow, Oval, Point, Polygon, Shape, Stroke, arc, art, circle, star
    from kiosk.ui.canvas import Canvas, remembered
    from kiosk.ui.geometry import HEIGHT, WIDTH, Box, ease_out, progress, shake, wave

    # Colours, and drawing on the LED matrix.
    from hardware.events import OFF, Color
    from kiosk.ui import led_font
    from kiosk.ui.leds import Grid, Leds

    # Commands for a `console.py`, and the files that they read and write.
    from kiosk.config.files import decode, save
    from kiosk.documents.paper import PAGE, Paper
    from kiosk.documents.tables import rows_to_csv
    from kiosk.event.names.spelling import visible
    from kiosk.framework.terminal import Call, Group, answer_each, command, input_lines
else:
    # The imports above are the only list of the names, so the module of each is read from them.
    _MODULE_OF = {
        alias.name: line.module
        for line in ast.walk(ast.parse(Path(__file__).read_bytes()))
        if isinstance(line, ast.ImportFrom) and line.col_offset
        for alias in line.names
    }
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"kiosk.api has no {name!r}")
        home = _MODULE_OF[name]
        return import_module(f"{home}.{name}") if home == "kiosk.ui" else getattr(import_module(home), name)
