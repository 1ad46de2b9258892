"""Taking results back, and freezing the boards."""

from kiosk.records.model import Action, Clear, Disqualify, Freeze, Player, Result, TournamentStep, Undo, Void
from kiosk.records.records import Records
from kiosk.records.stamp import in_parts


def void(records: Records, result: str, voided: bool = True) -> None:
    """A voided result counts nowhere. It stays stored, so this can be undone."""
    if voided:
        records.add(Void(result=result))
    else:
        records.add(*(Undo(target=one.id) for one in records.facts(Void) if one.result == result))


def clear_rehearsal(records: Records) -> None:
    """Takes back all results, walk-up players, tournaments and unfinished games. A class list stays."""
    kinds = Result, Freeze, TournamentStep, Disqualify
    ids = [record.id for kind in kinds for record in records.facts(kind)]
    ids += [player.id for player in records.facts(Player) if player.origin != "class"]
    records.add(Action(name="clear"), *(Clear(records=part) for part in in_parts(ids) or [()]))


def freeze(records: Records, *, frozen: bool = True) -> None:
    """While the boards are frozen, results are stored but do not count."""
    if not frozen:
        records.add(*(Undo(target=one.id) for one in records.facts(Freeze)))
    elif not records.frozen:
        records.add(Freeze())
