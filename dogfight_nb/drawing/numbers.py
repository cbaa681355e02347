"""Numbers other than chances, written for pupils to read."""

from fractions import Fraction

from dogfight_nb.probability.tails import tail_of

_LONGEST_DENOMINATOR = 1000  # of a fraction that is worth showing


def number_words(number: Fraction | float, figures: int = 4) -> str:
    """Round a number to some significant figures, but never to tens or more: "3.45", "12,345"."""
    value = float(number)
    words = f"{value:,.0f}" if abs(value) >= 10 ** (figures - 1) else f"{value:.{figures}g}"
    return words.replace("-", "−")


def rounded_words(number: Fraction | float, figures: int = 4) -> str:
    """Write a number as a decimal, with "≈" only if it has been rounded: "5", "≈ 2.333"."""
    words = number_words(number, figures)
    is_exact = float(words.replace(",", "").replace("−", "-")) == float(number)
    return words if is_exact and not tail_of(number) else f"≈ {words}"


def exact_number_words(number: Fraction) -> str:
    """Write a number as a decimal, after its fraction if that says more: "7/3 ≈ 2.333"."""
    words = rounded_words(number)
    if words[0] != "≈" or tail_of(number) or number.denominator > _LONGEST_DENOMINATOR:
        return words
    return f"{number} {words}".replace("-", "−")
