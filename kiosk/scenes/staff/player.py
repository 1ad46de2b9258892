"""What a helper can do about one player, and how any player is found."""

from collections.abc import Callable
from functools import partial

from kiosk.config.texts import Message, Problem
from kiosk.event import players as operations
from kiosk.event.erasing import erase_person
from kiosk.event.names.alphabet import presses
from kiosk.event.names.search import Offer
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, choice
from kiosk.records.model import Player
from kiosk.scenes.visitor.naming.ask import AskText
from kiosk.scenes.visitor.naming.search import Search
from kiosk.scenes.visitor.pause import Confirm
from kiosk.ui import icons


class FindPlayer(Search):
    """Unlike a visitor's search, it offers pupils who have not played, and names that are hidden."""

    for_staff = True
    wording = "names.helper"
    spells = False

    def __init__(self, ctx: Context, title: str, on_done: Callable[[str], None], exclude: str = "") -> None:
        super().__init__(ctx)
        self.title = title
        self._on_done = on_done
        self._players = [player for player in operations.find_players(ctx.records) if player.id != exclude]

    def find(self, typed: str) -> list[Offer]:
        """Names that are typed to their end come first."""
        found = [player for player in self._players if typed and presses(player.name).startswith(typed)]
        found.sort(key=lambda player: len(presses(player.name)))
        return [Offer(player.name, player.tag, player) for player in found]

    def objection(self, name: str) -> Message | None:
        return None

    def choose(self, offer: Offer) -> None:
        self.leave()
        if offer.player:
            self._on_done(offer.player.id)


def open_player(ctx: Context, player_id: str) -> None:
    if (player := ctx.records.player(player_id)) is None:
        ctx.sound("refused")
        return
    t, hidden, line = ctx.t, ctx.records.is_hidden(player_id), partial(_line, ctx, player)

    def do(operation: Callable[..., None], *arguments: object, **options: object) -> None:
        operation(ctx.records, *arguments, **options)
        ctx.pop()

    def rename() -> None:
        ctx.push(AskText(ctx, partial(do, operations.rename, player_id)))

    def erase() -> None:
        question = (
            t("helper.names.erase.label") + "?",
            t("helper.names.erase.about", name=player.name),
            t("helper.yes"),
        )
        ctx.push(Confirm(ctx, icons.QUESTION, *question, partial(do, erase_person, [player_id])))

    def lines() -> list[Choice]:
        approval = line("helper.names.approve", partial(do, operations.approve, player_id))
        hiding = partial(do, operations.hide, player_id, hidden=not hidden)
        return [
            *([] if player.approved else [approval]),
            line("helper.names.show" if hidden else "helper.names.hide", hiding),
            line("helper.names.rename", rename),
            line("helper.names.erase", erase),
            disqualification(ctx, player_id),
            line("prizes.menu.assign", partial(_open_assignment, ctx, player_id)),
        ]

    ctx.push(Menu(ctx, "helper_player", "helper.names.label", _while_known(ctx, player_id, lines)))


def disqualification(ctx: Context, player: str) -> Choice:
    """The line that disqualifies a player, or that undoes it."""
    barred = ctx.records.is_disqualified(player)
    key = "prizes.menu.admit" if barred else "prizes.menu.disqualify"
    detail = ctx.t(f"{key}.about", name=ctx.records.name_of(player))
    action = partial(operations.disqualify, ctx.records, player, not barred)
    return choice(ctx, key, action, detail, urgent=barred)


def _line(ctx: Context, player: Player, key: str, action: Callable[[], None]) -> Choice:
    return choice(ctx, key, action, ctx.t(f"{key}.about", name=player.name))


def _while_known(ctx: Context, player: str, lines: Callable[[], list[Choice]]) -> Callable[[], list[Choice]]:
    """Another station may erase the player while their page is open."""
    return lambda: lines() if ctx.records.player(player) else []


def _open_assignment(ctx: Context, player_id: str) -> None:
    def group_line(player: Player, group: str) -> Choice:
        own = group == ctx.records.group_of(player_id)
        detail = ctx.t("prizes.menu.now", name=player.name) if own else ""
        action = partial(operations.set_group, ctx.records, player_id, group)
        return choice(ctx, f"prizes.menu.{group}", action, detail, urgent=own)

    def lines() -> list[Choice]:
        t, player = ctx.t, ctx.records.player(player_id)
        if player is None:
            return []
        school_class = t("prizes.menu.move.about", value=player.school_class or t("prizes.menu.move.none"))
        find = partial(FindPlayer, ctx, "prizes.menu.merge.title", partial(_ask_to_merge, ctx, player_id))
        return [
            choice(ctx, "prizes.menu.move", partial(_open_classes, ctx, player_id), school_class),
            *(group_line(player, group) for group in operations.GROUPS),
            _line(ctx, player, "prizes.menu.merge", lambda: ctx.push(find(exclude=player_id))),
        ]

    ctx.push(Menu(ctx, "helper_assignment", "prizes.menu.assign.label", lines))


def _open_classes(ctx: Context, player: str) -> None:
    def move(school_class: str) -> None:
        operations.move(ctx.records, player, school_class)
        ctx.pop()

    lines = [
        Choice("class", name or ctx.t("prizes.menu.move.none"), "", partial(move, name))
        for name in (*operations.school_classes(ctx.records), "")
    ]
    ctx.push(Menu(ctx, "helper_move", "prizes.menu.move.label", _while_known(ctx, player, lambda: lines)))


def _ask_to_merge(ctx: Context, player: str, into: str) -> None:
    def merge() -> None:
        try:
            operations.merge(ctx.records, player, into)
        except Problem:
            ctx.sound("refused")
        ctx.pop()  # Both pages were about a player who is no longer listed.
        ctx.pop()

    t, name_of = ctx.t, ctx.records.name_of
    detail = t("prizes.menu.merge.detail", name=name_of(player), into=name_of(into))
    ctx.push(Confirm(ctx, icons.QUESTION, t("prizes.menu.merge.question"), detail, t("helper.yes"), merge))
