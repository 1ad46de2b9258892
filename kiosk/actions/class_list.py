"""Importing a class list."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any, get_args

from kiosk.actions.action import Plan, Question, action
from kiosk.actions.erasing import pupils_of_other_events
from kiosk.config.texts import Message, Problem
from kiosk.event.classlist.columns import Choices, NameOrder
from kiosk.event.classlist.comparison import Comparison, compare, why_another_year
from kiosk.event.classlist.preview import Preview, preview_class_list
from kiosk.framework.station import Station

NAME_ORDERS: tuple[NameOrder, ...] = get_args(NameOrder)


def read_class_list(file: Path, *, confirm: Sequence[str] = (), **typed: str | None) -> Preview:
    """Shows what `import_list` would make of the same arguments. An empty one is no choice."""
    chosen: dict[str, Any] = {name: text.strip() for name, text in typed.items() if text and text.strip()}
    if chosen.get("name_order") not in (None, *NAME_ORDERS):
        raise Problem("cli.bad_value", name="'--name-order'", possible=", ".join(NAME_ORDERS))
    return preview_class_list(file, Choices(**chosen, confirm=confirm))


def compare_list(
    station: Station, preview: Preview, *, other: Sequence[str], add_only: bool, anyway: bool
) -> Comparison:
    """Shows what `import_list` would change. It waits for the disk."""
    records, others = station.records, {" ".join(label.split()) for label in other}
    earlier = pupils_of_other_events(records)
    found = compare(preview, records, earlier, station.settings.language, others=others, add_only=add_only)
    if not anyway and (why := why_another_year(found, preview.pupils, records)):
        found.another_year = Problem("classlist.error.another_year", why=why)
        found.another_year.for_terminal = [Message("classlist.help.another_year")]
    return found


@action("players import")
def import_list(
    station: Station,
    file: Path,
    *,
    dry_run: bool = False,
    first_name: str | None = None,
    surname: str | None = None,
    class_column: str | None = None,
    school_class: str | None = None,
    name_order: str | None = None,
    confirm: list[str] = [],  # noqa: B006 - it is only read
    other: list[str] = [],  # noqa: B006
    add_only: bool = False,
    anyway: bool = False,
) -> Plan:
    columns = {"first_name": first_name, "surname": surname, "class_column": class_column}
    preview = read_class_list(
        file, **columns, school_class=school_class, name_order=name_order, confirm=confirm
    )
    if preview.problem:
        raise preview.problem
    found = compare_list(station, preview, other=other, add_only=add_only, anyway=anyway)
    if found.another_year:
        raise found.another_year
    pupils = len(preview.pupils)
    listed = [f"{one.name}\t{one.school_class}" for one in found.saved.values()]
    changes = [*found.lines(), *([Message("classlist.help.comparing")] if found.to_confirm else [])]
    remarks = [*chain(*preview.left_out.values()), *preview.warnings, *preview.columns_taken()]
    remarks += [Message("classlist.help.confirming")] if preview.doubtful else []
    summary = [*found.counts(), *preview.counts(), *found.warnings]
    if dry_run:
        answer = [*summary, Message("classlist.dry_run", pupils=pupils)]
        return Plan(answer=answer, output=listed, remarks=[*remarks, *changes])
    answer = [Message("classlist.done", pupils=pupils, added=len(found.of_kind("new"))), *summary]
    question = (
        Question(Message("classlist.question"), [*changes, *found.warnings]) if found.to_confirm else None
    )
    return Plan(found.records, answer, question, output=listed, remarks=[*remarks, *changes])
