"""The language key, and the note that a translation is not checked yet."""

from functools import partial

from kiosk.config import languages
from kiosk.config.direction import isolated
from kiosk.config.texts import Texts
from kiosk.framework.context import Context
from kiosk.framework.scene import Key
from kiosk.ui import icons


def language_key(ctx: Context) -> Key | None:
    """Names the next language in its own script. There is no key while only one is on offer."""
    offered, now = ctx.languages, ctx.t.language
    following = offered[(offered.index(now) + 1) % len(offered)] if now in offered else offered[0]
    if following == now:
        return None
    return Key("language", languages.name_of(following), partial(ctx.speak, following), icons.SPEECH)


def with_note(t: Texts, words: str) -> str:
    note = languages.note_of(t.language)
    return f"{isolated(words)}  ·  {isolated(note)}" if note else words
