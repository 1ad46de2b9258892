"""The leaderboard's last page: the best of the earlier events."""

from kiosk.event.events import EventInfo
from kiosk.event.hall_of_fame import Best, hall_of_fame
from kiosk.framework.game import Game
from kiosk.framework.scene import Scene
from kiosk.records.storage.event_list import FIRST_EVENT
from kiosk.ui import icons, widgets
from kiosk.ui.canvas import Canvas
from kiosk.ui.geometry import Box
from kiosk.ui.theme import GOLD, MUTED

_ROWS = 4


class HallOfFame:
    """It is read from the disk while the scene shows its first pages."""

    def __init__(self, scene: Scene) -> None:
        self._job = None
        records, games = scene.ctx.records, scene.ctx.games
        if records.event_id != FIRST_EVENT:
            self._job = scene.work(
                lambda _: hall_of_fame(records.folder, games, but=records.event_id), waits=True
            )

    def rows(self, game: Game) -> list[tuple[EventInfo, Best]]:
        """The latest events' best in this game, on its ladder if anybody was on that."""
        rows = []
        for event, bests in self._job.result() if self._job and self._job.done else ():
            if own := [best for best in bests if best.board.game == game.id]:
                rows.append((event, next((best for best in own if best.board is game.ladder), own[0])))
        return rows[:_ROWS]

    def draw(self, canvas: Canvas, game: Game) -> None:
        t = canvas.t
        canvas.sprite(icons.CROWN, Box(48, 38, 84, 84))
        title = " · ".join([t(f"{game.id}.title"), t("showcase.hall_of_fame")])
        canvas.text(title, Box(150, 32, 940, 60), 48, align="left")
        canvas.text(t("showcase.hall_of_fame_rule"), Box(150, 92, 940, 36), 25, MUTED, "left", heavy=False)
        for n, (event, best) in enumerate(self.rows(game)):
            canvas.panel(row := Box(48, 148 + 106 * n, 1184, 98))
            canvas.sprite(icons.STAR, Box.around(row.x + 50, row.cy, 56))
            name = event.name or t("app.event")
            canvas.text(name, Box(row.x + 96, row.y + 6, 370, 86), 30, align="left", lines=3)
            for line, holder in enumerate(best.names):
                height = 90 / len(best.names)
                spot = Box(row.x + 482, row.y + 4 + line * height, 350, height)
                lines = 2 if len(best.names) == 1 else 1
                widgets.name_tag(canvas, holder, spot, min(32, height * 0.8), align="left", lines=lines)
            canvas.text(best.figure(t), Box(row.x + 848, row.y + 6, 312, 86), 38, GOLD, "right", lines=2)
