"""The route to the organiser's page."""

from kiosk.event.page_folder import PageFolder, Served
from kiosk.scenes.helper import phone as codes
from kiosk.system.services import Hotspot
from tests.tools.tour.steps import go, route


@route(busy=False)
def phone(machine):
    def serve(tickets_used=0, addresses=("http://192.168.178.123:8080", "http://10.42.0.1:8080")):
        PageFolder(machine.data_dir).served.keep_saying(
            Served(addresses, addresses, "wmwmwmwmwm", 12, tickets_used)
        )
        machine.wait(1)

    machine.key("f2")
    go(machine, "stick", "page")
    yield "off"
    go(machine, "switch_on")
    serve()
    yield "on"
    serve()
    go(machine, "live_board")
    yield "live_board"
    go(machine, "back")
    serve(addresses=("http://127.0.0.1:8080",))
    go(machine, "live_board")
    yield "only_here"
    go(machine, "back")
    serve()
    go(machine, "let_in")
    yield "let_in"
    serve(tickets_used=1)
    yield "entered"
    machine.ctx.push(codes.HotspotCode(machine.ctx, Hotspot("Projekttag-raspberrypi", "mwmw-wmwm-mwmw")))
    yield "hotspot"
