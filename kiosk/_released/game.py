"""A mode's `daily_remark` was its `boast`."""

from typing import Any

from kiosk.framework.game import Mode

_init = Mode.__init__


def _init_with_boast(
    self: Mode,
    id: str,
    art: Any,
    seats: range = range(1, 2),
    computer: bool = False,
    ranked: bool = True,
    boast: Any = None,
    *later: Any,
    **named: Any,
) -> None:
    remark = named.pop("daily_remark", None)
    _init(self, id, art, seats, computer, ranked, boast or remark, *later, **named)


Mode.__init__ = _init_with_boast  # type: ignore[assignment,method-assign]
