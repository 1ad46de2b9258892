"""`kiosk mastermind`: the two console games, self-play, and the command that computes the strategy.

Answers, guesses and outcomes go to standard output, and the rest to standard error.
"""

import getpass
import json
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import click

from kiosk.api import Call, Group, Message, Problem, Texts, command, input_lines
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

LEAVING = (EOFError, KeyboardInterrupt)
_BACK = {"back", "zurück", "zurueck"}
_GAP = r"[\s,;/|]"


class Dialogue:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._lines = input_lines()
        self._typed = bool(sys.stdin) and sys.stdin.isatty()

    def tell(self, key: str, /, **values: object) -> None:
        self._call.tell(Message(f"mastermind.console.{key}", **values))

    def report(self, key: str, /, **values: object) -> None:
        click.echo(self._call.texts(f"mastermind.{key}", **values))

    def ask(self, prompt: Message, read: Callable[[str], T], *, hidden: bool = False) -> T:
        """Asks until `read` takes a line. Raises one of `LEAVING` when the person has had enough."""
        while True:
            if line := _plain(self._line(self._call.texts.say(prompt), hidden)):
                try:
                    return read(line)
                except Problem as problem:
                    self._call.tell(problem)

    def _line(self, prompt: str, hidden: bool) -> str:
        try:
            if self._typed and hidden:
                return getpass.getpass(prompt)
            if self._typed:
                click.echo(prompt, nl=False, err=True)
            return next(self._lines)
        except (StopIteration, *LEAVING):
            if self._typed:
                click.echo(err=True)
            raise EOFError from None


def human_guesses(dialogue: Dialogue, secret: MastermindDigits) -> None:
    dialogue.tell("play_intro")
    tries = 0
    answer = None
    while answer != CRACKED:
        tries += 1
        guess = dialogue.ask(Message("mastermind.console.guess_prompt", number=tries), read_code)
        answer = Answer(secret.location_right(guess), secret.location_wrong(guess))
        dialogue.report("answer", **answer._asdict())
    dialogue.report("console.cracked", count=tries)


def computer_guesses(dialogue: Dialogue) -> None:
    dialogue.tell("solve_intro")
    history: History = ()
    while not history or history[-1].answer != CRACKED:
        history = _next_turn(dialogue, history)
        if not still_possible(history):
            sound = _settle(dialogue, history)
            if sound is None:
                return
            history = sound
    dialogue.report("console.found", code=history[-1].guess, count=len(history))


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

    return dialogue.ask(Message("mastermind.console.answer_prompt"), read)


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

    choice = dialogue.ask(Message("mastermind.console.settle_prompt"), read)
    if not isinstance(choice, int):
        return choice
    for index, true in miscounted(history, choice).items():
        guess, said = history[index]
        dialogue.report("console.miscounted", number=index + 1, guess=guess, said=said.words, true=true.words)
    return None


def _plain(line: str) -> str:
    """Removes the padding and quotes that come with pasting, and makes full-width digits plain."""
    return unicodedata.normalize("NFKC", line).strip("\"',; \t\u200b")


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
