"""Probabilities, written and drawn."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..engine.distribution import Distribution
from .markup import Markup, el


def percent(chance: Fraction | float) -> str:
    """Rounded, but never to 0% or 100% unless it is."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def exactly(chance: Fraction) -> str:
    """'7/24 (29%)'."""
    return f"{chance} ({percent(chance)})"


def odds_bar(odds: Distribution, tones: Mapping[Any, str]) -> Markup:
    """A strip cut in proportion. Tones are good, fair, poor and bad; the rest is left plain."""
    cuts = (
        el("span", class_=f"df-{tones.get(outcome, 'plain')}", style=f"flex:{float(chance):.4f}")
        for outcome, chance in odds.items()
    )
    return el("span.df-odds-bar", cuts, aria_hidden="true")
