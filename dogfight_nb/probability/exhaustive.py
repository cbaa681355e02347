"""The chance source that runs a rule down every branch, to find exact answers."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any, TypeVar

from dogfight_nb.common.errors import DogfightError, quoted

from .budget import Budget, too_large
from .chance import Chance, Question

T = TypeVar("T")
Rule = Callable[[Chance], Any]

DEEPEST = 2000
_MOST_RUN_ON = 8  # new loop states in one run; with no limit, the routes to them grow roundabout
_NOT_RUN = object()


def unusable(outcome: object) -> DogfightError:
    return DogfightError(
        f"The rule gave {quoted(outcome)}, which cannot be counted. "
        "Return a number, a word, True or False, or a tuple of them."
    )


class Fork:
    """A question met on the way down, and the branch being followed."""

    __slots__ = ("before", "out_of", "question", "results", "taken", "total", "weights")

    def __init__(self, question: Question, parent: "Fork | None") -> None:
        outcomes, alike = question.outcomes, question.alike
        weights = question.weights or [1] * len(outcomes)
        self.question, self.total, self.taken = question, sum(weights), 0
        if alike or (type(outcomes) is not range and len(set(outcomes)) < len(outcomes)):
            first: dict[Hashable, Any] = {}
            shares: dict[Hashable, int] = {}
            keys = map(alike, outcomes) if alike else outcomes
            for key, outcome, weight in zip(keys, outcomes, weights, strict=True):
                if key in shares:
                    shares[key] += weight
                else:
                    first[key], shares[key] = outcome, weight
            outcomes, weights = list(first.values()), list(shares.values())
        self.results: Sequence[Any] = outcomes  # one for each branch
        self.weights: Sequence[int] = weights
        # The path to here has `before` ways. With this step, they are out of `out_of`.
        self.before: int = parent.before * parent.weights[parent.taken] if parent else 1
        self.out_of: int = parent.out_of * self.total if parent else self.total


class LoopState:
    """A point that several paths reach, with the same future from each."""

    __slots__ = ("value",)

    def __init__(self, value: Hashable) -> None:
        self.value = value


class Route:
    """A path from the start or a loop state: the results on the way there, and then its own."""

    __slots__ = ("end", "forks", "passes", "script", "start")

    def __init__(self, start: LoopState | None, script: list[Any], passes: int) -> None:
        self.start, self.script = start, script
        self.passes = passes  # of loops, up to its start
        self.forks: list[Fork] = []
        self.end: Any = _NOT_RUN


class _Reached(BaseException):  # Not an Exception, so that a user's rule cannot swallow it.
    pass


class Exhaustive(Chance):
    """Runs a rule along every path from the start, or a loop state, to the next or to an end."""

    def __init__(self, rule: Rule, budget: Budget) -> None:
        self.forks: list[Fork] = []  # the way to the end being looked at
        self._rule, self._budget = rule, budget
        self._states: dict[Hashable, LoopState] = {}
        self._route = Route(None, [], 0)  # the one that the rule is running down
        self._waiting = deque([self._route])
        self._script = self._route.script
        self._depth = self._passes = self._loops = self._run_on = 0

    def answer(self, question: Question) -> Any:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._script):
            if depth > DEEPEST:
                raise too_large()
            self._budget.check()
            forks = self._route.forks
            fork = Fork(question, forks[-1] if forks else None)
            forks.append(fork)
            self._script.append(fork.results[0])
        return self._script[depth]

    # Most calls only go over old ground, and need no Question.

    def roll(self, sides: int = 6, why: str = "") -> int:
        depth = self._depth
        if depth == len(self._script):
            return super().roll(sides, why)
        self._depth = depth + 1
        face: int = self._script[depth]
        return face

    def draw(self, pile: list[T], why: str = "", alike: Callable[[T], Hashable] | None = None) -> T:
        depth = self._depth
        if depth == len(self._script):
            return super().draw(pile, why, alike)
        self._depth = depth + 1
        drawn: T = self._script[depth]
        pile.remove(drawn)
        return drawn

    def loop(self) -> Callable[..., None]:
        # The results so far fix everything outside the loop.
        self._loops += 1
        this_loop = (tuple(self._script[: self._depth]), self._loops)

        def at(state: Hashable = None) -> None:
            self._passes += 1
            if self._passes > self._route.passes:
                self._arrive((this_loop, state))

        return at

    def _arrive(self, key: tuple[Hashable, Hashable]) -> None:
        """End a path at a loop state. To save coming back, run on down a new one's first path."""
        try:
            known = self._states.get(key)
        except TypeError:
            raise DogfightError(
                "A loop's state cannot hold a list, set or dict. Give numbers, words or tuples."
            ) from None
        if known:
            self._route.end = known
            raise _Reached
        self._route.end = self._states[key] = state = LoopState(key[1])
        onward = Route(state, self._script[:], self._passes)
        self._waiting.append(onward)
        self._run_on += 1
        if self._run_on > _MOST_RUN_ON:
            raise _Reached
        self._route, self._script = onward, onward.script

    def starts(self) -> Iterator[LoopState | None]:
        """None for the start, then each loop state as it is found. Use up `ends` for each."""
        while self._waiting:
            self._route = self._waiting.popleft()
            self.forks = self._route.forks
            yield self._route.start

    def ends(self) -> Iterator[Any]:
        """Where each path from the current start leads: an outcome, or a loop state."""
        route, rule, check = self._route, self._rule, self._budget.check
        forks, script = route.forks, route.script
        while True:
            if route.end is _NOT_RUN:
                check()
                self._route, self._script = route, script
                self._depth = self._passes = self._loops = self._run_on = 0
                try:  # noqa: SIM105 (`suppress` is slow)
                    self._route.end = rule(self)  # By now it may be a later route.
                except _Reached:
                    pass
            yield route.end
            route.end = _NOT_RUN
            while forks:
                fork = forks[-1]
                fork.taken += 1
                if fork.taken < len(fork.results):
                    script[-1] = fork.results[fork.taken]
                    break
                forks.pop()
                script.pop()
            else:
                return


def transitions(rule: Rule, budget: Budget) -> dict[LoopState | None, dict[Any, int]]:
    """The ways from the start (None) and from each loop state, to a loop state or an outcome."""
    chance = Exhaustive(rule, budget)
    steps: dict[LoopState | None, dict[Any, int]] = {}
    for start in chance.starts():
        shares: dict[tuple[Any, int], int] = {}
        forks = chance.forks
        for end in chance.ends():
            if forks:
                last = forks[-1]
                key, ways = (end, last.out_of), last.before * last.weights[last.taken]
            else:
                key, ways = (end, 1), 1
            try:
                shares[key] = shares.get(key, 0) + ways
            except TypeError:
                raise unusable(end) from None
        steps[start] = _on_one_scale(shares)
    return steps


def weigh(rule: Rule, budget: Budget | None = None) -> Mapping[Any, int | Fraction]:
    """The exact weight of each outcome of `rule`. Gives up when the budget is spent."""
    budget = budget or Budget()
    steps = transitions(rule, budget)
    if len(steps) == 1:
        return steps[None]
    weights, later = solve(steps, budget), [steps[state] for state in steps if state]
    if any(type(end) is LoopState for ends in later for end in ends):
        return weights
    # Where paths only join, the counts stay unreduced: 63 of 216.
    scale = lcm(*(sum(ends.values()) for ends in later))
    return {outcome: weight * scale for outcome, weight in weights.items()}


def _on_one_scale(shares: dict[tuple[Any, int], int]) -> dict[Any, int]:
    scale = lcm(*{out_of for _, out_of in shares})
    weights: dict[Any, int] = {}
    for (end, out_of), ways in shares.items():
        weights[end] = weights.get(end, 0) + ways * (scale // out_of)
    return weights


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


def solve(
    steps: Mapping[LoopState | None, Mapping[Any, int | Fraction]], budget: Budget
) -> dict[Any, Fraction]:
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
            budget.check()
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
