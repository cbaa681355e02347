"""A user's own function, which may hold any mistake, and the two ways to answer it exactly.

The interpreter is tried first. What it cannot follow is replayed down every branch, once it is
proved to depend on nothing but its dice. docs/internals/exactness.md has the argument.
"""

import platform
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain
from math import isnan
from time import process_time
from types import FunctionType, MethodType
from typing import Any

from dogfight_nb.common.errors import DogfightError, TooLarge

from .budget import Budget
from .chance import Chance
from .distribution import Distribution
from .exhaustive import Rule, unusable
from .first_steps import FirstSteps
from .guard import Guard
from .interpreter.bytecode import knows_this_python
from .interpreter.search import Search
from .interpreter.sites import ByAddress, ChangesOutside, Unsupported
from .isolation import ADVICE_ON_ADDRESSES, Isolation, NotIsolated, changes_outside
from .outcomes import Outcome, has_natural_order, require_floats_apart
from .replay import Proved, Replay
from .sizes import LONGEST, Oversized
from .solving import Found, NoOutcome, explore, weights_of
from .source import SourceScan
from .tree import Tree
from .word_order import ends_of_steps, ends_of_tree, in_order_met

Weights = Mapping[Outcome, int | Fraction]

STEPS_TO_INTERPRET = 38_000_000
STEPS_TO_REPLAY = 40_000_000
_COST_OF_TRACING = 4  # times as long
_SPARE_STEPS_TO_SOLVE = 6_000_000  # as well as those that the search has left
_STEPS_TO_LIST = 40_000_000
_SHARE_CARRIED_OVER = 0.88  # of the interpreter's steps, which the next method must do without
_STEPS_IN_A_LONG_RUN = 10_000_000  # with no fork
MOST_SECONDS = 20  # of processor time, for one question
_STEPS_WORTH_REMEMBERING = 300_000
_STEPS_TO_GROW_A_TREE = 8_000_000
_MOST_LEAVES = 100_000  # in a tree that is worth trying to grow whole
_MOST_LEAVES_UNGROUPED = 3000
_CANNOT_WAIT = (
    "An experiment is run thousands of times, so it cannot wait. Take {}() out of {{}}. "
    "An argument with a default, such as sides=6, can be changed in the lab."
)


def distribution_of(
    weights: Mapping[Outcome, Any], assumption: str = "", order: Sequence[Outcome] = ()
) -> Distribution:
    """Make a distribution. What is ruled out is dropped, and what was not followed is the tail."""
    kept = {end: ways for end, ways in weights.items() if type(end) is not NoOutcome}
    if not kept:
        raise DogfightError(
            "The condition never holds.", "Check that some trial can meet every given()."
        )
    if list(kept) == [None]:
        raise DogfightError("The function gives nothing back. End it with `return` and a result.")
    require_floats_apart(kept)
    unfollowed = weights.get(NoOutcome.UNFOLLOWED, 0)
    tail = unfollowed and Fraction(unfollowed) / (unfollowed + sum(kept.values()))
    return Distribution(kept, assumption, order, tail)


class _Obstacle(Exception):
    """The interpreter has no answer. The argument says why, for the user."""


class UserFunction:
    """Runs and solves a user's function."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._has_returned = False
        self._has_a_long_loop = False
        self._deadline = 0.0
        self._spent = 0.0  # on the latest answer
        self._remembered: tuple[Isolation, Weights] | None = None

    @cached_property
    def _source(self) -> SourceScan:
        return SourceScan(self.rule)

    @property
    def _is_traced(self) -> bool:
        return self._source.may_not_end or self._has_a_long_loop

    @property
    def _unproved(self) -> Proved:
        """What replay may assume when the interpreter has proved nothing."""
        return Proved(joins_equal_items=not self._source.compares_identities)

    def _budget(self, steps: float) -> Budget:
        return Budget(steps, self._deadline)

    def _new_search(self) -> Search:
        """Start the clock for a question, and return the search that it begins with."""
        self._deadline = process_time() + MOST_SECONDS
        return Search(self.rule, self._budget(STEPS_TO_INTERPRET))

    @contextmanager
    def guarded(self) -> Iterator[Rule]:
        """Give the rule, traced if its code has a way not to return. Tracing is slow."""
        if not self._source.is_current:  # A helper's cell has been run again.
            del self._source
        waits = {at: _CANNOT_WAIT.format(name) for at, name in self._source.waits.items()}
        if waits or self._is_traced:
            with Guard(waits) as guard:
                yield partial(guard.run, self._trial)
        else:
            yield self._trial if self._has_returned else self._first_trial

    @property
    def _trial(self) -> Rule:
        return self._with_real_lists if self._source.needs_real_lists else self.rule

    def _with_real_lists(self, chance: Chance) -> Outcome:
        was_lazy, chance.shuffles_lazily = chance.shuffles_lazily, False
        try:
            return self.rule(chance)
        finally:
            chance.shuffles_lazily = was_lazy

    def _first_trial(self, chance: Chance) -> Any:
        """Trace the first trial, since a `for` that is too long is most often so from the start."""
        if self._has_returned:
            return self._trial(chance)
        with Guard() as guard:
            outcome = guard.run(self._trial, chance)
        self._has_returned = True
        return outcome

    def weights(self) -> Weights:
        """Return the exact weight of each end. A slow answer is kept until a global is edited."""
        if remembered := self._remembered:
            with suppress(NotIsolated):
                remembered[0].check()
                return remembered[1]
        weights, self._remembered = self._worked_out(), None
        if _steps_to_list(weights) > _STEPS_TO_LIST:
            raise _too_large("Its answer is too long. Round the result, or return less of it.")
        if self._spent > _STEPS_WORTH_REMEMBERING:
            with suppress(NotIsolated):
                self._remembered = Isolation(self.rule), weights
        return weights

    def _worked_out(self) -> Weights:
        vars(self).pop("_source", None)  # A helper function may have been edited too.
        try:
            return self.interpreted()
        except _Obstacle as obstacle:
            why = str(obstacle)
        # A `while` that was too much for the interpreter is unlikely to have a last branch.
        is_hopeless = self._spent > STEPS_TO_INTERPRET / 2 and self._source.may_not_end
        left = STEPS_TO_REPLAY - _SHARE_CARRIED_OVER * min(self._spent, STEPS_TO_INTERPRET)
        self._spent = STEPS_TO_REPLAY
        slowdown = (_COST_OF_TRACING if self._is_traced else 1) * (3 if is_hopeless else 1)
        budget = self._budget(left / slowdown)
        isolation = self._isolation()
        isolation.require_repeatable_sets()
        with suppress(TooLarge, RecursionError), self._isolated(budget, isolation) as rule:
            return weights_of(explore(Replay(rule, budget, self._unproved).leads, budget), budget)
        raise _too_large(why)

    def tree(self) -> Tree:
        """Return the whole tree if it is small enough, and otherwise its first steps."""
        search = self._new_search()
        proved = None
        may_be_small = True
        knows_states = False
        why = ""
        try:
            with self._obstacles(search):
                steps = search.steps(self._search_limit)
        except _Obstacle as obstacle:
            why = str(obstacle)
            self._isolation().require_repeatable_sets()
        else:
            knows_states = True
            has_cards = bool(search.machine.cards)
            may_be_small = has_cards or 0 < search.out_of <= _MOST_LEAVES
            if not any(NoOutcome.UNFOLLOWED in ends for ends in steps.values()):
                is_large = not 0 < search.out_of <= _MOST_LEAVES_UNGROUPED
                proved = Proved(search.kinds_of_card(), search.ignores_order_of_hands(), is_large)
        isolation = self._isolation()
        proved = proved or self._unproved
        if may_be_small:
            budget = self._budget(_STEPS_TO_GROW_A_TREE)
            with suppress(TooLarge, RecursionError), self._isolated(budget, isolation) as rule:
                return Tree().grown(Replay(rule, budget, proved))
        isolated = partial(self._isolated, None, isolation)
        proved = proved._replace(groups_unasked=True, knows_states=knows_states)
        try:
            tree = FirstSteps(self.rule, isolated, proved)
            tree.unfolded()
        except TooLarge:
            raise _too_large(why) from None
        return tree

    def chain_steps(self) -> Found:
        """Return the ways between the states at which the function calls `at`."""
        search = self._new_search()
        try:
            with self._obstacles(search):
                return search.steps_between_named_states()
        except _Obstacle as obstacle:
            budget = self._budget(_STEPS_TO_GROW_A_TREE)
            with suppress(TooLarge, RecursionError), self._isolated(budget) as rule:
                Replay(rule, budget).leads(None)  # to meet any real error
            raise TooLarge(
                f"This loop's chain cannot be worked out. {obstacle}",
                "Leave any count of its passes out of the function: the chain's mean_steps() and "
                "after() tell of those.",
            ) from None

    # Following each state once

    def interpreted(self) -> Weights:
        """Return the weights as the interpreter finds them."""
        search = self._new_search()
        to_solve = None
        try:
            with search.without_garbage_collection(), self._obstacles(search):
                steps = search.steps(self._search_limit)
                spare = STEPS_TO_INTERPRET - search.machine.budget.spent
                to_solve = self._budget(_SPARE_STEPS_TO_SOLVE + max(0, spare) * 0.75)
                weights = weights_of(steps, to_solve, forward=True)
                weights = self._in_order(weights, steps, search.machine.budget.spent)
                steps.clear()
        finally:
            self._spent = search.machine.budget.spent + (to_solve.spent if to_solve else 0)
        total = sum(weights.values())
        if NoOutcome.UNFOLLOWED in weights or total == search.out_of:
            return weights
        # Show the counts out of the total that plain counting gives, such as 36 for two dice.
        scale = Fraction(search.out_of) / total
        return {end: ways * scale for end, ways in weights.items()}

    def _in_order(self, weights: Weights, steps: Found, spent: float) -> Weights:
        """Put words in the order in which replay would have met them."""
        if has_natural_order([end for end in weights if type(end) is not NoOutcome]):
            return weights
        # The search has proved that a run changes nothing, and that it costs less than `spent`.
        runs = 0 if self._source.may_not_end else int(STEPS_TO_INTERPRET / spent)
        return in_order_met(weights, chain(ends_of_tree(self._trial, runs), ends_of_steps(steps)))

    @contextmanager
    def _obstacles(self, search: Search) -> Iterator[None]:
        if not knows_this_python():
            python = f"{platform.python_implementation()} {platform.python_version()}"
            raise _Obstacle(
                f"The cause is {python}, on which this release answers only small questions. "
                "Upgrade dogfight-nb, or use an older Python."
            )
        try:
            yield
        except ChangesOutside:
            raise changes_outside(search.where()) from None
        except ByAddress as stop:
            raise TooLarge(
                f"{search.where()}, it uses {stop}, which depends on where Python keeps them, "
                "and so may differ from one trial to the next.",
                ADVICE_ON_ADDRESSES,
            ) from None
        except Unsupported as stop:
            if isinstance(cause := stop.args[0], Exception):
                error = _error_in_words(cause)
                what = f"some trials raise {error}. Test for that with `if`, not `try`."
            else:
                what = f"it uses {cause}. Only a small question can."
            raise _Obstacle(f"{search.where()}, {what}") from None
        except Oversized:  # A real run would go on to make the value.
            raise TooLarge(
                "This question makes a value that is too large to work with exactly.",
                f"{search.where()}, it needs more than {LONGEST:,} items, letters or binary "
                "digits. Use smaller numbers, or put a limit on the turns.",
            ) from None
        except TooLarge:
            machine = search.machine
            in_this_run = min(machine.budget.spent, STEPS_TO_INTERPRET) - machine.run_began_at
            self._has_a_long_loop = in_this_run > _STEPS_IN_A_LONG_RUN
            raise _Obstacle(
                f"{search.where()}, there are too many different situations to follow. Use fewer "
                "dice, cards or turns, or keep running totals in place of a list of results."
            ) from None

    def _search_limit(self, spent: float) -> float:
        """Say how long to look for the last branch, once only a tail is left."""
        if self._source.may_not_end:
            return spent + min(0.3 * spent, 2_000_000) + 300_000
        return 2 * spent + 6_000_000  # With no `while`, there is likely to be one.

    # Following every branch

    def _isolation(self) -> Isolation:
        for (_, line), name in self._source.waits.items():
            raise DogfightError(_CANNOT_WAIT.format(name).format(self._source.waiters[line]))
        isolation = Isolation(self.rule)
        # The scan alone may miss some code. This misses none, or it would have refused.
        self._source.include(isolation.reachable)
        return isolation

    @contextmanager
    def _isolated(
        self, budget: Budget | None, isolation: Isolation | None = None
    ) -> Iterator[Rule]:
        """Give the rule, guarded, with a check after each run that it has changed nothing."""
        surroundings = isolation or self._isolation()
        with self.guarded() as rule:

            def checked(chance: Chance) -> Any:
                surroundings.before_a_run()
                if budget:
                    budget.spend(surroundings.size + 100 * self._is_traced)
                    budget.check()
                try:
                    return _countable(rule(chance))
                finally:
                    surroundings.check()

            yield checked


def _error_in_words(error: Exception) -> str:
    try:
        return repr(error)
    except Unsupported:  # It holds one of the interpreter's objects, which has no text.
        return type(error).__name__


def _steps_to_list(weights: Weights) -> float:
    """Return about how long it takes to round each float, and to reduce each chance."""
    digits = max(ways.numerator.bit_length() for ways in weights.values())
    floats = sum(type(end) is float for end in weights)
    return 800 * floats + len(weights) * digits**2 / 300_000


def _countable(outcome: Outcome) -> Any:
    """Refuse an outcome that is not equal to itself in another run, such as nan or a generator."""
    for part in outcome if isinstance(outcome, tuple | frozenset) else ():
        _countable(part)
    if isinstance(outcome, float) and isnan(outcome):
        raise DogfightError("The function gave nan, which cannot be counted. Return a number.")
    if isinstance(outcome, Iterator | MethodType | FunctionType):
        raise unusable(outcome)
    return outcome


def _too_large(why: str) -> TooLarge:
    return TooLarge(
        "This question has too many branches to work out exactly.",
        f"{why} You can still estimate it, with .sample(10_000).".strip(),
    )
