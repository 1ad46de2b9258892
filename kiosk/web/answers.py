"""The kinds of answer that the pages give."""

import os
import re
from collections.abc import Callable, Sequence
from hashlib import sha256

from flask import Response as Html
from flask import g, redirect, render_template, request, url_for
from werkzeug import Response

from kiosk.config.texts import Message
from kiosk.web.access import Notice
from kiosk.web.site import context

_OWN_PATH = re.compile(r"/(?!/)[!-\[\]-~]*")  # A browser takes // and /\ for another site.
_RUN = os.urandom(8)  # Revisions are counted anew after a restart.


def show(template: str, **values: object) -> str:
    ctx = context()
    return render_template(f"{template}.html", ctx=ctx, records=ctx.records, t=ctx.t, **values)


def done(
    *messages: Message, to: str = "", undo: str = "", fields: Sequence[tuple[str, str]] = ()
) -> Response:
    """Ends a change: the next page says what happened, and offers to post the `fields` to `undo`."""
    g.session.notice = Notice(messages, good=True, undo=undo, fields=fields)
    return redirect(to, 303) if to else back()


def back() -> Response:
    return redirect(page_of_form(), 303)


def page_of_form() -> str:
    path = request.form.get("back", "")
    return path if _OWN_PATH.fullmatch(path) else url_for("today.page")


def version_of(*facts: object) -> str:
    """Changes with the records, the language, and these further facts."""
    ctx = context()
    state = _RUN, ctx.records.event_id, ctx.records.revision, ctx.t.language, facts
    return sha256(repr(state).encode()).hexdigest()[:16]


def if_changed(version: str, render: Callable[[], str]) -> Response:
    """Answers `follow.js`. While nothing changes, nothing is rendered."""
    answer = Html(status=304) if version in request.if_none_match else Html(render())
    answer.set_etag(version)
    return answer
