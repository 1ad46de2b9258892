"""The questions of a Pi's first start."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hardware.events import BUTTONS
from kiosk.config.languages import LANGUAGES, name_of
from kiosk.config.texts import Texts
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Page
from kiosk.framework.scene import Key, Keys
from kiosk.scenes.helper.pin import choose_pins
from kiosk.scenes.setup.buttons import LearnButtons
from kiosk.scenes.setup.orientation import FindOrientation
from kiosk.scenes.setup.system import OneOf, SoundMenu, option
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import MUTED


class FirstStart(Page):
    """Asks a question for each file that the installer has left in `folder`, and then removes that file.

    So it goes on after a pulled plug, and a lost PIN needs only the file `pins`.
    """

    name = "first_start"
    idle_limit = float("inf")

    def __init__(self, ctx: Context, folder: Path) -> None:
        super().__init__(ctx)
        self._folder = folder
        self._begun = False
        self._asked = ""
        # The buttons come first, since every other answer is given with them.
        questions: dict[str, Callable[[], object]] = {
            "buttons": lambda: ctx.push(LearnButtons(ctx)),
            "language": lambda: ctx.push(OneOf(ctx, "language", self._languages)),
            "sound": lambda: ctx.push(SoundMenu(ctx)),
            "matrix": lambda: ctx.push(FindOrientation(ctx)),
            "pins": self._ask_for_pins,
        }
        self._open = {name: ask for name, ask in questions.items() if (folder / name).exists()}

    def keys(self) -> Keys:
        """Any button begins, since the wires may be mixed up."""
        return {button: Key(f"begin{button}", "", self._begin, icons.NEXT) for button in BUTTONS}

    def update(self) -> None:
        if self._asked:
            self._answered(self._asked)
        if not self._open:
            shutil.rmtree(self._folder)
            self.ctx.home()
        elif self._begun:
            self._asked, ask = next(iter(self._open.items()))
            ask()

    def draw(self, canvas: Canvas) -> None:
        occasion = "setup.first.pins" if list(self._open) == ["pins"] else "setup.first.welcome"
        for top, t in zip((70, 320), map(Texts, LANGUAGES), strict=True):
            canvas.text(t(f"{occasion}.title"), Box(48, top, 1184, 100), 64)
            canvas.text(t(f"{occasion}.detail"), Box(48, top + 100, 1184, 100), 36, MUTED, lines=2)

    def _begin(self) -> None:
        self._begun = True

    def _answered(self, question: str) -> None:
        (self._folder / question).unlink(missing_ok=True)
        del self._open[question]
        self._asked = ""

    def _ask_for_pins(self) -> None:
        """Unlike the other questions, this one has no default. Whoever leaves it is asked again."""
        self._asked, self._begun = "", False
        choose_pins(self.ctx, partial(self._answered, "pins"))

    def _languages(self) -> list[Choice]:
        ctx, chosen = self.ctx, self.ctx.settings.language
        return [
            option(ctx, code, name_of(code), partial(ctx.prefer, language=code), code == chosen)
            for code in LANGUAGES
        ]
