"""The list from which a group takes up its game again."""

from functools import partial

from kiosk.config.direction import isolated
from kiosk.framework.aside import resume
from kiosk.framework.context import Context
from kiosk.framework.match import Match
from kiosk.framework.menus import Choice, Menu
from kiosk.framework.scene import Key
from kiosk.ui import icons


def resume_key(ctx: Context, matches: list[Match]) -> Key:
    def open_list() -> None:
        lines = [_line(number, match) for number, match in enumerate(matches, start=1)]
        ctx.push(Menu(ctx, "put_aside", "app.resume", lambda: lines))

    return Key("resume", ctx.t("app.resume"), open_list, icons.AGAIN)


def _line(number: int, match: Match) -> Choice:
    seats = range(len(match.players))
    first, *others = (isolated(match.name(seat)) for seat in seats)
    animals = [match.animal(seat) for seat in seats]
    return Choice(f"game{number}", first, " · ".join(others), partial(resume, match), animals=animals)
