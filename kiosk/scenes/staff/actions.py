"""Makes a line of the helper menu of an action, and shows the history in which each is undone."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from pathlib import Path

from kiosk.actions.action import DeclaredAction, Extra, Plan, can_be_undone, words_of
from kiosk.actions.events import choose
from kiosk.actions.history import redo, steps, subjects_of, undo
from kiosk.config.texts import Message, Problem
from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Menu, Page, Report
from kiosk.framework.scene import GO, Key, Keys, running_match
from kiosk.records.view import Done
from kiosk.scenes.tournament.match_picker import is_overtaken
from kiosk.scenes.visitor.pause import Confirm
from kiosk.system.stick import mounted_stick
from kiosk.ui import icons

Given = Mapping[str, object]
Then = Callable[[], object]

_SECOND_PRESS_SECONDS = 0.5
_KEY_IDS = {"import_list": "class_list", "take_in": "merge", "erase_all": "erase_event"}
"""In a replay, every other line is called like its action."""
_LINES_A_PAGE = 5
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
    refused: Callable[[Problem], object] | None = None,
) -> None:
    """Asks the action's question, does it, and shows its answer.

    Where the menu shows the outcome by itself, `then` takes the answer's place. Files are on the stick.
    """
    refused = refused or partial(show_problem, ctx)

    has_files = _has_files(given)

    def do() -> None:
        if has_files or event:
            _do_beside_the_frames(ctx, action, given, event, then, refused)
            return
        try:
            action.commit(ctx, plan := action.plan(ctx, given))
        except Problem as problem:
            refused(problem)
            return
        if isinstance(page, Page):
            page.acted_at = page.now
        if plan.after:
            ctx.push(BusyPage(ctx, ctx.t("events.menu.busy"), plan.finish, partial(conclude, plan)))
        else:
            conclude(plan, plan.finish())

    def offer(extras: Sequence[Extra]) -> None:
        def go_on(*, wanted: bool) -> None:
            nonlocal given
            name, value, _ = extras[0]
            given = {**given, name: [*words_of(given.get(name, ())), *([value] if wanted else [])]}
            ctx.pop()
            offer(extras[1:])

        if not extras:
            do()
            return
        # Button 1 has just said yes, so a second press on it must do no more.
        lines = [
            Choice(key, ctx.t(f"erasing.{key}"), ctx.t.say(extras[0].question), partial(go_on, wanted=wanted))
            for key, wanted in (("leave", False), ("also", True))
        ]
        ctx.push(Menu(ctx, "helper_extra", "erasing.more", lambda: lines))

    def conclude(plan: Plan, answer: Sequence[Message]) -> None:
        _close_what_is_gone(ctx, left_event=ctx.records.event_id != began_in)
        if then:
            then()
        else:
            ctx.sound("good")
            ctx.push(AnswerPage(ctx, answer, plan.id))

    began_in, page = ctx.records.event_id, next(reversed(ctx.stack), None)
    try:
        with ctx.at(event) as station:
            question = None if has_files else action.plan(station, given).question
    except Problem as problem:
        refused(problem)
        return
    # A second press would hit the line that has taken the first one's place. Options are stepped through,
    # and an undo is followed by a page of its own.
    hasty = isinstance(page, Page) and page.now - page.acted_at < _SECOND_PRESS_SECONDS
    if hasty and action not in (choose, undo):
        ctx.sound("refused")
    elif question:
        words = ctx.t.say(question.title), " ".join(map(ctx.t.say, question.details))
        ctx.push(Confirm(ctx, icons.QUESTION, *words, ctx.t("helper.yes"), partial(offer, question.extras)))
    else:
        do()


def stay() -> None:
    """A `then` for a line that shows its own state."""


def show_problem(ctx: Context, problem: Problem) -> None:
    words = ctx.t.say(problem)
    ctx.push(Report(ctx, "helper_failed", "helper.failed", lambda: [words]))


def _do_beside_the_frames(
    ctx: Context,
    action: DeclaredAction,
    given: Given,
    event: str | None,
    then: Then | None,
    refused: Callable[[Problem], object],
) -> None:
    def work() -> tuple[Plan, list[Message]] | Problem:
        try:
            with ExitStack() as opened:
                stick = opened.enter_context(mounted_stick()) if has_files else Path()
                arguments = {name: _on_stick(stick, value) for name, value in given.items()}
                return action.perform(opened.enter_context(ctx.opened_anew(event)), arguments)
        except Problem as problem:
            return problem

    def conclude(outcome: tuple[Plan, list[Message]] | Problem) -> None:
        if isinstance(outcome, Problem):
            refused(outcome)
            return
        ctx.records.follow()
        ctx.records.catch_up()
        if then:
            then()
        pull = [Message("helper.stick.pull")] if has_files else []
        ctx.sound("good")
        ctx.push(AnswerPage(ctx, [*pull, *outcome[1]], outcome[0].id))

    has_files = _has_files(given)
    ctx.push(BusyPage(ctx, ctx.t("helper.stick.busy" if has_files else "events.menu.busy"), work, conclude))


def _has_files(given: Given) -> bool:
    return any(_on_stick(Path("stick"), value) != value for value in given.values())


def _on_stick(stick: Path, value: object) -> object:
    if isinstance(value, list):
        return [_on_stick(stick, one) for one in value]
    return stick / value if isinstance(value, Path) else value


def _close_what_is_gone(ctx: Context, *, left_event: bool) -> None:
    """Gives up a game that waits behind the menu, if the action has taken its ground away."""
    match = running_match(ctx)
    if left_event or (match and match.is_cleared):
        ctx.home()
    elif match and match.result is None and is_overtaken(match):
        match.abandon()
        ctx.home()


class AnswerPage(Report):
    """Shows lines of any number, a few at a time, and offers to undo the step that they tell of."""

    def __init__(
        self, ctx: Context, messages: Sequence[Message], step: str = "", title: str = "helper.done"
    ) -> None:
        super().__init__(ctx, "helper_done", title, self._shown)
        self._messages = messages
        self._start = 0
        self._step = next((one for one in ctx.records.history() if one.action.id == step), None)

    def keys(self) -> Keys:
        keys = dict(super().keys())
        if self._step and can_be_undone(self.ctx, self._step):
            keys[_UNDO_BUTTON] = Key("undo", self.ctx.t(f"{undo.texts}.label"), self._undo, icons.AGAIN)
        if len(self._messages) > _LINES_A_PAGE:
            page, pages = self._start // _LINES_A_PAGE + 1, -(-len(self._messages) // _LINES_A_PAGE)
            keys[GO] = Key("more", f"{page} / {pages}", self._turn, icons.NEXT, main=True)
        return keys

    def _shown(self) -> list[str]:
        return [self.ctx.t.say(one) for one in self._messages[self._start : self._start + _LINES_A_PAGE]]

    def _turn(self) -> None:
        following = self._start + _LINES_A_PAGE
        self._start = following if following < len(self._messages) else 0

    def _undo(self) -> None:
        if self._step is None or self.now < _SECOND_PRESS_SECONDS:
            self.ctx.sound("refused")
            return
        self.ctx.pop()
        act(self.ctx, undo, {"step": self._step.action.id})


Answer = AnswerPage  # The name that class_list.py and stick.py still import.


def open_history(ctx: Context) -> None:
    def of_step(step: Done) -> Choice:
        action = redo if step.undone else undo
        label = f"{step.action.at[11:16]} {ctx.t(f'actions.{step.action.name}.label')}"
        whom = ctx.t.say(subjects_of(ctx.records, step))
        about = " · ".join(filter(None, (ctx.t(f"{action.texts}.about"), whom)))
        do = partial(act, ctx, action, {"step": step.action.id})
        return Choice(action.name, label, about, do, step.undone)

    @lru_cache(maxsize=1)
    def listed(revision: int) -> list[Choice]:
        return [of_step(step) for step in steps(ctx.records) if can_be_undone(ctx, step)]

    ctx.push(Menu(ctx, "helper_history", "actions.history.label", lambda: listed(ctx.records.revision)))
