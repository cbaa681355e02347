"""Copying a position by its type annotations.

Bots copy positions by the thousand. `copy.deepcopy` is too slow for that, because it visits every
card and number. The annotations say which parts never change, and the copies share those.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin, get_type_hints

from dogfight_nb.common.aliases import TypeHint
from dogfight_nb.common.options import Options

T = TypeVar("T")
Copier: TypeAlias = Callable[[Any], object]  # It takes a value of the type that it was made for.

_IMMUTABLE = (int, float, str, bytes, NoneType, Fraction, Enum, frozenset, Options)


def deep_copy(value: T) -> T:
    """Copy a part of a position, as `State.copy` copies the whole.

    Args:
        value: A dataclass whose annotations are true.

    Returns:
        A copy that shares nothing changeable with it. Frozen dataclasses inside it are shared.
    """
    kind: type = type(value)
    twin: T = object.__new__(kind)
    for name, copier in _field_copiers(kind):
        part = getattr(value, name)
        setattr(twin, name, copier(part) if copier else part)
    return twin


@cache
def _field_copiers(kind: type) -> list[tuple[str, Copier | None]]:
    annotations = get_type_hints(kind)
    return [(field.name, _copier(annotations[field.name])) for field in fields(kind)]


def _copier(annotation: TypeHint) -> Copier | None:
    """Give the function that copies values of a type, or None if they can be shared."""
    kind: TypeHint = get_origin(annotation) or annotation
    if kind is Literal or (isinstance(kind, type) and issubclass(kind, _IMMUTABLE)):
        return None
    if is_dataclass(kind):
        return None if kind.__dataclass_params__.frozen else deep_copy  # type: ignore[union-attr]
    is_named_tuple = hasattr(kind, "_fields")
    if is_named_tuple:
        return deepcopy if any(map(_copier, get_type_hints(kind).values())) else None
    contents = [part for part in get_args(annotation) if part not in (..., NoneType)]
    return _container_copier(kind, contents) if contents else deepcopy


def _container_copier(kind: TypeHint, contents: list[TypeHint]) -> Copier | None:
    """Do the same for a list, set, tuple, dict or union of the types in `contents`."""
    if kind is dict:
        copy_value = _copier(contents[-1])
        if not copy_value:
            return dict
        return lambda old: {key: copy_value(value) for key, value in old.items()}
    is_union = kind in (Union, UnionType)
    if not any(map(_copier, contents)):
        if is_union or kind is tuple:
            return None
        return kind if kind in (list, set) else deepcopy
    copy_item = _copier(contents[0])
    if not copy_item or len(set(contents)) > 1:
        return deepcopy
    if is_union:
        return lambda old: None if old is None else copy_item(old)
    if kind in (list, tuple):
        return lambda old: kind(map(copy_item, old))
    return deepcopy
