"""Putting a name to what was played under a nickname."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from kiosk.framework.context import Context
from kiosk.framework.scene import Scene
from kiosk.records.model import Claim, Player
from kiosk.scenes.visitor.naming.ask import AskName


def can_name(ctx: Context, player_id: str) -> bool:
    player = ctx.records.player(player_id)
    unclaimed = ctx.records.owner_of(player_id) == player_id
    return bool(player and player.origin == "nickname" and unclaimed and ctx.name_policy != "nicknames")


def name_afterwards(
    ctx: Context,
    player_id: str,
    on_done: Callable[[str], None] = lambda _: None,
    exclude: Collection[str] = (),
) -> Scene:
    """`on_done` gets the id of the player who has the results now. `exclude` are the other seats."""

    def claim(player: Player) -> None:
        record = Claim(player=player_id, into=player.id)
        if ctx.records.player(player.id):
            ctx.records.add(record)
        else:
            # While a new name waits for the helper, the child stays under the nickname that they know.
            ctx.records.add(replace(player, alias=ctx.records.name_of(player_id)), record)
        on_done(player.id)

    return AskName(ctx, claim, {player_id, *map(ctx.records.owner_of, exclude)})
