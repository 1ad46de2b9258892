"""Does an organiser's actions on some records, without any interface."""

from kiosk.actions import ACTIONS
from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.framework.game import load_games
from kiosk.framework.station import Station


def do(records, action, /, **given):
    """Returns the plan that was carried out."""
    station = Station(Settings(), records, tuple(load_games()), Texts("en"))
    return ACTIONS[action].perform(station, given)[0]
