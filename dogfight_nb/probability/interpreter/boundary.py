"""Where values cross between real Python and the interpreter's closed world."""

from abc import ABC, ABCMeta
from collections import Counter, defaultdict
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import lru_cache, partial
from inspect import isabstract, unwrap
from types import CellType, FunctionType, MemberDescriptorType, MethodType
from typing import Any, Generic, NoReturn

from ..budget import Budget
from ..libraries import is_generated, is_hashed_by_address, is_interpreted, is_library, is_users
from ..sizes import require_room, size_of
from . import prelude
from .bytecode import program_of
from .features import SET, TALLY
from .objects import (
    NULL,
    Cell,
    Cursor,
    DictView,
    Foreign,
    Frame,
    Function,
    Instance,
    Method,
    Partial,
    Table,
)
from .pending import Pending, decided, not_nan
from .sequences import SETS, Seq
from .sites import ByAddress, CallSite, Detail, Unsupported
from .values import SCALARS, Value, fields_of, is_plain

TABLES = dict, Counter, defaultdict
_EMPTY_BASES = object, ABC, Generic
_HOOKS = "__new__", "__getattr__", "__getattribute__", "__del__", "__class__"
_NEVER_RUN = {"__annotate__", "__annotate_func__", "__replace__", "__dict__", "__weakref__"}
_HARMLESS = {*_NEVER_RUN, "__init__", "__post_init__"}


def special_methods(kind: type) -> set[str]:
    """Return the names of the operators and other hooks that a user's class defines."""
    return {
        name
        for base in kind.__mro__
        if is_interpreted(base.__module__)
        for name, value in vars(base).items()
        if name.startswith("__") and name not in _HARMLESS and _is_code(value)
    }


def _is_code(value: Value) -> bool:
    return callable(value) or hasattr(type(value), "__get__")


def is_simple_class(kind: Any) -> bool:
    """Return whether a class is the user's own, and finds its attributes in the ordinary way."""
    if type(kind) not in (type, ABCMeta) or isabstract(kind) or kind in _EMPTY_BASES:
        return False
    return all(
        is_interpreted(base.__module__) and not any(name in vars(base) for name in _HOOKS)
        for base in kind.__mro__
        if base not in _EMPTY_BASES
    )


def in_class(kind: type, name: str) -> Any:
    """Return what a class or its bases hold under a name, or NULL."""
    return next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), NULL)


def is_slot(found: Any, name: str) -> bool:
    """Return whether what a class holds under a name is that attribute's place in `__slots__`."""
    return type(found) is MemberDescriptorType and found.__name__ == name


def _attributes_of(instance: Any) -> dict[str, Any]:
    kind = type(instance)
    slots = [name for name in dir(kind) if is_slot(in_class(kind, name), name)]
    filled = {name: getattr(instance, name) for name in slots if hasattr(instance, name)}
    return getattr(instance, "__dict__", {}) | filled


def is_record(kind: Any) -> bool:
    """Return whether a class's instances can be plain values, and making one runs no user's code.

    That is so of most named tuples, enumerations and frozen dataclasses.
    """
    if isinstance(kind, type) and is_dataclass(kind):
        return _is_frozen_record(kind, tuple(map(id, vars(kind).values())))
    if not isinstance(kind, type) or not (issubclass(kind, Enum) or hasattr(kind, "_fields")):
        return False
    hooks = [
        getattr(value, "__func__", value)
        for base in kind.__mro__
        for name, value in vars(base).items()
        if name.startswith("_") and name not in _HARMLESS and _is_code(value)
    ]
    modules = [
        str(hook.__globals__.get("__name__")) for hook in hooks if type(hook) is FunctionType
    ]
    is_users = any(not is_library(name) and not name.startswith("namedtuple_") for name in modules)
    return issubclass(kind, tuple | Enum) and not is_users


@lru_cache(maxsize=256)
def _is_frozen_record(kind: Any, attribute_ids: tuple[int, ...]) -> bool:
    """The ids are part of the key, so that a class that has been edited is looked at again."""
    params = kind.__dataclass_params__
    has_no_identity = params.frozen and params.eq and params.repr  # A default repr has an address.
    if not (has_no_identity and kind.__bases__ == (object,) and type(kind) is type):
        return False
    methods = [
        unwrap(value)
        for name, value in vars(kind).items()
        if name.startswith("__") and name not in _NEVER_RUN and _is_code(value)
    ]
    held = [in_class(kind, field.name) for field in fields(kind)]
    return (
        all(map(_is_written_by_dataclasses, methods))
        and all(field.default_factory is MISSING and field.init for field in fields(kind))
        and all(type(found) is MemberDescriptorType or not _is_code(found) for found in held)
    )


def _is_written_by_dataclasses(method: Any) -> bool:
    return type(method) is FunctionType and (
        is_generated(method.__code__) or method.__globals__.get("__name__") == "dataclasses"
    )


def writes_its_own_text(kind: type) -> bool:
    """Return whether showing one of a class's instances may run the user's code."""
    methods = [unwrap(in_class(kind, name)) for name in ("__repr__", "__str__")]
    has_computed_field = is_dataclass(kind) and any(
        isinstance(in_class(kind, field.name), property) for field in fields(kind)
    )
    return has_computed_field or not all(
        method in (object.__repr__, object.__str__) or _is_written_by_dataclasses(method)
        for method in methods
    )


def is_plain_already(real: Any) -> bool:
    """Return whether a real value never changes, and holds nothing but what `strict` compares."""
    kind = type(real)
    if kind in SCALARS:
        not_nan(real)
        return True
    if kind is tuple:
        return all(map(is_plain_already, real))
    attributes = getattr(real, "__dict__", {}).keys()
    if isinstance(real, tuple):
        return is_record(kind) and not attributes and all(map(is_plain_already, real))
    if is_dataclass(kind):
        has_only_fields = attributes <= real.__dataclass_fields__.keys()
        return is_record(kind) and has_only_fields and all(map(is_plain_already, fields_of(real)))
    return isinstance(real, Enum) and is_record(kind) and is_plain_already(real.value)


def require_a_steady_hash(value: Value) -> None:
    """Refuse a member of a set if its hash, and so the set's order, comes from its address."""
    kind = type(value)
    if kind is Seq and value.kind is tuple:
        for item in value.items:
            require_a_steady_hash(item)
    elif kind is Instance:
        if not value.is_outside and is_hashed_by_address(value.kind.real):
            raise ByAddress("a set of objects")
    elif kind in (Function, Partial, Method, Frame, Cursor) and not value.is_outside:
        raise ByAddress("a set of functions or iterators")


class Boundary:
    """Makes read-only copies of what is outside the trial, and real copies of what is inside."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._loaded: dict[int, tuple[Any, Any]] = {}  # Holding each real one keeps its id its own.
        self._site = CallSite(budget)
        self._site.detail = Detail.ORDERED

    def foreign(self, real: Any) -> Foreign:
        """Return the one wrapper for a real object."""
        if -id(real) not in self._loaded:
            self._loaded[-id(real)] = real, Foreign(real)
        wrapper: Foreign = self._loaded[-id(real)][1]
        return wrapper

    def original(self, value: Value) -> Any:
        """Return the real object that an outside one is a copy of."""
        for real, copy in self._loaded.values():
            if copy is value:
                return real
        raise Unsupported("an experiment that is made from an inner function")

    def load(self, real: Any) -> Value:
        """Return the interpreter's value for something that was made before the trial."""
        if id(real) in self._loaded:
            return self._loaded[id(real)][1]
        self._budget.spend(20 + 5 * size_of(real))
        made = real if is_plain_already(real) else self._empty_copy(real)
        self._loaded[id(real)] = real, made
        if made is not real and type(made) is not Foreign:
            made.is_outside = True
            self._fill(made, real)
        return made

    def _empty_copy(self, real: Any) -> Value:
        kind = type(real)
        if kind in (list, tuple) or (kind in SETS and all(map(is_plain_already, real))):
            return Seq(kind, self._site)
        if kind in TABLES and all(map(is_plain_already, real)):
            return Table(kind, {})
        if kind is CellType:
            return Cell()
        if kind is partial or (kind is MethodType and _is_read(real.__func__)):
            return Partial(None, [], {})
        if _is_read(real):
            return Function(program_of(real.__code__), self.foreign(real.__globals__))
        if is_simple_class(kind):
            return Instance(self.foreign(kind))
        return self.foreign(real)

    def _fill(self, made: Any, real: Any) -> None:
        load = self.load
        if type(made) is Seq:
            made.items = list(map(load, real))
        elif type(made) is Table:
            made.entries = self._loaded_values(real)
            made.factory = load(getattr(real, "default_factory", None))
        elif type(made) is Cell:
            made.value = NULL if real == CellType() else load(real.cell_contents)
        elif type(made) is Instance:
            made.attributes = self._loaded_values(_attributes_of(real))
        elif type(made) is Function:
            made.cells = list(map(load, real.__closure__ or ()))
            made.defaults = list(map(load, real.__defaults__ or ()))
            made.keyword_defaults = self._loaded_values(real.__kwdefaults__ or {})
        elif type(real) is partial:
            made.function, made.arguments = load(real.func), list(map(load, real.args))
            made.keywords = self._loaded_values(real.keywords)
        else:
            made.function, made.arguments = load(real.__func__), [load(real.__self__)]

    def _loaded_values(self, real: dict[Any, Any]) -> dict[Any, Any]:
        return {key: self.load(value) for key, value in real.items()}


def _is_read(real: Any) -> bool:
    """Return whether the interpreter runs a function's bytecode: the user's, or the prelude's."""
    if type(real) is not FunctionType:
        return False
    names = real.__globals__
    return names is vars(prelude) or is_users(real) or is_interpreted(names.get("__name__"))


class Crossing:
    """One call of Python's own code, which gets real copies with nothing pending in them."""

    def __init__(self, site: CallSite) -> None:
        self._site = site
        self._reals: dict[Any, Any] = {}
        self._owners: dict[int, Any] = {}

    @property
    def has_passed_objects(self) -> bool:
        """Whether any copy holds a function or an instance, which real code cannot use."""
        return any(type(value) in (Function, Instance) for value in self._reals)

    def reveal(self, value: Value, with_sets: bool = False) -> Any:
        """Return a real copy. Sets are refused unless the caller ignores their order."""
        kind = type(value)
        if kind is Pending:
            return decided(value)
        if is_plain(value) or kind is slice:
            return value
        if value not in self._reals:
            real = self._reals[value] = self._real_copy(value, with_sets)
            self._owners[id(real)] = value
        return self._reals[value]

    def _real_copy(self, value: Value, with_sets: bool) -> Any:
        kind = type(value)
        if kind is Seq and value.kind in SETS:
            if not with_sets:
                raise Unsupported("the order of a set, which sorted() would fix")
            return value.kind([*decided(value.measure(SET))])
        if kind is Seq and value.kind is Counter:
            return Counter(dict(decided(value.measure(TALLY))))
        if kind is Seq:
            items = value.in_order()
            self._site.budget.spend(40 + 8 * len(items))
            items = [self.reveal(item, with_sets) for item in items]
            return "".join(items) if value.kind is str else value.kind(items)
        if kind is Table:
            self._site.budget.spend(40 + 10 * len(value.entries))
            entries = {key: self.reveal(item, with_sets) for key, item in value.entries.items()}
            return defaultdict(_NoDefault(), entries) if value.factory else _table(value, entries)
        if kind is DictView:
            return getattr(self.reveal(value.table, with_sets), value.part)()
        if kind is Function or (kind is Instance and not special_methods(value.kind.real)):
            return value  # Python can only move it, or compare it by identity.
        if kind is Foreign and isinstance(value.real, type):
            return _Opaque.of(value)
        raise Unsupported("an object in a way that cannot be followed")

    def adopt(self, real: Any) -> Value:
        """Return the interpreter's value for what the call has given back."""
        require_room(size_of(real))
        if is_plain_already(real):
            return real
        if id(real) in self._owners:
            return self._owners[id(real)]
        kind = type(real)
        made: Seq | Table
        if kind in (list, tuple, *SETS):
            made = Seq(kind, self._site)
        elif kind in (dict, Counter):
            made = Table(kind, {})
        else:
            raise Unsupported(f"a {kind.__name__}")
        self._owners[id(real)], self._reals[made] = made, real
        self.write_back(made)
        return made

    def write_back(self, value: Seq | Table) -> None:
        """Make a collection hold what its real copy now does."""
        real = self._reals[value]
        self._site.budget.spend(40 + 12 * len(real))
        if isinstance(real, dict | set | frozenset) and not all(map(is_plain_already, real)):
            raise Unsupported("a key that is not a number, a word or a tuple")
        if isinstance(value, Seq):
            value.replace(map(self.adopt, real))
        else:
            value.entries = {key: self.adopt(item) for key, item in real.items()}


class _Opaque:
    """Stands for a class in a real call, which can compare it and do nothing else."""

    def __init__(self, wrapper: Foreign) -> None:
        self.wrapper = wrapper

    @classmethod
    def of(cls, wrapper: Foreign) -> "_Opaque":
        if type(wrapper.real) is not type:
            raise Unsupported("a class in a way that cannot be followed")
        return cls(wrapper)

    def __repr__(self) -> str:
        raise Unsupported("a class as text")


def _table(table: Table, entries: dict[Any, Any]) -> Any:
    return defaultdict(None, entries) if table.kind is defaultdict else table.kind(entries)


class _NoDefault:
    """Stands for a defaultdict's factory in a real call, which can neither run it nor show it."""

    def __call__(self) -> NoReturn:
        raise Unsupported("a defaultdict in a way that cannot be followed")

    __repr__ = __call__
