"""The kinds of answer that the pages give."""

import os
import re
from collections.abc import Callable
from hashlib import sha256

from flask import Response as Html
from flask import g, redirect, render_template, request, url_for
from werkzeug import Response

from kiosk.config.texts import Message
from kiosk.event.search import find_players
from kiosk.records.model import Player
from kiosk.records.view import View
from kiosk.web.access import Notice
from kiosk.web.site import current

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
