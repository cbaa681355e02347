"""Probabilities, written and drawn."""

from collections.abc import Mapping
from fractions import Fraction

from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.outcomes import Outcome

from .markup import Markup, el


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Write a probability as a percentage, which is "0%" or "100%" only if it is exactly so.

    Args:
        chance: A number from 0 to 1.
        places: How many decimal places to keep.
    """
    per_point: int = 10**places
    steps = 100 * per_point
    if 0 < chance < 0.5 / steps:
        return f"<{1 / per_point:g}%"
    if (steps - 0.5) / steps <= chance < 1:
        return f">{(steps - 1) / per_point:g}%"
    return f"{int(chance * steps + Fraction(1, 2)) / per_point:g}%"


def chance_text(chance: Fraction) -> str:
    """Write a `chance` as a fraction and a percentage, such as "7/24 (29%)"."""
    return f"{chance} ({percent(chance)})"


def odds_bar(odds: Distribution, tones: Mapping[Outcome, str]) -> Markup:
    """Draw a strip that is divided in proportion to some chances.

    Args:
        odds: The outcomes and their chances.
        tones: "good", "fair", "poor" or "bad" for each outcome that is to be coloured.
    """
    cuts = (
        el("span", class_=f"df-{tones.get(outcome, 'plain')}", style=f"flex:{float(chance):.4f}")
        for outcome, chance in odds.items()
    )
    return el("span.df-odds-bar", cuts, aria_hidden="true")
