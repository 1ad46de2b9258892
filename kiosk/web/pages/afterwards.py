"""After the day: merging, past events, and erasing."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from kiosk.config.texts import Message, Problem
from kiosk.event.erasing import erase_everyone, erase_person
from kiosk.event.events import EventInfo, describe, due_for_erasing, past_events, resume_event
from kiosk.event.hall_of_fame import hall_of_fame
from kiosk.event.players import find_players
from kiosk.event.saving import OtherEvent, merge_backups
from kiosk.records.records import Records
from kiosk.web.answers import done, show
from kiosk.web.site import context, let_go, site
from kiosk.web.uploads import as_file, uploaded

routes = Blueprint("afterwards", __name__, url_prefix="/events")

_MOST_FOUND = 20


@routes.get("")
def page() -> str:
    return show("afterwards", past=_events()[1:], overdue=overdue())


@routes.get("/hall-of-fame")
def hall() -> str:
    ctx = context()
    let_go()
    return show("hall_of_fame", hall=hall_of_fame(ctx.records.folder, ctx.games))


@routes.get("/<event_id>")
def past_event(event_id: str) -> str:
    event, text = _event(event_id), request.args.get("q", "").strip()[:100]
    found = []
    if text:
        with records_of(event_id) as records:
            found = find_players(records, text)[:_MOST_FOUND]
    return show("past_event", event=event, text=text, found=found)


@routes.post("/merge")
def merge() -> Response:
    try:
        with as_file(uploaded()) as file:
            intake = merge_backups(context().records, [file], anyway="anyway" in request.form)
    except OtherEvent as other:
        raise Problem("web.afterwards.not_merged", theirs=other.values["theirs"]) from None
    return done(Message("helper.stick.merged", added=intake.added, known=intake.known))


@routes.post("/<event_id>/resume")
def resume(event_id: str) -> Response:
    resume_event(context().records, event_id)
    return done(Message("web.afterwards.resumed"), to=url_for("today.page"))


@routes.get("/<event_id>/erase")
def ask_to_erase(event_id: str) -> str:
    others = [event for event in _events() if event.names and event.id != event_id and not event.current]
    return show("erase", event=_event(event_id), others=others)


@routes.post("/<event_id>/erase")
def erase(event_id: str) -> Response:
    if "sure" not in request.form:
        raise Problem("web.erase.not_sure")
    with records_of(event_id) as records:
        erase_everyone(records)
    site().downloads.drop_all()
    site().class_list.drop()
    return done(Message("web.erase.done"), to=url_for(".page"))


@routes.post("/<event_id>/erase/<player_id>")
def erase_one(event_id: str, player_id: str) -> Response:
    with records_of(event_id) as records:
        erase_person(records, [(records.player(player_id) or abort(404)).id])
    site().downloads.drop_all()
    return done(Message("web.player.erased"), to=url_for(".past_event", event_id=event_id))


def overdue() -> list[EventInfo]:
    return due_for_erasing(_events(), date.today())


@contextmanager
def records_of(event_id: str) -> Iterator[Records]:
    """The current event's, or a past one's for the length of the block."""
    ctx = context()
    if event_id == ctx.records.event_id:
        yield ctx.records
    else:
        with Records(ctx.records.folder, games=ctx.games, event=event_id) as records:
            yield records


def _event(event_id: str) -> EventInfo:
    return next((event for event in _events() if event.id == event_id), None) or abort(404)


def _events() -> list[EventInfo]:
    """The current one first."""
    records = context().records
    return [describe(records, current=True), *past_events(records.folder)]
