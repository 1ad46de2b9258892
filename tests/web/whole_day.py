"""The organiser's whole day on a phone, with a smartboard beside it. It also gives the guide's pictures."""

import io
import re
from contextlib import ExitStack
from datetime import date, timedelta
from random import Random
from urllib.parse import urlsplit

import pypdf
from PIL import Image, ImageDraw

from kiosk.config.texts import Texts
from kiosk.event.final import open_final
from kiosk.event.logo import logo_of
from kiosk.event.prizes.podiums import podium
from kiosk.ui.art import Picture
from kiosk.ui.canvas import Sprite
from tests.documents import day
from tests.event.final.day import win
from tests.records.support import files_with
from tests.tools.tour.steps import go
from tests.web.browsing import Tab
from tests.web.support import PHONE, serving

SMARTBOARD = {"width": 1280, "height": 720}
_EVENTS = {"en": "Linden School project day", "de": "Projekttag der Lindenschule"}
_DUELS = ("67344352236257461352364", "117627124313772216435237464", "5446531145511173437537251676774")
_PUPILS = (
    "Lena",
    "Jonas",
    "Ayşe",
    "Mats",
    "Софія",
    "Noah",
    "Emilia",
    "مريم",
    "Maximiliane-Charlotte",
    "Ben",
    "Ida",
)


class WholeDay:
    def __init__(self, browser, machine, language, pictures=None, size=PHONE):
        self.machine, self.t = machine, Texts(language)
        self.phone = Tab(browser, language, size, pictures, scale=2 if pictures and size is PHONE else 1)
        self.board = Tab(browser, language, SMARTBOARD, pictures)
        self._server = ExitStack()

    def live(self, *, briefly=False):
        morning = (self.sign_in, self.prepare, self.class_list, self.morning)
        afternoon = (self.cheating, self.restart, self.final, self.prize_giving, self.afterwards)
        try:
            for part in (self.sign_in, self.glance) if briefly else morning + afternoon:
                part()
        finally:
            self._server.close()
        for tab in (self.phone, self.board):
            assert not tab.complaints, tab.complaints
            assert tab.hosts == {self._address.netloc}, tab.hosts

    def tap(self, *keys, **values):
        for key in keys:
            self.phone.tap(self.t(key, **values).replace("\u00ad", ""))

    def kiosk(self):
        """Two seconds later."""
        self.machine.wait(2)
        return self.machine

    def serve(self, port=0):
        options = "--config", self.machine.config, "--lang", self.t.language
        _, entry, board = self._server.enter_context(serving(self.machine.data_dir, *options, port=port))
        self._address = urlsplit(board)
        return entry, board

    def sign_in(self):
        _, board = self.serve()
        self.board.page.goto(board)
        self.board.looks("board-empty")
        self.phone.page.goto(f"http://{self._address.netloc}/")
        self.phone.looks("stranger")
        self.machine.key("f2")
        go(self.machine, "stick", "page", "let_in")
        link = next(text for text in self.machine.texts() if "/enter/" in text).replace(" ", "")
        self.phone.page.goto(link)
        self.phone.looks("sign-in")
        self.tap("web.refusals.sign_in.button")
        self.phone.looks("today-new")
        self.machine.wait(200)

    def glance(self):
        """One name is approved, and each tab is opened."""
        records, name = self.machine.records, "<b>Zaubermaus</b>"
        records.add(day.bowled(day.player(records, name, approved=False, alias="Wise Owl"), 50))
        self.tap("actions.approve.label")
        self.board.sees(name)
        assert self.kiosk().records.name_of(records.players()[0].id) == name
        for tab in ("prepare", "search", "prizes", "afterwards"):
            self.tap(f"web.tabs.{tab}")
            self.phone.looks(tab)

    def prepare(self):
        phone, t = self.phone, self.t
        self.tap("web.today.begin")
        phone.field(t("web.steps.name.name")).fill(_EVENTS[t.language])
        phone.upload("large.png", bytes(11 * 2**20))
        assert phone.page.locator("input[type=file]").evaluate("file => file.validationMessage") == t(
            "web.upload.too_large"
        )
        phone.upload("logo.png", _logo())
        phone.looks("prepare-name")
        self.tap("web.steps.next")
        phone.field("Türkçe").check()
        phone.looks("prepare-games")
        self.tap("web.steps.next")
        phone.field(t("web.policies.approve.label")).check()
        phone.looks("prepare-names")
        self.tap("web.steps.next")
        phone.looks("prepare-prizes")
        phone.page.locator("[name=prizes_by_year]").check()
        self.tap("web.steps.next")
        phone.page.locator("[name=responsible]").fill("Lindenschule, Am Park 1")
        phone.page.locator("[name=erase_on]").fill("2099-07-15")
        phone.looks("prepare-privacy")
        self.tap("web.steps.next")
        ctx = self.kiosk().ctx
        assert (ctx.settings.event, ctx.name_policy) == (_EVENTS[t.language], "approve")
        assert "tr" in ctx.languages and ctx.settings.options.erase_on == date(2099, 7, 15)
        assert ctx.settings.options.prizes_by_year and "connect4.prizes" not in ctx.records.options()
        pictures = set()
        for _ in range(8):  # The attract screen has several pages.
            self.machine.wait(10)
            arts = (item.art for item in self.machine.app.draw().items if isinstance(item, Sprite))
            pictures |= {art.png for art in arts if isinstance(art, Picture)}
        assert pictures == {logo_of(ctx.records)}

    def class_list(self):
        phone, t = self.phone, self.t
        rows = [f"{name};Zwirbelmann;{5 + n % 3}a" for n, name in enumerate(_PUPILS)]
        phone.upload("5.csv", "\n".join(["Vorname;Nachname;Klasse", *rows, ";Ohnename;5a"]).encode())
        phone.looks("prepare-list")
        self.tap("web.steps.class_list.look")
        phone.looks("class-list")
        phone.page.locator("select[name=class_column]").select_option("0")
        phone.page.wait_for_url("**class_column=0**")
        phone.page.locator("select[name=class_column]").select_option("3")
        phone.page.wait_for_url("**class_column=3**")
        self.tap("web.class_list.save", count=len(_PUPILS))
        assert {player.name for player in self.kiosk().records.players()} == {*_PUPILS}
        self.tap("web.steps.class_list.onward")
        phone.looks("prepare-print")
        poster = pypdf.PdfReader(self.download("poster")).pages[0]
        assert _EVENTS[t.language] in poster.extract_text() and len(poster.images) == 1
        self.tap("web.tabs.prepare")
        phone.looks("prepare")

    def morning(self):
        phone, records, t = self.phone, self.machine.records, self.t
        self.tap("web.tabs.today")
        ids = [player.id for player in sorted(records.players(), key=lambda one: _PUPILS.index(one.name))]
        rng, now = Random(5), self.machine.ctx.clock.wall()
        for _ in range(45):
            (who, other), at = rng.sample(ids, 2), now - timedelta(hours=rng.triangular(0, 5, 2))
            records.add(day.duel(who, other, rng.choice(_DUELS), at=at))
            records.add(
                day.bowled(who, rng.randint(20, 89), at=at), day.cracked(other, rng.randint(5, 9), at=at)
            )
        records.add(win(ids[2], 3, 9), win(ids[0], 3, 12), win(ids[5], 2, 8))
        self.machine.duel("Zaubermaus", "Kalle Knall")
        self.machine.wait(90)
        phone.sees("Kalle Knall")
        phone.looks("today")
        assert "Zaubermaus" not in self.board.page.content()
        # By keyboard, while the page follows another result.
        phone.page.get_by_role("button", name=re.compile(f"{t('actions.approve.label')}.*Zaubermaus")).focus()
        records.add(day.bowled(ids[0], 10, at=now))
        phone.sees(str(len(records.results())))
        phone.page.keyboard.press("Enter")
        phone.sees(t("actions.undo.label"))
        phone.looks("today-approved")
        assert "Zaubermaus" in [name for _, name, _ in self.kiosk().standings()]
        self.board.sees("Zaubermaus")
        self.board.looks("board")
        phone.tap("50")
        self.tap("helper.options.queue.label")
        assert (self.kiosk().ctx.settings.sound.volume, self.machine.ctx.settings.queue) == (50, True)
        self.tap("web.menu.live_board.label")
        phone.looks("board-link")
        self.tap("web.tabs.search")
        phone.looks("search")
        phone.page.get_by_role("searchbox").fill("kalle")
        phone.page.keyboard.press("Enter")
        phone.page.wait_for_url("**q=kalle")
        phone.looks("search-found")
        phone.tap("Kalle Knall")
        phone.page.locator("[name=name]").fill("kalle")
        self.tap("web.save")
        phone.looks("player")
        assert "Kalle" in [name for _, name, _ in self.kiosk().standings()]

    def cheating(self):
        phone, records = self.phone, self.machine.records
        cheat, dummy = (day.player(records, name) for name in ("Finn", "Otto"))
        records.add(*(day.duel(cheat, dummy, at=self.machine.ctx.clock.wall()) for _ in range(13)))
        assert self.kiosk().standings()[0][1] == "Finn"
        self.tap("web.tabs.today", "web.staged.title")
        phone.looks("staged")
        self.tap("web.results.void_all", count=13)
        assert self.kiosk().records.games_of(cheat) == 0
        self.tap("actions.undo.label")
        assert self.kiosk().records.games_of(cheat) == 13
        self.tap("actions.disqualify.label")
        assert "Finn" not in [name for _, name, _ in self.kiosk().standings()]
        self.tap("web.tabs.search", "web.results.void", "web.taken_back.title")
        phone.looks("taken-back")
        self.tap("web.tabs.search", "actions.history.label")
        phone.looks("history")

    def restart(self):
        self._server.close()
        self.board.sees(self.t("web.offline"))
        self.machine.records.add(day.bowled(day.player(self.machine.records, "Pauline"), 90, at=""))
        entry, _ = self.serve(self._address.port)
        self.board.sees("Pauline")
        assert self.board.page.locator(".offline").inner_text() == ""
        self.phone.page.goto(entry)
        self.tap("web.refusals.sign_in.button")

    def final(self):
        phone, machine = self.phone, self.machine
        self.tap("web.tabs.prizes", "actions.freeze.label")
        phone.looks("prizes")
        self.tap("web.final.best", count=8)
        proposed = phone.page.locator("ol li").count()
        self.tap("web.final.remove")
        phone.looks("lineup")
        self.tap("web.final.start")
        assert self.kiosk().records.frozen and len(open_final(machine.records).bracket.seeds) == proposed - 1
        self.tap("final.menu.walk_over.label", "actions.has_left.label")
        phone.looks("final")
        assert len(open_final(self.kiosk().records).left) == 1
        self.board.page.locator("#final").wait_for()
        self.board.looks("board-bracket")
        self.tap("actions.end.label", "helper.yes")

    def prize_giving(self):
        self.tap("final.ceremony", "web.ceremony.begin")
        rows = podium(self.kiosk().records, self.machine.ctx.games, "connect4").rows
        for rank in sorted({row.rank for row in rows}, reverse=True):
            self.tap("web.ceremony.reveal", rank=rank)
            self.board.page.locator(f".place{rank} .names").wait_for()
        self.phone.looks("ceremony")
        self.board.looks("board-podium")
        self.tap("web.ceremony.end")
        self.board.page.locator("#boards1").wait_for()
        certificate = pypdf.PdfReader(self.download("winners")).pages[0]
        assert len(certificate.images) == 1

    def afterwards(self):
        phone, t = self.phone, self.t
        self.tap("web.tabs.afterwards")
        phone.looks("afterwards")
        phone.upload("backup.db", self.download("backup").getvalue())
        self.tap("web.afterwards.merge")
        phone.sees(t("actions.take_in.done", new=0, known="#", total="").partition("#")[0])
        self.tap("web.afterwards.put_away")
        phone.field(t("web.new.name")).fill("Open day")
        phone.looks("new-event")
        self.tap("web.new.yes")
        self.machine.wait(90)
        assert self.machine.ctx.settings.event == "Open day" and not self.machine.records.players()
        self.board.sees("Open day")
        self.tap("web.tabs.afterwards", "web.hall.title")
        phone.looks("hall-of-fame")
        self.tap("web.tabs.afterwards")
        phone.tap(_EVENTS[t.language])
        phone.looks("past-event")
        self.tap("web.erase.link")
        phone.field(t("web.erase.sure")).check()
        phone.looks("erase")
        self.tap("web.erase.yes")
        phone.sees(t("actions.erase_all.done"))
        assert files_with("Zaubermaus", self.machine.data_dir) == []
        self.tap("web.leave")
        phone.sees(t("web.refusals.stranger.title"))

    def download(self, kind):
        """A PDF is shown and not saved, since Chrome would block that at any address but localhost."""
        self.phone.rest()
        self.phone.page.locator(f"[name=kind][value={kind}]").click()
        answer = self.phone.page.request.get(
            self.phone.page.locator("a[href$='/file']").evaluate("a => a.href")
        )
        assert answer.headers["content-disposition"].startswith("inline") == answer.body().startswith(b"%PDF")
        self.phone.looks("download")
        self.tap("app.back")
        return io.BytesIO(answer.body())


def _logo():
    image = Image.new("RGBA", (300, 300))
    pen = ImageDraw.Draw(image)
    pen.rectangle((132, 150, 168, 290), "#7a4a21")
    for x, y in ((40, 70), (130, 70), (85, 10)):
        pen.ellipse((x, y, x + 130, y + 130), "#2e8b3d")
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
