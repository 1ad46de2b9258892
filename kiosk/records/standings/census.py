"""Who belongs to which team. It is kept up to date, since counting everyone would hold a frame up."""

from collections import Counter


class Census:
    def __init__(self) -> None:
        self.class_sizes: Counter[str] = Counter()
        """Only pupils count. A class whose last pupil has left stays, with none."""
        self.playing_teachers: set[str] = set()
        self._class_of: dict[str, str] = {}

    def put(self, player: str, school_class: str, *, playing_teacher: bool) -> None:
        """`school_class` is empty for all who count for no class."""
        if former := self._class_of.pop(player, ""):
            self.class_sizes[former] -= 1
        if school_class:
            self._class_of[player] = school_class
            self.class_sizes[school_class] += 1
        if playing_teacher:
            self.playing_teachers.add(player)
        else:
            self.playing_teachers.discard(player)
