"""Draws a bracket: the rounds from left to right, and the cup at the end."""

from kiosk.event.tournament.bracket import Bracket, Tie
from kiosk.event.tournament.state import GAME
from kiosk.framework.context import Context
from kiosk.ui import decorations, icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_DIM, CARD_LIT, GOLD, MUTED, TEXT

_GAP, _LINE = 28, 4
_CUP_WIDTH = 200
_TALLEST_TIE = 150
_LED_CYCLE, _LED_TREE_SECONDS = 24, 3


def name(ctx: Context, player: str) -> str:
    return ctx.records.name_of(ctx.records.owner_of(player))


def draw_bracket(
    canvas: Canvas, ctx: Context, bracket: Bracket, due: Tie | None, bottom: float, now: float
) -> None:
    """A whole page down to `bottom`, with the tie that is `due` marked and announced."""
    t = ctx.t
    widgets.heading(canvas, t("final.title", game=t(f"{GAME}.title")), ctx.settings.event)
    box = Box(48, 98, 1184, bottom - 178)
    width = (box.w - _CUP_WIDTH) / len(bracket.rounds) - _GAP
    height = min(_TALLEST_TIE, box.h / len(bracket.rounds[0]) - 10)
    for number, ties in enumerate(bracket.rounds):
        pitch = box.h / len(ties)
        for place, tie in enumerate(ties):
            x, y = box.x + number * (width + _GAP), box.y + (place + 0.5) * pitch
            card = Box(x, y - height / 2, width, height)
            _draw_path(canvas, card, 0 if len(ties) == 1 else pitch / 2 * (-1) ** place, tie)
            _draw_tie(canvas, ctx, bracket, tie, card, opening=number == 0)
            if tie is due:
                canvas.panel(card, canvas.palette.good, 16, border=4)
    _draw_cup(canvas, ctx, bracket, Box(box.right - _CUP_WIDTH, box.cy - 80, _CUP_WIDTH, 260), now)
    canvas.text(
        _announcement(ctx, bracket, due), Box(48, bottom - 78, 1184, 46), 36, canvas.palette.good, lines=2
    )
    if bracket.champion:
        decorations.confetti(canvas, now)
    else:
        canvas.text(t("final.rule"), Box(48, bottom - 32, 1184, 32), 24, MUTED, heavy=False)


def draw_bracket_leds(leds: Leds, ctx: Context, bracket: Bracket, due: Tie | None, now: float) -> None:
    """First a pyramid that fills up tie by tie, and then who is called."""
    since_tree = now % _LED_CYCLE - _LED_TREE_SECONDS
    called = [bracket.champion] if bracket.champion else due.pair if due else None
    if since_tree >= 0 and called:
        leds.write(" - ".join(name(ctx, player) for player in called), since_tree, GOLD)
    elif bracket.champion:
        leds.fireworks(now % _LED_CYCLE)
    else:
        storey = max(1, (leds.height + 1) // len(bracket.rounds))
        for number, ties in enumerate(bracket.rounds):
            span, floor = (leds.width + 1) // len(ties), leds.height - number * storey
            for place, tie in enumerate(ties):
                filled = tie.settled or (tie is due and now % 1 < 0.5)
                height = max(1, storey - 1) if filled else 1
                color = GOLD if tie.settled else leds.palette.good if tie is due else leds.palette.button(5)
                leds.rect(place * span, floor - height, max(1, span - 1), height, color)


def _announcement(ctx: Context, bracket: Bracket, due: Tie | None) -> str:
    t = ctx.t
    if bracket.champion:
        return t("final.champion", name=name(ctx, bracket.champion))
    if not (due and due.pair and due.beginner):
        return ""
    number = next(n for n, ties in enumerate(bracket.rounds) if due in ties)
    first, second = (name(ctx, player) for player in due.pair)
    stage = t("final.replay") if due.draws else bracket.round_name(number)
    return t("final.call", stage=stage, first=first, second=second, beginner=name(ctx, due.beginner))


def _draw_path(canvas: Canvas, card: Box, drop: float, tie: Tie) -> None:
    """The winner's way to the next round, which is `drop` further down."""
    color, bend = GOLD if tie.winner else CARD_LIT, card.right + _GAP / 2
    canvas.panel(Box.around(bend - _GAP / 4, card.cy, _GAP / 2, _LINE), color, 0)
    canvas.panel(Box.around(bend, card.cy + drop / 2, _LINE, abs(drop) + _LINE), color, 0)
    if tie.winner or drop >= 0:  # The lower path must not paint over a golden upper one.
        canvas.panel(Box.around(bend + _GAP / 4, card.cy + drop, _GAP / 2, _LINE), color, 0)


def _draw_tie(canvas: Canvas, ctx: Context, bracket: Bracket, tie: Tie, card: Box, *, opening: bool) -> None:
    canvas.panel(card, CARD if any(tie.sides) else CARD_DIM, 16)
    canvas.panel(Box.around(card.cx, card.cy, card.w - 24, 2), CARD_LIT, 0)
    unit = card.h / 2
    for side, player in enumerate(tie.sides):
        row = card.strip(side * unit, unit, 8)
        words = Box(row.x + unit * 0.7, row.y, row.w - unit * 1.4, unit)
        mark = Box.around(row.right - unit * 0.36, row.cy, unit * 0.56)
        if player is None:
            vacant = ctx.t("final.bye") if opening or tie.settled else "?"
            canvas.text(vacant, words, unit * 0.52, MUTED, "left", heavy=False)
            continue
        seed = str(bracket.seeds.index(player) + 1)
        canvas.text(seed, row._replace(w=unit * 0.62), unit * 0.46, MUTED, heavy=False)
        beaten = player in tie.losers
        shown = (
            ctx.t("final.left", name=name(ctx, player)) if beaten and not tie.played else name(ctx, player)
        )
        canvas.text(shown, words, unit * 0.66, MUTED if beaten else TEXT, "left", heavy=not beaten, lines=2)
        if player == tie.winner:
            canvas.sprite(icons.tick(GOLD), mark)
        elif tie.pair and not tie.settled and (disc := ctx.game(GAME).seat_art):
            canvas.sprite(disc(canvas.palette, tie.pair.index(player)), mark)


def _draw_cup(canvas: Canvas, ctx: Context, bracket: Bracket, box: Box, now: float) -> None:
    champion = bracket.champion
    hop = round(10 * wave(now, 1.2)) if champion else 0
    canvas.sprite(icons.TROPHY, Box.around(box.cx, box.y + 80 - hop, 170))
    if champion:
        canvas.text(name(ctx, champion), box.strip(168, 92), 48, GOLD, lines=3)
