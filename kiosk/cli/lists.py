"""The commands that list something: scores, prizes, results, players, events and the history."""

import json
from collections.abc import Sequence

import click

from kiosk.actions.action import SHORT_ID, game_and_mode
from kiosk.actions.history import describe, steps
from kiosk.actions.prizes import seats_of
from kiosk.catalogue import GAME_IDS
from kiosk.cli.opening import event_option, json_option, open_station
from kiosk.config.texts import Message, Problem, Texts
from kiosk.event.events import hall_of_fame, list_events
from kiosk.event.prizes.podiums import missing_podiums, podiums
from kiosk.event.prizes.staged import doubted
from kiosk.event.search import find_players, find_results
from kiosk.framework.game import load_games
from kiosk.framework.terminal import Call, command
from kiosk.records.boards import Board, Row
from kiosk.records.records import Records

_COLUMNS = ("rank", "name", "score", "games")


@command("scores", help="records.scores.help")
@click.option("--game", type=click.Choice(GAME_IDS), default=GAME_IDS[0], help="records.scores.game")
@click.option("--board", "board_id", metavar="ID", help="records.scores.board")
@json_option
@event_option
def scores(call: Call, game: str, board_id: str | None, as_json: bool, event: str | None) -> None:
    board = _board(game, board_id)
    with Records(call.data_dir, event=event) as records:
        rows = list(records.standings(board))
        if records.frozen:
            call.tell(Message("records.scores.frozen"))
    if as_json:
        whole = (row._replace(score=int(row.score)) if row.score % 1 == 0 else row for row in rows)
        _print_json([{column: getattr(row, column) for column in _COLUMNS} for row in whole])
    elif rows:
        click.echo(_table(board, rows, call.texts))
    else:
        call.tell(Message("records.scores.empty", folder=call.data_dir))


@command("prizes", "actions.lists.prizes")
@json_option
@event_option
def prizes(call: Call, as_json: bool, event: str | None) -> None:
    with open_station(call, event) as station:
        t, records, games = call.texts, station.records, station.games
        found = podiums(records, games)
        if as_json:
            places = ([{"rank": row.rank, "name": row.name} for row in one.rows] for one in found)
            _print_json([{"id": one.id, "title": t.say(one.title), "places": next(places)} for one in found])
            return
        for one in found:
            lines = [f"{t.say(one.title)} ({one.id})", *(f"{row.rank}. {row.name}" for row in one.rows)]
            for player, reason, _ in doubted(records, games, one.game, one.players):
                lines.append(f"{t('prizes.doubted', name=records.name_of(player))}: {t.say(reason)}")
            lines += [t("prizes.play_off_command", podium=one.id, rank=tied[0].rank) for tied in one.ties]
            click.echo("\n  ".join(lines))
        for title, why in missing_podiums(records, station.offered):
            call.tell(Message("final.of_board", game=title, board=why))


@command("results", "actions.lists.results")
@click.argument("words", nargs=-1)
@event_option
def results(call: Call, words: Sequence[str], event: str | None) -> None:
    with open_station(call, event) as station:
        records, titles = station.records, {game.id: call.texts(f"{game.id}.title") for game in station.games}
        if not (found := find_results(records, " ".join(words), titles)):
            call.tell(Message("actions.lists.no_results"))
        for one in filter(None, map(records.result, found)):
            game = game_and_mode(station, one.play)
            click.echo(f"{one.id[:SHORT_ID]}  {one.at[11:16]}  {game}: {seats_of(records, one)}")


@command("history", "actions.lists.history")
@event_option
def history(call: Call, event: str | None) -> None:
    with open_station(call, event) as station:
        for step in steps(station.records):
            what = describe(station.records, step)
            words = call.texts("actions.undone", what=what) if step.undone else call.texts.say(what)
            click.echo(f"{step.action.id[:SHORT_ID]}  {step.action.at[:16].replace('T', ' ')}  {words}")


@command("list", "actions.lists.players")
@json_option
@event_option
def players(call: Call, as_json: bool, event: str | None) -> None:
    with open_station(call, event) as station:
        everyone = find_players(station.records)
    if as_json:
        _print_json([{"name": player.name, "class": player.school_class} for player in everyone])
    else:
        for player in everyone:
            click.echo(f"{player.name}\t{player.school_class}")


@command("list", "events.help.list")
@json_option
def events(call: Call, as_json: bool) -> None:
    t, found = call.texts, list_events(call.data_dir)
    names = {one.id: t.say(one.name or (one.current and call.settings.event) or one.title) for one in found}
    if as_json:
        keys = "id", "name", "current", "results", "names"
        rows = (one._replace(name=names[one.id]) for one in found)
        _print_json([{key: getattr(row, key) for key in keys} for row in rows])
        return
    width = max(map(len, names))
    for one in found:
        holds = t("events.holds", results=one.results, names=one.names)
        click.echo(f"{'*' if one.current else ' '} {one.id:<{width}}  {names[one.id]} ({holds})")


@command("fame", "events.help.fame")
@json_option
def fame(call: Call, as_json: bool) -> None:
    with open_station(call) as station:
        t, hall = call.texts, hall_of_fame(station.records.folder, station.games)
    if as_json:
        keys = "event", "game", "board", "score", "names"
        rows = ((one.id, board.game, board.id, *best) for one, bests in hall for board, *best in bests)
        _print_json([dict(zip(keys, row, strict=True)) for row in rows])
        return
    for one, bests in hall:
        click.echo("\n  ".join([t.say(one.title), *(best.line(t) for best in bests)]))
    if not hall:
        call.tell(Message("events.no_fame"))


def _print_json(rows: Sequence[object]) -> None:
    click.echo(json.dumps(rows, ensure_ascii=False))


def _board(game_id: str, board_id: str | None) -> Board:
    boards = next(game.boards for game in load_games() if game.id == game_id)
    for board in boards:
        if board_id in (None, board.id):
            return board
    known = ", ".join(board.id for board in boards)
    raise Problem("records.scores.no_board", board=board_id, game=game_id, known=known)


def _table(board: Board, rows: Sequence[Row], t: Texts) -> str:
    lines = [[t(f"records.scores.columns.{column}") for column in _COLUMNS]]
    lines += [[str(row.rank), row.name, board.figure(t, row.score), str(row.games)] for row in rows]
    rank, name, score, games = (max(map(len, column)) for column in zip(*lines, strict=True))
    title = f"{t(f'{board.game}.title')}: {t(f'{board.game}.boards.{board.id}.title')}"
    return "\n".join(
        [title, *(f"{a:>{rank}}  {b:<{name}}  {c:>{score}}  {d:>{games}}" for a, b, c, d in lines)]
    )
