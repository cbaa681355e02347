"""A question with one number for its answer, which marks itself and names the usual mistakes."""

from collections.abc import Mapping
from fractions import Fraction
from math import isclose, isfinite
from numbers import Integral, Rational, Real
from typing import Any

from dogfight_nb.common.display import widget
from dogfight_nb.common.errors import BadOption, quoted

from .answers import Reading, not_a_chance, read_answer
from .challenge import Verdict

Number = Fraction | float | str


def _exactly(number: object, role: str) -> Fraction:
    """A float is taken as the fraction that was meant: 0.1 is 1/10, and 1 / 3 is 1/3."""
    if isinstance(number, str):
        return read_answer(number)[0].value
    if isinstance(number, Rational) and not isinstance(number, bool):
        return Fraction(int(number.numerator), int(number.denominator))
    if isinstance(number, Real) and not isinstance(number, bool) and isfinite(number):
        decimal = Fraction(str(number))
        simple = decimal.limit_denominator()
        return simple if isclose(simple, decimal, rel_tol=1e-14) else decimal
    raise BadOption(f"{role} cannot be {quoted(number)}. Give a number, such as Fraction(1, 8).")


def _same(one: Fraction, other: Fraction) -> bool:
    """An answer worked out in floats, or without a far tail, is a little off."""
    return abs(one - other) * 10**9 <= abs(other)


class Question:
    """`wrong` gives a reply to each usual mistake, and `why` is shown once the answer is right.

    An answer from 0 to 1 is taken for a chance, unless it is an `int` or `is_chance` is False.
    """

    def __init__(
        self,
        text: str,
        answer: Number,
        why: str = "",
        wrong: Mapping[Any, str] | None = None,
        *,
        is_chance: bool | None = None,
    ) -> None:
        if not isinstance(text, str) or not text.strip():
            raise BadOption(f"A question cannot be {quoted(text)}. Give its words first.")
        if not isinstance(wrong, Mapping | None):
            raise BadOption('Give `wrong` as a dict, such as {0.5: "That is for one shot."}.')
        self.text, self.answer, self.why = text, _exactly(answer, "An answer"), str(why)
        slips = {_exactly(each, "A wrong answer"): str(say) for each, say in (wrong or {}).items()}
        self.wrong = {each: reply for each, reply in slips.items() if each != self.answer}
        could_be_one = 0 <= self.answer <= 1 and not isinstance(answer, Integral)
        self.is_chance = could_be_one if is_chance is None else is_chance

    def check(self, answer: Number) -> Verdict:
        """Mark a number, or text as a pupil types it. The verdict has `.right` and `.why`."""
        try:
            if isinstance(answer, Rational):
                readings = [Reading(_exactly(answer, "An answer"))]
            else:
                readings = read_answer(str(answer))
        except BadOption as unread:
            return Verdict(False, str(unread))
        # A usual mistake, given exactly, is never let through as a rounding of the answer.
        marks = {self.answer: Verdict(True, self.why)}
        marks |= {each: Verdict(False, reply) for each, reply in self.wrong.items()}
        for matches in (lambda typed, value: _same(typed.value, value), Reading.could_be):
            for value, verdict in marks.items():
                if any(matches(typed, value) for typed in readings):
                    return verdict
        return Verdict(False, self._advice(str(answer), readings[0]))

    def _advice(self, text: str, typed: Reading) -> str:
        answer = self.answer
        if self.is_chance and not 0 <= typed.value <= 1:
            return not_a_chance(text, typed.value)
        if self.is_chance and typed.could_be(1 - answer):
            return "That is the chance that it does not happen. Take it from 1."
        if self.is_chance and answer < 1 and typed.could_be(answer / (1 - answer)):
            return "That compares the ways for with the ways against. Divide by all."
        near = max(min(typed.last_place, abs(answer) / 8), abs(answer) / 50)
        if answer.denominator > 1 and abs(typed.value - answer) <= near:
            return "Close. Give the exact fraction, or round to more figures."
        return "Go through your working, and try again."

    def __repr__(self) -> str:
        return f"Question({self.text!r})"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return widget("question", self)._repr_mimebundle_(**options)
