"""The `kiosk` command: finds the sub-command, and turns every ending into an exit status."""

import importlib.util
import io
import os
import re
import sys
from itertools import islice
from typing import NoReturn

import click

from kiosk.catalogue import GAME_IDS
from kiosk.config.texts import Texts, reason_for
from kiosk.framework.terminal import BAD_INPUT, Group, texts_for


def has_console(game: str) -> bool:
    """A game may have a `console.py`, whose `commands` become `kiosk <id> ...`."""
    return importlib.util.find_spec(f"kiosk.games.{game}.console") is not None


# A module is imported only when its command is called, so that a command pays for nothing else.
COMMANDS = {
    "run": "kiosk.cli.run:run",
    "replay": "kiosk.cli.replay:replay",
    "check": "kiosk.cli.check:check",
    "diagnose": "kiosk.cli.check:diagnose",
    "scores": "kiosk.cli.scores:scores",
    **{game: f"kiosk.games.{game}.console:commands" for game in GAME_IDS if has_console(game)},
    "players": "kiosk.cli.players:players",
    "export": "kiosk.cli.documents:export",
    "certificates": "kiosk.cli.documents:certificates",
    "print": "kiosk.cli.documents:print_sheet",
    "event": "kiosk.cli.events:event",
    "backup": "kiosk.cli.data:backup",
    "merge": "kiosk.cli.data:merge",
    "erase": "kiosk.cli.data:erase",
    "serve": "kiosk.cli.serve:serve",
    "sync": "kiosk.cli.sync:sync",
}
INTERRUPTED = 130

_COMMON = ("--config", "--data-dir", "--lang", "--seed")


class Kiosk(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        found: click.Command = getattr(importlib.import_module(module), name)
        return found


def main(arguments: list[str] | None = None) -> NoReturn:
    arguments = sys.argv[1:] if arguments is None else arguments
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Names hold any letter.
    sys.exit(_run(_in_order(arguments), texts_for(arguments)))


def _in_order(arguments: list[str]) -> list[str]:
    """The common options may stand anywhere, and without a command it is `run`."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    own: list[str] = []
    common: list[str] = []
    words = iter(arguments[:end])
    for word in words:
        if word.partition("=")[0] in _COMMON:
            common += [word, *islice(words, 0 if "=" in word else 1)]
        else:
            own.append(word)
    if {"-h", "--help", "--version"} & {*own}:
        return own
    if not own or own[0].startswith("-"):
        own.insert(0, "run")
    return [*own, *common, *arguments[end:]]


def _run(arguments: list[str], t: Texts) -> int:
    kiosk = Kiosk("kiosk", help="cli.about", context_settings={"help_option_names": ["-h", "--help"]})
    click.version_option(package_name="projekttag-kiosk", message="%(version)s", help="cli.version")(kiosk)
    try:
        status = kiosk.main(arguments, "kiosk", standalone_mode=False, obj=t)
    except click.UsageError as error:
        click.echo(_explain(error, t), err=True)
        return BAD_INPUT
    except click.Abort:
        return INTERRUPTED
    except OSError as error:
        click.echo(t("cli.system_error", error=_with_file(error, t)), err=True)
        return 1
    return status if isinstance(status, int) else 0


def _with_file(error: OSError, t: Texts) -> str:
    reason = t.say(reason_for(error))
    return f"{reason} ({error.filename})" if error.filename else reason


def _explain(error: click.UsageError, t: Texts) -> str:
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return error.format_message()
    if isinstance(error, click.NoSuchOption):
        cause = t("cli.no_such_option", option=error.option_name)
    elif isinstance(error, click.MissingParameter) and error.param:
        named = isinstance(error.param, click.Option)
        cause = t("cli.missing", name=error.param.opts[0] if named else error.param.human_readable_name)
    elif isinstance(error, click.BadParameter) and error.param and error.ctx:
        name = error.param.get_error_hint(error.ctx)
        possible = _possible(error.param.type, t)
        cause = t("cli.bad_value", name=name, possible=possible) if possible else t("cli.unusable", name=name)
    elif isinstance(error, click.NoSuchCommand):
        cause = t("cli.no_such_command", command=error.command_name)
    elif isinstance(error, click.BadOptionUsage):
        cause = t(
            "cli.needs_value" if "requires" in error.message else "cli.takes_no_value",
            option=error.option_name,
        )
    elif extra := re.search(r"extra arguments? \((.*)\)", error.message):  # Click has no class for this.
        cause = t("cli.too_much", words=extra[1])
    else:
        cause = t("cli.bad_call")
    return t("cli.see_help", cause=cause, command=error.ctx.command_path if error.ctx else "kiosk")


def _possible(kind: object, t: Texts) -> str:
    if isinstance(kind, click.Choice):
        return ", ".join(map(str, kind.choices))
    if isinstance(kind, click.IntRange):
        return t("cli.at_least" if kind.max is None else "cli.between", least=kind.min, most=kind.max)
    if isinstance(kind, click.Path):
        return t(
            "cli.a_path"
            if kind.file_okay and kind.dir_okay
            else "cli.a_file"
            if kind.file_okay
            else "cli.a_folder"
        )
    return t("cli.whole_number") if kind is click.INT else ""
