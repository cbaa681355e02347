"""The chance source that runs a rule down every branch, to find exact answers."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple, TypeVar

from .budget import Budget, too_large
from .chance import Chance, Question
from .errors import DogfightError, quoted

T = TypeVar("T")
Rule = Callable[[Chance], Any]

DEEPEST = 2000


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

    __slots__ = ()


class Route(NamedTuple):
    """How to get to a loop state: the results on the way, and the loop passes begun."""

    results: tuple[Any, ...] = ()
    passes: int = 0


class _Reached(BaseException):  # Not an Exception, so that a user's rule cannot swallow it.
    pass


class Exhaustive(Chance):
    """Runs a rule along every path from the start, or a loop state, to the next or to an end."""

    def __init__(self, rule: Rule, budget: Budget) -> None:
        self.forks: list[Fork] = []  # the way to the end being looked at
        self._rule, self._budget = rule, budget
        self._states: dict[Hashable, LoopState] = {}
        self._waiting: deque[tuple[LoopState | None, Route]] = deque([(None, Route())])
        self._script: list[Any] = []
        self._depth = self._passes = self._passes_allowed = self._loops = 0

    def answer(self, question: Question) -> Any:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._script):
            if depth > DEEPEST:
                raise too_large()
            self._budget.check()
            fork = Fork(question, self.forks[-1] if self.forks else None)
            self.forks.append(fork)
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
            if self._passes > self._passes_allowed:
                raise _Reached((this_loop, state))

        return at

    def starts(self) -> Iterator[LoopState | None]:
        """None for the start, then each loop state as it is found. Use up `ends` for each."""
        while self._waiting:
            start, route = self._waiting.popleft()
            self._script, self._passes_allowed = list(route.results), route.passes
            yield start

    def ends(self) -> Iterator[Any]:
        """Where each path from the current start leads: an outcome, or a loop state."""
        forks, script, rule, check = self.forks, self._script, self._rule, self._budget.check
        while True:
            check()
            self._depth = self._passes = self._loops = 0
            try:
                end = rule(self)
            except _Reached as reached:
                end = self._state(reached.args[0])
            yield end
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

    def _state(self, key: Hashable) -> LoopState:
        try:
            return self._states.get(key) or self._found(key)
        except TypeError:
            raise DogfightError(
                "A loop's state cannot hold a list, set or dict. Give numbers, words or tuples."
            ) from None

    def _found(self, key: Hashable) -> LoopState:
        state = self._states[key] = LoopState()
        self._waiting.append((state, Route(tuple(self._script), self._passes)))
        return state


def weigh(rule: Rule, budget: Budget | None = None) -> dict[Any, int | Fraction]:
    """The exact weight of each outcome of `rule`. Gives up when the budget is spent."""
    budget = budget or Budget()
    chance = Exhaustive(rule, budget)
    forks = chance.forks
    steps: dict[LoopState | None, dict[Any, int]] = {}
    for start in chance.starts():
        shares: dict[tuple[Any, int], int] = {}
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
    return solve(steps, budget)


def _on_one_scale(shares: dict[tuple[Any, int], int]) -> dict[Any, int]:
    scale = lcm(*{out_of for _, out_of in shares})
    weights: dict[Any, int] = {}
    for (end, out_of), ways in shares.items():
        weights[end] = weights.get(end, 0) + ways * (scale // out_of)
    return weights


def solve(
    steps: Mapping[LoopState | None, Mapping[Any, int | Fraction]], budget: Budget
) -> dict[Any, int | Fraction]:
    """The weights of the outcomes from None, given where it and each loop state lead.

    Removes the loop states one by one, sharing each one's weight among where it leads.
    """
    leads: dict[Any, dict[Any, int | Fraction]] = {at: dict(ends) for at, ends in steps.items()}
    comes_from: dict[Any, dict[Any, None]] = {at: {} for at in steps if at is not None}
    for at, ends in steps.items():
        for end in ends:
            if type(end) is LoopState:
                comes_from[end][at] = None
    for state in reversed(list(comes_from)):
        onward = leads.pop(state)
        onward.pop(state, None)
        if not onward:
            raise DogfightError("This rule can loop for ever. Give every loop a way to end.")
        total = sum(onward.values())
        for source in comes_from[state]:
            if source not in leads:
                continue
            budget.check()
            share = Fraction(leads[source].pop(state), total)
            for end, weight in onward.items():
                leads[source][end] = leads[source].get(end, 0) + share * weight
                if type(end) is LoopState:
                    comes_from[end][source] = None
    return leads[None]
