"""The hardware, the other stations, and switching off."""

from functools import partial

from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Menu, Report, choice
from kiosk.scenes.setup.buttons import LearnButtons
from kiosk.scenes.setup.live import TestPage
from kiosk.scenes.setup.orientation import FindOrientation
from kiosk.scenes.setup.system import SystemMenu
from kiosk.scenes.staff.pin import pin_choices
from kiosk.scenes.staff.stick import diagnosis_choices
from kiosk.scenes.visitor.pause import Confirm
from kiosk.system.services import power_off
from kiosk.ui import icons


def open_setup(ctx: Context) -> None:
    lines = [*_setup_choices(ctx), *diagnosis_choices(ctx)]
    ctx.push(Menu(ctx, "setup", "helper.machine.setup", lambda: lines))


def open_machine(ctx: Context) -> None:
    def report(name: str, lines: partial[list[str]]) -> Choice:
        key = f"helper.machine.{name}"
        return choice(ctx, key, lambda: ctx.push(Report(ctx, f"helper_{name}", f"{key}.label", lines)))

    lines = [*_setup_choices(ctx), report("troubles", partial(_troubles, ctx))]
    if ctx.on_pi:  # A laptop would really switch off.
        lines.append(choice(ctx, "helper.machine.off", partial(_ask_to_switch_off, ctx)))
        lines.append(choice(ctx, "setup.system", lambda: ctx.push(SystemMenu(ctx))))
    lines += pin_choices(ctx)
    if ctx.cabinet.link:
        lines.append(report("stations", partial(_stations, ctx)))
    ctx.push(Menu(ctx, "helper_machine", "helper.machine.label", lambda: lines))


def _setup_choices(ctx: Context) -> list[Choice]:
    return [
        Choice(
            "test", ctx.t("setup.menu.test"), ctx.t("helper.machine.test"), lambda: ctx.push(TestPage(ctx))
        ),
        Choice(
            "learn",
            ctx.t("setup.menu.buttons"),
            ctx.t("helper.machine.learn"),
            lambda: ctx.push(LearnButtons(ctx)),
        ),
        Choice(
            "matrix",
            ctx.t("setup.menu.matrix"),
            ctx.t("helper.machine.matrix"),
            lambda: ctx.push(FindOrientation(ctx)),
        ),
    ]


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
    t = ctx.t

    def switch_off() -> None:
        farewell = Report(
            ctx, "helper_off", "helper.machine.off.label", lambda: [t("helper.machine.off.detail")]
        )
        ctx.push(BusyPage(ctx, t("helper.machine.off.detail"), power_off, lambda _: ctx.push(farewell)))

    question = (t("helper.machine.off.label") + "?", t("helper.machine.off.detail"), t("helper.yes"))
    ctx.push(Confirm(ctx, icons.QUESTION, *question, switch_off))
