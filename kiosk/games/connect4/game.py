"""Connect Four's entry in the catalogue."""

from collections.abc import Iterator
from functools import partial

from kiosk.api import GUEST, Block, Finding, Game, Match, Mode, Polygon, Stroke, arc, art, circle, theme
from kiosk.games.connect4 import scoring, solver
from kiosk.games.connect4.ending import daily_remark
from kiosk.games.connect4.faces import face
from kiosk.games.connect4.opponents.guests import guest_modes
from kiosk.games.connect4.pictures import disc
from kiosk.games.connect4.scene import Connect4
from kiosk.games.connect4.scoring import UNDEFENDED
from kiosk.games.connect4.shows import STEPS, Demo, picture
from kiosk.games.connect4.solver import engine

_YELLOW, _RED = theme.STANDARD.players
_ICON = art(
    Block(0, 0, 100, 100, 22, theme.BOARD),
    circle(28, 28, 18, theme.NIGHT),
    circle(72, 28, 18, _YELLOW),
    circle(28, 72, 18, _YELLOW),
    circle(72, 72, 18, _RED),
)
_TWO_PEOPLE = art(
    *(
        shape
        for x, color in ((26, _YELLOW), (74, _RED))
        for shape in (
            Polygon(arc(x, 88, 23, -90, 90), color),
            circle(x, 41, 21, color),
            circle(x - 7, 38, 3, theme.NIGHT),
            circle(x + 7, 38, 3, theme.NIGHT),
            Stroke(arc(x, 42, 10, 130, 230), 2.8, theme.NIGHT),
        )
    )
)


def _scene(match: Match) -> Connect4:
    if match.mode.id.startswith(GUEST):
        from kiosk.games.connect4.opponents.guest_scene import GuestScene  # The start need not wait for it.

        return GuestScene(match)
    return Connect4(match)


def _findings() -> Iterator[Finding]:
    in_use, *books = solver.report()
    yield Finding("ok" if engine.COMPILED else "warning", "solver", in_use)
    for message in books:
        yield Finding("warning" if solver.faults() else "ok", "solver", message)


GAME = Game(
    id="connect4",
    art=_ICON,
    modes=(
        Mode(scoring.DUEL, _TWO_PEOPLE, seats=range(2, 3)),
        *(
            Mode(
                mode,
                face(level),
                computer=True,
                daily_remark=partial(daily_remark, mode),
                stars=level,
                happy=face(level, "happy"),
            )
            for mode, level in scoring.LEVEL_OF.items()
        ),
    ),
    boards=(
        scoring.TOTAL,
        scoring.DUELS,
        *scoring.BEST_WINS.values(),
        scoring.LADDER,
        scoring.COMPUTER_LADDER,
    ),
    scores=scoring.scores,
    scene=_scene,
    guests=guest_modes,
    demo=Demo,
    picture=picture,
    seat_art=disc,
    steps=STEPS,
    final_mode=scoring.DUEL,
    findings=_findings,
    doubts=(UNDEFENDED,),
)
