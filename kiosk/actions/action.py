"""How an action is declared, how its arguments are read, and what all actions have in common.

An action is a function from a station and its arguments to a `Plan`, and changes nothing itself. The type of
each parameter says how its argument is read. On the command line, the parameters before the `*` are the words
after the command, and the others are its options. The texts are `actions.<name>.label`, `.help` and `.done`.
"""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args, get_origin

from kiosk.config.texts import Message, Problem
from kiosk.event.final import Final, finals
from kiosk.event.search import players_called
from kiosk.framework.station import Role, Station
from kiosk.records.model import Action, Play, Player, Record, Result, new_id
from kiosk.records.view import Done, View

T = TypeVar("T")

SHORT_ID = 8
"""Lists show so many letters of an id, and they are enough to name it."""


def player_called(records: View, name: str, likely: Collection[str] = ()) -> Player:
    """Finds one player by name or id. Of several namesakes, it is enough that only one is `likely`."""
    if found := records.player(records.owner_of(name)):
        return found
    owners = {records.owner_of(player) for player in players_called(records, name)}
    called = [player for player in records.players() if player.id in owners]
    called = [player for player in called if player.id in likely] or called
    if not called:
        raise Problem("actions.error.no_player", name=name)
    if len(called) > 1:
        choices: Message | str = ""
        for player in called:
            choices = Message("actions.error.choice", others=choices, id=player.id, who=who(records, player))
        raise Problem("actions.error.namesakes", name=name, choices=choices)
    return called[0]


def who(records: View, player: Player) -> Message:
    """Says enough about a player to tell namesakes apart."""
    parts = filter(None, dict.fromkeys((player.name, player.tag, player.school_class)))
    return Message("actions.who", name=" ".join(parts), count=records.games_of(player.id))


def game_and_mode(station: Station, play: Play) -> str:
    """A game or a mode that this kiosk does not have is called by its id."""
    try:
        mode = station.game(play.game).mode_at(station.records, play.mode)
    except ValueError:
        return f"{play.game} · {play.mode}"
    return f"{station.t(f'{play.game}.title')} · {mode.text(station.t, play.game, 'name')}"


def _by_id(text: str, things: Sequence[T], id_of: Callable[[T], str]) -> T:
    found = [one for one in things if text in (id_of(one), id_of(one)[:SHORT_ID])]
    if len({*map(id_of, found)}) != 1:
        raise Problem("actions.error.no_id", id=text[:40])
    return found[0]


def _result(records: View, text: str) -> Result:
    return records.result(text) or _by_id(text, [*records.results(), *records.voided()], lambda one: one.id)


def _number(_: View, text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise Problem("actions.error.no_number", text=text[:40])
    return int(text)


READERS: dict[type, Callable[[View, str], object]] = {
    str: lambda _, text: text,
    bool: lambda _, text: text.lower() == "true",
    Path: lambda _, text: Path(text),
    int: _number,
    Player: player_called,
    Result: _result,
    Final: lambda records, text: _by_id(text, finals(records), lambda final: final.id),
    Done: lambda records, text: _by_id(text, records.history(), lambda done: done.action.id),
}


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
