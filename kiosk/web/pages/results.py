"""Voiding results, and those that look staged."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from kiosk.config.texts import Message
from kiosk.event import results
from kiosk.event.prizes.staged import suspicions
from kiosk.web.answers import done, show
from kiosk.web.site import context

routes = Blueprint("results", __name__, url_prefix="/results")

_MOST_SUSPICIONS, _MOST_VOIDED = 20, 100


@routes.get("/staged")
def staged() -> str:
    ctx = context()
    return show("staged", suspicions=suspicions(ctx.records, ctx.games)[:_MOST_SUSPICIONS])


@routes.get("/taken-back")
def taken_back() -> str:
    return show("taken_back", voided=context().records.voided()[:_MOST_VOIDED])


@routes.post("/void")
def void() -> Response:
    records = context().records
    chosen = [result for result in request.form.getlist("result") if records.result(result)] or abort(404)
    for result in chosen:
        results.void(records, result)
    fields = [("result", result) for result in chosen]
    return done(Message("web.results.voided", count=len(chosen)), undo=url_for(".reinstate"), fields=fields)


@routes.post("/reinstate")
def reinstate() -> Response:
    records = context().records
    chosen = {result.id for result in records.voided()} & {*request.form.getlist("result")} or abort(404)
    for result in chosen:
        results.void(records, result, voided=False)
    return done(Message("web.results.reinstated", count=len(chosen)))
