"""Runs frames from one snapshot to the next, and decides how each call is made."""

import builtins
import itertools
import math
import sys
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from operator import length_hint
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType
from typing import Any, NoReturn

from dogfight_nb.common.errors import DogfightError

from ..budget import Budget
from ..chance import IN_THE_TAIL, Chance, ChanceNode
from ..forks import PLAIN
from ..source import is_library
from . import folds
from .frames import Frame, Program, bound
from .pending import Pending, Throw, Undecided, Unsupported, case_by_case, combined, settled
from .snapshots import NoSnapshot, Outside, Thaw, freeze

_STEPS_AN_INSTRUCTION, _STEPS_A_SAVED_VALUE = 25, 80
_WORTH_A_SNAPSHOT = 10_000  # steps that every branch of a fork would otherwise repeat
_DEEPEST_CALL = 900

_PURE = {abs, bool, int, float, str, round, min, max, pow, Fraction, *folds.PURE}
_PURE |= {math.sqrt, math.floor, math.ceil, math.gcd, math.comb, math.factorial}
_ONLY_MOVE_ITEMS = {len, list, tuple, iter, reversed, enumerate, zip}
_KEEP_ITEMS = (list, tuple, next)
_READ_THE_CALLER = {locals, globals, vars, dir, eval, exec, super, sys._getframe, builtins.id}
_PLAIN_OR_PENDING = PLAIN | {Pending}
_CAN_WAIT = {"roll", "total", "toss", "choose"}


class Paused(BaseException):
    def __init__(self, snapshot: Hashable) -> None:
        self.snapshot = snapshot


class _Deferring(Chance):
    """Answers with a value that waits, where the outcomes are numbers or words."""

    def __init__(self, source: Chance) -> None:
        self._source = source

    def outcome_of(self, node: ChanceNode) -> Any:
        outcomes = node.outcomes
        plain = type(outcomes) is range or PLAIN.issuperset(map(type, outcomes))
        if not plain or outcomes[-1] is IN_THE_TAIL:
            return self._source.outcome_of(node)
        self._last = Pending(Throw(node.weights or [1] * len(outcomes)), outcomes)
        return outcomes[0] if node.kind == "coin" or len(outcomes) == 1 else self._last

    def toss(self, *arguments: Any, **keywords: Any) -> Any:
        super().toss(*arguments, **keywords)
        return Pending(self._last.throw, [each == "heads" for each in self._last.values]).simplest()

    def reach_the_tail(self) -> NoReturn:
        self._source.reach_the_tail()


class Machine:
    """`chance` settles the forks, and `has_forked` tells whether it has since the last snapshot.

    An operand in `never_combined` is rolled at once, as is every one if it is not `combining`.
    Unless `dice_wait`, every die is, and the run pauses before the next.
    """

    def __init__(
        self,
        handlers: dict[str, Callable[..., Any]],
        chance: Chance,
        has_forked: Callable[[], bool],
        budget: Budget,
    ) -> None:
        self.chance, self.budget, self._has_forked = chance, budget, has_forked
        self.outside = Outside()
        self.outside[id(chance)] = chance
        self.frames: list[Frame] = []
        self.never_combined: set[Hashable] = set()
        self.dice_wait = self.combining = True
        self._handlers, self._deferring = handlers, _Deferring(chance)
        self._programs: dict[int, tuple[CodeType, Program]] = {}
        self._inside_python = 0  # how many of Python's own calls are waiting for a generator
        self._resumed_at = 0.0

    # Running

    def resume(self, rule: Callable[..., Any], snapshot: Any) -> Any:
        """Run from a snapshot or the start, until `Paused` or an outcome, which may be pending."""
        self._inside_python, self._resumed_at = 0, self.budget.spent
        if snapshot:
            self.frames = Thaw(self.outside, self._next_of).all(snapshot)
        else:
            self.frames = [self._frame(folds.start, [self.outside.add(rule), self.chance], {})]
        outcome = self._run(1)
        self.outside.check()
        return outcome

    def _run(self, depth: int) -> Any:
        """Until the frame at that depth gives a value."""
        frames, budget, self._floor = self.frames, self.budget, depth
        while len(frames) >= depth:
            frame = frames[-1]
            place, program = frame.place, frame.program
            frame.place = place + 1
            budget.spent += _STEPS_AN_INSTRUCTION  # and is checked at each jump back, or call
            try:
                program.handlers[place](self, frame, frame.stack, program.steps[place])
            except Undecided as stop:
                frame.place = place
                self._fork(stop.pending)
        return self._result

    def _fork(self, pending: Pending) -> None:
        if self.budget.spent - self._resumed_at > _WORTH_A_SNAPSHOT:
            self._pause()
        values, ways = pending.cases()
        self.budget.spend(300 + 12 * len(pending.values))
        pending.narrow(
            values[self.chance.outcome_of(ChanceNode("choice", "", range(len(ways)), ways))]
        )

    def _next_of(self, generator: Frame) -> Any:
        """For Python's own code, which is iterating over one of the rule's generators."""
        if not generator.finished:
            floor, self._inside_python = self._floor, self._inside_python + 1
            self.enter(generator)
            try:
                item = self._run(len(self.frames))
            except DogfightError:
                raise
            except Exception:
                raise Unsupported from None
            self._floor, self._inside_python = floor, self._inside_python - 1
            if not generator.finished:
                return item
        raise StopIteration

    def enter(self, frame: Frame) -> None:
        if len(self.frames) > _DEEPEST_CALL or frame in self.frames:
            raise Unsupported
        self.frames.append(frame)

    def leave(self, value: Any, finished: bool) -> None:
        """Return or yield."""
        if len(self.frames) == self._floor:
            is_the_outcome = self._floor == 1 and type(value) is Pending
            self._result = value if is_the_outcome else self.settled(value)
        elif finished and self.frames[-1].program.is_generator:
            self.frames[-2].place -= 1  # Its `for` asks again, and finds it finished.
        else:
            self.frames[-2].stack.append(value)
        self.frames.pop().finished = finished

    def paths_may_join(self) -> None:
        self.budget.spend(0)
        if self.dice_wait and self._has_forked():
            self._pause()

    def _pause_before_this_call(self) -> None:
        self.frames[-1].place -= 1
        self._pause()
        self.frames[-1].place += 1

    def _pause(self) -> None:
        if self._inside_python:
            return
        self.outside.check()
        try:
            snapshot, size = freeze(self.frames, self.outside)
        except (NoSnapshot, RecursionError):
            self.budget.spend(3000)
        else:
            self.budget.spend(600 + size * _STEPS_A_SAVED_VALUE + self.outside.size // 4)
            raise Paused(snapshot)

    # Values

    def settled(self, value: Any) -> Any:
        if type(value) in PLAIN:
            return value
        seen: set[int] = set()
        value = settled(value, self.outside, seen)
        self.budget.spent += 30 + 100 * len(seen)
        return value

    def apply(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """A function that changes nothing, if its arguments are numbers or words."""
        if PLAIN.issuperset(map(type, arguments)):
            return function(*arguments)
        if _PLAIN_OR_PENDING.issuperset(map(type, arguments)):
            return self.apply_by_cases(function, arguments)
        return function(*map(self.settled, arguments))

    def apply_by_cases(self, function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
        arguments = [each.simplest() if type(each) is Pending else each for each in arguments]
        waiting = [each for each in arguments if type(each) is Pending]
        if not waiting:
            return function(*arguments)
        if len(waiting) == 1 or all(each.throw is waiting[0].throw for each in waiting):
            self.budget.spend(60 + 8 * len(waiting[0].values))
            return case_by_case(function, arguments, waiting[0])
        site = tuple([(frame.program, frame.place) for frame in self.frames])
        for number, each in reversed(list(enumerate(waiting))):
            if not self.combining or len(arguments) > 2 or (site, number) in self.never_combined:
                raise Undecided(each)
        one, other = waiting
        self.budget.spend(400)
        return combined(function, one, other, site, self.budget)

    # Calls

    def _frame(self, function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Frame:
        code = function.__code__
        if id(code) not in self._programs:
            self._programs[id(code)] = code, Program(code, self._handlers)
        frame = Frame(self._programs[id(code)][1], function.__globals__, self._next_of)
        frame.locals = bound(function, arguments, keywords)
        return frame

    def call(
        self, taken: int, function: Any, arguments: list[Any], keywords: dict[str, Any]
    ) -> None:
        """Replace the top of the stack with a call's result, or enter the function."""
        stack = self.frames[-1].stack
        if type(function) is MethodType and function.__self__ is self.chance:
            if not self.dice_wait and self._has_forked():
                self._pause_before_this_call()
            stack[-taken:] = [self._ask(function, arguments, keywords)]
            return
        function, arguments, keywords = self._unwrapped(function, arguments, keywords)
        if type(function) is not FunctionType or function in folds.PURE or not _is_read(function):
            stack[-taken:] = [self._call_python(function, arguments, keywords)]
        elif (frame := self._frame(function, arguments, keywords)).program.is_generator:
            stack[-taken:] = [frame]
        else:
            del stack[-taken:]
            self.enter(frame)
            self.paths_may_join()

    def _unwrapped(
        self, function: Any, arguments: list[Any], keywords: dict[str, Any]
    ) -> tuple[Any, list[Any], dict[str, Any]]:
        """The same call, as one of a function that the interpreter can see into if possible."""
        kind = type(function)
        if kind is partial:
            return function.func, [*function.args, *arguments], function.keywords | keywords
        if kind is MethodType and _is_read(function.__func__):
            return function.__func__, [function.__self__, *arguments], keywords
        if kind is BuiltinFunctionType and function.__name__ == "count" and not keywords:
            if holds_pending(function.__self__):
                return folds.count, [function.__self__, *arguments], {}
        elif function is itertools.count and not keywords and set(map(type, arguments)) <= {int}:
            first, step = arguments + [0, 1][len(arguments) :]
            return iter, [range(first, first + step * 10**9, step)], {}
        elif kind in (BuiltinFunctionType, FunctionType, type) and function in folds.FOLDS:
            fold, known = folds.FOLDS[function]
            if function in (max, min) and len(arguments) > 2:
                arguments = [tuple(arguments)]
            items = arguments[0] if arguments else None
            is_pair = function in (max, min) and len(arguments) == 2
            unseen = type(items) is Frame or (holds_pending(items) and function not in _KEEP_ITEMS)
            if unseen and not is_pair and known.issuperset(keywords):
                return fold, [items, *arguments[1:]], keywords
        return function, arguments, keywords

    def _call_python(self, function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        kind, owner = type(function), getattr(function, "__self__", None)
        self.budget.spend(100)
        if kind in (BuiltinFunctionType, FunctionType, type) or function is Fraction:
            if function in _READ_THE_CALLER:
                raise Unsupported
            if function in _PURE and not keywords:
                return self.apply(function, *arguments)
            moves = function in _ONLY_MOVE_ITEMS and {list, tuple, range, int}.issuperset(
                map(type, (*arguments, *keywords.values()))
            )
            appends = type(owner) is list and function.__name__ == "append"
            if moves or (appends and id(owner) not in self.outside):
                return function(*arguments, **keywords)
        arguments, keywords = self._all_settled(arguments, keywords)
        return self.settled(function)(*arguments, **keywords)

    def _ask(self, method: MethodType, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        """A call of the chance source."""
        arguments, keywords = self._all_settled(arguments, keywords)
        name = method.__name__
        waits = name in _CAN_WAIT and self.dice_wait and not self._inside_python
        self.budget.spend(100 + 10 * sum(map(length_hint, arguments)))
        return (getattr(self._deferring, name) if waits else method)(*arguments, **keywords)

    def _all_settled(
        self, arguments: list[Any], keywords: dict[str, Any]
    ) -> tuple[list[Any], dict[str, Any]]:
        named = {name: self.settled(each) for name, each in keywords.items()} if keywords else {}
        return list(map(self.settled, arguments)), named


def _is_read(function: Any) -> bool:
    """Whether the interpreter runs a function itself: the teacher's, and its own folds."""
    module = function.__globals__.get("__name__") if type(function) is FunctionType else "builtins"
    return module == folds.__name__ or not is_library(module)


def holds_pending(items: Any) -> bool:
    return type(items) in (list, tuple) and Pending in map(type, items)
