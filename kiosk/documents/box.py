"""The kit for building the box: shopping list, plan, wiring, labels, and a drilling template at 1:1."""

from hardware.events import BUTTONS
from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents.paper import BODY, PAGE, Paper, headed_page, section
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.keybar import draw_button
from kiosk.ui.theme import BOARD, CARD, MUTED, NIGHT, TEXT

_MM = PAGE.w / 210
_INK = (0, 0, 0)
_LANE = Box.around(PAGE.cx, PAGE.cy, 170 * _MM, 250 * _MM)
"""One button's share of the lid. Seven fit on a board of 1200 × 250 mm, and one on a sheet."""
_HEADER = {17: 11, 27: 13, 22: 15, 23: 16, 24: 18, 25: 22, 5: 29}
"""The place of a GPIO on the Pi's 40 pins."""
_GROUND = 9


def box_kit(t: Texts) -> Paper:
    """It shows the default wiring, so that a new box works without any setting."""
    paper, settings = Paper(t, t("box.title")), Settings()
    below = _shopping_list(headed_page(paper, settings), BODY.strip(136, BODY.h))
    section(paper, below, t("box.plan.title"), t.lines("box.plan.points"), 22)
    _wiring(paper, settings)
    _labels(paper.new_page())
    for button in BUTTONS:
        _template(paper.new_page(), button)
    return paper


def _shopping_list(canvas: Canvas, room: Box) -> Box:
    t = canvas.t
    canvas.text(t("box.shopping.title"), room.strip(0, 34), 26, BOARD, "left")
    parts = [line.split("|") for line in t.lines("box.shopping.parts")]
    total = [t("box.shopping.total"), "", str(sum(int(price) for _, _, price in parts))]
    for number, (name, size, price) in enumerate([*parts, total]):
        row = room.strip(42 + 31 * number, 31)
        canvas.panel(row, NIGHT if number % 2 else CARD, 6)
        canvas.text(name, Box(row.x + 8, row.y, 280, row.h), 18, align="left")
        canvas.text(size, Box(row.x + 292, row.y, 520, row.h), 18, align="left", heavy=False)
        canvas.text(t("box.shopping.price", euros=price), row.inset(8, 0), 18, align="right")
    return room._replace(y=row.bottom + 20)


def _wiring(paper: Paper, settings: Settings) -> None:
    canvas, t = headed_page(paper, settings), paper.t
    room = section(paper, BODY.strip(136, BODY.h), t("box.encoder.title"), t.lines("box.encoder.points"), 22)
    encoder = room.strip(110, 60)._replace(w=600)
    for button in BUTTONS:
        x = room.x + 84 * button - 36
        for wire in (-7, 4):
            canvas.panel(Box(x + wire, room.y + 40, 3, 70), _INK, 0)
        draw_button(canvas, button, x, room.y + 34, 58)
    canvas.panel(Box(encoder.right, encoder.cy - 3, 130, 6), _INK, 0)
    canvas.text("USB", Box(encoder.right, encoder.y, 130, 24), 18)
    pi = encoder._replace(x=encoder.right + 130, w=170)
    for box, name in ((encoder, t("box.encoder.name")), (pi, "Raspberry Pi")):
        canvas.panel(box, BOARD, 10)
        canvas.text(name, box, 22)

    room = section(paper, room.moved(0, 220), t("box.pins.title"), t.lines("box.pins.points"), 22)
    buttons = {_HEADER[gpio]: button for button, gpio in zip(BUTTONS, settings.buttons.pins, strict=True)}
    canvas.panel(room.strip(96, 92), CARD, 10)
    for pin in range(1, 41):
        x, outwards = room.x + 32 + 44 * ((pin - 1) // 2), 1 if pin % 2 else -1
        y = room.y + 142 + 22 * outwards
        if pin in buttons or pin == _GROUND:
            canvas.panel(Box.around(x, y + 40 * outwards, 3, 46), _INK, 0)
            canvas.dot(x, y, 18, _INK, border=3)
        canvas.text(str(pin), Box.around(x, y, 30), 17)
        if pin in buttons:
            draw_button(canvas, buttons[pin], x, y + 78 * outwards, 42)
        elif pin == _GROUND:
            canvas.text(t("box.pins.ground"), Box(x - 150, y + 64, 168, 26), 19, align="right")
    canvas.text(t("box.pins.view"), room.strip(280, 56), 19, MUTED, "left", heavy=False, lines=2)


def _labels(canvas: Canvas) -> None:
    canvas.text(canvas.t("box.labels"), BODY.strip(0, 40), 26, BOARD, "left")
    for button in BUTTONS:
        row, column = divmod(button - 1, 2)
        label = Box(BODY.x + 100 + column * 400, BODY.y + 70 + row * 320, 60 * _MM, 60 * _MM)
        canvas.dot(label.cx, label.cy, label.w / 2, MUTED, border=1.5)
        draw_button(canvas, button, label.cx, label.cy, 54 * _MM)


def _template(canvas: Canvas, button: int) -> None:
    def note(key: str, top: float) -> None:
        words = canvas.t(f"box.template.{key}", button=button)
        canvas.text(words, _LANE.strip(top * _MM, 60, 60), 21, TEXT, heavy=False, lines=2)

    def cross(x: float, y: float, size: float) -> None:
        canvas.panel(Box.around(x, y, size, 1.2), _INK, 0)
        canvas.panel(Box.around(x, y, 1.2, size), _INK, 0)

    canvas.panel(_LANE, _INK, 0, border=1.2)
    for key, top in (("title", 16), ("label", 94), ("hole", 184), ("control", 202), ("front", 227)):
        note(key, top)
    draw_button(canvas, button, _LANE.cx, _LANE.y + 65 * _MM, 20 * _MM)
    for top, diameter in ((65, 60), (150, 60), (150, 24)):
        canvas.dot(_LANE.cx, _LANE.y + top * _MM, diameter * _MM / 2, _INK, border=1.2)
    cross(_LANE.cx, _LANE.y + 150 * _MM, 40 * _MM)
    for y in (_LANE.y + 9 * _MM, _LANE.bottom - 9 * _MM):  # The screws meet the middle of the frame's boards.
        cross(_LANE.cx, y, 6 * _MM)
    # A printer can shrink a page in one direction only, so there is a control length for each.
    canvas.panel(Box.around(_LANE.cx, _LANE.y + 218 * _MM, 100 * _MM, 2 * _MM), _INK, 0)
    canvas.panel(Box.around(_LANE.x + 8 * _MM, _LANE.cy, 2 * _MM, 100 * _MM), _INK, 0)
