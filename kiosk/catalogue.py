"""The games, in the order of their keys. A game is the folder `kiosk/games/<id>/`, its texts and a line."""

import importlib.util
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kiosk.game import Game

GAME_IDS = (
    "connect4",
    "mastermind",
    "bowling",
)


def load_games() -> "tuple[Game, ...]":
    """Imported on demand, so that one game's console commands do not load the others."""
    return tuple(importlib.import_module(f"kiosk.games.{game}.game").GAME for game in GAME_IDS)


def has_console(game: str) -> bool:
    """A game may have a `console.py`, whose `commands` become `kiosk <id> ...`."""
    return importlib.util.find_spec(f"kiosk.games.{game}.console") is not None
