"""Which results count, and the final and the play-offs that decide prizes."""

from kiosk.actions.action import Plan, Question, action, ask, player_called, tell
from kiosk.config.direction import isolated
from kiosk.config.texts import Message, Problem
from kiosk.event.final import Final, open_final, to_continue
from kiosk.event.prizes import podiums
from kiosk.event.prizes.podiums import CLASSES
from kiosk.framework.station import Station
from kiosk.records.model import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    Clear,
    Close,
    Disqualify,
    Draw,
    FinalStep,
    Freeze,
    GiveUp,
    Leave,
    Player,
    PlayOff,
    Release,
    Result,
    Undo,
    Void,
)
from kiosk.records.stamp import in_parts
from kiosk.records.view import View


@action("void", "helper")
def void(station: Station, results: list[Result]) -> Plan:
    records = station.records
    made = [Void(result=one.id) for one in results if records.result(one.id)]
    games = [Message("actions.line", words=seats_of(records, one)) for one in results[:1]]
    return Plan(made, tell("void", count=len(results)), ask("void", *games, count=len(results)))


@action("void --undo", "helper")
def reinstate(station: Station, results: list[Result]) -> Plan:
    ids = {result.id for result in results}
    made = [Undo(target=one.id) for one in station.records.facts(Void) if one.result in ids]
    return Plan(made, tell("reinstate", count=len(ids)))


@action("clear", "helper")
def clear(station: Station) -> Plan:
    """Takes back all results, walk-up players, finals and unfinished games. A class list stays."""
    records = station.records
    ids = [one.id for kind in (Result, GiveUp, Freeze, FinalStep, Disqualify) for one in records.facts(kind)]
    # A pupil of the list may have been merged into a walk-up entry, or paired with one.
    listed = {records.owner_of(one.id) for one in records.facts(Player) if one.origin == "class"}
    listed |= {one.id for one in records.players() if one.school_class}
    ids += [one.id for one in records.facts(Player) if one.origin != "class" and one.id not in listed]
    made = [Clear(records=part) for part in in_parts(ids) or [()]]
    return Plan(made, tell("clear"), ask("clear", count=sum(records.counts().values())))


@action("freeze", "helper")
def freeze(station: Station) -> Plan:
    return Plan([] if station.records.frozen else [Freeze()], tell("freeze"))


@action("freeze --undo", "helper")
def thaw(station: Station) -> Plan:
    return Plan([Undo(target=one.id) for one in station.records.facts(Freeze)], tell("thaw"))


@action("final draw", "helper")
def draw(station: Station, players: list[Player] = [], *, best: int = 0) -> Plan:  # noqa: B006
    records, game = station.records, station.final_game
    if game is None:
        raise Problem("actions.error.no_final")
    _refuse_while_one_runs(records)
    chosen = [*podiums.best_pupils(records, game, best), *(player.id for player in players)]
    seeds = podiums.seeded(records, podiums.prize_board(records, game), chosen)
    if not FEWEST_ENTRANTS <= len(seeds) <= MOST_ENTRANTS:
        raise Problem("actions.error.entrants", fewest=FEWEST_ENTRANTS, most=MOST_ENTRANTS)
    question, tied = None, podiums.tie_at_the_cut(records, game, best)
    if any(row.player not in seeds for row in tied):
        details = podiums.tie_in_words(tied), Message("prizes.cut.detail")
        question = Question(Message("prizes.cut.question"), details)
    return Plan([Draw(seeds=tuple(seeds), game=game.id, mode=game.final_mode)], tell("draw"), question)


@action("final play-off", "helper")
def play_off(station: Station, podium: str, rank: int) -> Plan:
    """Draws a knockout among those who share this rank. The stations show it as they show a final."""
    records, found = station.records, podiums.podium(station.records, station.games, podium)
    if found is None or found.board is CLASSES:
        raise Problem("prizes.error.no_tie")
    board, game = found.board, station.game(found.game)
    # The cut for the final lies below the podium.
    rows = podiums.first_places(podiums.prize_rows(records, board, found.year), rank) if board else found.rows
    if len(tied := tuple(row.player for row in rows if row.rank == rank)) < FEWEST_ENTRANTS:
        raise Problem("prizes.error.no_tie")
    if len(tied) > MOST_ENTRANTS:
        raise Problem("prizes.error.large_tie", count=len(tied), most=MOST_ENTRANTS)
    _refuse_while_one_runs(records)
    usual = min(game.modes, key=lambda mode: (not mode.ranked, mode.computer))
    started = PlayOff(
        seeds=tied,
        contest=podiums.contest_of(board) if board else podiums.FINAL,
        rank=rank,
        game=game.id,
        mode=(board and board.play_off) or usual.id,
        lowest_wins=game.fewest_wins or bool(board and board.lowest_wins),
    )
    return Plan([started], tell("draw"))


@action("final leave", "helper")
def has_left(station: Station, player: str, *, final: Final | None = None) -> Plan:
    final = _on_the_screens(station.records, final)
    seed = _seed(station.records, player, final.contenders)
    return Plan([Leave(final=final.id, player=seed)], tell("has_left", name=station.records.name_of(seed)))


@action("final leave --undo", "helper")
def is_back(station: Station, player: str, *, final: Final | None = None) -> Plan:
    final = _on_the_screens(station.records, final)
    seed = _seed(station.records, player, final.may_return)
    made = [Leave(final=final.id, player=seed, absent=False)]
    return Plan(made, tell("is_back", name=station.records.name_of(seed)))


@action("final release", "helper")
def release(station: Station, player: str, *, final: Final | None = None) -> Plan:
    """Frees the pair of this player, whose station has failed in the middle of their game."""
    final = _on_the_screens(station.records, final)
    seed = _seed(station.records, player, [one for pair in final.under_way for one in pair])
    made = [Release(final=final.id, result=game) for game, pair in final.unfinished.items() if seed in pair]
    return Plan(made, tell("release"))


@action("final end", "helper")
def end(station: Station, *, final: Final | None = None) -> Plan:
    final = _on_the_screens(station.records, final)
    return Plan([Close(final=final.id)], tell("end"), ask("end") if final.bracket.playable else None)


@action("final end --undo", "helper")
def reopen(station: Station, *, final: Final | None = None) -> Plan:
    _refuse_while_one_runs(station.records)
    waiting = [one for one in to_continue(station.records) if final is None or one.id == final.id]
    if not waiting:
        raise Problem("actions.error.no_final")
    return Plan([Close(final=waiting[0].id, closed=False)], tell("reopen"))


def seats_of(records: View, result: Result) -> str:
    """Names the people of a game, each with their score."""
    seats = zip(result.play.players, result.scores, strict=True)
    return " · ".join(f"{isolated(records.name_of(player))} {score}" for player, score in seats if player)


def _refuse_while_one_runs(records: View) -> None:
    if (running := open_final(records)) and running.bracket.playable:
        raise Problem("actions.error.final_runs")


def _on_the_screens(records: View, meant: Final | None) -> Final:
    """A page that was left open must not change the next final."""
    final = open_final(records)
    if final is None or (meant and meant.id != final.id):
        raise Problem("actions.error.no_final")
    return final


def _seed(records: View, name: str, possible: list[str]) -> str:
    """A bracket keeps the ids that were drawn, also of players who have been merged since."""
    seed_of = {records.owner_of(seed): seed for seed in possible}
    player = player_called(records, name, likely=seed_of)
    if player.id not in seed_of:
        raise Problem("actions.error.not_now", name=player.name)
    return seed_of[player.id]
