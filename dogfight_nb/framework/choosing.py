"""Helpers for the games' tactics."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from dogfight_nb.probability.chance import Chance

T = TypeVar("T")


def best_by(among: Iterable[T], score: Callable[[T], Any], luck: Chance) -> T:
    """The highest scorer, with ties settled by luck."""
    scored = [(score(each), each) for each in among]
    top = max(points for points, _ in scored)
    return luck.choose([each for points, each in scored if points == top])
