"""Finding a player, and all that can be done to one."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from kiosk.config.texts import Message
from kiosk.event import players
from kiosk.event.erasing import erase_person
from kiosk.event.search import find_results
from kiosk.records.model import Player
from kiosk.web.answers import done, show
from kiosk.web.site import context, site

routes = Blueprint("players", __name__)

_LISTED = 30


@routes.get("/search")
def search() -> str:
    ctx, text = context(), request.args.get("q", "").strip()[:100]
    titles = {game.id: ctx.t(f"{game.id}.title") for game in ctx.games}
    found = players.find_players(ctx.records, text) if text else []
    results = find_results(ctx.records, text, titles)
    return show("search", text=text, players=found, results=results, read=ctx.records.result, **_window())


@routes.get("/players/<player_id>")
def page(player_id: str) -> str:
    records, player = context().records, _player(player_id)
    text = request.args.get("q", "").strip()[:100]
    others = [other for other in players.find_players(records, text) if other != player] if text else []
    return show(
        "player",
        player=player,
        results=records.results_of(player.id),
        classes=players.school_classes(records),
        groups=players.GROUPS,
        text=text,
        others=others[:_LISTED],
        **_window(),
    )


@routes.post("/players/<player_id>/approve")
def approve(player_id: str) -> Response:
    player = _player(player_id)
    players.approve(context().records, player.id)
    return _done("approved", player, undo="hide", on="true")


@routes.post("/players/<player_id>/hide")
def hide(player_id: str) -> Response:
    player, on = _player(player_id), request.form["on"] == "true"
    players.hide(context().records, player.id, hidden=on)
    return _done("hidden", player, undo="hide", on="false") if on else _done("shown", player)


@routes.post("/players/<player_id>/disqualify")
def disqualify(player_id: str) -> Response:
    player, on = _player(player_id), request.form["on"] == "true"
    players.disqualify(context().records, player.id, disqualified=on)
    return _done("disqualified", player, undo="disqualify", on="false") if on else _done("reinstated", player)


@routes.post("/players/<player_id>/correct")
def correct(player_id: str) -> Response:
    """Only what differs is stored: a rename counts as an approval."""
    records, player, form = context().records, _player(player_id), request.form
    if form["name"] != player.name:
        players.rename_as_typed(records, player.id, form["name"])
    if form["group"] != records.group_of(player.id):
        players.set_group(records, player.id, form["group"])
    if form["school_class"] != player.school_class:
        players.move(records, player.id, form["school_class"])
    return done(Message("web.saved"), to=url_for(".page", player_id=records.owner_of(player.id)))


@routes.post("/players/<player_id>/merge")
def merge(player_id: str) -> Response:
    player, into = _player(player_id), _player(request.form["into"])
    players.merge(context().records, player.id, into.id)
    merged = Message("web.player.merged", name=player.name, into=into.name)
    return done(merged, to=url_for(".page", player_id=into.id))


@routes.post("/players/<player_id>/erase")
def erase(player_id: str) -> Response:
    erase_person(context().records, [_player(player_id).id])
    site().downloads.drop_all()
    return done(Message("web.player.erased"), to=url_for(".search"))


def _player(player_id: str) -> Player:
    records = context().records
    return records.player(records.owner_of(player_id)) or abort(404)


def _window() -> dict[str, int]:
    """Which part of a long list is shown."""
    start = max(0, request.args.get("start", 0, type=int))
    return {"start": start, "end": start + _LISTED}


def _done(what: str, player: Player, *, undo: str = "", on: str = "") -> Response:
    message = Message(f"web.player.{what}", name=player.name)
    return done(message, undo=undo and url_for(f".{undo}", player_id=player.id), fields=[("on", on)])
