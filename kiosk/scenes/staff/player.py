"""What a helper can do about one player, and how any player is found."""

from collections.abc import Callable
from functools import partial

from kiosk.actions import erasing, players
from kiosk.config.texts import Message
from kiosk.event.names.listed import presses
from kiosk.event.names.search import Offer
from kiosk.event.search import GROUPS, find_players, school_classes
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, choice
from kiosk.records.model import Player
from kiosk.scenes.staff.actions import act, line, stay
from kiosk.scenes.visitor.naming.ask import AskText
from kiosk.scenes.visitor.naming.search import Search


class FindPlayer(Search):
    """Unlike a visitor's search, it offers pupils who have not played, and names that are hidden."""

    for_staff = True
    wording = "names.helper"
    spells = False

    def __init__(self, ctx: Context, title: str, on_done: Callable[[str], None], exclude: str = "") -> None:
        super().__init__(ctx)
        self.title = title
        self._on_done = on_done
        self._players = [player for player in find_players(ctx.records) if player.id != exclude]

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
    def rename(name: str) -> None:
        act(ctx, players.rename, {**given, "name": name}, then=ctx.pop)

    def lines(player: Player) -> list[Choice]:
        about = partial(line, ctx, given=given, name=player.name)
        assign = ctx.t("prizes.menu.assign.about", name=player.name)
        return [
            *([] if player.approved else about(players.approve, then=ctx.pop)),
            *about(players.show if ctx.records.is_hidden(player_id) else players.hide, then=ctx.pop),
            *about(players.rename, opens=lambda: ctx.push(AskText(ctx, rename))),
            *about(erasing.erase, then=ctx.pop),
            *disqualification(ctx, player_id),
            choice(ctx, "prizes.menu.assign", partial(_open_assignment, ctx, player_id), assign),
        ]

    given = {"player": player_id}
    _open(ctx, "helper_player", "helper.names.label", player_id, lines)


def disqualification(ctx: Context, player: str) -> list[Choice]:
    """Returns the line that disqualifies a player, or that undoes it."""
    barred = ctx.records.is_disqualified(player)
    action = players.admit if barred else players.disqualify
    return line(ctx, action, {"player": player}, name=ctx.records.name_of(player), urgent=barred, then=stay)


def _open(ctx: Context, page: str, title: str, player: str, lines: Callable[[Player], list[Choice]]) -> None:
    """Another station may erase the player while their page is open."""
    ctx.push(Menu(ctx, page, title, lambda: lines(found) if (found := ctx.records.player(player)) else []))


def _open_assignment(ctx: Context, player_id: str) -> None:
    def group_line(player: Player, group: str) -> Choice:
        own = group == ctx.records.group_of(player_id)
        detail = ctx.t("prizes.menu.now", name=player.name) if own else ""
        regroup = partial(act, ctx, players.correct, {"player": player_id, "group": group}, then=stay)
        return choice(ctx, f"prizes.menu.{group}", regroup, detail, urgent=own)

    def close() -> None:
        ctx.pop()  # Both pages were about a player who is no longer listed.
        ctx.pop()

    def merge(into: str) -> None:
        act(ctx, players.merge, {"player": player_id, "into": into}, then=close)

    def lines(player: Player) -> list[Choice]:
        school_class = player.school_class or ctx.t("prizes.menu.no_class")
        find = partial(FindPlayer, ctx, "prizes.menu.merge_title", merge, exclude=player_id)
        return [
            *line(ctx, players.move, name=school_class, opens=partial(_open_classes, ctx, player_id)),
            *(group_line(player, group) for group in GROUPS),
            *line(ctx, players.merge, name=player.name, opens=lambda: ctx.push(find())),
        ]

    _open(ctx, "helper_assignment", "prizes.menu.assign.label", player_id, lines)


def _open_classes(ctx: Context, player: str) -> None:
    def move(school_class: str) -> None:
        act(ctx, players.move, {"player": player, "school_class": school_class}, then=ctx.pop)

    lines = [
        Choice("class", name or ctx.t("prizes.menu.no_class"), "", partial(move, name))
        for name in (*school_classes(ctx.records), "")
    ]
    _open(ctx, "helper_move", f"{players.move.texts}.label", player, lambda _: lines)
