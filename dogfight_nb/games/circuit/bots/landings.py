"""Where cards put a plane, and the damage that follows, remembered for the bots' searches."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from math import fsum
from typing import NamedTuple

from dogfight_nb.games.circuit.rules import rules
from dogfight_nb.games.circuit.rules.experiments import Damage
from dogfight_nb.games.circuit.rules.state import Pilot, Space
from dogfight_nb.kit import NO_LOG, Card


class Landing(NamedTuple):
    """Where a plane ends its flight, and whether it then fires."""

    space: Space
    fires: bool


@cache
def landing(track: int, start: Space, last: Card | None, card: Card) -> Landing:
    """Find where a card takes a plane, given the card that it played last."""
    return Landing(rules.flight_path(track, start, card, last)[-1], card.red)


@cache
def damage(track: int, mine: Landing, theirs: Landing) -> Damage:
    """Fire the guns of two planes that have landed."""
    me = Pilot(mine.space)
    other = Pilot(theirs.space)
    if mine.fires:
        rules.fire(track, 0, me, other, NO_LOG)
    if theirs.fires:
        rules.fire(track, 1, other, me, NO_LOG)
    return Damage(dealt=other.damage, taken=me.damage)


def shares(weights: Mapping[Card, float]) -> dict[Card, float]:
    """Scale weights so that they add up to 1. `fsum` gives the same sum on every Python."""
    total = fsum(weights.values())
    return {card: weight / total for card, weight in weights.items()}


class Spread:
    """Where an enemy may land, if it plays each allowed card in proportion to its weight."""

    def __init__(
        self, track: int, start: Space, last: Card | None, weights: Mapping[Card, float]
    ) -> None:
        self._track = track
        self._net: dict[Landing, float] = {}
        self._chances: dict[Landing, float] = defaultdict(float)
        allowed = {card: weights[card] for card in rules.playable(list(weights), last)}
        for card, share in shares(allowed).items():
            self._chances[landing(track, start, last, card)] += share

    def net_damage(self, mine: Landing) -> float:
        """Give the damage that a plane which lands there expects to deal, less what it takes."""
        if mine not in self._net:
            net = 0.0
            for theirs, chance in self._chances.items():
                dealt, taken = damage(self._track, mine, theirs)
                net += chance * (dealt - taken)
            self._net[mine] = net
        return self._net[mine]
