"""The day on one page. It shows only what the screen shows too, so it may be put up."""

from collections.abc import Sequence

from kiosk.config.grammar import written
from kiosk.config.settings import Settings
from kiosk.config.texts import Texts
from kiosk.documents.paper import BODY, Paper, headed_page
from kiosk.documents.tables import Stretch, games_per_hour
from kiosk.event.prizes.podiums import CLASSES, podiums, prize_boards, winning_rows
from kiosk.framework.game import Game
from kiosk.records.view import View
from kiosk.ui import widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import BOARD, CARD_DIM, CARD_LIT, GOLD, MUTED

_MOST_BARS = 30
_NARROW_CARD = 240
"""With four games, a card is narrower than this, and a long name needs three lines."""
_GAP = 20
_PODIUM_PITCH = 66
_DATE_WIDTH = 86


def summary(records: View, games: Sequence[Game], settings: Settings, t: Texts) -> Paper:
    paper = Paper(t, t("documents.summary.title"))
    canvas, t = headed_page(paper, settings), paper.t
    results = sum(records.counts().values())
    stretches = games_per_hour(records.results(), _MOST_BARS)
    counts = [count for stretch in stretches for _, count in stretch]
    figures = {
        "games": results,
        "players": sum(records.games_of(player.id) > 0 for player in records.players()),
        "busiest": max(counts, default=0),
    }
    for box, (name, figure) in zip(_columns(BODY.strip(150, 160), 3), figures.items(), strict=True):
        canvas.panel(box, CARD_DIM, 24)
        canvas.text(str(figure), box.strip(16, 84, 12), 76, BOARD)
        canvas.text(t(f"documents.summary.{name}", count=figure), box.strip(100, 48, 12), 20, lines=2)

    canvas.text(t("documents.summary.per_hour"), BODY.strip(340, 44), 34, align="left")
    others = [one for one in podiums(records, games) if one.board in (None, CLASSES)]
    chart = BODY.strip(396, 380 - len(others) * _PODIUM_PITCH)
    _draw_chart(canvas, stretches, chart)
    notes = [t("documents.summary.clock")]
    if missing := results - sum(counts):
        notes.append(t("documents.summary.not_charted", count=missing))
    canvas.text(" ".join(notes), chart.strip(chart.h + 6, 46), 17, MUTED, "left", heavy=False, lines=2)

    for n, podium in enumerate(others):
        title = t.say(podium.title) if podium.board else t("documents.final")
        places = (t("documents.summary.place", rank=row.rank, name=row.name) for row in podium.rows)
        card = chart.strip(chart.h + 70 + n * _PODIUM_PITCH, _PODIUM_PITCH - 10)
        canvas.panel(card, CARD_DIM, 18)
        canvas.text(title, Box(card.x + 20, card.y, 210, card.h), 22, BOARD, "left")
        words = Box(card.x + 244, card.y + 2, card.w - 260, card.h - 4)
        canvas.text("  ·  ".join(places), words, 20, align="left", lines=2)
    for box, game in zip(_columns(BODY.strip(856, BODY.h - 856), len(games)), games, strict=True):
        _draw_best(canvas, records, game, box)
    return paper


def _columns(box: Box, count: int) -> list[Box]:
    pitch = (box.w + _GAP) / count
    return [Box(box.x + n * pitch, box.y, pitch - _GAP, box.h) for n in range(count)]


def _draw_chart(canvas: Canvas, stretches: list[Stretch], box: Box) -> None:
    t = canvas.t
    if not stretches:
        canvas.panel(box, CARD_DIM, 24)
        canvas.text(t("documents.summary.nothing"), box, 26, MUTED)
        return
    slots = sum(map(len, stretches)) + (len(stretches) - 1) / 2
    pitch = min(150, box.w / slots)
    size = min(24, pitch * 0.46)
    most = max(count for stretch in stretches for _, count in stretch)
    x, floor = box.cx - pitch * slots / 2, box.bottom - 60
    for stretch in stretches:
        axis = Box(x, floor + 3, pitch * len(stretch), 2)
        canvas.panel(axis, MUTED, 1)
        if len(stretches) > 1 and axis.w + pitch / 2 >= _DATE_WIDTH:
            date = written(stretch[0][0].date(), t.language)
            canvas.text(date, Box.around(axis.cx, floor + 48, _DATE_WIDTH, 22), 15, MUTED, heavy=False)
        for hour, count in stretch:
            height = (floor - box.y - 36) * count / most
            color = GOLD if count == most else canvas.palette.button(5)
            canvas.panel(Box(x + pitch * 0.16, floor - height, pitch * 0.68, height), color, 8)
            canvas.text(str(count), Box(x, floor - height - 32, pitch, 30), size)
            label = t("documents.summary.hour", hour=hour.hour) if pitch > 60 else str(hour.hour)
            canvas.text(label, Box(x, floor + 10, pitch, 26), min(size, 19), MUTED, heavy=False)
            x += pitch
        x += pitch / 2


def _draw_best(canvas: Canvas, records: View, game: Game, box: Box) -> None:
    t, boards = canvas.t, prize_boards(records, game)
    board = max(boards, key=lambda board: len(records.standings(board)))  # The one that was played most.
    canvas.panel(box, CARD_LIT, 24, border=3)
    canvas.sprite(game.art, Box.around(box.cx, box.y + 54, 64))
    canvas.text(t(f"{game.id}.title"), box.strip(94, 42, 12), 32)
    played = t("documents.summary.played", count=records.counts().get(game.id, 0))
    canvas.text(played, box.strip(136, 28, 12), 21, MUTED, heavy=False)
    places, pitch = (3, 90) if box.w < _NARROW_CARD else (4, 68)
    rows = winning_rows(records, board, places)
    if rows:
        canvas.text(t(f"{game.id}.boards.{board.id}.title"), box.strip(170, 24, 12), 17, MUTED, heavy=False)
    for n, row in enumerate(rows[:places]):
        line = box.strip(196 + n * pitch, pitch - 6, 12)
        canvas.panel(line, CARD_DIM, 14)
        medal = Box.around(line.x + 23, line.cy, 32)
        canvas.dot(medal.cx, medal.cy, medal.w / 2, widgets.MEDALS.get(row.rank, CARD_LIT))
        canvas.text(str(row.rank), medal, 19)
        name = Box(line.x + 46, line.y + 2, line.w - 52, line.h - 24)
        canvas.text(row.name, name, 20, align="left", lines=3)
        canvas.text(board.in_words(t, row.score), name.strip(name.h, 20), 15, BOARD, "left")
    # Whoever shares the last place shown must not seem to have lost it.
    if more := len(rows[places:]):
        note = t("documents.summary.more", count=more, rank=rows[-1].rank)
        canvas.text(note, box.strip(box.h - 34, 24, 4), 16, MUTED, heavy=False)
