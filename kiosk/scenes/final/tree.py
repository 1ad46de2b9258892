"""The bracket of a final, and the matches that the attract screen offers from it.

Eight players fit a screen. Of a larger bracket, the part with the next game is shown.
"""

from typing import NamedTuple, cast

from kiosk.event.final import Bracket, Final, Pair, Tie, latest_final, open_final
from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.match import Match
from kiosk.records.model import Begin, Release
from kiosk.ui import decorations, icons, widgets
from kiosk.ui.animals import animal_of_player
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box, wave
from kiosk.ui.leds import Leds
from kiosk.ui.theme import CARD, CARD_DIM, CARD_LIT, GOLD, MUTED, TEXT

_GAP, _LINE = 28, 4
_CUP_WIDTH = 200
_TALLEST_TIE = 150
_ROUNDS_SHOWN = 3
_LED_CYCLE, _LED_TREE_SECONDS = 24, 3


class _Part(NamedTuple):
    rounds: list[tuple[Tie, ...]]
    first_round: int
    number: int
    """Counted from 0, among the `parts` that these rounds have."""
    parts: int


def name(ctx: Context, player: str) -> str:
    owner = ctx.records.owner_of(player)
    return ctx.records.name_of(owner) if ctx.records.player(owner) else ctx.t("final.gone")


class Tree(NamedTuple):
    """The picture of a bracket. Without a `final`, it is one that has not begun."""

    ctx: Context
    bracket: Bracket
    final: Final | None = None
    due: Tie | None = None
    """The tie that is marked and announced."""

    def draw(self, canvas: Canvas, bottom: float, now: float, turns: int = 0) -> None:
        """Draws a whole page down to `bottom`. A large bracket is shown `turns` parts further on."""
        ctx, bracket, final, due = self
        t, part = ctx.t, self._part(turns)
        stage = bracket.name_of_round(due) if due else bracket.round_name(0)
        title = t("final.of_board", game=t(f"{self._game.id}.title"), board=stage)
        if final and (final.play_off or not due):
            title = t.say(final.title)
        widgets.heading(canvas, title, ctx.settings.event)
        box = Box(48, 98, 1184, bottom - 178)
        width = (box.w - _CUP_WIDTH) / len(part.rounds) - _GAP
        height = min(_TALLEST_TIE, box.h / len(part.rounds[0]) - 10)
        playing = final.under_way if final else []
        for number, ties in enumerate(part.rounds):
            pitch = box.h / len(ties)
            for place, tie in enumerate(ties):
                x, y = box.x + number * (width + _GAP), box.y + (place + 0.5) * pitch
                card = Box(x, y - height / 2, width, height)
                _draw_path(canvas, card, 0 if len(ties) == 1 else pitch / 2 * (-1) ** place, tie)
                self._draw_tie(canvas, tie, card, opening=part.first_round + number == 0)
                if tie is due:
                    canvas.panel(card, canvas.palette.good, 16, border=4)
                elif tie.pair in playing:
                    canvas.panel(card, GOLD, 16, border=4)
        cup = Box(box.right - _CUP_WIDTH, box.cy - 80, _CUP_WIDTH, 260)
        if part.parts == 1:
            _draw_cup(canvas, ctx, bracket, cup, now)
        else:
            _draw_way_on(canvas, bracket, part, cup)
        words = self._announcement()
        canvas.text(words, Box(48, bottom - 81, 1184, 46), 36, canvas.palette.good, lines=2)
        if playing:  # Says what the golden frames mean.
            key = Box(box.right - _CUP_WIDTH, box.y, _CUP_WIDTH, 44)
            canvas.panel(key, GOLD, 16, border=4)
            canvas.text(t("final.playing"), key.inset(12, 4), 26, GOLD)
        if bracket.champion:
            decorations.confetti(canvas, now)
        else:
            rule = t("final.play_off.rule" if final and not self._game.final_mode else "final.rule")
            canvas.text(rule, Box(48, bottom - 32, 1184, 32), 24, MUTED, heavy=False)

    def draw_leds(self, leds: Leds, now: float) -> None:
        """First a pyramid that fills up tie by tie, and then who is called."""
        ctx, bracket, _, due = self
        since_tree = now % _LED_CYCLE - _LED_TREE_SECONDS
        called = [bracket.champion] if bracket.champion else due.pair if due else None
        if since_tree >= 0 and called:
            leds.write(" - ".join(name(ctx, player) for player in called), since_tree, GOLD)
        elif bracket.champion:
            leds.fireworks(now % _LED_CYCLE)
        else:
            rounds = self._part(0).rounds
            storey = max(1, (leds.height + 1) // len(rounds))
            for number, ties in enumerate(rounds):
                span, floor = (leds.width + 1) // len(ties), leds.height - number * storey
                for place, tie in enumerate(ties):
                    filled = tie.settled or (tie is due and now % 1 < 0.5)
                    height = max(1, storey - 1) if filled else 1
                    color = (
                        GOLD if tie.settled else leds.palette.good if tie is due else leds.palette.button(5)
                    )
                    leds.rect(place * span, floor - height, max(1, span - 1), height, color)

    @property
    def _game(self) -> Game:
        return self.ctx.game(self.final.game) if self.final else self.ctx.final_game or self.ctx.games[0]

    def _part(self, turns: int) -> _Part:
        _, bracket, final, due = self
        focus = due or (next(iter(bracket.playable), bracket.ties[-1]) if final else bracket.ties[0])
        own_round = bracket.round_of(focus)
        first = max(0, min(own_round, len(bracket.rounds) - _ROUNDS_SHOWN))
        rounds = bracket.rounds[first : first + _ROUNDS_SHOWN]
        parts, ties = len(rounds[-1]), bracket.rounds[own_round]
        number = (ties.index(focus) * parts // len(ties) + turns) % parts
        own = [ties[len(ties) * number // parts : len(ties) * (number + 1) // parts] for ties in rounds]
        return _Part(own, first, number, parts)

    def _announcement(self) -> str:
        (ctx, bracket, final, due), t = self, self.ctx.t
        if bracket.champion:
            won = "final.play_off.champion" if final and final.play_off else "final.champion"
            return t(won, name=name(ctx, bracket.champion))
        if not (due and due.pair and due.beginner):
            return t("final.all_playing") if final and final.under_way else ""
        if final and not self._game.final_mode:
            return t("final.play_off.next", name=name(ctx, final.next_up(due)))
        first, second = (name(ctx, player) for player in due.pair)
        stage = t("final.replay") if due.draws else bracket.name_of_round(due)
        return t("final.call", stage=stage, first=first, second=second, beginner=name(ctx, due.beginner))

    def _draw_tie(self, canvas: Canvas, tie: Tie, card: Box, *, opening: bool) -> None:
        ctx, bracket, final, _ = self
        canvas.panel(card, CARD if any(tie.sides) else CARD_DIM, 16)
        canvas.panel(Box.around(card.cx, card.cy, card.w - 24, 2), CARD_LIT, 0)
        unit = card.h / 2
        for line, player in enumerate(tie.sides):
            row = card.strip(line * unit, unit, 8)
            words = Box(row.x + unit * 0.7, row.y, row.w - unit * 1.4, unit)
            mark = Box.around(row.right - unit * 0.36, row.cy, unit * 0.56)
            if player is None:
                vacant = ctx.t("final.bye") if opening or tie.settled else "?"
                canvas.text(vacant, words, unit * 0.52, MUTED, "left", heavy=False)
                continue
            seed = str(bracket.seeds.index(player) + 1)
            canvas.text(seed, row._replace(w=unit * 0.62), unit * 0.46, MUTED, heavy=False)
            beaten = player in tie.losers
            shown = ctx.t.say(final.label(ctx.records, player)) if final else name(ctx, player)
            if animal := animal_of_player(ctx.records, ctx.records.owner_of(player)):
                side = round(unit * 0.8)
                canvas.sprite(animal, Box(words.x, words.cy - side / 2, side, side), 0.5 if beaten else 1)
                words = Box(words.x + unit * 0.9, words.y, words.w - unit * 0.9, words.h)
            canvas.text(
                shown, words, unit * 0.66, MUTED if beaten else TEXT, "left", heavy=not beaten, lines=2
            )
            if player == tie.winner:
                canvas.sprite(icons.tick(GOLD), mark)
            elif final and not tie.settled and player in final.to_beat:
                canvas.text(str(final.to_beat[player]), mark.inset(-unit * 0.1), unit * 0.56, GOLD)
            elif tie.pair and not tie.settled and (disc := self._game.seat_art):
                canvas.sprite(disc(canvas.palette, tie.pair.index(player)), mark)


def _draw_cup(canvas: Canvas, ctx: Context, bracket: Bracket, box: Box, now: float) -> None:
    champion = bracket.champion
    hop = round(10 * wave(now, 1.2)) if champion else 0
    canvas.sprite(icons.TROPHY, Box.around(box.cx, box.y + 80 - hop, 170))
    if champion:
        canvas.text(name(ctx, champion), box.strip(168, 92), 48, GOLD, lines=3)
        if animal := animal_of_player(ctx.records, champion):
            canvas.sprite(animal, Box.around(box.cx, box.y + 54 - hop, 72))


def _draw_way_on(canvas: Canvas, bracket: Bracket, part: _Part, box: Box) -> None:
    """In place of the cup: the round into which this part leads."""
    t, card = canvas.t, box.strip(10, 140)
    canvas.panel(card, CARD_DIM, 16)
    canvas.text(
        t.say(bracket.round_name(part.first_round + _ROUNDS_SHOWN)), card.inset(10), 34, GOLD, lines=2
    )
    canvas.text(t("final.part", number=part.number + 1, parts=part.parts), box.strip(160, 40), 28, MUTED)


def _draw_path(canvas: Canvas, card: Box, drop: float, tie: Tie) -> None:
    """The winner's way to the next round, which is `drop` further down."""
    color, bend = GOLD if tie.winner else CARD_LIT, card.right + _GAP / 2
    canvas.panel(Box.around(bend - _GAP / 4, card.cy, _GAP / 2, _LINE), color, 0)
    canvas.panel(Box.around(bend, card.cy + drop / 2, _LINE, abs(drop) + _LINE), color, 0)
    if tie.winner or drop >= 0:  # The lower path must not paint over a golden upper one.
        canvas.panel(Box.around(bend + _GAP / 4, card.cy + drop, _GAP / 2, _LINE), color, 0)


_OCCASION = "final"
_OWN_GAME = "game-of-final"
"""The key under which a station remembers the game that it has begun."""


def is_overtaken(match: Match) -> bool:
    """Whether this is a game of a final that no longer needs it."""
    if match.occasion != _OCCASION:
        return False
    final = open_final(match.ctx.records)
    return final is None or final.begun.get(match.id) not in [tie.pair for tie in final.bracket.playable]


def release_dropped_game(ctx: Context, interrupted: Match | None) -> None:
    """For the waiting screen. If this station's game was left unfinished, others may offer its pair again."""
    own = ctx.records.local.get(_OWN_GAME)
    if own is None or (interrupted and interrupted.id == own):
        return
    final = latest_final(ctx.records)
    if final and own in final.unfinished:
        ctx.records.add(Release(final=final.id, result=own))
    ctx.records.set_local(_OWN_GAME, None)


def consequence(match: Match) -> str:
    """What a finished game means for the final, if it was one of its games."""
    final, t = open_final(match.ctx.records), match.ctx.t
    if final is None or match.id not in final.begun:
        return ""
    tie = next((tie for tie in final.bracket.ties if tie.pair == final.begun[match.id]), None)
    if tie and not tie.settled and final.to_beat.keys() & {*tie.sides}:
        return t("final.play_off.next", name=name(match.ctx, final.next_up(tie)))
    if tie is None or tie.winner is None:
        return t("final.once_more") if tie and not tie.settled else ""
    champion = "play_off.champion" if final.play_off else "champion"
    key = champion if tie.winner == final.bracket.champion else "goes_on"
    return t(f"final.{key}", name=name(match.ctx, tie.winner))


def offered_final(ctx: Context) -> Final | None:
    """Returns the open final, unless this station does not offer its game."""
    final = open_final(ctx.records)
    return final if final and any(game.id == final.game for game in ctx.offered) else None


def ties_to_offer(final: Final, interrupted: Match | None) -> list[Tie]:
    """Returns the tie of the interrupted match, or else those that no station is playing."""
    ties, playing = final.bracket.playable, final.under_way
    own = [tie for tie in ties if interrupted and tie.pair == final.begun.get(interrupted.id)]
    return own or [tie for tie in ties if tie.pair not in playing]


def begin(ctx: Context, final: Final, tie: Tie) -> None:
    game, pair = ctx.game(final.game), cast(Pair, tie.pair)
    mode, first = game.mode(final.mode), final.next_up(tie)
    players = pair if len(pair) in mode.seats else (first,)
    match = Match.new(ctx, game, mode, players, first=players.index(first), occasion=_OCCASION)
    ctx.records.set_local(_OWN_GAME, match.id)
    ctx.records.add(Begin(final=final.id, pair=pair, result=match.id))
    match.unrank()  # Or the finalists would get games for the totals that nobody else can have.
    match.open()
