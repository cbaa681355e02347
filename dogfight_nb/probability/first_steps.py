"""A tree too large to grow whole, grown a step at a time as it is looked at."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, suppress
from typing import Any, NoReturn

from dogfight_nb.common.errors import DogfightError

from .budget import Budget, too_large
from .chance import Chance, RuledOut
from .exhaustive import Rule
from .forks import Fork
from .interpreter.search import state_after
from .outcomes import as_outcome
from .replay import Proved, Replay
from .solving import LoopState, NoOutcome
from .tree import DEEPEST, Branch, End, Node, Split, Tree, members_of

_FEW_STATES = 30
_NARROW = 13  # branches
_MOST_RUNS_TO_JOIN = 1200


class _Met(BaseException):
    def __init__(self, node: Fork | End) -> None:
        self.node = node


class _Script(Replay):
    """Follows some picks, and stops at the fork that comes after them."""

    loop = Chance.loop
    RanOut = _Met

    def begin(self, picks: list[Any]) -> "_Script":
        self._script, self._depth, self._budget, self.ruled_out = picks, 0, Budget(), False
        return self

    @property
    def depth(self) -> int:
        """How many of the picks have been used."""
        return self._depth

    def _fork(self, fork: Fork) -> NoReturn:
        raise _Met(fork)

    def reach_the_tail(self) -> NoReturn:
        raise _Met(End(NoOutcome.UNFOLLOWED))


class FirstSteps(Tree):
    """Branches are joined where the interpreter finds that they come to the same state."""

    def __init__(
        self, rule: Rule, guarded: Callable[[], AbstractContextManager[Rule]], proved: Proved
    ) -> None:
        super().__init__()
        self._rule, self._guarded = rule, guarded
        self._script = _Script(rule, Budget(), proved)
        self._state_after = state_after(rule, self._script) if proved.knows_states else None
        self._states: dict[Hashable, LoopState] = {}
        self._runs = 0
        self._skipped_a_join = False
        self.is_whole = self._runs_out() and not self._skipped_a_join
        if self.is_whole:
            try:
                self.chances(self.part(None), Budget())
            except DogfightError:  # A loop with no way out has steps, but no outcomes.
                self.is_whole = False

    def _runs_out(self) -> bool:
        """A rule that never ends for certain can still have only a few states."""
        self.part(None)
        while len(self._states) <= _FEW_STATES:
            if not (
                ungrown := [state for state in self._states.values() if state not in self._parts]
            ):
                return True
            self.part(ungrown[0])
        return False

    def part(self, state: LoopState | None) -> Node:
        if state is None:
            return self._parts.get(None) or self._parts.setdefault(None, self._node([]))
        if state not in self._parts:
            if len(picks := state.way_back) > DEEPEST:
                raise too_large()
            node: Fork | Node = self._after(picks)
            if isinstance(fork := node, Fork):
                paths = [[*picks, pick] for pick in fork.picks]
                # To join branches takes a run of each, which is too slow for many wide steps.
                joins = len(paths) <= _NARROW or self._runs + len(paths) <= _MOST_RUNS_TO_JOIN
                self._runs += len(paths) * joins
                self._skipped_a_join |= not joins
                onward = (self._node(path) if joins else LoopState(None, path) for path in paths)
                branches = map(Branch, members_of(fork), fork.weights, onward)
                node = Split(fork.node, fork.total, list(branches))
                node.join([branch.then for branch in node.branches])
            self._parts[state] = node  # type: ignore[assignment]
        return self._parts[state]

    def _after(self, picks: list[Any]) -> Fork | End:
        with self._guarded() as rule, suppress(RuledOut):
            try:
                node: Fork | End = End(as_outcome(rule(self._script.begin(picks))))
            except _Met as met:
                node = met.node
        return End(NoOutcome.RULED_OUT) if self._script.ruled_out else node

    def _node(self, picks: list[Any]) -> Node:
        if isinstance(end := self._after(picks), End):
            return end
        self._script.begin(picks)
        state = self._state_after(picks) if self._state_after else None
        future = state or (tuple(picks), "unlike any other")
        return self._states.setdefault(future, LoopState(None, picks))
