"""What every request passes first, and what every answer gets last. A route is closed unless named here."""

from base64 import b64encode
from hashlib import sha256
from urllib.parse import urlsplit

from flask import Blueprint, g, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from kiosk.config.texts import LANGUAGES, Problem, Texts
from kiosk.web.access import SESSION_SECONDS, WRONG_TRY_SECONDS, same_secret
from kiosk.web.site import back, language, site
from kiosk.web.uploads import MOST_UPLOAD_BYTES

COOKIE = "kiosk_session"
MOST_REQUEST_BYTES = MOST_UPLOAD_BYTES + 64 * 1024

_PLAIN_STYLE = (
    "body{margin:0;padding:18vh 1.5em;background:#191a48;color:#f5f7ff;font:1.2rem/1.5 sans-serif}"
    "main{max-width:30em;margin:auto}h1{color:#ffd130;line-height:1.15}a{color:#5cd6ff}"
    "button{width:100%;padding:.8em;border:0;border-radius:.7em;background:#3ddc84;color:#191a48;"
    "font:bold 1.4rem sans-serif}"
)
"""A stranger gets no file, not even the style sheet."""

_POLICY = (
    "default-src 'none'; script-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    f"style-src 'self' 'sha256-{b64encode(sha256(_PLAIN_STYLE.encode()).digest()).decode()}'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

routes = Blueprint("guard", __name__)


class Refusal(HTTPException):
    """`cause` names its text in `web.refusals`."""

    def __init__(self, code: int, cause: str) -> None:
        super().__init__()
        self.code = code
        self.cause = cause


@routes.before_app_request
def _check() -> None:
    access = site().access
    if not site().addresses.is_own(_host()):
        raise Refusal(403, "host")
    if request.blueprint == "live":
        _refuse_if_guessing()
        if not same_secret(g.board_key, access.board_key):
            access.count_wrong_try(request.remote_addr or "")
            raise Refusal(403, "board")
    elif not site().addresses.shows_page_to(request.remote_addr or ""):
        raise Refusal(403, "network")
    elif request.endpoint != "guard.enter":
        session = access.session(request.cookies.get(COOKIE, ""))
        if session is None:
            raise Refusal(401, "stranger")
        g.session = session
        if request.method == "POST" and not same_secret(request.form.get("csrf", ""), session.csrf_token):
            raise Refusal(403, "form")


@routes.after_app_request
def _protect(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    if request.endpoint not in ("live.asset", "live.font"):
        response.headers["Cache-Control"] = "no-store"
    if response.status_code == 429:
        response.headers["Retry-After"] = str(WRONG_TRY_SECONDS)
    return response


@routes.route("/enter/<ticket>", methods=["GET", "POST"], provide_automatic_options=False)
def enter(ticket: str) -> Response | str:
    """Only the button uses the ticket up, because camera apps and messengers fetch a link for a preview."""
    _refuse_if_guessing()
    access, onward = site().access, redirect(url_for("today.page"), 303)
    if request.method != "POST" and access.knows(ticket):
        return plain_page("sign_in")
    if request.method == "POST" and (key := access.enter(ticket)):
        access.leave(request.cookies.get(COOKIE, ""))
        onward.set_cookie(COOKIE, key, max_age=SESSION_SECONDS, httponly=True, samesite="Lax")
    elif access.session(request.cookies.get(COOKIE, "")) is None:
        access.count_wrong_try(request.remote_addr or "")
        raise Refusal(403, "ticket")
    return onward


@routes.post("/leave")
def leave() -> Response:
    site().access.leave(request.cookies[COOKIE])
    onward = redirect(url_for("today.page"), 303)
    onward.delete_cookie(COOKIE)
    return onward


@routes.post("/language")
def switch_language() -> Response:
    g.session.language = next(other for other in LANGUAGES if other != language())
    return back()


def plain_page(cause: str, problem: Problem | None = None) -> str:
    """Says what `web.refusals` has for the cause. It needs neither the records nor a session."""
    t = Texts(language())
    detail = t.say(problem) if problem and "session" in g else t(f"web.refusals.{cause}.detail")
    return render_template("plain.html", t=t, cause=cause, detail=detail, style=Markup(_PLAIN_STYLE))


def _refuse_if_guessing() -> None:
    """A router can give a pupil and the organiser one address, whose pages need the live board's files."""
    access, key = site().access, request.cookies.get(COOKIE, "")
    if access.must_wait(request.remote_addr or "") and access.session(key) is None:
        raise Refusal(429, "guessing")


def _host() -> str:
    try:
        return urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
    except ValueError:
        return ""
