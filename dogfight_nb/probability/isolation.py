"""Proves that a function depends only on its dice and cards, so that it can be replayed.

Everything that the function can reach must be the user's own code, plain data, or a listed library.
The data is then compared with a copy after every run.
"""

import builtins
import gc
import io
import operator
import pickle
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable
from decimal import Decimal, getcontext
from enum import Enum
from fractions import Fraction
from functools import cache, cached_property, partial
from importlib import import_module
from inspect import CO_GENERATOR, ismemberdescriptor, isroutine
from types import CellType, CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

from dogfight_nb.common.errors import DogfightError, TooLarge

from .distribution import Distribution
from .libraries import (
    PACKAGE,
    is_experiment,
    is_hashed_by_address,
    is_kit,
    is_library,
    is_users,
    root_of,
)
from .source import instructions, nested_code

ADVICE = (
    "Use chance.roll(6) or chance.choose([...]) in place of the random module, and make every "
    "pile and counter inside the function."
)
ADVICE_ON_ADDRESSES = (
    "Use a list in place of a set, or make your classes with @dataclass(frozen=True). You can "
    "still estimate the answer, with .sample(10_000)."
)
_MAKE_IT_INSIDE = "Make every pile and counter inside the function."
_REPEATABLE = {
    *("abc", "bisect", "builtins", "cmath", "collections", "contextlib", "copy", "dataclasses"),
    *("decimal", "enum", "fractions", "functools", "heapq", "itertools", "json", "math", "numbers"),
    *("numpy", "operator", "pandas", "re", "reprlib", "statistics", "string", "textwrap", "types"),
    "typing",
}
_NOT_REPEATABLE = {
    *("open", "input", "id", "hash", "eval", "exec", "globals", "__import__", "breakpoint"),
    *("empty", "empty_like", "ndarray", "load", "loadtxt", "genfromtxt", "fromfile", "getcontext"),
    *("Timestamp", "datetime64", "to_datetime"),
}
_INSIDE_TABLES = "pyarrow", "dateutil", "pytz"  # pandas keeps text and time zones with these.
_OURS = {"experiment", "deck", "card", "cards", "Card", "Distribution", "Experiment", "Chance"}
_RANDOM_METHODS = {"sample", "samples", "trials"}
_WAYS_OUT = {"__globals__", "__builtins__", "__subclasses__", "f_globals", "gi_frame", "tb_frame"}
_UNCHANGING = (
    int,
    float,
    complex,
    str,
    bytes,
    Fraction,
    Decimal,
    range,
    slice,
    CodeType,
    re.Pattern,
    type(None),
)
# What Python notes about a class, which no trial reads or changes.
_RECORDS = {"__annotations__", "__annotate_func__", "__annotations_cache__"}
_RECORDS |= {"__dataclass_fields__", "__slotnames__"}
_MAKERS = "object", "iter", "partial"  # of things that are hashed by their address
_CACHE = type(cache(abs))
_MISSING = object()


class NotIsolated(DogfightError):
    """The function can reach something that may differ from one trial to the next."""


def changes_outside(where: str) -> NotIsolated:
    """Return the error for a line that changes something which the function did not make."""
    reason = f"{where}, it changes something that was made outside it, so its trials differ."
    return NotIsolated(reason, _MAKE_IT_INSIDE)


def _changed(where: str) -> NotIsolated:
    reason = f"{where} uses something that was made outside it, and that each trial may change."
    return NotIsolated(reason, _MAKE_IT_INSIDE)


class _Pickled(pickle.Pickler):
    """An array or a table as bytes. Any object of the user's in it is listed, and not pickled."""

    def __init__(self, data: Any) -> None:
        super().__init__(file := io.BytesIO())
        self.users_things: list[Any] = []
        self.dump(data)
        self.content = file.getvalue()

    def reducer_override(self, thing: Any) -> Any:
        owner = thing if isinstance(thing, type | FunctionType) else type(thing)
        if is_library(owner.__module__) or root_of(owner.__module__) in _INSIDE_TABLES:
            return NotImplemented
        self.users_things.append(thing)
        return int, (id(thing),)


class Isolation:
    """A function's surroundings, as they were before its first run.

    Raises:
        NotIsolated: If it can reach anything that is not known to be safe.
    """

    def __init__(self, rule: Any) -> None:
        self.size = 0  # about how many values `check` compares
        self._seen: dict[int, Any] = {}
        self._waiting: list[tuple[Any, str]] = [(rule, "The function")]
        self._watched: list[tuple[Callable[[], list[Any]], list[Any], str]] = []
        self._pickled: list[tuple[Any, bytes, str]] = []
        self._caches: list[tuple[Any, str]] = []
        self._modules: list[ModuleType] = []
        self._attributes: dict[str, str] = {}  # each name after a dot, and where it is first used
        self._can_sample = False
        self._makes_sets = ""  # where
        self._makes_objects = False  # whose hash is their address
        self._where = "The function"
        self._watch(_decimal_settings)
        looked_up: set[tuple[str, str]] = set()
        while self._waiting:
            while self._waiting:
                thing, self._where = self._waiting.pop()
                if id(thing) not in self._seen:
                    self._seen[id(thing)] = thing
                    self._visit(thing)
            # A module can be passed around, so any attribute name may be looked up in any of them.
            for module in self._modules:
                for name, where in self._attributes.items():
                    self._where = where
                    if (module.__name__, name) not in looked_up:
                        looked_up.add((module.__name__, name))
                        if name in vars(module) or name in dir(module):
                            self._watch(partial(_attribute, module, name))
        for name, where in self._attributes.items():
            self._where = where
            if name in _WAYS_OUT or (name in _RANDOM_METHODS and self._can_sample):
                raise self._refusal(name)
        if self._modules and any(id(reader) in self._seen for reader in (getattr, vars)):
            self._where = "The function"
            raise self._refusal("getattr")

    @property
    def reachable(self) -> Iterable[Any]:
        """Every function, class and value that the function can reach."""
        return self._seen.values()

    def require_repeatable_sets(self) -> None:
        """Refuse if a set may hold new objects, whose addresses would decide its order."""
        if self._makes_sets and self._makes_objects:
            raise TooLarge(
                f"{self._makes_sets} makes a set. If that holds objects or functions, its order "
                "may differ from one trial to the next.",
                ADVICE_ON_ADDRESSES,
            )

    def before_a_run(self) -> None:
        """Empty each `functools.cache`, which could otherwise remember another run's dice."""
        for cached, _ in self._caches:
            cached.cache_clear()

    def check(self) -> None:
        """Refuse if anything that the function can reach has changed."""
        for read, before, where in self._watched:
            now = read()
            if len(now) != len(before) or not all(map(operator.is_, now, before)):
                raise _changed(where)
        for cached, where in self._caches:
            if any(map(_can_change, _cached_results(cached))):
                raise NotIsolated(
                    f"{where} uses a cache that holds a list or an object, which one trial could "
                    "change for the next.",
                    "Have the cached function return a tuple, or take the cache off.",
                )
        for thing, pickled, where in self._pickled:
            if _Pickled(thing).content != pickled:
                raise _changed(where)

    def _refusal(self, name: str) -> NotIsolated:
        return NotIsolated(
            f"{self._where} uses `{name}`, which may differ from one trial to the next.", ADVICE
        )

    def _follow(self, things: Iterable[Any]) -> None:
        self._waiting += [(thing, self._where) for thing in things if thing is not _MISSING]

    def _watch(self, read: Callable[[], list[Any]]) -> None:
        parts = read()
        self.size += 5 + len(parts)
        self._watched.append((read, parts, self._where))
        self._follow(parts)

    def _visit(self, thing: Any) -> None:
        kind = type(thing)
        if thing is set or thing is frozenset or kind is set:
            self._makes_sets = self._makes_sets or self._where
        is_watched = not is_library(kind.__module__) or is_kit(kind.__module__)
        if is_watched and not isinstance(thing, type):
            self._watch(lambda: [type(thing), *_fields(thing)])
        elif isinstance(thing, (*_UNCHANGING, Enum, Distribution)) or kind is object:
            pass
        elif isinstance(thing, tuple | frozenset):
            self._follow(thing)
        elif isinstance(thing, list | set | deque | dict | MappingProxyType):
            self._watch(partial(_fields, thing))
        elif kind is CellType:
            self._watch(partial(gc.get_referents, thing))
        elif isinstance(thing, ModuleType):
            self._visit_module(thing)
        elif kind is FunctionType and is_users(thing):
            self._visit_function(thing)
        elif isinstance(thing, type) and not is_library(thing.__module__):
            is_a_games = any(is_kit(base.__module__) for base in thing.__mro__)
            self._makes_objects |= is_hashed_by_address(thing) and not is_a_games
            self._follow([kind, *thing.__bases__])
            self._watch(partial(_class_attributes, thing))
        else:
            self._visit_library_object(thing)

    def _visit_module(self, module: ModuleType) -> None:
        name = module.__name__
        if is_library(name) and not _is_repeatable(name) and name not in ("scipy", PACKAGE):
            raise self._refusal(name)
        self._can_sample |= root_of(name) in ("pandas", "statistics", PACKAGE)
        self._modules.append(module)

    def _visit_function(self, function: FunctionType) -> None:
        self._follow([function.__closure__])
        self._watch(lambda: [function.__code__, function.__defaults__, function.__kwdefaults__])
        self._follow([vars(function)])
        for code in nested_code(function.__code__):
            self._makes_objects |= _may_keep_a_function(code)
            for name in _named_in_queries(code):
                self._watch(partial(_global, function.__globals__, name))
            for step in instructions(code):
                line = step.positions.lineno if step.positions else None
                self._where = f"Line {line or code.co_firstlineno} of {function.__name__}"
                if step.opname == "BUILD_SET" or step.argval == "keys":
                    self._makes_sets = self._makes_sets or self._where
                self._makes_objects |= step.opname == "LOAD_BUILD_CLASS" or step.argval in _MAKERS
                if step.argval == "hash" and code.co_name == "__hash__":
                    continue  # Equal values have equal hashes, which is all that this asks.
                if "GLOBAL" in step.opname or step.opname == "LOAD_NAME":
                    self._watch(partial(_global, function.__globals__, step.argval))
                elif step.opname == "IMPORT_NAME":
                    name = step.argval
                    self._follow([import_module(name), sys.modules[root_of(name)]])
                elif isinstance(step.argval, str) and step.argval in code.co_names:
                    self._attributes.setdefault(step.argval, self._where)

    def _visit_library_object(self, thing: Any) -> None:
        kind = type(thing)
        name = str(getattr(thing, "__name__", kind.__name__))
        if kind is partial:
            self._follow([thing.func, thing.args, thing.keywords])
        elif kind is MethodType:
            self._follow([thing.__func__, thing.__self__])
        elif kind is _CACHE:
            self._caches.append((thing, self._where))
            self._follow([thing.__wrapped__])
        elif kind in (staticmethod, classmethod, property, cached_property):
            self._follow(part for part in gc.get_referents(thing) if callable(part))
            self._follow([getattr(thing, "func", None)])
        elif is_experiment(thing):
            self._can_sample = True
            self._follow([thing.rule, thing.params] if thing._own else [])
        elif callable(thing) or kind.__name__.endswith("_descriptor") or name == "_tuplegetter":
            self._visit_library_function(thing, name)
            if kind.__name__ == "vectorize":  # The rest of what NumPy's holds is a cache.
                self._watch(lambda: [thing.pyfunc])
            elif _is_made_from_other_things(thing, name):
                self._watch(partial(_fields, thing))
                self._follow(part for part in gc.get_referents(thing) if part is not kind)
        elif _is_repeatable(kind.__module__) and root_of(kind.__module__) in ("numpy", "pandas"):
            self._can_sample = True
            pickled = _Pickled(thing)
            self._pickled.append((thing, pickled.content, self._where))
            self._follow(pickled.users_things)
            self.size += 300 + len(pickled.content) // 20
        elif (
            root_of(kind.__module__) not in ("dataclasses", "typing", "_abc")
            and thing is not NotImplemented
        ):
            raise self._refusal(f"{kind.__module__}.{kind.__name__}".removeprefix("builtins."))

    def _visit_library_function(self, thing: Any, name: str) -> None:
        owner = getattr(thing, "__self__", None)
        if owner is not None and not isinstance(owner, ModuleType):
            self._attributes.setdefault(name, self._where)
            self._follow([owner])
            return
        module = getattr(thing, "__module__", None) or type(thing).__module__
        if type(thing) is FunctionType and is_library(thing.__globals__.get("__name__")):
            # The registry is that of a `functools.singledispatch`.
            self._follow([getattr(thing, part, None) for part in ("__wrapped__", "registry")])
            module = thing.__globals__["__name__"]
        is_an_error = isinstance(thing, type) and issubclass(thing, BaseException)
        is_ours = root_of(module) == PACKAGE and (name in _OURS or is_an_error)
        if (
            name in _NOT_REPEATABLE
            or name.startswith("read_")
            or not (is_ours or _is_repeatable(module))
        ):
            raise self._refusal(f"{module}.{name}".removeprefix("builtins."))
        self._can_sample |= root_of(module) in ("pandas", "statistics", PACKAGE)


def _is_repeatable(module: str) -> bool:
    if module.startswith(("numpy.random", "numpy.matlib")):
        return False
    is_listed = root_of(module).lstrip("_") in _REPEATABLE
    return is_listed or is_kit(module) or module.startswith("scipy.special")


def _is_made_from_other_things(thing: Any, name: str) -> bool:
    """Return whether a library's callable may hold the user's code, as `cmp_to_key`'s does."""
    if not callable(thing) or isinstance(thing, type) or isroutine(thing):
        return False
    home = sys.modules.get(getattr(thing, "__module__", None) or type(thing).__module__)
    return getattr(home, name, None) is not thing


def _named_in_queries(code: CodeType) -> list[str]:
    """Return the variables that pandas would look up for text such as "score > @cut"."""
    texts = [constant for constant in code.co_consts if isinstance(constant, str)]
    return [name for text in texts for name in re.findall(r"@(\w+)", text)]


def _may_keep_a_function(code: CodeType) -> bool:
    """Return whether code makes a function or a generator, other than to pass as a `key`."""
    if code.co_flags & CO_GENERATOR and code.co_name != "<genexpr>":
        return True
    inner = [constant.co_name for constant in code.co_consts if type(constant) is CodeType]
    made = sum(name == "<lambda>" or not name.startswith(("<", "__")) for name in inner)
    keywords = [
        code.co_consts[step.arg or 0]
        for step in instructions(code)
        if step.opname in ("KW_NAMES", "LOAD_CONST")
    ]
    return made > sum(type(names) is tuple and _names_a_key(names) for names in keywords)


def _names_a_key(names: tuple[Any, ...]) -> bool:
    return "key" in names or "alike" in names


def _cached_results(cached: Any) -> list[Any]:
    """Return what a `functools.cache` holds, with some of its keys. It has no public way to say."""
    parts = [part for part in gc.get_referents(cached) if part is not vars(cached)]
    table = [part for part in parts if type(part) is dict][-1]
    if cached.cache_info().maxsize is None:
        return list(table.values())
    return [part for part in parts if part is not table and not callable(part)]


def _can_change(value: Any) -> bool:
    if isinstance(value, tuple | frozenset):
        return any(map(_can_change, value))
    kind = type(value)
    is_an_instance = not is_library(kind.__module__) and not isinstance(value, Enum)
    is_frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    if is_frozen:
        return any(map(_can_change, _fields(value)))
    if isinstance(value, Distribution):
        return False
    return kind.__hash__ is None or is_an_instance or hasattr(kind, "__next__")


def _decimal_settings() -> list[Any]:
    context = getcontext()
    return [sys.intern(f"{context.prec} {context.rounding}")]  # It is compared with `is`.


def _attribute(module: ModuleType, name: str) -> list[Any]:
    return [getattr(module, name, _MISSING)]


def _global(names: dict[str, Any], name: str) -> list[Any]:
    return [names.get(name, vars(builtins).get(name, _MISSING))]


def _class_attributes(kind: type) -> list[Any]:
    return [value for name, value in vars(kind).items() if name not in _RECORDS]


def _fields(thing: Any) -> list[Any]:
    """Return all that a collection or an instance holds."""
    parts: list[Any] = []
    if isinstance(thing, dict | MappingProxyType):
        parts += [*thing, *thing.values(), getattr(thing, "default_factory", None)]
    elif isinstance(thing, list | set | deque | tuple | frozenset):
        parts += thing
    for kind in type(thing).__mro__:
        if "__slots__" in vars(kind):
            slots = [name for name, slot in vars(kind).items() if ismemberdescriptor(slot)]
            parts += [getattr(thing, name, _MISSING) for name in slots]
    attributes = getattr(thing, "__dict__", {})
    return [*parts, *attributes, *attributes.values()]
