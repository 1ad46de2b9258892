"""The end of the day: freezing the ranking, the knockout, play-offs and the prize-giving."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from kiosk.config.texts import Message
from kiosk.event import results
from kiosk.event.players import awaiting_approval, find_players, school_classes
from kiosk.event.prizes import podiums
from kiosk.event.prizes.choice import prize_board
from kiosk.event.prizes.seeding import best_pupils, class_champions
from kiosk.event.tournament import running
from kiosk.event.tournament.state import GAME, Final, latest_final
from kiosk.records.model import FEWEST_ENTRANTS, MOST_ENTRANTS
from kiosk.web.answers import back, done, if_changed, show, version_of
from kiosk.web.site import context, site

routes = Blueprint("prizes", __name__, url_prefix="/prizes")

_SIZES = (4, 8, 16, 32)
_MOST_FOUND = 20


@routes.get("")
def page() -> str:
    return show("prizes", version=version_of(), **_facts())


@routes.get("/now")
def now() -> Response:
    return if_changed(version_of(), lambda: show("prizes_now", **_facts()))


@routes.post("/freeze")
def freeze() -> Response:
    results.freeze(context().records, frozen=request.form["on"] == "true")
    return back()


@routes.get("/lineup")
def lineup() -> str:
    """Nothing is stored yet: the address holds who is chosen so far."""
    ctx, asked = context(), request.args
    records, game, text = ctx.records, ctx.game(GAME), asked.get("q", "").strip()[:100]
    if "classes" in asked:
        seeds = class_champions(records, game)
    elif asked.get("best", type=int) in _SIZES:
        seeds = best_pupils(records, game, int(asked["best"]))
    else:
        seeds = _seeded(asked.getlist("seed"))
    found = [player for player in find_players(records, text) if player.id not in seeds] if text else []
    wanted = FEWEST_ENTRANTS if "classes" in asked else asked.get("best", 0, type=int)
    short_board = prize_board(records, game) if len(seeds) < wanted else None
    limits = {"fewest": FEWEST_ENTRANTS, "most": MOST_ENTRANTS}
    return show(
        "lineup", seeds=seeds, short_board=short_board, text=text, found=found[:_MOST_FOUND], **limits
    )


@routes.post("/lineup")
def draw() -> Response:
    running.draw(context().records, _seeded(request.form.getlist("seed")))
    return done(Message("web.final.drawn"), to=url_for(".page"))


@routes.post("/finals/<final_id>/absent")
def mark_absent(final_id: str) -> Response:
    final, player, on = _final(final_id), request.form["player"], request.form["on"] == "true"
    if player not in (final.contenders if on else final.may_return):
        abort(404)
    running.mark_absent(context().records, final.id, player, absent=on)
    return back()


@routes.post("/finals/<final_id>/release")
def release(final_id: str) -> Response:
    final, player = _final(final_id), request.form["player"]
    pair = next((pair for pair in final.under_way if player in pair), None) or abort(404)
    running.release_pair(context().records, final.id, pair)
    return back()


@routes.post("/finals/<final_id>/close")
def close(final_id: str) -> Response:
    running.close(context().records, _final(final_id).id, closed=request.form["on"] == "true")
    return back()


@routes.post("/play-off")
def play_off() -> Response:
    ctx = context()
    podiums.play_off(ctx.records, ctx.games, request.form["podium"], request.form.get("rank", 0, type=int))
    return done(Message("web.final.drawn"))


@routes.get("/ceremony")
def ceremony() -> str:
    ctx = context()
    podium, revealed = _podium(request.args["podium"]), site().ceremony.current(ctx.records)
    return show("ceremony", podium=podium, places=revealed.places if revealed.podium == podium.id else None)


@routes.post("/ceremony")
def reveal() -> Response:
    podium, places = _podium(request.form["podium"]), request.form.get("places", 0, type=int)
    running.reveal(context().records, podium.id, max(0, min(places, len(podium.rows))))
    return back()


@routes.post("/ceremony/end")
def end_ceremony() -> Response:
    running.reveal(context().records, None)
    return done(Message("web.ceremony.ended"), to=url_for(".page"))


def _facts() -> dict[str, object]:
    ctx = context()
    return {
        "final": latest_final(ctx.records),
        "podiums": podiums.podiums(ctx.records, ctx.games),
        "waiting": len(awaiting_approval(ctx.records)),
        "has_classes": bool(school_classes(ctx.records)),
        "sizes": _SIZES,
    }


def _seeded(ids: list[str]) -> list[str]:
    """Best first, as the helper menu orders them."""
    records, seeds = context().records, list[str]()
    board = prize_board(records, context().game(GAME))
    for player in filter(None, map(records.player, dict.fromkeys(ids))):
        seeds = running.with_entrant(records, board, seeds, player)
    return seeds


def _final(final_id: str) -> Final:
    """A page that was left open must not change the next final."""
    final = latest_final(context().records)
    return final if final and final.id == final_id else abort(404)


def _podium(podium_id: str) -> podiums.Podium:
    return podiums.podium(context().records, context().games, podium_id) or abort(404)
