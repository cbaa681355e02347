"""A function's bytecode, made ready to run, and one call of it in progress."""

import dis
import inspect
import sys
from collections.abc import Callable, Mapping
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from ..source import instructions
from .pending import Unsupported

_NEWEST_PYTHON = 3, 15  # Raise it once the random programs pass on the next.
_IGNORED = {"RESUME", "NOP", "NOT_TAKEN", "PRECALL", "EXTENDED_ARG", "COPY_FREE_VARS", "KW_NAMES"}
_NO_NEXT = ("RETURN_VALUE", "RETURN_CONST", "JUMP_FORWARD", "JUMP_BACKWARD", "RAISE", "RERAISE")
_PAIRS = {
    "LOAD_FAST_LOAD_FAST": ("LOAD_FAST", "LOAD_FAST"),
    "LOAD_FAST_BORROW_LOAD_FAST_BORROW": ("LOAD_FAST", "LOAD_FAST"),
    "STORE_FAST_LOAD_FAST": ("STORE_FAST", "LOAD_FAST"),
    "STORE_FAST_STORE_FAST": ("STORE_FAST", "STORE_FAST"),
}


class NULL:
    """Fills an empty place on the stack."""


class Instruction(NamedTuple):
    name: str
    number: int  # the raw argument
    value: Any  # what it stands for: a name, a constant, or the place of a jump's target
    text: str = ""


class Program:
    """`live[place]` names the variables that can still be read from that instruction on."""

    def __init__(self, code: CodeType, handlers: Mapping[str, Callable[..., Any]]) -> None:
        if sys.version_info[:2] > _NEWEST_PYTHON or set(code.co_freevars) & set(code.co_varnames):
            raise Unsupported
        self.is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        self.steps: list[Instruction] = []
        self.name = code.co_name
        self.lines: list[int | None] = []
        self._jumps: list[int] = []
        self._decode(code)
        if self.is_generator and any(step.name == "PUSH_EXC_INFO" for step in self.steps):
            raise Unsupported  # Python runs its `finally` when it is dropped.
        self.handlers = [handlers.get(step.name, _unsupported) for step in self.steps]
        self.live = self._liveness()

    def _decode(self, code: CodeType) -> None:
        steps, places, keywords = self.steps, {}, ()
        for each in instructions(code):
            places[each.offset] = len(steps)
            if each.opname == "KW_NAMES":
                keywords = code.co_consts[each.arg or 0]
            elif each.opname == "CALL":
                steps.append(Instruction("CALL", each.arg or 0, keywords))
                keywords = ()
            elif each.opname in _PAIRS:
                steps += map(Instruction, _PAIRS[each.opname], (0, 0), each.argval)
            elif each.opname not in _IGNORED:
                self._jumps += [len(steps)] * (each.opcode in dis.hasjrel)
                steps.append(Instruction(each.opname, each.arg or 0, each.argval, each.argrepr))
            self.lines += [getattr(each.positions, "lineno", None)] * (len(steps) - len(self.lines))
        for place in self._jumps:
            steps[place] = steps[place]._replace(value=places[steps[place].value])

    def _liveness(self) -> list[tuple[str, ...]]:
        live: list[frozenset[str]] = [frozenset()] * (len(self.steps) + 1)
        before, jumps = None, set(self._jumps)
        while live != before:
            before = live[:]
            for place, step in reversed(list(enumerate(self.steps))):
                names = frozenset() if step.name.startswith(_NO_NEXT) else live[place + 1]
                if place in jumps:
                    names |= live[step.value]
                if step.name == "STORE_FAST":
                    names -= {step.value}
                elif dis.opmap[step.name] in _VARIABLE_USERS:
                    names |= {step.value}
                live[place] = names
        for place in jumps:
            if self.steps[place].name == "FOR_ITER":  # It runs again when its generator ends.
                live[place + 1] |= live[place]
        return [tuple(sorted(names)) for names in live]


_VARIABLE_USERS = {*dis.haslocal, *dis.hasfree}


def _unsupported(*_: object) -> None:
    raise Unsupported


class Frame:
    """A call in progress. A generator is its own frame, which Python's code can iterate over."""

    __slots__ = ("finished", "globals", "locals", "place", "program", "runner", "stack")

    def __init__(
        self, program: Program, globals: dict[str, Any], runner: Callable[["Frame"], Any]
    ) -> None:
        self.program, self.globals, self.runner = program, globals, runner
        self.locals: dict[str, Any] = {}
        self.stack: list[Any] = []
        self.place, self.finished = 0, False

    def __iter__(self) -> "Frame":
        return self

    def __next__(self) -> Any:
        return self.runner(self)

    def settle(self, settled: Callable[[Any], Any]) -> None:
        self.stack[:] = map(settled, self.stack)
        for name in self.program.live[self.place]:
            if name in self.locals:
                self.locals[name] = settled(self.locals[name])


def bound(function: FunctionType, arguments: list[Any], keywords: dict[str, Any]) -> dict[str, Any]:
    """The variables with which a call begins."""
    code, defaults = function.__code__, function.__defaults__ or ()
    missing = code.co_argcount - len(arguments)
    unusual = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    if keywords or unusual or code.co_kwonlyargcount or not 0 <= missing <= len(defaults):
        call = inspect.signature(function, follow_wrapped=False).bind(*arguments, **keywords)
        call.apply_defaults()
        variables = dict(call.arguments)
    else:
        values = (*arguments, *defaults[len(defaults) - missing :])
        variables = dict(zip(code.co_varnames, values, strict=False))
    variables.update(zip(code.co_freevars, function.__closure__ or (), strict=True))
    return variables
