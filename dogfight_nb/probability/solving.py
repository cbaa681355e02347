"""From the steps between a rule's repeated states to the exact chance of each outcome."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from enum import Enum
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import gcd, inf, lcm
from typing import Any

from dogfight_nb.common.errors import DogfightError, TooLarge

from .budget import Budget

SMALLEST_TAIL = 1e-12
_NEGLIGIBLE = 1e-16  # A state this unlikely waits its turn.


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
Found = dict[LoopState | None, dict[Any, int]]
Leads = Callable[[LoopState | None], dict[Any, int]]


def explore(
    leads: Leads, budget: Budget, search_limit: Callable[[float], float] | None = None
) -> Found:
    """Follow every state that the start leads to.

    With a `search_limit`, states that never run out are followed until less than `SMALLEST_TAIL`
    is left. In case they do run out, the search then goes on: `search_limit` takes the steps spent
    so far, and gives the number at which to settle for the tail.
    """
    steps: Found = {None: leads(None)}
    enough = _all_but_a_tail(leads, budget, steps) if search_limit else None
    limit = search_limit(budget.spent) if search_limit and enough else inf
    waiting = deque(
        dict.fromkeys(found for found in _states_in(steps.values()) if found not in steps)
    )
    queued, most_waiting = set(waiting), len(waiting)
    try:
        while waiting:
            if enough and search_limit and budget.spent > limit:
                if len(waiting) >= most_waiting - 1:
                    return enough
                # Fewer states are waiting than before, so they may yet run out.
                limit, most_waiting = search_limit(budget.spent), len(waiting)
            state = waiting.popleft()
            steps[state] = leads(state)
            for end in steps[state]:
                if type(end) is LoopState and end not in steps and end not in queued:
                    queued.add(end)
                    waiting.append(end)
    except TooLarge:
        if not enough:
            raise
        return enough
    return steps


def _states_in(rows: Iterable[Mapping[Any, Any]]) -> list[LoopState]:
    return [end for ends in rows for end in ends if type(end) is LoopState]


def _all_but_a_tail(leads: Leads, budget: Budget, steps: Found) -> Found | None:
    """Follow the likely states, adding them to `steps`, until almost no chance is left.

    Return the steps with every other state cut off, or None if the states run out first. Floats
    only say where to go and when to stop. The tail itself is worked out exactly afterwards.
    """
    arriving: dict[Any, float] = {None: 1.0}
    unfollowed = set(_states_in(steps.values()))
    found_at: dict[Any, int] = {None: 0}
    kept = 0.0
    while unfollowed:
        left = sum(arriving.values())
        if left < kept * SMALLEST_TAIL / 2:
            return steps | {state: {NoOutcome.UNFOLLOWED: 1} for state in unfollowed}
        least = min(_NEGLIGIBLE * (kept + left), max(arriving.values()))
        likely = [(found_at[at], at) for at, chance in arriving.items() if chance >= least]
        budget.spend(3 * len(arriving))
        # Older states go first, so that chance which has come by a longer way catches up.
        heapify(likely)
        in_this_round = {state for _, state in likely}
        while likely:
            _, state = heappop(likely)
            if state not in steps:
                steps[state] = leads(state)
                unfollowed.discard(state)
            row = steps[state]
            chance, total = arriving.pop(state), sum(row.values())
            budget.spend(25 + 7 * len(row))
            for end, ways in row.items():
                if type(end) is not LoopState:
                    kept += 0 if type(end) is NoOutcome else chance * (ways / total)
                    continue
                arriving[end] = arriving.get(end, 0) + chance * (ways / total)
                if end not in found_at:
                    found_at[end] = len(found_at)
                    unfollowed.add(end)
                elif end in steps and end not in in_this_round and arriving[end] >= least:
                    in_this_round.add(end)
                    heappush(likely, (found_at[end], end))
    return None


def on_one_scale(shares: Mapping[tuple[Any, int], int]) -> tuple[dict[Any, int], int]:
    """From the ways to an end out of each of several totals, its ways out of one, and that one."""
    totals = sorted({out_of for _, out_of in shares})
    scale = lcm(*totals)
    # In a long wait each total divides the next, and this avoids dividing one huge number by all.
    factors, larger, factor = {}, scale, 1
    for total in reversed(totals):
        ratio, remainder = divmod(larger, total)
        factor = factors[total] = scale // total if remainder else factor * ratio
        larger = total
    weights: dict[Any, int] = {}
    for (end, out_of), ways in shares.items():
        weights[end] = weights.get(end, 0) + ways * factors[out_of]
    return weights, scale


def _carried_forward(steps: Found, budget: Budget) -> dict[Any, int] | None:
    """Return the ways to each end, or None if a state can be come back to."""
    arriving: dict[Any, list[int]] = {}  # the ways to each place, and out of how many
    done = set()
    for state in (None, *reversed(_last_first(steps))):
        ways, out_of = arriving.pop(state) if state else (1, 1)
        done.add(state)
        row = steps[state]
        out_of *= sum(row.values())
        price = 14 + out_of.bit_length() // 200
        budget.spend(20 + len(row) * price)
        for end, onward in row.items():
            share = arriving.get(end)
            if share is None:
                if type(end) is LoopState and end in done:
                    return None
                arriving[end] = [ways * onward, out_of]
            elif share[1] == out_of:
                share[0] += ways * onward
            else:
                budget.spend(2 * price)
                common = gcd(share[1], out_of)
                mine, theirs = out_of // common, share[1] // common
                share[:] = share[0] * mine + ways * onward * theirs, share[1] * mine
    digits = max(total.bit_length() for _, total in arriving.values()) if arriving else 0
    budget.spend(len(arriving) * digits**2 / 1_000_000)
    return on_one_scale({(end, total): ways for end, (ways, total) in arriving.items()})[0]


def weights_of(steps: Found, budget: Budget, forward: bool = False) -> Mapping[Any, int | Fraction]:
    """The weight of each end. Where paths only join, the counts stay unreduced: 63 of 216.

    Going `forward` is quicker where there are many states or outcomes, and no way back to a state.
    """
    if len(steps) == 1:
        return steps[None]
    if forward and (carried := _carried_forward(steps, budget)):
        return carried
    weights, later = solve(steps, budget), [steps[state] for state in steps if state]
    if any(type(end) is LoopState for ends in later for end in ends):
        return weights
    scale = lcm(*(sum(ends.values()) for ends in later))
    return {outcome: weight * scale for outcome, weight in weights.items()}


def whole_weights(weights: Mapping[Any, int | Fraction]) -> dict[Any, int]:
    scale = lcm(*[weight.denominator for weight in weights.values()])
    return {
        end: weight.numerator * (scale // weight.denominator) for end, weight in weights.items()
    }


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
    leads: dict[Any, dict[Any, int]] = {at: whole_weights(ends) for at, ends in steps.items()}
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
            share = leads[source].pop(state)
            price = 6 + total.bit_length() * (600 + share.bit_length()) // 30_000
            budget.spend((1 + len(leads[source]) + len(onward)) * price + 60)
            spare = gcd(share, total)
            share, scale = share // spare, total // spare
            ends = leads[source] = {end: ways * scale for end, ways in leads[source].items()}
            for end, ways in onward.items():
                ends[end] = ends.get(end, 0) + share * (ways // common)
                if type(end) is LoopState:
                    comes_from[end][source] = None
    each = Fraction(sum(steps[None].values()), sum(leads[None].values()))
    return {outcome: ways * each for outcome, ways in leads[None].items()}
