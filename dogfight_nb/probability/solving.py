"""From the steps between a rule's repeated states to the exact chance of each outcome."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from enum import Enum
from fractions import Fraction
from math import gcd, inf, lcm
from typing import Any

from dogfight_nb.common.errors import DogfightError, TooLarge

from .budget import Budget

SMALLEST_TAIL = 1e-12


class LoopState:
    """A point that several paths reach, with the same future from each."""

    __slots__ = ("value", "way_back")

    def __init__(self, value: Hashable, way_back: Any = None) -> None:
        self.value, self.way_back = value, way_back


class NoOutcome(Enum):
    """The ends of a path that are not outcomes."""

    RULED_OUT = "ruled out"
    UNFOLLOWED = "not followed"
    AGAIN = "go again"

    def __repr__(self) -> str:
        return self.value

    __str__ = __repr__


# The ways from the start (None) and from each state, to a state or an outcome.
Steps = Mapping[LoopState | None, Mapping[Any, int | Fraction]]


def explore(
    leads: Callable[[LoopState | None], dict[Any, int]], budget: Budget, patience: float = inf
) -> dict[LoopState | None, dict[Any, int]]:
    """Follow every state that the start leads to, nearest first.

    Where they never run out, stop once less than `SMALLEST_TAIL` is left. To tell that from a long
    rule that does end, go on for as long again, and `patience` steps more.
    """
    steps: dict[LoopState | None, dict[Any, int]] = {}
    arriving: dict[Any, float] = {None: 1.0}  # Floats only say when to stop.
    kept, enough, give_up_at = 0.0, None, inf
    try:
        while fresh := [state for state in arriving if state not in steps]:
            if not enough and patience < inf and sum(arriving.values()) < kept * SMALLEST_TAIL / 2:
                enough, give_up_at = dict(steps), 2 * budget.spent + patience
            if budget.spent > give_up_at:
                break
            steps.update((state, leads(state)) for state in fresh)
            arriving, ended = _one_step_on(arriving, steps)
            kept += ended
            budget.spend(20 * len(arriving))
        else:
            return steps
    except TooLarge:
        if not enough:
            raise
    assert enough
    beyond = (end for ends in enough.values() for end in ends if type(end) is LoopState)
    return enough | {state: {NoOutcome.UNFOLLOWED: 1} for state in beyond if state not in enough}


def _one_step_on(
    arriving: Mapping[Any, float], steps: Mapping[Any, Mapping[Any, int]]
) -> tuple[dict[Any, float], float]:
    """The chance of each state one step later, and of an outcome during that step."""
    onward: dict[Any, float] = {}
    ended = 0.0
    for state, chance in arriving.items():
        total = sum(steps[state].values())
        for end, ways in steps[state].items():
            if type(end) is LoopState:
                onward[end] = onward.get(end, 0) + chance * (ways / total)
            elif type(end) is not NoOutcome:
                ended += chance * (ways / total)
    return onward, ended


def weights_of(steps: Steps, budget: Budget) -> Mapping[Any, int | Fraction]:
    """The weight of each end. Where paths only join, the counts stay unreduced: 63 of 216."""
    if len(steps) == 1:
        return steps[None]
    weights, later = solve(steps, budget), [steps[state] for state in steps if state]
    if any(type(end) is LoopState for ends in later for end in ends):
        return weights
    scale = lcm(*(int(sum(ends.values())) for ends in later))
    return {outcome: weight * scale for outcome, weight in weights.items()}


def _whole(weights: Mapping[Any, int | Fraction]) -> dict[Any, int]:
    scale = lcm(*[weight.denominator for weight in weights.values()])
    return {end: each.numerator * (scale // each.denominator) for end, each in weights.items()}


def _last_first(leads: Mapping[Any, Mapping[Any, int]]) -> list[LoopState]:
    """The states that None leads to, each after those that it leads to, as far as loops allow."""
    order, seen = [], set()
    trail: list[tuple[Any, Iterator[Any]]] = [(None, iter(leads[None]))]
    while trail:
        for end in trail[-1][1]:
            if type(end) is LoopState and end not in seen:
                seen.add(end)
                trail.append((end, iter(leads[end])))
                break
        else:
            order.append(trail.pop()[0])
    return order[:-1]


def solve(steps: Steps, budget: Budget) -> dict[Any, Fraction]:
    """The weights of the outcomes from None, given where it and each loop state lead.

    Removes the loop states one by one, sharing each one's weight among where it leads.
    Only the ratios within a state matter, so they are kept as whole numbers.
    """
    leads: dict[Any, dict[Any, int]] = {at: _whole(ends) for at, ends in steps.items()}
    order = _last_first(leads)
    comes_from: dict[Any, dict[Any, None]] = {state: {} for state in order}
    for at in (None, *order):
        for end in leads[at]:
            if type(end) is LoopState:
                comes_from[end][at] = None
    for state in order:
        onward = leads.pop(state)
        onward.pop(state, None)
        if not onward:
            raise DogfightError("This rule can loop for ever. Give every loop a way to end.")
        common = gcd(*onward.values())
        total = sum(onward.values()) // common
        for source in comes_from[state]:
            if source not in leads:
                continue
            budget.spend((len(leads[source]) + len(onward)) * (3 + total.bit_length() // 100) + 20)
            share = leads[source].pop(state)
            spare = gcd(share, total)
            share, scale = share // spare, total // spare
            ends = leads[source] = {end: ways * scale for end, ways in leads[source].items()}
            for end, ways in onward.items():
                ends[end] = ends.get(end, 0) + share * (ways // common)
                if type(end) is LoopState:
                    comes_from[end][source] = None
    each = Fraction(sum(steps[None].values()), sum(leads[None].values()))
    return {outcome: ways * each for outcome, ways in leads[None].items()}
