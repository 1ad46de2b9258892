import pytest

from kiosk.display.window import best_mode

FULL_HD, HD = (1920, 1080), (1280, 720)
TELEVISION = [(4096, 2160), (3840, 2160), (1920, 1080), (1600, 1200), (1280, 1024), (1280, 720), (1024, 768)]


@pytest.mark.parametrize(
    ("own", "offered", "limit", "best"),
    [
        ((3840, 2160), TELEVISION, FULL_HD, FULL_HD),
        ((3840, 2160), TELEVISION, HD, HD),
        ((1366, 768), TELEVISION, FULL_HD, (1366, 768)),  # It takes larger ones, but would only shrink them.
        ((1920, 1200), [(1600, 1200), (1680, 1050)], FULL_HD, (1680, 1050)),
        (FULL_HD, [(1360, 768), (1280, 768), (1024, 768), (720, 400)], HD, (1280, 768)),
        ((1680, 1050), [(1440, 900), (1280, 800), (1024, 768)], HD, (1280, 800)),
        ((1280, 1024), TELEVISION[4:], HD, (1024, 768)),
        ((3440, 1440), TELEVISION, FULL_HD, FULL_HD),
        ((800, 480), [], HD, (800, 480)),
        ((2560, 1440), [], FULL_HD, (2560, 1440)),
    ],
)
def test_the_mode_is_one_that_the_screen_offers(own, offered, limit, best):
    assert best_mode(own, offered, limit) == best
