"""The route from one event to the next."""

import os
from unittest import mock

from kiosk.records.backups import write_backup
from tests.acting import do
from tests.tools.tour.steps import LONG_NAMES, go, route


@route(busy=False)
def events(machine):
    name = "Tag der offenen Tür an der Geschwister-Scholl-Gesamtschule 2027"
    do(machine.records, "new", name=name, hall_of_fame_names=True)
    machine.duel(*LONG_NAMES[:2])
    go(machine, "quit")
    (stick := machine.data_dir.parent / "stick").mkdir()
    write_backup(stick / "backup.db", machine.records)
    machine.key("f2")
    go(machine, "results", "events")
    yield "menu"
    for key in ("new", "open_day", "year", "yes"):
        go(machine, key)
        yield key
    go(machine, "back")
    machine.key("f2")
    with mock.patch.dict(os.environ, KIOSK_STICK=str(stick)):
        go(machine, "stick", "merge", "file")
    yield "mix"
    go(machine, "back", "back", "back", "results", "events")
    for path in ("earlier", "earlier event", "earlier event erase_event", "fame", "fame event", "erase"):
        go(machine, *path.split())
        yield path.replace(" ", "_")
        go(machine, *["back"] * len(path.split()))
    go(machine, "back", "history")
    yield "history"
    machine.ctx.home()
    go(machine, "scores", "connect4")
    while not machine.shows(machine.ctx.t("showcase.hall_of_fame")):
        go(machine, "next")
    yield "for_visitors"
