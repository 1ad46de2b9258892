"""The lists in which a helper finds a name."""

from functools import lru_cache, partial

from kiosk.event.search import awaiting_approval, find_players, school_classes
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, choice
from kiosk.records.model import Player
from kiosk.scenes.staff.player import FindPlayer, open_player

_ONE_PAGE = 6


def open_names(ctx: Context) -> None:
    def find() -> None:
        ctx.push(FindPlayer(ctx, "prizes.menu.find_title", partial(open_player, ctx)))

    @lru_cache(maxsize=1)
    def listed(revision: int) -> list[Choice]:
        """The likeliest trouble comes first. Pupils who have not played would bury it, and are not listed."""
        everyone = ctx.records.players()
        players = [p for p in everyone if p.origin != "class" or ctx.records.games_of(p.id)]
        unchecked = {player.id for player in awaiting_approval(ctx.records)}
        players.sort(key=lambda p: (p.id not in unchecked, p.origin != "spelled", p.origin == "nickname"))
        ways = []
        if len(players) > _ONE_PAGE or len(players) < len(everyone):
            ways.append(choice(ctx, "helper.names.find", find))
        if any(player.school_class for player in everyone):
            ways.append(choice(ctx, "prizes.menu.by_class", partial(_open_classes, ctx)))
        return [*ways, *(_line(ctx, player, urgent=player.id in unchecked) for player in players)]

    ctx.push(Menu(ctx, "helper_names", "helper.names.label", lambda: listed(ctx.records.revision)))


def _open_classes(ctx: Context) -> None:
    lines = [
        Choice("class", name, "", partial(_open_class, ctx, name)) for name in school_classes(ctx.records)
    ]
    ctx.push(Menu(ctx, "helper_classes", "prizes.menu.by_class.label", lambda: lines))


def _open_class(ctx: Context, school_class: str) -> None:
    @lru_cache(maxsize=1)
    def listed(revision: int) -> list[Choice]:
        return [_line(ctx, p) for p in find_players(ctx.records) if p.school_class == school_class]

    ctx.push(Menu(ctx, "helper_class", "helper.names.label", lambda: listed(ctx.records.revision)))


def _line(ctx: Context, player: Player, *, urgent: bool = False) -> Choice:
    records = ctx.records
    state = "hidden" if records.is_hidden(player.id) else "shown" if player.approved else "waiting"
    notes = [
        ctx.t(f"helper.names.{state}", shown=records.name_of(player.id), games=records.games_of(player.id))
    ]
    if (group := records.group_of(player.id)) != "pupil":
        notes.append(ctx.t(f"prizes.menu.{group}.label"))
    if records.is_disqualified(player.id):
        notes.append(ctx.t("prizes.menu.is_out"))
    return Choice("player", player.name, " · ".join(notes), partial(open_player, ctx, player.id), urgent)
