"""Opens the records for a command that works beside a kiosk."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from kiosk.framework.game import load_games
from kiosk.framework.station import Station
from kiosk.framework.terminal import Call
from kiosk.records.database import DiskTrouble
from kiosk.records.records import Records

event_option = click.option("--event", metavar="ID", help="events.help.event")
json_option = click.option("--json", "as_json", is_flag=True, help="records.scores.json")


@contextmanager
def open_station(call: Call, event: str | None = None, *, on_pi: bool = False) -> Iterator[Station]:
    """Ends with status 1 if the disk refuses, since that is no bad input."""
    try:
        with Records(call.data_dir, games=(games := load_games()), event=event) as records:
            yield Station(call.settings, records, games, call.texts, on_pi=on_pi)
    except DiskTrouble as trouble:
        call.tell(trouble)
        sys.exit(1)
