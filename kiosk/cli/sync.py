"""`kiosk sync`."""

import sys

from kiosk.config import paths
from kiosk.config.texts import Message, Problem
from kiosk.framework.terminal import Call, command


@command("sync", help="sync.help")
def sync(call: Call) -> None:
    hub = call.settings.hub
    if not hub.host:
        raise Problem("sync.no_hub", file=call.config or paths.default_settings_file())

    from kiosk.cli.data import tell_of_nameless_pupils
    from kiosk.framework.loading import load_games
    from kiosk.records.records import Records
    from kiosk.records.storage.database import DiskTrouble
    from kiosk.records.sync.connection import HubTrouble
    from kiosk.records.sync.once import exchange_once

    try:
        with Records.open(call.data_dir, threaded=False, games=load_games()) as records:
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
