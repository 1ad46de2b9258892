"""The menu line that saves a diagnosis to the stick."""

from functools import partial

from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Report, choice
from kiosk.system.stick import mounted_stick


def diagnosis_choices(ctx: Context) -> list[Choice]:
    """None on a laptop, which has no Pi to examine and keeps no log."""
    return [choice(ctx, "helper.machine.diagnosis", partial(_save, ctx))] if ctx.cabinet.on_pi else []


def _save(ctx: Context) -> None:
    players, troubles, t, now = list(ctx.records.players()), ctx.troubles(), ctx.t, ctx.clock.wall()

    def save() -> str:
        from kiosk.event.diagnosis import diagnosis, save_diagnosis
        from kiosk.system.diagnosis.findings import Finding

        with mounted_stick() as stick:
            findings = [*(Finding("warning", "faults", one) for one in troubles), *ctx.cabinet.examine()]
            return save_diagnosis(stick, diagnosis(findings, players, ctx.settings, t), now).name

    def report(file: str) -> None:
        lines = [t("check.diagnosis.on_stick", file=file)]
        ctx.sound("good")
        ctx.push(Report(ctx, "helper_done", "helper.done", lambda: lines))

    ctx.push(BusyPage(ctx, t("helper.stick.busy"), save, report))
