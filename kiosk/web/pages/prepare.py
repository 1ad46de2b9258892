"""The guided start of an event. Each step is one form, and saving it leads to the next."""

from flask import Blueprint

from kiosk.config import languages
from kiosk.event.prizes.podiums import board_choices, prize_board
from kiosk.web.site import current, show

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


def _facts() -> dict[str, object]:
    station = current()
    return {
        "language_notes": {code: languages.note_of(code) for code in languages.available()},
        "pupils": sum(player.origin == "class" for player in station.records.players()),
        "prize_boards": [
            (game, prize_board(station.records, game), board_choices(game)) for game in station.offered
        ],
    }
