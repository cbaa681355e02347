"""Copying a position, worked out from its type annotations.

Bots copy positions by the thousand, and `deepcopy` takes about fifty times as long.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from dogfight_nb.common.options import Options

T = TypeVar("T")
Copier = Callable[[Any], Any]

_UNCHANGING = (int, float, str, bytes, NoneType, Fraction, Enum, frozenset, Options)


def deep_copy(value: T) -> T:
    """A dataclass that shares nothing changeable with this one. Frozen parts are shared."""
    twin: T = _dataclass_copier(type(value))(value)  # type: ignore[arg-type]
    return twin


@cache
def _dataclass_copier(kind: Any) -> Copier:
    """Compiled, as `dataclasses` compiles `__init__`, since a loop over fields is much slower."""
    hints = get_type_hints(kind)
    copiers = {each.name: _copier(hints[each.name]) for each in fields(kind)}
    lines = (
        f"twin.{name} = copy_{name}(old.{name})" if copier else f"twin.{name} = old.{name}"
        for name, copier in copiers.items()
    )
    names: dict[str, Any] = {f"copy_{name}": copier for name, copier in copiers.items()}
    names |= {"new": object.__new__, "kind": kind}
    exec(f"def copy(old): twin = new(kind); {'; '.join(lines)}; return twin", names)
    copy: Copier = names["copy"]
    return copy


def _copier(hint: Any) -> Copier | None:
    """None for a type whose values never change, and so can be shared."""
    kind, inside = get_origin(hint) or hint, [each for each in get_args(hint) if each is not ...]
    if kind is Literal or (isinstance(kind, type) and issubclass(kind, _UNCHANGING)):
        return None
    if is_dataclass(kind):
        return None if kind.__dataclass_params__.frozen else deep_copy  # type: ignore[union-attr]
    if hasattr(kind, "_fields"):  # A named tuple.
        return deepcopy if any(map(_copier, get_type_hints(kind).values())) else None
    if not inside:
        return deepcopy
    copiers = {_copier(each) for each in inside if each is not NoneType}
    if kind in (tuple, Union, UnionType) and copiers == {None}:
        return None
    if kind is dict:
        value = _copier(inside[1])
        return (lambda old: {key: value(each) for key, each in old.items()}) if value else dict
    if len({*inside} - {NoneType}) > 1:
        return deepcopy
    item = copiers.pop()
    if not item:
        return kind if kind in (list, set) else deepcopy
    if kind in (Union, UnionType):
        return lambda old: None if old is None else item(old)
    return (lambda old: kind(map(item, old))) if kind in (list, tuple) else deepcopy
