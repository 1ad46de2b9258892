"""The hardware, the other stations, and switching off."""

from collections.abc import Iterator
from functools import partial

from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Report, choice, menu, opener, report
from kiosk.scenes.helper.pin import open_pins
from kiosk.scenes.helper.stick import diagnosis_line
from kiosk.scenes.setup.buttons import LearnButtons
from kiosk.scenes.setup.live import TestPage
from kiosk.scenes.setup.orientation import FindOrientation
from kiosk.scenes.setup.system import SystemMenu
from kiosk.scenes.visitor.pause import Confirm
from kiosk.system.services import power_off
from kiosk.ui import icons


@menu("setup", "helper.machine.setup")
def open_setup(ctx: Context) -> list[Choice]:
    return [*_setup_lines(ctx), *diagnosis_line(ctx)]


@menu("helper_machine", "helper.machine.label")
def open_machine(ctx: Context) -> Iterator[Choice]:
    def reading(name: str, lines: partial[list[str]]) -> Choice:
        key = f"helper.machine.{name}"
        return choice(ctx, key, opener(Report, ctx, f"helper_{name}", f"{key}.label", lines))

    yield from _setup_lines(ctx)
    yield reading("troubles", partial(_troubles, ctx))
    if ctx.on_pi:  # A laptop would really switch off.
        yield choice(ctx, "helper.machine.off", partial(_ask_to_switch_off, ctx))
        yield choice(ctx, "setup.system", opener(SystemMenu, ctx))
    if ctx.role == "organiser":
        yield choice(ctx, "pins.menu.pins", partial(open_pins, ctx))
    if ctx.cabinet.link:
        yield reading("stations", partial(_stations, ctx))


def _setup_lines(ctx: Context) -> Iterator[Choice]:
    t = ctx.t
    yield Choice("test", t("setup.menu.test"), t("helper.machine.test"), opener(TestPage, ctx))
    yield Choice("learn", t("setup.menu.buttons"), t("helper.machine.learn"), opener(LearnButtons, ctx))
    yield Choice("matrix", t("setup.menu.matrix"), t("helper.machine.matrix"), opener(FindOrientation, ctx))


def _troubles(ctx: Context) -> list[str]:
    return [ctx.t.say(trouble) for trouble in ctx.troubles()] or [ctx.t("helper.machine.all_well")]


def _stations(ctx: Context) -> list[str]:
    assert ctx.cabinet.link
    t, status = ctx.t, ctx.cabinet.link.status()
    hub = t("helper.machine.connected" if status.connected else "helper.machine.not_connected")
    return [
        t("helper.machine.traffic", hub=hub, unsent=status.unsent, set_aside=status.set_aside),
        *(
            t("helper.machine.online" if online else "helper.machine.offline", name=name)
            for name, online in status.stations
        ),
    ]


def _ask_to_switch_off(ctx: Context) -> None:
    title, detail = "helper.machine.off.label", ctx.t("helper.machine.off.detail")
    switch_off = opener(BusyPage, ctx, detail, power_off, lambda _: report(ctx, "helper_off", title, detail))
    ctx.push(Confirm(ctx, icons.QUESTION, f"{ctx.t(title)}?", detail, ctx.t("helper.yes"), switch_off))
