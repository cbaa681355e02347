"""Finds every state that a function can come to, and the exact chance of each step between them.

A state is a snapshot of the machine at a fork. Paths that come to the same one are followed once.
"""

import gc
import linecache
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from math import lcm
from typing import Any, NamedTuple

from dogfight_nb.common.errors import TooLarge

from ..budget import Budget, too_large
from ..exhaustive import Rule
from ..solving import Found, LoopState, NoOutcome, explore, solve, whole_weights
from . import prelude
from .bytecode import Loop
from .chance_calls import AtAChanceCall
from .counts import Count, Reads
from .instructions import link
from .machine import Arrived, Finished, Machine
from .operators import CHANCE
from .pending import DrawnCard, Pending, Throw, Undecided
from .sites import ChangesOutside, Detail, Restart, Unsupported
from .snapshots import Snapshot
from .values import Value, strict

_MOST_BITS_IN_A_TOTAL = 2000
_LONGEST_FIRST_PATH = 60
_MOST_NAMED_STATES = 3000


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Pause the collector, which would take as long as the search to look over all its states."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Named(LoopState):
    """A state at which the program has called `at(value)`."""

    __slots__ = ()


class _Situation:
    """A snapshot without its counts, and what each branch from it is known to do."""

    __slots__ = ("branches", "kind", "name", "snapshot", "states")

    def __init__(self, kind: type[LoopState], name: Any, snapshot: Snapshot) -> None:
        self.kind = kind
        self.name = name
        self.snapshot = snapshot
        self.states: dict[tuple[int, ...], LoopState] = {}  # by their counts
        self.branches: list[_Branch] | None = None


class _Step(NamedTuple):
    """Where a run ended, in terms of the counts that it began with."""

    to: Any  # a situation, or an end
    counts: list[tuple[int, int]]  # each is the count in a slot (or 0, for slot -1) plus an offset
    below: list[tuple[int, int]]  # It holds only while the counts in these slots are under limits.
    out_of: int


class _Branch(NamedTuple):
    cases: tuple[int, ...] | None
    ways: int
    steps: dict[tuple[int, ...], dict[tuple[int, ...], _Step]]  # by the slots read and their values


class Search:
    """One search of one function's states."""

    def __init__(self, rule: Rule, budget: Budget) -> None:
        self._rule = rule
        self.machine = Machine(link, budget)
        self.out_of = 1  # a total that plain counting would give, such as 36 for two dice
        self._situations: dict[Hashable, _Situation] = {}
        self._loops: set[Loop] = set()  # those that the last fork was in
        self._turns_cards_over = False  # whether a look at a card of a small deck tells all of it
        self._latest: LoopState | None = None
        self._questions: set[tuple[Any, tuple[int, ...]]] = set()  # a deck's values, and a subset

    def steps(self, search_limit: Callable[[float], float] | None = None) -> Found:
        """Return the ways from each state to the next.

        Raises:
            Unsupported: If the function uses something outside the closed world.
            ChangesOutside: If it changes something that it did not make.
            TooLarge: If the budget runs out.
        """
        return self._until_nothing_is_learnt(lambda: self._all_steps(search_limit))

    def _all_steps(self, search_limit: Callable[[float], float] | None) -> Found:
        # One path is followed to its end first, since a lesson learnt early wastes least.
        rows: Found = {}
        state = None
        while len(rows) < _LONGEST_FIRST_PATH:
            ends = rows[state] = self._leads(state)
            onward = [end for end in ends if type(end) is LoopState and end not in rows]
            if not onward:
                break
            state = max(onward, key=ends.__getitem__)
        return explore(
            lambda at: rows.get(at) or self._leads(at), self.machine.budget, search_limit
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
                with _no_garbage_collection():
                    return find()
            except Restart:
                machine.budget.spend(2000)
                machine.hides_no_card = True
                for site in machine.sites.values():
                    site.begin_again()
                self._drop_situations()
                self._questions, self.out_of = set(), 1

    @contextmanager
    def without_garbage_collection(self) -> Iterator[None]:
        """Keep the collector away from the states while they are used, and free them afterwards."""
        with _no_garbage_collection():
            try:
                yield
            finally:
                self._drop_situations()

    def _drop_situations(self) -> None:
        """Break their cycles, so that they are freed without the collector."""
        for situation in self._situations.values():
            situation.states, situation.branches = {}, None
        self._situations = {}

    def where(self) -> str:
        """Return the user's line that the machine is at, as the start of a sentence."""
        if self._latest and not self.machine.where():
            self.machine.budget.lift()
            self._restore(self._latest, Reads())
        found = self.machine.where() or self.machine.last_return
        if found is None:
            return "At its start"
        code, line = found
        text = linecache.getline(code.co_filename, line).strip()
        name = code.co_qualname.replace(".<locals>", "").split(".")
        named = next((part for part in reversed(name) if "<" not in part), "the function")
        return f"At line {line} of {named}" + (f", `{text}`" if text else "")

    def _begin(self) -> None:
        machine = self.machine
        machine.frames, machine.picked, self._loops = [], None, set()
        machine.run_prelude(prelude.start, machine.boundary.load(self._rule), CHANCE)

    def _leads(self, state: LoopState | None) -> dict[Any, int]:
        """Return the ways from a state, or from the start, to each state or end that is next."""
        try:
            if state is None:
                self._begin()
                return {self._end_of(self._run(Reads()), (), 1): 1}
            if type(state.way_back) is dict:
                return state.way_back
            situation, counts, total = state.way_back
            self._latest = state
            ends: dict[Any, int] = {}
            for branch in situation.branches or self._branches(state):
                end = self._end_of(self._step(state, branch), counts, total)
                ends[end] = ends.get(end, 0) + branch.ways
            self.machine.budget.spend(90 + 18 * len(situation.branches))
            return ends
        except TooLarge:
            raise
        except Exception as error:  # The function may catch it, so only a real run can tell.
            raise Unsupported(error) from None

    def _restore(self, state: LoopState, reads: Reads) -> Value:
        """Put the machine in a state, and return the value that it forks on, if any."""
        machine, (situation, counts, _) = self.machine, state.way_back
        restored = machine.snapshots.restore(situation.snapshot, counts, reads)
        subject, machine.picked, *machine.frames = restored
        return subject

    def _branches(self, state: LoopState) -> list[_Branch]:
        subject = self._restore(state, Reads())
        if subject is None:
            branches = [_Branch(None, 1, {})]
        elif type(subject) is Pending:
            branches = [_Branch(cases, ways, {}) for cases, ways in self._cases_of(subject)]
        else:
            raise Unsupported("a value that cannot be decided")
        state.way_back[0].branches = branches
        return branches

    def _cases_of(self, subject: Pending) -> list[tuple[tuple[int, ...], int]]:
        """Split a value's cases as little as is needed, unless that has tangled a small deck."""
        source = subject.source
        if type(source) is DrawnCard and source.deck.is_small:
            if self._turns_cards_over:
                return source.single_cases()
            if source.deck.is_tangled:
                self._turns_cards_over = True
                raise Restart
        return subject.branches()

    def _step(self, state: LoopState, branch: _Branch) -> _Step:
        """Run a branch, unless an earlier run read nothing that is different now."""
        counts = state.way_back[1]
        for slots, steps in branch.steps.items():
            step = steps.get(tuple([counts[slot] for slot in slots]) if slots else ())
            if step and not (step.below and any(counts[at] >= limit for at, limit in step.below)):
                return step
        subject = self._restore(state, reads := Reads())
        self._loops = self.machine.loops_in_progress() - self.machine.forking
        if branch.cases:
            if type(source := subject.source) is DrawnCard:
                kinds = tuple(source.kinds[case] for case in branch.cases)
                self._questions.add((source.deck.values, kinds))
            subject.narrow(branch.cases)
        step = self._run(reads)
        slots = tuple(sorted(reads.slots))
        branch.steps.setdefault(slots, {})[tuple([counts[slot] for slot in slots])] = step
        return step

    def _run(self, reads: Reads) -> _Step:
        """Run on to the next fork, named state or end."""
        machine = self.machine
        machine.out_of = 1
        machine.budget.spent += 200
        try:
            machine.run()
        except Undecided as stop:
            return self._stop_at(LoopState, None, stop.pending, reads)
        except Arrived as stop:
            return self._stop_at(Named, stop.name, None, reads)
        except Finished as stop:
            end = stop.end
        if type(end) is Pending and type(end.source) is not Throw:
            machine.frames[-1].place -= 1  # A card is decided by forking, and then returned again.
            return self._stop_at(LoopState, None, end, reads)
        if type(end) is Pending:
            machine.budget.spend(25 * len(end.column.values))
            ends: dict[Any, int] = {}
            for value, ways in zip(end.column.values, end.source.ways, strict=True):
                ends[value] = ends.get(value, 0) + ways
            end = LoopState(None, ends)
        return _Step(end, [], list(reads.below.items()), machine.out_of)

    def _stop_at(self, kind: type[LoopState], name: Any, subject: Value, reads: Reads) -> _Step:
        machine = self.machine
        if self._loops:
            machine.forking |= self._loops & machine.loops_in_progress()
        snapshot, counts = machine.snapshots.save([subject, machine.picked, *machine.frames])
        new = _Situation(kind, name, snapshot)
        situation = self._situations.setdefault((snapshot, strict(name)), new)
        terms = [
            (count.slot, count.offset) if isinstance(count, Count) else (-1, count.value)
            for count in counts
        ]
        return _Step(situation, terms, list(reads.below.items()), machine.out_of)

    def _end_of(self, step: _Step, counts: tuple[int, ...], total: int) -> Any:
        """Return the state or end that a step leads to. The path so far had `total` ways in all."""
        situation = step.to
        if type(situation) is not _Situation:
            if total and self.out_of.bit_length() < _MOST_BITS_IN_A_TOTAL:
                self.out_of = lcm(self.out_of, total * step.out_of)
            return situation
        after = tuple([more if slot < 0 else counts[slot] + more for slot, more in step.counts])
        state = situation.states.get(after)
        if state is None:
            total = total * step.out_of if total.bit_length() < _MOST_BITS_IN_A_TOTAL else 0
            state = situation.kind(situation.name, (situation, after, total))
            situation.states[after] = state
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
            card: numbers.setdefault(tuple(its_answers), len(numbers))
            for card, its_answers in answers.items()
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
                snapshot, counts = machine.snapshots.save(list(machine.frames))
                return snapshot, tuple(count.value for count in counts), tuple(picks[stop.depth :])
        except (Unsupported, Restart, ChangesOutside, Undecided, Finished, Exception):
            pass
        return None

    return state
