"""All that the server holds, how a page reaches it, and the kinds of answer that pages give."""

import os
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

from flask import Response as Html
from flask import current_app, g, redirect, render_template, request, url_for
from werkzeug import Response

from kiosk.config.texts import LANGUAGES, Message, Problem
from kiosk.event.page_folder import PageFolder, Served
from kiosk.event.search import find_players
from kiosk.framework.station import Station
from kiosk.records.model import Player
from kiosk.records.view import View
from kiosk.scenes.final.podium import CeremonyWatch
from kiosk.web.access import Access, Notice
from kiosk.web.addresses import Addresses
from kiosk.web.downloads import Downloads
from kiosk.web.uploads import HeldUpload


class Site:
    def __init__(self, station: Station, addresses: Addresses, clock: Callable[[], float]) -> None:
        self.addresses = addresses
        self.folder = PageFolder(station.records.folder)
        self.access = Access(self.folder, clock)
        self.downloads = Downloads(self.folder.downloads, clock)
        self.class_list = HeldUpload(clock)
        self.ceremony = CeremonyWatch(station.records, clock)
        self.lock = threading.Lock()
        """The records serve one thread at a time."""
        self.live_board: tuple[str, str] = ("", "")
        """Its version and its HTML. It is made once for all the browsers that show it."""
        self._station = station
        self.clock = clock

    @property
    def served(self) -> Served:
        addresses, access = self.addresses, self.access
        return Served(
            addresses.links, addresses.page_links, access.board_key, access.sessions, access.tickets_used
        )

    def station(self) -> Station:
        """Brings the station up to date. Hold the `lock` while using it."""
        self._station.records.follow()
        self._station.records.catch_up()
        return self._station

    def tick(self) -> None:
        """Call it twice a second. A fault of the disk is left for the next page to tell of."""
        self.addresses.update()
        self.class_list.update()
        with suppress(Problem):
            self.access.update()
            self.folder.served.keep_saying(self.served)
        with self.lock, suppress(Problem):
            records = self.station().records
            self.ceremony.update(records)
            self.downloads.update(records)

    def close(self) -> None:
        self.downloads.close()
        with suppress(Problem):
            self.folder.served.write(None)


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def language() -> str:
    chosen: str | None = g.session.language if "session" in g else None
    return chosen or request.accept_languages.best_match(LANGUAGES) or current_app.config["LANGUAGE"]


def current() -> Station:
    """Returns the station in the browser's language. The first call in a request takes the lock."""
    if "station" not in g:
        site().lock.acquire()
        g.has_lock = True
        g.station = site().station()
        g.station.speak(language())
    station: Station = g.station
    return station


def release_lock(_: object = None) -> None:
    """Gives the lock back early, before slow work that the live board should not wait for."""
    g.pop("station", None)
    if g.pop("has_lock", False):
        site().lock.release()


LISTED = 30

_OWN_PATH = re.compile(r"/(?!/)[!-\[\]-~]*")  # A browser takes // and /\ for another site.
_RUN = os.urandom(8)  # Revisions are counted anew after a restart.


def show(template: str, **values: object) -> str:
    station = current()
    values |= {
        "station": station,
        "records": station.records,
        "t": station.t,
        "text": searched(),
        **_window(),
    }
    return render_template(f"{template}.html", **values)


def done(*messages: Message, to: str = "") -> Response:
    """Ends a change that is no action. The next page says what happened."""
    g.session.notice = Notice(messages)
    return redirect(to, 303) if to else back()


def back() -> Response:
    return redirect(page_of_form(), 303)


def page_of_form(field: str = "back") -> str:
    """Returns the page of this site that a field names."""
    path = request.values.get(field) or request.values.get("back", "")
    return path if _OWN_PATH.fullmatch(path) else url_for("today.page")


def version_of(*facts: object) -> str:
    """Changes with the records, the language, and these further facts."""
    station = current()
    records = station.records
    state = _RUN, records.event_id, records.revision, records.station.revision, station.t.language, facts
    return sha256(repr(state).encode()).hexdigest()[:16]


def if_changed(version: str, render: Callable[[], str]) -> Response:
    """Answers `follow.js`. While nothing changes, nothing is rendered."""
    answer = Html(status=304) if version in request.if_none_match else Html(render())
    answer.set_etag(version)
    return answer


def searched() -> str:
    return request.args.get("q", "").strip()[:100]


def found_players(records: View) -> list[Player]:
    """Returns those whom the search box finds. An empty one finds nobody."""
    return find_players(records, searched()) if searched() else []


def _window() -> dict[str, int]:
    """Says which part of a long list is shown."""
    start = max(0, request.args.get("start", 0, type=int))
    return {"start": start, "end": start + LISTED}
