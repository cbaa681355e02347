"""Checking the values that a host types in."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from dogfight_nb.common.errors import IllegalMove, listed, quoted
from dogfight_nb.common.options import whole_number

T = TypeVar("T")

LONGEST_NAME = 40


@lru_cache(maxsize=1024)
def squashed(text: str) -> str:
    """Only the letters and digits, in lower case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def fields_of(data: object, what: str, known: Sequence[str]) -> Mapping[str, Any]:
    if not isinstance(data, dict):
        raise IllegalMove(f"{what} cannot be {quoted(data)}. Give {listed(known, 'and')} by name.")
    for name in data:
        if name not in known:
            raise IllegalMove(f"{what} has no {quoted(name)}. Choose from {listed(known)}.")
    return data


def list_of(data: object, what: str, most: int) -> list[Any]:
    if not isinstance(data, list) or len(data) > most:
        raise IllegalMove(f"Give the {what} as a list of at most {most}.")
    return data


def name_from(value: object, what: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", value).split()) if isinstance(value, str) else ""
    if not name:
        raise IllegalMove(f"The {what} has no name. Give one, as text.")
    if len(name) > LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise IllegalMove(
            f"The {what} cannot be called {quoted(name)}. "
            f"Give a name of at most {LONGEST_NAME} printable characters."
        )
    return name


def same_name(one: str, other: object) -> bool:
    return isinstance(other, str) and one.casefold() == other.strip().casefold()


def number_from(value: object, what: str, low: int, high: int) -> int:
    try:
        return whole_number(value, low, high)
    except ValueError:
        raise IllegalMove(
            f"{what} cannot be {quoted(value)}. Give a whole number from {low} to {high}."
        ) from None


def one_from(value: object, what: str, choices: Sequence[T]) -> T:
    """Words match in any letter case."""
    for choice in choices:
        if isinstance(choice, str) and isinstance(value, str):
            if value == choice or squashed(choice) == squashed(value):
                return choice
        elif type(choice) is type(value) and choice == value:
            return choice
    allowed = listed(repr(choice) for choice in choices if choice != "")
    raise IllegalMove(f"{what} cannot be {quoted(value)}. Give {allowed}.")
