"""Reading a number as a pupil types it. It is matched against patterns, and never run."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from dogfight_nb.common.errors import BadOption, quoted

LONGEST_ANSWER = 60

_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve"
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBER_WORDS = {word: str(count) for count, word in enumerate(_COUNTS.split())}
_NUMBER_WORDS |= {word: f"/{parts}" for parts, word in enumerate(_PARTS.split(), 2)}

# Each pattern becomes its plain form, in this order.
_SPELLINGS = {
    r"[⁄∕÷]": "/",
    r"[−–]": "-",
    r"٪|per ?cent\b|pc\b": "%",
    r"(?<=\d)-(?=\d*/)|\band (?=\d+ ?/)": " ",
    r"\b(about|around|roughly|approx(imately|\.)?|it'?s|it is|a|an)\b|[$£€]": "",
    r"(?<=\d) ?(?:out of|in|of|over) ?(?=\d)": "/",
    r"^\s*/": "1/",
    r"\band\s+/": " 1/",
    r" ?[x×*] ?10\^": "e",
    r"(\d)[\u0304\u0305\u0307]": r"(\1)",
    r"(?<=\d)\)(\d*)\((?=\d)": r"\1",
    r" ?(\.{2,}|recurring|repeating|\br\b|(?<=\d)r\b)": "…",
    r"% ?…": "…%",
    r"\s+": " ",
}
_NUMBER = r"(?:\d{1,3}(?:[, ]\d{3})+(?:\.\d+)?|\d*[.,]?\d+)"
_ANSWER = re.compile(
    r"(?P<sign>[-+])? ?"
    rf"(?:(?:(?P<whole>\d+) )?(?P<top>{_NUMBER}) ?/ ?(?P<bottom>{_NUMBER})"
    r"|(?P<start>\d*[.,]\d*)(?:\((?P<cycle>\d+)\)|(?<=\d)…)"
    rf"|(?P<plain>{_NUMBER})(?:e(?P<power>[-+]?\d\d?))?)"
    r" ?(?P<percent>%)? ?(?P<unit>[^\W\d_][^\d=%]*)?[.!?]?"
)
_NOT_A_UNIT = re.compile(r"\b(or|not|against|k|hundred|thousand|million|dozen|squared|cubed)")
_RATIO = re.compile(r"\d+ ?(?::|to) ?\d+")
_VULGAR = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")


class Reading(NamedTuple):
    """One thing that the typed text can mean."""

    value: Fraction
    last_place: Fraction = Fraction(0)  # what its last digit is worth; 0 where it is exact
    figures: int = 0

    def times(self, factor: Fraction) -> "Reading":
        return Reading(self.value * factor, self.last_place * abs(factor), self.figures)

    def could_be(self, exact: Fraction) -> bool:
        """Whether this is `exact`, rounded to two figures or more, or cut off at three."""
        error = abs(exact) - abs(self.value)
        if (exact < 0) != (self.value < 0):
            return False
        rounded = self.figures >= 2 and 2 * abs(error) <= self.last_place
        return not error or rounded or (self.figures >= 3 and 0 < error < self.last_place)


def _tidied(text: str) -> str:
    tidy = unicodedata.normalize("NFKC", _VULGAR.sub(" ", text)).lower()
    tidy = re.sub(r"([a-z]+?)s?\b", lambda word: _NUMBER_WORDS.get(word[1], word[0]), tidy)
    for pattern, plain in _SPELLINGS.items():
        tidy = re.sub(pattern, plain, tidy)
    return tidy.strip()


def _decimals(digits: str) -> Iterator[Reading]:
    """A comma parts thousands in 1,406, and is the decimal point in 0,667. Some can be either."""
    forms = [digits.replace(",", ".")] if re.fullmatch(r"\d*[.,]?\d+", digits) else []
    if re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?", digits):
        forms.insert(0, re.sub("[, ]", "", digits))
    for form in forms:
        whole, _, places = form.partition(".")
        yield Reading(Fraction(form), Fraction(1, 10 ** len(places)), len(str(int(whole + places))))


def _recurring(start: str, cycle: str | None) -> Iterator[Reading]:
    """Unless brackets say which digits repeat, any of the last may, or it may be cut short."""
    whole, places = re.split("[.,]", start)
    splits = [(places[:at], places[at:]) for at in reversed(range(len(places)))]
    for fixed, repeated in [(places, cycle)] if cycle else splits:
        rest = Fraction(int(repeated), 10 ** len(repeated) - 1)
        yield Reading((int(whole + fixed or 0) + rest) / 10 ** len(fixed))
    if not cycle:
        yield from _decimals(start)


def _readings(part: str) -> list[Reading]:
    found = _ANSWER.fullmatch(part.strip())
    if not found or _NOT_A_UNIT.search(found["unit"] or ""):
        return []
    if found["top"]:
        pairs = product(_decimals(found["top"]), _decimals(found["bottom"]))
        whole = int(found["whole"] or 0)
        readings = [Reading(whole + top.value / under.value) for top, under in pairs if under.value]
    elif found["start"]:
        readings = list(_recurring(found["start"], found["cycle"]))
    else:
        readings = list(_decimals(found["plain"]))
    power = int(found["power"] or 0) - 2 * bool(found["percent"])
    factor = Fraction(10) ** power * (-1 if found["sign"] == "-" else 1)
    return [each.times(factor) for each in readings]


def read_answer(text: str) -> list[Reading]:
    """What 2/3, 0,667, 66⅔%, 0.6 recurring or 40 times can mean, the likeliest first."""
    tidy = _tidied(text) if len(text) <= LONGEST_ANSWER else "?"
    # An answer may be given twice over, or with its working: P = 1 − 1/3 = 2/3 (66.7%).
    parts = re.split(r"[=≈~]| or | \((?=[^(]*\)$)", tidy)
    if len(parts) > 1 and parts[-1].count(")") > parts[-1].count("("):
        parts[-1] = parts[-1].removesuffix(")")
    if stated := [readings for part in parts if (readings := _readings(part))]:
        best = min(stated, key=lambda readings: readings[0].last_place)
        for readings in stated:
            if all(abs(a.value - b.value) > a.last_place for a, b in product(readings, best)):
                raise BadOption(f"{quoted(text)} gives two different numbers. Choose one.")
        return best
    if _RATIO.fullmatch(tidy):
        raise BadOption("That is a ratio. Write the part over the whole, such as 3/5.")
    cause = f"{quoted(text)} is not a number." if text.strip() else "There is no answer yet."
    raise BadOption(f"{cause} Write it like 3/5, 0.6 or 60%.")


def read_chance(text: str) -> Fraction:
    values = [each.value for each in read_answer(text)]
    for value in values:
        if 0 <= value <= 1:
            return value
    raise BadOption(not_a_chance(text, values[0]))


def not_a_chance(text: str, value: Fraction) -> str:
    meant = 1 < value <= 100 and re.fullmatch(r"[\d.,]+", text.strip())
    return "A chance is between 0 and 1." + (f" Did you mean {text.strip()}%?" if meant else "")
