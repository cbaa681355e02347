"""The attacks that an attacker could make, with what each would do."""

from collections.abc import Iterable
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
    """Describe the attack on `target` in which `pilot` takes the pilot's seat."""
    airmen = battle.drawn if battle.drawn[0] == pilot else battle.drawn[::-1]
    return Strike(target, tuple(airmen), tuple(battle.plane(1 - battle.turn, target).airmen))


def best_strikes(battle: Battle) -> list[Strike]:
    """List the attacker's best seating against each target. With no attacker, there are none."""
    if len(battle.drawn) < 2:
        return []
    pilots = battle.drawn if battle.options.free_seats else battle.drawn[:1]
    return [
        most_hits(strike(battle, target, pilot) for pilot in pilots)
        for target in battle.flying(1 - battle.turn)
    ]


def most_hits(strikes: Iterable[Strike]) -> Strike:
    """Pick the first of the strikes that score the most hits."""
    return max(strikes, key=lambda option: sum(option.hits))


def can_kill(battle: Battle) -> bool:
    """Say whether the attacker's cards can shoot any plane down."""
    return any(option.kills for option in best_strikes(battle))
