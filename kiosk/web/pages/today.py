"""The first page: what needs the organiser now, and how the day is going."""

import time
from datetime import date, datetime
from urllib.parse import urlsplit

import msgspec
from flask import Blueprint, abort, request
from werkzeug import Response

from kiosk.config.settings import is_loopback
from kiosk.config.texts import Message, Problem
from kiosk.documents.tables import games_per_hour
from kiosk.event.events import title_of
from kiosk.event.names.spelling import unshowable
from kiosk.event.page_folder import KioskState
from kiosk.event.prizes.staged import suspicions
from kiosk.event.search import awaiting_approval
from kiosk.event.settings import VOLUMES
from kiosk.records.view import View
from kiosk.system.services import set_clock
from kiosk.web.pages.afterwards import overdue
from kiosk.web.pictures import qr_code
from kiosk.web.site import LISTED, back, current, done, if_changed, release_lock, show, site, version_of

routes = Blueprint("today", __name__)

_MOST_BARS, _MOST_REHEARSED = 12, 40


@routes.get("/")
def page() -> str:
    kiosk = site().folder.kiosk.heard()
    return show("today", overdue=overdue(), version=version_of(kiosk), now=datetime.now(), **_facts(kiosk))


@routes.get("/now")
def now() -> Response:
    kiosk = site().folder.kiosk.heard()
    return if_changed(version_of(kiosk), lambda: show("today_now", **_facts(kiosk)))


@routes.post("/preferences")
def prefer() -> Response:
    try:
        current().prefer(**{name: request.form[name] for name in ("volume", "queue") if name in request.form})
    except msgspec.ValidationError:
        abort(400)
    return back()


@routes.post("/clock")
def take_time() -> Response:
    seconds = request.form.get("phone_time", 0.0, type=float)
    if not current().on_pi or not 1e9 < seconds < 1e10:
        raise Problem("web.clock.impossible")
    release_lock()
    set_clock(seconds)
    return done(Message("web.clock.done", time=time.strftime("%H:%M")))


@routes.get("/live-board")
def board_link() -> str:
    """A laptop opens its own page as 127.0.0.1, and that address would lead another device nowhere."""
    own = request.host_url.rstrip("/")
    address = site().addresses.links[0] if is_loopback(urlsplit(own).hostname or "") else own
    link, local = site().served.board_link(address), is_loopback(urlsplit(address).hostname or "")
    return show("board_link", link=link, local=local, code=qr_code(link, current().t("web.board_link.code")))


@routes.post("/live-board")
def renew_board_link() -> Response:
    site().access.renew_board_key()
    return done(Message("web.board_link.renewed"))


def _facts(kiosk: KioskState | None) -> dict[str, object]:
    station = current()
    records, waiting = station.records, awaiting_approval(station.records)
    return {
        "kiosk": kiosk,
        "other_events": [(one, title_of(one, "")) for one in getattr(kiosk, "other_events", ())],
        "volumes": VOLUMES,
        "after_rehearsal": _looks_rehearsed(records),
        # The newest comes last, so that no line moves away under a finger.
        "waiting": waiting[::-1][:LISTED],
        "waiting_count": len(waiting),
        "suspects": len(suspicions(records, station.games)),
        **records.once(_figures, lambda: _figures(records)),
    }


def _looks_rehearsed(records: View) -> bool:
    """Says whether there are only a few games, all of earlier days."""
    results = records.results(_MOST_REHEARSED)
    return 0 < len(results) < _MOST_REHEARSED and all(one.at < date.today().isoformat() for one in results)


def _figures(records: View) -> dict[str, object]:
    return {
        "unshowable": unshowable(player.name for player in records.players()),
        "players": len({one for result in records.results() for one in result.play.players} - {None}),
        "hours": games_per_hour(records.results(), _MOST_BARS),
    }
