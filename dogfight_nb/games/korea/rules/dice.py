"""Every roll of the campaign. Play and the exact odds both run these."""

from math import ceil
from typing import Generic, NamedTuple, TypeVar

from dogfight_nb.kit import Chance

from .house import House
from .state import COMMUNIST, UN, Bombing, Check, Fate, skill_of

T = TypeVar("T")

GUEST_ACE = 15


class Roll(NamedTuple, Generic[T]):
    """The dice that were rolled, what they came to, and which experiment gives the odds."""

    dice: tuple[int, ...]
    result: T
    experiment: tuple[object, ...]  # the one that gives its odds, and the arguments
    bonus: int = 0

    @property
    def is_doubles(self) -> bool:
        """Whether the first two dice match."""
        return self.dice[0] == self.dice[1]

    @property
    def facts(self) -> dict[str, object]:
        """The roll, as the facts of a line in the log."""
        dice, result, experiment, bonus = self
        return {"dice": dice, "result": result, "roll": experiment, "bonus": bonus}


def _pair(chance: Chance, why: str, sides: int = 6) -> tuple[int, int]:
    return chance.roll(sides, why + " (first die)"), chance.roll(sides, why + " (second die)")


def guest_pilot(chance: Chance, nation: str, ace_taken: bool, who: str = "a guest") -> Roll[str]:
    """K4: roll for a guest pilot. The dice add up to his experience, which sets his skill."""
    well_trained = nation in ("un", "soviet")
    dice: tuple[int, ...] = _pair(chance, who + "'s experience", 6 if well_trained else 4)
    if well_trained and dice[0] == dice[1] and not ace_taken:
        dice += (chance.roll(6, who + "'s experience (third die)"),)
    skill = "Ace" if sum(dice) >= GUEST_ACE else skill_of(sum(dice))
    return Roll(dice, skill, ("guest_pilot", nation, ace_taken))


def crew_check(chance: Chance, bonus: int, needs: int, who: str = "the pilot") -> Roll[Check]:
    """K16: roll two dice plus a bonus, which pass on `needs` or more."""
    first, second = dice = _pair(chance, who + "'s crew check")
    if first + second + bonus >= needs:
        check = Check.PASSED_ON_DOUBLES if first == second else Check.PASSED
    else:
        check = Check.FAILED_ON_DOUBLES if first == second else Check.FAILED
    return Roll(dice, check, ("crew_check", bonus, needs), bonus)


def flights_of(bombers: int) -> int:
    """K6: count the flights that some bombers make, in threes."""
    return ceil(bombers / 3)


def straggle(chance: Chance, bombers: int, flights: int, bonus: int) -> Roll[int]:
    """K8: roll for how many flights of bombers drop back."""
    first, second = dice = _pair(chance, "straggling")
    stragglers = 0
    if first + second + bonus < bombers:
        stragglers = min(flights, 2 if first == second else 1)
    return Roll(dice, stragglers, ("straggle", bombers, bonus, flights), bonus)


def drop_back(chance: Chance) -> int:
    """K8: roll for how many hexes a straggling flight drops back."""
    return chance.roll(6, "the hexes that a flight drops back")


def push_back(chance: Chance) -> int:
    """K9: roll for how many hexes an interceptor is pushed back."""
    return chance.total(2, 6, "the hexes that an interceptor is pushed back")


def height_limit(chance: Chance) -> int:
    """K9: roll for the highest level at which an interceptor may start."""
    return chance.total(2, 3, "the height limit (two dice of three sides)")


def initiative(chance: Chance, un: int, communist: int) -> Roll[str]:
    """K11: a die for each player, and the Communists win ties. `dice` holds the two totals."""
    totals = (
        chance.total(un, 6, "United Nations initiative (a die for each player)"),
        chance.total(communist, 6, "Communist initiative (a die for each player)"),
    )
    winner = UN if totals[0] > totals[1] else COMMUNIST
    return Roll(totals, winner, ("initiative", un, communist))


def unreliable(chance: Chance, planes: int, who: str = "the flight") -> Roll[str]:
    """K12: roll for engine trouble. A total below the number of jets sends one home."""
    dice = _pair(chance, who + "'s engines")
    return Roll(dice, "abort" if sum(dice) < planes else "all fly", ("unreliable", planes))


def bombing(chance: Chance, bonus: int, needs: int, who: str = "the bomber") -> Roll[Bombing]:
    """K13: make a crew check over the target. Passing on doubles hits hard."""
    check = crew_check(chance, bonus, needs, who)
    result: Bombing = "missed"
    if check.result.passed:
        result = "hit hard" if check.result is Check.PASSED_ON_DOUBLES else "hit"
    return Roll(check.dice, result, ("bombing", bonus, needs), bonus)


def survival(chance: Chance, bonus: int, house: House, who: str = "the pilot") -> Roll[Fate]:
    """K5: roll for what becomes of a named pilot who is shot down."""
    dice = _pair(chance, who + "'s survival")
    score = sum(dice) + bonus
    fate: Fate
    if score >= house.pow_on:
        fate = "returned" if score >= house.returns_on else "POW"
    else:
        fate = "MIA" if score >= house.mia_on else "KIA"
    return Roll(
        dice, fate, ("survival", bonus, house.returns_on, house.pow_on, house.mia_on), bonus
    )


def shot(chance: Chance, bonus: int, house: House, damaged: bool, who: str = "a") -> Roll[str]:
    """K25: roll one shot. Any hit on a damaged plane destroys it."""
    dice = _pair(chance, who + " shot")
    score = sum(dice) + bonus
    result = "miss"
    if score >= house.hit_on:
        result = "destroyed" if damaged or score >= house.destroy_on else "damaged"
    return Roll(dice, result, ("shot", bonus, damaged, house.hit_on, house.destroy_on), bonus)
