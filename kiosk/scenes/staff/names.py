"""Approving, renaming, hiding and erasing names."""

from collections.abc import Callable
from functools import lru_cache, partial

from kiosk.event import players as operations
from kiosk.event.erasing import erase_person
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, choice
from kiosk.records.model import Player
from kiosk.scenes.visitor.naming.ask import AskName, AskText
from kiosk.scenes.visitor.pause import Confirm
from kiosk.ui import icons


def open_names(ctx: Context) -> None:
    @lru_cache(maxsize=1)
    def listed(revision: int) -> list[Choice]:
        """The likeliest trouble comes first. Pupils who have not played are not for browsing."""
        players = [p for p in ctx.records.players() if p.origin != "class" or ctx.records.games_of(p.id)]
        unchecked = {player.id for player in operations.awaiting_approval(ctx.records)}
        players.sort(key=lambda p: (p.id not in unchecked, p.origin != "spelled", p.origin == "nickname"))
        lines = [
            Choice("player", p.name, _status(ctx, p), partial(_open_player, ctx, p), p.id in unchecked)
            for p in players
        ]
        find = choice(ctx, "helper.names.find", lambda: ctx.push(AskName(ctx, partial(_open_player, ctx))))
        return [find, *lines] if len(lines) > 6 else lines

    ctx.push(Menu(ctx, "helper_names", "helper.names.label", lambda: listed(ctx.records.revision)))


def _status(ctx: Context, player: Player) -> str:
    state = "hidden" if ctx.records.is_hidden(player.id) else "shown" if player.approved else "waiting"
    return ctx.t(
        f"helper.names.{state}", shown=ctx.records.name_of(player.id), games=ctx.records.games_of(player.id)
    )


def _open_player(ctx: Context, player: Player) -> None:
    if ctx.records.player(player.id) is None:
        ctx.sound("refused")
        return
    t, hidden = ctx.t, ctx.records.is_hidden(player.id)

    def do(operation: Callable[..., None], *arguments: object, **options: object) -> None:
        operation(ctx.records, *arguments, **options)
        ctx.pop()

    def line(key: str, action: Callable[[], None]) -> Choice:
        return choice(ctx, f"helper.names.{key}", action, t(f"helper.names.{key}.about", name=player.name))

    def rename() -> None:
        ctx.push(AskText(ctx, partial(do, operations.rename, player.id)))

    def erase() -> None:
        question = (
            t("helper.names.erase.label") + "?",
            t("helper.names.erase.about", name=player.name),
            t("helper.yes"),
        )
        ctx.push(Confirm(ctx, icons.QUESTION, *question, partial(do, erase_person, [player.id])))

    lines = [
        *([] if player.approved else [line("approve", partial(do, operations.approve, player.id))]),
        line("show" if hidden else "hide", partial(do, operations.hide, player.id, hidden=not hidden)),
        line("rename", rename),
        line("erase", erase),
    ]
    ctx.push(Menu(ctx, "helper_player", "helper.names.label", lambda: lines))
