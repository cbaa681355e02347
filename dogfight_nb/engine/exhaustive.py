"""The chance source that runs a rule down every branch, to find exact answers."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from time import process_time
from typing import Any, NamedTuple

from .chance import Chance, Question
from .errors import DogfightError, TooLarge

Rule = Callable[[Chance], Any]

MOST_SECONDS = 1.5
DEEPEST = 2000


def _too_large() -> TooLarge:
    return TooLarge(
        "This question has too many branches to work out exactly. "
        "Estimate it instead, with .sample(10_000)."
    )


@dataclass(slots=True)
class Fork:
    """A question met on the way down, and the branch being followed."""

    question: Question
    branches: list[tuple[Any, int]]  # outcome, weight
    total: int
    taken: int = 0

    @classmethod
    def at(cls, question: Question) -> "Fork":
        groups: dict[Hashable, tuple[Any, int]] = {}
        weights = question.weights or [1] * len(question.outcomes)
        for outcome, weight in zip(question.outcomes, weights, strict=True):
            key = question.alike(outcome) if question.alike else outcome
            first, so_far = groups.get(key, (outcome, 0))
            groups[key] = first, so_far + weight
        return cls(question, list(groups.values()), sum(weights))


@dataclass(frozen=True, slots=True)
class LoopState:
    """A point that several paths reach, with the same future from each."""

    loop: Hashable
    state: Hashable


class Route(NamedTuple):
    """How to get to a loop state: the results on the way, and the loop passes begun."""

    results: tuple[Any, ...] = ()
    passes: int = 0


class _Reached(BaseException):  # Not an Exception, so that a user's rule cannot swallow it.
    def __init__(self, state: LoopState) -> None:
        self.state = state


class Exhaustive(Chance):
    """Follows `route`, then every path from there to an outcome or to the next loop state."""

    def __init__(self, route: Route) -> None:
        self._route = route
        self.forks: list[Fork] = []
        self._script = list(route.results)
        self._depth = self._passes = self._loops = 0

    def answer(self, question: Question) -> Any:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._script):
            if depth > DEEPEST:
                raise _too_large()
            fork = Fork.at(question)
            self.forks.append(fork)
            self._script.append(fork.branches[0][0])
        return self._script[depth]

    def loop(self) -> Callable[..., None]:
        # The results so far fix everything outside the loop.
        self._loops += 1
        this_loop = (tuple(self._script[: self._depth]), self._loops)

        def at(state: Hashable = None) -> None:
            self._passes += 1
            if self._passes > self._route.passes:
                raise _Reached(LoopState(this_loop, state))

        return at

    def route_here(self) -> Route:
        return Route(tuple(self._script), self._passes)

    def paths(self, rule: Rule) -> Iterator[Any]:
        """Each path's end. While it is being looked at, `forks` holds the way there."""
        forks, script = self.forks, self._script
        while True:
            self._depth = self._passes = self._loops = 0
            try:
                end = rule(self)
            except _Reached as reached:
                end = reached.state
            yield end
            while forks and forks[-1].taken + 1 == len(forks[-1].branches):
                forks.pop()
                script.pop()
            if not forks:
                return
            forks[-1].taken += 1
            script[-1] = forks[-1].branches[forks[-1].taken][0]


def weigh(rule: Rule, seconds: float = MOST_SECONDS) -> dict[Any, int | Fraction]:
    """The exact weight of each outcome of `rule`. Gives up after `seconds` of processor time."""
    deadline = process_time() + seconds
    steps: dict[LoopState | None, dict[Any, int]] = {}
    waiting: deque[tuple[LoopState | None, Route]] = deque([(None, Route())])
    found: set[LoopState] = set()
    while waiting:
        start, route = waiting.popleft()
        chance = Exhaustive(route)
        shares: dict[tuple[Any, int], int] = {}
        for end in chance.paths(rule):
            if process_time() > deadline:
                raise _too_large()
            ways = out_of = 1
            for fork in chance.forks:
                ways *= fork.branches[fork.taken][1]
                out_of *= fork.total
            shares[end, out_of] = shares.get((end, out_of), 0) + ways
            if type(end) is LoopState and end not in found:
                found.add(end)
                waiting.append((end, chance.route_here()))
        steps[start] = _on_one_scale(shares)
    return _solve(steps, deadline) if found else dict(steps[None])


def _on_one_scale(shares: dict[tuple[Any, int], int]) -> dict[Any, int]:
    scale = lcm(*{out_of for _, out_of in shares})
    weights: dict[Any, int] = {}
    for (end, out_of), ways in shares.items():
        weights[end] = weights.get(end, 0) + ways * (scale // out_of)
    return weights


def _solve(
    steps: dict[LoopState | None, dict[Any, int]], deadline: float
) -> dict[Any, int | Fraction]:
    """Remove the loop states one by one, sharing each one's weight among where it leads."""
    leads: dict[Any, dict[Any, int | Fraction]] = {at: dict(ends) for at, ends in steps.items()}
    comes_from: dict[Any, set[Any]] = {at: set() for at in steps if at is not None}
    for at, ends in steps.items():
        for end in ends.keys() & comes_from.keys():
            comes_from[end].add(at)
    for state in reversed(list(comes_from)):
        if process_time() > deadline:
            raise _too_large()
        onward = leads.pop(state)
        onward.pop(state, None)
        if not onward:
            raise DogfightError("This rule can loop for ever. Give every loop a way to end.")
        total = sum(onward.values())
        for source in comes_from[state] & leads.keys():
            share = Fraction(leads[source].pop(state), total)
            for end, weight in onward.items():
                leads[source][end] = leads[source].get(end, 0) + share * weight
                if end in comes_from:
                    comes_from[end].add(source)
    return leads[None]
