"""The guided start of an event. Each step is one form, and saving it leads to the next."""

from hashlib import sha256

from flask import Blueprint, g, redirect, request, url_for
from werkzeug import Response

from kiosk.actions.class_list import NAME_ORDERS, compare_list, read_class_list
from kiosk.config import languages
from kiosk.config.texts import Message, Problem
from kiosk.event.classlist.comparison import Comparison
from kiosk.event.classlist.preview import Preview
from kiosk.event.prizes.podiums import board_choices, prize_board
from kiosk.records.model import Unlist
from kiosk.web.pages import actions
from kiosk.web.site import current, done, show, site
from kiosk.web.uploads import as_file, uploaded

routes = Blueprint("prepare", __name__, url_prefix="/prepare")

STEPS = ("name", "games", "names", "prizes", "privacy", "class_list", "print")

_READING = ("first_name", "surname", "class_column", "school_class", "name_order")
_CHOICES = (*_READING, "confirm", "other", "add_only", "anyway")


@routes.get("")
def page() -> str:
    return show("prepare/steps", steps=STEPS, **_facts())


@routes.get(f"/<any({', '.join(STEPS)}):step>")
def step(step: str) -> str:
    return show(f"prepare/{step}", steps=STEPS, step=step, **_facts())


@routes.get("/new")
def ask_new() -> str:
    return show("prepare/new")


def _facts() -> dict[str, object]:
    station = current()
    return {
        "language_notes": {code: languages.note_of(code) for code in languages.available()},
        "pupils": _pupils(),
        "prize_boards": [
            (game, prize_board(station.records, game), board_choices(game)) for game in station.offered
        ],
    }


def _pupils() -> int:
    """Whoever has played stays in the event after leaving the list, but is not counted."""
    records = current().records
    unlisted = {player for one in records.facts(Unlist) for player in one.records}
    return sum(one.origin == "class" and one.id not in unlisted for one in records.players())


@routes.post("/list")
def upload() -> Response:
    """A class list is uploaded, compared with the event, and only then saved."""
    key = site().class_list.hold(uploaded())
    try:
        _look_at(key)
    except Problem:
        site().class_list.drop()
        raise
    return redirect(url_for(".preview", key=key), 303)


@routes.get("/list/<key>")
def preview(key: str) -> Response | str:
    if not site().class_list.has(key) and g.session.notice:  # It tells that saving came too late.
        return redirect(_step(), 303)
    if not site().class_list.has(key):  # The browser's Back leads here after the list was saved.
        return done(Message("classlist.page.closed", count=_pupils()), to=_step())
    read, comparison = _look_at(key)
    shown = {"preview": read, "comparison": comparison, "compared": _digest(comparison)}
    classes = {pupil.school_class for pupil in read.pupils}
    return show("class_list", key=key, classes=classes, name_orders=NAME_ORDERS, **shown)


@routes.post("/list/<key>")
def choose(key: str) -> Response | str:
    """Saves with what has been typed since the preview, unless that changes more than the preview said."""
    choices = {name: list(filter(None, request.form.getlist(name))) for name in _CHOICES}
    again = url_for(".preview", key=key, **choices)  # type: ignore[arg-type]
    if "save" not in request.form:
        return redirect(again, 303)
    if site().class_list.has(key) and _digest(_look_at(key)[1]) != request.form["save"]:
        return done(Message("classlist.page.look_again"), to=again)
    return actions.do("import_list")


@routes.post("/list/discard")
def discard() -> Response:
    site().class_list.drop()
    return done(Message("web.class_list.discarded"), to=_step())


def _step() -> str:
    return url_for("prepare.step", step="class_list")


def _look_at(key: str) -> tuple[Preview, Comparison]:
    given = request.values
    with as_file(site().class_list.fetch(key)) as file:
        choices = {name: given.get(name) for name in _READING}
        read = read_class_list(file, **choices, confirm=given.getlist("confirm"))
    flags = {name: name in given for name in ("add_only", "anyway")}
    return read, compare_list(current(), read, other=given.getlist("other"), **flags)


def _digest(comparison: Comparison) -> str:
    return sha256(repr((comparison.to_confirm, bool(comparison.another_year))).encode()).hexdigest()[:16]
