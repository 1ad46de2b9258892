"""The guided start of an event. Each step is one form, and saving it leads to the next."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from kiosk.actions.class_list import NAME_ORDERS, read_class_list
from kiosk.config import languages
from kiosk.config.texts import Message, Problem
from kiosk.event.classlist.preview import Preview
from kiosk.event.prizes.places import board_choices, prize_board
from kiosk.web.answers import done, show
from kiosk.web.site import current, site
from kiosk.web.uploads import as_file, uploaded

routes = Blueprint("prepare", __name__, url_prefix="/prepare")

STEPS = ("name", "games", "names", "prizes", "privacy", "class_list", "print")

_LIST_CHOICES = ("first_name", "surname", "class_column", "school_class", "name_order")


@routes.get("")
def page() -> str:
    return show("prepare/steps", steps=STEPS, **_facts())


@routes.get(f"/<any({', '.join(STEPS)}):step>")
def step(step: str) -> str:
    return show(f"prepare/{step}", steps=STEPS, step=step, **_facts())


@routes.get("/new")
def ask_new() -> str:
    return show("prepare/new")


@routes.post("/list")
def upload_list() -> Response:
    """A class list is uploaded, looked at, and only then saved."""
    key = site().class_list.hold(uploaded())
    try:
        _preview(key)
    except Problem:
        site().class_list.drop()
        raise
    return redirect(url_for(".preview_list", key=key), 303)


@routes.get("/list/<key>")
def preview_list(key: str) -> str:
    preview = _preview(key)
    classes = {pupil.school_class for pupil in preview.pupils}
    return show("class_list", key=key, preview=preview, classes=classes, name_orders=NAME_ORDERS)


@routes.post("/list/discard")
def discard_list() -> Response:
    site().class_list.drop()
    return done(Message("web.class_list.discarded"), to=url_for(".step", step="class_list"))


def _preview(key: str) -> Preview:
    choices = {name: request.args.get(name) for name in _LIST_CHOICES}
    with as_file(site().class_list.fetch(key)) as file:
        return read_class_list(file, **choices, confirm=request.args.getlist("confirm"))


def _facts() -> dict[str, object]:
    station = current()
    return {
        "language_notes": {code: languages.note_of(code) for code in languages.available()},
        "pupils": sum(player.origin == "class" for player in station.records.players()),
        "prize_boards": [
            (game, prize_board(station.records, game), board_choices(game)) for game in station.offered
        ],
    }
