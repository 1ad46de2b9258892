"""What all commands share: the common options, help in the user's language, and line-by-line input.

Every `help=` is a text key, not a sentence.
"""

import functools
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

import click

from kiosk.config import files, languages
from kiosk.config.settings import Settings, language_named_in, load_settings
from kiosk.config.texts import Language, Message, Problem, Texts, staff_language, system_language

BAD_INPUT = 2


@dataclass
class Call:
    """One call of a command, with the options that every command takes."""

    config: Path | None = None
    data_option: Path | None = None
    language_option: Language | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        languages.look_beside(self.settings_file)

    @property
    def settings_file(self) -> Path:
        return self.config or files.default_settings_file()

    @cached_property
    def settings(self) -> Settings:
        try:
            return load_settings(self.settings_file)
        except Problem as problem:
            if self.config is None and isinstance(problem.__cause__, FileNotFoundError | NotADirectoryError):
                return Settings()
            raise

    @cached_property
    def texts(self) -> Texts:
        """Never fails, since a broken settings file has to be explained in some language too."""
        try:
            configured = self.settings.language
        except Problem:
            configured = language_named_in(self.settings_file)
        asked = self.language_option and languages.meant_by(self.language_option)
        language = asked or (system_language() if configured == "auto" else configured)
        return Texts(language, staff_language(language, configured))

    @cached_property
    def rng(self) -> Random:
        return Random(self.seed)

    @property
    def data_dir(self) -> Path:
        return self.data_option or files.default_data_dir()

    def tell(self, message: Message) -> None:
        """A message for the person. Standard output is kept for results."""
        click.echo(self.texts.say(message), err=True)


def texts_for(arguments: list[str]) -> Texts:
    """The language for help and usage errors, which arise before the options are parsed."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    options = dict(pairwise(words))
    return _call(options).texts


def _call(options: dict[str, Any]) -> Call:
    def path(option: str, variable: str) -> Path | None:
        given = options.get(option) or os.environ.get(variable)
        return Path(given) if given else None

    config, data_dir = path("--config", "KIOSK_CONFIG"), path("--data-dir", "KIOSK_DATA_DIR")
    return Call(config, data_dir, options.get("--lang"), options.get("--seed"))


def _remember(ctx: click.Context, option: click.Parameter, value: object) -> None:
    """Notes a common option in `meta`, which a command shares with the groups above it."""
    if value is not None:
        ctx.meta[option.opts[0]] = value


class Command(click.Command):
    """Takes the common options. A group does so too, so they may stand before or after a command's name."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        common = functools.partial(click.Option, callback=_remember, expose_value=False)
        self.params += [
            common(["--config"], metavar="FILE", help="cli.config"),
            common(["--data-dir"], metavar="DIR", help="cli.data"),
            common(["--lang"], metavar="CODE", help="cli.lang"),
            common(["--seed"], type=int, metavar="N", help="cli.seed"),
        ]

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        t: Texts = ctx.find_object(Texts) or texts_for([])
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), t("cli.usage"))
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(t(self.help or ""))
        options = [
            (record[0], t("cli.help" if "--help" in option.opts else option.help or ""))
            for option in self.get_params(ctx)
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx))
        ]
        with formatter.section(t("cli.options")):
            formatter.write_dl(options)
        if isinstance(self, click.Group):
            commands = [(name, self.get_command(ctx, name)) for name in self.list_commands(ctx)]
            with formatter.section(t("cli.commands")):
                formatter.write_dl([(name, t(c.help or "").split("\n")[0]) for name, c in commands if c])


class Group(Command, click.Group):
    pass


def command(
    name: str, help: str, group: Group | None = None
) -> Callable[[Callable[..., None]], click.Command]:
    """Makes a command of a function whose first parameter is the `Call`."""

    def decorate(function: Callable[..., None]) -> click.Command:
        @functools.wraps(function)
        def run(**own: Any) -> None:
            call = _call(click.get_current_context().meta)
            try:
                if call.language_option is not None and not languages.meant_by(call.language_option):
                    raise Problem("cli.bad_value", name="'--lang'", possible=", ".join(languages.available()))
                if name != "run":  # The service explains a broken file on its screen.
                    call.settings  # noqa: B018 - reading them checks them
                function(call, **own)
            except Problem as problem:
                for message in (problem, *problem.for_terminal):
                    call.tell(message)
                sys.exit(BAD_INPUT)

        made = click.command(name, cls=Command, help=help)(run)
        if group is not None:
            group.add_command(made)
        return made

    return decorate


def input_lines() -> Iterator[str]:
    return (line.rstrip("\r\n") for line in sys.stdin or ())


def answer_each(call: Call, argument: str, answer: Callable[[str], str], *, skip_blank: bool = True) -> None:
    """Prints the answer for the argument, or for each line of standard input if the argument is `-`."""
    if argument != "-":
        click.echo(answer(argument.strip()))
        return
    failed = False
    for number, line in enumerate(input_lines(), start=1):
        if skip_blank and not line.strip():
            continue
        try:
            click.echo(answer(line.strip()))
        except Problem as problem:
            call.tell(Message("cli.in_line", line=number, problem=problem))
            failed = True
    if failed:
        sys.exit(BAD_INPUT)
