"""Erasing one person."""

from kiosk.actions.action import Plan, action, ask, tell
from kiosk.actions.arguments import player_called, who
from kiosk.actions.events import after_erasing
from kiosk.event.erasing import erasure_of_person, players_called
from kiosk.framework.station import Station


@action("erase", undoable=False)
def erase(station: Station, player: str) -> Plan:
    """Also finds a name that is stored but no longer listed, such as one of the rehearsal."""
    records = station.records
    ids = players_called(records, player)
    listed = any(one.id in map(records.owner_of, ids) for one in records.players())
    person = player_called(records, player) if listed or not ids else None
    question = ask("erase", name=who(records, person) if person else records.names()[ids[0]][-1])
    made = erasure_of_person(records, [*ids, *([person.id] if person else [])])
    return Plan(made, tell("erase"), question, after=lambda: after_erasing(station))
