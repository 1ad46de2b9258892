"""`kiosk replay`."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from kiosk.config.files import decode
from kiosk.config.texts import Problem, reason_for
from kiosk.framework.terminal import Call, command, input_lines


@command("replay", "run.replay.help")
@click.argument("script")
@click.option("--size", metavar="WxH", help="run.size")
def replay(call: Call, script: str, size: str | None) -> None:
    from kiosk.cli.wiring import DEFAULT_SIZE, open_replay, screen_size

    lines = _lines(script)
    with ExitStack() as opened:
        if call.data_option is None:  # A trial must not end up on the real leaderboard.
            call = replace(call, data_option=Path(opened.enter_context(TemporaryDirectory())))
        session = opened.enter_context(open_replay(call, screen_size(call, size) or DEFAULT_SIZE))
        for number, line in enumerate(lines, start=1):
            try:
                printed = session.run(line)
            except Problem as problem:
                if not problem.key.startswith("run.replay."):
                    raise RuntimeError("a scene failed") from problem
                raise Problem("cli.in_line", line=number, problem=problem) from problem
            if printed:
                click.echo(printed)


def _lines(script: str) -> Iterator[str]:
    if script == "-":
        return input_lines()
    try:
        return iter(decode(Path(script).read_bytes()).split("\n"))
    except OSError as error:
        raise Problem("run.replay.cannot_read", file=script, reason=reason_for(error)) from error
