"""Finding result codes in a chat or a form's spreadsheet, and pooling them.

Only the codes are kept, so no name reaches the page. Nothing is counted or dropped in silence.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dogfight_nb.common.errors import BadFile, DogfightError
from dogfight_nb.probability.estimates import Estimate

from . import codes
from .class_codes import Class, Result

MOST_CODES = 2000
MOST_LINES = 10_000
MOST_CHARACTERS = 1_000_000

_DASHES = re.compile(r"[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\ufeff]")
_CODE = re.compile(r"(?<![^\W_])(?=(R(?:[ \-_.]{0,3}[0-9A-Z]){11})(?![^\W_]))", re.IGNORECASE)
_WORD = re.compile(r"[\w@.\-]+")
_SPACED = re.compile(r"\bR\w{1,4} \w{3,5} \w{3,5}\b", re.IGNORECASE)
_DASHED = re.compile(r"\w{3,5}(-\w{3,5}){2}")
_DATE = re.compile(r"\d{1,4}-\w{1,3}-\d{1,4}(T\d.*)?", re.IGNORECASE)


class Found(NamedTuple):
    codes: list[str]  # valid or not
    bare_lines: list[int]  # hold text, but nothing like a code


def _passes(text: str) -> bool:
    try:
        codes.kind_of(text)
    except DogfightError:
        return False
    return True


def _looks_like_a_code(word: str) -> bool:
    letters = re.sub("[- ]", "", word)
    if not (9 <= len(letters) <= 40 and letters.isalnum()) or _DATE.fullmatch(word):
        return False
    has_digit, is_result = any(map(str.isdigit, letters)), letters[0] in "Rr"
    if word.count("-") >= 2:
        return not letters.isdigit() and (has_digit or (is_result and word.isupper()))
    return has_digit and is_result and len(letters) <= 14


def _in_line(line: str) -> list[str]:
    found = []
    for candidate in _CODE.findall(line):
        bare = re.sub(r"[ \-_.]", "", candidate)
        if candidate in line and _passes(bare):
            found.append(bare)
            line = line.replace(candidate, "\t", 1)
    typos = [word for each in _WORD.findall(line) if _looks_like_a_code(word := each.strip(".-"))]
    if found:  # Beside a good code, a word such as rsmith2012 is a name and not a typo.
        typos = [each for each in typos if _DASHED.fullmatch(each)]
    elif not typos:
        typos = [each for each in _SPACED.findall(line) if _looks_like_a_code(each)]
    return found + typos


def find_codes(text: str) -> Found:
    """Separators, columns and titles do not matter: a code is known by its own shape."""
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=MOST_LINES)
    if len(lines) > MOST_LINES or len(text) > MOST_CHARACTERS:
        raise BadFile(
            f"That is too long. Give at most {MOST_LINES:,} lines "
            f"and {MOST_CHARACTERS:,} characters."
        )
    found = Found([], [])
    for number, line in enumerate(lines, 1):
        line = _DASHES.sub("-", _INVISIBLE.sub("", unicodedata.normalize("NFKC", line)))
        in_line = _in_line(line)
        found.codes.extend(in_line)
        if len(found.codes) > MOST_CODES:
            raise too_many()
        if not in_line and any(map(str.isalnum, line)):
            found.bare_lines.append(number)
    return found


def too_many() -> BadFile:
    return BadFile(f"A pool holds at most {MOST_CODES:,} codes. Clear it, or add fewer.")


TYPO = "Typo: not counted"
DUPLICATE = "Sent twice: counted once"
REPLACED = "Two results for one seat: the later one counts"
UNFINISHED = "Sent before it was finished: the fuller one counts"
OTHER_RULES = "From other rules: not counted"
OTHER_CLASS = "From another class, or other rules: not counted"
NOT_A_RESULT = "Not a result code: not counted"
WRONG_DICE = "Not what this seat got on screen: not counted"


@dataclass
class Pool:
    """The results of one class. Real dice and screen dice are never added together."""

    group: Class
    entries: list[str] = field(default_factory=list)
    results: dict[tuple[int, bool], Result] = field(default_factory=dict)
    flagged: dict[str, list[str]] = field(default_factory=dict)

    def add(self, entries: Sequence[str]) -> None:
        if len(self.entries) + len(entries) > MOST_CODES:
            raise too_many()
        for entry in entries:
            self.entries.append(entry)
            if flag := self._count(entry):
                self.flagged.setdefault(flag[0], []).append(flag[1])

    def _count(self, entry: str) -> tuple[str, str] | None:
        try:
            result = Result.read(entry)
        except DogfightError:
            return NOT_A_RESULT if _passes(entry) and entry[0] not in "Rr" else TYPO, entry
        seat, (rules, group) = f"seat {result.seat}", self.group.tags
        if result.rules != rules:
            return OTHER_RULES, f"{result.code} ({seat})"
        if result.group != group or result.trials > self.group.trials:
            return OTHER_CLASS, f"{result.code} ({seat})"
        earlier = self.results.get((result.seat, result.real))
        if earlier == result:
            return DUPLICATE, seat
        if not result.real and result.hits != self.group.hits_on_screen(result.seat, result.trials):
            return WRONG_DICE, f"{result.code} ({seat})"
        if earlier and result.trials < earlier.trials:  # A form may list the newest first.
            return UNFINISHED, f"{seat} ({result.hits} of {result.trials})"
        self.results[result.seat, result.real] = result
        if earlier:
            was, now = (f"{each.hits} of {each.trials}" for each in (earlier, result))
            return REPLACED, f"{seat} ({was}, then {now})"
        return None

    def lane(self, real: bool) -> list[Result]:
        return [result for (_, kind), result in sorted(self.results.items()) if kind == real]

    def estimate(self, real: bool) -> Estimate:
        lane = self.lane(real)
        return Estimate(sum(each.hits for each in lane), sum(each.trials for each in lane))

    @property
    def predictions(self) -> list[int]:
        guesses = {each.seat: each.prediction for each in self.results.values()}
        return [guess for guess in guesses.values() if guess is not None]
