"""Sticks: two players take one, two or three of eleven sticks in turn. Whoever takes the last one wins."""

from functools import partial

from kiosk.api import Block, Board, Box, Ending, Game, Key, Message, Mode, Scene, art, theme, widgets

STICKS = 11
STICK = art(Block(38, 0, 24, 100, 12, theme.GOLD))


def left(moves):
    return STICKS - sum(map(int, moves))


def scores(play):
    if len(play.players) != 2 or set(play.moves) - set("123") or left(play.moves) != 0:
        raise ValueError("this is no finished game of sticks")
    return (0, 1) if (play.first + len(play.moves)) % 2 == 0 else (1, 0)


class Pile:
    """A `Show`. Given a speed, the pile shrinks by itself, which makes a demo."""

    def __init__(self, sticks, speed=0):
        self._count = lambda now: max(0, sticks - int(now * speed))

    def draw(self, canvas, box, now):
        for n in range(self._count(now)):
            canvas.sprite(STICK, Box.around(box.x + box.w * (n + 0.5) / STICKS, box.cy, 140))

    def draw_leds(self, leds, now):
        leds.write(str(self._count(now)), now)


class Sticks(Scene):
    name = "sticks"

    def __init__(self, match):
        super().__init__(match.ctx)
        self.match = match

    def keys(self):
        most = min(3, left(self.match.play.moves))
        return {n: Key(f"take{n}", str(n), partial(self._take, n)) for n in range(1, most + 1)}

    def draw(self, canvas):
        widgets.heading(canvas, canvas.t("sticks.turn", name=self._mover))
        Pile(left(self.match.play.moves)).draw(canvas, Box(140, 140, 1000, 400), self.now)

    def _take(self, count):
        mover, moves = self._mover, self.match.play.moves + str(count)
        if left(moves):
            self.match.save(moves)
        else:
            self.match.finish(moves)
            self.match.show(Ending(Pile(STICKS), Message("sticks.wins", name=mover)))

    @property
    def _mover(self):
        return self.match.live_name((self.match.play.first + len(self.match.play.moves)) % 2)


GAME = Game(
    id="sticks",
    art=STICK,
    modes=(Mode("duel", STICK, seats=range(2, 3)),),
    boards=(Board("sticks", "wins", lambda entries: sum(entry.score for entry in entries)),),
    scores=scores,
    scene=Sticks,
    demo=lambda rng: Pile(STICKS, speed=0.6),
    picture=lambda canvas, box, play, seat: Pile(STICKS).draw(canvas, box, 0),
)
