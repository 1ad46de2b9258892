"""Importing a class list."""

from itertools import chain
from pathlib import Path
from typing import get_args

from kiosk.actions.action import Plan, action
from kiosk.config.texts import Message, Problem
from kiosk.event.classlist.enrol import enrol
from kiosk.event.classlist.preview import Preview, preview_class_list
from kiosk.event.classlist.reader import Choices, NameOrder
from kiosk.framework.station import Station

NAME_ORDERS: tuple[NameOrder, ...] = get_args(NameOrder)


def read_class_list(
    file: Path,
    *,
    first_name: str | None = None,
    surname: str | None = None,
    class_column: str | None = None,
    school_class: str | None = None,
    name_order: str | None = None,
    confirm: list[str] = [],  # noqa: B006 - it is only read
) -> Preview:
    """Shows what `import_list` would make of the same arguments. An empty one is no choice."""
    if name_order and name_order not in NAME_ORDERS:
        raise Problem("cli.bad_value", name="'--name-order'", possible=", ".join(NAME_ORDERS))
    typed = (
        one.strip() or None if one else None for one in (first_name, surname, class_column, school_class)
    )
    first_name, surname, class_column, school_class = typed
    order = next((known for known in NAME_ORDERS if known == name_order), None)
    return preview_class_list(file, Choices(first_name, surname, class_column, school_class, order, confirm))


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
) -> Plan:
    preview = read_class_list(
        file,
        first_name=first_name,
        surname=surname,
        class_column=class_column,
        school_class=school_class,
        name_order=name_order,
        confirm=confirm,
    )
    if preview.problem:
        raise preview.problem
    pupils, listed = len(preview.pupils), [f"{one.name}\t{one.school_class}" for one in preview.pupils]
    remarks = [*chain(*preview.left_out.values()), *preview.warnings, *preview.columns_taken()]
    remarks += [Message("classlist.help.confirming")] if preview.doubtful else []
    if dry_run:
        answer = [*preview.counts(), Message("classlist.dry_run", pupils=pupils)]
        return Plan(answer=answer, output=listed, remarks=remarks)
    enrolment = enrol(preview.pupils, station.records, station.settings.language)
    answer = [Message("classlist.done", pupils=pupils, added=len(enrolment.players)), *preview.counts()]
    return Plan(enrolment.records, [*answer, *enrolment.warnings], output=listed, remarks=remarks)
