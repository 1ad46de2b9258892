"""Scenes that ask for a name. Each closes itself before it calls `on_done`, and on "back" only closes."""

from collections.abc import Callable, Collection, Sequence

from kiosk.config.texts import Message
from kiosk.event.names.directory import objection
from kiosk.event.names.search import Offer, listed_offers
from kiosk.framework.context import Context
from kiosk.framework.scene import Scene
from kiosk.records.model import Claim, Player
from kiosk.scenes.visitor.naming.search import Resolver, Search
from kiosk.scenes.visitor.naming.spell import directory_for


class AskName(Search):
    """Yields a known player whose id is not in `exclude`, or a new one, whom the caller has to store."""

    def __init__(
        self,
        ctx: Context,
        on_done: Callable[[Player], None],
        exclude: Collection[str] = (),
        *,
        beside: Sequence[Player] = (),
        alias: str = "",
        by_helper: bool = False,
    ) -> None:
        """`Resolver` explains `exclude`, `beside` and `alias`."""
        super().__init__(ctx)
        self._on_done = on_done
        self._directory = directory_for(self)
        self.spells = ctx.name_policy != "nicknames"
        if by_helper:
            self.title, self.wording = "names.helper.search.title", "names.helper"
        self._resolver = Resolver(ctx, self._directory, exclude, beside, alias, self.wording)

    def find(self, typed: str) -> list[Offer]:
        return self._directory.offers(typed, self._resolver.taken)

    def objection(self, name: str) -> Message | None:
        return self._resolver.objection(name)

    def note(self, name: str) -> str:
        return self.ctx.t("names.check.waits") if self._directory.needs_approval(name) else ""

    def choose(self, offer: Offer) -> None:
        def finish(player: Player) -> None:
            self.leave()
            self._on_done(player)

        if offer.player:
            finish(offer.player)
        else:
            self._resolver.resolve(offer.name, finish)


class AskText(Search):
    """Yields a name that has passed the word filter, whatever the policy and whoever has it."""

    title = "names.search.rename_title"
    wording = "names.helper"

    def __init__(self, ctx: Context, on_done: Callable[[str], None]) -> None:
        super().__init__(ctx)
        self._on_done = on_done

    def find(self, typed: str) -> list[Offer]:
        return listed_offers(typed)

    def objection(self, name: str) -> Message | None:
        return objection(name)

    def choose(self, offer: Offer) -> None:
        self.leave()
        self._on_done(offer.name)


def can_name(ctx: Context, player_id: str) -> bool:
    player = ctx.records.player(player_id)
    unclaimed = ctx.records.owner_of(player_id) == player_id
    return bool(player and player.origin == "nickname" and unclaimed and ctx.name_policy != "nicknames")


def name_afterwards(ctx: Context, player_id: str, exclude: Collection[str]) -> Scene:
    """Asks for a name for what was played under a nickname. `exclude` are the players on the other seats."""

    def claim(player: Player) -> None:
        new = [] if ctx.records.player(player.id) else [player]
        ctx.records.add(*new, Claim(player=player_id, into=player.id))

    return AskName(
        ctx, claim, {player_id, *map(ctx.records.owner_of, exclude)}, alias=ctx.records.name_of(player_id)
    )
