"""An `Award` was a named tuple of four values."""

from dataclasses import replace
from typing import Any

from kiosk.documents.awards import Award


def _values(award: Award) -> tuple[Any, ...]:
    return award.player, award.game, award.rank, award.score


for _name, _member in {
    "__iter__": lambda award: iter(_values(award)),
    "__len__": lambda award: len(_values(award)),
    "__getitem__": lambda award, index: _values(award)[index],
    "_replace": replace,
}.items():
    setattr(Award, _name, _member)
