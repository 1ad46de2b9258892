"""Which player a name means: one who is known, one of several namesakes, or a new one."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from kiosk.config.texts import Message
from kiosk.event.classes import class_order
from kiosk.event.names.directory import Directory
from kiosk.event.names.search import PAGE, Offer
from kiosk.event.names.spelling import fold
from kiosk.framework.context import Context
from kiosk.framework.scene import Key, Scene
from kiosk.records.model import Claim, Player
from kiosk.scenes.visitor.naming.search import Pick, Search, has_class
from kiosk.scenes.visitor.naming.spell import directory_for
from kiosk.ui import icons


@dataclass(frozen=True)
class Resolver:
    """Finds the player whom a name means: one who is known here, or a new one who is not stored yet."""

    ctx: Context
    directory: Directory
    exclude: Collection[str] = ()
    """The ids of the players who cannot be meant."""
    beside: Sequence[Player] = ()
    """The players on the other seats, who need not be stored yet. They cannot be meant either."""
    alias: str = ""
    """The nickname that a new player keeps while the name waits for the helper."""
    wording: str = "names"

    @property
    def taken(self) -> set[str]:
        return {*self.exclude, *(player.id for player in self.beside)}

    def only_match(self, name: str) -> Player | None:
        """Returns the known player of this name, unless somebody else has the name too."""
        free, seated = self._namesakes(name)
        return free[0] if len(free) == 1 and not seated and not self._longer(name) else None

    def objection(self, name: str) -> Message | None:
        """Returns why a visitor cannot play under this name, if there is a reason."""
        free, seated = self._namesakes(name)
        in_use = seated and not free and self.ctx.name_policy == "nicknames"
        return self.directory.objection(name) or (Message("names.refused.seated") if in_use else None)

    def newcomer(self, name: str) -> Player:
        return self.directory.new_player(name, self.alias, self.beside)

    def resolve(self, name: str, on_done: Callable[[Player], None]) -> None:
        """Calls `on_done` with the player. If the name is in use, a page asks first, which it must close."""
        free, seated = self._namesakes(name)
        free += self._longer(name)
        if free or seated:
            self.ctx.push(self._which_namesake(name, free, on_done))
        else:
            on_done(self.newcomer(name))

    def _longer(self, name: str) -> list[Player]:
        return [player for player in self.directory.with_longer_name(name) if player.id not in self.taken]

    def _namesakes(self, name: str) -> tuple[list[Player], bool]:
        """Returns the known players of this name who are free, and whether one who is not free has it."""
        known = self.directory.namesakes(name) if fold(name) else []
        free = [player for player in known if player.id not in self.taken]
        return free, len(free) < len(known) or any(fold(other.name) == fold(name) for other in self.beside)

    def _which_namesake(self, name: str, free: Sequence[Player], on_done: Callable[[Player], None]) -> Scene:
        """Asks: Lena Fox, Lena Owl, or a new Lena?

        A pupil from the class list who comes for the first time would call herself new, and lose her class.
        So she is asked for the class instead.
        """
        t, wording, offers = self.ctx.t, self.wording, [self.directory.shown(player) for player in free]
        if any(map(has_class, offers)) and wording == "names":
            title, detail, new = (
                t(f"names.classes.{part}", name=name) for part in ("title", "detail", "other")
            )
        else:
            title, new = t("names.namesakes.title", name=name), t(f"{wording}.namesakes.new")
            detail = t(f"{wording}.namesakes.detail" if free else f"{wording}.namesakes.seated", name=name)
        if len(offers) > PAGE:  # Whoever has to turn pages should know where to look.
            offers.sort(key=lambda offer: (0, class_order(offer.tag)) if has_class(offer) else (1,))

        def choose(offer: Offer) -> None:
            on_done(offer.player or self.newcomer(name))

        otherwise = Key("new", new, partial(choose, Offer(name)), icons.PLUS, main=not free)
        return Pick(self.ctx, title, detail, offers, choose, otherwise)


class AskName(Search):
    """Yields a known player whose id is not in `exclude`, or a new one, whom the caller has to store."""

    def __init__(
        self,
        ctx: Context,
        on_done: Callable[[Player], object],
        exclude: Collection[str] = (),
        *,
        beside: Sequence[Player] = (),
        alias: str = "",
        by_helper: bool = False,
    ) -> None:
        """`Resolver` explains `exclude`, `beside` and `alias`."""
        super().__init__(ctx, lambda offer: offer.player and on_done(offer.player))
        self._directory = directory_for(self)
        self.spells = ctx.name_policy != "nicknames"
        self.wording = "names.helper" if by_helper else "names"
        self.title = f"{self.wording}.search.title"
        self._resolver = Resolver(ctx, self._directory, exclude, beside, alias, self.wording)

    def find(self, typed: str) -> list[Offer]:
        return self._directory.offers(typed, self._resolver.taken)

    def objection(self, name: str) -> Message | None:
        return self._resolver.objection(name)

    def note(self, name: str) -> str:
        return self.ctx.t("names.check.waits") if self._directory.needs_approval(name) else ""

    def choose(self, offer: Offer) -> None:
        if offer.player:
            super().choose(offer)
        else:
            self._resolver.resolve(offer.name, lambda player: self.choose(offer._replace(player=player)))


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
