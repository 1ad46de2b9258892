"""The kinds of answer that the pages give."""

import os
import re
from collections.abc import Callable
from hashlib import sha256

from flask import Response as Html
from flask import g, redirect, render_template, request, url_for
from werkzeug import Response

from kiosk.config.texts import Message
from kiosk.web.access import Notice
from kiosk.web.site import current

LISTED = 30

_OWN_PATH = re.compile(r"/(?!/)[!-\[\]-~]*")  # A browser takes // and /\ for another site.
_RUN = os.urandom(8)  # Revisions are counted anew after a restart.


def show(template: str, **values: object) -> str:
    station = current()
    return render_template(
        f"{template}.html", station=station, records=station.records, t=station.t, **values
    )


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
    state = (
        _RUN,
        station.records.event_id,
        station.records.revision,
        station.records.station.revision,
        station.t.language,
        facts,
    )
    return sha256(repr(state).encode()).hexdigest()[:16]


def if_changed(version: str, render: Callable[[], str]) -> Response:
    """Answers `follow.js`. While nothing changes, nothing is rendered."""
    answer = Html(status=304) if version in request.if_none_match else Html(render())
    answer.set_etag(version)
    return answer


def window() -> dict[str, int]:
    """Says which part of a long list is shown."""
    start = max(0, request.args.get("start", 0, type=int))
    return {"start": start, "end": start + LISTED}
