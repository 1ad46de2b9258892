"""A card over each of five buttons: which of these are you?"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from kiosk.config.texts import Message
from kiosk.event.classes import class_order
from kiosk.event.names.directory import Directory
from kiosk.event.names.search import PAGE, Offer
from kiosk.event.names.spelling import fold
from kiosk.framework.context import Context
from kiosk.framework.scene import BACK, Key, Keys, Scene, back_key
from kiosk.records.model import Player
from kiosk.scenes.visitor.naming.spell import ONWARD, PLUS, draw_tag, face
from kiosk.ui import icons, widgets
from kiosk.ui.animals import animal_of_player
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import key_centre
from kiosk.ui.theme import CARD, CARD_LIT, MUTED, NIGHT, SILVER, TEXT


class Pick(Scene):
    """Offers names on cards, and stays open until it is closed. `otherwise` is for those on no card."""

    name = "name_pick"

    def __init__(
        self,
        ctx: Context,
        title: str,
        detail: str,
        offers: Sequence[Offer],
        choose: Callable[[Offer], None],
        otherwise: Key,
    ) -> None:
        super().__init__(ctx)
        self._title = title
        self._detail = detail
        self._offers = offers
        self._choose = choose
        self._otherwise = otherwise

    def keys(self) -> Keys:
        keys = {
            button: Key(f"pick{button}", f"{offer.name} {offer.tag}".strip(), partial(self._choose, offer))
            for button, offer in self._page()
        }
        return keys | {ONWARD: self._last_key(), BACK: back_key(self.ctx)}

    def draw(self, canvas: Canvas) -> None:
        if not self._offers:
            room = widgets.dialogue(canvas, face(canvas.palette.button(ONWARD)), self._title)
            canvas.text(self._detail, room, 32, MUTED, heavy=False, lines=3)
            return
        widgets.heading(canvas, self._title)
        canvas.text(self._detail, Box(48, 100, 1184, 48), 32, MUTED, "left", heavy=False)
        for button, offer in self._page():
            card = self._draw_card(canvas, button)
            color = canvas.palette.button(button)
            canvas.text(offer.name, card.strip(144, 96, 8), 38, lines=2)
            picture = Box.around(card.cx, card.y + 78, 120)
            if _has_class(offer):
                canvas.panel(picture.inset(-10, 4), color, 28)
                canvas.text(
                    offer.tag, picture.inset(-2, 8), 72 if len(offer.tag) <= 4 else 32, NIGHT, lines=2
                )
            else:
                animal = offer.player and animal_of_player(self.ctx.records, offer.player.id)
                canvas.sprite(animal or face(color), picture)
                if offer.tag:
                    draw_tag(canvas, offer.tag, card.strip(246, 40, 12), SILVER)
            if offer.player and (games := self.ctx.records.games_of(offer.player.id)):
                played = self.ctx.t("names.games", count=games)
                canvas.text(played, card.strip(294, 36, 8), 23, MUTED, heavy=False)
        last = self._last_key()
        card = self._draw_card(canvas, ONWARD)
        canvas.sprite(last.art or PLUS, Box.around(card.cx, card.y + 78, 76))
        canvas.text(last.label, card.strip(144, 96, 8), 32, TEXT, lines=2)

    def _draw_card(self, canvas: Canvas, button: int) -> Box:
        card = Box.around(key_centre(button), 376, 167, 368)
        canvas.panel(card, CARD_LIT if button == self.ctx.presses.held else CARD, 26)
        canvas.panel(Box.around(card.cx, card.bottom - 14, card.w - 56, 8), canvas.palette.button(button), 4)
        canvas.target(card, button)
        return card

    def _page(self) -> list[tuple[int, Offer]]:
        """A short page stands beside the last card."""
        page = self._offers[:PAGE]
        return list(enumerate(page, ONWARD - len(page)))

    def _last_key(self) -> Key:
        if len(self._offers) <= PAGE:
            return self._otherwise
        return Key("more", self.ctx.t("names.more"), self._turn_page, icons.NEXT)

    def _turn_page(self) -> None:
        rest = self._offers[PAGE:]
        self.ctx.push(Pick(self.ctx, self._title, self._detail, rest, self._choose, self._otherwise))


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
        if any(map(_has_class, offers)) and wording == "names":
            title, detail, new = (
                t(f"names.classes.{part}", name=name) for part in ("title", "detail", "other")
            )
        else:
            title, new = t("names.namesakes.title", name=name), t(f"{wording}.namesakes.new")
            detail = t(f"{wording}.namesakes.detail" if free else f"{wording}.namesakes.seated", name=name)
        if len(offers) > PAGE:  # Whoever has to turn pages should know where to look.
            offers.sort(key=lambda offer: (0, class_order(offer.tag)) if _has_class(offer) else (1,))

        def choose(offer: Offer) -> None:
            on_done(offer.player or self.newcomer(name))

        otherwise = Key("new", new, partial(choose, Offer(name)), PLUS, main=not free)
        return Pick(self.ctx, title, detail, offers, choose, otherwise)


def _has_class(offer: Offer) -> bool:
    return bool(offer.player and offer.tag and offer.tag == offer.player.school_class)
