"""One press per letter, until the name is among the cards on offer."""

from collections.abc import Callable, Sequence
from functools import partial

from kiosk.config.texts import Message
from kiosk.event.names.directory import objection
from kiosk.event.names.search import GROUPS, PAGE, Offer, listed_offers, presses
from kiosk.event.names.spelling import LONGEST
from kiosk.framework.context import Context
from kiosk.framework.scene import BACK, Key, Keys, Scene, back_key
from kiosk.scenes.visitor.naming.spell import ONWARD, Keypad, Spell, draw_tag, group_rows
from kiosk.ui import icons, widgets
from kiosk.ui.animals import animal_of_player
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, ease_out, progress
from kiosk.ui.keybar import draw_button, key_centre
from kiosk.ui.theme import CARD, CARD_DIM, CARD_LIT, GOLD, MUTED, NIGHT, SILVER, TEXT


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
            widgets.question(canvas, icons.face(canvas.palette.button(ONWARD)), self._title, self._detail)
            return
        widgets.heading(canvas, self._title)
        canvas.text(self._detail, Box(48, 100, 1184, 48), 32, MUTED, "left", heavy=False)
        for button, offer in self._page():
            card = self._draw_card(canvas, button)
            color = canvas.palette.button(button)
            canvas.text(offer.name, card.strip(144, 96, 8), 38, lines=2)
            picture = Box.around(card.cx, card.y + 78, 120)
            if has_class(offer):
                canvas.panel(picture.inset(-10, 4), color, 28)
                canvas.text(
                    offer.tag, picture.inset(-2, 8), 72 if len(offer.tag) <= 4 else 32, NIGHT, lines=2
                )
            else:
                animal = offer.player and animal_of_player(self.ctx.records, offer.player.id)
                canvas.sprite(animal or icons.face(color), picture)
                if offer.tag:
                    draw_tag(canvas, offer.tag, card.strip(246, 40, 12), SILVER)
            if offer.player and (games := self.ctx.records.games_of(offer.player.id)):
                played = self.ctx.t("names.games", count=games)
                canvas.text(played, card.strip(294, 36, 8), 23, MUTED, heavy=False)
        last = self._last_key()
        card = self._draw_card(canvas, ONWARD)
        canvas.sprite(last.art or icons.PLUS, Box.around(card.cx, card.y + 78, 76))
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


def has_class(offer: Offer) -> bool:
    return bool(offer.player and offer.tag and offer.tag == offer.player.school_class)


_TILES = 10
_EXAMPLE = "LENA"
_EXAMPLE_STEP = 1.2


class Search(Keypad):
    """Offers common first names, and hands on a choice that has passed the word filter.

    It closes itself before it calls `on_done`. A subclass offers other names, or makes more of the choice.
    """

    name = "name"
    title = "names.search.rename_title"
    wording = "names.helper"
    """The section of the texts that says "the name". A visitor's says "your name"."""
    spells = True
    """Whether a name that is not on offer can be spelled."""

    def __init__(self, ctx: Context, on_done: Callable[[Offer], object]) -> None:
        super().__init__(ctx)
        self._on_done = on_done
        self._typed = ""
        self._offers: list[Offer] = []

    def find(self, typed: str) -> list[Offer]:
        return listed_offers(typed)

    def choose(self, offer: Offer) -> None:
        self.leave()
        self._on_done(offer)

    def objection(self, name: str) -> Message | None:
        return objection(name)

    def note(self, name: str) -> str:
        """What whoever has spelled this name should know."""
        return ""

    def leave(self) -> None:
        self.ctx.return_to(self)
        self.ctx.pop()

    def keys(self) -> Keys:
        onward = Key("next", self.ctx.t("names.next"), self._next, icons.NEXT, main=bool(self._typed))
        return self.letter_keys(self._press, onward, self._delete if self._typed else None)

    def typed(self, text: str) -> None:
        if self.spells:  # A keyboard has every letter, so there is nothing to search for.
            self._spell().typed(text)
        else:
            self._retype((self._typed + presses(text))[:LONGEST])

    def draw(self, canvas: Canvas) -> None:
        t = self.ctx.t
        widgets.heading(canvas, t(self.title))
        self._draw_typed(canvas)
        if not self._typed:
            self._draw_example(canvas)
        elif self._offers:
            self._draw_offers(canvas)
            self._draw_hint(canvas, t(f"{self.wording}.search.found"), t(f"{self.wording}.search.go_on"))
        else:
            canvas.sprite(
                icons.PENCIL if self.spells else icons.QUESTION, Box.around(key_centre(ONWARD), 380, 150)
            )
            unknown = f"{self.wording}.search.new" if self.spells else "names.search.nobody"
            self._draw_hint(canvas, t(unknown), t("names.search.mistyped"))

    def _draw_typed(self, canvas: Canvas) -> None:
        shown = [int(button) for button in self._typed[1 - _TILES :]]
        for place in range(_TILES):
            tile = Box(48 + 119.5 * place, 118, 108, 108)
            if place >= len(shown):
                canvas.panel(tile.strip(100, 8, 6), GOLD if place == len(shown) else CARD_LIT, 4)
                continue
            if place == len(shown) - 1:
                tile = tile.moved(0, round(14 * (1 - ease_out(progress(self.now, self.pressed_at, 0.3)))))
            canvas.panel(tile, canvas.palette.button(shown[place]))
            for row, letters in enumerate(group_rows(shown[place])):
                canvas.text(letters, tile.strip(14 + 40 * row, 40, 6), 34, NIGHT)
        cursor = Box(48 + 119.5 * len(shown), 118, 108, 96)
        canvas.text(f"{len(self._typed) + 1}.", cursor, 44, MUTED)

    def _draw_example(self, canvas: Canvas) -> None:
        """Shows the idea to those who read no instructions: each letter lights up its button."""
        t = self.ctx.t
        canvas.text(t(f"{self.wording}.search.first"), Box(48, 244, 1184, 56), 38)
        card = Box(240, 316, 800, 240)
        canvas.panel(card, CARD_DIM, 28)
        canvas.text(
            t("names.search.example"), Box(card.x + 30, card.y, 210, card.h), 30, MUTED, heavy=False, lines=2
        )
        lit = int(self.now / _EXAMPLE_STEP) % len(_EXAMPLE)
        for place, letter in enumerate(_EXAMPLE):
            button = int(presses(letter))
            column = Box.around(card.x + 320 + 128 * place, card.cy, 116, 208)
            if place == lit:
                canvas.panel(column, CARD_LIT)
            canvas.text(letter, column.strip(4, 90), 76)
            canvas.text(GROUPS[button].upper(), column.strip(160, 36, 6), 24, MUTED)
            draw_button(canvas, button, column.cx, column.y + 126, 58)
            canvas.target(column, button)

    def _draw_offers(self, canvas: Canvas) -> None:
        """Draws all offers on one card, over the button that leads to them.

        In a row, each name would seem to have its own.
        """
        card, color = Box.around(key_centre(ONWARD), 394, 476, 296), canvas.palette.button(ONWARD)
        canvas.panel(card, CARD_LIT if self.ctx.presses.held == ONWARD else CARD, 30)
        canvas.panel(card, color, 30, border=5)
        canvas.panel(Box.around(card.cx, card.bottom + 14, 8, 32), color, 0)
        canvas.target(card, ONWARD)
        offers = self._offers[:PAGE]
        for place, offer in enumerate(offers):
            line = Box.around(card.cx, card.cy + 54 * (place - (len(offers) - 1) / 2), card.w - 40, 50)
            widgets.name_tag(canvas, f"{offer.name} {offer.tag}".strip(), line, 40)

    def _draw_hint(self, canvas: Canvas, offer: str, otherwise: str) -> None:
        button = Box.around(380, 412, 84)
        canvas.text(offer, Box(48, 250, 664, 112), 44, lines=2)
        draw_button(canvas, ONWARD, button.cx, button.cy, button.w)
        canvas.target(button, ONWARD)
        canvas.text(otherwise, Box(48, 476, 664, 84), 28, MUTED, heavy=False, lines=2)

    def _press(self, button: int) -> None:
        self._retype((self._typed + str(button))[:LONGEST])

    def _delete(self) -> None:
        """A full row that matches nothing was hammered in, and goes with one press."""
        hammered = len(self._typed) > _TILES and not self._offers
        self._retype("" if hammered else self._typed[:-1])

    def _retype(self, typed: str) -> None:
        self._typed = typed
        self._offers = self.find(typed)

    def _next(self) -> None:
        t = self.ctx.t
        if self.spells:
            otherwise = Key("spell", t("names.pick.spell"), self._spell, icons.PENCIL)
        else:
            otherwise = Key("give_up", t("names.pick.spell"), self.leave, icons.BACK)
        if offers := self.find(self._typed):  # Afresh: the helper may have hidden a name meanwhile.
            title, detail = (t(f"{self.wording}.pick.{part}") for part in ("title", "detail"))
            self.ctx.push(Pick(self.ctx, title, detail, offers, self.choose, otherwise))
        else:
            otherwise.action()

    def _spell(self) -> Spell:
        spell = Spell(
            self.ctx, self.wording, self.objection, self.note, lambda name: self.choose(Offer(name))
        )
        self.ctx.push(spell)
        return spell
