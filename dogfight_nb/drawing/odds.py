"""Probabilities, written and drawn."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from dogfight_nb.probability.distribution import Distribution

from .markup import Markup, el


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Rounded, but never to 0% or 100% unless it is."""
    per_point: int = 10**places
    steps = 100 * per_point
    if 0 < chance < 0.5 / steps:
        return f"<{1 / per_point:g}%"
    if (steps - 0.5) / steps <= chance < 1:
        return f">{(steps - 1) / per_point:g}%"
    return f"{int(chance * steps + Fraction(1, 2)) / per_point:g}%"


def chance_text(chance: Fraction) -> str:
    """'7/24 (29%)'."""
    return f"{chance} ({percent(chance)})"


def odds_bar(odds: Distribution, tones: Mapping[Any, str]) -> Markup:
    """A strip cut in proportion. Tones are good, fair, poor and bad; the rest is left plain."""
    cuts = (
        el("span", class_=f"df-{tones.get(outcome, 'plain')}", style=f"flex:{float(chance):.4f}")
        for outcome, chance in odds.items()
    )
    return el("span.df-odds-bar", cuts, aria_hidden="true")
