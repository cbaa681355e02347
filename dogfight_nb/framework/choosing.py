"""Helpers for the games' tactics."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TypeVar

from dogfight_nb.probability.chance import Chance

T = TypeVar("T")
Score = float | Fraction | tuple[float | Fraction, ...]  # A tuple's later numbers break ties.


def best_by(among: Iterable[T], score: Callable[[T], Score], rng: Chance) -> T:
    """Pick the best of some candidates, and settle a tie at random.

    Args:
        among: The candidates, such as `me.legal_actions`.
        score: Gives a candidate's score. Higher is better.
        rng: The source of chance for a tie.

    Returns:
        A candidate with the highest score.
    """
    scored = [(score(candidate), candidate) for candidate in among]
    top = max(points for points, _ in scored)
    return rng.choose([candidate for points, candidate in scored if points == top])
