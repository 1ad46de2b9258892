"""What the first picture does not wait for, and no press should have to wait for either."""

from collections.abc import Iterable
from importlib import import_module
from random import Random

from kiosk.config import grammar
from kiosk.config.languages import BUNDLED, table
from kiosk.config.translation import is_for_visitors
from kiosk.event.names.nicknames import nickname
from kiosk.event.names.rude import is_rude
from kiosk.ui.animals import animal_of
from kiosk.ui.typeset import runs_of

_MODULES = ("hmac", "kiosk.scenes.helper.main", "kiosk.games.connect4.opponents.guest_scene")
_OTHER_SCRIPTS = "\u03b1 \u0645"  # A Greek and an Arabic letter.


def preload(languages: Iterable[str]) -> None:
    """May run on any thread. The large libraries, such as those for documents, wait until they are used."""
    for module in _MODULES:
        import_module(module)
    for heavy in (True, False):
        runs_of(_OTHER_SCRIPTS, heavy)
    is_for_visitors("app.pause")
    animal_of("Fox")
    is_rude("Fox")
    for language in languages:
        nickname(language, Random(), ())
        for file in (BUNDLED / language).glob("*.toml"):
            table(file.parent, file.stem)
        grammar.number(language, 0, 0)
        grammar.plural_form(language, 1)
