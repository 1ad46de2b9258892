"""The end of the day: the final, freezing the ranking, and the prize-giving."""

from functools import partial

from kiosk.context import Context
from kiosk.final.notes import Closed, Event, Left, note
from kiosk.final.state import GAME, Final, latest_final
from kiosk.records.model import Freeze
from kiosk.scenes.final.ceremony import Ceremony
from kiosk.scenes.final.desk import is_overtaken
from kiosk.scenes.final.lineup import Lineup
from kiosk.scenes.final.podium import FINAL, places_on, podium_title
from kiosk.scenes.final.tree import name
from kiosk.scenes.helper.menu import Choice, Menu, choice
from kiosk.scenes.pause import Confirm
from kiosk.ui import icons


def open_final_menu(ctx: Context) -> None:
    ctx.push(Menu(ctx, "helper_final", "final.menu.final.label", partial(_choices, ctx)))


def _choices(ctx: Context) -> list[Choice]:
    final, frozen = latest_final(ctx.records), ctx.records.frozen
    freeze = partial(ctx.records.add, Freeze(frozen=not frozen))
    return [
        *(_for_running(ctx, final) if final and not final.closed else _for_starting(ctx, final)),
        choice(ctx, "final.menu.thaw" if frozen else "final.menu.freeze", freeze, urgent=frozen),
        choice(ctx, "final.menu.podium", partial(_open_podiums, ctx)),
    ]


def _for_starting(ctx: Context, last: Final | None) -> list[Choice]:
    def line_up(count: int) -> None:
        best = ctx.records.standings(ctx.game(GAME).boards[0])[:count]
        ctx.push(Lineup(ctx, [row.player for row in best if row.score > 0]))

    sizes = {"top_four": 4, "top_eight": 8, "chosen": 0}
    lines = [choice(ctx, f"final.menu.{key}", partial(line_up, count)) for key, count in sizes.items()]
    if last and last.bracket.playable:
        lines.append(choice(ctx, "final.menu.reopen", partial(_tell, ctx, Closed(last.id, closed=False))))
    return lines


def _for_running(ctx: Context, final: Final) -> list[Choice]:
    t, close = ctx.t, partial(_tell, ctx, Closed(final.id))
    walk_over = choice(ctx, "final.menu.walk_over", partial(_open_walk_overs, ctx, final))
    if not final.bracket.playable:
        return [choice(ctx, "final.menu.put_away", close), *([walk_over] if final.may_return else [])]
    question = (t("final.menu.end.label") + "?", t("final.menu.end.detail"), t("helper.yes"))
    return [
        walk_over,
        choice(ctx, "final.menu.end", lambda: ctx.push(Confirm(ctx, icons.QUESTION, *question, close))),
    ]


def _open_walk_overs(ctx: Context, final: Final) -> None:
    def mark(player: str, absent: bool) -> None:
        ctx.pop()
        _tell(ctx, Left(final.id, player, absent))

    def line(player: str, key: str, *, absent: bool) -> Choice:
        return Choice(
            key, name(ctx, player), ctx.t(f"final.menu.{key}"), partial(mark, player, absent), not absent
        )

    lines = [
        *(line(player, "is_back", absent=False) for player in final.may_return),
        *(line(player, "has_left", absent=True) for player in final.contenders),
    ]
    ctx.push(Menu(ctx, "helper_walk_over", "final.menu.walk_over.question", lambda: lines))


def _tell(ctx: Context, event: Event) -> None:
    """A game that waits behind the menu is given up, if the final no longer needs it."""
    ctx.records.add(note(event))
    match = next((scene.match for scene in ctx.stack if scene.match), None)
    if match and match.result is None and is_overtaken(match):
        match.abandon()
        ctx.home()


def _open_podiums(ctx: Context) -> None:
    def line(podium: str) -> Choice:
        unsettled = podium != FINAL and not ctx.records.frozen
        detail = ctx.t("final.menu.podium.unsettled" if unsettled else "final.menu.podium.about")
        return Choice(
            podium, podium_title(ctx, podium), detail, lambda: ctx.push(Ceremony(ctx, podium)), unsettled
        )

    lines = [line(podium) for podium in (FINAL, *(game.id for game in ctx.games)) if places_on(ctx, podium)]
    ctx.push(Menu(ctx, "helper_podiums", "final.menu.podium.label", lambda: lines))
