"""How an action is declared, and what all actions have in common.

An action is a function from a station and its arguments to a `Plan`, and changes nothing itself. The type of
each parameter says how its argument is read. On the command line, the parameters before the `*` are the words
after the command, and the others are its options. The texts are `actions.<name>.label`, `.help` and `.done`.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, get_args, get_origin

from kiosk.actions.arguments import READERS
from kiosk.config.texts import Message, Problem
from kiosk.framework.station import Role, Station
from kiosk.records.model import Action, Record, new_id
from kiosk.records.view import Done

ACTIONS: dict[str, "DeclaredAction"] = {}


class Extra(NamedTuple):
    """Something more that an action can do in the same step. Saying yes adds the value to that argument."""

    name: str
    value: str
    question: Message


class Question(NamedTuple):
    title: Message
    details: Sequence[Message]
    extras: Sequence[Extra] = ()


def ask(name: str, /, *more: Message, **values: object) -> Question:
    """Makes the question whose texts are `actions.<name>.question` and `.detail`."""
    title, detail = (Message(f"actions.{name}.{part}", **values) for part in ("question", "detail"))
    return Question(title, (detail, *more))


@dataclass(frozen=True)
class Plan:
    """What an action would do. It has passed all checks, and is not kept while a question is open."""

    records: Sequence[Record] = ()
    answer: Sequence[Message] = ()
    question: Question | None = None
    before: Callable[[], object] = tuple
    """Runs before the records are added, and may change the event."""
    after: Callable[[], Sequence[Message]] | None = None
    """Slow work on files, once the records are added. It adds to the answer."""
    output: Sequence[str] = ()
    """Lines for a command's standard output."""
    remarks: Sequence[Message] = ()
    """What only a command says, since the menu and the page have shown it in a preview."""
    id: str = field(default_factory=new_id)
    """The one that it has in the history."""

    def finish(self) -> list[Message]:
        """Does the slow work, and returns the whole answer."""
        return [*self.answer, *(self.after() if self.after else ())]


def tell(action: str, /, **values: object) -> list[Message]:
    return [Message(f"actions.{action}.done", **values)]


class Parameter(NamedTuple):
    name: str
    kind: type
    many: bool
    required: bool
    positional: bool


@dataclass(frozen=True)
class DeclaredAction:
    function: Callable[..., Plan]
    command: str
    """Such as `players hide`. Actions can share a command and differ in a flag: `players hide --undo`."""
    role: Role
    """Who may do it besides the organiser. A helper may do only what can be undone and hands out no names."""
    undoable: bool
    changes_event: bool
    """It is undone by going back to the event before, and not by an `Undo` alone."""

    def __post_init__(self) -> None:
        assert self.undoable or self.role == "organiser"

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def texts(self) -> str:
        return f"actions.{self.name}"

    @cached_property
    def parameters(self) -> list[Parameter]:
        found = []
        for one in list(inspect.signature(self.function).parameters.values())[1:]:
            kind, many = (get_args(one.annotation) or [one.annotation])[0], get_origin(one.annotation) is list
            required, positional = one.default is one.empty, one.kind is one.POSITIONAL_OR_KEYWORD
            if one.kind is not one.VAR_KEYWORD:
                found.append(Parameter(one.name, kind, many, required, positional))
        return found

    @property
    def takes_any_name(self) -> bool:
        """Whether it has a `**` parameter, which gets all other arguments as text."""
        return inspect.getfullargspec(self.function).varkw is not None

    def allowed(self, station: Station) -> bool:
        return station.role in ("organiser", self.role)

    def plan(self, station: Station, given: Mapping[str, object]) -> Plan:
        """Each value is text as it was typed, an id, or a list of those. A wrong one is a `Problem`."""
        if not self.allowed(station):
            raise Problem("actions.error.organiser_only")
        words = {name: words_of(value) for name, value in given.items() if value is not None}
        arguments: dict[str, Any] = {}
        for name, kind, many, required, _ in self.parameters:
            if name in words and (many or words[name] or kind is bool):
                values = [READERS[kind](station.records, word) for word in words.pop(name)]
                arguments[name] = values if many else values[-1] if values else False
            elif required:
                raise Problem("actions.error.missing", name=name.upper())
        if self.takes_any_name:
            arguments |= {name: ",".join(value) for name, value in words.items()}
        return self.function(station, **arguments)

    def commit(self, station: Station, plan: Plan) -> None:
        """Stores the plan as one step of the history. `Plan.finish` has to follow."""
        plan.before()
        if plan.records:
            at = datetime.now().isoformat(timespec="seconds")
            station.records.add(Action(id=plan.id, name=self.name, at=at), *plan.records)

    def perform(self, station: Station, given: Mapping[str, object]) -> tuple[Plan, list[Message]]:
        """Does all of it without asking, and returns the plan and the answer."""
        self.commit(station, plan := self.plan(station, given))
        return plan, plan.finish()


def action(
    command: str, role: Role = "organiser", *, undoable: bool = True, changes_event: bool = False
) -> Callable[[Callable[..., Plan]], DeclaredAction]:
    def declare(function: Callable[..., Plan]) -> DeclaredAction:
        ACTIONS[function.__name__] = DeclaredAction(function, command, role, undoable, changes_event)
        return ACTIONS[function.__name__]

    return declare


def can_be_undone(station: Station, done: Done) -> bool:
    """An action of a newer version is unknown here, and is left alone."""
    known = ACTIONS.get(done.action.name)
    return known is not None and known.undoable and known.allowed(station)


def words_of(value: object) -> list[str]:
    return [str(one) for one in value] if isinstance(value, list | tuple) else [str(value)]
