"""Saving an event to the stick, and taking in the backups of other stations."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from kiosk.config.texts import Message
from kiosk.documents.apart import Order, write_all_apart
from kiosk.event.saving import Intake, OtherEvent, folder_name, merge_backups, save_everything
from kiosk.framework.context import Context
from kiosk.framework.menus import BusyPage, Gauge, Menu, Report, choice
from kiosk.records.records import Records
from kiosk.records.snapshot import Snapshot
from kiosk.system.stick import mounted_stick

T = TypeVar("T")


def with_stick(
    ctx: Context, work: Callable[[Path], T], then: Callable[[T], object], gauge: Gauge | None = None
) -> None:
    """The stick is mounted only while it is in use."""

    def on_stick() -> T:
        with mounted_stick() as stick:
            return work(stick)

    ctx.push(BusyPage(ctx, ctx.t("helper.stick.busy"), on_stick, then, gauge))


def save_to_stick(ctx: Context, put_away: str | None = None) -> None:
    """Saves the current event, or the one with this id."""
    gauge, current = Gauge(), None if put_away else ctx.records.snapshot()
    order = Order(ctx.settings_file, ctx.t, ctx.cabinet.on_pi, ctx.preferences.hold_seconds)
    documents = partial(write_all_apart, games=ctx.games, order=order, progress=gauge)

    def write(stick: Path, records: Records, snapshot: Snapshot) -> list[Path]:
        folder = stick / folder_name(records, ctx.settings_file.station.name)
        return save_everything(folder, snapshot, documents)

    def save(stick: Path) -> list[Path]:
        if current:
            return write(stick, ctx.records, current)
        with Records(ctx.records.folder, event=put_away) as records:
            return write(stick, records, records.snapshot())

    def report(files: list[Path]) -> None:
        _report(ctx, Message("helper.stick.written", count=len(files), folder=files[0].parent.name))

    with_stick(ctx, save, report, gauge)


def merge_from_stick(ctx: Context, files: Sequence[Path], *, anyway: bool = False) -> None:
    """Of several backups, those of other events are left out. For a single one, the helper is asked."""
    others: list[OtherEvent] = []

    def merge(stick: Path) -> Intake:
        paths = [stick / file for file in files]
        with Records(ctx.records.folder, games=ctx.games) as records:
            return merge_backups(records, paths, anyway=anyway, left_out=others.append)

    def report(intake: Intake) -> None:
        t = ctx.t
        if others and len(files) == 1:
            _offer_to_mix(ctx, files, others[0])
            return
        messages = [Message("helper.stick.merged", added=intake.added, known=intake.known)]
        if ctx.records.follow():
            messages.append(Message("events.joined", id=ctx.records.event_id))
        if titles := dict.fromkeys(t("events.title", title=one.values["theirs"]) for one in others):
            messages.append(Message("events.menu.left_out", count=len(others), events=", ".join(titles)))
        _report(ctx, *messages)

    with_stick(ctx, merge, report)


def _offer_to_mix(ctx: Context, files: Sequence[Path], other: OtherEvent) -> None:
    def mix() -> None:
        ctx.pop()
        merge_from_stick(ctx, files, anyway=True)

    leave = choice(
        ctx, "events.menu.leave_out", ctx.pop, ctx.t("events.menu.belongs", theirs=other.values["theirs"])
    )
    lines = [leave, choice(ctx, "events.menu.mix", mix)]
    ctx.push(Menu(ctx, "helper_other_event", "events.menu.titles.other_event", lambda: lines))


def _report(ctx: Context, *messages: Message) -> None:
    lines = [ctx.t("helper.stick.pull"), *map(ctx.t.say, messages)]
    ctx.sound("good")
    ctx.push(Report(ctx, "helper_done", "helper.done", lambda: lines))
