"""Erasing everyone takes back only those imports of a class list that the erasing station knew of.

A pupil's id follows from the first name and the class, so it is the same at every station and in every
year. Without more, the markers from a trial or from last year would erase whoever has that id now.
So each import has a random mark, and a marker names the marks that it is meant for. A pupil who was also
imported under another mark moves on to their next id, with all their games.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import sha256

from msgspec.structs import replace

from kiosk.records.model import ABOUT_EVENT, Approve, Claim, Erase, Hide, Note, Player, Record, Rename, new_id

IMPORTED = f"{ABOUT_EVENT}imported"
"""The topic of a note that holds a mark and the ids of the pupils who were imported under it."""

_MARK_LETTERS = 4
_MOST_MARKS = 11  # A marker has them in its id, because the first release refuses a field that it lacks.
_EVERY_MARK = "every"
_PUPILS_IN_A_NOTE = 80  # So that a record fits one page of the database.


def next_id(pupil: str) -> str:
    """An erased id stays erased. This is the one that the same pupil gets afterwards, at every station."""
    return _derived("again", pupil)


def import_notes(pupils: Sequence[str], mark: str = "") -> list[Note]:
    mark = mark or new_id()[:_MARK_LETTERS]
    parts = (pupils[start : start + _PUPILS_IN_A_NOTE] for start in range(0, len(pupils), _PUPILS_IN_A_NOTE))
    return [Note(topic=IMPORTED, body=" ".join([mark, *part])) for part in parts]


def marks_by_pupil(records: Iterable[Record]) -> defaultdict[str, set[str]]:
    marks = defaultdict(set)
    for note in records:
        if isinstance(note, Note) and note.topic == IMPORTED:
            mark, *pupils = note.body.split(" ")
            for pupil in pupils if len(mark) == _MARK_LETTERS and mark.isascii() and mark.isalnum() else ():
                marks[pupil].add(mark)
    return marks


def unenrol(pupil: str, marks: Collection[str]) -> Erase:
    """The marker for a pupil who is erased together with everyone else."""
    meant = "".join(sorted(marks)) if len(marks) <= _MOST_MARKS else _EVERY_MARK
    return Erase(id=f"{new_id()[:16]}_{meant}", player=pupil, whole_list=True)


def names_no_import(record: Record) -> bool:
    """Whether it is a marker for a pupil whom the first release imported, without any mark."""
    return isinstance(record, Erase) and record.whole_list and not record.id.partition("_")[2]


def moves_of_spared_pupils(records: Sequence[Record]) -> list[Record]:
    """What has to be added to these records, oldest first, so that no pupil is erased who was not meant."""
    markers = [record for record in records if isinstance(record, Erase)]
    erased = {marker.player for marker in markers}
    unenrolled = erased - {marker.player for marker in markers if not marker.whole_list}
    marks = marks_by_pupil(records)
    taken_back = {mark for marker in markers for mark in _marks_meant(marker, marks[marker.player])}
    pupils = {one.id: one for one in records if isinstance(one, Player) and one.origin == "class"}
    present = {(one.name, one.school_class): one.id for one in pupils.values() if one.id not in erased}
    decisions = defaultdict(list)
    for record in records:
        if isinstance(record, Rename | Approve | Hide | Claim):
            decisions[record.player].append(record)

    moves: list[Record] = []
    moved_under: defaultdict[str, list[str]] = defaultdict(list)
    for pupil in (pupil for pupil in pupils.values() if pupil.id in unenrolled):
        standing = marks[pupil.id] - taken_back
        new = present.get((pupil.name, pupil.school_class), pupil.id)
        if new == pupil.id and not standing:
            continue
        while new in unenrolled:
            new = next_id(new)
        if new not in pupils:
            moves += [replace(pupil, id=new), *_for_new_id(decisions[pupil.id], new)]
        if not any(isinstance(one, Claim) and one.into == new for one in decisions[pupil.id]):
            moves.append(Claim(id=_derived(pupil.id, new), player=pupil.id, into=new))
        for mark in standing - marks[new]:
            moved_under[mark].append(new)
    return [*moves, *(note for mark, moved in moved_under.items() for note in import_notes(moved, mark))]


def _marks_meant(marker: Erase, known: set[str]) -> Iterable[str]:
    meant = marker.id.partition("_")[2]
    if meant == _EVERY_MARK:
        return known
    return (meant[start : start + _MARK_LETTERS] for start in range(0, len(meant), _MARK_LETTERS))


def _for_new_id(decisions: Iterable[Rename | Approve | Hide | Claim], pupil: str) -> Iterator[Record]:
    return (replace(one, id=_derived(one.id, pupil), player=pupil) for one in decisions)


def _derived(*words: str) -> str:
    return sha256("/".join(words).encode()).hexdigest()[:32]
