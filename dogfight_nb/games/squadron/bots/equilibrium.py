"""The guessing game inside a chase, solved exactly.

No suit is better than another, so the tailed plane chooses only how often to fly a double, and
the pursuers choose only a pattern for their cards, such as HDHD. Suits are then named at random.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from dogfight_nb.kit import SUITS

from ..rules.experiments import HABITS, gets_shot

ENOUGH_CARDS = 8  # two of each suit match anything


class Solution(NamedTuple):
    value: Fraction  # the chance of a shot when both play like this
    patterns: dict[str, Fraction]  # how often the pursuers use each
    doubles: Fraction  # how often the tailed plane flies a double


def _patterns(size: int) -> list[str]:
    """List each way to hold that many cards, with at most two of a suit, dealt suit by suit."""
    counts = combinations_with_replacement((2, 1, 0), len(SUITS))
    shapes = [shape for shape in counts if sum(shape) == size]
    return [SUITS[: 4 - shape.count(0)] + SUITS[: shape.count(2)] for shape in shapes]


def _shots(pattern: str, habit: str) -> Fraction:
    """Give the chance that pursuers with a pattern of cards shoot a plane with a habit."""
    first = 3 if len(pattern) % 2 else 2  # An odd card is a bomber's third.
    others = (pattern[start : start + 2] for start in range(first, len(pattern), 2))
    hands = (pattern[:first], *others)
    return Fraction(sum(gets_shot(flips, hands) for flips in HABITS[habit]), len(HABITS[habit]))


@cache
def solve(size: int) -> Solution:
    """Solve a chase whose pursuers hold `size` cards, and may flip them in any order."""
    against = {
        pattern: (_shots(pattern, "doubles"), _shots(pattern, "two different suits"))
        for pattern in _patterns(min(size, ENOUGH_CARDS))
    }
    # Each side's best mix is a single choice, or the point where two of the other's break even.
    mixes = [(min(shots), {pattern: Fraction(1)}) for pattern, shots in against.items()]
    rates = [Fraction(0), Fraction(1)]
    for one, two in combinations(against, 2):
        # The 2 by 2 game: a row for each pattern, and columns for doubles and different suits.
        a, b = against[one]
        c, d = against[two]
        if slope := a - b - c + d:
            if 0 < (share := (d - c) / slope) < 1:
                mixes.append((share * a + (1 - share) * c, {one: share, two: 1 - share}))
            if 0 < (rate := (d - b) / slope) < 1:
                rates.append(rate)
    value, patterns = max(mixes, key=lambda mix: mix[0])

    def worst_case(rate: Fraction) -> Fraction:
        return max(rate * double + (1 - rate) * other for double, other in against.values())

    return Solution(value, patterns, doubles=min(rates, key=worst_case))
