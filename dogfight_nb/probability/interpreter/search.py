"""Finds every state that a function can come to, and the exact chance of each step between them.

A state is a snapshot of the machine at a fork. Paths that come to the same one are followed once.
"""

import linecache
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from math import inf, lcm
from typing import Any

from dogfight_nb.common.errors import TooLarge

from ..budget import Budget, too_large
from ..exhaustive import Rule
from ..solving import Found, LoopState, NoOutcome, explore, solve, whole_weights
from . import prelude
from .bytecode import Loop
from .chance_calls import AtAChanceCall
from .instructions import link
from .machine import Arrived, Finished, Machine
from .operators import CHANCE
from .pending import DrawnCard, Pending, Throw, Undecided
from .sites import ChangesOutside, Detail, Restart, Unsupported
from .values import strict

_MOST_BITS_IN_A_TOTAL = 4000
_MOST_NAMED_STATES = 3000


class Named(LoopState):
    """A state at which the program has called `at(value)`."""

    __slots__ = ()


class Search:
    """One search of one function's states."""

    def __init__(self, rule: Rule, budget: Budget) -> None:
        self._rule = rule
        self.machine = Machine(link, budget)
        self.out_of = 1  # a total that plain counting would give, such as 36 for two dice
        self._states: dict[Hashable, LoopState] = {}
        self._loops: set[Loop] = set()  # those that the last fork was in
        self._totals: dict[LoopState, int] = {}
        self._questions: set[tuple[Any, tuple[int, ...]]] = set()  # a deck's values, and a subset

    def steps(self, patience: Callable[[float], float] | None = None) -> Found:
        """Return the ways from each state to the next.

        Raises:
            Unsupported: If the function uses something outside the closed world.
            ChangesOutside: If it changes something that it did not make.
            TooLarge: If the budget runs out.
        """
        return self._until_nothing_is_learnt(
            lambda: explore(self._leads, self.machine.budget, patience)
        )

    def steps_between_named_states(self) -> Found:
        """Return the ways from each state at which `at` is called to the next, or to an end."""
        self.machine.stops_at_named_states = True
        return self._until_nothing_is_learnt(self._named_steps)

    def _named_steps(self) -> Found:
        budget, leads = self.machine.budget, cache(self._leads)
        found: Found = {}
        waiting: list[LoopState | None] = [None]
        for start in waiting:
            if start not in found:
                # `explore` takes a named state for an end, since it is of another class.
                steps = explore(lambda state, start=start: leads(state or start), budget)  # type: ignore[misc]
                found[start] = whole_weights(solve(steps, budget))
                waiting += [end for end in found[start] if type(end) is Named]
                if len(found) > _MOST_NAMED_STATES or NoOutcome.UNFOLLOWED in found[start]:
                    raise too_large()
        return found

    def _until_nothing_is_learnt(self, find: Callable[[], Found]) -> Found:
        machine = self.machine
        while True:
            try:
                return find()
            except Restart:
                machine.budget.spend(2000)
                for site in machine.sites.values():
                    site.begin_again()
                self._states, self._totals, self._questions, self.out_of = {}, {}, set(), 1

    def where(self) -> str:
        """Return the user's line that the machine is at, as the start of a sentence."""
        if self._states and not self.machine.where():
            self.machine.budget.steps = inf
            self._restore(next(reversed(self._states.values())))
        found = self.machine.where()
        if found is None:
            return "At its end"
        code, line = found[0].code, found[1]
        text = linecache.getline(code.co_filename, line).strip()
        name = code.co_qualname.replace(".<locals>", "").split(".")
        named = next((part for part in reversed(name) if "<" not in part), "the function")
        return f"At line {line} of {named}" + (f", `{text}`" if text else "")

    def _begin(self) -> None:
        machine = self.machine
        machine.frames, machine.picked, self._loops = [], None, set()
        machine.run_prelude(prelude.start, machine.boundary.load(self._rule), CHANCE)

    @contextmanager
    def _errors_stop_it(self) -> Iterator[None]:
        try:
            yield
        except TooLarge:
            raise
        except Exception as error:  # The function may catch it, so only a real run can tell.
            raise Unsupported(error) from None

    def _leads(self, state: LoopState | None) -> dict[Any, int]:
        with self._errors_stop_it():
            if state is None:
                self._begin()
                return {self._next_stop(1): 1}
            if type(state.way_back) is dict:
                return state.way_back
            subject, total = self._restore(state), self._totals[state]
            if subject is None:
                return {self._next_stop(total): 1}
            if type(subject := subject.simplest()) is not Pending:
                raise Unsupported("a value that cannot be decided")
            self._loops = self.machine.loops_in_progress() - self.machine.forking
            ends: dict[Any, int] = {}
            for number, (cases, ways) in enumerate(subject.branches()):
                if number:
                    subject = self._restore(state)
                if type(source := subject.source) is DrawnCard:
                    kinds = tuple(source.kinds[case] for case in cases)
                    self._questions.add((source.deck.values, kinds))
                subject.narrow(cases)
                end = self._next_stop(total)
                ends[end] = ends.get(end, 0) + ways
            return ends

    def _restore(self, state: LoopState) -> Any:
        machine = self.machine
        subject, machine.picked, *machine.frames = machine.snapshots.restore(state.way_back)
        return subject

    def _next_stop(self, total: int) -> Any:
        """Run on to a state or an end. `total` counts the ways that the path has had so far."""
        machine = self.machine
        machine.out_of = total
        try:
            machine.run()
        except Undecided as stop:
            return self._state(LoopState, None, stop.pending)
        except Arrived as stop:
            return self._state(Named, stop.name, None)
        except Finished as stop:
            end = stop.end
        if type(end) is Pending and type(end.source) is not Throw:
            machine.frames[-1].place -= 1  # A card is decided by forking, and then returned again.
            return self._state(LoopState, None, end)
        if machine.out_of and self.out_of.bit_length() < _MOST_BITS_IN_A_TOTAL:
            self.out_of = lcm(self.out_of, machine.out_of)
        if type(end) is not Pending:
            return end
        machine.budget.spend(25 * len(end.column.values))
        ends: dict[Any, int] = {}
        for value, ways in zip(end.column.values, end.source.ways, strict=True):
            ends[value] = ends.get(value, 0) + ways
        return LoopState(None, ends)

    def _state(self, kind: type[LoopState], name: Any, subject: Pending | None) -> LoopState:
        machine = self.machine
        if self._loops:
            machine.forking |= self._loops & machine.loops_in_progress()
        snapshot = machine.snapshots.save([subject, machine.picked, *machine.frames])
        new = kind(name, snapshot)
        state = self._states.setdefault((snapshot, strict(name)), new)
        if state is new:
            is_small = machine.out_of.bit_length() < _MOST_BITS_IN_A_TOTAL
            self._totals[state] = machine.out_of if is_small else 0
        return state

    # What a finished search has proved, which lets a tree be drawn with fewer branches

    def kinds_of_card(self) -> dict[Hashable, int] | None:
        """Return a number for each card, equal for those that the function never tells apart."""
        machine = self.machine
        if not machine.hides_no_card:
            return None
        answers: dict[Hashable, list[Any]] = {}
        for values in machine.cards:
            for value in values.values:
                answers.setdefault(strict(value), []).append(values)
        questions = self._questions.union(*(site.questions for site in machine.sites.values()))
        for number, (values, kinds) in enumerate(questions):
            for kind in kinds:
                answers[strict(values.values[kind])].append(number)
        numbers: dict[Hashable, int] = {}
        return {
            card: numbers.setdefault(tuple(each), len(numbers)) for card, each in answers.items()
        }

    def ignores_order_of_hands(self) -> bool:
        """Return whether the order in which a hand is dealt can never matter."""
        machine = self.machine
        return machine.hides_no_card and all(
            site.detail is not Detail.ORDERED for site in machine.hands
        )


def state_after(rule: Rule, script: Any) -> Callable[[list[Any]], Hashable | None]:
    """Return a function that tells which paths through a tree are in the same state.

    It takes the picks that `script`, a real chance source, is about to follow. It returns a value
    that is equal only for equal states, or None if the interpreter cannot tell.
    """
    machine = Machine(link, Budget())
    machine.script = script

    def state(picks: list[Any]) -> Hashable | None:
        machine.frames, machine.picked = [], None
        try:
            machine.run_prelude(prelude.start, machine.boundary.load(rule), CHANCE)
            try:
                machine.run()
            except AtAChanceCall as stop:
                return machine.snapshots.save(list(machine.frames)), tuple(picks[stop.depth :])
        except (Unsupported, Restart, ChangesOutside, Undecided, Finished, Exception):
            pass
        return None

    return state
