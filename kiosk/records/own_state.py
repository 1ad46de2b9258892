"""What a station stores for itself alone, such as the saved game. It is never merged or exported."""

from collections.abc import Iterable, Mapping

from kiosk.records.model import Erase
from kiosk.records.stamp import Stamp, mentions
from kiosk.records.standings.roster import Roster

OwnState = dict[str, str]


def changed(state: OwnState, changes: Mapping[str, str | None]) -> OwnState:
    """None removes a key."""
    return {key: value for key, value in {**state, **changes}.items() if value is not None}


def without_erased(state: OwnState, stamps: Iterable[Stamp], roster: Roster) -> OwnState:
    """The `roster` must not have taken these stamps yet, or it has forgotten the names."""
    erased = [stamp.record.player for stamp in stamps if isinstance(stamp.record, Erase)]
    return _without(state, erased + [named.name for player in erased for named in roster.names(player)])


def for_next_event(state: OwnState, roster: Roster) -> OwnState:
    """All that is about no player and no database."""
    lasting = {key: value for key, value in state.items() if not key.startswith("records.")}
    return _without(lasting, [*roster.erased, *roster.players])


def _without(state: OwnState, words: list[str]) -> OwnState:
    return {key: value for key, value in state.items() if not mentions(value, words)}
