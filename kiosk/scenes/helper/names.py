"""The lists in which a helper finds a player, and what can be done about one."""

from collections.abc import Callable, Iterator
from functools import partial

from kiosk.actions import erasing, players
from kiosk.event.names.search import Offer, presses
from kiosk.event.search import GROUPS, awaiting_approval, find_players, school_classes
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, choice, menu, opener
from kiosk.records.model import Player
from kiosk.scenes.helper.actions import act, line, stay
from kiosk.scenes.visitor.naming.search import Search

_ONE_PAGE = 6


class FindPlayer(Search):
    """Unlike a visitor's search, it offers pupils who have not played, and names that are hidden."""

    for_staff = True
    spells = False

    def __init__(self, ctx: Context, title: str, on_done: Callable[[str], object], exclude: str = "") -> None:
        super().__init__(ctx, lambda offer: offer.player and on_done(offer.player.id))
        self.title = title
        self._players = [player for player in find_players(ctx.records) if player.id != exclude]

    def find(self, typed: str) -> list[Offer]:
        """Names that are typed to their end come first."""
        found = [player for player in self._players if typed and presses(player.name).startswith(typed)]
        found.sort(key=lambda player: len(presses(player.name)))
        return [Offer(player.name, player.tag, player) for player in found]


@menu("helper_names", "helper.names.label")
def open_names(ctx: Context) -> Iterator[Choice]:
    """The likeliest trouble comes first. Pupils who have not played would bury it, and are not listed."""
    everyone = ctx.records.players()
    listed = [p for p in everyone if p.origin != "class" or ctx.records.games_of(p.id)]
    unchecked = {player.id for player in awaiting_approval(ctx.records)}
    listed.sort(key=lambda p: (p.id not in unchecked, p.origin != "spelled", p.origin == "nickname"))
    if len(listed) > _ONE_PAGE or len(listed) < len(everyone):
        find = opener(FindPlayer, ctx, "prizes.menu.find_title", partial(open_player, ctx))
        yield choice(ctx, "helper.names.find", find)
    if any(player.school_class for player in everyone):
        yield choice(ctx, "prizes.menu.by_class", partial(_open_classes, ctx))
    yield from (_player_line(ctx, player, urgent=player.id in unchecked) for player in listed)


@menu("helper_classes", "prizes.menu.by_class.label")
def _open_classes(ctx: Context) -> Iterator[Choice]:
    return (
        Choice("class", name, "", partial(_open_class, ctx, name)) for name in school_classes(ctx.records)
    )


@menu("helper_class", "helper.names.label")
def _open_class(ctx: Context, school_class: str) -> Iterator[Choice]:
    return (_player_line(ctx, one) for one in find_players(ctx.records) if one.school_class == school_class)


def _player_line(ctx: Context, player: Player, *, urgent: bool = False) -> Choice:
    records, t = ctx.records, ctx.t
    state = "hidden" if records.is_hidden(player.id) else "shown" if player.approved else "waiting"
    notes = [t(f"helper.names.{state}", shown=records.name_of(player.id), games=records.games_of(player.id))]
    if (group := records.group_of(player.id)) != "pupil":
        notes.append(t(f"prizes.menu.{group}.label"))
    if records.is_disqualified(player.id):
        notes.append(t("prizes.menu.is_out"))
    return Choice("player", player.name, " · ".join(notes), partial(open_player, ctx, player.id), urgent)


@menu("helper_player", "helper.names.label")
def open_player(ctx: Context, player_id: str) -> Iterator[Choice]:
    def rename(offer: Offer) -> None:
        act(ctx, players.rename, {"player": player_id, "name": offer.name}, then=ctx.pop)

    if not (player := ctx.records.player(player_id)):  # Another station may have erased them meanwhile.
        return
    about = partial(line, ctx, given={"player": player_id}, name=player.name, then=ctx.pop)
    if not player.approved:
        yield from about(players.approve)
    yield from about(players.show if ctx.records.is_hidden(player_id) else players.hide)
    yield from about(players.rename, opens=opener(Search, ctx, rename))
    yield from about(erasing.erase)
    yield from disqualification(ctx, player_id)
    assign = ctx.t("prizes.menu.assign.about", name=player.name)
    yield choice(ctx, "prizes.menu.assign", partial(_open_assignment, ctx, player_id), assign)


def disqualification(ctx: Context, player: str) -> list[Choice]:
    """Returns the line that disqualifies a player, or that undoes it."""
    barred = ctx.records.is_disqualified(player)
    action = players.admit if barred else players.disqualify
    return line(ctx, action, {"player": player}, name=ctx.records.name_of(player), urgent=barred, then=stay)


@menu("helper_assignment", "prizes.menu.assign.label")
def _open_assignment(ctx: Context, player_id: str) -> Iterator[Choice]:
    def merge(into: str) -> None:
        """This page and the one below are about a player who is then no longer listed."""
        act(ctx, players.merge, {"player": player_id, "into": into}, then=ctx.closing(ctx.pop))

    if not (player := ctx.records.player(player_id)):
        return
    school_class = player.school_class or ctx.t("prizes.menu.no_class")
    yield from line(ctx, players.move, name=school_class, opens=partial(_open_moving, ctx, player_id))
    for group in GROUPS:
        own = group == ctx.records.group_of(player_id)
        detail = ctx.t("prizes.menu.now", name=player.name) if own else ""
        regroup = partial(act, ctx, players.correct, {"player": player_id, "group": group}, then=stay)
        yield choice(ctx, f"prizes.menu.{group}", regroup, detail, urgent=own)
    find = opener(FindPlayer, ctx, "prizes.menu.merge_title", merge, exclude=player_id)
    yield from line(ctx, players.merge, name=player.name, opens=find)


@menu("helper_move", "actions.move.label")
def _open_moving(ctx: Context, player: str) -> Iterator[Choice]:
    for name in (*school_classes(ctx.records), ""):
        move = partial(act, ctx, players.move, {"player": player, "school_class": name}, then=ctx.pop)
        yield Choice("class", name or ctx.t("prizes.menu.no_class"), "", move)
