"""Finds out which pupil of a list is which player of the event.

A pupil's id follows from the class, the first name and a number among the namesakes of that class. So every
station arrives at the same ids, and an id holds nothing of a surname.
"""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from difflib import SequenceMatcher
from itertools import count, takewhile
from typing import TypeVar

from kiosk.event.classlist.reader import Pupil
from kiosk.event.names.spelling import fold
from kiosk.records.model import Move, Player, Record, Rename, Unlist
from kiosk.records.view import View
from kiosk.records.years import class_before

P = TypeVar("P", Pupil, Player)

_NAME = re.compile(r"(.+?)((?: (\w{1,4})\.)?(?: \d+)?)")
_ALIKE = 0.7  # Sofie and Sophie are alike, Tim and Tom are not.


def parts_of(name: str) -> tuple[str, str, str]:
    """Splits "Leon Sc. 2" into the first name, the ending " Sc. 2", and the letters "sc"."""
    found = _NAME.fullmatch(name)
    return (found[1], found[2], fold(found[3] or "")) if found else (name, "", "")


def pupil_id(school_class: str, first_name: str, number: int) -> str:
    return hashlib.sha256(f"{fold(school_class)}/{fold(first_name)}/{number}".encode()).hexdigest()[:32]


def used_ids(records: View, school_class: str, first_name: str) -> list[str]:
    """One for each pupil of that name who is in the class, or ever was."""
    ids = (pupil_id(school_class, first_name, number) for number in count())
    return list(
        takewhile(lambda i: records.player(i) or records.is_erased(i) or records.owner_of(i) != i, ids)
    )


def was_erased(records: View, school_class: str, first_name: str) -> bool:
    return any(records.is_erased(records.owner_of(i)) for i in used_ids(records, school_class, first_name))


class Pairing:
    """Takes the sure pairs first and the guesses last. It makes no guess about those who are `others`."""

    def __init__(
        self,
        pupils: Sequence[Pupil],
        records: View,
        earlier: Sequence[View],
        others: Collection[str],
        *,
        add_only: bool,
    ) -> None:
        self.pairs: dict[Pupil, Player] = {}
        self.held: list[Pupil] = []
        """They may be somebody who was erased, in this event or an `earlier` one."""
        self.unlisted = {player for one in records.facts(Unlist) for player in one.records}
        self._records, self._pupils, self._others = records, pupils, others
        self._waiting = dict.fromkeys(sorted(pupils, key=lambda pupil: fold(pupil.name)))
        self._taken: set[str] = set()
        self._imports = [
            s.records for s in records.history() if s.action.name == "import_list" and not s.undone
        ]
        # The longest beginning of a surname is the surest, so it chooses first.
        players = sorted(records.players(), key=lambda p: (-len(_letters(p)), fold(p.name), p.id))
        self._enrolled = [p for p in players if p.origin == "class" and p.id not in self.unlisted]
        self.renamed_by_hand, self.moved_by_hand = self._by_hand(Rename), self._by_hand(Move)
        self._classes = {fold(pupil.school_class) for pupil in pupils} - {""}
        """Those about which the list has a say. So one class can be imported after the other."""
        self._new_labels: dict[str, str] = {}

        known = [*self._enrolled, *(p for p in players if p.origin != "class" and p.school_class)]
        self._take(_matches(known, self._waiting, lambda one: (fold(one.name), fold(one.school_class))))
        self._take(_matches(filter(_letters, known), self._open(), _in_class))
        if not add_only:  # Letters tell which of two namesakes has come from another class.
            self._pair_moved(filter(_letters, self.missing), [one for one in self._open() if one.suffix])
        self._take(_matches(known, self._open(), _in_class))
        self._pair_by_id()
        self._hold(lambda pupil: was_erased(records, pupil.school_class, pupil.first_name))
        self._pair_relabelled_classes()
        self._widen_classes()
        self._hold(self._erased_in_another_class)
        for event in earlier:
            self._hold_erased_in(event)
        if add_only:
            self._classes = set()
        self._pair_moved([*self.missing, *(p for p in players if p.id in self.unlisted)], self._open())
        self._pair_respelled()

    @property
    def missing(self) -> list[Player]:
        """The players whom the list should have had."""
        return [player for player in self._free() if fold(player.school_class) in self._classes]

    def _free(self) -> list[Player]:
        return [player for player in self._enrolled if player.id not in self._taken]

    def _open(self) -> list[Pupil]:
        return [pupil for pupil in self._waiting if pupil.label not in self._others]

    def _take(self, matches: Iterable[tuple[Pupil, Player]]) -> None:
        for pupil, player in matches:
            if pupil in self._waiting and player.id not in self._taken and _may_be(pupil, player):
                del self._waiting[pupil]
                self._taken.add(player.id)
                self.pairs[pupil] = player

    def _by_hand(self, kind: type[Rename | Move]) -> set[str]:
        imported = {record.id for made in self._imports for record in made}
        rulings: Sequence[Record] = self._records.facts(kind)
        latest = {one.player: one.id for one in rulings if isinstance(one, kind)}
        return {player for player, ruling in latest.items() if ruling not in imported}

    def _pair_by_id(self) -> None:
        """Finds those who were on a list like this before, and have been corrected, merged or taken off."""
        records = self._records
        for pupil in self._open():
            owners = map(records.owner_of, used_ids(records, pupil.school_class, pupil.first_name))
            for player in filter(None, map(records.player, owners)):
                # If another list has moved her to a class of its own, this is a new pupil of the same name.
                elsewhere = player.school_class and fold(player.school_class) not in self._classes
                if not (elsewhere and pupil.school_class) or player.id in self.moved_by_hand:
                    self._take([(pupil, player)])

    def _pair_relabelled_classes(self) -> None:
        before = _by_class(self._free())
        for group, pupils in _by_class(self._open()).items():
            for old, players in before.items():
                filled_in = not old and _shared_names(pupils, players) * 2 > len(pupils)
                if old != group and (filled_in or _is_same_class(pupils, players)):
                    self._take(_matches(players, pupils, _first))
                    self._new_labels[old] = group
                    self._classes |= {old} - {""}

    def _widen_classes(self) -> None:
        """If the list is mostly an earlier one, it also has a say about the classes that it now lacks."""
        classless = [player.id in self._taken for player in self._enrolled if not player.school_class]
        self._classes |= {""} if sum(classless) * 2 > len(classless) else set()
        for made in self._imports:
            together = {fold(one.school_class) for one in made if isinstance(one, Player)} - {""}
            self._classes |= together if len(together & self._classes) * 2 > len(together) else set()

    def _hold(self, may_be_erased: Callable[[Pupil], bool]) -> None:
        for pupil in filter(may_be_erased, self._open()):
            del self._waiting[pupil]
            self.held.append(pupil)

    def _erased_in_another_class(self, pupil: Pupil) -> bool:
        namesakes = (
            one for one in self._pupils if one not in self.pairs and one.first_name == pupil.first_name
        )
        classes = self._classes - {fold(one.school_class) for one in namesakes}
        return any(was_erased(self._records, group, pupil.first_name) for group in classes | {""})

    def _hold_erased_in(self, event: View) -> None:
        before = _by_class(event.players())
        then = {
            group: {class_before(group), *(old for old in before if _is_same_class(pupils, before[old]))}
            for group, pupils in _by_class(self._pupils).items()
        }
        self._hold(lambda p: any(was_erased(event, old, p.first_name) for old in then[fold(p.school_class)]))

    def _pair_moved(self, players: Iterable[Player], pupils: Iterable[Pupil]) -> None:
        """A name that is missing once and new once is one pupil."""
        matches = _matches((one for one in players if one.id not in self._taken), pupils, _first)
        chances = Counter(one for match in matches for one in match)
        self._take(match for match in matches if chances[match[0]] == chances[match[1]] == 1)

    def _pair_respelled(self) -> None:
        def new_class(one: Pupil | Player) -> str:
            label = fold(one.school_class)
            return self._new_labels.get(label, label) if isinstance(one, Player) else label

        alike = {match: _likeness(*match) for match in _matches(self.missing, self._open(), new_class)}
        self._take(match for match in sorted(alike, key=lambda one: -alike[one]) if alike[match] >= _ALIKE)


def _matches(
    players: Iterable[Player], pupils: Iterable[Pupil], key: Callable[[Pupil | Player], object]
) -> list[tuple[Pupil, Player]]:
    """Returns all who have the same key and may be one child, in the order of the players."""
    by_key = defaultdict(list)
    for pupil in pupils:
        by_key[key(pupil)].append(pupil)
    return [(pupil, player) for player in players for pupil in by_key[key(player)] if _may_be(pupil, player)]


def _may_be(pupil: Pupil, player: Player) -> bool:
    """Two different beginnings of a surname are two different pupils."""
    had, has = _letters(player), fold(pupil.letters)
    return had[: len(has)] == has[: len(had)]


def _letters(player: Player) -> str:
    return parts_of(player.name)[2]


def _first(one: Pupil | Player) -> str:
    return fold(parts_of(one.name)[0])


def _in_class(one: Pupil | Player) -> tuple[str, str]:
    return _first(one), fold(one.school_class)


def _shared_names(pupils: Iterable[Pupil], players: Iterable[Player]) -> int:
    return len({*map(_first, pupils)} & {*map(_first, players)})


def _by_class(people: Iterable[P]) -> defaultdict[str, list[P]]:
    found = defaultdict(list)
    for one in people:
        found[fold(one.school_class)].append(one)
    return found


def _is_same_class(pupils: Sequence[Pupil], players: Sequence[Player]) -> bool:
    shared = _shared_names(pupils, players)
    return shared > 1 and shared * 2 > max(len(pupils), len(players))


def _likeness(pupil: Pupil, player: Player) -> float:
    """From 0 to 1. A second first name that comes or goes leaves a name alike."""
    names = parts_of(player.name)[0], pupil.first_name
    short, long = sorted(names, key=len)
    among = fold(short) in map(fold, re.split("[ -]", long))
    return max(_ALIKE * among, SequenceMatcher(None, fold(names[0]), fold(names[1])).ratio())
