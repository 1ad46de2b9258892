"""Puts the Flask application together, and turns whatever goes wrong into a page."""

import logging
import secrets
import traceback
from collections.abc import Sequence
from pathlib import Path

from flask import Flask, g, request, url_for
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from kiosk.actions.action import game_and_mode
from kiosk.config.grammar import written
from kiosk.config.languages import name_of
from kiosk.config.settings import is_loopback
from kiosk.config.texts import Problem
from kiosk.event.logo import logo_of
from kiosk.event.prizes.podiums import tie_in_words
from kiosk.ui import icons
from kiosk.web import guard, pictures
from kiosk.web.access import Notice
from kiosk.web.pages import actions, afterwards, live, players, prepare, prizes, today
from kiosk.web.site import Site, back, current, release_lock
from kiosk.web.uploads import MOST_UPLOAD_BYTES

log = logging.getLogger(__name__)

_PAGES = (guard, live, today, actions, players, prizes, prepare, afterwards)
_CAUSES = {404: "unknown", 413: "too_large"}


def create_app(site: Site, language: str) -> Flask:
    """`language` is for a browser that asks for neither German nor English."""
    app = Flask(__name__, static_folder=None)
    app.extensions["site"] = site
    app.config.update(MAX_CONTENT_LENGTH=guard.MOST_REQUEST_BYTES, LANGUAGE=language)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        svg=pictures.svg,
        symbols=pictures.SYMBOLS,
        icons=icons,
        most_upload_bytes=MOST_UPLOAD_BYTES,
        to=lambda action, **given: url_for("actions.do", name=action, **given),
        once=secrets.token_urlsafe,
        typed=_typed,
        take_notice=_take_notice,
        worded=_worded,
        game_and_mode=game_and_mode,
        logo_of=logo_of,
        tie_in_words=tie_in_words,
        written=written,
        is_loopback=is_loopback,
        asset=lambda name: url_for("live.asset", name=name),
    )
    app.jinja_env.filters["language_name"] = name_of
    for page in _PAGES:
        app.register_blueprint(page.routes)
    app.register_error_handler(Exception, _answer_error)
    app.teardown_request(release_lock)
    return app


def _take_notice() -> Notice | None:
    notice: Notice | None = g.session.notice
    g.session.notice, g.typed = None, notice.typed if notice else {}
    return notice


def _typed(name: str, *stored: object) -> Sequence[str]:
    """Returns a field's values: those of a form that was just refused, or else the stored ones."""
    typed: Sequence[str] = g.get("typed", {}).get(name, [str(value) for value in stored])
    return typed


def _worded(texts: str, values: Sequence[str]) -> list[tuple[str, str]]:
    """The choices of a drop-down list."""
    return [(value, current().t(f"{texts}.{value}")) for value in values]


def _answer_error(error: Exception) -> Response | tuple[str, int]:
    release_lock()
    match error:
        case Problem() if request.method == "POST" and "session" in g:
            g.session.notice = Notice([error.with_traceback(None)], good=False)
            return back()
        case Problem():
            return guard.plain_page("fault", error), 409
        case guard.Refusal(code=int(code)):
            return guard.plain_page(error.cause), code
        case HTTPException(code=int(code)):
            return guard.plain_page(_CAUSES.get(code, "form")), code
    # Neither the exception's text nor the address is logged: they could hold a name or a key.
    frames = traceback.extract_tb(error.__traceback__)[-8:]
    trail = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    log.error("%s in %s: %s", type(error).__name__, request.endpoint, trail)
    return guard.plain_page("fault"), 500
