"""`kiosk check`: is everything ready for the day?"""

import sys
from collections import Counter
from collections.abc import Iterator

import click

from kiosk.config import paths
from kiosk.config.texts import Message, Problem
from kiosk.framework.terminal import Call, command
from kiosk.games.connect4 import solver
from kiosk.games.connect4.solver import engine
from kiosk.system.diagnosis.computer import Computer
from kiosk.system.diagnosis.findings import Finding, Level, examine

_COLOURS: dict[Level, str] = {"ok": "green", "warning": "yellow", "problem": "red"}


@command("check", "check.help")
@click.option("--hardware", type=click.Choice(["mock", "pi"]), default="mock", help="check.hardware_help")
def check(call: Call, hardware: str) -> None:
    t = call.texts
    width = max(len(t(f"check.levels.{level}")) for level in _COLOURS)
    levels: Counter[Level] = Counter()
    for level, topic, message in _findings(call, hardware):
        levels[level] += 1
        mark = click.style(t(f"check.levels.{level}").ljust(width), fg=_COLOURS[level], bold=True)
        click.echo(f"{mark}  {t(f'check.{topic}.name')}: {t.say(message)}")
    if levels["problem"]:
        call.tell(Message("check.problems", count=levels["problem"]))
        sys.exit(1)
    click.echo(t("check.warnings", count=levels["warning"]) if levels["warning"] else t("check.ready"))


def _findings(call: Call, hardware: str) -> Iterator[Finding]:
    settings = call.settings
    file = call.config or paths.default_settings_file()
    state = "valid" if file.exists() else "defaults"
    yield Finding("ok", "settings", Message(f"check.settings.{state}", file=file))
    in_use, *books = solver.report()
    yield Finding("ok" if engine.COMPILED else "warning", "solver", in_use)
    for message in books:
        yield Finding("warning" if solver.faults() else "ok", "solver", message)
    if hardware == "pi":
        yield from _machine(call)
    if settings.hub.host:
        from kiosk.records.sync.probe import probe

        yield Finding("ok", "hub", probe(settings.hub))


def _machine(call: Call) -> Iterator[Finding]:
    """Goes by the wiring that the kiosk will use, which the set-up screens may have changed."""
    from kiosk.event.preferences import PreferenceStore
    from kiosk.records.records import Records

    settings = call.settings
    wiring = configured = (settings.buttons, settings.lamps, settings.matrix)
    try:
        with Records.open(call.data_dir, threaded=False) as records:
            chosen = PreferenceStore(records, settings, call.texts.language).current
        wiring = (chosen.buttons, chosen.lamps, chosen.matrix)
    except Problem as problem:
        yield Finding("problem", "storage", problem)
    if wiring != configured:
        yield Finding("ok", "settings", Message("check.settings.learned"))
    yield from examine(Computer(), *wiring, call.data_dir)
