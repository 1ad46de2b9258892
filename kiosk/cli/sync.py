"""`kiosk sync`."""

import sys

from kiosk.cli.opening import event_option, open_station
from kiosk.config import files
from kiosk.config.texts import Message, Problem
from kiosk.framework.terminal import Call, command


@command("sync", help="sync.help")
@event_option
def sync(call: Call, event: str | None) -> None:
    from kiosk.records.sync.connection import HubTrouble
    from kiosk.records.sync.link import exchange_once

    if not call.settings.hub.host:
        raise Problem("sync.no_hub", file=call.config or files.default_settings_file())
    with open_station(call, event) as station:
        records, before = station.records, station.records.event_id
        try:
            exchange = exchange_once(records, call.settings.hub)
        except HubTrouble as trouble:
            if trouble.kind != "unreachable":
                raise
            call.tell(trouble)  # Not bad input, so not its exit status.
            sys.exit(1)
    if records.event_id != before:
        call.tell(Message("events.joined", id=records.event_id))
    total = Message("records.merge.total", count=sum(records.counts().values()))
    call.tell(Message("sync.done", received=exchange.received, sent=exchange.sent, total=total))
    if exchange.set_aside:
        call.tell(Message("sync.set_aside", count=exchange.set_aside))
    if exchange.others.hears_another_version():
        call.tell(Message("sync.warnings.version"))
    if not event and (others := sorted(exchange.others.events() - {records.event_id})):
        call.tell(Message("events.others_on_hub", events=", ".join(others), ours=records.event_id))
