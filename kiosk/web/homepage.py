"""A page and a picture of the day for the school's homepage. Both are made from `Day`, which has no names."""

from base64 import b64encode
from pathlib import Path
from typing import NamedTuple

import jinja2

from kiosk.documents.bundle import Bundle
from kiosk.documents.tables import Stretch, games_per_hour
from kiosk.event.logo import logo_of
from kiosk.event.prizes.podiums import prize_boards
from kiosk.framework.game import Game
from kiosk.ui import decorations
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import CARD, CARD_DIM, GOLD, MUTED
from kiosk.ui.widgets import draw_logo
from kiosk.web.pictures import svg

_MOST_BARS = 12
_PIXELS = (1600, 900)


class Day(NamedTuple):
    title: str
    figures: list[tuple[int, str]]
    games: list[tuple[Game, int, str]]
    """Each with how often it was played, and its best score in words."""
    hours: list[Stretch]


def write_page(folder: Path, bundle: Bundle) -> Path:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("kiosk.web"), autoescape=True, trim_blocks=True
    )
    logo = b64encode(logo_of(bundle.records) or b"").decode()
    html = templates.get_template("homepage.html").render(
        day=_day(bundle), t=bundle.t.for_staff(), svg=svg, logo=logo
    )
    (file := folder / f"{bundle.t('web.homepage.file')}.html").write_text(html, encoding="utf-8")
    return file


def write_picture(folder: Path, bundle: Bundle) -> Path:
    from kiosk.display.painter import save_picture

    day, canvas, logo = _day(bundle), Canvas(bundle.t.for_staff()), logo_of(bundle.records)
    decorations.fairy_lights(canvas, 0)
    draw_logo(canvas, logo, Box(1060, 30, 150, 110))
    canvas.text(day.title, Box(70, 30, 970 if logo else 1140, 110), 68, align="left", lines=2)
    for box, (count, words) in zip(_columns(160, 190, len(day.figures)), day.figures, strict=True):
        canvas.panel(box, CARD_DIM, 32)
        canvas.text(str(count), box.strip(12, 116, 16), 112, GOLD)
        canvas.text(words, box.strip(124, 56, 16), 30, lines=2)
    for box, (game, count, best) in zip(_columns(370, 320, len(day.games)), day.games, strict=True):
        canvas.panel(box, CARD, 32)
        canvas.sprite(game.art, Box.around(box.cx, box.y + 84, 124))
        canvas.text(canvas.t(f"{game.id}.title"), box.strip(154, 54, 16), 44)
        canvas.text(canvas.t("web.player.games", count=count), box.strip(208, 40, 16), 32, GOLD)
        canvas.text(best, box.strip(250, 58, 16), 24, MUTED, heavy=False, lines=2)
    save_picture(lambda _: canvas, _PIXELS, file := folder / f"{bundle.t('web.homepage.file')}.png")
    return file


def _day(bundle: Bundle) -> Day:
    records, t, counts = bundle.records, bundle.t.for_staff(), bundle.records.counts()
    hours = games_per_hour(records.results(), _MOST_BARS)
    figures = {
        "games": sum(counts.values()),
        "players": sum(records.games_of(player.id) > 0 for player in records.players()),
        "busiest": max((count for stretch in hours for _, count in stretch), default=0),
    }
    return Day(
        bundle.settings.event or t("app.event"),
        [(count, t(f"documents.summary.{name}", count=count)) for name, count in figures.items()],
        [(game, counts[game.id], _best(bundle, game)) for game in bundle.games if counts.get(game.id)],
        hours,
    )


def _best(bundle: Bundle, game: Game) -> str:
    records, t = bundle.records, bundle.t.for_staff()
    board = max(
        prize_boards(records, game) or game.shown_boards, key=lambda board: len(records.standings(board))
    )
    rows = records.standings(board)
    if not rows or rows[0].score <= 0:
        return ""
    return t("web.homepage.best", score=board.in_words(t, rows[0].score))


def _columns(top: float, height: float, count: int) -> list[Box]:
    pitch = 1160 / max(1, count)
    return [Box(70 + n * pitch, top, pitch - 20, height) for n in range(count)]
