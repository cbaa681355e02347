"""Reading a typed number, never as code, and marking it."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.kit.challenge import Verdict
from dogfight_nb.kit.lesson import Problem

LONGEST_ANSWER = 60

_DECIMAL = re.compile(r"(\d*)(?:[.,](\d+))?\.? ?(%|per ?cent)?")
_FRACTION = re.compile(r"(?:(\d+) )?(\d+) ?(?:/|÷|out of|in|of|over) ?(\d+)")
_RATIO = re.compile(r"\d+ ?(?::|to) ?\d+")
_VULGAR = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_SIGNS = str.maketrans("⁄∕−–٪", "//--%")


class Typed(NamedTuple):
    value: Fraction
    last_place: Fraction = Fraction(0)  # what its last digit is worth; 0 for a fraction
    figures: int = 0

    def could_be(self, exact: Fraction) -> bool:
        """Whether this is `exact`, rounded to two figures or more, or cut off at three."""
        error = abs(exact) - abs(self.value)
        if (exact < 0) != (self.value < 0):
            return False
        rounded = self.figures >= 2 and 2 * abs(error) <= self.last_place
        return not error or rounded or (self.figures >= 3 and 0 < error < self.last_place)


def read_answer(text: str) -> Typed:
    """2/3, 0.667, 0,667, 66.7%, 2 in 3 or 5 13/18."""
    tidy = unicodedata.normalize("NFKC", _VULGAR.sub(" ", text[: LONGEST_ANSWER + 1]))
    tidy = " ".join(tidy.translate(_SIGNS).lower().split()).lstrip("=≈~ ")
    sign, digits = (-1, tidy[1:].lstrip()) if tidy.startswith("-") else (1, tidy)
    if len(text) <= LONGEST_ANSWER:
        if (found := _FRACTION.fullmatch(digits)) and int(found[3]):
            return Typed(sign * (int(found[1] or 0) + Fraction(int(found[2]), int(found[3]))))
        if (found := _DECIMAL.fullmatch(digits)) and (found[1] or found[2]):
            whole, places = found[1], found[2] or ""
            last_place = Fraction(1, 10 ** len(places) * (100 if found[3] else 1))
            number = int(whole + places)
            return Typed(sign * number * last_place, last_place, len(str(number)))
    if _RATIO.fullmatch(digits):
        raise BadOption("That is a ratio. Write the part over the whole, such as 3/5.")
    cause = f"{quoted(text)} is not a number." if tidy else "There is no answer yet."
    raise BadOption(f"{cause} Write it like 3/5, 0.6 or 60%.")


def read_chance(text: str) -> Fraction:
    value = read_answer(text).value
    if not 0 <= value <= 1:
        raise BadOption(_out_of_range(text, value))
    return value


def _out_of_range(text: str, value: Fraction) -> str:
    meant = 1 < value <= 100 and re.fullmatch(r"[\d.,]+", text.strip())
    return "A chance is between 0 and 1." + (f" Did you mean {text.strip()}%?" if meant else "")


def mark(problem: Problem, text: str) -> Verdict:
    typed, answer = read_answer(text), problem.answer
    if typed.value == answer:
        return Verdict(True, problem.working)
    # A typical mistake, given exactly, is never let through as a rounding of the answer.
    named = next((reply for wrong, reply in problem.mistakes if wrong == typed.value), None)
    if not named and typed.could_be(answer):
        return Verdict(True, problem.working)
    named = named or next((say for wrong, say in problem.mistakes if typed.could_be(wrong)), None)
    if named:
        return Verdict(False, named)
    if problem.is_chance and not 0 <= typed.value <= 1:
        return Verdict(False, _out_of_range(text, typed.value))
    if problem.is_chance and typed.could_be(1 - answer):
        return Verdict(False, "That is the chance that it does not happen. Take it from 1.")
    if problem.is_chance and answer < 1 and typed.could_be(answer / (1 - answer)):
        return Verdict(False, "That compares the ways for with the ways against. Divide by all.")
    if abs(typed.value - answer) <= max(min(typed.last_place, abs(answer) / 8), abs(answer) / 50):
        return Verdict(False, "Close. Give the exact fraction, or round to more figures.")
    return Verdict(False, "Look at the working under Explain, and try again.")
