"""A whole answer: one number, which may come with a label, its working and a unit.

    answer    = [label] statement {("=" | "≈" | "or") statement} ["(" statement ")"]
    statement = sum [unit]

Every statement must be read, and they must all agree.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from dogfight_nb.common.errors import quoted

from .arithmetic import NUMBER_WORDS, NotArithmetic, Parser, Term
from .errors import EXAMPLES, AmbiguousAnswer, UnreadableAnswer
from .tokens import Precision, Token, standard_form, tokens_of

LONGEST_ANSWER = 100  # characters
_LONGEST_FRACTION = 24  # characters, beyond which a value is shown as a decimal

_LINKS = ("=", "≈", "or")
_LABEL = re.compile(
    r"""
      (?: p|pr|prob|e|var|sd ) \s? \( (?: [^()] | \([^()]*\) )* \) \s? (?: [=≈:] | is\b )
    | (?P<words> [^\W\d_] (?: [^\W\d_] | [\s'] )* ) [=≈:]
    | (?P<sentence> (?: the|my|its|there|probability|chance )\b [^=≈]*? ) \b (?: is|are|be ) \b
    | (?: i \s (?: think|got|get|guess ) \s? )? (?: (?: it|that|answer|mean ) (?: '?s | \sis ) \b )?
    """,
    re.VERBOSE,
)
_EVEN_CHANCE = re.compile(
    r"(an? )?(evens|even( chances?)?|(50|fifty) ?([-/: ]|to) ?(50|fifty)( chance)?)[.!]?"
)
_SCALE_WORDS = {"impossible": "0", "certain": "1"}
_SPLIT = re.compile(r"([1-9][05]) ?([-/]) ?([1-9][05])( chance)?")
_PLAIN = re.compile(r"-?\d+(/\d+|(\.\d+)?%?)")
# After a number, any other words are its unit. These would change the number.
_NOT_UNITS = NUMBER_WORDS | frozenset(
    "against billion c cubed dozen doubled e factorial fewer halved isn't k least less maybe minus "  # noqa: SIM905
    "more most n negative no not over pi plus power recurring repeating root squared under wrong "
    "x π".split()
)


class Reading(NamedTuple):
    """What a typed answer was taken to mean.

    Attributes:
        value: Its exact value.
        written: The expression in standard notation, such as "6/10 × 5/9".
        precision: How closely a decimal or a percentage was given. None for an exact number.
    """

    value: Fraction
    written: str
    precision: Precision | None = None

    @property
    def words(self) -> str:
        """The reading as a pupil is shown it, such as "6/10 × 5/9 = 1/3"."""
        if self.precision and _PLAIN.fullmatch(self.written.replace("−", "-").rstrip("…")):
            return self.written
        value = str(self.value)
        relation = "="
        if len(value) > _LONGEST_FRACTION or (self.precision and "…" not in self.written):
            decimal = Decimal(f"{Decimal(self.value.numerator) / self.value.denominator:.8g}")
            value = f"{decimal:g}"
            relation = "=" if Fraction(decimal) == self.value else "≈"
        value = value.replace("-", "−")
        is_the_same = self.written in (value, f"({value})")
        return value if is_the_same else f"{self.written} {relation} {value}"

    def is_just(self, typed: str) -> bool:
        """Whether the text is one plain number, which shows its own reading as it stands."""
        typed = typed.strip()
        return bool(_PLAIN.fullmatch(typed)) and typed == self.written.replace("−", "-")

    def could_be(self, exact: Fraction) -> bool:
        """Whether this is `exact`, or is it rounded to two figures or more, or cut off at three.

        A whole number is never a rounding, and nor is a chance of 0% or 100%.
        """
        if not self.precision or self.value in (0, 1) or (exact < 0) != (self.value < 0):
            return self.value == exact
        last_place, figures, goes_on = self.precision
        digits = abs(self.value) // last_place * last_place  # without any that recur
        error = abs(exact) - digits
        is_rounded = figures >= 2 and 2 * abs(error) <= last_place
        is_cut_off = figures >= (2 if goes_on else 3) and 0 <= error < last_place
        return self.value == exact or is_rounded or is_cut_off

    def agrees_with(self, other: "Reading") -> bool:
        """Whether the two differ by less than the last digit of the rougher one."""
        places = [one.precision.last_place for one in (self, other) if one.precision]
        return self.value == other.value or abs(self.value - other.value) < max(places, default=0)


def read_answer(typed: str) -> Reading:
    """Read text such as "2/3", "66.7%", "6/10 x 5/9" or "1 - 1/3 = 2/3".

    Raises:
        AmbiguousAnswer: It can mean more than one number.
        UnreadableAnswer: It is not a number, or is past a limit.
    """
    if len(typed) > LONGEST_ANSWER:
        raise UnreadableAnswer(f"That is longer than {LONGEST_ANSWER} characters. {EXAMPLES}")
    if not typed.strip():
        raise UnreadableAnswer(f"There is no answer yet. {EXAMPLES}")
    tokens = tokens_of(_with_idioms_replaced(_without_label(standard_form(typed))))
    try:
        readings = [_statement(part) for part in _statements(tokens)]
    except NotArithmetic:
        readings = []
    if not readings:
        if any(token.text in (":", "to") for token in tokens[1:-1]):
            raise AmbiguousAnswer("Is that a ratio? Write the part over the whole, such as 3/5.")
        raise UnreadableAnswer(f"{quoted(typed)} is not a number. {EXAMPLES}")
    best = min(reversed(readings), key=_roughness)
    if other := next((reading for reading in readings if not reading.agrees_with(best)), None):
        meanings = [reading.written for reading in readings if reading in (best, other)]
        raise AmbiguousAnswer("That gives two different numbers. Which do you mean?", meanings)
    return best


def read_prediction(typed: str) -> Reading:
    """Read a chance, which must be from 0 to 1."""
    reading = read_answer(typed)
    if not 0 <= reading.value <= 1:
        meanings = [f"{reading.written}%"] if _lacks_percent_sign(reading) else []
        raise AmbiguousAnswer(not_a_chance(reading), meanings)
    return reading


def not_a_chance(reading: Reading) -> str:
    """Return advice for a number that is below 0 or above 1."""
    if _lacks_percent_sign(reading):
        return f"A chance is between 0 and 1. Did you mean {reading.written}%?"
    return "A chance is between 0 and 1."


def _lacks_percent_sign(reading: Reading) -> bool:
    return 1 < reading.value <= 100 and bool(re.fullmatch(r"[\d.]+", reading.written))


def _without_label(text: str) -> str:
    """Drop an opening such as "P(red) =" or "the chance is"."""
    label = _LABEL.match(text)
    assert label  # Its last alternative can be empty.
    has_number = set((label["words"] or "").split()) & {*NUMBER_WORDS, *_SCALE_WORDS, "evens"}
    has_other_answer = re.search(r"[/%]|\d\.\d|\bor it\b", label["sentence"] or "")
    return text if has_number or has_other_answer else text[label.end() :].strip()


def _with_idioms_replaced(text: str) -> str:
    """Deal with the ways of giving a chance that are not arithmetic, such as "50-50"."""
    if _EVEN_CHANCE.fullmatch(text):
        return "1/2"
    split = _SPLIT.fullmatch(text)
    if split and int(split[1]) + int(split[3]) == 100:
        first, sign, second = split.group(1, 2, 3)
        as_arithmetic = f"{first} out of {second}" if sign == "/" else f"{first} minus {second}"
        raise AmbiguousAnswer(
            f"Do you mean {as_arithmetic}, or {first}% against {second}%?",
            [as_arithmetic, f"{first}%"],
        )
    return _SCALE_WORDS.get(text.rstrip(".!"), text)


def _statements(tokens: list[Token]) -> list[list[Token]]:
    while tokens and tokens[-1].text in (".", "?"):
        tokens = tokens[:-1]
    if tokens and tokens[-1].text == "or":
        raise NotArithmetic
    runs = groupby(tokens, lambda token: token.text in _LINKS)
    parts = [list(run) for is_link, run in runs if not is_link]
    return [*parts[:-1], *_split_at_aside(parts[-1])] if parts else []


def _split_at_aside(tokens: list[Token]) -> list[list[Token]]:
    """Split "2/3 (66.7%)" into two statements, and drop a remark such as "(3 s.f.)"."""
    openings = [place for place, token in enumerate(tokens) if token.text == "("]
    if tokens[-1].text != ")" or not openings or not tokens[openings[-1]].follows_space:
        return [tokens]
    before = tokens[: openings[-1]]
    inside = tokens[openings[-1] + 1 : -1]
    if not before or before[-1].text == ")" or not _is_finished(before):
        return [tokens]
    remark = "".join(token.text for token in inside)
    if re.fullmatch(
        r"((to)?\d(sf|dp|sigfigs?|decimalplaces?|significantfigures?)|rounded)?", remark
    ):
        return [before]
    first = _statement(before)
    second = _statement(inside)
    if first.written == second.written or not first.agrees_with(second):
        meanings = [f"({first.written}) × ({second.written})", first.written]
        raise AmbiguousAnswer("Do you mean to multiply by the number in brackets?", meanings)
    return [before, inside]


def _is_finished(tokens: Sequence[Token]) -> bool:
    """Whether these make a whole statement, which is not waiting for an operand."""
    if tokens[-1].text in ("times", "of", "by", "in"):
        return False
    try:
        _statement(tokens)
    except NotArithmetic:
        return False
    return True


def _statement(tokens: Sequence[Token]) -> Reading:
    parser = Parser(tokens)
    term = parser.sum()
    unit = parser.rest[:-1] if tokens[-1].text == "!" else parser.rest
    if not all(token.is_word and token.text not in _NOT_UNITS for token in unit):
        raise NotArithmetic
    return Reading(term.value, term.text, _precision(term, tokens))


def _precision(term: Term, tokens: Sequence[Token]) -> Precision | None:
    """Work out how closely the result is given, if a decimal or a percentage went into it."""
    if re.fullmatch(r"−?\d+%", term.text):
        return Precision(Fraction(1, 100), len(term.text.lstrip("−0")) - 1)
    decimals = [token for token in tokens if token.precision]
    if not decimals or not term.value:
        return None
    given = decimals[0].precision
    written = decimals[0].value
    if len(decimals) == 1 and given and written and _is_power_of_ten(abs(term.value / written)):
        return given._replace(last_place=given.last_place * abs(term.value / written))
    # Working such as 1 - 0.333 is marked as if its result had been typed.
    for places in range(1, LONGEST_ANSWER):
        digits = abs(term.value) * 10**places
        if digits.denominator == 1 and term.value.denominator != 1:
            return Precision(Fraction(1, 10**places), len(str(digits)))
    return None


def _is_power_of_ten(number: Fraction) -> bool:
    return bool(re.fullmatch(r"10*|1/10+", str(number)))


def _roughness(reading: Reading) -> tuple[bool, bool, Fraction]:
    """Rank an exact statement first, then a result before its working, and then the closest."""
    last_place = reading.precision.last_place if reading.precision else Fraction(0)
    return bool(last_place), " " in reading.written, last_place
