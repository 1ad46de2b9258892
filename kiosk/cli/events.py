"""`kiosk event`: one event after the other."""

import json
from collections.abc import Sequence

import click

from kiosk.cli.data import agrees, confirm, opened
from kiosk.config.texts import Message
from kiosk.event.events import describe, has_year, id_for, list_events, resume_event, start_event
from kiosk.event.hall_of_fame import hall_of_fame
from kiosk.event.prizes.choice import proposed_boards
from kiosk.framework.loading import load_games
from kiosk.framework.terminal import Call, Group, command

event = Group("event", help="events.help.group")


@command("new", "events.help.new", event)
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@click.option("--yes", "-y", is_flag=True, help="records.erase.yes")
@click.option("--hall-of-fame-names", is_flag=True, help="events.help.names")
@click.option("--prizes", type=click.Choice(["ladder", "totals"]), help="events.help.prizes")
def _new(call: Call, words: Sequence[str], yes: bool, hall_of_fame_names: bool, prizes: str | None) -> None:
    name = " ".join(words)
    with opened(call) as records:
        last, blank = describe(records, current=True), records.is_blank
        if not yes:
            title = last.name or call.settings.event or last.title
            confirm(call, Message("events.ask", name=name, last=title, count=last.results), "events")
            prizes = prizes or ("ladder" if agrees(call, Message("events.ask_ladder")) else "totals")
        boards = proposed_boards(load_games()) if prizes == "ladder" else {}
        started = start_event(
            records, name, call.settings, prize_boards=boards, hall_of_fame_names=hall_of_fame_names
        )
    call.tell(Message("events.started", name=started.name, id=started.id))
    if started.id == last.id:
        return
    if not blank:
        call.tell(Message("events.put_away", id=last.id))
    if started.id != id_for(started.name):
        call.tell(Message("events.name_reused", id=started.id))
    elif not has_year(started.name):
        call.tell(Message("events.year_added"))
    if not prizes:
        call.tell(Message("events.ladder_proposed"))


@command("list", "events.help.list", event)
@click.option("--json", "as_json", is_flag=True, help="records.scores.json")
def _list(call: Call, as_json: bool) -> None:
    t, events = call.texts, list_events(call.data_dir)
    rows = [
        {
            "id": one.id,
            "name": t.say(one.name or (one.current and call.settings.event) or one.title),
            "current": one.current,
            "results": one.results,
            "names": one.names,
        }
        for one in events
    ]
    if as_json:
        click.echo(json.dumps(rows, ensure_ascii=False))
        return
    width = max(len(one.id) for one in events)
    for one, row in zip(events, rows, strict=True):
        holds = t("events.holds", results=one.results, names=one.names)
        click.echo(f"{'*' if one.current else ' '} {one.id:<{width}}  {row['name']} ({holds})")


@command("resume", "events.help.resume", event)
@click.argument("event_id", metavar="ID")
def _resume(call: Call, event_id: str) -> None:
    with opened(call) as records:
        resume_event(records, event_id)
    call.tell(Message("events.resumed", id=event_id))


@command("fame", "events.help.fame", event)
@click.option("--json", "as_json", is_flag=True, help="records.scores.json")
def _fame(call: Call, as_json: bool) -> None:
    with opened(call) as records:
        t, hall = call.texts, hall_of_fame(records.folder, load_games())
    if as_json:
        rows = [
            {"event": one.id, "game": board.game, "board": board.id, "score": score, "names": names}
            for one, bests in hall
            for board, score, names in bests
        ]
        click.echo(json.dumps(rows, ensure_ascii=False))
        return
    for one, bests in hall:
        click.echo("\n  ".join([t.say(one.title), *(best.line(t) for best in bests)]))
    if not hall:
        call.tell(Message("events.no_fame"))
