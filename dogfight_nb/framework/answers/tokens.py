"""Splitting a typed answer into numbers, words and symbols."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from .errors import AmbiguousDigits, too_large

_LONGEST_EXPONENT = 3  # digits, as in 1e-300

_SAME_SYMBOLS = {
    "/": "⁄∕",
    "-": "−–—‐‑➖",
    "×": "*∗⋅•✕✖",
    "%": "٪",
    ".": "٫",
    "(": "[{",
    ")": "]}",
    "≈": "~≃≅",
    "'": "’‘",
}
_STANDARD = str.maketrans({form: sign for sign, forms in _SAME_SYMBOLS.items() for form in forms})
_RAISED = re.compile(r"(?<=[\d)\]}）!%])[⁻⁺]?[⁰¹²³⁴-⁹]+")
_ONE_CHARACTER_FRACTION = re.compile(r"(\d ?)?([¼-¾⅐-⅞])")
_MARKED_CYCLE = re.compile(r"\d[\u0304\u0305\u0307](?:\d*[\u0304\u0305\u0307])*")
_WORD_HYPHEN = re.compile(r"(?<=[a-z])-(?=[a-z])|(?<=\d)-(?=in-)|(?<=in)-(?=\d)")
_NOT_WRITING = ("So", "Sk", "Cs", "Cf", "Mn", "Zs")  # emoji, halves of them, and their modifiers

_TOKEN = re.compile(
    r"""
      (?P<counting> (?P<order>n?[cp]r?) \s? \( (?P<out_of>\d+) \s?,\s? (?P<taken>\d+) \) )
    | (?P<number>
        (?=[.,]?\d)
        (?P<whole>
            [1-9]\d{0,2} (?:,\d{3})+ (?!\d)                     # 1,406
          | [1-9]\d{0,2} (?!\s[1-9]\d\d/) (?:\s\d{3})+ (?!\d)   # 1 406, but not 1 406/500
          | \d*
        )
        (?: [.,] (?=\(?\d) (?P<places>\d*)
            (?: \( (?P<cycle>\d+) \)
              | \s? (?P<percent>%)? \s? (?P<onward> \.{2,} | recurring | repeating | r\b )
            )?
        )?
        (?: e (?P<exponent>[-+]?\d+) )?
      )
    | (?P<percent_word> per\s?cent\b | pc\b )
    | (?P<word> [^\W\d_] (?:[^\W\d_]|')* ) \.?(?!\d) | (?P<joined_word> [^\W\d_]+ )
    | (?P<symbol> ×× | \S )
    """,
    re.VERBOSE,
)
_FILLER = frozenset(
    {"a", "an", "about", "approx", "approximately", "around", "every", "exactly", "roughly"}
    | set("$£€¥₹")
)


class Precision(NamedTuple):
    """How closely a decimal was written."""

    last_place: Fraction  # what its last digit is worth
    figures: int  # how many significant figures it has
    goes_on: bool = False  # whether it ends in dots, so that it is cut off and not rounded


class Token(NamedTuple):
    """A number, a word or a symbol."""

    text: str
    value: Fraction | None = None  # for a number
    precision: Precision | None = None  # for a number with a decimal point or an exponent
    follows_space: bool = False

    @property
    def is_word(self) -> bool:
        """Whether it is made of letters."""
        return self.value is None and self.text[0].isalpha()


def standard_form(text: str) -> str:
    """Return the text in lower case, with one spelling of each digit, symbol and space."""
    while text and unicodedata.category(text[-1]) in _NOT_WRITING and not _ends_in_cycle(text):
        text = text[:-1]
    text = _ONE_CHARACTER_FRACTION.sub(_spelt_out_fraction, text)
    text = _RAISED.sub(r"^\g<0>", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(_STANDARD)
    text = "".join(
        str(unicodedata.decimal(character, character))
        for character in text
        if unicodedata.category(character) != "Cf"
    )
    text = _MARKED_CYCLE.sub(lambda cycle: f"({''.join(filter(str.isdigit, cycle[0]))})", text)
    # A raised dot is a decimal point in older British books, and otherwise a multiplication sign.
    text = re.sub(r"(?<![\d/])(\d+)·(?=\d+(?![\d/]))", r"\1.", text).replace("·", "×")
    return " ".join(_WORD_HYPHEN.sub(" ", text).split())


def _ends_in_cycle(text: str) -> bool:
    return bool(_MARKED_CYCLE.fullmatch(text[-2:]))


def _spelt_out_fraction(found: re.Match[str]) -> str:
    return f"{found[1]} {found[2]}" if found[1] else f"({found[2]})"


def tokens_of(text: str) -> list[Token]:
    """Split text that is in standard form, leaving out words such as "about".

    Raises:
        AmbiguousDigits: A number's comma, or its recurring part, can be read in two ways.
    """
    matches = list(_TOKEN.finditer(text))
    numbers = [found for found in matches if found["number"]]
    if len(numbers) == 1 and re.fullmatch(r"[1-9]\d{0,2},\d{3}", numbers[0][0]):
        forms = [numbers[0][0].replace(",", mark) for mark in ("", ".")]
        raise _which_digits("Is that comma a decimal point?", numbers[0], forms)
    tokens: list[Token] = []
    for found in matches:
        first, *others = _tokens_in(found)
        follows_space = text[: found.start()].endswith(" ")
        tokens += [first._replace(follows_space=follows_space), *others]
    return [token for token in tokens if token.text not in _FILLER]


def _tokens_in(found: re.Match[str]) -> list[Token]:
    if found["counting"]:  # C(5, 2) is 5C2. Its comma must not be taken for a decimal point.
        out_of, taken = (
            Token(digits, Fraction(digits)) for digits in found.group("out_of", "taken")
        )
        return [out_of, Token("c" if "c" in found["order"] else "p"), taken]
    if found["number"]:
        return [_number(found), Token("%")] if found["percent"] else [_number(found)]
    if found["percent_word"]:
        return [Token("%")]
    if found["symbol"] == "××":  # Python's **
        return [Token("^")]
    return [Token(found["word"] or found[0])]


def _number(found: re.Match[str]) -> Token:
    whole = re.sub("[, ]", "", found["whole"]) or "0"
    places = found["places"] or ""
    exponent = found["exponent"] or ""
    has_dots = (found["onward"] or "").startswith(".")
    if len(exponent.lstrip("+-")) > _LONGEST_EXPONENT:
        raise too_large()
    fixed, cycle = (places, found["cycle"] or "") if not found["onward"] else _cycle_in(places)
    if found["onward"] and not (cycle or has_dots):
        percent = found["percent"] or ""
        forms = [f"{whole}.{places[:-1]}({places[-1]}){percent}", f"{whole}.({places}){percent}"]
        raise _which_digits("Which digits repeat?", found, forms)

    scale = Fraction(10) ** int(exponent or 0)
    precision = None
    if (places or exponent) and (has_dots or not cycle):
        figures = len((whole + places).lstrip("0"))
        precision = Precision(scale / 10 ** len(places), figures, has_dots)
    repeating = Fraction(int(cycle), 10 ** len(cycle) - 1) if cycle else Fraction(0)
    value = (int(whole + fixed) + repeating) / 10 ** len(fixed) * scale

    text = whole
    if cycle:
        text += f".{fixed}{cycle * (3 if len(cycle) < 3 else 2)}…"
    elif places:
        text += f".{places}…" if has_dots else f".{places}"
    return Token(f"{text} × 10^{int(exponent)}" if exponent else text, value, precision)


def _cycle_in(places: str) -> tuple[str, str]:
    """Split decimal places into those that come once, and those that are seen to repeat."""
    if len(places) == 1:
        return "", places
    repeated = re.search(r"(\d+?)\1+$", places)
    return (places[: repeated.start()], repeated[1]) if repeated else (places, "")


def _which_digits(question: str, number: re.Match[str], forms: list[str]) -> AmbiguousDigits:
    before = number.string[: number.start()]
    after = number.string[number.end() :]
    return AmbiguousDigits(question, [before + form + after for form in forms])
