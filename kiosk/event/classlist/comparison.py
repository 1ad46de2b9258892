"""Compares a class list with the event's pupils, and makes the records after which the two agree.

A pupil's id follows from the class, the first name and a number among the namesakes of that class. So every
station arrives at the same ids, and an id holds nothing of a surname.
"""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from difflib import SequenceMatcher
from fnmatch import fnmatchcase
from itertools import count, takewhile
from random import Random
from typing import Literal, NamedTuple, TypeVar, get_args

from kiosk.config.texts import Language, Message, Problem
from kiosk.event.classlist.preview import Preview
from kiosk.event.classlist.reader import Pupil
from kiosk.event.names.nicknames import animal, nickname
from kiosk.event.names.spelling import fold
from kiosk.records.model import Claim, Erase, Move, Player, Record, Regroup, Rename, Undo, Unlist, Wipe
from kiosk.records.view import View
from kiosk.records.years import FEWEST_TO_TELL, class_before, last_years_games, moved_up, pupil_key

P = TypeVar("P", Pupil, Player)

_NAME = re.compile(r"(.+?)((?: (\w{1,4})\.)?(?: \d+)?)")
_ALIKE = 0.7  # Sofie and Sophie are alike, Tim and Tom are not.
_FEWEST_IN_A_LIST = 3  # An import that added fewer was probably a correction.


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
        self.unclear: dict[Pupil, Player] = {}
        """Namesakes of whom one has played as that player. They wait until all but one are `others`."""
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
        for made in self._imports:
            self._keep_apart_from({record.id for record in made})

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
        self._hold_erased_in_another_class()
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

    def _keep_apart_from(self, imported: set[str]) -> None:
        """An earlier list that named no class, and shares few names with this one, has a Lena of its own."""
        classless = {p.id: _first(p) for p in self._enrolled if p.id in imported and not p.school_class}
        theirs = {*classless.values()}
        ours = {*map(_first, self._pupils)} if len(theirs) >= _FEWEST_IN_A_LIST else set()
        if len(ours & theirs) * 2 < min(len(ours), len(theirs)):
            self._enrolled = [player for player in self._enrolled if player.id not in classless]
            namesakes = (one for one in self._pupils if not one.school_class and _first(one) in theirs)
            self._others = {*self._others, *(one.label for one in namesakes)}

    def _free(self) -> list[Player]:
        return [player for player in self._enrolled if player.id not in self._taken]

    def _open(self) -> list[Pupil]:
        return [pupil for pupil in self._waiting if pupil.label not in self._others]

    def _take(self, matches: Iterable[tuple[Pupil, Player]]) -> None:
        """Makes no guess about which of several namesakes has played."""
        matches = [match for match in matches if _may_be(*match)]
        namesakes = defaultdict(list)
        for pupil, player in matches:
            namesakes[player.id, _first(pupil)].append(pupil)
        for pupil, player in matches:
            if pupil in self.unclear:
                self._taken.add(player.id)
            if pupil not in self._waiting or player.id in self._taken:
                continue
            self._taken.add(player.id)
            rivals = [one for one in namesakes[player.id, _first(pupil)] if one in self._waiting]
            if len(rivals) > 1 and self._records.games_of(player.id):
                self.unclear |= dict.fromkeys(rivals, player)
                self._waiting = {one: None for one in self._waiting if one not in rivals}
            else:
                del self._waiting[pupil]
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

    def _hold_erased_in_another_class(self) -> None:
        """A class that still has an unpaired pupil of that name does not count: she may be the erased one."""
        has_name = defaultdict(set)
        for pupil in (one for one in self._pupils if one not in self.pairs):
            has_name[pupil.first_name].add(fold(pupil.school_class))
        erased = {
            name
            for name, classes in has_name.items()
            if any(was_erased(self._records, group, name) for group in self._classes - classes | {""})
        }
        self._hold(lambda pupil: pupil.first_name in erased)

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


Kind = Literal["unclear", "held", "gone", "moved", "respelled", "new"]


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
    saved: dict[Pupil, Pupil] = field(default_factory=dict)
    """Each pupil of the list who will be in the event, with the name and the class that she has there."""
    records: list[Record] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    another_year: Problem | None = None
    """Why the list does not seem to belong to this event."""

    def of_kind(self, *kinds: Kind) -> list[Change]:
        return [change for kind in kinds for change in self.changes if change.kind == kind]

    @property
    def to_confirm(self) -> list[Change]:
        return self.of_kind("unclear", "held", "gone", "moved", "respelled")

    @property
    def guesses(self) -> list[Change]:
        """The organiser can say of these that they are other children."""
        return self.of_kind("unclear", "held", "moved", "respelled")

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
    found.changes += [Change("unclear", one.label, _label(was)) for one, was in pairing.unclear.items()]
    waiting = {*pairing.held, *pairing.unclear}
    found.saved = {one: one for one in preview.pupils if one not in waiting}
    for pupil in sorted(found.saved, key=_in_order):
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
        found.saved[pupil] = Pupil(player.name, player.school_class)
        return
    found.saved[pupil] = Pupil(name if renamed else player.name, (pupil if moved else player).school_class)
    back = [Undo(target=one.id) for one in records.facts(Unlist) if player.id in one.records]
    kind: Kind = "new" if back and has_id else "moved" if moved else "respelled"
    found.changes.append(Change(kind, pupil.label, _label(player)))
    found.records += [*back, *(_moving(records, player, pupil.school_class) if moved else ())]
    if renamed:
        found.records.append(Rename(player=player.id, name=name))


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
