"""`kiosk check`: is everything ready for the day? And `kiosk diagnose`, for when it is not."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig
from kiosk.cli.check_languages import language_findings
from kiosk.config.texts import Message, Problem
from kiosk.framework.terminal import Call, command
from kiosk.games.connect4 import solver
from kiosk.games.connect4.solver import engine
from kiosk.system import boot_config
from kiosk.system.diagnosis.computer import Computer
from kiosk.system.diagnosis.findings import Finding, Level, examine

Wiring = tuple[ButtonsConfig, LampsConfig, MatrixConfig]

_COLOURS: dict[Level, str] = {"ok": "green", "warning": "yellow", "problem": "red"}


@command("check", "check.help")
@click.option("--hardware", type=click.Choice(["mock", "pi"]), default="mock", help="check.hardware_help")
@click.option("--boot-lines", is_flag=True, hidden=True)
def check(call: Call, hardware: str, boot_lines: bool = False) -> None:
    if boot_lines:  # The installer asks what config.txt needs.
        for line in boot_config.lines_for(_wiring_in_use(call)[2]):
            click.echo(line)
        return
    t = call.texts
    width = max(len(t(f"check.levels.{level}")) for level in _COLOURS)
    levels: Counter[Level] = Counter()
    for finding in _findings(call, hardware):
        level = finding.level
        levels[level] += 1
        mark = click.style(t(f"check.levels.{level}").ljust(width), fg=_COLOURS[level], bold=True)
        click.echo(f"{mark}  {finding.describe(t)}")
    if levels["problem"]:
        call.tell(Message("check.problems", count=levels["problem"]))
        sys.exit(1)
    click.echo(t("check.warnings", count=levels["warning"]) if levels["warning"] else t("check.ready"))


@command("diagnose", "check.diagnosis.help")
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False), required=False)
def diagnose(call: Call, file: Path | None) -> None:
    from kiosk.event.diagnosis import diagnosis, save_diagnosis
    from kiosk.records.records import Records
    from kiosk.system.stick import mounted_stick

    players = []
    with suppress(Problem), Records(call.data_dir) as records:  # The check reports it.
        players = list(records.players())
    text = diagnosis(all_findings(call), players, call.settings, call.texts)
    if file:
        file.write_text(text, encoding="utf-8")
        call.tell(Message("check.diagnosis.saved", file=file))
    else:
        with mounted_stick() as stick:
            saved = save_diagnosis(stick, text, datetime.now())
        call.tell(Message("check.diagnosis.on_stick", file=saved.name))


def all_findings(call: Call, wiring: Wiring | None = None) -> Iterator[Finding]:
    """For a diagnosis, in which a hub that does not answer is one more finding."""
    try:
        yield from _findings(call, "pi", wiring)
    except Problem as problem:
        yield Finding("problem", "hub", problem)


def _findings(call: Call, hardware: str, wiring: Wiring | None = None) -> Iterator[Finding]:
    settings = call.settings
    file = call.settings_file
    state = "valid" if file.exists() else "defaults"
    yield Finding("ok", "settings", Message(f"check.settings.{state}", file=file))
    yield from language_findings(call)
    in_use, *books = solver.report()
    yield Finding("ok" if engine.COMPILED else "warning", "solver", in_use)
    for message in books:
        yield Finding("warning" if solver.faults() else "ok", "solver", message)
    if hardware == "pi":
        yield from _machine(call, wiring)
    if settings.hub.host:
        from kiosk.records.sync.link import probe

        yield Finding("ok", "hub", probe(settings.hub, call.data_dir))


def _machine(call: Call, wiring: Wiring | None) -> Iterator[Finding]:
    configured = (call.settings.buttons, call.settings.lamps, call.settings.matrix)
    try:
        wiring = wiring or _wiring_in_use(call)
    except Problem as problem:
        wiring = configured
        yield Finding("problem", "storage", problem)
    if wiring != configured:
        yield Finding("ok", "settings", Message("check.settings.learned"))
    yield from examine(Computer(), *wiring, call.data_dir)


def _wiring_in_use(call: Call) -> Wiring:
    """The set-up screens may have changed what the settings say."""
    from kiosk.event.preferences import PreferenceStore
    from kiosk.records.records import Records

    with Records(call.data_dir) as records:
        chosen = PreferenceStore(records, call.settings, call.texts.language).current
    return chosen.buttons, chosen.lamps, chosen.matrix
