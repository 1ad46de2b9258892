"""The start page: who plays. It comes filled in, so that one press is enough."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kiosk.config.direction import isolated
from kiosk.event.names.spelling import fold, without_initial
from kiosk.framework.context import Context
from kiosk.framework.game import Game, Mode
from kiosk.framework.match import Match, matches_aside
from kiosk.framework.menus import Choice, pick
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, back_key
from kiosk.records.model import Claim, Player
from kiosk.scenes.visitor.cards import Card, achievements, draw_cards, draw_grid, strongest_beaten
from kiosk.scenes.visitor.leaderboard import BeforeGame, switch_keys
from kiosk.scenes.visitor.naming.ask import AskName, Resolver
from kiosk.scenes.visitor.naming.spell import Draft, directory_for
from kiosk.scenes.visitor.wall import FACES, Wall, latest_players, new_face
from kiosk.ui import icons, widgets
from kiosk.ui.animals import animal_of, animal_of_player, first_nicknames
from kiosk.ui.art import Art
from kiosk.ui.canvas import Canvas
from kiosk.ui.theme import MUTED

_ADD, _OTHER_START, _TOGETHER = 5, 6, 3
_SEATS_IN_QUEUE = 2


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
        self._mode = self._chosen = mode
        """A child who comes back gets her next opponent instead of the chosen one."""
        self._starts = game.starts_at(ctx.records)
        self._put_aside = matches_aside(ctx, game)
        self._directory = directory_for(self)
        self._crowd = mode.seats[-1] > 2
        """With more than two seats, the keys belong to the active one."""
        self._places = min(mode.seats[-1], _SEATS_IN_QUEUE) if ctx.settings.queue else mode.seats[-1]
        self._seats: list[_Seat] = []
        for _ in range(mode.seats.start):
            self._add_seat()
        self._active = self._seats[0]
        self._keyboard_used = False

    def keys(self) -> Keys:
        turned = self.turns % 2
        keys = {button: key for button, key in self._go_keys().items() if button == GO or not turned}
        keys[BACK] = back_key(self.ctx)
        if len(self._seats) < self._places and not turned:
            keys[_ADD] = Key("add", self.ctx.t("names.start.add"), self._add_seat, icons.PLUS)
        return keys | (self._crowd_keys() if self._crowd else self._pair_keys())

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
        aside = t("names.start.type") if may_type else t(f"{game.id}.title")
        options = " · ".join(key.label for key in self._switch_keys())
        widgets.heading(canvas, t("names.start.title"), options or aside)
        cards = [self._card(number, seat) for number, seat in enumerate(self._seats)]
        if mode.computer and not self._crowd:
            name, about = (mode.text(t, game.id, part) for part in ("name", "about"))
            cards.append(Card(mode.art, t("names.start.computer"), name, note=about, stars=mode.stars))
        if self._crowd and len(cards) > 1:
            draw_grid(canvas, cards, max(len(cards), self._places), _ADD)
        else:
            draw_cards(canvas, cards, _ADD if self._crowd else None, self.now)

    def _card(self, number: int, seat: _Seat) -> Card:
        t, palette, several = self.ctx.t, self.ctx.palette, len(self._seats) > 1
        player, draft = self._meant(seat), seat.draft
        name, tag, _ = self._directory.shown(player or seat.player)
        if draft.text and not (player and tag):
            name, tag = draft.name or "…", ""
        piece = self._game.seat_art(palette, number) if self._game.seat_art else None
        animal = self._animal(seat, player)
        role = t("names.start.seat", number=number + 1) if several or self._crowd else t("names.start.you")
        back = player if player and self.ctx.records.games_of(player.id) else None
        achieved = list(achievements(self.ctx, back.id)) if back and not draft.refusal else []
        return Card(
            animal or piece or icons.face(palette.buttons[number]),
            t("names.start.welcome_back") if back else role,
            name,
            tag,
            self._note(seat),
            palette.bad if draft.refusal else MUTED,
            active=seat is self._active and several and (self._crowd or self._keyboard_used),
            typing=bool(draft.text),
            offset=draft.shake,
            piece=piece if animal else None,
            achieved=achieved,
        )

    def _animal(self, seat: _Seat, player: Player | None) -> Art | None:
        """A child keeps the animal of the seat's nickname, unless she has one from an earlier game."""
        if player and self._is_known(player) and not self._has_no_animal(player):
            return animal_of_player(self.ctx.records, player.id)
        return animal_of(seat.nickname.name)

    def _has_no_animal(self, player: Player) -> bool:
        """Whether this is a pupil from the class list who comes for the first time."""
        records = self.ctx.records
        return player.origin == "class" and not (
            records.games_of(player.id) or player.id in first_nicknames(records)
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
        if player.origin == "nickname":
            return "" if self._crowd and len(self._seats) > 1 else t("names.start.nickname")
        return t("names.start.welcome" if self._is_known(player) else "names.start.remember")

    def _go_keys(self) -> dict[int, Key]:
        t = self.ctx.t
        keys = {GO: Key("go", t("app.go"), partial(self._go, self._mode), icons.PLAY, main=True)}
        for place, (key_id, mode) in enumerate(self._starts.items()):
            button = _TOGETHER if mode.join else _OTHER_START if place else GO
            label, main = t(f"{self._game.id}.starts.{key_id}"), button == GO
            action = partial(self._go, self._mode if main else mode)
            keys[button] = Key(key_id, label, action, icons.PLAY if main else mode.art, main)
        return keys

    def _pair_keys(self) -> dict[int, Key]:
        keys = {3: self._resume_key() or self._wall_key()}
        for button, seat in zip((1, 5), self._seats, strict=False):
            keys |= {b: key for b, key in enumerate(self._seat_keys(seat), start=button) if key}
        if self._mode is not (chosen := self._chosen):
            name = chosen.text(self.ctx.t, self._game.id, "name")
            keys[6] = Key(chosen.id, name, partial(self._switch, chosen), chosen.art)
        return keys

    def _crowd_keys(self) -> dict[int, Key]:
        """A crowd needs more keys than there are buttons, so button 2 turns to the rarer ones and back."""
        t, seats = self.ctx.t, self._seats
        name, dice = self._seat_keys(self._active)
        first, *rarer = filter(None, (self._resume_key(), self._wall_key(), name, dice))
        more = Key("more", t("app.more"), self.turn, icons.NEXT)
        if self.turns % 2:
            shown = *zip((1, 3), rarer, strict=False), *zip((5, 6), self._switch_keys(), strict=False)
            return {2: more, **dict(shown), BACK: Key("back", t("app.back"), self.turn, icons.BACK)}
        keys = {1: first, 2: more}
        if len(seats) > 1:
            keys[3] = Key("next", t("names.start.next"), self._advance, icons.NEXT)
        if len(seats) - 1 in self._mode.seats:
            remove = Key("remove", t("names.start.remove"), self._remove_seat, icons.MINUS)
            keys[BACK if _OTHER_START in self._go_keys() else _OTHER_START] = remove
        return keys

    def _switch_keys(self) -> list[Key]:
        return switch_keys(self.ctx, self._game, self._mode, self._switch)

    def _resume_key(self) -> Key | None:
        ctx, lines = self.ctx, []
        for number, match in enumerate(self._put_aside, start=1):
            seats = range(len(match.players))
            first, *others = (isolated(match.name(seat)) for seat in seats)
            animals = [match.animal(seat) for seat in seats]
            lines.append(Choice(f"game{number}", first, " · ".join(others), match.open, animals=animals))
        ask = partial(pick, ctx, "put_aside", "app.resume", lines)
        return Key("resume", ctx.t("app.resume"), ask, icons.AGAIN) if lines else None

    def _wall_key(self) -> Key:
        """Of two friends who both come back, the second gets the seat that still has its nickname."""
        free = (seat for seat in self._seats if seat.player is seat.nickname and not seat.draft.text)
        seat = self._active if self._crowd else next(free, self._active)
        return Key("been_here", self.ctx.t("names.start.find"), partial(self._open_wall, seat), FACES)

    def _seat_keys(self, seat: _Seat) -> tuple[Key | None, Key]:
        t, number = self.ctx.t, self._seats.index(seat) + 1
        name = Key(f"name{number}", t("names.start.name"), partial(self._ask, seat), icons.PENCIL)
        if self.ctx.name_policy == "nicknames":
            name = Key(name.id, t("names.start.find"), partial(self._open_wall, seat), FACES)
        player = self._meant(seat)
        if player and self._is_known(player) and player.origin != "nickname":
            other = t("names.classes.not_mine" if player.school_class else "names.start.another")
            return name, Key(f"another{number}", other, partial(self._another, seat, player))
        dice = Key(f"dice{number}", t("names.start.dice"), partial(self._roll, seat), icons.DICE)
        # A face from the wall takes no name, or anybody could carry off its games.
        return None if player and self.ctx.records.games_of(player.id) else name, dice

    def _is_known(self, player: Player) -> bool:
        return self.ctx.records.player(player.id) is not None

    def _others(self, seat: _Seat) -> list[Player]:
        return [other.player for other in self._seats if other is not seat]

    def _new_nickname(self) -> Player:
        return new_face(self.ctx, self._directory, [seat.nickname for seat in self._seats])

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
        seat.nickname, self._mode = self._new_nickname(), self._chosen
        seat.take(seat.nickname)

    def _ask(self, seat: _Seat) -> None:
        self._active, take = seat, partial(self._welcome, seat)
        self.ctx.push(AskName(self.ctx, take, beside=self._others(seat), alias=seat.nickname.name))

    def _open_wall(self, seat: _Seat) -> None:
        self._active, seated = seat, {player.id for player in self._others(seat)}
        players = [player.id for player in latest_players(self.ctx) if player.id not in seated]
        self.ctx.push(Wall(self.ctx, players, partial(self._welcome, seat)))

    def _welcome(self, seat: _Seat, player: Player) -> None:
        """Seats a player whom the buttons have found, across from the first opponent she has not beaten."""
        self.ctx.return_to(self)
        seat.take(player)
        self._mode, self.turns = self._chosen, 0
        if self._chosen.computer and self._chosen.stars:
            beaten = strongest_beaten(self.ctx, self._game, player.id)
            harder = (mode for mode in self._game.modes if beaten and mode.stars == beaten.stars + 1)
            self._mode = next(harder, self._chosen)

    def _switch(self, mode: Mode) -> None:
        self._mode = self._chosen = mode

    def _another(self, seat: _Seat, known: Player) -> None:
        if self._directory.is_veiled(known) and not seat.draft.text:
            self._roll(seat)  # Whoever picked the alias may not know the name behind it.
        else:
            self._welcome(seat, self._resolver(seat).newcomer(seat.draft.name or without_initial(known.name)))

    def _resolver(self, seat: _Seat) -> Resolver:
        return Resolver(self.ctx, self._directory, beside=self._others(seat), alias=seat.nickname.name)

    def _meant(self, seat: _Seat) -> Player | None:
        """Returns who would play on the seat, or None while a draft names nobody for certain."""
        return self._resolver(seat).only_match(seat.draft.name) if seat.draft.text else seat.player

    def _redraft(self, text: str) -> None:
        seat, self._keyboard_used, self._mode = self._active, True, self._chosen
        seat.take(seat.nickname)
        seat.draft.write(text)

    def _settle(self, seat: _Seat, then: Callable[[], None]) -> None:
        """Turns a draft into a player. `then` is skipped after a refusal or an unanswered question."""

        def take(player: Player) -> None:
            self.ctx.return_to(self)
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
        if mode.join:
            self.ctx.push(mode.join(self.ctx))
            return
        for seat in self._seats:
            if seat.draft.text:
                self._settle(seat, partial(self._go, mode))
                return
        for seat in self._seats:
            self._store(seat)
        players = tuple(seat.player.id for seat in self._seats)
        self.ctx.push(BeforeGame(Match.new(self.ctx, self._game, mode, players)))

    def _store(self, seat: _Seat) -> None:
        """Stores a new player. A pupil from the class list is given the animal that her card has shown."""
        if not self._is_known(seat.player):
            self.ctx.records.add(seat.player)
        elif self._has_no_animal(seat.player):
            nickname = Player(name=seat.nickname.name, origin="nickname")
            self.ctx.records.add(nickname, Claim(player=nickname.id, into=seat.player.id))


def start_afresh(ctx: Context, game: Game, like: Mode | None = None) -> None:
    """Opens the start page for new players. They play `like` the last, but from the foot of the ladder."""
    ctx.home()
    mode = like if like and not (like.stars or game.starts) else game.easiest(ctx.records)
    ctx.push(Start(ctx, game, mode))


def start_easiest(ctx: Context, game: Game) -> None:
    ctx.push(Start(ctx, game, game.easiest(ctx.records)))
