"""The end of the day: freezing the ranking, the knockout, play-offs and the prize-giving."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from kiosk.config.texts import Message
from kiosk.event.final import open_final, to_continue
from kiosk.event.prizes import podiums
from kiosk.event.prizes.podiums import best_pupils, class_champions, prize_board, seeded, tie_at_the_cut
from kiosk.event.prizes.staged import Suspicion, doubted
from kiosk.event.search import awaiting_approval, school_classes
from kiosk.records.model import FEWEST_ENTRANTS, MOST_ENTRANTS, Reveal
from kiosk.web.site import LISTED, back, current, done, found_players, if_changed, show, site, version_of

routes = Blueprint("prizes", __name__, url_prefix="/prizes")

_SIZES = (4, 8, 16, 32)


@routes.get("")
def page() -> str:
    return show("prizes", version=version_of(), **_facts())


@routes.get("/now")
def now() -> Response:
    return if_changed(version_of(), lambda: show("prizes_now", **_facts()))


@routes.get("/lineup")
def lineup() -> str:
    """Nothing is stored yet: the address holds who is chosen so far."""
    station, asked = current(), request.args
    records, game = station.records, station.final_game or abort(404)
    tied = []
    if "classes" in asked:
        seeds = class_champions(records, game)
    elif asked.get("best", type=int) in _SIZES:
        seeds = best_pupils(records, game, int(asked["best"]))
        tied = tie_at_the_cut(records, game, int(asked["best"]))
    else:
        seeds = seeded(records, prize_board(records, game), filter(records.player, asked.getlist("seed")))
    wanted = FEWEST_ENTRANTS if "classes" in asked else asked.get("best", 0, type=int)
    return show(
        "lineup",
        seeds=seeds,
        found=[player for player in found_players(records) if player.id not in seeds][:LISTED],
        short_board=prize_board(records, game) if len(seeds) < wanted else None,
        tied=tied,
        doubts=doubted(records, station.games, game.id, seeds),
        allowed=range(FEWEST_ENTRANTS, MOST_ENTRANTS + 1),
    )


@routes.get("/ceremony")
def ceremony() -> str:
    station = current()
    podium, revealed = _podium(request.args["podium"]), site().ceremony.current(station.records)
    places = revealed.places if revealed.podium == podium.id else None
    return show("ceremony", podium=podium, places=places, doubts=_doubts(podium))


@routes.post("/ceremony")
def reveal() -> Response:
    podium, places = _podium(request.form["podium"]), request.form.get("places", 0, type=int)
    current().records.add(Reveal(podium=podium.id, places=max(0, min(places, len(podium.rows)))))
    return back()


@routes.post("/ceremony/end")
def end_ceremony() -> Response:
    current().records.add(Reveal(podium=None))
    return done(Message("web.ceremony.ended"), to=url_for(".page"))


def _facts() -> dict[str, object]:
    station = current()
    return {
        "final": open_final(station.records),
        "to_continue": to_continue(station.records),
        "podiums": [(one, _doubts(one)) for one in podiums.podiums(station.records, station.games)],
        "missing": podiums.missing_podiums(station.records, station.offered),
        "waiting": len(awaiting_approval(station.records)),
        "has_classes": bool(school_classes(station.records)),
        "sizes": _SIZES,
    }


def _doubts(podium: podiums.Podium) -> list[Suspicion]:
    return doubted(current().records, current().games, podium.game, podium.players)


def _podium(podium_id: str) -> podiums.Podium:
    return podiums.podium(current().records, current().games, podium_id) or abort(404)
