"""The `kiosk` command: finds the sub-command, and turns every ending into an exit status."""

import gettext
import importlib.util
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from kiosk.catalogue import GAME_IDS
from kiosk.config.files import ASSETS
from kiosk.config.texts import Texts, reason_for
from kiosk.framework.terminal import BAD_INPUT, Group, texts_for


def has_console(game: str) -> bool:
    """A game may have a `console.py`, whose `commands` become `kiosk <id> ...`."""
    return importlib.util.find_spec(f"kiosk.games.{game}.console") is not None


# A module is imported only when its command is called, so that a command pays for nothing else.
COMMANDS = {
    "run": "kiosk.cli.run:run",
    "replay": "kiosk.cli.run:replay",
    "check": "kiosk.cli.check:check",
    "diagnose": "kiosk.cli.check:diagnose",
    **{name: f"kiosk.cli.lists:{name}" for name in ("scores", "prizes", "results", "history")},
    **{game: f"kiosk.games.{game}.console:commands" for game in GAME_IDS if has_console(game)},
    "export": "kiosk.cli.documents:export",
    "certificates": "kiosk.cli.documents:certificates",
    "print": "kiosk.cli.documents:print_sheet",
    "backup": "kiosk.cli.documents:backup",
    "serve": "kiosk.cli.serve:serve",
    "sync": "kiosk.cli.sync:sync",
}
INTERRUPTED = 130


def _of_actions() -> dict[str, click.Command]:
    from kiosk.cli.actions import commands

    return commands()


class Kiosk(Group):
    ignore_unknown_options = True

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS, *_of_actions()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return _of_actions().get(cmd_name)
        module, name = COMMANDS[cmd_name].split(":")
        found: click.Command = getattr(importlib.import_module(module), name)
        return found

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Without a command's name it is `run`, which also gets the options that are unknown here."""
        _, rest, _ = self.make_parser(ctx).parse_args(list(args))
        return super().parse_args(ctx, args if rest else [*args, "run"])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, ["run", *args] if args[0].startswith("-") else args)


def main(arguments: list[str] | None = None) -> NoReturn:
    arguments = sys.argv[1:] if arguments is None else arguments
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Names hold any letter.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    t = texts_for(arguments)
    with _click_speaking(t.for_staff().language):
        sys.exit(_run(arguments, t))


@contextmanager
def _click_speaking(language: str) -> Iterator[None]:
    """Translates Click's own messages. gettext takes the language only from the environment."""
    gettext.bindtextdomain(gettext.textdomain("click"), ASSETS / "locale")
    before, os.environ["LANGUAGE"] = os.environ.get("LANGUAGE", ""), language
    try:
        yield
    finally:
        os.environ["LANGUAGE"] = before


def _run(arguments: list[str], t: Texts) -> int:
    kiosk = Kiosk("kiosk", help="cli.about", context_settings={"help_option_names": ["-h", "--help"]})
    click.version_option(package_name="projekttag-kiosk", message="%(version)s", help="cli.version")(kiosk)
    try:
        status = kiosk.main(arguments, "kiosk", standalone_mode=False, obj=t)
    except click.UsageError as error:
        error.show()
        return BAD_INPUT
    except click.Abort:
        return INTERRUPTED
    except OSError as error:
        reason = t.say(reason_for(error)) + (f" ({error.filename})" if error.filename else "")
        click.echo(t("cli.system_error", error=reason), err=True)
        return 1
    return status if isinstance(status, int) else 0
