"""`kiosk sync`."""

import sys

import click

from kiosk.config import files
from kiosk.config.texts import Message, Problem
from kiosk.framework.terminal import Call, command


@command("sync", help="sync.help")
@click.option("--event", metavar="ID", help="events.help.event")
def sync(call: Call, event: str | None) -> None:
    hub = call.settings.hub
    if not hub.host:
        raise Problem("sync.no_hub", file=call.config or files.default_settings_file())

    from kiosk.framework.game import load_games
    from kiosk.records.database import DiskTrouble
    from kiosk.records.records import Records
    from kiosk.records.sync.connection import HubTrouble
    from kiosk.records.sync.link import exchange_once

    try:
        with Records(call.data_dir, games=load_games(), event=event) as records:
            before, exchange = records.event_id, exchange_once(records, hub)
            if records.event_id != before:
                call.tell(Message("events.joined", id=records.event_id))
            total = Message("records.merge.total", count=sum(records.counts().values()))
    except (DiskTrouble, HubTrouble) as trouble:
        if isinstance(trouble, HubTrouble) and trouble.kind != "unreachable":
            raise
        call.tell(trouble)  # Not bad input, so not its exit status.
        sys.exit(1)
    call.tell(Message("sync.done", received=exchange.received, sent=exchange.sent, total=total))
    if exchange.set_aside:
        call.tell(Message("sync.set_aside", count=exchange.set_aside))
    if exchange.others.hears_another_version():
        call.tell(Message("sync.warnings.version"))
    if not event and (others := sorted(exchange.others.events() - {records.event_id})):
        call.tell(Message("events.others_on_hub", events=", ".join(others), ours=records.event_id))
