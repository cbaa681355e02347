"""Exact linear algebra on a Markov chain's transitions, by removing one state at a time."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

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


def _remove(rows: dict[Any, dict[Any, Fraction]], state: Any) -> dict[Any, Fraction]:
    """Take a state out, sending whatever reached it to where it leads. Return where that is."""
    row = rows.pop(state)
    leaves = 1 - row.pop(state, Fraction(0))
    onward = {to: chance / leaves for to, chance in row.items()} if leaves else {}
    for other in rows.values():
        if share := other.pop(state, 0):
            for to, chance in onward.items():
                other[to] = other.get(to, 0) + share * chance
    return onward


def absorption(
    transitions: Transitions, start: Mapping[Any, Fraction]
) -> tuple[dict[Any, Fraction], Fraction]:
    """Return the chance of each end and the expected steps, for a chain that is sure to end."""
    rows = {state: {**row, _STEP: Fraction(1)} for state, row in transitions.items()}
    rows[_ENTRY] = dict(start)
    for state in reversed(list(transitions)):
        _remove(rows, state)
    steps = rows[_ENTRY].pop(_STEP, Fraction(0))
    return rows[_ENTRY], steps


def expected_totals(transitions: Transitions, worth: Mapping[Any, Fraction]) -> dict[Any, Fraction]:
    """Return the expected worth of the end that is reached from each state. Other ends are 0."""
    rows = {state: dict(row) for state, row in transitions.items()}
    removed = [(state, _remove(rows, state)) for state in reversed(list(transitions))]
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
    for state in reversed(others):
        leaves = 1 - rows[state].get(state, Fraction(0))
        inflow = {
            source: row[state] / leaves
            for source, row in rows.items()
            if source != state and state in row
        }
        arrivals.append((state, inflow))
        _remove(rows, state)
    weights = {first: Fraction(1)}
    for state, inflow in reversed(arrivals):
        terms = (weights[source] * share for source, share in inflow.items())
        weights[state] = sum(terms, Fraction(0))
    return weights
