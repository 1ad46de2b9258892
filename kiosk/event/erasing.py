"""Deleting personal data: of one person, or of everyone."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence

from kiosk.event.hall_of_fame import keepsake
from kiosk.event.names.spelling import without_initial
from kiosk.records.model import Erase, Record
from kiosk.records.records import Records
from kiosk.records.stamp import wipes_of
from kiosk.records.view import View


def players_called(records: View, name: str) -> list[str]:
    """The ids that a typed name or id can mean, those of cleared and claimed players too."""
    wanted = _comparable(name)
    return [
        player
        for player, names in records.names().items()
        if wanted in map(_comparable, _spellings(records, player, names))
    ]


def erasure_of_person(records: View, ids: Collection[str]) -> list[Erase]:
    """Makes the records that erase these players, and every other id of the same person.

    Those are the players whose games have come to them, and namesakes from a cleared rehearsal, who have
    nothing to lose and are probably the same child.
    """
    names = records.names()
    others = {player.id for player in records.players()} - {*ids}

    def first_names(player: str) -> set[str]:
        return {_comparable(without_initial(name)) for name in names.get(player, ())}

    own = {name for player in ids for name in first_names(player)}
    gone = (player for player in names if not {player, records.owner_of(player)} & others)
    same = {*ids, *(player for player in gone if first_names(player) & own)}
    same |= {player for player in names if records.owner_of(player) in same}
    return [Erase(player=player) for player in sorted(same)]


def erasure_of_everyone(records: Records) -> list[Record]:
    """Makes the records that delete all names and games. Options stay, and the hall of fame's scores."""
    wipes = wipes_of(records.stamps)
    return [*keepsake(records, records.games), *wipes] if wipes else []


def erase_put_away(records: Records, events: Iterable[str]) -> None:
    """Erases everyone in these other events of the same data folder. May run on any thread."""
    for event in events:
        with Records(records.folder, games=records.games, event=event) as put_away:
            put_away.add(*erasure_of_everyone(put_away))


def _spellings(records: View, player_id: str, names: Sequence[str]) -> list[str]:
    player = records.player(player_id)
    suffixes = ("", player.tag, player.school_class) if player else ("",)
    if player and player.origin == "class":
        names = [*names, *map(without_initial, names)]
    return [player_id, records.name_of(player_id), *(f"{name} {end}" for name in names for end in suffixes)]


def _comparable(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
