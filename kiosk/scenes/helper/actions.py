"""Makes a line of the helper menu of an action, and shows the history in which each is undone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from kiosk.actions.action import DeclaredAction, Extra, Plan, can_be_undone, words_of
from kiosk.actions.events import choose
from kiosk.actions.history import redo, steps, subjects_of, undo
from kiosk.config.texts import Message, Problem
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Page, Report, menu, pick, report_problem, wait_for
from kiosk.framework.scene import Key
from kiosk.scenes.final.tree import is_overtaken
from kiosk.scenes.visitor.pause import Confirm
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box

Given = Mapping[str, object]
Then = Callable[[], object]

_SECOND_PRESS_SECONDS = 0.5
_KEY_IDS = {"import_list": "class_list", "take_in": "merge", "erase_all": "erase_event"}
"""In a replay, every other line is called like its action."""
_UNDO_BUTTON = 2  # Button 1 says yes on the page before.


def line(
    ctx: Context,
    action: DeclaredAction,
    given: Mapping[str, object] = {},
    *,
    name: str = "",
    detail: str = "",
    urgent: bool = False,
    opens: Then | None = None,
    then: Then | None = None,
) -> list[Choice]:
    """Returns the action's line, or none if it is not allowed. `name` is put into its `about`.

    A line that `opens` a page leaves it to that page to find the arguments and to `act`.
    """
    if not action.allowed(ctx):
        return []
    label, about = ctx.t(f"{action.texts}.label"), detail or ctx.t(f"{action.texts}.about", name=name)
    press = opens or partial(act, ctx, action, given, then=then)
    return [Choice(_KEY_IDS.get(action.name, action.name), label, about, press, urgent)]


def act(
    ctx: Context,
    action: DeclaredAction,
    given: Mapping[str, object] = {},
    *,
    then: Then | None = None,
    event: str | None = None,
) -> None:
    """Asks the action's question, does it, and shows its answer.

    Where the menu shows the outcome by itself, `then` takes the place of an answer of one line.
    """
    page, began_in = next(reversed(ctx.stack), None), ctx.records.event_id

    def do(given: Given) -> None:
        if event:
            wait_for(ctx, partial(perform, ctx, action, given, event), lambda outcome: conclude(*outcome))
            return
        try:
            action.commit(ctx, plan := action.plan(ctx, given))
        except Problem as problem:
            report_problem(ctx, problem)
            return
        if isinstance(page, Page):
            page.acted_at = page.now
        if plan.after:
            wait_for(ctx, plan.finish, partial(conclude, plan))
        else:
            conclude(plan, plan.answer)

    def conclude(plan: Plan, answer: Sequence[Message]) -> None:
        if then:
            then()
        _close_what_is_gone(ctx, left_event=ctx.records.event_id != began_in)
        if event or not then or len(answer) > 1:
            ctx.sound("good")
            ctx.push(AnswerPage(ctx, answer, plan.id))

    # A second press would hit the line that has taken the first one's place. Options are stepped through,
    # and an undo is followed by a page of its own.
    hasty = isinstance(page, Page) and page.now - page.acted_at < _SECOND_PRESS_SECONDS
    if hasty and action not in (choose, undo):
        ctx.sound("refused")
        return
    try:
        with ctx.at(event) as station:
            question = action.plan(station, given).question
    except Problem as problem:
        report_problem(ctx, problem)
        return
    if question:
        words = ctx.t.say(question.title), " ".join(map(ctx.t.say, question.details))
        agreed = partial(_offer, ctx, question.extras, given, do)
        asking = _LongQuestion if len(question.details) > 1 else Confirm
        ctx.push(asking(ctx, icons.QUESTION, *words, ctx.t("helper.yes"), agreed))
    else:
        do(given)


def stay() -> None:
    """A `then` for a line that shows its own state."""


def perform(
    ctx: Context, action: DeclaredAction, given: Given, event: str | None = None
) -> tuple[Plan, list[Message]]:
    """Runs beside the frame loop, so it needs records of its own."""
    with ctx.opened_anew(event) as station:
        return action.perform(station, given)


def _offer(ctx: Context, extras: Sequence[Extra], given: Given, do: Callable[[Given], None]) -> None:
    """Asks about one extra after the other, and then does the action with those that are wanted."""
    if not extras:
        do(given)
        return
    (name, value, question), go_on = extras[0], partial(_offer, ctx, extras[1:], do=do)
    wanted = {**given, name: [*words_of(given.get(name, ())), value]}
    # Button 1 has just said yes, so a second press on it must do no more.
    leave = Choice("leave", ctx.t("erasing.leave"), "", partial(go_on, given))
    also = Choice("also", ctx.t("erasing.also"), ctx.t.say(question), partial(go_on, wanted), urgent=True)
    pick(ctx, "helper_extra", "erasing.more", [leave, also])


def _close_what_is_gone(ctx: Context, *, left_event: bool) -> None:
    """Gives up a game that waits behind the menu, if the action has taken its ground away."""
    match = ctx.match
    if left_event or (match and match.is_cleared):
        ctx.home()
    elif match and match.result is None and is_overtaken(match):
        match.abandon()
        ctx.home()


class _LongQuestion(Confirm):
    """Has room to say how far an erasure reaches."""

    def draw(self, canvas: Canvas) -> None:
        _, title, detail = self._question
        widgets.heading(canvas, title)
        canvas.panel(card := Box(48, 110, 1184, 456), radius=28)
        canvas.text(detail, card.inset(32), 36, align="left", heavy=False, lines=12)


class AnswerPage(Report):
    """Shows an action's answer, and offers to undo its step."""

    def __init__(self, ctx: Context, messages: Sequence[Message], step: str) -> None:
        super().__init__(ctx, "helper_done", "helper.done", lambda: [*map(ctx.t.say, messages)])
        undoable = any(one.action.id == step and can_be_undone(ctx, one) for one in steps(ctx.records))
        self._step = step if undoable else ""

    def keys(self) -> dict[int, Key]:
        keys = super().keys()
        if self._step:
            keys[_UNDO_BUTTON] = Key("undo", self.ctx.t(f"{undo.texts}.label"), self._undo, icons.AGAIN)
        return keys

    def _undo(self) -> None:
        if self.now < _SECOND_PRESS_SECONDS:
            self.ctx.sound("refused")
        else:
            self.ctx.pop()
            act(self.ctx, undo, {"step": self._step})


@menu("helper_history", "actions.history.label")
def open_history(ctx: Context) -> Iterator[Choice]:
    for step in filter(partial(can_be_undone, ctx), steps(ctx.records)):
        action = redo if step.undone else undo
        label = f"{step.action.at[11:16]} {ctx.t(f'actions.{step.action.name}.label')}"
        whom = ctx.t.say(subjects_of(ctx.records, step))
        about = " · ".join(filter(None, (ctx.t(f"{action.texts}.about"), whom)))
        yield Choice(
            action.name, label, about, partial(act, ctx, action, {"step": step.action.id}), step.undone
        )
