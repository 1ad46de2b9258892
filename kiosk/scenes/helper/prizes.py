"""The end of the day: the final and its line-up, freezing the ranking, and the prize-giving."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from kiosk.actions.action import DeclaredAction
from kiosk.actions.events import choose
from kiosk.actions.prizes import draw, end, freeze, has_left, is_back, play_off, release, reopen, thaw
from kiosk.config.direction import isolated
from kiosk.config.texts import Message
from kiosk.event.final import Bracket, Final, open_final, to_continue
from kiosk.event.prizes.podiums import (
    Podium,
    best_pupils,
    board_choices,
    class_champions,
    missing_podiums,
    podiums,
    prize_board,
    seeded,
    tie_at_the_cut,
    tie_in_words,
)
from kiosk.event.prizes.staged import doubted, suspicions
from kiosk.framework.context import Context
from kiosk.framework.game import Game
from kiosk.framework.menus import Choice, Page, choice, close_menu, menu, opener, pick
from kiosk.framework.scene import BACK, GO, Key, Keys, back_key
from kiosk.records.boards import Row
from kiosk.records.model import FEWEST_ENTRANTS, MOST_ENTRANTS, Player
from kiosk.scenes.final.podium import Ceremony
from kiosk.scenes.final.tree import Tree, name
from kiosk.scenes.helper.actions import act, line, stay
from kiosk.scenes.helper.names import disqualification, open_player
from kiosk.scenes.visitor.naming.ask import AskName
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import GOLD

_ONE_SCREEN = 8


def _starting(ctx: Context, action: DeclaredAction, **given: object) -> Callable[[], None]:
    """Returns what starts a final and closes the whole menu, so that the waiting screen calls a pair."""

    def started() -> None:
        ctx.sound("great")
        close_menu(ctx)

    return partial(act, ctx, action, given, then=started)


class Lineup(Page):
    name = "helper_lineup"
    idle_limit = 300.0  # The finalists have to be found first.

    def __init__(self, ctx: Context, game: Game, count: int) -> None:
        super().__init__(ctx)
        self._game = game
        self._seeds = best_pupils(ctx.records, game, count)
        self._best = best_pupils(ctx.records, game, MOST_ENTRANTS)
        self._champions = class_champions(ctx.records, game)

    def keys(self) -> Keys:
        ctx, t = self.ctx, self.ctx.t
        keys = {BACK: back_key(ctx)}
        if len(self._seeds) < MOST_ENTRANTS:
            ask = opener(AskName, ctx, self._add, self._seeds, by_helper=True)
            keys[1] = Key("add", t("final.lineup.add"), ask)
        if self._seeds:
            keys[2] = Key("remove", t("final.lineup.remove"), self._ask_whom_to_remove)
        if len(self._best) > _ONE_SCREEN:
            half = MOST_ENTRANTS // 2
            best = self._best[: MOST_ENTRANTS if len(self._seeds) == half < len(self._best) else half]
            keys[3] = Key("best", t("final.lineup.best", count=len(best)), partial(self._line_up, best))
        if tied := self._tie:
            start = _starting(ctx, play_off, podium=self._game.id, rank=tied[0].rank)
            keys[5] = Key("play_off", t(f"{play_off.texts}.label"), start, icons.TROPHY)
        elif len(self._champions) >= FEWEST_ENTRANTS:
            keys[5] = Key("champions", t("final.lineup.champions"), partial(self._line_up, self._champions))
        if len(self._seeds) > _ONE_SCREEN:
            keys[6] = Key("part", t("final.lineup.part"), self.turn, icons.NEXT)
        if len(self._seeds) >= FEWEST_ENTRANTS:
            start = _starting(ctx, draw, players=self._seeds)
            keys[GO] = Key("go", t("final.lineup.start"), start, icons.PLAY, main=True)
        return keys

    def draw(self, canvas: Canvas) -> None:
        t = self.ctx.t
        if len(self._seeds) >= FEWEST_ENTRANTS:
            Tree(self.ctx, Bracket.of(self._seeds, {})).draw(canvas, 570, self.now, self.turns)
            words = " · ".join(self._notices()) or t("final.lineup.ready", count=len(self._seeds))
            canvas.text(words, Box(48, 492, 1184, 46), 36, GOLD, lines=2)
        elif self._seeds:
            alone = t("final.lineup.alone", name=self.ctx.records.name_of(self._seeds[0]))
            widgets.question(canvas, icons.TROPHY, t("final.lineup.title"), alone)
        else:
            widgets.question(canvas, icons.TROPHY, t("final.lineup.title"), t("final.lineup.empty"))

    def _notices(self) -> Iterator[str]:
        t, records = self.ctx.t, self.ctx.records
        if doubts := doubted(records, self.ctx.games, self._game.id, self._seeds):
            names = ", ".join(isolated(records.name_of(doubt.player)) for doubt in doubts)
            yield f"{t('prizes.doubted', name=names)}: {t.say(doubts[0].reason)}"
        if self._tie:
            yield t("prizes.cut.tie", tie=tie_in_words(self._tie))

    @property
    def _tie(self) -> list[Row]:
        """Those who are level at the cut, for as long as the helper has not chosen between them."""
        count = len(self._seeds)
        return (
            tie_at_the_cut(self.ctx.records, self._game, count) if self._seeds == self._best[:count] else []
        )

    def _line_up(self, players: Sequence[str]) -> None:
        self._seeds, self.turns = list(players), 0

    def _add(self, player: Player) -> None:
        board = prize_board(self.ctx.records, self._game)
        if self.ctx.records.player(player.id) is None:  # A helper has entered the newcomer's name.
            self.ctx.records.add(replace(player, approved=True))
        self._seeds = seeded(self.ctx.records, board, [*self._seeds, player.id])

    def _ask_whom_to_remove(self) -> None:
        name_of, remove = self.ctx.records.name_of, self._seeds.remove
        lines = (Choice("player", name_of(player), "", partial(remove, player)) for player in self._seeds)
        pick(self.ctx, "helper_remove", "final.lineup.remove", lines)


_SIZES = {"top_four": 4, "top_eight": 8, "chosen": 0}


@menu("helper_final", "final.menu.final.label")
def open_final_menu(ctx: Context) -> Iterator[Choice]:
    final, frozen = open_final(ctx.records), ctx.records.frozen
    if final:
        yield from _lines_of_final(ctx, final)
    elif game := ctx.final_game:
        for key, count in _SIZES.items():
            yield choice(ctx, f"final.menu.{key}", opener(Lineup, ctx, game, count))
    if not (final and final.bracket.playable):
        for left in to_continue(ctx.records):
            yield from line(ctx, reopen, {"final": left.id}, detail=ctx.t.say(left.title), then=stay)
    yield from line(ctx, thaw if frozen else freeze, urgent=frozen, then=stay)
    yield choice(ctx, "final.menu.podium", partial(_open_podiums, ctx))
    yield choice(ctx, "prizes.menu.prizes", partial(_open_fairness, ctx))


def _lines_of_final(ctx: Context, final: Final) -> Iterator[Choice]:
    running = final.bracket.playable
    if not running:
        yield choice(ctx, "final.menu.put_away", partial(act, ctx, end, {"final": final.id}, then=stay))
    if running or final.may_return:
        yield choice(ctx, "final.menu.walk_over", partial(_open_walk_overs, ctx, final))
    if running and final.under_way:
        yield from line(ctx, release, opens=partial(_open_pairs, ctx, final))
    if running:
        yield from line(ctx, end, {"final": final.id}, then=stay)


def _about(ctx: Context, action: DeclaredAction, final: Final, player: str) -> Callable[[], None]:
    return ctx.closing(partial(act, ctx, action, {"player": player, "final": final.id}, then=stay))


@menu("helper_walk_over", "final.menu.walk_over.question")
def _open_walk_overs(ctx: Context, final: Final) -> Iterator[Choice]:
    for action, players in ((is_back, final.may_return), (has_left, final.contenders)):
        for player in players:
            mark = _about(ctx, action, final, player)
            yield Choice(
                action.name, name(ctx, player), ctx.t(f"{action.texts}.about"), mark, action is is_back
            )


@menu("helper_pairs", "actions.release.label")
def _open_pairs(ctx: Context, final: Final) -> Iterator[Choice]:
    for pair in final.under_way:
        names = " · ".join(isolated(name(ctx, player)) for player in pair)
        yield Choice("pair", names, ctx.t("final.menu.pair"), _about(ctx, release, final, pair[0]))


@menu("helper_podiums", "final.menu.podium.label")
def _open_podiums(ctx: Context) -> Iterator[Choice]:
    """Under each podium stands what is still to be decided about it."""
    t, records = ctx.t, ctx.records
    for podium in podiums(records, ctx.games):
        unsettled = podium.board is not None and not records.frozen
        note = "tie" if podium.board and podium.ties else "unsettled" if unsettled else "about"
        title, detail = t.say(podium.title), t(f"final.menu.podium.{note}")
        yield Choice(podium.id, title, detail, opener(Ceremony, ctx, podium.id), note != "about")
        for player, reason, _ in doubted(records, ctx.games, podium.game, podium.players):
            label = t("prizes.doubted", name=records.name_of(player))
            yield Choice("player", label, t.say(reason), partial(open_player, ctx, player), True)
        yield from _lines_of_ties(ctx, podium)
    for missing, why in missing_podiums(records, ctx.offered):
        yield Choice("empty", t.say(missing), t.say(why), partial(ctx.sound, "tap"))


def _lines_of_ties(ctx: Context, podium: Podium) -> Iterator[Choice]:
    title = ctx.t("final.of_board", game=Message(f"{play_off.texts}.label"), board=podium.title)
    for tied in podium.ties:
        start = _starting(ctx, play_off, podium=podium.id, rank=tied[0].rank)
        yield Choice("tie", title, ctx.t.say(tie_in_words(tied)), start)


@menu("helper_prizes", "prizes.menu.prizes.label")
def _open_fairness(ctx: Context) -> Iterator[Choice]:
    yield choice(ctx, "prizes.menu.staged", partial(_open_staged, ctx))
    yield choice(ctx, "prizes.menu.disqualified", partial(_open_disqualified, ctx))
    yield from line(ctx, play_off, opens=partial(_open_ties, ctx))
    if choose.allowed(ctx):
        by_year = ctx.settings.options.prizes_by_year
        state = ctx.t("prizes.menu.by_year.about", value=ctx.t("helper.on" if by_year else "helper.off"))
        toggle = partial(act, ctx, choose, {"prizes_by_year": not by_year}, then=stay)
        yield choice(ctx, "prizes.menu.board", partial(_open_boards, ctx))
        yield choice(ctx, "prizes.menu.by_year", toggle, state)


@menu("helper_staged", "prizes.menu.staged.label")
def _open_staged(ctx: Context) -> Iterator[Choice]:
    for player, reason, _ in suspicions(ctx.records, ctx.games):
        yield Choice(
            "player", ctx.records.name_of(player), ctx.t.say(reason), partial(open_player, ctx, player)
        )


@menu("helper_disqualified", "prizes.menu.disqualified.label")
def _open_disqualified(ctx: Context) -> Iterator[Choice]:
    return (one for player in ctx.records.disqualified() for one in disqualification(ctx, player))


@menu("helper_ties", "actions.play_off.label")
def _open_ties(ctx: Context) -> Iterator[Choice]:
    return (tie for podium in podiums(ctx.records, ctx.games) for tie in _lines_of_ties(ctx, podium))


@menu("helper_boards", "prizes.menu.board.label")
def _open_boards(ctx: Context) -> Iterator[Choice]:
    t = ctx.t
    for game in (game for game in ctx.games if len(board_choices(game)) > 1):
        for board in board_choices(game):
            texts, chosen = f"{game.id}.boards.{board.id}", board is prize_board(ctx.records, game)
            label = t("final.of_board", game=t(f"{game.id}.title"), board=t(f"{texts}.title"))
            detail = t("prizes.menu.board.chosen") if chosen else t(f"{texts}.rule")
            do = partial(act, ctx, choose, {f"{game.id}.prizes": board.id}, then=stay)
            yield Choice(board.id, label, detail, do, chosen)
