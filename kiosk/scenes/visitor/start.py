"""The start page: who plays. It comes filled in, so that one press is enough."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from hardware.events import Color
from kiosk.config.direction import isolated
from kiosk.event.names.spelling import fold, without_initial
from kiosk.framework.aside import matches_aside, resume
from kiosk.framework.context import Context
from kiosk.framework.game import MOST_STARS, Game, Mode
from kiosk.framework.match import Match
from kiosk.framework.menus import Choice, Menu
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, back_key
from kiosk.records.model import Player
from kiosk.scenes.visitor.leaderboard import BeforeGame
from kiosk.scenes.visitor.naming.ask import AskName
from kiosk.scenes.visitor.naming.pick import Resolver
from kiosk.scenes.visitor.naming.spell import (
    DICE,
    MINUS,
    PLUS,
    Draft,
    directory_for,
    draw_tag,
    face,
    return_to,
)
from kiosk.ui import icons, widgets
from kiosk.ui.animals import animal_of
from kiosk.ui.art import Art
from kiosk.ui.canvas import Align, Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.keybar import draw_button
from kiosk.ui.theme import CARD, CARD_LIT, GOLD, MUTED, SILVER, TEXT


def resume_key(ctx: Context, matches: list[Match]) -> Key:
    def open_list() -> None:
        lines = [_line(number, match) for number, match in enumerate(matches, start=1)]
        ctx.push(Menu(ctx, "put_aside", "app.resume", lambda: lines))

    return Key("resume", ctx.t("app.resume"), open_list, icons.AGAIN)


def _line(number: int, match: Match) -> Choice:
    seats = range(len(match.players))
    first, *others = (isolated(match.name(seat)) for seat in seats)
    animals = [match.animal(seat) for seat in seats]
    return Choice(f"game{number}", first, " · ".join(others), partial(resume, match), animals=animals)


_ALONE = Box.around(640, 338, 640, 444)
_PAIR = (Box.around(298, 338, 544, 444), Box.around(982, 338, 544, 444))


class Card(NamedTuple):
    art: Art
    role: str
    name: str
    tag: str = ""
    note: str = ""
    note_color: Color = MUTED
    active: bool = False
    typing: bool = False
    offset: float = 0
    piece: Art | None = None
    """What the seat plays with, where the `art` is the player's animal."""
    stars: int = 0
    button: int | None = None
    """What a click on the card presses."""


def draw_pair(canvas: Canvas, cards: Sequence[Card], now: float) -> None:
    """Draws one large card, or two that face each other."""
    for place, card in enumerate(cards):
        _draw_large(canvas, _ALONE if len(cards) == 1 else _PAIR[place], card, now + 0.7 * place)
    if len(cards) == 2:
        canvas.text(canvas.t("names.start.versus"), Box.around(640, 338, 124, 60), 36, GOLD)


def draw_first(canvas: Canvas, card: Card, add: int, now: float) -> None:
    """The first of a group, facing an outline where the button `add` brings in the next player."""
    taken, free = _PAIR
    _draw_large(canvas, taken, card, now)
    canvas.panel(free, CARD_LIT, 28, border=3)
    draw_button(canvas, add, free.cx, free.y + 156, 120)
    canvas.text(canvas.t("names.start.room"), free.strip(256, 96, 24), 36, MUTED, heavy=False, lines=2)
    canvas.target(free, add)


def draw_grid(canvas: Canvas, cards: Sequence[Card], places: int, add: int) -> None:
    """Small cards in two columns, and an outline where the button `add` brings in the next player."""
    for place in range(places):
        column, row = divmod(place, 3)
        box = Box(26 + 622 * column, 116 + 152 * row, 606, 140)
        if place == len(cards):
            canvas.panel(box, CARD_LIT, 28, border=3)
            canvas.text(canvas.t("names.start.room"), box.inset(130, 24), 28, MUTED, heavy=False)
            draw_button(canvas, add, box.x + 70, box.cy, 64)
            canvas.target(box, add)
            return
        card = cards[place]
        box = box.moved(card.offset, 0)
        _draw_ground(canvas, box, card)
        _draw_picture(canvas, Box.around(box.x + 68, box.cy, 104), card)
        text = Box(box.x + 134, box.y, box.w - 154, box.h)
        line = text.strip(12, 62)
        if card.tag:
            draw_tag(canvas, card.tag, Box(line.right - 130, line.cy - 18, 130, 36), SILVER)
        _draw_name(canvas, line._replace(w=line.w - 140) if card.tag else line, card, 44, "left")
        note = card.note or card.role
        canvas.text(note, text.strip(76, 56, 10), 23, card.note_color, "left", heavy=False, lines=2)


def _draw_large(canvas: Canvas, box: Box, card: Card, now: float) -> None:
    box = box.moved(card.offset, 0)
    _draw_ground(canvas, box, card)
    canvas.text(card.role, box.strip(10, 38), 27, MUTED, heavy=False)
    _draw_picture(canvas, Box.around(box.cx, box.y + 156 - round(8 * wave(now, 2.4)), 196), card)
    _draw_name(canvas, box.strip(256, 76, 24), card, 58, "centre")
    if card.tag:
        draw_tag(canvas, card.tag, Box.around(box.cx, box.y + 354, 180, 38), SILVER)
    if card.stars:
        widgets.stars(canvas, box.cx, box.y + 352, 42, card.stars, MOST_STARS)
    note = box.strip(376, 60, 24) if card.tag or card.stars else box.strip(336, 96, 24)
    canvas.text(card.note, note, 26, card.note_color, heavy=False, lines=3)


def _draw_picture(canvas: Canvas, box: Box, card: Card) -> None:
    canvas.sprite(card.art, box)
    if card.piece:
        canvas.sprite(
            card.piece, Box.around(box.right - box.w * 0.08, box.bottom - box.h * 0.18, box.w * 0.4)
        )


def _draw_ground(canvas: Canvas, box: Box, card: Card) -> None:
    canvas.panel(box, CARD, 28)
    if card.button:
        canvas.target(box, card.button)
    if card.active:
        canvas.panel(box, GOLD, 28, border=4)


def _draw_name(canvas: Canvas, box: Box, card: Card, size: float, align: Align) -> None:
    if card.typing:
        canvas.panel(box, CARD_LIT, 18)
    canvas.text(card.name, box.inset(10, 0), size, TEXT, align, lines=2)


_ADD, _OTHER_START = 5, 6


@dataclass(eq=False)
class _Seat:
    nickname: Player
    player: Player
    """Who plays if the game begins now, unless there is a `draft`."""
    draft: Draft
    """What has been typed on a keyboard and not confirmed."""

    def take(self, player: Player) -> None:
        self.player = player
        self.draft.write("")


class Start(Scene):
    name = "start"

    def __init__(self, ctx: Context, game: Game, mode: Mode) -> None:
        super().__init__(ctx)
        self._game = game
        self._mode = mode
        self._starts = dict(game.starts(ctx.records)) if game.starts else {}
        self._put_aside = matches_aside(ctx, game)
        self._directory = directory_for(self)
        self._crowd = mode.seats[-1] > 2
        """With more than two seats, the keys belong to the active one."""
        self._seats: list[_Seat] = []
        for _ in range(mode.seats.start):
            self._add_seat()
        self._active = self._seats[0]
        self._keyboard_used = False

    def keys(self) -> Keys:
        t, seats = self.ctx.t, self._seats
        keys = self._go_keys() | {BACK: back_key(self.ctx)}
        for button, seat in zip((1, 5), [self._active] if self._crowd else seats, strict=False):
            keys[button], keys[button + 1] = self._seat_keys(seat)
        if self._crowd and len(seats) > 1:
            keys[3] = Key("next", t("names.start.next"), self._advance, icons.NEXT)
        elif self._put_aside:
            keys[3] = resume_key(self.ctx, self._put_aside)
        if len(seats) + 1 in self._mode.seats:
            keys[_ADD] = Key("add", t("names.start.add"), self._add_seat, PLUS)
        if self._crowd and len(seats) - 1 in self._mode.seats:
            remove = Key("remove", t("names.start.remove"), self._remove_seat, MINUS)
            keys[BACK if _OTHER_START in keys else 6] = remove
        return keys

    def typed(self, text: str) -> None:
        if text.isprintable():
            self._redraft(self._active.draft.text + text)

    def keyboard(self, name: str) -> None:
        seat = self._active
        if name == "backspace":
            named = seat.player.origin != "nickname" and not self._directory.is_veiled(seat.player)
            self._redraft((seat.draft.text or (seat.player.name if named else ""))[:-1])
        elif name == "return" and seat is self._seats[-1]:
            self._go_keys()[GO].action()
        elif name == "escape":
            self.ctx.pop()
        elif name in ("return", "tab"):
            self._keyboard_used = True
            self._advance()

    def draw(self, canvas: Canvas) -> None:
        t, game, mode = self.ctx.t, self._game, self._mode
        may_type = not self.ctx.on_pi and self.ctx.name_policy != "nicknames"
        widgets.heading(
            canvas, t("names.start.title"), t("names.start.type") if may_type else t(f"{game.id}.title")
        )
        cards = [self._card(number, seat) for number, seat in enumerate(self._seats)]
        if not self._crowd:
            if mode.computer:
                name, about = (mode.text(t, game.id, part) for part in ("name", "about"))
                cards.append(Card(mode.art, t("names.start.computer"), name, note=about, stars=mode.stars))
            draw_pair(canvas, cards, self.now)
        elif len(cards) == 1:
            draw_first(canvas, cards[0], _ADD, self.now)
        else:
            draw_grid(canvas, cards, mode.seats[-1], _ADD)

    def _card(self, number: int, seat: _Seat) -> Card:
        t, palette, several = self.ctx.t, self.ctx.palette, len(self._seats) > 1
        player, draft = self._meant(seat), seat.draft
        name, tag, _ = self._directory.shown(player or seat.player)
        if draft.text and not (player and tag):
            name, tag = draft.name or "…", ""
        piece = self._game.seat_art(palette, number) if self._game.seat_art else None
        animal = animal_of(f"{name} {tag}") if player else None
        keys = self.keys().items()
        return Card(
            animal or piece or face(palette.buttons[number]),
            t("names.start.seat", number=number + 1) if several or self._crowd else t("names.start.you"),
            name,
            tag,
            self._note(seat),
            palette.bad if draft.refusal else MUTED,
            active=seat is self._active and several and (self._crowd or self._keyboard_used),
            typing=bool(draft.text),
            offset=draft.shake,
            piece=piece if animal else None,
            button=next((button for button, key in keys if key.id == f"name{number + 1}"), None),
        )

    def _note(self, seat: _Seat) -> str:
        t, player, name = self.ctx.t, self._meant(seat), seat.draft.name
        if seat.draft.refusal:
            return t.say(seat.draft.refusal)
        if player is None:
            waits = fold(name) and self._directory.needs_approval(name)
            return t("names.start.will_wait", alias=seat.nickname.name) if waits else ""
        if not player.approved:
            return t("names.start.waits")
        if self._is_known(player):
            return t(
                "names.start.welcome_back" if self.ctx.records.games_of(player.id) else "names.start.welcome"
            )
        if player.origin == "nickname":
            return "" if self._crowd and len(self._seats) > 1 else t("names.start.nickname")
        return t("names.start.remember")

    def _go_keys(self) -> dict[int, Key]:
        t = self.ctx.t
        keys = {GO: Key("go", t("app.go"), partial(self._go, self._mode), icons.PLAY, main=True)}
        for button, (key_id, mode) in zip((GO, _OTHER_START), self._starts.items(), strict=False):
            label, main = t(f"{self._game.id}.starts.{key_id}"), button == GO
            keys[button] = Key(key_id, label, partial(self._go, mode), icons.PLAY if main else mode.art, main)
        return keys

    def _seat_keys(self, seat: _Seat) -> tuple[Key, Key]:
        t, number = self.ctx.t, self._seats.index(seat) + 1
        label = t("names.start.find" if self.ctx.name_policy == "nicknames" else "names.start.name")
        name = Key(f"name{number}", label, partial(self._ask, seat), icons.PENCIL)
        player = self._meant(seat)
        if player and self._is_known(player) and player.origin != "nickname":
            other = t("names.classes.not_mine" if player.school_class else "names.start.another")
            return name, Key(f"another{number}", other, partial(self._another, seat, player))
        return name, Key(f"dice{number}", t("names.start.dice"), partial(self._roll, seat), DICE)

    def _is_known(self, player: Player) -> bool:
        return self.ctx.records.player(player.id) is not None

    def _others(self, seat: _Seat) -> list[Player]:
        return [other.player for other in self._seats if other is not seat]

    def _new_nickname(self) -> Player:
        return self._directory.new_nickname([seat.nickname for seat in self._seats])

    def _add_seat(self) -> None:
        nickname = self._new_nickname()
        self._active = _Seat(nickname, nickname, Draft(self))
        self._seats.append(self._active)

    def _remove_seat(self) -> None:
        number = self._seats.index(self._active)
        del self._seats[number]
        self._active = self._seats[min(number, len(self._seats) - 1)]

    def _advance(self) -> None:
        following = self._seats[(self._seats.index(self._active) + 1) % len(self._seats)]
        self._settle(self._active, lambda: setattr(self, "_active", following))

    def _roll(self, seat: _Seat) -> None:
        seat.nickname = self._new_nickname()
        seat.take(seat.nickname)

    def _ask(self, seat: _Seat) -> None:
        self._active = seat
        self.ctx.push(AskName(self.ctx, seat.take, beside=self._others(seat), alias=seat.nickname.name))

    def _another(self, seat: _Seat, known: Player) -> None:
        if self._directory.is_veiled(known) and not seat.draft.text:
            self._roll(seat)  # Whoever picked the alias may not know the name behind it.
        else:
            seat.take(self._resolver(seat).newcomer(seat.draft.name or without_initial(known.name)))

    def _resolver(self, seat: _Seat) -> Resolver:
        return Resolver(self.ctx, self._directory, beside=self._others(seat), alias=seat.nickname.name)

    def _meant(self, seat: _Seat) -> Player | None:
        """Returns who would play on the seat, or None while a draft names nobody for certain."""
        return self._resolver(seat).only_match(seat.draft.name) if seat.draft.text else seat.player

    def _redraft(self, text: str) -> None:
        seat, self._keyboard_used = self._active, True
        seat.take(seat.nickname)
        seat.draft.write(text)

    def _settle(self, seat: _Seat, then: Callable[[], None]) -> None:
        """Turns a draft into a player. `then` is skipped after a refusal or an unanswered question."""

        def take(player: Player) -> None:
            return_to(self)
            seat.take(player)
            then()

        resolver, name = self._resolver(seat), seat.draft.name
        if not name:
            take(seat.player)
        elif not seat.draft.passes(resolver.objection(name)):
            self._active = seat
        elif known := resolver.only_match(name):  # The card has shown this player, so nobody is asked.
            take(known)
        else:
            resolver.resolve(name, take)

    def _go(self, mode: Mode) -> None:
        for seat in self._seats:
            if seat.draft.text:
                self._settle(seat, partial(self._go, mode))
                return
        players = [seat.player for seat in self._seats]
        self.ctx.records.add(*(player for player in players if not self._is_known(player)))
        self.ctx.go(BeforeGame(Match.new(self.ctx, self._game, mode, tuple(player.id for player in players))))


def start_easiest(ctx: Context, game: Game) -> None:
    ctx.push(Start(ctx, game, game.easiest(ctx.records)))
