"""After the day: the documents, past events and the hall of fame."""

from datetime import date

from flask import Blueprint, abort

from kiosk.event.events import EventInfo, describe, due_for_erasing, hall_of_fame, past_events
from kiosk.web.site import LISTED, current, found_players, release_lock, show

routes = Blueprint("afterwards", __name__, url_prefix="/events")


@routes.get("")
def page() -> str:
    return show("afterwards", past=_events()[1:], overdue=overdue())


@routes.get("/hall-of-fame")
def hall() -> str:
    station = current()
    release_lock()
    return show("hall_of_fame", hall=hall_of_fame(station.records.folder, station.games))


@routes.get("/<event_id>")
def past_event(event_id: str) -> str:
    event = next((event for event in _events() if event.id == event_id), None) or abort(404)
    with current().at(event_id) as station:
        found = found_players(station.records)[:LISTED]
    return show("past_event", event=event, found=found)


def overdue() -> list[EventInfo]:
    return due_for_erasing(_events(), date.today())


def _events() -> list[EventInfo]:
    """The current one first."""
    records = current().records
    return [describe(records, current=True), *past_events(records.folder)]
