"""The language key, and the note that a translation is not checked yet."""

from functools import partial

from kiosk.config import languages
from kiosk.framework.context import Context
from kiosk.framework.scene import Key
from kiosk.ui import icons
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import MUTED


def language_key(ctx: Context) -> Key | None:
    """Names the next language in its own script. There is no key while only one is on offer."""
    offered, now = ctx.languages, ctx.t.language
    following = offered[(offered.index(now) + 1) % len(offered)] if now in offered else offered[0]
    if following == now:
        return None
    return Key("language", languages.name_of(following), partial(ctx.speak, following), icons.SPEECH)


def draw_language_note(canvas: Canvas, box: Box) -> None:
    canvas.text(languages.note_of(canvas.t.language), box, 18, MUTED, "right", heavy=False)
