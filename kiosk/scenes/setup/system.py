"""What the menu switches in a Pi's system: the sound's output, its own Wi-Fi and the write protection."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kiosk.event.page_folder import PageFolder
from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Choice, Menu, choice
from kiosk.framework.scene import BACK, Key, Keys
from kiosk.scenes.visitor.pause import Confirm
from kiosk.system.findings import Computer
from kiosk.system.services import choose_sound, hotspot, sound_cards, switch
from kiosk.ui import icons

_CHIME_SECONDS = 2


class SystemMenu(Menu):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx, "helper_system", "setup.system.label", self._lines)
        self._wifi = hotspot() is not None
        self._protected = Computer().is_in_memory(Path("/"))

    def _lines(self) -> list[Choice]:
        ctx = self.ctx
        lines = [choice(ctx, "setup.sound", lambda: ctx.push(SoundMenu(ctx)))]
        if ctx.role == "organiser":
            lines += [
                choice(ctx, f"setup.hotspot_{_other(self._wifi)}", self._switch_wifi),
                choice(ctx, f"setup.read_only_{_other(self._protected)}", self._ask_about_protection),
            ]
        return lines

    def _switch_wifi(self) -> None:
        def work() -> None:
            switch(f"hotspot-{_other(self._wifi)}", failure="system.hotspot_refused")
            self._wifi = not self._wifi
            if self._wifi:  # The page is what the Wi-Fi is for.
                PageFolder(self.ctx.records.folder).switch(on=True)

        self.ctx.push(BusyPage(self.ctx, "", work, lambda _: self.ctx.sound("good")))

    def _ask_about_protection(self) -> None:
        ctx, wanted = self.ctx, _other(self._protected)
        title, detail = ctx.t(f"setup.read_only_{wanted}.label") + "?", ctx.t("setup.restarts")
        work = partial(switch, f"read-only-{wanted}", failure="system.read_only_refused")

        def begin() -> None:
            ctx.push(BusyPage(ctx, detail, work, lambda _: None))

        ctx.push(Confirm(ctx, icons.QUESTION, title, detail, ctx.t("helper.yes"), begin))


def _other(on: bool) -> str:
    return "off" if on else "on"


class OneOf(Menu):
    idle_limit = 300.0

    def __init__(self, ctx: Context, subject: str, options: Callable[[], list[Choice]]) -> None:
        super().__init__(ctx, f"setup_{subject}", f"setup.{subject}.title", options)

    def keys(self) -> Keys:
        done = Key("done", self.ctx.t("helper.done"), self.ctx.pop, icons.NEXT, main=True)
        return {**super().keys(), BACK: done}


class SoundMenu(OneOf):
    """Chimes all the while, so that one hears whether the choice is right."""

    looks_for_sound = True

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx, "sound", self._outputs)
        self._cards = sound_cards()
        self._chime_at = 0.0

    def update(self) -> None:
        if self.now >= self._chime_at:
            self._chime_at = self.now + _CHIME_SECONDS
            self.ctx.sound("good")
            self._cards = sound_cards()  # A USB loudspeaker may be plugged in only now.

    def _outputs(self) -> list[Choice]:
        ctx, playing = self.ctx, os.environ.get("ALSA_CARD")

        def choose(output: str, card: str) -> None:
            ctx.push(BusyPage(ctx, "", partial(choose_sound, output, card), lambda _: None))

        return [
            option(ctx, name, ctx.t(f"setup.sound.{name}"), partial(choose, name, card), card == playing)
            for name, card in self._cards.items()
        ]


def option(ctx: Context, key: str, label: str, action: Callable[[], object], chosen: bool) -> Choice:
    return Choice(key, label, ctx.t("setup.chosen") if chosen else "", action, urgent=chosen)
