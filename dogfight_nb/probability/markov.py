"""Exact linear algebra on a Markov chain's transitions, by removing one state at a time."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import Any

from dogfight_nb.common.errors import TooLarge

from .budget import Budget

# For each state, the chance of each next place. A place with no row of its own is an end.
Transitions = Mapping[Any, Mapping[Any, Fraction]]

_STEP = object()  # a column that counts steps
_ENTRY = object()  # a row for the start


def normalised(weights: Mapping[Any, Mapping[Any, int]]) -> Transitions:
    """Turn each row of weights into chances."""
    transitions = {}
    for state, row in weights.items():
        total = sum(row.values())
        transitions[state] = {to: Fraction(ways, total) for to, ways in row.items()}
    return transitions


def reachable(transitions: Transitions, starts: Iterable[Any]) -> list[Any]:
    """Return the states that can be reached from some others, those included."""
    found = [state for state in starts if state in transitions]
    seen = set(found)
    for state in found:  # The list grows as it is read.
        new = [to for to in transitions[state] if to in transitions and to not in seen]
        seen.update(new)
        found += new
    return found


def closed_classes(transitions: Transitions) -> list[list[Any]]:
    """Return each smallest set of states that is never left once it is entered."""
    sources: dict[Any, dict[Any, Fraction]] = {state: {} for state in transitions}
    for state, row in transitions.items():
        for to, chance in row.items():
            if to in sources:
                sources[to][state] = chance
    exits = [state for state, row in transitions.items() if not all(to in sources for to in row)]
    explained = set(reachable(sources, exits))
    classes = []
    for state in transitions:
        while state not in explained:
            onward = reachable(transitions, [state])
            leading_back = set(reachable(sources, [state]))
            beyond = [later for later in onward if later not in leading_back]
            if beyond:
                state = beyond[-1]
            else:
                classes.append(onward)
                explained |= leading_back
    return classes


def _pay(budget: Budget, steps: float) -> None:
    try:
        budget.spend(steps)
    except TooLarge:
        raise TooLarge(
            "This chain's fractions grow too long to work out exactly.",
            "Use fewer states or fewer steps.",
        ) from None


def after(transitions: Transitions, start: Mapping[Any, int], steps: int) -> Mapping[Any, int]:
    """Return the ways to each place after some steps. An end is never left."""
    scale = lcm(*(chance.denominator for row in transitions.values() for chance in row.values()))
    rows = {
        state: {to: int(chance * scale) for to, chance in row.items()}
        for state, row in transitions.items()
    }
    budget, now = Budget(), start
    for _ in range(steps):
        later: dict[Any, int] = {}
        for place, ways in now.items():
            row = rows.get(place) or {place: scale}
            _pay(budget, len(row) * (6 + ways.bit_length() * (60 + scale.bit_length()) // 20_000))
            for to, onward in row.items():
                later[to] = later.get(to, 0) + ways * onward
        now = later
    return now


def _remove(
    rows: dict[Any, dict[Any, Fraction]], state: Any, budget: Budget
) -> dict[Any, Fraction]:
    """Take a state out, sending whatever reached it to where it leads. Return where that is."""
    row = rows.pop(state)
    leaves = 1 - row.pop(state, Fraction(0))
    onward = {to: chance / leaves for to, chance in row.items()} if leaves else {}
    for other in rows.values():
        if share := other.pop(state, None):
            digits = share.denominator.bit_length()
            _pay(budget, len(onward) * (100 + digits // 4 + digits**2 // 10_000))
            for to, chance in onward.items():
                other[to] = other.get(to, 0) + share * chance
    return onward


def absorption(
    transitions: Transitions, start: Mapping[Any, Fraction]
) -> tuple[dict[Any, Fraction], Fraction]:
    """Return the chance of each end and the expected steps, for a chain that is sure to end."""
    rows = {state: {**row, _STEP: Fraction(1)} for state, row in transitions.items()}
    rows[_ENTRY] = dict(start)
    budget = Budget()
    for state in reversed(list(transitions)):
        _remove(rows, state, budget)
    steps = rows[_ENTRY].pop(_STEP, Fraction(0))
    return rows[_ENTRY], steps


def expected_totals(transitions: Transitions, worth: Mapping[Any, Fraction]) -> dict[Any, Fraction]:
    """Return the expected worth of the end that is reached from each state. Other ends are 0."""
    rows = {state: dict(row) for state, row in transitions.items()}
    budget = Budget()
    removed = [(state, _remove(rows, state, budget)) for state in reversed(list(transitions))]
    totals = dict(worth)
    for state, onward in reversed(removed):
        terms = (chance * totals.get(to, 0) for to, chance in onward.items())
        totals[state] = sum(terms, Fraction(0))
    return totals


def stationary(transitions: Transitions) -> dict[Any, Fraction]:
    """Return weights in proportion to the stationary distribution of one closed class.

    This is the state reduction of Grassmann, Taksar and Heyman.
    """
    rows = {state: dict(row) for state, row in transitions.items()}
    first, *others = transitions
    arrivals = []
    budget = Budget()
    for state in reversed(others):
        leaves = 1 - rows[state].get(state, Fraction(0))
        inflow = {
            source: row[state] / leaves
            for source, row in rows.items()
            if source != state and state in row
        }
        arrivals.append((state, inflow))
        _remove(rows, state, budget)
    weights = {first: Fraction(1)}
    for state, inflow in reversed(arrivals):
        terms = (weights[source] * share for source, share in inflow.items())
        weights[state] = sum(terms, Fraction(0))
    return weights
