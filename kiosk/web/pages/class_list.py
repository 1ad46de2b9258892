"""A class list is uploaded, looked at, and only then saved."""

from typing import get_args

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from kiosk.config.texts import Message, Problem
from kiosk.event.classlist.preview import Preview, preview_class_list
from kiosk.event.classlist.reader import Choices, NameOrder
from kiosk.event.players import import_pupils
from kiosk.web.answers import done, show
from kiosk.web.site import context, site
from kiosk.web.uploads import as_file, uploaded

routes = Blueprint("class_list", __name__, url_prefix="/class-list")

_NAME_ORDERS: tuple[NameOrder, ...] = get_args(NameOrder)


@routes.post("")
def upload() -> Response:
    key = site().class_list.hold(uploaded())
    try:
        _preview(key)
    except Problem:
        site().class_list.drop()
        raise
    return redirect(url_for(".page", key=key), 303)


@routes.get("/<key>")
def page(key: str) -> str:
    preview = _preview(key)
    classes = {pupil.school_class for pupil in preview.pupils}
    return show("class_list", key=key, preview=preview, classes=classes, name_orders=_NAME_ORDERS)


@routes.post("/<key>")
def save(key: str) -> Response:
    """Its address has the same choices as the preview's, so what is saved is what was seen."""
    preview = _preview(key)
    if preview.problem:
        raise preview.problem
    ctx = context()
    enrolment = import_pupils(ctx.records, preview.pupils, ctx.preferences.language)
    site().class_list.drop()
    saved = Message("classlist.done", pupils=len(preview.pupils), added=len(enrolment.players))
    return done(saved, *enrolment.warnings, to=url_for("prepare.step", step="class_list"))


@routes.post("/discard")
def discard() -> Response:
    site().class_list.drop()
    return done(Message("web.class_list.discarded"), to=url_for("prepare.step", step="class_list"))


def _preview(key: str) -> Preview:
    def chosen(name: str) -> str | None:
        return request.args.get(name, "").strip() or None

    order = next((known for known in _NAME_ORDERS if known == chosen("name_order")), None)
    choices = Choices(chosen("first_name"), chosen("surname"), chosen("class"), chosen("school_class"), order)
    with as_file(site().class_list.fetch(key)) as file:
        return preview_class_list(file, choices)
