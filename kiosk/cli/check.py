"""`kiosk check`: is everything ready for the day? And `kiosk diagnose`, for when it is not."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import groupby
from pathlib import Path

import click
from msgspec.structs import replace

from hardware.config import ButtonsConfig, LampsConfig, MatrixConfig
from kiosk.cli.opening import open_station
from kiosk.config import languages, translation
from kiosk.config.settings import Hub, is_loopback
from kiosk.config.texts import Message, Problem
from kiosk.event.names.spelling import unshowable
from kiosk.framework.game import load_games
from kiosk.framework.terminal import Call, command
from kiosk.records.records import Records
from kiosk.system import boot_config
from kiosk.system.findings import Computer, Finding, Level, examine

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
    yield from _languages(call)
    for game in load_games():
        yield from game.findings()
    if hardware == "pi":
        yield from _machine(call, wiring)
    if settings.hub.host:
        yield from _hub(settings.hub, call.data_dir)


def _hub(hub: Hub, data_dir: Path) -> Iterator[Finding]:
    """A hub is fine only if it works, wants a password, and lets no name cross a network unencrypted."""
    from kiosk.records.sync.link import probe

    works, flaws = probe(hub, data_dir), []
    if hub.in_the_clear:
        flaws.append("in_the_clear")
    elif is_loopback(hub.host) and not hub.tls and _listens_on_every_network(hub.port):
        flaws.append("listens")
    with suppress(Problem):
        probe(replace(hub, username=""), data_dir)
        flaws.append("no_password")
    if not flaws:
        yield Finding("ok", "hub", works)
    for flaw in flaws:
        yield Finding("warning", "hub", Message(f"sync.open.{flaw}", works=works))


def _listens_on_every_network(port: int) -> bool:
    """Linux lists its sockets in hexadecimal. An address of zeros means all, and 0A means listening."""
    sockets = Computer().read("proc/net/tcp") + Computer().read("proc/net/tcp6")
    return bool(re.search(rf" 0+:{port:04X} 0+:0000 0A ", sockets))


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
    with open_station(call) as station:
        return station.settings.buttons, station.settings.lamps, station.settings.matrix


def _languages(call: Call) -> Iterator[Finding]:
    known = ", ".join(f"{code} ({languages.name_of(code)})" for code in languages.available())
    folder = languages.own_folder(call.settings_file)
    yield Finding("ok", "languages", Message("translation.known", known=known, folder=folder))
    for code in languages.available():
        # A school's fourth game need not be translated into a bundled language that the school does not use.
        own = languages.folders(code)[0].parent != languages.BUNDLED
        level: Level = "warning" if own or code == call.texts.language else "ok"
        for message in (*translation.faults(code), *_missing(code)):
            yield Finding(level, "languages", Message("translation.about", code=code, what=message))
    if any(call.data_dir.glob("*")):  # Opening the records would make them.
        with suppress(Problem), Records(call.data_dir) as records:
            for message in unshowable(player.name for player in records.players()):
                yield Finding("warning", "languages", message)


def _missing(code: languages.Language) -> Iterator[Message]:
    for area, group in groupby(translation.missing(code), lambda key: key.partition(".")[0]):
        keys = list(group)
        yield Message("translation.missing", file=f"{area}.toml", count=len(keys), keys=", ".join(keys))
