"""What organisers have done, and undoing it."""

from collections.abc import Iterator
from functools import reduce

from kiosk.actions.action import ACTIONS, Plan, action, can_be_undone, tell
from kiosk.actions.events import CAME_FROM, join, new
from kiosk.catalogue import GAME_IDS
from kiosk.config.texts import Message, Problem
from kiosk.event.options import Options
from kiosk.framework.station import Station
from kiosk.records.model import Claim, Draw, Leave, Logo, Option, Player, Record, Result, Ruling, Undo, Void
from kiosk.records.station import station_id
from kiosk.records.view import Done, View

_MOST_NAMED = 4


@action("undo", "helper")
def undo(station: Station, step: Done | None = None) -> Plan:
    """Without a step, it is the latest of this station that is not undone yet. So repeating it goes back."""
    records, here = station.records, station_id(station.records.folder)
    step = step or next(
        (one for one in steps(records) if here.startswith(one.station) and not one.undone), None
    )
    if step is None or step.undone:
        raise Problem("actions.error.nothing_to_undo")
    _check(station, step)
    # Pupils who have played since their list was read stay, or their games would lose their names.
    staying = [one for one in step.records if isinstance(one, Player) and records.games_of(one.id)]
    staying = staying if step.action.name == "import_list" else []
    made, answer = [Undo(target=step.action.id), *staying], tell("undo", what=describe(records, step))
    answer += [Message("actions.undo.staying", count=len(staying))] if staying else []
    if not ACTIONS[step.action.name].changes_event:
        return Plan(made, answer)
    if not records.follows:
        raise Problem("actions.error.nothing_to_undo")
    event = _came_from(step)
    # The stations that were in this event without that step must not be sent away from it.
    starts = (one for one in steps(records) if one.action.name == step.action.name == new.name)
    alone = step.action.name == join.name or any(_came_from(one) != event for one in starts if not one.undone)

    def go_back() -> None:
        records.add(*made).result()
        records.move_to(event, alone=alone)

    return Plan(answer=[*answer, *tell("resume", id=event)], before=go_back)


@action("redo", "helper")
def redo(station: Station, step: Done) -> Plan:
    _check(station, step)
    made = [Undo(target=one.id) for one in station.records.facts(Undo) if one.target == step.action.id]
    return Plan(made, tell("redo", what=describe(station.records, step)))


def steps(records: View) -> list[Done]:
    """Lists the history, the latest first. Undoing shows in the step that it concerns, and is none itself."""
    return records.once(
        steps, lambda: [one for one in records.history() if one.action.name not in (undo.name, redo.name)]
    )


def describe(records: View, step: Done) -> Message:
    """Says what was done and to whom."""
    name = step.action.name
    label = Message(f"actions.{name}.label") if name in ACTIONS else name
    named = subjects_of(records, step)
    return Message("actions.step" if named else "actions.line", words=label, whom=named)


def subjects_of(records: View, step: Done) -> Message | str:
    """Names whom or what a step concerned. The names are today's, so an erased one is not among them."""
    subjects = [*{str(one): one for record in step.records for one in _subjects(records, record)}.values()]
    if more := len(subjects[_MOST_NAMED:]):
        subjects[_MOST_NAMED:] = [Message("actions.more", count=more)]
    return reduce(lambda others, one: Message("actions.list", others=others, one=one), subjects or [""])


def _came_from(step: Done) -> str:
    return next(str(one.value) for one in step.records if isinstance(one, Option) and one.name == CAME_FROM)


def _check(station: Station, step: Done) -> None:
    if not can_be_undone(station, step):
        key = "for_good" if station.role == "organiser" else "organiser_only"
        raise Problem(f"actions.error.{key}", what=describe(station.records, step))


def _subjects(records: View, record: Record) -> Iterator[Message | str]:
    people: tuple[str | None, ...] = ()
    match record:
        case Option(name=name) if name in Options.__struct_fields__:
            yield Message(f"actions.chosen.{name}")
        case Option(name=name) if (game := name.partition(".")[0]) in GAME_IDS:
            yield Message(f"{game}.title")
        case Logo():
            yield Message("actions.chosen.logo")
        case Claim(player=player, into=into):
            people = player, into
        case Ruling(player=player) | Leave(player=player) | Player(id=player):
            people = (player,)
        case Draw(seeds=seeds):
            people = seeds
        case Void(result=result):
            played = records.once("played", lambda: {one.id: one for one in records.facts(Result)})
            people = played[result].play.players if result in played else ()
    yield from (found.name for one in people if one and (found := records.player(one)))
