"""The chance source that runs a rule down every branch, to find exact answers."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from math import inf
from typing import Any, NoReturn, TypeVar

from dogfight_nb.common.errors import DogfightError, quoted

from .arguments import read_pile, take_out
from .budget import Budget
from .chance import Alike, Chance, ChanceNode, RuledOut, dice_node
from .forks import Fork, fork_of, fork_of_hands
from .guard import Guard
from .solving import LoopState, NoOutcome, explore, on_one_scale, weights_of

T = TypeVar("T")
Rule = Callable[[Chance], Any]

DEEPEST = 2000
_MOST_RUN_ON = 8  # new loop states in one run; with no limit, the routes to them grow roundabout
_RUNS_A_COUNT = 251  # Counting a run's lines is slow, so one run stands for the next few.
_NOT_RUN = object()


def unusable(outcome: object) -> DogfightError:
    return DogfightError(
        f"The rule gave {quoted(outcome)}, which cannot be counted. "
        "Return a number, a word, True or False, or a tuple of them."
    )


def state_named(values: tuple[Any, ...]) -> Hashable:
    """What `at(...)` was given, as one value."""
    state = values if len(values) > 1 else values[0] if values else None
    try:
        hash(state)
    except TypeError:
        raise DogfightError(
            "A loop's state cannot hold a list, set or dict. Give numbers, words or tuples."
        ) from None
    return state


class Route:
    """A path from the start or a loop state: the picks on the way there, and then its own."""

    __slots__ = ("end", "forks", "passes", "script")

    def __init__(self, script: list[Any], passes: int = 0) -> None:
        self.script = script
        self.passes = passes  # of loops, up to its start
        self.forks: list[Fork] = []
        self.end: Any = _NOT_RUN


class _Reached(BaseException):  # Not an Exception, so that only a bare `except:` swallows it.
    pass


class Exhaustive(Chance):
    """Runs a rule along every path from the start, or a loop state, to the next or to an end."""

    shuffles_lazily = True

    def __init__(self, rule: Rule, budget: Budget) -> None:
        self._rule, self._budget = rule, budget
        self._price = 100  # the steps that a run costs, until one has been counted
        self._states: dict[Hashable, LoopState] = {}
        self._route = Route([])  # the one that the rule is running down
        self._script = self._route.script
        self._depth = self._passes = self._loops = self._run_on = self._runs = 0
        self._stopped = False

    def _fork_of(self, node: ChanceNode) -> Fork:
        return fork_of(node)

    def _fork_of_hands(self, node: ChanceNode, count: int) -> Fork:
        return fork_of_hands(node, count, self._budget)

    def _after_a_run(self, forks: list[Fork]) -> None:
        """Take note of a path that has been run. A subclass may give up here."""

    def _fork(self, fork: Fork) -> None:
        if self._stopped:
            raise _Reached
        self._budget.spend(len(fork.picks) if self._depth <= DEEPEST else inf)
        if forks := self._route.forks:
            fork.follows(forks[-1])
        forks.append(fork)
        self._script.append(fork.picks[0])

    def place(self, node: ChanceNode) -> int:
        depth = self._depth
        if depth == len(self._script):
            self._fork(self._fork_of(node))
        self._depth = depth + 1
        place: int = self._script[depth]
        return place

    def outcome_of(self, node: ChanceNode) -> Any:
        return node.outcomes[self.place(node)]

    def hand(self, pile: list[T], count: int, why: str, alike: Alike[T]) -> list[T]:
        items = read_pile(pile)
        if self._depth == len(self._script):
            node = ChanceNode("hand", why, items, None, alike)
            self._fork(self._fork_of_hands(node, count))
        self._depth += 1
        places = sorted(self._script[self._depth - 1], reverse=True)
        return [take_out(pile, items, place) for place in places]

    # Most calls only go over old ground, and need no ChanceNode.

    def roll(self, sides: int = 6, why: str = "") -> int:
        depth = self._depth
        if depth == len(self._script):
            self._fork(fork_of(dice_node(1, sides, why)))
        self._depth = depth + 1
        place: int = self._script[depth]
        return place + 1

    def draw(self, pile: list[T], why: str = "", alike: Alike[T] = None) -> T:
        depth = self._depth
        if depth == len(self._script) or type(pile) is not list:
            return super().draw(pile, why, alike)
        self._depth = depth + 1
        return pile.pop(self._script[depth])

    # Ends

    def _stop(self, end: Any) -> NoReturn:
        if not self._stopped:
            self._route.end, self._stopped = NoOutcome.RULED_OUT if self.ruled_out else end, True
        raise _Reached

    def reach_the_tail(self) -> NoReturn:
        self._stop(NoOutcome.UNFOLLOWED)

    def loop(self) -> Callable[..., None]:
        # The picks so far fix everything outside the loop.
        self._loops += 1
        this_loop = (tuple(self._script[: self._depth]), self._loops)

        def at(*state: Any) -> None:
            self._passes += 1
            if self._passes > self._route.passes:
                self._arrive(this_loop, state_named(state))

        return at

    def _arrive(self, loop: Hashable, value: Hashable) -> None:
        """End a path at a loop state. To save coming back, run on down a new one's first path."""
        if self._stopped or self.ruled_out or (loop, value) in self._states:
            self._stop(self._states.get((loop, value)))
        onward = Route(self._script[:], self._passes)
        self._route.end = self._states[loop, value] = LoopState(value, onward)
        self._run_on += 1
        if self._run_on > _MOST_RUN_ON:
            self._stop(self._route.end)
        self._route, self._script = onward, onward.script

    # Walking

    def _run_and_count(self) -> Any:
        with Guard(libraries_too=True) as guard:
            try:
                return guard.run(self._rule, self)
            finally:
                self._price = guard.steps + 10

    def paths(self, start: LoopState | None) -> Iterator[tuple[list[Fork], Any]]:
        """The forks on each path from a state, and where it leads: an outcome, or another state."""
        route = start.way_back if start else Route([])
        forks, script, rule, budget = route.forks, route.script, self._rule, self._budget
        while True:
            if route.end is _NOT_RUN:
                self._route, self._script = route, script
                self._stopped = self.ruled_out = False
                self._depth = self._passes = self._loops = self._run_on = 0
                self._runs += 1
                try:
                    end = rule(self) if self._runs % _RUNS_A_COUNT else self._run_and_count()
                except (_Reached, RuledOut):
                    end = None
                if not self._stopped:  # By now it may be on a later route.
                    self._route.end = NoOutcome.RULED_OUT if self.ruled_out else end
                budget.spend(self._price)
                self._after_a_run(forks)
            yield forks, route.end
            route.end = _NOT_RUN
            while forks:
                fork = forks[-1]
                fork.taken += 1
                if fork.taken < len(fork.picks):
                    script[-1] = fork.picks[fork.taken]
                    break
                forks.pop()
                script.pop()
            else:
                return

    def leads(self, start: LoopState | None) -> dict[Any, int]:
        """The ways from a state to each place that it leads to."""
        shares: dict[tuple[Any, int], int] = {}
        for forks, end in self.paths(start):
            if forks:
                last = forks[-1]
                key, ways = (end, last.out_of), last.before * last.weights[last.taken]
            else:
                key, ways = (end, 1), 1
            try:
                before = shares.get(key, 0)
            except TypeError:
                raise unusable(end) from None
            shares[key] = before + ways
        return on_one_scale(shares)[0]


def weigh(rule: Rule, budget: Budget | None = None) -> Mapping[Any, int | Fraction]:
    """The exact weight of each outcome of a game's rule. Gives up when the budget is spent."""
    budget = budget or Budget()
    return weights_of(explore(Exhaustive(rule, budget).leads, budget), budget)
