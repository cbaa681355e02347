"""What can be told about a teacher's function without running it."""

import builtins
import dis
import gc
import linecache
import sys
import time
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import count, cycle, pairwise, repeat
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType, TracebackType
from typing import Any

from .chance import Chance
from .libraries import is_library, root_of

_CALLS = "roll, total, toss, choose, draw, deal, shuffle, given and loop"
_ENDLESS = (count, cycle, repeat)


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
        if step.opname == "LOAD_GLOBAL":
            named = function.__globals__.get(step.argval, getattr(builtins, step.argval, None))
        elif step.opname == "LOAD_DEREF" and step.argval in cells:
            named = next(iter(gc.get_referents(cells[step.argval])), None)
        elif step.opname == "IMPORT_NAME":
            named = sys.modules.get(step.argval)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(named, ModuleType):
            named = getattr(named, step.argval, None)
        else:
            named = None
        if named is not None and step.positions and step.positions.lineno:
            yield step.positions.lineno, named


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
    return code.co_name != "__eq__" and any(
        step.opname == "IS_OP"
        and before.opname != "LOAD_COMMON_CONSTANT"
        and not (before.opname == "LOAD_CONST" and isinstance(before.argval, bool | None))
        for before, step in pairwise(instructions(code))
    )


def _tests_a_class(step: dis.Instruction) -> bool:
    return step.opname == "MATCH_CLASS" or step.argval in ("isinstance", "type", "__class__")


def _takes_only_lists(thing: Any) -> bool:
    is_a_function = isinstance(thing, FunctionType | BuiltinFunctionType)
    return is_a_function and root_of(thing.__module__).lstrip("_") in ("bisect", "heapq", "json")


class SourceScan:
    """Reads a function, and all the code of the teacher's that it can reach."""

    def __init__(self, rule: Any) -> None:
        self.may_not_end = False
        self.compares_identities = False  # whether it could tell two equal items apart
        self.needs_real_lists = False  # whether it could tell a lazy shuffle from a list
        self.waits: dict[tuple[str, int], str] = {}  # by file and line
        self.waiters: dict[int, str] = {}  # the function that each of those lines is in
        waiting, seen = [rule], {}
        while waiting:
            if id(thing := waiting.pop()) not in seen:
                seen[id(thing)] = thing
                waiting += self._parts(thing)

    def _parts(self, thing: Any) -> list[Any]:
        if isinstance(thing, FunctionType):
            wrapped = [getattr(thing, "__wrapped__", None), *(thing.__defaults__ or ())]
            return wrapped if is_library(thing.__module__) else wrapped + self._read(thing)
        if isinstance(thing, MethodType):
            return [thing.__func__, thing.__self__]
        if isinstance(thing, partial):
            return [thing.func, *thing.keywords.values()]
        if isinstance(thing, list | tuple | dict):
            return [*filter(callable, thing.values() if isinstance(thing, dict) else thing)]
        if isinstance(thing, ModuleType) or (
            isinstance(thing, type) and is_library(thing.__module__)
        ):
            return []
        return [type(thing), *getattr(thing, "__dict__", {}).values()]

    def _read(self, function: FunctionType) -> list[Any]:
        found = []
        for code in nested_code(function.__code__):
            self.may_not_end |= _has_while(code)
            self.compares_identities |= _compares_identities(code)
            self.needs_real_lists |= any(_tests_a_class(step) for step in instructions(code))
            for line, thing in _names_used(function, code):
                found.append(thing)
                self.needs_real_lists |= _takes_only_lists(thing)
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
