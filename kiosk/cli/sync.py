"""`kiosk sync`."""

import sys

import click

from kiosk.config import paths
from kiosk.config.texts import Message, Problem
from kiosk.framework.terminal import Call, command


@command("sync", help="sync.help")
@click.option("--event", metavar="ID", help="events.help.event")
def sync(call: Call, event: str | None) -> None:
    hub = call.settings.hub
    if not hub.host:
        raise Problem("sync.no_hub", file=call.config or paths.default_settings_file())

    from kiosk.cli.data import tell_of_nameless_pupils
    from kiosk.framework.loading import load_games
    from kiosk.records.records import Records
    from kiosk.records.storage.database import DiskTrouble
    from kiosk.records.sync.connection import HubTrouble
    from kiosk.records.sync.once import exchange_once, meet_the_others

    try:
        with Records.open(call.data_dir, threaded=False, games=load_games(), event=event) as records:
            before, others = records.event_id, [] if event else meet_the_others(records, hub)
            if records.event_id != before:
                call.tell(Message("events.joined", id=records.event_id))
            exchange = exchange_once(records, hub)
            tell_of_nameless_pupils(call, records)
            total = Message("records.merge.total", count=sum(records.counts().values()))
    except (DiskTrouble, HubTrouble) as trouble:
        if isinstance(trouble, HubTrouble) and trouble.kind != "unreachable":
            raise
        call.tell(trouble)  # Not bad input, so not its exit status.
        sys.exit(1)
    call.tell(Message("sync.done", received=exchange.received, sent=exchange.sent, total=total))
    if exchange.set_aside:
        call.tell(Message("sync.set_aside", count=exchange.set_aside))
    if others:
        call.tell(Message("events.others_on_hub", events=", ".join(others), ours=records.event_id))
