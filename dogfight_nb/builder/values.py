"""What a teacher types into the builder: words, numbers and pasted columns."""

import json
import re
from collections.abc import Iterable
from fractions import Fraction

from dogfight_nb.common.errors import BadOption, quoted

Result = str | int | float  # what one use of an apparatus gives

LONGEST_LABEL = 24
MOST_VALUES = 500  # in a column of data

_DECIMAL = re.compile(r"-?(\d{1,9}|\d{0,9}\.\d{1,4})", re.ASCII)
_SIZE = re.compile(r"(\d{1,7}/[1-9]\d{0,6}|\d{1,7}|\d{0,7}\.\d{1,6}) ?(%?)", re.ASCII)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+", re.ASCII)
# With money, an exponent, a unit or a second column, as a spreadsheet may give them.
_LIKE_A_NUMBER = re.compile(r"[-−£$€(]*\.?\d[\d.,]*([eE][-+]?\d+| ?[%€)-]| \w{1,3}|[,;]\D.*)?")


def tidied(text: str) -> str:
    """Return text on one line, with single spaces and nothing that cannot be printed."""
    spaced = " ".join(text.split())
    return " ".join("".join(filter(str.isprintable, spaced)).split())


def check_text(text: str, what: str, longest: int, may_be_empty: bool = False) -> None:
    """Refuse text that is missing, too long, or not as `tidied` leaves it."""
    if not text and not may_be_empty:
        raise BadOption(f"{what} is empty. Type it in.")
    if len(text) > longest:
        raise BadOption(f"{what} has {len(text):,} characters. Give at most {longest:,}.")
    if text != tidied(text):
        raise BadOption(f"{what} holds a line break or a hidden character. Type it again.")


def check_count(count: int, what: str, least: int, most: int) -> None:
    """Refuse a whole number that is out of range."""
    if not least <= count <= most:
        raise BadOption(f"{what} cannot be {quoted(count)}. Give {least:,} to {most:,}.")


def result_of(text: str) -> Result:
    """Return a label as a number if it spells one, so that it can be added up."""
    digits = text.replace("−", "-")
    if not _DECIMAL.fullmatch(digits):
        return text
    return float(digits) if Fraction(digits).denominator > 1 else int(Fraction(digits))


def are_numbers(results: Iterable[Result]) -> bool:
    """Return whether every result is a number."""
    return not any(isinstance(result, str) for result in results)


def size_of(text: str, what: str) -> Fraction:
    """Read a chance or a sector's size, such as 3, 0.25, 1/4 or 25%."""
    if not (match := _SIZE.fullmatch(text.replace(",", "."))):
        raise BadOption(f"{what} cannot be {quoted(text)}. Give one such as 3, 0.25, 1/4 or 25%.")
    return Fraction(match[1]) / (100 if match[2] else 1)


def singular(noun: str) -> str:
    """Return the word for one thing, from a word for one or for several."""
    if re.search("(ss|x|ch|sh)es$", noun):
        return noun[:-2]
    if re.search("[^aeiou]ies$", noun) and noun not in ("cookies", "smarties", "pies", "ties"):
        return f"{noun[:-3]}y"
    return noun[:-1] if re.search("[^su]s$", noun) else noun


def plural(noun: str) -> str:
    """Return the word for several things, from a word for one or for several."""
    if singular(noun) != noun or noun in ("people", "children", "fish", "dice"):
        return noun
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if re.search("(s|x|ch|sh)$", noun) else f"{noun}s"


def several(count: int, noun: str) -> str:
    """Return words such as "1 toss" or "3 tosses"."""
    return f"{count} {singular(noun) if count == 1 else plural(noun)}"


def literal(value: Result | Fraction) -> str:
    """Write a value as Python. This is the only way in which a teacher's text enters the source."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if not isinstance(value, Fraction):
        return repr(value)
    if value.denominator == 1:
        return str(value)
    if 10**4 % value.denominator == 0:
        return repr(float(value))
    return f"Fraction({value.numerator}, {value.denominator})"


def read_column(pasted: str) -> tuple[str, ...]:
    """Read values copied from a spreadsheet's column or row, or typed with commas between them.

    Words before a spreadsheet's numbers are their heading, and are left out.
    """
    lines = [line.strip().strip(",;") for line in pasted.splitlines() if line.strip()]
    is_typed = len(lines) == 1 and "\t" not in lines[0]
    if len(lines) == 1:
        separator = next((mark for mark in ("\t", ";", ", ", ",") if mark in lines[0]), None)
        lines = lines[0].split(separator)
    elif any("\t" in line for line in lines):
        raise BadOption("That is more than one column. Copy just the one that you want.")
    cells = [cell for line in lines if (cell := tidied(line).strip('"'))]
    values = _plain_numbers(cells)
    return tuple(values if is_typed else _without_heading(values))


def _plain_numbers(cells: list[str]) -> list[str]:
    """Take the commas out of numbers. If one can only be a decimal comma, then they all are."""
    with_commas = filter(_DECIMAL_COMMA.fullmatch, cells)
    if all(map(_THOUSANDS.fullmatch, with_commas)):
        return [cell.replace(",", "") if _THOUSANDS.fullmatch(cell) else cell for cell in cells]
    return [cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell for cell in cells]


def _without_heading(values: list[str]) -> list[str]:
    """Refuse a stray cell in a column of numbers, since it would turn them all into words."""
    if len(values) < 3 or 2 * sum(map(_is_like_a_number, values)) <= len(values):
        return values
    numbers = values if _is_like_a_number(values[0]) else values[1:]
    for value in numbers:
        if isinstance(result_of(value), str):
            raise BadOption(
                f"This column is of numbers, but {quoted(value)} is not a plain one, such as 12 "
                "or 3.1416. Correct it, or take it out. Use at most 4 decimal places."
            )
    return numbers


def _is_like_a_number(text: str) -> bool:
    return bool(_LIKE_A_NUMBER.fullmatch(text))
