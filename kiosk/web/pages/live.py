"""The live board. It asks the projector's own functions what to show, so it can never show more."""

from pathlib import Path
from typing import Any

from flask import Blueprint, abort, g, send_from_directory
from markupsafe import Markup
from werkzeug import Response

from kiosk.config.files import ASSETS
from kiosk.event.final import open_final
from kiosk.event.logo import logo_of
from kiosk.event.prizes.podiums import podium, prize_boards
from kiosk.scenes.final.podium import figure_on
from kiosk.scenes.visitor.leaderboard import top_rows
from kiosk.scenes.visitor.showcase import describe_result, latest_results, projected_boards
from kiosk.ui.animals import animal_of_player
from kiosk.web.site import current, if_changed, show, site, version_of

routes = Blueprint("live", __name__, url_prefix="/live/<board_key>")

_STATIC = Path(__file__).parents[1] / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
"""Left to itself, Flask would ask Windows' registry, which often has them wrong."""


@routes.url_value_preprocessor
def _take_key(_: str | None, values: dict[str, Any] | None) -> None:
    g.board_key = (values or {}).pop("board_key")


@routes.url_defaults
def _give_key(_: str, values: dict[str, Any]) -> None:
    values["board_key"] = site().access.board_key


@routes.get("/", strict_slashes=False)
def page() -> str:
    version = _version()
    return show("live", version=version, board=Markup(_board(version)))


@routes.get("/now")
def now() -> Response:
    version = _version()
    return if_changed(version, lambda: _board(version))


@routes.get("/logo.png")
def logo() -> Response:
    return Response(logo_of(current().records) or abort(404), mimetype="image/png")


@routes.get("/static/<name>")
def asset(name: str) -> Response:
    """The organiser's pages take theirs from here too."""
    return send_from_directory(_STATIC, name, mimetype=_TYPES.get(Path(name).suffix) or abort(404))


@routes.get("/fonts/<name>.ttf")
def font(name: str) -> Response:
    return send_from_directory(ASSETS / "fonts", f"{name}.ttf", mimetype=_TYPES[".ttf"], max_age=86400)


def _version() -> str:
    """The board speaks the kiosk's language, whatever the browser's is."""
    station = current()
    station.speak()
    return version_of(site().ceremony.current(station.records))


def _board(version: str) -> str:
    if site().live_board[0] != version:
        station = current()
        revealed = site().ceremony.current(station.records)
        html = show(
            "live_board",
            boards=[
                (board, top_rows(station, board)) for boards in projected_boards(station) for board in boards
            ],
            deciding=[board for game in station.offered for board in prize_boards(station.records, game)],
            latest=[(result, *describe_result(station, result)) for result in latest_results(station)],
            final=open_final(station.records),
            podium=podium(station.records, station.games, revealed.podium) if revealed.podium else None,
            places=revealed.places,
            figure_on=figure_on,
            animal_of=animal_of_player,
        )
        site().live_board = version, html
    return site().live_board[1]
