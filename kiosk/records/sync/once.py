"""For `kiosk sync`."""

from contextlib import closing

from kiosk.config.settings import Hub
from kiosk.config.texts import Problem
from kiosk.records.records import Records
from kiosk.records.sync.backlog import Backlog
from kiosk.records.sync.connection import Connection, HubTrouble
from kiosk.records.sync.exchange import Exchange


def exchange_once(records: Records, hub: Hub) -> Exchange:
    """Returns when all that the hub keeps is stored here, and the hub has confirmed all that is here."""
    backlog = Backlog(records.union, records.folder, hub)
    if records.unenrolled() and not backlog.knows_the_hub:  # The same pupils may be playing there now.
        raise Problem("sync.erased_trial", folder=records.folder)
    with closing(Connection(hub)) as connection:
        exchange = Exchange(records.union, connection)
        while exchange.busy:
            exchange.step()
    if exchange.unsent:
        raise HubTrouble("unreachable", "drops", hub, exchange.unsent)
    backlog.sent_up_to(exchange.cursor)
    return exchange
