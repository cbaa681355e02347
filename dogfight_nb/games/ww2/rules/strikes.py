"""The attacks that an attacker could make, with what each would do."""

from typing import NamedTuple

from dogfight_nb.kit import Card

from . import rules
from .moves import Attack
from .state import Battle


class Strike(NamedTuple):
    """One way to attack one plane."""

    target: Card
    airmen: tuple[Card, ...]
    against: tuple[Card, ...]

    @property
    def move(self) -> Attack:
        return Attack(self.target, self.airmen[0])

    @property
    def hits(self) -> tuple[bool, bool]:
        return rules.hits(self.airmen, self.against)

    @property
    def kills(self) -> bool:
        return all(self.hits)


def strike(battle: Battle, target: Card, pilot: Card) -> Strike:
    airmen = battle.drawn if battle.drawn[0] == pilot else battle.drawn[::-1]
    return Strike(target, tuple(airmen), tuple(battle.plane(1 - battle.turn, target).airmen))


def best_strikes(battle: Battle) -> list[Strike]:
    """The attacker's best seating against each target. Empty when no attacker is ready."""
    if len(battle.drawn) < 2:
        return []
    pilots = battle.drawn if battle.options.free_seats else battle.drawn[:1]
    return [
        max((strike(battle, target, pilot) for pilot in pilots), key=lambda each: sum(each.hits))
        for target in battle.flying(1 - battle.turn)
    ]
