"""Questions about the campaign, answered by running its rules."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import lru_cache, partial
from inspect import signature
from typing import Annotated

from dogfight_nb import Distribution
from dogfight_nb.kit import Chance, Experiment, Number, OneOf, Switch

from . import dice, replays
from .house import SKILLS, STANDARD_HOUSE, House
from .state import COMMUNIST, NATIONS, UN

Nation = Annotated[str, OneOf("Nation", NATIONS)]
AceTaken = Annotated[bool, Switch("The side has its guest Ace already")]
Bonus = Annotated[int, Number("Bonus", -15, 15)]
Needs = Annotated[int, Number("Lowest total that passes", 2, 18)]
Jets = Annotated[int, Number("Jets in the flight", 2, 6)]

_HOUSE = STANDARD_HOUSE


def guest_pilot(chance: Chance, nation: Nation = "un", ace_taken: AceTaken = False) -> str:
    """Roll a guest pilot's skill."""
    return dice.guest_pilot(chance, nation, ace_taken).result


def guest_experience(chance: Chance, nation: Nation = "un", ace_taken: AceTaken = False) -> int:
    """Roll a guest pilot's experience."""
    return sum(dice.guest_pilot(chance, nation, ace_taken).dice)


def doubles_and_skill(chance: Chance, nation: Nation = "un") -> tuple[str, str]:
    """Roll a guest pilot, and say whether his first two dice matched."""
    roll = dice.guest_pilot(chance, nation, ace_taken=False)
    return "doubles" if roll.is_doubles else "no doubles", roll.result


def unreliable(chance: Chance, planes: Jets = 4) -> str:
    """Roll for a flight's engines."""
    return dice.unreliable(chance, planes).result


def jets_flying(chance: Chance, planes: Jets = 6) -> int:
    """Count the jets that are left after the roll for engines."""
    return planes - 1 if unreliable(chance, planes) == "abort" else planes


def straggle(
    chance: Chance,
    bombers: Annotated[int, Number("Bombers", 2, 12)] = 9,
    bonus: Bonus = 1,
    flights: Annotated[int, Number("Flights (0: in threes)", 0, 6)] = 0,
) -> int:
    """Count the flights of bombers that drop back."""
    return dice.straggle(chance, bombers, flights or dice.flights_of(bombers), bonus).result


def initiative(
    chance: Chance,
    un: Annotated[int, Number("United Nations players", 1, 12)] = 1,
    communist: Annotated[int, Number("Communist players", 1, 12)] = 1,
) -> str:
    """Roll for the side that gets the jump."""
    return dice.initiative(chance, un, communist).result


def crew_check(chance: Chance, bonus: Bonus = 1, needs: Needs = _HOUSE.crew_check) -> str:
    """Make one crew check."""
    return dice.crew_check(chance, bonus, needs).result.value


def tardy(
    chance: Chance,
    flights: Annotated[int, Number("Intercepting flights", 1, 8)] = 2,
    bonus: Bonus = 1,
    needs: Needs = _HOUSE.crew_check,
) -> str:
    """Make each interceptor leader's crew check, and say whether they all fail."""
    return _interception(chance, (bonus,) * flights, needs)


def _interception(chance: Chance, bonuses: tuple[int, ...], needs: int) -> str:
    checked = chance.loop()
    for done, bonus in enumerate(bonuses):
        checked(done)
        if dice.crew_check(chance, bonus, needs).result.passed:
            return "in time"
    return "tardy"


def bombing(chance: Chance, bonus: Bonus = 1, needs: Needs = _HOUSE.crew_check) -> str:
    """Roll for one bomber over its target."""
    return dice.bombing(chance, bonus, needs).result


def survival(
    chance: Chance,
    bonus: Bonus = 1,
    returns_on: Annotated[int, Number("Returns on", 0, 20)] = _HOUSE.returns_on,
    pow_on: Annotated[int, Number("POW on", 0, 20)] = _HOUSE.pow_on,
    mia_on: Annotated[int, Number("MIA on", 0, 20)] = _HOUSE.mia_on,
) -> str:
    """Roll for a named pilot who is shot down."""
    house = _house(returns_on=returns_on, pow_on=pow_on, mia_on=mia_on)
    return dice.survival(chance, bonus, house).result


def shot(
    chance: Chance,
    bonus: Bonus = 2,
    damaged: Annotated[bool, Switch("The target is damaged already")] = False,
    hit_on: Annotated[int, Number("Hits on", 2, 20)] = _HOUSE.hit_on,
    destroy_on: Annotated[int, Number("Destroys on", 2, 20)] = _HOUSE.destroy_on,
) -> str:
    """Roll one shot."""
    return dice.shot(chance, bonus, _house(hit_on=hit_on, destroy_on=destroy_on), damaged).result


@lru_cache(maxsize=64)
def _house(**values: int) -> House:
    return _HOUSE.changed(values)


def _ask(rule: Callable[..., object], question: str, *order: Hashable) -> Experiment:
    return Experiment(
        rule, f"korea.{rule.__name__.lstrip('_')}", question, order, "The dice are fair."
    )


def _named(
    rule: Callable[..., object], replay: Callable[..., object], question: str, *order: Hashable
) -> Experiment:
    """Make an experiment that users can ask for. Its replay gets the rule's default arguments."""
    _, *parameters = signature(rule).parameters.values()
    defaults = {parameter.name: parameter.default for parameter in parameters}
    return replace(_ask(rule, question, *order), replay=partial(replay, **defaults))


EXPERIMENTS = (
    _named(guest_pilot, replays.guest_pilot, "How skilled is a guest pilot?", *SKILLS),
    _named(
        guest_experience, replays.guest_experience, "How much experience does a guest pilot roll?"
    ),
    _named(
        doubles_and_skill,
        replays.doubles_and_skill,
        "Does a guest pilot roll doubles, and how skilled is he?",
        *((pair, skill) for pair in ("doubles", "no doubles") for skill in SKILLS),
    ),
    _named(
        unreliable,
        replays.unreliable,
        "Does a jet of the flight go home with engine trouble?",
        "all fly",
        "abort",
    ),
    _named(
        jets_flying, replays.jets_flying, "How many of the jets that you bring reach the fight?"
    ),
    _named(straggle, replays.straggle, "How many flights of bombers straggle?"),
    _named(initiative, replays.initiative, "Which side gets the jump?", UN, COMMUNIST),
    _named(
        crew_check,
        replays.crew_check,
        "Does a pilot pass his crew check?",
        *("passed on doubles", "passed", "failed", "failed on doubles"),
    ),
    _named(tardy, replays.tardy, "Do all the interceptors arrive too late?", "in time", "tardy"),
    _named(bombing, replays.bombing, "Does a bomber hit its target?", "hit hard", "hit", "missed"),
    _named(
        survival,
        replays.survival,
        "Does a pilot who is shot down return?",
        "returned",
        "POW",
        "MIA",
        "KIA",
    ),
    _named(
        shot,
        replays.shot,
        "What does a shot of the house dogfight do?",
        "destroyed",
        "damaged",
        "miss",
    ),
)
_BEHIND_A_ROLL = {
    experiment.name.removeprefix("korea."): experiment
    for experiment in (
        *EXPERIMENTS,
        _ask(_interception, "Do all the interceptors arrive too late?", "in time", "tardy"),
        _ask(dice.drop_back, "How many hexes does a straggling flight drop back?"),
        _ask(dice.push_back, "How many hexes is an interceptor pushed back?"),
        _ask(dice.height_limit, "How high may an interceptor start?"),
    )
}


@lru_cache(maxsize=2048)
def asked(name: str, *arguments: Hashable) -> Experiment:
    """Find the experiment behind a roll. It is cached, so its odds are worked out only once."""
    experiment = _BEHIND_A_ROLL[name]
    _, *names = signature(experiment.rule).parameters
    return replace(experiment, params=dict(zip(names, arguments, strict=False)))


def shot_odds(bonus: int, damaged: bool, house: House) -> Distribution:
    """Give the exact odds of one shot under some house values."""
    return asked("shot", bonus, damaged, house.hit_on, house.destroy_on).exact()


@lru_cache(maxsize=2048)
def exchange(
    fired: tuple[int, ...], faced: tuple[int, ...], house: House, assumption: str
) -> Experiment:
    """Make the experiment of one turn's fire, given the bonus of each shot fired and faced."""

    def any_hits(chance: Chance, bonuses: tuple[int, ...]) -> bool:
        for bonus in bonuses:
            ways = shot_odds(bonus, True, house).ways  # As one step, to keep the tree small.
            if chance.choose(list(ways), list(ways.values()), "a shot") != "miss":
                return True
        return False

    def turn(chance: Chance) -> str:
        hits = any_hits(chance, fired)
        is_hit = any_hits(chance, faced)
        if hits:
            return "both hit" if is_hit else "you hit"
        return "they hit" if is_hit else "no hits"

    order = ("you hit", "both hit", "they hit", "no hits")
    return Experiment(turn, "korea.exchange", "Who scores a hit this turn?", order, assumption)
