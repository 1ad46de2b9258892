"""`kiosk mastermind`: the console games, self-play, and the command that computes the strategy."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from kiosk.config.texts import Message, Problem, Texts
from kiosk.framework.terminal import Call, Group, command
from kiosk.games.mastermind.dialogue import LEAVING, Dialogue, computer_guesses, human_guesses, read_code
from kiosk.games.mastermind.rules import CODES, MastermindDigits
from kiosk.games.mastermind.strategies import STRATEGIES, play_out

_ASK = "?"
_USUAL_GAMES = 10_000
_QUICK_GAMES = 50_000
_BAR_WIDTH = 40

commands = Group("mastermind", help="mastermind.help.about")


@command("play", "mastermind.help.play", commands)
@click.option("--secret", is_flag=False, flag_value=_ASK, metavar="[CODE]", help="mastermind.help.secret")
def _play(call: Call, secret: str | None) -> None:
    dialogue = Dialogue(call)
    if secret is None:
        code = MastermindDigits().make_digits_to_guess(call.rng)
    elif secret != _ASK:
        code = MastermindDigits(read_code(secret))
    else:
        try:
            dialogue.tell("test_mode")
            prompt = Message("mastermind.console.secret_prompt")
            code = MastermindDigits(dialogue.ask(prompt, read_code, hidden=True))
        except LEAVING:
            dialogue.tell("stopped")
            return
    try:
        human_guesses(dialogue, code)
    except LEAVING:
        dialogue.tell("gave_up", code=int(code))


@command("solve", "mastermind.help.solve", commands)
def _solve(call: Call) -> None:
    dialogue = Dialogue(call)
    try:
        computer_guesses(dialogue)
    except LEAVING:
        dialogue.tell("stopped")


@command("stats", "mastermind.help.stats", commands)
@click.option("--games", type=int, metavar="N", help="mastermind.help.games")
@click.option("--all", "every_code", is_flag=True, help="mastermind.help.all")
@click.option("--strategy", type=click.Choice(STRATEGIES), default="optimal", help="mastermind.help.strategy")
@click.option("--json", "as_json", is_flag=True, help="mastermind.help.json")
def _stats(call: Call, games: int | None, every_code: bool, strategy: str, as_json: bool) -> None:
    if games is not None and every_code:
        raise Problem("mastermind.stats.games_or_all")
    if games is None:
        games = len(CODES) if every_code else _USUAL_GAMES
    if games < 1:
        raise Problem("mastermind.stats.too_few", games=games)
    codes: Iterable[int] = CODES if every_code else (call.rng.choice(CODES) for _ in range(games))
    if strategy != "optimal" or games > _QUICK_GAMES:
        codes = _with_progress(codes, games, call.texts)
    lengths = Counter(len(play_out(STRATEGIES[strategy], code)) for code in codes)
    histogram = {guesses: lengths[guesses] for guesses in range(1, max(lengths) + 1)}
    total = sum(guesses * count for guesses, count in histogram.items())
    figures = {"games": games, "total": total, "mean": total / games, "max": max(histogram)}
    t = call.texts
    if as_json:
        click.echo(json.dumps({**figures, "strategy": strategy, "histogram": histogram}))
        return
    name = t(f"mastermind.stats.strategies.{strategy}")
    click.echo(t("mastermind.stats.summary", **{**figures, "mean": t.number(total / games, 3)}, name=name))
    for guesses, count in histogram.items():
        bar = "█" * round(_BAR_WIDTH * count / max(lengths.values()))
        click.echo(t("mastermind.stats.bar", guesses=guesses, games=count, bar=bar).rstrip())


@command("optimise", "mastermind.help.optimise", commands)
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
def _optimise(call: Call, file: Path) -> None:
    if not file.parent.is_dir():
        raise Problem("mastermind.optimise.no_folder", folder=file.parent)
    try:
        from kiosk.games.mastermind.optimum import best_tree
    except ModuleNotFoundError:
        raise Problem("mastermind.optimise.no_numpy") from None
    call.tell(Message("mastermind.optimise.searching"))
    tree = best_tree()
    file.write_text(json.dumps(tree, indent=0) + "\n", encoding="utf-8", newline="\n")
    click.echo(call.texts("mastermind.optimise.written", file=file, opening=tree[""]))


def _with_progress(codes: Iterable[int], games: int, t: Texts) -> Iterator[int]:
    """A terminal sees one line count up; a log gets ten lines."""
    steps, end = (100, "\r") if sys.stderr.isatty() else (10, "\n")
    shown = -1
    for played, code in enumerate(codes):
        if (step := played * steps // games) > shown:
            shown = step
            click.echo(t("mastermind.stats.progress", played=played, games=games) + end, nl=False, err=True)
        yield code
    click.echo(t("mastermind.stats.progress", played=games, games=games), err=True)
