"""Makes a command of each action."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

import click

from kiosk.actions import ACTIONS
from kiosk.actions.action import DeclaredAction, Parameter, Question, words_of
from kiosk.cli import lists
from kiosk.cli.opening import event_option, open_station
from kiosk.config.texts import Message, Problem
from kiosk.framework.terminal import Call, Group, command, input_lines

_YES = ("j", "ja", "y", "yes")
_OPTIONS = {"school_class": "class"}  # Python keeps that word for itself.


@cache
def commands() -> dict[str, click.Command]:
    """Returns the commands and groups by name, with the commands that only list among them."""
    groups = {name: Group(name, help=f"actions.groups.{name}") for name in ("players", "event", "final")}
    groups["players"].add_command(lists.players)
    groups["event"].add_command(lists.events)
    groups["event"].add_command(lists.fame)
    by_words: defaultdict[str, dict[str, DeclaredAction]] = defaultdict(dict)
    for action in ACTIONS.values():
        words, _, flag = action.command.partition(" --")
        by_words[words][flag] = action
    found: dict[str, click.Command] = dict(groups)
    for words, by_flag in by_words.items():
        group, _, name = words.rpartition(" ")
        made = _command(name, by_flag, groups.get(group))
        found |= {} if group else {name: made}
    return found


def _command(name: str, by_flag: dict[str, DeclaredAction], group: Group | None) -> click.Command:
    main = by_flag[""]

    def run(call: Call, words: Sequence[str], yes: bool, event: str | None = None, **options: Any) -> None:
        action = next((one for flag, one in by_flag.items() if flag and options.pop(flag)), main)
        given = {name: value for name, value in options.items() if value not in (None, False, ())}
        if foreign := given.keys() - {parameter.name for parameter in action.parameters}:
            raise Problem("actions.error.superfluous", words="--" + min(foreign).replace("_", "-"))
        _run(call, action, event, given | _named(action, words), yes=yes)

    options = {one.name: one for a in by_flag.values() for one in a.parameters if not one.positional}
    decorators = [
        click.argument("words", nargs=-1, metavar=_usage(main)),
        *(
            click.option(f"--{flag}", is_flag=True, help=f"{a.texts}.help")
            for flag, a in by_flag.items()
            if flag
        ),
        *map(_option, options.values()),
        click.option("--yes", "-y", is_flag=True, help="actions.options.yes"),
        *([] if main.changes_event else [event_option]),
    ]
    for decorate in reversed(decorators):
        decorate(run)
    return command(name, f"{main.texts}.help", group)(run)


def _option(parameter: Parameter) -> Any:
    name = parameter.name
    flag, text = "--" + _OPTIONS.get(name, name).replace("_", "-"), f"actions.options.{name}"
    if parameter.kind is bool:
        return click.option(flag, name, is_flag=True, help=text)
    return click.option(flag, name, multiple=parameter.many, metavar="…", help=text)


def _usage(action: DeclaredAction) -> str:
    def word(one: Parameter) -> str:
        shown = _OPTIONS.get(one.name, one.name).upper() + ("..." if one.many else "")
        return shown if one.required else f"[{shown}]"

    words = [word(one) for one in action.parameters if one.positional]
    return " ".join(words + (["[OPTION=VALUE]..."] if action.takes_any_name else []))


def _named(action: DeclaredAction, words: Sequence[str]) -> dict[str, object]:
    """Gives the words to the parameters. A single parameter takes them all, so a name needs no quotes."""
    if action.takes_any_name and all("=" in word for word in words):
        return {name: value for name, _, value in (word.partition("=") for word in words)}
    parameters = [one for one in action.parameters if one.positional]
    if len(parameters) == 1 and words:
        return {parameters[0].name: words if parameters[0].many else " ".join(words)}
    if extra := words[len(parameters) :]:
        raise Problem("actions.error.superfluous", words=" ".join(extra))
    return {one.name: word for one, word in zip(parameters, words, strict=False)}


def _run(
    call: Call, action: DeclaredAction, event: str | None, given: dict[str, object], *, yes: bool
) -> None:
    with open_station(call, event) as station:
        plan = action.plan(station, given)
        if plan.question and not yes:
            _ask(call, plan.question)
            for name, value, question in plan.question.extras:
                if (_reply(call, question) or "") in _YES:
                    given = given | {name: [*words_of(given.get(name, ())), value]}
            station.records.catch_up()  # The kiosk may have gone on while the question was open.
            plan = action.plan(station, given)
        action.commit(station, plan)
        for line in plan.output:
            click.echo(line)
        for message in (*plan.remarks, *plan.finish()):
            call.tell(message)


def _reply(call: Call, question: Message) -> str | None:
    if not (sys.stdin and sys.stdin.isatty()):
        return None
    click.echo(call.texts("actions.prompt", question=question), err=True, nl=False)
    return next((line.strip().casefold() for line in input_lines()), None)


def _ask(call: Call, question: Question) -> None:
    """Ends the command unless the answer is yes."""
    for detail in question.details:
        call.tell(detail)
    if (answer := _reply(call, question.title)) is None:
        raise Problem("actions.error.no_answer")
    if answer not in _YES:
        call.tell(Message("actions.declined"))
        sys.exit(1)
