"""Reads a function's bytecode into one form for every Python from 3.11, and finds its loops."""

import dis
import inspect
import sys
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from .sites import Unsupported
from .values import Token

NEWEST_PYTHON = 3, 15  # Raise it once the random programs pass on the next.

_IGNORED = {"RESUME", "NOP", "NOT_TAKEN", "PRECALL", "EXTENDED_ARG", "COPY_FREE_VARS", "KW_NAMES"}
_RETURNS = "RETURN_VALUE", "RETURN_CONST"
_NO_NEXT = *_RETURNS, "JUMP", "RAISE_VARARGS", "RERAISE"
_SYNONYMS = {
    "LOAD_FAST_CHECK": "LOAD_FAST",
    "LOAD_FAST_BORROW": "LOAD_FAST",
    "LOAD_CLOSURE": "LOAD_FAST",
    "LOAD_SMALL_INT": "LOAD_CONST",
    "JUMP_FORWARD": "JUMP",
    "JUMP_BACKWARD": "JUMP",
    "JUMP_BACKWARD_NO_INTERRUPT": "JUMP",
}
_PAIRS = {
    "LOAD_FAST_LOAD_FAST": ("LOAD_FAST", "LOAD_FAST"),
    "LOAD_FAST_BORROW_LOAD_FAST_BORROW": ("LOAD_FAST", "LOAD_FAST"),
    "STORE_FAST_LOAD_FAST": ("STORE_FAST", "LOAD_FAST"),
    "STORE_FAST_STORE_FAST": ("STORE_FAST", "STORE_FAST"),
}
_USES_A_VARIABLE = {
    *("LOAD_FAST", "STORE_FAST", "DELETE_FAST", "LOAD_FAST_AND_CLEAR"),
    *("MAKE_CELL", "LOAD_DEREF", "STORE_DEREF"),
}


def knows_this_python() -> bool:
    """Return whether the interpreter has been tested with this Python's bytecode."""
    return sys.implementation.name == "cpython" and sys.version_info[:2] <= NEWEST_PYTHON


class Instruction(NamedTuple):
    name: str
    number: int  # the raw argument
    value: Any  # what it stands for: a name, a constant, a variable's index or a jump's target
    text: str = ""
    line: int = 0
    jumps: bool = False


@dataclass(eq=False)
class Loop:
    """The instructions from `start` to `end`, which may be run again."""

    start: int
    end: int
    is_for: bool
    carried: tuple[int, ...] = ()  # the variables that one pass sets and a later one may read
    takes_any_order: bool = False  # whether it carries nothing, and never stops early
    variable: int | None = None  # the one that takes each item, if there is just one


class Program(Token):
    """A code object, decoded. `live[place]` has the variables that can still be read there."""

    def __init__(self, code: CodeType) -> None:
        if set(code.co_freevars) & set(code.co_varnames):
            raise Unsupported("one name for two variables")
        if code.co_flags & (inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
            raise Unsupported("`async`")
        self.code = code
        self.is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        self.names = list(dict.fromkeys(code.co_varnames + code.co_cellvars + code.co_freevars))
        self.steps = self._with_loops_marked(self._decoded())
        if self.is_generator and any(step.name == "PUSH_EXC_INFO" for step in self.steps):
            raise Unsupported("`try` in a generator")  # Python runs `finally` when it is dropped.
        self.live = self._liveness()
        self.loops = self._loops()
        self.increments = self._increments()
        self.counters = {self.steps[place].value for place in self.increments}
        self.handlers: list[tuple[Any, Any]] = []  # filled in by the machine

    def _decoded(self) -> list[Instruction]:
        steps: list[Instruction] = []
        places, keywords, line = {}, (), self.code.co_firstlineno
        for real in dis.get_instructions(self.code):
            places[real.offset] = len(steps)
            line = (real.positions and real.positions.lineno) or line
            name = _SYNONYMS.get(real.opname, real.opname)
            name = name.replace("_FORWARD_IF", "_IF").replace("_BACKWARD_IF", "_IF")
            if name == "KW_NAMES":
                keywords = self.code.co_consts[real.arg or 0]
            elif name == "CALL":
                steps.append(Instruction(name, real.arg or 0, keywords, line=line))
                keywords = ()
            elif name in _PAIRS:
                for part, variable in zip(_PAIRS[name], real.argval, strict=True):
                    steps.append(Instruction(part, 0, self.names.index(variable), line=line))
            elif name not in _IGNORED:
                value = self.names.index(real.argval) if name in _USES_A_VARIABLE else real.argval
                jumps = real.opcode in dis.hasjrel
                steps.append(Instruction(name, real.arg or 0, value, real.argrepr, line, jumps))
        return [step._replace(value=places[step.value]) if step.jumps else step for step in steps]

    @staticmethod
    def _with_loops_marked(steps: list[Instruction]) -> list[Instruction]:
        """Put a LOOP instruction wherever a jump goes back to."""
        starts = {step.value for at, step in enumerate(steps) if step.jumps and step.value <= at}
        starts |= {at for at, step in enumerate(steps) if step.name == "FOR_ITER"}
        marked: list[Instruction] = []
        places = []
        for place, step in enumerate(steps):
            places.append(len(marked))
            if place in starts:
                marked.append(Instruction("LOOP", 0, None, line=step.line))
            marked.append(step)
        return [step._replace(value=places[step.value]) if step.jumps else step for step in marked]

    def _liveness(self) -> list[tuple[int, ...]]:
        steps = self.steps
        live = [0] * (len(steps) + 1)  # a bit for each variable
        # A comprehension puts its variables' old values aside, and stores them back afterwards.
        # That reads a variable only if something reads what is stored back.
        read_afterwards = 0
        before = None
        while before != (before := (live[:], read_afterwards)):
            for place in reversed(range(len(steps))):
                step = steps[place]
                bits = 0 if step.name in _NO_NEXT else live[place + 1]
                if step.jumps:
                    bits |= live[step.value]
                if step.name == "STORE_FAST":
                    if steps[place - 1].name != "FOR_ITER" and not self._unpacks(place):
                        read_afterwards |= bits & 1 << step.value
                    bits &= ~(1 << step.value)
                elif step.name == "LOAD_FAST_AND_CLEAR":
                    bits |= read_afterwards & 1 << step.value
                elif step.name in _USES_A_VARIABLE:
                    bits |= 1 << step.value
                live[place] = bits
        for place, step in enumerate(steps):
            if step.name == "FOR_ITER":  # It is run again when its generator ends.
                live[place + 1] |= live[place]
        indices = range(len(self.names))
        listed = {bits: tuple(at for at in indices if bits >> at & 1) for bits in set(live)}
        return [listed[bits] for bits in live]

    def _unpacks(self, place: int) -> bool:
        """Return whether a store is one of those that take the items of an unpacked sequence."""
        start = place
        while self.steps[start].name == "STORE_FAST":
            start -= 1
        before = self.steps[start]
        return before.name == "UNPACK_SEQUENCE" and place - start <= before.number

    def _increments(self) -> dict[int, int]:
        """Return the place where each statement like `turns += 1` begins, and what it adds."""
        found = {}
        for place in range(len(self.steps) - 3):
            load, amount, operator, store = self.steps[place : place + 4]
            names = load.name, amount.name, operator.name, store.name
            is_arithmetic = names == ("LOAD_FAST", "LOAD_CONST", "BINARY_OP", "STORE_FAST")
            if is_arithmetic and load.value == store.value and type(amount.value) is int:
                sign = {"+": 1, "+=": 1, "-": -1, "-=": -1}.get(operator.text)
                if sign:
                    found[place] = sign * amount.value
        return found

    def _loops(self) -> dict[int, Loop]:
        steps, loops = self.steps, {}
        for start in (place for place, step in enumerate(steps) if step.name == "LOOP"):
            is_for = steps[start + 1].name == "FOR_ITER"
            if is_for:
                end = steps[start + 1].value
            else:
                end = 1 + max(at for at, to in enumerate(steps) if to.jumps and to.value == start)
            body = steps[start + 2 : end] if is_for else steps[start:end]
            stored = {step.value for step in body if step.name in ("STORE_FAST", "DELETE_FAST")}
            carried = tuple(index for index in self.live[start] if index in stored)
            stops_early = any(
                step.name in _RETURNS or (step.jumps and not start <= step.value < end)
                for step in body
            )
            goes_round = bool(body) and body[-1].name in _NO_NEXT
            takes_any_order = is_for and goes_round and not carried and not stops_early
            variable = body[0].value if is_for and body[0].name == "STORE_FAST" else None
            loops[start] = Loop(start, end, is_for, carried, takes_any_order, variable)
        return loops


def program_of(code: CodeType) -> Program:
    """Return a code object's program, decoding it only the first time."""
    return _cached_program(code, id(code))


@lru_cache(maxsize=512)
def _cached_program(code: CodeType, identity: int) -> Program:
    """Code from two files can be equal, so its identity is part of the key."""
    return Program(code)
