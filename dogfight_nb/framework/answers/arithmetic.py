"""A recursive-descent parser that works out one expression exactly.

    sum      = product {("+" | "-") product}
    product  = fraction {("×" | "÷" | "of" | "out of" | "in") fraction | fraction in brackets}
    fraction = signed ["/" signed]
    signed   = ["-" | "+"] power
    power    = counting ["^" signed]
    counting = postfix [("C" | "P" | "choose") postfix]
    postfix  = atom {"!" | "%" | "squared" | "cubed"}
    atom     = "(" sum ")" | number [mixed fraction] | number in words

A fraction bar binds more tightly than ÷, so 1/2 ÷ 1/4 is 2, as it is on paper.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import comb, factorial, perm
from typing import NamedTuple

from .errors import EXAMPLES, AmbiguousAnswer, UnreadableAnswer, too_large
from .tokens import Token

MOST_DIGITS = 1000  # above or below the line, at any step
DEEPEST = 10  # brackets, signs and powers inside one another

_LARGEST = 10**MOST_DIGITS
_LARGEST_FACTORIAL = 449  # the last with at most MOST_DIGITS digits

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_ORDINALS = (
    "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_MULTIPLES_OF_TEN = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNITS = {word: count for count, word in enumerate(_SMALL.split())} | {"nought": 0}
_TENS = {word: 10 * tens for tens, word in enumerate(_MULTIPLES_OF_TEN.split(), 2)}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6}
_PARTS = {word: parts for parts, word in enumerate(_ORDINALS.split(), 2)}
_PARTS |= {"fourth": 4, "hundredth": 100, "thousandth": 1000}
_PARTS |= {f"{word}s": parts for word, parts in _PARTS.items()} | {"halves": 2}
NUMBER_WORDS = frozenset({*_UNITS, *_TENS, *_SCALES, *_PARTS})

_SIGNS = {"+": "+", "plus": "+", "-": "−", "minus": "−", "negative": "−"}
_POWER_WORDS = {"squared": 2, "cubed": 3}
_OPERATORS = {
    ("×",): "×",
    ("x",): "×",
    ("times",): "×",
    ("multiplied", "by"): "×",
    ("÷",): "÷",
    ("divided", "by"): "÷",
    ("over",): "/",
    ("out", "of"): "/",
    ("in",): "/",
    ("of",): "of",
}


class NotArithmetic(Exception):
    """The tokens do not fit the grammar."""


class Term(NamedTuple):
    """Part of an expression: its value, and how it was read, in standard notation."""

    value: Fraction
    text: str

    @property
    def bracketed(self) -> str:
        """The text, in brackets unless it is one number or has them already."""
        outside = self.text
        while "(" in outside:
            outside = re.sub(r"\([^()]*\)", "", outside)
        return f"({self.text})" if set(outside) & set(" /") else self.text


def _term(value: Fraction | int, text: str) -> Term:
    if max(abs(value.numerator), value.denominator) >= _LARGEST:
        raise too_large()
    return Term(Fraction(value), text)


def _quotient(top: Term, bottom: Term, text: str) -> Term:
    if not bottom.value:
        raise UnreadableAnswer(f"Nothing can be divided by 0. {EXAMPLES}")
    return _term(top.value / bottom.value, text)


def _raised(base: Term, exponent: Term) -> Term:
    if exponent.value.denominator != 1:
        raise UnreadableAnswer("A power must be a whole number. Give a root as a decimal.")
    size = max(abs(base.value.numerator), base.value.denominator)
    if (size.bit_length() - 1) * abs(exponent.value) > _LARGEST.bit_length():
        raise too_large()
    if abs(exponent.value) > _LARGEST.bit_length():  # Even 1 takes time to raise so far.
        raise too_large()
    text = f"{base.bracketed}^{exponent.bracketed}"
    power = _term(base.value ** abs(exponent.value.numerator), text)
    return _quotient(Term(Fraction(1), "1"), power, text) if exponent.value < 0 else power


def _count(term: Term, most: int) -> int:
    """Return the whole number that a factorial or a count of choices is taken of."""
    if term.value.denominator != 1 or term.value < 0:
        raise NotArithmetic
    if term.value > most:
        raise too_large()
    return term.value.numerator


class Parser:
    """Reads an expression from the start of some tokens, and leaves the rest."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._at = 0
        self._depth = 0

    @property
    def rest(self) -> Sequence[Token]:
        """The tokens that have not been read."""
        return self._tokens[self._at :]

    def sum(self) -> Term:
        """Read a whole expression.

        Raises:
            NotArithmetic: There is no expression here.
            UnreadableAnswer: It is ambiguous, too large, or has no value.
        """
        total = self._product()
        while self._text() in _SIGNS:
            sign = _SIGNS[self._take().text]
            term = self._product()
            value = total.value + term.value if sign == "+" else total.value - term.value
            total = _term(value, f"{total.text} {sign} {term.text}")
        return total

    # Looking at tokens

    def _peek(self, ahead: int = 0) -> Token | None:
        return self.rest[ahead] if ahead < len(self.rest) else None

    def _text(self, ahead: int = 0) -> str:
        token = self._peek(ahead)
        return token.text if token else ""

    def _take(self) -> Token:
        if not (token := self._peek()):
            raise NotArithmetic
        self._at += 1
        return token

    def _is_whole_number(self, ahead: int) -> bool:
        return self._text(ahead).isdecimal()

    def _starts_operand(self, ahead: int) -> bool:
        token = self._peek(ahead)
        if not token:
            return False
        return token.value is not None or token.text in {"(", *_SIGNS, *NUMBER_WORDS}

    # The grammar

    def _product(self) -> Term:
        left = self._fraction()
        while operator := self._operator():
            right = self._fraction()
            if operator == "of":  # "2 of 3" is a share, and "half of 10" is a product.
                operator = "/" if left.text.isdecimal() else "×"
            if operator == "×":
                left = _term(left.value * right.value, f"{left.text} × {right.text}")
            elif operator == "÷":
                left = _quotient(left, right, f"{left.text} ÷ {right.text}")
            else:
                left = _quotient(left, right, f"{left.bracketed}/{right.bracketed}")
        return left

    def _operator(self) -> str | None:
        """Take an operator that has an operand after it. Otherwise "40 times" could not be read."""
        if self._text() == "(":
            return "×"
        token = self._peek()
        has_noun = token and token.is_word and self._text(1) in ("in", "out")  # "2 ways out of 3"
        start = 1 if has_noun and self._text() not in NUMBER_WORDS else 0
        for words, operator in _OPERATORS.items():
            end = start + len(words)
            if tuple(map(self._text, range(start, end))) == words and self._starts_operand(end):
                self._at += end
                return operator
        return None

    def _fraction(self) -> Term:
        top = self._signed()
        if self._text() != "/":
            return top
        self._take()
        bottom = self._signed()
        if self._text() == "/":
            raise AmbiguousAnswer("Which is divided by which? Add brackets, like (1/2)/(3/4).")
        if bottom.text.endswith("%") and not top.text.endswith("%"):  # 200/3% is (200/3)%.
            bottom = Term(100 * bottom.value, bottom.text.removesuffix("%"))
            return _percent(_quotient(top, bottom, f"{top.text}/{bottom.text}"))
        return _quotient(top, bottom, f"{top.bracketed}/{bottom.bracketed}")

    def _signed(self) -> Term:
        self._depth += 1
        if self._depth > DEEPEST:
            raise UnreadableAnswer("That has too many brackets inside brackets. Simplify it.")
        if self._text() in _SIGNS:
            sign = _SIGNS[self._take().text]
            term = self._signed()
            term = term if sign == "+" else Term(-term.value, f"−{term.text}")
        else:
            term = self._power()
        self._depth -= 1
        return term

    def _power(self) -> Term:
        base = self._counting()
        if self._text() != "^":
            return base
        self._take()
        exponent = self._signed()
        if exponent.text.endswith("%"):  # 2.5 × 10^-3% is a percentage.
            return _percent(_raised(base, Term(100 * exponent.value, exponent.text[:-1])))
        return _raised(base, exponent)

    def _counting(self) -> Term:
        pool = self._postfix()
        if self._text() not in ("c", "choose", "p") or not self._is_whole_number(1):
            return pool
        letter = self._take().text[0].upper()
        taken = self._postfix()
        count = perm if letter == "P" else comb
        ways = count(_count(pool, _LARGEST), _count(taken, _LARGEST_FACTORIAL))
        return _term(ways, f"{pool.text}{letter}{taken.text}")

    def _postfix(self) -> Term:
        term = self._atom()
        while True:
            if self._text() == "%":
                term = _percent(term)
            elif self._text() == "!" and term.value.denominator == 1 and self._text(1) != "!":
                term = _term(factorial(_count(term, _LARGEST_FACTORIAL)), f"{term.bracketed}!")
            elif power := _POWER_WORDS.get(self._text()):
                term = _raised(term, Term(Fraction(power), str(power)))
            else:
                return term
            self._take()

    def _atom(self) -> Term:
        if self._text() == "(":
            self._take()
            inside = self.sum()
            if self._take().text != ")":
                raise NotArithmetic
            return Term(inside.value, f"({inside.text})")
        number = self._number()
        return self._with_mixed_fraction(number) if number.text.isdecimal() else number

    def _with_mixed_fraction(self, whole: Term) -> Term:
        """Read the rest of "10 1/2", "1 and 1/2" or "one and a half", if it is there."""
        start = 1 if self._text() == "and" else 0
        is_in_digits = self._is_whole_number(start) and self._text(start + 1) == "/"
        if is_in_digits and self._is_whole_number(start + 2):
            top = int(self._text(start))
            bottom = int(self._text(start + 2))
            if top >= bottom:
                raise NotArithmetic
            self._at += start + 3
            part = Term(Fraction(top, bottom), f"{top}/{bottom}")
        elif start and self._starts_operand(1):
            self._take()
            part = self._number()
            if "/" not in part.text:
                raise NotArithmetic
        else:
            return whole
        return _term(whole.value + part.value, f"{whole.text} {part.text}")

    def _number(self) -> Term:
        """Read a number in digits or words, such as 2.5, "2 million" or "two thirds"."""
        token = self._peek()
        if token and token.value is not None:
            self._take()
            number = _term(token.value, token.text)
            if scale := _SCALES.get(self._text()):
                number = _term(token.value * scale, f"{token.text} × {scale}")
                self._take()
        else:
            count = self._count_in_words()
            number = Term(Fraction(count), str(count))
        tens = _TENS.get(self._text(), 0) if self._text(1) in _PARTS else 0  # "one thirty-sixth"
        self._at += bool(tens)
        if self._text() not in _PARTS:
            return number
        parts = tens + _PARTS[self._take().text]
        return _term(number.value / parts, f"{number.bracketed}/{parts}")

    def _count_in_words(self) -> int:
        if self._text() in _PARTS:  # "half" is one half.
            return 1
        if self._text() not in NUMBER_WORDS:
            raise NotArithmetic
        finished = 0
        count = self._below_a_hundred() if self._text() not in _SCALES else 1
        while scale := _SCALES.get(self._text()):
            self._take()
            count *= scale
            if scale >= 1000:
                finished = finished + count
                count = 0
            if self._text() == "and" and self._text(1) in {*_UNITS, *_TENS}:
                self._take()
            count += self._below_a_hundred()
        return finished + count

    def _below_a_hundred(self) -> int:
        if self._text() in _UNITS:
            return _UNITS[self._take().text]
        if self._text() not in _TENS:
            return 0
        tens = _TENS[self._take().text]
        return tens + _UNITS[self._take().text] if 0 < _UNITS.get(self._text(), 0) < 10 else tens


def _percent(term: Term) -> Term:
    return _term(term.value / 100, f"{term.bracketed}%")
