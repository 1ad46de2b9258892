"""`kiosk mastermind`: the two console games, self-play, and the command that computes the strategy.

Answers, guesses and outcomes go to standard output, and the rest to standard error.
"""

import getpass
import json
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from kiosk.api import Call, Group, Message, Problem, command, input_lines
from kiosk.games.mastermind.rules import (
    CODES,
    CRACKED,
    PLACES,
    Answer,
    History,
    MastermindDigits,
    Turn,
    answers_to,
    code_from,
    miscounted,
    still_possible,
)
from kiosk.games.mastermind.strategies import STRATEGIES, optimal, play_out

T = TypeVar("T")

_LEAVING = (StopIteration, EOFError, KeyboardInterrupt)
_BACK = {"back", "zurück", "zurueck"}
_GAP = r"[\s,;/|]"
_ASK = "?"
_USUAL_GAMES = 10_000
_BAR_WIDTH = 40

commands = Group("mastermind", help="mastermind.help.about")


class Dialogue:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._lines = input_lines()
        self._typed = bool(sys.stdin) and sys.stdin.isatty()

    def tell(self, key: str, /, **values: object) -> None:
        self._call.tell(Message(f"mastermind.console.{key}", **values))

    def report(self, key: str, /, **values: object) -> None:
        click.echo(self._call.texts(f"mastermind.{key}", **values))

    def ask(self, key: str, read: Callable[[str], T], *, hidden: bool = False, **values: object) -> T:
        """Asks until `read` takes a line. Raises one of `_LEAVING` when the person has had enough."""
        prompt = self._call.texts(f"mastermind.console.{key}", **values)
        while True:
            if line := _plain(self._line(prompt, hidden)):
                try:
                    return read(line)
                except Problem as problem:
                    self._call.tell(problem)

    def _line(self, prompt: str, hidden: bool) -> str:
        if self._typed and hidden:
            return getpass.getpass(prompt)
        if self._typed:
            click.echo(prompt, nl=False, err=True)
        return next(self._lines)

    def part(self, key: str, /, **values: object) -> None:
        """Says goodbye, below the prompt that was left unanswered."""
        click.echo(err=True, nl=self._typed)
        self.tell(key, **values)


@command("play", "mastermind.help.play", commands)
@click.option("--secret", is_flag=False, flag_value=_ASK, metavar="[CODE]", help="mastermind.help.secret")
def _play(call: Call, secret: str | None) -> None:
    dialogue, code, tries, answer = Dialogue(call), None, 0, None
    try:
        if secret is None:
            code = MastermindDigits().make_digits_to_guess(call.rng)
        elif secret == _ASK:
            dialogue.tell("test_mode")
            code = MastermindDigits(dialogue.ask("secret_prompt", read_code, hidden=True))
        else:
            code = MastermindDigits(read_code(secret))
        dialogue.tell("play_intro")
        while answer != CRACKED:
            tries += 1
            guess = dialogue.ask("guess_prompt", read_code, number=tries)
            answer = Answer(code.location_right(guess), code.location_wrong(guess))
            dialogue.report("answer", **answer._asdict())
        dialogue.report("console.cracked", count=tries)
    except _LEAVING:
        dialogue.part("gave_up" if code else "stopped", code=code and int(code))


@command("solve", "mastermind.help.solve", commands)
def _solve(call: Call) -> None:
    dialogue = Dialogue(call)
    dialogue.tell("solve_intro")
    history: History | None = ()
    try:
        while history is not None:
            if not still_possible(history):
                history = _settle(dialogue, history)
            elif history and history[-1].answer == CRACKED:
                dialogue.report("console.found", code=history[-1].guess, count=len(history))
                break
            else:
                history = _next_turn(dialogue, history)
    except _LEAVING:
        dialogue.part("stopped")


def read_code(text: str) -> int:
    """Reads a code, also with digits that all stand apart, as in `1 4 3 4` or `1-4-3-4`."""
    text = _plain(text)
    if re.fullmatch(rf"\d(({_GAP}|-)+\d)+", text):
        text = re.sub(r"\D", "", text)
    return code_from(text)


def read_answer(text: str, guess: int) -> Answer:
    counts = re.fullmatch(rf"(\d){_GAP}*(\d)", text)
    if not counts:
        raise Problem("mastermind.console.not_an_answer")
    answer = Answer(*map(int, counts.groups()))
    if sum(answer) > PLACES:
        raise Problem("mastermind.console.too_many", total=sum(answer))
    if answer == (PLACES - 1, 1):
        raise Problem("mastermind.console.three_and_one")
    if answer not in answers_to(guess):
        raise Problem("mastermind.console.no_code_gives", guess=guess, answer=answer.words)
    return answer


def _next_turn(dialogue: Dialogue, history: History) -> History:
    """Returns the history with one answer more, or one fewer if the person takes the last one back."""
    guess = optimal(history)
    dialogue.report("console.my_guess", number=len(history) + 1, guess=guess)

    def read(line: str) -> History:
        return history[:-1] if line.lower() in _BACK else (*history, Turn(guess, read_answer(line, guess)))

    return dialogue.ask("answer_prompt", read)


def _settle(dialogue: Dialogue, history: History) -> History | None:
    """The turns before the one that is to be corrected, or None once the person has given the code away."""
    dialogue.tell("contradiction")
    for number, (guess, answer) in enumerate(history, start=1):
        dialogue.tell("turn", number=number, guess=guess, answer=answer.words)
    dialogue.tell("ways_out", last=len(history))
    earlier = {str(index + 1): history[:index] for index in range(len(history))}
    earlier |= dict.fromkeys(_BACK, history[:-1])

    def read(line: str) -> History | int:
        if line.lower() in earlier:
            return earlier[line.lower()]
        if sum(map(str.isdecimal, line)) < PLACES:
            raise Problem("mastermind.console.ways_out", last=len(history))
        return read_code(line)

    choice = dialogue.ask("settle_prompt", read)
    if not isinstance(choice, int):
        return choice
    for index, true in miscounted(history, choice).items():
        guess, said = history[index]
        dialogue.report("console.miscounted", number=index + 1, guess=guess, said=said.words, true=true.words)
    return None


def _plain(line: str) -> str:
    """Removes the padding and quotes that come with pasting, and makes full-width digits plain."""
    return unicodedata.normalize("NFKC", line).strip("\"',; \t\u200b")


@command("stats", "mastermind.help.stats", commands)
@click.option("--games", type=click.IntRange(min=1), metavar="N", help="mastermind.help.games")
@click.option("--all", "every_code", is_flag=True, help="mastermind.help.all")
@click.option("--strategy", type=click.Choice(STRATEGIES), default="optimal", help="mastermind.help.strategy")
@click.option("--json", "as_json", is_flag=True, help="mastermind.help.json")
def _stats(call: Call, games: int | None, every_code: bool, strategy: str, as_json: bool) -> None:
    if games is not None and every_code:
        raise Problem("mastermind.stats.games_or_all")
    t, games = call.texts, len(CODES) if every_code else games or _USUAL_GAMES
    codes = CODES if every_code else (call.rng.choice(CODES) for _ in range(games))
    with click.progressbar(codes, games, hidden=not sys.stderr.isatty(), file=sys.stderr) as shown:
        lengths = Counter(len(play_out(STRATEGIES[strategy], code)) for code in shown)
    histogram = {guesses: lengths[guesses] for guesses in range(1, max(lengths) + 1)}
    total = sum(guesses * count for guesses, count in histogram.items())
    figures = {"games": games, "total": total, "mean": total / games, "max": max(histogram)}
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
