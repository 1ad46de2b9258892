"""Finding players and results."""

from flask import Blueprint, abort

from kiosk.event.prizes.staged import suspicions
from kiosk.event.search import GROUPS, find_results, school_classes
from kiosk.web.site import LISTED, current, found_players, searched, show

routes = Blueprint("players", __name__)


@routes.get("/search")
def search() -> str:
    station = current()
    titles = {game.id: station.t(f"{game.id}.title") for game in station.games}
    results = find_results(station.records, searched(), titles)
    return show("search", players=found_players(station.records), results=results)


@routes.get("/players/<player_id>")
def page(player_id: str) -> str:
    records = current().records
    player = records.player(records.owner_of(player_id)) or abort(404)
    others = [other for other in found_players(records) if other != player][:LISTED]
    return show("player", player=player, classes=school_classes(records), groups=GROUPS, others=others)


@routes.get("/results/staged")
def staged() -> str:
    station = current()
    return show("staged", suspicions=suspicions(station.records, station.games)[:LISTED])


@routes.get("/results/taken-back")
def taken_back() -> str:
    return show("taken_back", voided=current().records.voided())
