"""Turns the records of format 1 into today's. Only `migration.py` uses this.

The same old record becomes the same new one at every station and in every backup, so that nothing counts
twice. That is why ids and sources are derived here, and never drawn.
"""

import json
from base64 import b64decode
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from kiosk.records.model import LONGEST_LIST, AnyRecord
from kiosk.records.stamp import Stamp, digest, stamped

Old = dict[str, Any]
"""The fields of an old record, and its `clock`."""

_FROM_NOTES = {
    "disqualified": "disqualify",
    "moved": "move",
    "grouped": "regroup",
    "drawn": "draw",
    "begun": "begin",
    "playoff": "playoff",
    "released": "release",
    "left": "leave",
    "closed": "close",
    "revealed": "reveal",
}
_PRIZE_RULES = {
    "connect4.prizes": "total",
    "mastermind.prizes": "fewest_tries",
    "mastermind.junior_prizes": True,
    "bowling.real_lane": True,
}
"""What decided the prizes in format 1 unless the organiser chose otherwise."""


def convert(records: Iterable[Old], *, put_away: bool) -> list[Stamp]:
    """An event that is frozen or `put_away` also gets its prize rules as options, and keeps its winners."""
    by_id: dict[str, Old] = {}
    for old in sorted(records, key=lambda old: (old["clock"], old["id"])):
        by_id.setdefault(old["id"], old)
    event = _Event(list(by_id.values()))
    stamps = []
    for old in event.records:
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # Format 1 skipped such notes too.
            stamps += list(event.convert(old))
    if put_away or event.freeze:
        for name, value in _PRIZE_RULES.items():
            stamps.append(_stamp({"id": _derived(name), "clock": 0}, kind="option", name=name, value=value))
    return stamps


def event_of(records: Iterable[Old]) -> str | None:
    """The event that a backup belongs to. The first event had no such note."""
    return next((old["body"] for old in records if old.get("topic") == "event.identity"), None)


class _Event:
    """Holds what converting one record has to know of the others."""

    def __init__(self, records: list[Old]) -> None:
        self.records = records
        self._of_kind: defaultdict[str, list[Old]] = defaultdict(list)
        for old in records:
            self._of_kind[old.get("topic") or old["kind"]].append(old)
        self._seconds: dict[str, float] = {}
        for note in self._of_kind["duration"]:
            with suppress(ValueError, TypeError):
                self._seconds |= json.loads(note["body"])
        self._marks: defaultdict[str, set[str]] = defaultdict(set)
        for note in self._of_kind["event.imported"]:
            mark, *pupils = note["body"].split(" ")
            for pupil in pupils:
                self._marks[pupil].add(mark)
        cleared = {id for clear in self._of_kind["clear"] for id in clear["records"]}
        self.freeze: Old | None = None
        """The one since which no result has counted."""
        for freeze in (one for one in self._of_kind["freeze"] if one["id"] not in cleared):
            self.freeze = (self.freeze or freeze) if freeze["frozen"] else None
        self._logos: defaultdict[str, dict[int, str]] = defaultdict(dict)

    def convert(self, old: Old) -> Iterator[Stamp]:
        fields = {name: value for name, value in old.items() if name not in ("id", "clock")}
        match old:
            case {"kind": "result"}:
                late = [self.freeze["id"]] if self.freeze and _is_earlier(self.freeze, old) else []
                yield _stamp(old, **fields, seconds=self._seconds.get(old["id"]), frozen_by=late)
            case {"kind": "player", "origin": "class"}:
                # Each import of a class list had a mark. It becomes a source, which a wipe can name.
                for mark in sorted(self._marks[old["id"]]) or [""]:
                    yield _stamp(old | {"clock": 0}, _source(old["id"], mark), **fields)
            case {"kind": "rename"}:
                yield _stamp(old, _source(old["player"]), **fields)
            case {"kind": "erase", "whole_list": True}:
                sources = [(_source(old["player"], mark), old["clock"]) for mark in self._marks_meant(old)]
                yield _stamp(old, kind="wipe", up_to=sources)
            case {"kind": "erase", "player": player}:
                sources = [
                    (_source(player, mark), old["clock"]) for mark in ("", *sorted(self._marks[player]))
                ]
                yield _stamp(old, kind="erase", player=player, deleted=sources[:LONGEST_LIST])
            case {"kind": "freeze", "frozen": True}:
                yield _stamp(old, kind="freeze")
            case {"kind": "freeze"}:
                yield from _undoing(old, (one for one in self._of_kind["freeze"] if one["frozen"]))
            case {"kind": "clear"}:
                yield from self._clearing(old)
            case {"kind": "note", "topic": "event.imported" | "event.identity" | "duration"}:
                pass
            case {"kind": "note"}:
                yield from self._facts_in(old, json.loads(old["body"]))
            case _:
                yield _stamp(old, **fields)

    def _facts_in(self, note: Old, body: dict[str, Any]) -> Iterator[Stamp]:
        match note["topic"]:
            case "ruling" if body["ruling"] == "reinstated":
                yield from _undoing(note, (v for v in self._of_kind["void"] if v["result"] == body["result"]))
            case "ruling" | "player.ruling":
                yield _stamp(note, kind=_FROM_NOTES[body.pop("ruling")], **body)
            case "final":
                played = {"game": "connect4", "mode": "duel"} if body["event"] == "drawn" else {}
                yield _stamp(note, kind=_FROM_NOTES[body.pop("event")], **body, **played)
            case "event.options":
                body |= {f"{game}.prizes": board for game, board in body.pop("prize_boards", {}).items()}
                for field, value in body.items():
                    name = field.replace("bowling_", "bowling.")
                    yield _stamp(_part_of(note, name), kind="option", name=name, value=value)
            case "event.hall_of_fame":
                for key, score in body.items():
                    game, board = key.split(".")
                    yield _stamp(_part_of(note, key), kind="fame", game=game, board=board, score=score)
            case "event.logo":
                pieces = self._logos[body["logo"]]
                pieces[body["number"]] = body["letters"]
                if len(pieces) == body["total"]:
                    yield _stamp(
                        note, kind="logo", png=b64decode("".join(map(pieces.__getitem__, sorted(pieces))))
                    )

    def _marks_meant(self, marker: Old) -> list[str]:
        """The marks stood in the marker's id, four letters each. A pupil without a mark is always meant."""
        meant = marker["id"].partition("_")[2]
        if meant == "every":
            return ["", *sorted(self._marks[marker["player"]])]
        return ["", *(meant[start : start + 4] for start in range(0, len(meant), 4))]

    def _clearing(self, old: Old) -> Iterator[Stamp]:
        """The parts of one clearing had consecutive clocks. As one action, they can be undone together."""
        parts = {clear["clock"]: clear for clear in self._of_kind["clear"]}
        first = old
        while first["clock"] - 1 in parts:
            first = parts[first["clock"] - 1]
        action = _part_of(first, "action") if self._has_people(first["records"]) else None
        if action and first is old:
            yield _stamp(action, action=action["id"], kind="action", name="clear")
        yield _stamp(old, action=action["id"] if action else None, kind="clear", records=old["records"])

    def _has_people(self, ids: Collection[str]) -> bool:
        """False for the clearing that was part of erasing everything, which must not be undone."""
        seated = (one["play"]["players"] for one in self._of_kind["result"] if one["id"] in ids)
        named = {player["id"] for player in self._of_kind["player"]}
        return not named.isdisjoint([*ids, *(player for players in seated for player in players)])


def _stamp(old: Old, source: str = "", /, action: str | None = None, **fields: Any) -> Stamp:
    record = msgspec.convert({"id": old["id"], **fields}, AnyRecord)
    return stamped(record, old["clock"], source or _source(old["id"]), action)


def _undoing(old: Old, targets: Iterable[Old]) -> Iterator[Stamp]:
    for target in (target for target in targets if _is_earlier(target, old)):
        later = {"clock": max(old["clock"], target["clock"] + 1)}
        yield _stamp(_part_of(old, target["id"]) | later, kind="undo", target=target["id"])


def _is_earlier(one: Old, other: Old) -> bool:
    return (one["clock"], one["id"]) < (other["clock"], other["id"])


def _part_of(old: Old, word: str) -> Old:
    return {"id": _derived(old["id"], word), "clock": old["clock"]}


def _source(record: str, mark: str = "") -> str:
    """Format 1 did not say who made a record. So each is a source of its own, and belongs to no station."""
    return f"-{_derived(record, mark)}"


def _derived(*words: str) -> str:
    return digest("/".join(words).encode())
