"""Finds the code of the games that the catalogue lists."""

import importlib.util

from kiosk.catalogue import GAME_IDS
from kiosk.framework.game import Game


def load_games() -> tuple[Game, ...]:
    """Imported on demand, so that one game's console commands do not load the others."""
    return tuple(importlib.import_module(f"kiosk.games.{game}.game").GAME for game in GAME_IDS)
