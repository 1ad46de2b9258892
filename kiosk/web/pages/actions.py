"""Makes a route of each action, and shows the history in which each is undone.

A form names the action's arguments in its fields. Beside a field that can be edited, `was.<name>` holds
what the page showed, and the field counts only if it differs. So an old tab undoes nothing.
"""

from contextlib import ExitStack
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, abort, g, redirect, request
from werkzeug import Response

from kiosk.actions import ACTIONS
from kiosk.actions.action import DeclaredAction, Question, can_be_undone
from kiosk.actions.history import describe, steps
from kiosk.config.grammar import written
from kiosk.config.texts import Problem
from kiosk.event.saving import OtherEvent
from kiosk.web.access import Notice
from kiosk.web.site import back, current, page_of_form, show, site
from kiosk.web.uploads import as_file, uploaded

routes = Blueprint("actions", __name__)

_PLACES = ("back", "onward", "event")
_OWN_FIELDS = (*_PLACES, "csrf", "once", "shown_in", "yes", "row", "held")
_SECOND_TAP_SECONDS = 0.7
_FORMS_REMEMBERED = 200


@routes.get("/do/<name>")
def ask(name: str) -> Response | str:
    """A question has an address of its own, so that Back finds it. One that is settled leads further back."""
    action, fields = ACTIONS.get(name) or abort(404), _fields()
    with current().at(request.args.get("event")) as station:
        try:
            question = action.plan(station, _without_files(action, fields)).question
        except Problem:
            question = None
    return _asking(action, question, fields) if question else back()


@routes.post("/do/<name>")
def do(name: str) -> Response | str:
    action, fields, session = ACTIONS.get(name) or abort(404), _fields(), g.session
    station = current()  # Its lock makes the second of two taps wait for the first.
    form = _digest(name)
    if form in session.answered or _is_second_tap():
        session.notice = session.answered.get(form) or next(reversed(session.answered.values()))
        return redirect(page_of_form("onward"), 303)
    try:
        # Ids repeat from year to year, so an old tab would hit a namesake in the new event.
        if request.form.get("shown_in") not in (None, station.records.event_id) and not action.changes_event:
            raise Problem("web.other_event")
        with ExitStack() as opened:
            given = _without_files(action, fields) | _files(action, opened)
            acting = opened.enter_context(station.at(request.form.get("event")))
            plan = action.plan(acting, given)
            if plan.question and "yes" not in request.form:
                if given.keys() - fields.keys():  # An address cannot hold a file.
                    return _asking(action, plan.question, fields)
                places = {one: request.form[one] for one in _PLACES if one in request.form}
                return redirect(f"{request.path}?{urlencode(fields | places, doseq=True)}", 303)
            action.commit(acting, plan)
            answer = plan.finish()
    except Problem as problem:
        if isinstance(problem, OtherEvent):  # Its own words speak of the command's options.
            problem = Problem("web.afterwards.not_merged", theirs=problem.values["theirs"])
        session.notice = Notice([problem.with_traceback(None)], good=False, typed=fields)
        return back()
    if "held" in request.form or not action.undoable:
        site().class_list.drop()
    undoable = action.undoable and any(one.action.id == plan.id for one in steps(station.records))
    session.notice = Notice(answer, undo=plan.id if undoable else "")
    # An answer may hold a name that is erased now.
    kept = list(session.answered.items())[-_FORMS_REMEMBERED:]
    session.answered = {key: one if action.undoable else session.notice for key, one in kept}
    session.answered[form] = session.notice
    session.acted = page_of_form(), site().clock()
    return redirect(page_of_form("onward"), 303)


@routes.get("/history")
def history() -> str:
    helpers = {"describe": describe, "can_be_undone": can_be_undone, "when": _when}
    return show("history", steps=steps(current().records), **helpers)


def _when(label: str) -> str:
    try:
        return f"{written(datetime.fromisoformat(label).date(), current().t.language)}, {label[11:16]}"
    except ValueError:  # The time is only a label, and may be missing.
        return label


def _fields() -> dict[str, list[str]]:
    """Returns the arguments of the request, without the fields that were not edited."""
    form = request.form if request.method == "POST" else request.args
    fields = {name: form.getlist(name) for name in form if name not in _OWN_FIELDS}
    for key in [key for key in fields if key.startswith("was.")]:
        name, was = key.removeprefix("was."), fields.pop(key)[0]
        fields[name] = fields.get(name, [])  # A box that is not ticked sends nothing.
        if ",".join(fields[name]) == was:
            del fields[name]
    return fields


def _without_files(action: DeclaredAction, fields: dict[str, list[str]]) -> dict[str, object]:
    """A form must never name a file of this computer."""
    files = {parameter.name for parameter in action.parameters if parameter.kind is Path}
    return {name: values for name, values in fields.items() if name not in files}


def _files(action: DeclaredAction, opened: ExitStack) -> dict[str, object]:
    for parameter in action.parameters:
        if parameter.kind is Path and (parameter.required or request.files.get("file")):
            held = request.form.get("held")
            content = site().class_list.fetch(held) if held else uploaded()
            return {parameter.name: opened.enter_context(as_file(content))}
    return {}


def _asking(action: DeclaredAction, question: Question, fields: dict[str, list[str]]) -> str:
    kept = [(name, value) for name, values in fields.items() for value in values]
    kept += [(name, request.values[name]) for name in ("event", "onward") if name in request.values]
    return show("question", action=action, question=question, fields=kept, shown_on=page_of_form())


def _digest(action: str) -> str:
    """Is the same only for the same form of the same page view, with the same content."""
    files = [sha256(file.read()).digest() for file in request.files.values()]
    for file in request.files.values():
        file.seek(0)
    return sha256(repr((action, list(request.form.lists()), files)).encode()).hexdigest()


def _is_second_tap() -> bool:
    """On a quick network, the second tap lands on the next page, where another row has taken the place."""
    page, at = g.session.acted
    return "row" in request.form and page == page_of_form() and site().clock() - at < _SECOND_TAP_SECONDS
