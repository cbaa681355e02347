"""The distribution of a whole class's total, which is too wide to work out in fractions.

Chances are held as whole numbers of 2⁻⁵² and packed side by side into one long integer.
Multiplying two such integers convolves the chances, at the speed of Python's own arithmetic.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

MOST_TOTALS = 40_000  # that are likely enough to matter
_BITS = 52
_SLOT = 14  # bytes, which is room for a product of two chances
_NEGLIGIBLE = 1 << 8  # About 6e-14. Chances below it are dropped from both ends.


class _Weights(NamedTuple):
    """The chances of consecutive whole numbers, the first of which is `start`."""

    start: int
    weights: list[int]


def _packed(weights: list[int]) -> int:
    return int.from_bytes(b"".join(weight.to_bytes(_SLOT) for weight in weights))


def _added(first: _Weights, second: _Weights) -> _Weights:
    """Return the distribution of the sum of two independent numbers."""
    size = _SLOT * (len(first.weights) + len(second.weights) - 1)
    product = (_packed(first.weights) * _packed(second.weights)).to_bytes(size)
    weights = [int.from_bytes(product[at : at + _SLOT]) >> _BITS for at in range(0, size, _SLOT)]
    kept = [place for place, weight in enumerate(weights) if weight > _NEGLIGIBLE]
    return _Weights(first.start + second.start + kept[0], weights[kept[0] : kept[-1] + 1])


def chances_of_totals(
    chances: Mapping[Fraction, float], trials: int
) -> dict[Fraction, float] | None:
    """Return the chance of each total of some independent trials, to about nine decimal places.

    Args:
        chances: The chance of each score in one trial.
        trials: How many are added up.

    Returns:
        The chances in order of total, or None if there are more than `MOST_TOTALS`.
    """
    low = min(chances)
    if trials == 1 or len(chances) == 1:
        return {score * trials: chances[score] for score in sorted(chances)}
    unit = lcm(*(score.denominator for score in chances))
    step = Fraction(gcd(*(int((score - low) * unit) for score in chances)), unit)
    if max(chances) - low >= MOST_TOTALS * step:
        return None
    weights = [0] * (int((max(chances) - low) / step) + 1)
    for score, chance in chances.items():
        weights[int((score - low) / step)] = round(chance * 2**_BITS)
    one = total = _Weights(0, weights)
    for digit in f"{trials:b}"[1:]:  # Double the trials for each binary digit, and add its 1.
        total = _added(total, total)
        if digit == "1":
            total = _added(total, one)
        if len(total.weights) > MOST_TOTALS:
            return None
    first = low * trials + step * total.start
    return {
        first + step * place: weight / 2**_BITS
        for place, weight in enumerate(total.weights)
        if weight
    }
