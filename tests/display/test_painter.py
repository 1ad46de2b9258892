from itertools import count
from random import Random

import pygame
import pytest

from kiosk.config.texts import Texts
from kiosk.display.painter import CURTAIN_SECONDS, Painter, Screen
from kiosk.ui import decorations, icons
from kiosk.ui.canvas import Canvas, Panel, Sprite, Text, remembered
from kiosk.ui.geometry import Box
from kiosk.ui.theme import COLOUR_BLIND
from tests.environment import FULL_CHECKS
from tests.tools.film import filmed
from tests.tools.tour import walk as tour

SIZE = (400, 300)  # Not 16:9, and at a scale where nothing falls on whole pixels.
RED, BLUE = (255, 0, 0), (0, 0, 255)


def surface():
    return pygame.Surface(SIZE, 0, 32)


def pixels(picture):
    return picture.get_buffer().raw


def painted_whole(items):
    painter = Painter(surface())
    painter.paint(items)
    return pixels(painter.surface)


def page(*words):
    canvas = Canvas(Texts("en"))
    for number, text in enumerate(words):
        canvas.text(text, Box(40, 40 + 60 * number, 1200, 50), 40)
    return canvas


@pytest.mark.parametrize("route", ["noon", "duel", "cracking", "lane"] if FULL_CHECKS else ["duel"])
def test_the_reported_areas_of_partial_repaints_add_up_to_the_whole_picture(route, tmp_path):
    painter, whole, display, frames = Painter(surface()), Painter(surface()), surface(), count()

    def frame(app, now):
        app.step(now)
        items = app.draw(painter.spare).items
        for area in painter.paint(items):
            display.blit(painter.surface, area, area)
        if next(frames) % 5 == 0:
            whole.paint([], top=SIZE[1])  # Makes it forget what it has painted, but not what it has rendered.
            whole.paint(items)
            assert pixels(display) == pixels(whole.surface), f"{app.scene.name} at {now:.2f} s"

    with filmed(frame, rate=4, longest=2):
        assert list(tour.walk(tmp_path, [route]))
    assert next(frames) > 100


def test_items_that_come_go_repeat_and_change_places_are_repainted():
    rng, painter = Random(1), Painter(surface())
    boxes = [Box(rng.uniform(-50, 900), rng.uniform(-200, 600), 400, 300) for _ in range(9)]
    stock = [
        *(Panel(box, (80 * n, 200, 0), 40, 12 * n) for n, box in enumerate(boxes[:3])),
        *(Sprite(box, icons.TROPHY, 0.5) for box in boxes[3:6]),
        *(Text(box, "Jörg", 150, RED, "centre", True, 1) for box in boxes[6:]),
    ]
    for _ in range(150):
        items = rng.choices(stock, k=rng.randint(0, 9))
        painter.paint(items)
        assert pixels(painter.surface) == painted_whole(items)


def test_a_still_picture_paints_nothing_and_a_small_change_little():
    painter, back = Painter(surface()), Panel(Box(0, 0, 1280, 720), BLUE, 20, 0)
    painter.paint([back])
    assert painter.paint([back]) == []
    dot = Panel(Box(100, 100, 32, 32), RED, 16, 0)
    assert painter.paint([back, dot]) == [painter.rect(dot.box)]


def test_the_curtain_leaves_no_trace_even_when_it_is_interrupted(tmp_path):
    screen, now = Screen(surface()), 0.0
    for number, (stop, machine) in enumerate(
        tour.walk(tmp_path, ["choosing", "duel", "quiz"] if FULL_CHECKS else ["duel"])
    ):
        canvas, interrupted = machine.app.draw(screen.painter.spare), number % 3 == 1
        for _ in range(4 if interrupted else 30):
            now += 1 / 60
            changed = screen.show(canvas, stop, now)
        if not interrupted:
            assert changed == [], stop
            assert pixels(screen.painter.surface) == painted_whole(canvas.items), stop


def test_the_old_scene_stays_above_the_curtain():
    screen, old, new = Screen(surface()), page(), page()
    old.panel(Box(0, 0, 1280, 720), RED)
    new.panel(Box(0, 0, 1280, 720), BLUE)
    screen.show(old, "old", 0)
    seen = []
    for now in (1, 1 + CURTAIN_SECONDS + 0.01):
        for _ in range(3):
            screen.show(new, "new", now)
        seen.append([screen.painter.surface.get_at((200, y))[:3] for y in (60, 260)])
    assert seen == [[RED, BLUE], [BLUE, BLUE]]


def test_another_page_of_the_same_scene_comes_behind_the_curtain_too():
    screen, first, second = Screen(surface()), page(), page()
    first.panel(Box(0, 0, 1280, 720), RED)
    second.panel(Box(0, 0, 1280, 720), BLUE)
    second.page = 2
    screen.show(first, "scene", 0)
    for frame in range(6):
        screen.show(second, "scene", 1 + frame / 60)
    assert [screen.painter.surface.get_at((200, y))[:3] for y in (60, 260)] == [RED, BLUE]


def test_a_large_change_is_painted_in_three_frames_and_a_moving_dot_does_not_wait_for_it():
    screen, display, painted = Screen(surface()), surface(), []
    for frame, color in enumerate((RED, BLUE, BLUE, BLUE)):
        canvas = page()
        canvas.panel(Box(0, 0, 1280, 600), color, 0)
        canvas.dot(100 + 200 * frame, 680, 30, RED)
        changed = screen.show(canvas, "scene", 0)
        for area in changed:
            display.blit(screen.painter.surface, area, area)
        painted.append(sum(area.w * area.h for area in changed) / (SIZE[0] * SIZE[1]))
        assert display.get_at(screen.painter.rect(canvas.items[-1].box).center)[:3] == RED
    assert max(painted[1:]) < 0.35
    assert pixels(display) == painted_whole(canvas.items)


def test_a_machine_that_is_slow_anyway_shows_no_half_pictures():
    screen, canvas = Screen(surface()), page(*(f"Line {n} of a page with many words" for n in range(9)))
    screen.show(page(), "scene", 0)
    screen.show(canvas, "scene", 0.2)
    assert pixels(screen.painter.surface) == painted_whole(canvas.items)


def test_the_first_picture_is_complete():
    screen, canvas = Screen(surface()), page(*(f"Line {n} of a page with many words" for n in range(9)))
    screen.show(canvas, "scene", 0)
    assert pixels(screen.painter.surface) == painted_whole(canvas.items)


def test_new_words_come_shortest_first_and_the_old_ones_stay_until_then():
    screen, first, second = Screen(surface()), "A long sentence that is new here, " * 2, "and another, " * 4
    screen.show(page("one", "two", "3"), "scene", 0)
    for expected in (("one", "two", "4"), ("one", second, "4"), (first, second, "4")):
        screen.show(page(first, second, "4"), "scene", 0)
        assert pixels(screen.painter.surface) == painted_whole(page(*expected).items)


def test_a_picture_keeps_its_old_size_until_the_new_one_is_rendered():
    screen, small, large = Screen(surface()), page(), page("New words")
    small.sprite(icons.TROPHY, Box(400, 200, 200, 200))
    large.sprite(icons.TROPHY, Box(300, 100, 500, 500))
    screen.show(small, "scene", 0)
    screen.show(large, "scene", 0)
    assert pixels(screen.painter.surface) == painted_whole([large.items[0], *small.items])


def test_words_that_were_seen_before_come_at_once():
    screen, canvas = Screen(surface()), page(*(f"Line {n} of a page with many words" for n in range(9)))
    for shown in (canvas, page(), canvas):
        screen.show(shown, "scene", 0)
    assert pixels(screen.painter.surface) == painted_whole(canvas.items)


def test_what_was_rendered_is_kept_up_to_a_screen_and_a_quarter():
    painter = Painter(surface())

    def rendered(number):
        size = 300 + number
        return painter.render(Sprite(Box(0, 0, size, size), icons.TROPHY, 1)).blits[0][0]

    sprites = [rendered(number) for number in range(200)]
    kept = 0
    while rendered(199 - kept) is sprites[199 - kept]:
        kept += 1
    screens = sum(sprite.width * sprite.height for sprite in sprites[-kept:]) / (SIZE[0] * SIZE[1])
    assert 1 < screens <= 1.25


def test_a_remembered_part_is_listed_once_for_each_language_palette_and_argument():
    calls = []

    @remembered
    def draw(canvas, button):
        calls.append(button)
        canvas.text(canvas.t("app.pause"), Box(0, 0, 99, 40), 30, canvas.palette.button(button))

    t = Texts("en")
    canvases = [Canvas(t), Canvas(t), Canvas(Texts("tr")), Canvas(t, COLOUR_BLIND)]
    for canvas in canvases:
        draw(canvas, 1)
        draw(canvas, button=4)
    assert calls == [1, 4] * 3
    assert canvases[0].items == canvases[1].items
    assert len({tuple(canvas.items) for canvas in canvases}) == 3


@pytest.mark.parametrize("cover", [decorations.rays, Canvas.dim])
def test_a_backdrop_and_the_veil_come_within_three_frames_and_leave_no_trace(cover):
    screen, plain, covered = Screen(surface()), page("Words"), page()
    plain.spare = covered.spare = screen.painter.spare
    cover(covered)
    covered.items += plain.items
    for canvas in (plain, covered, plain):
        for _ in range(3):
            screen.show(canvas, "scene", 0)
        assert pixels(screen.painter.surface) == painted_whole(canvas.items)
    assert painted_whole(covered.items) != painted_whole(plain.items)


def test_no_word_is_more_than_two_frames_late():
    screen, canvas = Screen(surface()), page(*(f"Line {n} of a page with many words" * 2 for n in range(11)))
    screen.show(page(), "scene", 0)
    complete = []
    for _ in range(3):
        screen.show(canvas, "scene", 0)
        complete.append(pixels(screen.painter.surface) == painted_whole(canvas.items))
    assert complete == [False, False, True]


def test_a_large_outline_and_an_item_that_changes_its_place_repaint_little():
    painter, screen, dot = Painter(pygame.Surface((1280, 720))), Box(0, 0, 1280, 720), Box(9, 9, 30, 30)
    cards = [Panel(Box(100 + 300 * n, 100, 280, 500), BLUE, 20, 0) for n in range(3)]
    painter.paint([Panel(dot, RED, 15, 0), *cards, Panel(screen, RED, 0, 6)])
    changed = painter.paint([*cards, Panel(dot, RED, 15, 0), Panel(screen, BLUE, 0, 6)])
    assert sum(area.w * area.h for area in changed) < 0.05 * 1280 * 720
