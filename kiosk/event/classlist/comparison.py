"""Compares a class list with the event's pupils, and makes the records after which the two agree."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from fnmatch import fnmatchcase
from random import Random
from typing import Literal, NamedTuple, get_args

from kiosk.config.texts import Language, Message, Problem
from kiosk.event.classlist.pairing import Pairing, parts_of, pupil_id, used_ids, was_erased
from kiosk.event.classlist.preview import Preview
from kiosk.event.classlist.reader import Pupil
from kiosk.event.names.nicknames import animal, nickname
from kiosk.event.names.spelling import fold
from kiosk.records.model import Claim, Erase, Move, Player, Record, Regroup, Rename, Undo, Unlist, Wipe
from kiosk.records.view import View
from kiosk.records.years import FEWEST_TO_TELL, last_years_games, moved_up, pupil_key

Kind = Literal["held", "gone", "moved", "respelled", "new"]


class Change(NamedTuple):
    kind: Kind
    who: str
    """The name and the class, as the list has them."""
    was: str = ""

    @property
    def line(self) -> Message:
        return Message(f"classlist.change.{self.kind}", who=self.who, was=self.was)


@dataclass
class Comparison:
    """What an import would change. It takes effect when its `records` are added."""

    changes: list[Change] = field(default_factory=list)
    unchanged: int = 0
    records: list[Record] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    another_year: Problem | None = None
    """Why the list does not seem to belong to this event."""

    def of_kind(self, *kinds: Kind) -> list[Change]:
        return [change for kind in kinds for change in self.changes if change.kind == kind]

    @property
    def to_confirm(self) -> list[Change]:
        return self.of_kind("held", "gone", "moved", "respelled")

    @property
    def guesses(self) -> list[Change]:
        """The organiser can say of these that they are other children."""
        return self.of_kind("held", "moved", "respelled")

    def counts(self) -> list[Message]:
        found = [(kind, len(self.of_kind(kind))) for kind in get_args(Kind)] + [("same", self.unchanged)]
        return [Message(f"classlist.changes.{kind}", count=count) for kind, count in found if count]

    def lines(self) -> list[Message]:
        """Names each change. On a first import, that would only repeat the list."""
        new = self.of_kind("new") if self.unchanged or self.to_confirm else []
        return [change.line for change in (*self.to_confirm, *new)]


def compare(
    preview: Preview,
    records: View,
    earlier: Sequence[View],
    language: Language,
    *,
    others: Collection[str],
    add_only: bool,
) -> Comparison:
    """`others` are the labels of pupils about whom no guess is wanted. With `add_only`, nobody is missed."""
    pairing = Pairing(preview.pupils, records, earlier, others, add_only=add_only)
    found, free_numbers = Comparison(), Counter[str]()
    found.changes += [Change("held", pupil.label) for pupil in pairing.held]
    for pupil in sorted({*preview.pupils} - {*pairing.held}, key=_in_order):
        player, used = pairing.pairs.get(pupil), used_ids(records, pupil.school_class, pupil.first_name)
        has_id = player is not None and player.id in map(records.owner_of, used)
        if player:
            _correct(found, player, pupil, pairing, records, has_id=has_id)
        if has_id:
            continue
        namesakes = pupil_id(pupil.school_class, pupil.first_name, 0)
        new_id = pupil_id(pupil.school_class, pupil.first_name, len(used) + free_numbers[namesakes])
        free_numbers[namesakes] += 1
        if player:  # A station that has seen only this list gives her that id, and both are one person.
            found.records.append(Claim(player=new_id, into=player.id))
        else:
            found.changes.append(Change("new", pupil.label))
            found.records.append(_player(pupil, new_id, language))
    for player in pairing.missing:
        # Her row may still be there, and only be unreadable.
        if not any(fnmatchcase(parts_of(player.name)[0], name) for name in preview.unread):
            found.changes.append(Change("gone", _label(player)))
            found.records += [Unlist(records=(player.id,)), *_moving(records, player, "")]
    if any(one.facts(Erase) or any(wipe.objected for wipe in one.facts(Wipe)) for one in (*earlier, records)):
        found.warnings += [Message("classlist.warning.objected")] if found.of_kind("new") else []
    return found


def _in_order(pupil: Pupil) -> tuple[str, ...]:
    return fold(pupil.school_class), fold(pupil.first_name), fold(pupil.suffix)


def _correct(
    found: Comparison, player: Player, pupil: Pupil, pairing: Pairing, records: View, *, has_id: bool
) -> None:
    """What the organiser has corrected on the kiosk holds for as long as the list says the same as before."""
    _, ending, letters = parts_of(player.name)
    # Beside an erased namesake, the new letters might be those of the erased one.
    erased = was_erased(records, pupil.school_class, pupil.first_name)
    better = not erased and (not ending or len(parts_of(pupil.name)[2]) > len(letters))
    name = pupil.name if better else pupil.first_name + ending
    former = [parts_of(one)[0] for one in records.names()[player.id][:-1]]
    renamed = name != player.name and not (
        player.id in pairing.renamed_by_hand and pupil.first_name in former
    )
    moved = pupil.school_class not in ("", player.school_class)
    moved &= not (has_id and player.id in pairing.moved_by_hand)
    if player.origin != "class" or not (renamed or moved or player.id in pairing.unlisted):
        found.unchanged += 1
        return
    back = [Undo(target=one.id) for one in records.facts(Unlist) if player.id in one.records]
    kind: Kind = "new" if back and has_id else "moved" if moved else "respelled"
    found.changes.append(Change(kind, pupil.label, _label(player)))
    found.records += [*back, *(_moving(records, player, pupil.school_class) if moved else ())]
    if renamed:
        found.records.append(Rename(player=player.id, name=name))
        if better and pupil.suffix and records.games_of(player.id):
            values = {"old": player.name, "new": name, "school_class": pupil.school_class}
            found.warnings.append(Message("classlist.warning.renamed", **values))


def _moving(records: View, player: Player, school_class: str) -> list[Record]:
    """A teacher stays one, although that followed from the class."""
    made: list[Record] = [Move(player=player.id, school_class=school_class)]
    if not school_class and (group := records.group_of(player.id)) != "pupil":
        made.append(Regroup(player=player.id, group=group))
    return made


def _label(player: Player) -> str:
    return f"{player.name} {player.school_class}".rstrip()


def _player(pupil: Pupil, player_id: str, language: Language) -> Player:
    rng = Random(player_id)  # Every station gives the same nickname too.
    return Player(
        id=player_id,
        name=pupil.name,
        origin="class",
        tag=pupil.school_class or animal(language, rng, ()),
        alias=nickname(language, rng, ()),
        school_class=pupil.school_class,
    )


def why_another_year(found: Comparison, pupils: Sequence[Pupil], records: View) -> Message | None:
    listed = {pupil_key(one.name, one.school_class) for one in pupils if one.school_class}
    here = {pupil_key(one.name, one.school_class) for one in records.players() if one.school_class}
    if moved_up(listed, here):
        return Message("classlist.another_year.moved_up")
    new, gone = len(found.of_kind("new")), len(found.of_kind("gone"))
    # Without games, a list that replaces another loses nothing.
    if records.counts() and min(new, gone) >= max(FEWEST_TO_TELL, len(pupils) - new + 1):
        return Message("classlist.another_year.replaced")
    if found.changes and (old := last_years_games(records, date.today())):
        return Message("classlist.another_year.old_games", **old[0].values)
    return None
