"""Deleting personal data: of one person, or of everyone."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from kiosk.config.texts import Message, Problem
from kiosk.event.events import keepsake, title_of
from kiosk.event.names.spelling import without_initial
from kiosk.event.options import options_of
from kiosk.records.folder import EventFolder, event_ids
from kiosk.records.model import Claim, Erase, Player, Record
from kiosk.records.records import Records
from kiosk.records.stamp import wipes_of
from kiosk.records.view import View


class Namesake(NamedTuple):
    """A player of another event."""

    event: str
    title: Message | str
    player: Player

    @property
    def key(self) -> str:
        return f"{self.event}:{self.player.id[:8]}"


def players_called(records: View, name: str) -> list[str]:
    """The ids that a typed name or id can mean, those of cleared and claimed players too."""
    wanted = _comparable(name)
    return [
        player
        for player, names in records.names().items()
        if wanted in map(_comparable, _spellings(records, player, names))
    ]


def erasure_of_person(records: Records, ids: Collection[str]) -> list[Erase]:
    """Makes the records that erase these players, and every other id of the same person.

    Those are the players whose games have come to them, and namesakes from a cleared rehearsal, who have
    nothing to lose and are probably the same child.
    """
    names, settled = records.names(), records.frozen or records.event_id != event_ids(records.folder)[-1]
    others = {player.id for player in records.players()} - {*ids}

    def first_names(player: str) -> set[str]:
        return {_comparable(without_initial(name)) for name in names.get(player, ())}

    own = {name for player in ids for name in first_names(player)}
    gone = (player for player in names if not {player, records.owner_of(player)} & others)
    same = {*ids, *(player for player in gone if first_names(player) & own)}
    # A claimed id may have its name only at another station so far.
    same |= {claim.player for claim in records.facts(Claim) if records.owner_of(claim.player) in same}
    return [Erase(player=player, keeps_place=settled) for player in sorted(same)]


def entries_elsewhere(records: Records, name: str, school_class: str) -> list[Namesake]:
    """The players of other events who may be this person: the same first name, in a class like 5a for 6a."""
    found = []
    for event in other_events(records):
        with suppress(Problem), Records(records.folder, event=event) as other:  # It may be damaged.
            title = title_of(event, options_of(other).name)
            owners = dict.fromkeys(map(other.owner_of, players_called(other, without_initial(name))))
            players = filter(None, map(other.player, owners))
            found += [Namesake(event, title, p) for p in players if _are_alike(p.school_class, school_class)]
    return found


def _are_alike(*classes: str) -> bool:
    return len({re.sub(r"[0-9]", "", one.casefold()) for one in classes} - {""}) < 2


def other_events(records: Records) -> list[str]:
    return [event for event in event_ids(records.folder) if event != records.event_id]


def pupils_of_other_events(records: Records) -> list[View]:
    """The players and the erasures of each other event in which somebody was erased."""
    found = []
    for event in other_events(records):
        with suppress(Problem):
            read = EventFolder(records.folder, event).read
            if read(lambda database: database.of_kinds("erase", "wipe")):
                found.append(View(event, read(lambda database: database.of_kinds("player", "erase", "wipe"))))
    return found


def erasure_of_everyone(records: Records) -> list[Record]:
    """Makes the records that delete all names and games. Options stay, and the hall of fame's scores."""
    wipes = wipes_of(records.stamps)
    return [*keepsake(records, records.games), *wipes] if wipes else []


def _spellings(records: View, player_id: str, names: Sequence[str]) -> list[str]:
    player = records.player(player_id)
    suffixes = ("", player.tag, player.school_class) if player else ("",)
    if player and player.origin == "class":
        names = [*names, *map(without_initial, names)]
    return [player_id, records.name_of(player_id), *(f"{name} {end}" for name in names for end in suffixes)]


def _comparable(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
