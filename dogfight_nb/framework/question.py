"""A question that marks itself and names the usual mistakes, and a pupil's answers to one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from numbers import Integral, Rational, Real
from typing import Any, TypeAlias

from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.drawing.charts import exact_words
from dogfight_nb.probability.seeds import derive_seed
from dogfight_nb.probability.tails import tail_of

from .answers import (
    LONGEST_ANSWER,
    AmbiguousDigits,
    Reading,
    UnreadableAnswer,
    not_a_chance,
    read_answer,
)
from .challenge import Verdict

MOST_CHOICES = 8
KEY_BITS = 24
_LONGEST_FRACTION = 13  # characters
_TRY_AGAIN = "Go through your working, and try again."
_CHOOSE_AGAIN = "Read the question again, and choose another."

Answer = Fraction | float | str

ReadAnswer: TypeAlias = Any  # an `Answer` once it is read: a Fraction, or one of the `choices`


def _exactly(number: object, role: str) -> Fraction:
    """Return the fraction that was meant: 0.1 is 1/10, and 1 / 3 is 1/3."""
    if isinstance(number, str):
        try:
            return read_answer(number).value
        except AmbiguousDigits as doubt:
            return read_answer(doubt.meanings[0]).value
        except UnreadableAnswer as unread:
            raise BadOption(f"{role} is not clear. {unread} For words, give choices=.") from None
    if isinstance(number, Rational) and not isinstance(number, bool):
        exact = Fraction(int(number.numerator), int(number.denominator))
        # An endless experiment is followed only so far, so its mean of 6 comes as 5.999999999.
        return _simplified(exact, within=1e-8) if tail_of(number) else exact
    if isinstance(number, Real) and not isinstance(number, bool) and isfinite(number):
        return _simplified(Fraction(str(float(number))), within=1e-13)
    raise BadOption(f"{role} cannot be {quoted(number)}. Give a number, such as Fraction(1, 8).")


def _simplified(number: Fraction, within: float) -> Fraction:
    simple = number.limit_denominator()
    return simple if abs(simple - number) <= Fraction(within) * abs(number) else number


def _is_as_good_as(typed: Fraction, exact: Fraction) -> bool:
    """Allow for an answer that was worked out in floats, but never as far as a whole number."""
    return abs(typed - exact) * 10**9 <= abs(exact - round(exact))


def _folded(choice: object) -> str:
    return " ".join(str(choice).casefold().split())


def _read_choices(given: object) -> tuple[str, ...]:
    if isinstance(given, str) or not isinstance(given, Sequence):
        raise BadOption('Give `choices` as a list, such as ["yes", "no"].')
    if not 2 <= len(given) <= MOST_CHOICES:
        raise BadOption(f"A question has from 2 to {MOST_CHOICES} choices, not {len(given)}.")
    choices = tuple(" ".join(str(choice).split()) for choice in given)
    if not all(0 < len(choice) <= LONGEST_ANSWER for choice in choices):
        raise BadOption(f"Each choice needs from 1 to {LONGEST_ANSWER} characters.")
    if len(set(choices)) < len(choices):
        raise BadOption("Two of the choices are the same. Make each one different.")
    return choices


class Question:
    """A question that marks itself. Its answer is a number, or one of a few choices.

    Alone in a notebook's cell it is a box to answer in, which remembers what was answered.

    Args:
        text: The question. It is always shown as plain text.
        answer: A number, or text that spells one, or one of `choices`.
        why: What is shown once the answer is right.
        wrong: A reply to each usual mistake, by the mistaken answer.
        choices: From 2 to 8 answers to choose from, in the order in which they are shown.
        is_chance: Whether the answer is a probability. By default, any number from 0 to 1
            that is not an `int` is taken for one.

    Examples:
        >>> sweets = df.Question("Two orange sweets, from 6 orange and 4 yellow?", 1 / 3)
        >>> sweets.check("6/10 x 5/9").right
        True
        >>> draws = df.Question(
        ...     "Are the draws independent?",
        ...     "no",
        ...     choices=["yes", "no"],
        ...     wrong={"yes": "The bag has changed."},
        ... )
        >>> draws.check("yes")
        Not quite. The bag has changed.
    """

    answer: ReadAnswer
    wrong: dict[ReadAnswer, str]

    def __init__(
        self,
        text: str,
        answer: Answer,
        why: str = "",
        wrong: Mapping[ReadAnswer, str] | None = None,
        *,
        choices: Sequence[object] | None = None,
        is_chance: bool | None = None,
    ) -> None:
        if not isinstance(text, str) or not text.strip():
            raise BadOption(f"A question cannot be {quoted(text)}. Give its words first.")
        if not isinstance(wrong, Mapping | None):
            raise BadOption('Give `wrong` as a dict, such as {0.5: "That is for one shot."}.')
        self.text = text
        self.why = str(why)
        self.choices = () if choices is None else _read_choices(choices)
        self.answer = self._teachers_answer(answer, "An answer")
        self.wrong = {
            self._teachers_answer(mistake, "A wrong answer"): str(reply)
            for mistake, reply in (wrong or {}).items()
        }
        self.wrong.pop(self.answer, None)
        if isinstance(self.answer, str):
            self.is_chance = False
        elif is_chance is None:
            self.is_chance = 0 <= self.answer <= 1 and not isinstance(answer, Integral)
        else:
            self.is_chance = is_chance

    def _teachers_answer(self, given: object, role: str) -> Fraction | str:
        if not self.choices:
            return _exactly(given, role)
        try:
            return self._choice(given)
        except UnreadableAnswer as unread:
            raise BadOption(f"{role} cannot be {quoted(given)}. {unread}") from None

    def _choice(self, typed: object) -> str:
        if str(typed) in self.choices:
            return str(typed)
        alike = [choice for choice in self.choices if _folded(choice) == _folded(typed)]
        if len(alike) != 1:
            raise UnreadableAnswer(f"Choose {listed(f'“{choice}”' for choice in self.choices)}.")
        return alike[0]

    def read(self, typed: str) -> Reading | str:
        """Say what an answer is taken to mean, without marking it.

        Args:
            typed: Text as a pupil types it, or one of the choices.

        Returns:
            The choice, or a reading with the number's `.value` and the `.words` to show for it.

        Raises:
            BadOption: The text is unreadable or ambiguous. The message is for the pupil.
        """
        return self._choice(typed) if self.choices else read_answer(typed)

    def check(self, answer: Answer) -> Verdict:
        """Mark an answer.

        Args:
            answer: A number, text as a pupil types it, or one of the choices.

        Returns:
            A verdict with `.right` and `.why`. Text that is unreadable or ambiguous is not
            right, and `.why` then asks for it again.
        """
        if not self.choices and isinstance(answer, Rational) and not isinstance(answer, bool):
            exact = _exactly(answer, "An answer")
            return self._mark(Reading(exact, str(exact) if abs(exact) <= 100 else ""))
        try:
            return self._mark(self.read(str(answer)))
        except AmbiguousDigits as doubt:
            verdicts = map(self.check, doubt.meanings)
            return next((one for one in verdicts if one.right), Verdict(False, str(doubt)))
        except UnreadableAnswer as unread:
            return Verdict(False, str(unread))

    def _mark(self, reading: Reading | str) -> Verdict:
        verdicts = {self.answer: Verdict(True, self.why)}
        verdicts |= {mistake: Verdict(False, reply) for mistake, reply in self.wrong.items()}
        if isinstance(reading, str):
            return verdicts.get(reading, Verdict(False, _CHOOSE_AGAIN))
        numbers = [number for number in verdicts if isinstance(number, Fraction)]
        # A usual mistake, given exactly, is never let through as a rounding of the answer.
        matches = [number for number in numbers if _is_as_good_as(reading.value, number)]
        matches += [number for number in numbers if reading.could_be(number)]
        if matches:
            return verdicts[matches[0]]
        return Verdict(False, self._advice(reading, numbers[0]))

    def _advice(self, typed: Reading, answer: Fraction) -> str:
        if self.is_chance and not 0 <= typed.value <= 1:
            return not_a_chance(typed)
        if self.is_chance and typed.could_be(1 - answer):
            return "That is the chance that it does not happen. Subtract it from 1."
        if self.is_chance and answer < 1 and typed.could_be(answer / (1 - answer)):
            return "That divides by the ways that it fails. Divide by all the ways."
        last_place = typed.precision.last_place if typed.precision else typed.value.denominator == 1
        near = max(min(Fraction(last_place), abs(answer) / 8), abs(answer) / 50)
        if answer.denominator > 1 and abs(typed.value - answer) <= near:
            return "Close. Give the exact fraction, or round to more figures."
        return _TRY_AGAIN

    def explanation_of(self, typed: str) -> str:
        """Name the mistake in a wrong answer.

        Args:
            typed: The answer.

        Returns:
            The reply to it, or "" if it is right or there is nothing particular to say.
        """
        verdict = self.check(typed)
        return "" if verdict.right or verdict.why in (_TRY_AGAIN, _CHOOSE_AGAIN) else verdict.why

    def words(self, value: Fraction | str | None = None) -> str:
        """Write an answer as a key prints it, such as "2/3 ≈ 66.7%".

        Args:
            value: One of the answers in `wrong`. By default, the right answer.

        Returns:
            The text.
        """
        value = self.answer if value is None else value
        if isinstance(value, str) or (value.denominator == 1 and not self.is_chance):
            return str(value)
        if self.is_chance and 0 <= value <= 1:
            return exact_words(value)
        decimal = f"{float(value):.4g}"
        sign = "=" if Fraction(decimal) == value else "≈"
        is_short = len(str(value)) <= _LONGEST_FRACTION
        return f"{value} {sign} {decimal}" if is_short else f"≈ {decimal}"

    def __repr__(self) -> str:
        return f"Question({self.text!r})"

    def _repr_mimebundle_(self, **options: object) -> object:
        from dogfight_nb.widgets.displays import QuestionWidget

        return QuestionWidget(self)._repr_mimebundle_(**options)


def keyed(questions: Iterable[Question]) -> dict[str, Question]:
    """Return the questions in order, each under the key by which answers to it are stored.

    A key depends only on what a pupil is shown. So answers follow their question if a quiz is
    put in another order, and are never marked against a question with other words.
    """
    by_key = {}
    seen = Counter[tuple[str, ...]]()
    for question in questions:
        shown = (" ".join(question.text.split()), *question.choices)
        number = derive_seed(*shown, seen[shown]) % (1 << KEY_BITS)
        seen[shown] += 1
        by_key[f"{number:0{KEY_BITS // 4}x}"] = question
    return by_key


@dataclass(frozen=True)
class Response:
    """One pupil's answers to one question. A mark is never stored: it is worked out from these."""

    first: str
    last: str
    tries: int = 1

    @classmethod
    def after(cls, earlier: "Response | None", typed: str) -> "Response":
        """Return the record once another answer is given. A repeat is not another try."""
        if earlier is None:
            return cls(typed, typed)
        return earlier if typed == earlier.last else cls(earlier.first, typed, earlier.tries + 1)
