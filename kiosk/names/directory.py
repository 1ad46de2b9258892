"""Finds the players who are known here, and makes new ones, within the event's name policy."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from kiosk.jobs import Cancel
from kiosk.names.alphabet import next_accent, presses
from kiosk.names.listed import is_listed
from kiosk.names.nicknames import animal, nickname
from kiosk.names.rude import is_rude
from kiosk.names.search import PAGE, Offer, listed_offers, merged
from kiosk.names.spelling import fold
from kiosk.records.model import Player
from kiosk.records.records import Records
from kiosk.settings import NamePolicy
from kiosk.texts import Language, Message

_PUPIL_LETTERS = 3
_INITIAL = re.compile(r" \S+\.( \d+)?$")


def warm_up(players: Sequence[Player], cancel: Cancel) -> None:
    """For a worker: fills the caches, so that no press has to. Everything works without it, only slower."""
    listed_offers("1")
    is_listed("")
    is_rude("")
    next_accent("a")
    for player in players:
        cancel.check()
        presses(player.name)
        presses(player.alias)


def objection(name: str) -> Message | None:
    """Why nobody can have this name."""
    if is_rude(name):
        return Message("names.refused.rude")
    if not any(letter.isalnum() for letter in name) or not fold(name):
        return Message("names.refused.no_letter")
    return None


def first_name(player: Player) -> str:
    """Without the initial that a class list adds: Lena B. looks for herself as Lena."""
    return _INITIAL.sub("", player.name) if "." in player.name else player.name


@dataclass(frozen=True)
class Directory:
    records: Records
    policy: NamePolicy
    language: Language
    rng: Random

    def shown(self, player: Player) -> Offer:
        """The player as everybody may see them."""
        if self.is_veiled(player):
            return Offer(player.alias or self.records.name_of(player.id), player=player)
        return Offer(player.name, player.tag, player)

    def is_veiled(self, player: Player) -> bool:
        return not player.approved or self.records.is_hidden(player.id)

    def offers(self, typed: str, exclude: Collection[str] = ()) -> list[Offer]:
        """What to offer after these letter buttons, the likeliest first."""
        if not typed:
            return []
        players: list[Offer] = []
        names = listed_offers(typed) if self.policy != "nicknames" else []
        for player in self._allowed():
            if not (presses(player.name).startswith(typed) or presses(player.alias).startswith(typed)):
                continue
            whole = typed in (presses(player.name), presses(player.alias), presses(first_name(player)))
            if player.id in exclude or not (whole or len(players) < PAGE):
                continue
            offer = self.shown(player)
            if not presses(offer.name).startswith(typed):
                continue
            if self._may_be_offered(player, len(typed), whole):
                players.append(offer)
            elif (
                player.origin == "class"
                and presses(first_name(player)) == typed
                and not self.is_veiled(player)
            ):
                # Only the bare name, which does not tell a pupil from an entry of the bundled list.
                bare = Offer(first_name(player))
                names = names if bare in names else [bare, *names]
        return merged(typed, players, names)

    def namesakes(self, name: str) -> list[Player]:
        """All who go by this name, the most recently active first."""
        folded = fold(name)
        return [
            player
            for player in self._allowed()
            if (
                fold(player.name).startswith(folded)
                and folded in (fold(player.name), fold(first_name(player)))
            )
            or (fold(player.alias) == folded and self.is_veiled(player))
        ]

    def objection(self, name: str) -> Message | None:
        """Why a visitor cannot play under this name."""
        shown = (self.shown(player).name for player in self.namesakes(name))
        if any(_INITIAL.sub("", known).casefold() == name.casefold() for known in shown):
            return None  # The organiser or the helper knows better than the word filter.
        return Message("names.refused.nicknames") if self.policy == "nicknames" else objection(name)

    def needs_approval(self, name: str) -> bool:
        """Whether a new player of this name has to wait for the helper. A hidden name always has."""
        if is_listed(name):
            return False
        namesakes = self.namesakes(name)
        if any(self.records.is_hidden(player.id) and fold(player.name) == fold(name) for player in namesakes):
            return True
        return self.policy == "approve" and not any(p.approved and first_name(p) == name for p in namesakes)

    def new_nickname(self, beside: Sequence[Player] = ()) -> Player:
        """Not stored yet. `beside` are other players who are not."""
        players = (*self.records.players(), *beside)
        taken = {player.name for player in players} | {player.alias for player in players}
        return Player(name=nickname(self.language, self.rng, taken), origin="nickname")

    def new_player(self, name: str, alias: str = "", beside: Sequence[Player] = ()) -> Player:
        """Not stored yet. `beside` are other players who are not."""
        namesakes = (*self.namesakes(name), *(other for other in beside if fold(other.name) == fold(name)))
        return Player(
            name=name,
            origin="listed" if is_listed(name) else "spelled",
            tag=animal(self.language, self.rng, {player.tag for player in namesakes}),
            alias=alias or self.new_nickname(beside).name,
            approved=not self.needs_approval(name),
        )

    def _allowed(self) -> Sequence[Player]:
        players = self.records.players()
        return [p for p in players if p.origin == "nickname"] if self.policy == "nicknames" else players

    def _may_be_offered(self, player: Player, letters: int, whole: bool) -> bool:
        """A class list cannot be browsed, and a nickname without a game is nothing to come back to."""
        if player.origin == "class" and letters < _PUPIL_LETTERS and not whole:
            return False
        return player.origin in ("listed", "spelled") or self.records.games_of(player.id) > 0
