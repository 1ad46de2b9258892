"""Finding players and results."""

from flask import Blueprint, abort, request

from kiosk.event.prizes.staged import suspicions
from kiosk.event.search import GROUPS, find_players, find_results, school_classes
from kiosk.records.model import Player
from kiosk.web.answers import LISTED, show, window
from kiosk.web.site import current

routes = Blueprint("players", __name__)

_MOST_SUSPICIONS = 20


@routes.get("/search")
def search() -> str:
    station, text = current(), request.args.get("q", "").strip()[:100]
    titles = {game.id: station.t(f"{game.id}.title") for game in station.games}
    found = find_players(station.records, text) if text else []
    results = find_results(station.records, text, titles)
    return show("search", text=text, players=found, results=results, read=station.records.result, **window())


@routes.get("/players/<player_id>")
def page(player_id: str) -> str:
    records, player = current().records, _player(player_id)
    text = request.args.get("q", "").strip()[:100]
    others = [other for other in find_players(records, text) if other != player] if text else []
    return show(
        "player",
        player=player,
        results=records.results_of(player.id),
        classes=school_classes(records),
        groups=GROUPS,
        text=text,
        others=others[:LISTED],
        **window(),
    )


@routes.get("/results/staged")
def staged() -> str:
    station = current()
    return show("staged", suspicions=suspicions(station.records, station.games)[:_MOST_SUSPICIONS])


@routes.get("/results/taken-back")
def taken_back() -> str:
    return show("taken_back", voided=current().records.voided(), **window())


def _player(player_id: str) -> Player:
    records = current().records
    return records.player(records.owner_of(player_id)) or abort(404)
