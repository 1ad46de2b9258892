"""Makes players of pupils, each only once, however often and wherever a list is imported.

A pupil's id follows from the class, the first name and a number among the namesakes of that class. So every
station arrives at the same ids, and an id holds nothing of a surname.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count, takewhile
from random import Random
from typing import NamedTuple

from kiosk.config.texts import Language, Message, Problem
from kiosk.event.classlist.reader import Pupil
from kiosk.event.names.nicknames import animal, nickname
from kiosk.event.names.spelling import fold, without_initial
from kiosk.records.model import Claim, Player, Record, Rename
from kiosk.records.records import Records
from kiosk.records.view import View

_SURNAME_LETTERS = re.compile(r" (\w{1,4})\.( \d+)?$")


class Enrolment(NamedTuple):
    """What an import would change. It takes effect when its `records` are added."""

    players: list[Player]
    renames: list[Rename]
    """A pupil gains letters of the surname when a namesake joins the class."""
    claims: list[Claim]
    """A pupil who gets a new id keeps their games."""
    warnings: list[Message]

    @property
    def records(self) -> list[Record]:
        return [*self.players, *self.renames, *self.claims]


def enrol(pupils: Sequence[Pupil], records: Records, language: Language) -> Enrolment:
    namesakes: dict[str, list[Pupil]] = defaultdict(list)
    for pupil in sorted(pupils, key=lambda pupil: fold(pupil.suffix)):
        namesakes[_id(pupil, 0)].append(pupil)
    groups = [(group, _used_ids(group[0], records)) for group in namesakes.values()]
    names = records.names()
    corrected = _corrected(records, {used for _, ids in groups for used in ids})

    enrolment = Enrolment([], [], [], [])
    for group, ids in groups:
        present = [player for used in ids if (player := records.player(used))]
        newcomers = _recognise(group, present, names, records, enrolment)
        newcomers = [p for p in newcomers if (fold(p.name), fold(p.school_class)) not in corrected]
        erased = len(ids) - len(present)
        for pupil in newcomers[:erased]:
            enrolment.warnings.append(Message("classlist.warning.erased", name=pupil.name))
        numbered = enumerate(newcomers[erased:], len(ids))
        enrolment.players.extend(_player(pupil, _id(pupil, number), language) for number, pupil in numbered)
    refuse_next_years_list(enrolment.players, pupils, records)
    enrolment.claims.extend(_classes_filled_in(enrolment.players, pupils, records))
    return enrolment


def _corrected(records: Records, listed: Collection[str]) -> set[tuple[str, str]]:
    """Name and class of pupils whose id is not on the list. The organiser may have moved or renamed them."""
    others = (player for player in records.players() if player.school_class and player.id not in listed)
    return {(fold(player.name), fold(player.school_class)) for player in others}


def _classes_filled_in(added: Sequence[Player], pupils: Sequence[Pupil], records: Records) -> list[Claim]:
    """If most new pupils are there already without a class, this is their list again, now with classes."""
    still_without = {fold(pupil.first_name) for pupil in pupils if not pupil.school_class}
    classless: dict[str, list[Player]] = defaultdict(list)
    for player in sorted(records.players(), key=lambda player: fold(player.name)):
        first_name = fold(without_initial(player.name))
        if player.origin == "class" and not player.school_class and first_name not in still_without:
            classless[first_name].append(player)
    claims = [
        Claim(player=namesakes.pop(0).id, into=new.id)
        for new in added
        if (namesakes := classless[fold(without_initial(new.name))])
    ]
    return claims if len(claims) * 2 > len(added) else []


def _id(pupil: Pupil, number: int) -> str:
    key = f"{fold(pupil.school_class)}/{fold(pupil.first_name)}/{number}"
    return hashlib.sha256(key.encode()).hexdigest()[:32]


def _used_ids(pupil: Pupil, records: Records) -> list[str]:
    """One for each namesake. An id whose name is gone stands for whoever has got its games."""
    ids = (_id(pupil, number) for number in count())
    ids = (one if records.player(one) else records.owner_of(one) for one in ids)
    return list(takewhile(lambda one: records.player(one) or records.is_erased(one), ids))


def _recognise(
    group: list[Pupil],
    present: list[Player],
    names: Mapping[str, Sequence[str]],
    records: Records,
    enrolment: Enrolment,
) -> list[Pupil]:
    """Pairs namesakes with the players that they already are, and returns the pupils left over."""
    waiting = {fold(pupil.name): pupil for pupil in group}
    unpaired = []
    for player in present:
        latest_first = map(fold, reversed(names[player.id]))
        if known := next((name for name in latest_first if name in waiting), None):
            del waiting[known]
        else:
            unpaired.append(player)
    for player in sorted(unpaired, key=lambda player: fold(player.name)):
        # Two different beginnings of a surname are two different pupils. Without one, there is no telling.
        had = _letters(player.name)
        fitting = (
            p
            for p in waiting.values()
            if _letters(p.name).startswith(had) or had.startswith(_letters(p.name))
        )
        pupil = next(fitting, None)
        if pupil is None:
            continue
        del waiting[fold(pupil.name)]
        as_enrolled = fold(without_initial(player.name)).rstrip("0123456789") == fold(pupil.first_name)
        if len(_letters(pupil.name)) > len(had) and as_enrolled:
            enrolment.renames.append(Rename(player=player.id, name=pupil.name))
            if records.games_of(player.id):
                values = {"old": player.name, "new": pupil.name, "school_class": pupil.school_class}
                enrolment.warnings.append(Message("classlist.warning.renamed", **values))
    return list(waiting.values())


def _letters(name: str) -> str:
    found = _SURNAME_LETTERS.search(name)
    return fold(found[1]) if found else ""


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


_FEWEST_TO_TELL = 3  # Two classes often share a name or two.


def refuse_next_years_list(added: Sequence[Player], listed: Sequence[Pupil], records: View) -> None:
    """Raises a `Problem` if most of the new pupils are here already, a class lower and not on the list."""
    if count := _moved(added, _everyone(records.players()) - _everyone(listed), years_ago=1):
        raise Problem("events.next_years_list", count=count)


def of_another_year(theirs: Sequence[Player], ours: Sequence[Player]) -> int:
    """How many of their new pupils are ours a class higher or lower, if most of them are; else 0."""
    here = _everyone(ours)
    added = [pupil for pupil in theirs if pupil.school_class and _who(pupil) not in here]
    only_here = here - _everyone(theirs)
    return _moved(added, only_here, years_ago=1) or _moved(added, only_here, years_ago=-1)


def _moved(added: Sequence[Player], gone: set[tuple[str, str]], years_ago: int) -> int:
    count = sum(_who(player, years_ago) in gone for player in added)
    return count if count >= _FEWEST_TO_TELL and count * 2 > len(added) else 0


def _everyone(pupils: Iterable[Player | Pupil]) -> set[tuple[str, str]]:
    return {_who(pupil) for pupil in pupils if pupil.school_class}


def _who(pupil: Player | Pupil, years_ago: int = 0) -> tuple[str, str]:
    then = re.sub(r"[0-9]+", lambda year: str(int(year[0]) - years_ago), pupil.school_class, count=1)
    return fold(without_initial(pupil.name)), fold(then)
