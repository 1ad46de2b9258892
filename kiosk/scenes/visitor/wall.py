"""The wall of the latest faces, on which a child who comes back finds herself without reading."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from kiosk.event.names.directory import Directory
from kiosk.framework.context import Context
from kiosk.framework.menus import opener, page_of
from kiosk.framework.scene import BACK, GO, Key, Keys, Scene, back_key
from kiosk.records.model import Player
from kiosk.scenes.visitor.naming.spell import ONWARD
from kiosk.ui import icons, widgets
from kiosk.ui.animals import animal_of, animal_of_player
from kiosk.ui.art import Art, art, circle
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import key_centre
from kiosk.ui.theme import CARD, CARD_LIT, MUTED, NIGHT, STANDARD

_COLUMNS, _IN_A_COLUMN = 5, 6
_PAGE = _COLUMNS * _IN_A_COLUMN
_UNLIKE = 2 * _PAGE  # There are about 165 faces, so they cannot differ all day.
_TRIES = 40

FACES = art(
    *(
        shape
        for (x, y), color in zip(((25, 25), (75, 25), (25, 75), (75, 75)), STANDARD.buttons, strict=False)
        for shape in (circle(x, y, 24, color), circle(x - 8, y - 3, 4, NIGHT), circle(x + 8, y - 3, 4, NIGHT))
    )
)


def latest_players(ctx: Context) -> Iterator[Player]:
    """Yields those who have played, the latest first. Pupils who have not stay private."""
    return (player for player in ctx.records.players() if ctx.records.games_of(player.id))


def _kind(animal: Art | None) -> object:
    """Returns an animal without its first shape, which is only the ground."""
    return animal and animal.shapes[1:]


def new_face(ctx: Context, directory: Directory, beside: Sequence[Player] = ()) -> Player:
    """Makes a nickname without storing it.

    A child remembers her animal rather than its ground. So it is an animal that nobody `beside` her or on the
    wall's first page has, or failing that at least a face that the first pages lack.
    """
    faces = [animal_of_player(ctx.records, player.id) for player in islice(latest_players(ctx), _UNLIKE)]
    neighbours = [_kind(animal_of(player.name)) for player in beside]
    kinds = list(map(_kind, faces[:_PAGE]))
    tried = {}
    for _ in range(_TRIES):  # A school's own language may have only a few animals.
        player = directory.new_nickname(beside)
        animal = animal_of(player.name)
        clashes = _kind(animal) in neighbours, animal in faces, _kind(animal) in kinds
        tried[clashes] = player
        if not any(clashes):
            break
    return tried[min(tried)]


class Wall(Scene):
    """One press picks a column. Its faces then spread over the buttons, and the next press picks one."""

    name = "wall"

    def __init__(self, ctx: Context, players: Sequence[str], on_done: Callable[[Player], None]) -> None:
        """It stays open until `on_done` closes it."""
        super().__init__(ctx)
        self._players = players
        self._on_done = on_done
        self._is_spread = len(players) <= _IN_A_COLUMN

    def keys(self) -> Keys:
        ctx, keys = self.ctx, {}
        for button, players in self._shown().items():
            if self._is_spread:
                name, animal = ctx.records.name_of(players[0]), animal_of_player(ctx.records, players[0])
                keys[button] = Key(f"face{button}", name, partial(self._pick, players[0]), animal)
            else:
                keys[button] = Key(
                    f"column{button}", "", opener(Wall, ctx, players, self._on_done), icons.HAND
                )
        if not self._players:
            keys[GO] = Key("continue", ctx.t("app.go"), ctx.pop, icons.PLAY, main=True)
        if len(self._players) > _PAGE:
            keys[ONWARD] = Key("more", ctx.t("app.more"), self.turn, icons.NEXT)
        return keys | {BACK: back_key(ctx)}

    def draw(self, canvas: Canvas) -> None:
        t, canvas.page = self.ctx.t, self.turns
        widgets.heading(canvas, t("names.wall.title"), page_of(self._players, _PAGE, self.turns)[1])
        if not self._players:
            canvas.sprite(FACES, Box.around(640, 280, 220))
            canvas.text(t("names.wall.empty"), Box(48, 420, 1184, 80), 44, MUTED)
        rows = len(self._shown().get(1, ()))
        for button, players in self._shown().items():
            card = Box.around(key_centre(button), 340, 167, 460)
            card = card.strip(150, 310) if self._is_spread else card
            canvas.panel(card, CARD_LIT if button == self.ctx.presses.held else CARD, 26)
            canvas.panel(card, canvas.palette.button(button), 26, border=4)
            canvas.target(card, button)
            for row, player in enumerate(players):
                self._draw_player(canvas, card, row, rows, player)

    def _draw_player(self, canvas: Canvas, card: Box, row: int, rows: int, player: str) -> None:
        """A few faces are large. Many zigzag down their column, which leaves each of them more room."""
        name, animal = self.ctx.records.name_of(player), animal_of_player(self.ctx.records, player)
        y, zigzag = card.y + 17 + 426 // rows * (row + 0.5), 34 * (-1) ** row if rows > 4 else 0
        if self._is_spread:
            canvas.sprite(animal or icons.face(MUTED), Box.around(card.cx, card.y + 94, 148))
            canvas.text(name, card.strip(176, 120, 10), 32, lines=4)
        elif animal:
            canvas.sprite(animal, Box.around(card.cx - zigzag, y, 82 if zigzag else min(148, 408 // rows)))
        else:  # A name that a helper has entered comes without an animal.
            canvas.text(name, Box.around(card.cx, y, card.w - 20, 56), 26, lines=2)

    def _shown(self) -> dict[int, Sequence[str]]:
        """Returns the players over each button."""
        page = page_of(self._players, _PAGE, self.turns)[0]
        columns = len(page) if self._is_spread else min(_COLUMNS, len(page))
        return {n + 1: page[n::columns] for n in range(columns)}

    def _pick(self, player_id: str) -> None:
        if player := self.ctx.records.player(player_id):
            self._on_done(player)
        else:  # The organiser has erased her meanwhile.
            self.ctx.pop()
