"""The guided start of an event. Each step is one form, and saving it leads to the next."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from kiosk.config import languages
from kiosk.config.texts import Message, Problem
from kiosk.event import logo
from kiosk.event.events import start_event
from kiosk.event.options import change_options
from kiosk.event.prizes import choice
from kiosk.event.results import clear_rehearsal
from kiosk.web.answers import done, show
from kiosk.web.site import context
from kiosk.web.uploads import uploaded

routes = Blueprint("prepare", __name__, url_prefix="/prepare")

STEPS = ("name", "games", "names", "prizes", "privacy", "class_list", "print")


@routes.get("")
def page() -> str:
    return show("prepare/steps", steps=STEPS, **_facts())


@routes.get(f"/<any({', '.join(STEPS)}):step>")
def step(step: str) -> str:
    return show(f"prepare/{step}", steps=STEPS, step=step, **_facts())


@routes.get("/new")
def ask_new() -> str:
    return show("prepare/new")


@routes.post("/new")
def new() -> Response:
    ctx = context()
    boards = choice.proposed_boards(ctx.games)
    start_event(ctx.records, request.form["name"], ctx.settings, prize_boards=boards)
    return done(Message("web.new.done"), to=url_for(".step", step=STEPS[0]))


@routes.post("/name")
def save_name() -> Response:
    records = context().records
    change_options(records, name=request.form["name"].strip())
    if request.files.get("file"):
        logo.set_logo(records, uploaded())
    elif "no_logo" in request.form:
        logo.remove_logo(records)
    return _after("name")


@routes.post("/games")
def save_games() -> Response:
    ctx, form = context(), request.form
    games = [game.id for game in ctx.games if game.id in form.getlist("games")]
    spoken = [code for code in languages.available() if code in form.getlist("languages")]
    if not (games and spoken):
        raise Problem("web.steps.games.none")
    lane = _fields("bowling_pins", "bowling_frames", "bowling_kinds")
    change_options(ctx.records, games=games, languages=spoken, **lane)
    return _after("games")


@routes.post("/names")
def save_names() -> Response:
    in_hall = "hall_of_fame_names" in request.form
    change_options(context().records, names=request.form["names"], hall_of_fame_names=in_hall)
    return _after("names")


@routes.post("/prizes")
def save_prizes() -> Response:
    ctx = context()
    for game in ctx.games:
        if board := request.form.get(f"board-{game.id}"):
            choice.choose_board(ctx.records, game, board)
    choice.set_by_year(ctx.records, "by_year" in request.form)
    if request.form.get("then") == "prizes":  # Whoever came from the line-up is in the middle of the day.
        return done(Message("web.saved"), to=url_for("prizes.page"))
    return _after("prizes")


@routes.post("/privacy")
def save_privacy() -> Response:
    words = _fields("responsible", "contact", "legal_basis")
    change_options(context().records, erase_on=request.form["erase_on"] or None, **words)
    return _after("privacy")


@routes.post("/clear")
def clear() -> Response:
    clear_rehearsal(context().records)
    return done(Message("web.steps.print.cleared"))


def _facts() -> dict[str, object]:
    ctx = context()
    return {
        "language_notes": {code: languages.note_of(code) for code in languages.available()},
        "pupils": sum(player.origin == "class" for player in ctx.records.players()),
        "prize_boards": [
            (game, choice.prize_board(ctx.records, game), choice.board_choices(game)) for game in ctx.offered
        ],
        "proposed": choice.proposed_boards(ctx.games),
        "by_year": choice.by_year(ctx.records),
    }


def _fields(*names: str) -> dict[str, str]:
    return {name: request.form[name].strip() for name in names}


def _after(step: str) -> Response:
    return done(Message("web.saved"), to=url_for(".step", step=STEPS[STEPS.index(step) + 1]))
