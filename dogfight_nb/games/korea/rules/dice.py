"""Every roll of the campaign. Play and the exact odds both run these."""

from typing import Generic, NamedTuple, TypeVar

from dogfight_nb.probability.chance import Chance

from .house import House
from .state import Bombing, Check, Fate, skill_of

T = TypeVar("T")

GUEST_ACE = 15


class Roll(NamedTuple, Generic[T]):
    dice: tuple[int, ...]
    result: T


def _pair(chance: Chance, why: str, sides: int = 6) -> tuple[int, int]:
    return chance.roll(sides, why + " (first die)"), chance.roll(sides, why + " (second die)")


def guest_pilot(chance: Chance, nation: str, ace_taken: bool, who: str = "a guest") -> Roll[str]:
    """K4: the dice add up to his experience, and the result is his skill."""
    well_trained = nation in ("un", "soviet")
    dice: tuple[int, ...] = _pair(chance, who + "'s experience", 6 if well_trained else 4)
    if well_trained and dice[0] == dice[1] and not ace_taken:
        dice += (chance.roll(6, who + "'s experience (third die)"),)
    return Roll(dice, "Ace" if sum(dice) >= GUEST_ACE else skill_of(sum(dice)))


def crew_check(chance: Chance, bonus: int, needs: int, who: str = "the pilot") -> Roll[Check]:
    """K16."""
    first, second = dice = _pair(chance, who + "'s crew check")
    if first + second + bonus >= needs:
        return Roll(dice, "passed on doubles" if first == second else "passed")
    return Roll(dice, "failed on doubles" if first == second else "failed")


def straggle(chance: Chance, bombers: int, flights: int, bonus: int) -> Roll[int]:
    """K8: how many flights drop back."""
    first, second = dice = _pair(chance, "straggling")
    if first + second + bonus >= bombers:
        return Roll(dice, 0)
    return Roll(dice, min(flights, 2 if first == second else 1))


def drop_back(chance: Chance) -> int:
    """K8."""
    return chance.roll(6, "the hexes that a flight drops back")


def push_back(chance: Chance) -> int:
    """K9."""
    return chance.total(2, 6, "the hexes that an interceptor is pushed back")


def height_limit(chance: Chance) -> int:
    """K9."""
    return chance.total(2, 3, "the height limit (two dice of three sides)")


def initiative(chance: Chance, un: int, communist: int) -> Roll[str]:
    """K11: a die for each player, and the Communists win ties. `dice` holds the two totals."""
    totals = (
        chance.total(un, 6, "United Nations initiative (a die for each player)"),
        chance.total(communist, 6, "Communist initiative (a die for each player)"),
    )
    return Roll(totals, "un" if totals[0] > totals[1] else "communist")


def unreliable(chance: Chance, planes: int, who: str = "the flight") -> Roll[str]:
    """K12."""
    dice = _pair(chance, who + "'s engines")
    return Roll(dice, "abort" if sum(dice) < planes else "all fly")


def bombing(chance: Chance, bonus: int, needs: int, who: str = "the bomber") -> Roll[Bombing]:
    """K13."""
    dice, check = crew_check(chance, bonus, needs, who)
    if check == "passed on doubles":
        return Roll(dice, "hit hard")
    return Roll(dice, "hit" if check == "passed" else "missed")


def survival(chance: Chance, bonus: int, house: House, who: str = "the pilot") -> Roll[Fate]:
    """K5."""
    dice = _pair(chance, who + "'s survival")
    score = sum(dice) + bonus
    if score >= house.pow_on:
        return Roll(dice, "returned" if score >= house.returns_on else "POW")
    return Roll(dice, "MIA" if score >= house.mia_on else "KIA")


def shot(chance: Chance, bonus: int, house: House, damaged: bool, who: str = "a") -> Roll[str]:
    """K25: any hit on a damaged plane destroys it."""
    dice = _pair(chance, who + " shot")
    score = sum(dice) + bonus
    if score < house.hit_on:
        return Roll(dice, "miss")
    return Roll(dice, "destroyed" if damaged or score >= house.destroy_on else "damaged")
