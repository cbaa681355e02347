"""What can be told about a teacher's function without running it."""

import builtins
import dis
import gc
import linecache
import operator
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, astuple
from functools import lru_cache, partial
from importlib import import_module
from itertools import count, cycle, pairwise, repeat
from types import (
    BuiltinFunctionType,
    CodeType,
    FunctionType,
    MappingProxyType,
    MethodDescriptorType,
    MethodType,
    ModuleType,
    TracebackType,
    WrapperDescriptorType,
)
from typing import Any

from .chance import Chance
from .libraries import is_generated, is_library, root_of

_CALLS = "roll, total, toss, choose, draw, deal, shuffle, given and loop"
_ENDLESS = (count, cycle, repeat)
_MODULES_FOR_LISTS = "bisect", "heapq", "json"
_FUNCTIONS_FOR_LISTS = asdict, astuple, operator.iadd, operator.iconcat, operator.concat
_DATA = frozenset({int, float, str})
_HOLDERS = (
    *(list, tuple, set, frozenset, deque, dict, MappingProxyType),
    *(type, MethodType, partial, property, staticmethod, classmethod),
)


@lru_cache(maxsize=512)
def instructions_at(code: CodeType, place: tuple[str, bytes]) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


def instructions(code: CodeType) -> list[dis.Instruction]:
    return instructions_at(code, (code.co_filename, code.co_linetable))


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def _names_used(function: FunctionType, code: CodeType) -> Iterator[tuple[int, Any]]:
    """Each thing from outside that some code names, such as `time.sleep`, and on which line."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    named: Any = None
    for step in instructions(code):
        line = step.positions.lineno if step.positions else None
        if step.opname == "LOAD_GLOBAL":
            named = function.__globals__.get(step.argval, getattr(builtins, step.argval, None))
        elif step.opname == "LOAD_DEREF" and step.argval in cells:
            named = next(iter(gc.get_referents(cells[step.argval])), None)
        elif step.opname == "IMPORT_NAME":
            named = None
            for thing in _used_from(step.argval, code):
                yield line or code.co_firstlineno, thing
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and (
            isinstance(named, ModuleType) or named is list
        ):
            named = getattr(named, step.argval, None)
        else:
            named = None
        if named is not None and line:
            yield line, named


def _used_from(module_name: str, code: CodeType) -> list[Any]:
    """Return all that some code might take from a module that it imports for itself."""
    if module_name in sys.stdlib_module_names:
        with suppress(ImportError):
            import_module(module_name)
    held = getattr(sys.modules.get(module_name), "__dict__", {})
    return [held[name] for inner in nested_code(code) for name in inner.co_names if name in held]


def _has_while(code: CodeType) -> bool:
    """Whether it jumps back to anything but the top of a `for`."""
    steps = [step for step in instructions(code) if step.opname != "EXTENDED_ARG"]
    return any(
        next(later for later in steps if later.offset >= step.argval).opname != "FOR_ITER"
        for step in steps
        if "BACKWARD" in step.opname
    )


def _compares_identities(code: CodeType) -> bool:
    """Return whether it uses `is` on anything but None, True or False."""
    return not is_generated(code) and any(
        step.opname == "IS_OP" and (step.is_jump_target or not _loads_a_singleton(before))
        for before, step in pairwise(instructions(code))
    )


def _loads_a_singleton(step: dis.Instruction) -> bool:
    is_a_constant = step.opname == "LOAD_CONST" and isinstance(step.argval, bool | None)
    return is_a_constant or step.opname == "LOAD_COMMON_CONSTANT"


def _takes_only_lists(thing: Any) -> bool:
    """Return whether a library's function treats a list unlike any other sequence."""
    if isinstance(thing, MethodDescriptorType | WrapperDescriptorType):
        return thing.__objclass__ is list
    if not isinstance(thing, FunctionType | BuiltinFunctionType):
        return False
    module = root_of(thing.__module__).lstrip("_")
    return module in _MODULES_FOR_LISTS or thing in _FUNCTIONS_FOR_LISTS


class SourceScan:
    """Reads a function, and all the code of the teacher's that it can reach."""

    def __init__(self, rule: Any) -> None:
        self.may_not_end = False
        self.compares_identities = False  # whether it could tell two equal items apart
        self.needs_real_lists = False  # whether it could tell a lazy shuffle from a list
        self.waits: dict[tuple[str, int], str] = {}  # by file and line
        self.waiters: dict[int, str] = {}  # the function that each of those lines is in
        self._seen: dict[int, Any] = {}
        self._globals: list[tuple[dict[str, Any], str, Any]] = []  # where, the name, and its value
        self.include([rule])

    @property
    def is_current(self) -> bool:
        """Whether each function and class that the code names is still what was read."""
        return all(names.get(name) is value for names, name, value in self._globals)

    def include(self, things: Iterable[Any]) -> None:
        """Read some more things that the function can reach, and all the code that they can."""
        waiting = list(things)
        while waiting:
            if id(thing := waiting.pop()) not in self._seen:
                self._seen[id(thing)] = thing
                waiting += self._parts(thing)

    def _parts(self, thing: Any) -> list[Any]:
        self.needs_real_lists |= _takes_only_lists(thing)
        self.compares_identities |= thing is operator.is_ or thing is operator.is_not
        if isinstance(thing, FunctionType):
            held = [vars(thing), thing.__defaults__, thing.__kwdefaults__]
            return held if is_library(thing.__module__) else held + self._read(thing)
        if isinstance(thing, ModuleType) or (
            isinstance(thing, type) and is_library(thing.__module__)
        ):
            return []
        if isinstance(thing, _HOLDERS):
            return [part for part in gc.get_referents(thing) if type(part) not in _DATA]
        return [type(thing), *getattr(thing, "__dict__", {}).values()]

    def _read(self, function: FunctionType) -> list[Any]:
        found = []
        names = function.__globals__
        for code in nested_code(function.__code__):
            self._globals += [
                (names, name, names.get(name))
                for name in code.co_names
                if name not in names or callable(names[name])
            ]
            self.may_not_end |= _has_while(code)
            self.compares_identities |= _compares_identities(code)
            self.needs_real_lists |= "type" in code.co_names and not is_generated(code)
            for line, thing in _names_used(function, code):
                found.append(thing)
                self.may_not_end |= any(thing is endless for endless in _ENDLESS)
                if thing is builtins.input or thing is time.sleep:
                    self.waits[code.co_filename, line] = "sleep" if thing is time.sleep else "input"
                    self.waiters[line] = code.co_name
        return found


class UserFramesOnly:
    """Takes this package's frames out of a traceback, which then ends at the teacher's line."""

    def __init__(self, wanted: bool) -> None:
        self._wanted = wanted

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        if error and self._wanted:
            if isinstance(error, AttributeError) and isinstance(error.obj, Chance):
                error.args = (f"The chance source has no {error.name!r}. It has {_CALLS}.",)
            kept = None
            for entry in reversed(user_frames(error)):
                kept = TracebackType(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno or 0)
            error.__traceback__ = kept


def user_frames(error: BaseException) -> list[TracebackType]:
    """The entries of a traceback that are not this package's, nor `contextlib`'s and the like."""
    entries, entry = [], error.__traceback__
    while entry:
        if not is_library(entry.tb_frame.f_globals.get("__name__")):
            entries.append(entry)
        entry = entry.tb_next
    return entries


def where_raised(error: BaseException) -> str:
    """ ", at line 3 of shots: `hits / misses`", for a place that can show no traceback."""
    for entry in user_frames(error)[-1:]:
        code, line = entry.tb_frame.f_code, entry.tb_lineno or 0
        text = linecache.getline(code.co_filename, line).strip()
        return f", at line {line} of {code.co_name}" + (f": `{text}`" if text else "")
    return ""
