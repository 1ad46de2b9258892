"""`kiosk bowling score` and `kiosk bowling card`."""

import re

import click

from kiosk.api import Call, Group, Texts, answer_each, command
from kiosk.games.bowling.notation import read_game
from kiosk.games.bowling.rules import FRAMES, PINS, BowlingGame, Size

# It begins with a dash, but is no option: an option has a letter that no game has.
_BEGINS_WITH_A_MISS = re.compile(r"-(?![a-z-]*[a-eh-wyz]).")


class _GameGroup(Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Keeps a game that begins with a miss from being taken for an option."""
        name, found, words = super().resolve_command(ctx, args)
        return name, found, [f" {word}" if _BEGINS_WITH_A_MISS.match(word) else word for word in words]


def _game_text(words: tuple[str, ...]) -> str:
    """A game may come without quotes. `--` before a single word is the usual end of options, not a frame."""
    if len(words) == 2 and words[0].strip() == "--":
        return words[1]
    return " ".join(words)


commands = _GameGroup("bowling", help="bowling.help.group")
_game = click.argument("game", nargs=-1, required=True, metavar="GAME")
_pins = click.option("--pins", type=int, default=PINS, metavar="N", help="bowling.help.pins")
_frames = click.option("--frames", type=int, default=FRAMES, metavar="N", help="bowling.help.frames")


@command("score", "bowling.help.score", commands)
@_game
@_pins
@_frames
def _score(call: Call, game: tuple[str, ...], pins: int, frames: int) -> None:
    size = Size(pins, frames).checked()
    answer_each(call, _game_text(game), lambda line: str(read_game(line, size).score()))


@command("card", "bowling.help.card", commands)
@_game
@_pins
@_frames
def _card(call: Call, game: tuple[str, ...], pins: int, frames: int) -> None:
    size = Size(pins, frames).checked()
    answer_each(call, _game_text(game), lambda line: _score_sheet(read_game(line, size), call.texts))


def _score_sheet(game: BowlingGame, t: Texts) -> str:
    frames = game.sheet()
    widths = [5] * (len(frames) - 1) + [7]

    def row(cells: list[str]) -> str:
        return "|" + "".join(f"{cell:^{width}}|" for cell, width in zip(cells, widths, strict=True))

    rule = "+" + "".join("-" * width + "+" for width in widths)
    totals = [str(f.total) if f.total is not None else "..." if f.marks else "" for f in frames]
    if game.over:
        summary = t("bowling.card.total", total=game.score())
    else:
        summary = t("bowling.card.so_far", total=game.running_total(), best=game.best_possible())
    numbers = row([str(number) for number in range(1, len(frames) + 1)])
    marks = row([" ".join(frame.marks) for frame in frames])
    return "\n".join([rule, numbers, rule, marks, row(totals), rule, summary])
