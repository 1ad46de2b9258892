"""The first page: what needs the organiser now, and how the day is going."""

import time
from urllib.parse import urlsplit

import msgspec
from flask import Blueprint, abort, g, request
from werkzeug import Response

from kiosk.config.texts import LANGUAGES, Message, Problem
from kiosk.documents.hours import games_per_hour
from kiosk.event.names.showing import unshowable
from kiosk.event.page_folder import KioskState, Wishes
from kiosk.event.players import awaiting_approval
from kiosk.event.prizes.staged import suspicions
from kiosk.records.standings.view import View
from kiosk.system.clock import set_clock
from kiosk.web.addresses import is_loopback
from kiosk.web.answers import back, done, if_changed, show, version_of
from kiosk.web.pages.afterwards import overdue
from kiosk.web.pictures import qr_code
from kiosk.web.site import context, let_go, site

routes = Blueprint("today", __name__)

_MOST_BARS, _MOST_WAITING = 12, 30
_VOLUMES = (0, 30, 50, 70, 85, 100)


@routes.get("/")
def page() -> str:
    kiosk = _kiosk()
    return show("today", overdue=overdue(), version=version_of(kiosk), time=time.time(), **_facts(kiosk))


@routes.get("/now")
def now() -> Response:
    kiosk = _kiosk()
    return if_changed(version_of(kiosk), lambda: show("today_now", **_facts(kiosk)))


@routes.post("/preferences")
def prefer() -> Response:
    try:
        wishes = msgspec.convert(request.form.to_dict(), Wishes, strict=False)
    except msgspec.ValidationError:
        abort(400)
    site().folder.wish(wishes)
    return back()


@routes.post("/clock")
def take_time() -> Response:
    seconds = request.form.get("phone_time", 0.0, type=float)
    if not context().cabinet.on_pi or not 1e9 < seconds < 1e10:
        raise Problem("web.clock.impossible")
    let_go()
    set_clock(seconds)
    return done(Message("web.clock.done", time=time.strftime("%H:%M")))


@routes.post("/language")
def switch_language() -> Response:
    g.session.language = next(language for language in LANGUAGES if language != g.language)
    return back()


@routes.get("/live-board")
def board_link() -> str:
    """A laptop opens its own page as 127.0.0.1, and that address would lead another device nowhere."""
    own = request.host_url.rstrip("/")
    address = site().addresses.links[0] if is_loopback(urlsplit(own).hostname or "") else own
    link, local = site().served.board_link(address), is_loopback(urlsplit(address).hostname or "")
    return show("board_link", link=link, local=local, code=qr_code(link, context().t("web.board_link.code")))


@routes.post("/live-board")
def renew_board_link() -> Response:
    site().access.renew_board_key()
    return done(Message("web.board_link.renewed"))


def _kiosk() -> KioskState | None:
    """As it will be in a moment. The wishes are read first: the kiosk reports before it removes them."""
    wishes = site().folder.wishes()
    state = site().folder.kiosk_state()
    return state and msgspec.structs.replace(state, **wishes.changes())


def _facts(kiosk: KioskState | None) -> dict[str, object]:
    ctx = context()
    records, waiting = ctx.records, awaiting_approval(ctx.records)
    return {
        "kiosk": kiosk,
        "volumes": _VOLUMES,
        # The newest comes last, so that no line moves away under a finger.
        "waiting": waiting[::-1][:_MOST_WAITING],
        "waiting_count": len(waiting),
        "suspects": len(suspicions(records, ctx.games)),
        **records.once(_figures, lambda: _figures(records)),
    }


def _figures(records: View) -> dict[str, object]:
    return {
        "unshowable": unshowable(player.name for player in records.players()),
        "players": len({one for result in records.each_result() for one in result.play.players} - {None}),
        "hours": games_per_hour(records.each_result(), _MOST_BARS),
    }
