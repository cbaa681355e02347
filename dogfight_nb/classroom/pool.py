"""Finding result codes in a chat or a form's spreadsheet, and pooling them.

Only this class's codes are kept. Anything else might be a name, so it is known by its line number.
Nothing is counted or dropped in silence.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from dogfight_nb.common.errors import BadFile, DogfightError
from dogfight_nb.drawing.numbers import number_words
from dogfight_nb.probability.estimates import Estimate

from . import codes
from .class_codes import Class
from .result_codes import Result

MOST_CODES = 2000
MOST_LINES = 10_000
MOST_CHARACTERS = 1_000_000

_DASHES = re.compile(r"[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\ufeff]")
_CODE = re.compile(
    r"(?<![^\W_])(?=(R(?:[ \-_.]{0,3}[0-9A-Z]){11}|T(?:[ \-_.]{0,3}[0-9A-Z]){23})(?![^\W_]))",
    re.IGNORECASE,
)
_NEARLY = re.compile(
    r"(?<![\w@.\-])(R(?=[\w -]{0,12}\d)[^\W_]{2,4}([- ]?)[^\W_]{3,5}\2[^\W_]{3,5}"
    r"|T[^\W_]{2,4}(?:-[^\W_]{3,5}){5}|[^\W_]{4}-[^\W_]{4}-[^\W_]{4})(?![\w@\-])",
    re.IGNORECASE,
)
_CODE_LENGTHS = (11, 12, 13, 23, 24, 25)  # with one character lost or gained


class Entry(NamedTuple):
    """Something with the shape of a result code, and the line that it was on."""

    code: str  # valid or not
    line: int = 0


class Found(NamedTuple):
    """What `find_codes` found in a text."""

    entries: list[Entry]
    bare_lines: list[int]  # hold text, but nothing like a code


def _passes(text: str) -> bool:
    try:
        codes.kind_of(text)
    except DogfightError:
        return False
    return True


def _in_line(line: str) -> list[str]:
    found = []
    for candidate in _CODE.findall(line):
        bare = re.sub(r"[ \-_.]", "", candidate)
        if candidate in line and _passes(bare):
            found.append(bare)
            line = line.replace(candidate, "\t", 1)
    near = [
        match[0] for match in _NEARLY.findall(line) if len(codes.plain(match[0])) in _CODE_LENGTHS
    ]
    # Beside a good code, a word such as rjohnson2012 is a name and not a typo.
    return found + [code for code in near if not found or code.count("-") in (2, 5)]


def refuse_if_too_long(text: str) -> None:
    """Raise `BadFile` for more text than any class sends."""
    if len(text) > MOST_CHARACTERS or max(text.count("\n"), text.count("\r")) >= MOST_LINES:
        raise BadFile(
            f"That is too long. Give at most {MOST_LINES:,} lines "
            f"and {MOST_CHARACTERS:,} characters."
        )


def find_codes(text: str) -> Found:
    """Find result codes by their shape, so that separators, columns and titles do not matter."""
    refuse_if_too_long(text)
    lines = re.split(r"\r\n|\r|\n", text)
    found = Found([], [])
    for number, line in enumerate(lines, 1):
        line = _DASHES.sub("-", _INVISIBLE.sub("", unicodedata.normalize("NFKC", line)))
        in_line = _in_line(line)
        found.entries.extend(Entry(code, number) for code in in_line)
        if len(found.entries) > MOST_CODES:
            raise too_many()
        if not in_line and any(map(str.isalnum, line)):
            found.bare_lines.append(number)
    return found


def too_many() -> BadFile:
    """Return the refusal of more codes than a pool holds."""
    return BadFile(f"A pool holds at most {MOST_CODES:,} codes. Clear it, or add fewer.")


TYPO = "Typo: not counted"
DUPLICATE = "Sent twice: counted once"
REPLACED = "Two results for one seat: the later one counts"
UNFINISHED = "Sent before it was finished: the fuller one counts"
OTHER_RULES = "From other rules: not counted"
OTHER_CLASS = "From another class, or other rules: not counted"
NOT_A_RESULT = "Not a result code: not counted"
WRONG_DICE = "Not what this seat got on screen: not counted"

_KEPT_AS = {"typo": TYPO, "kind": NOT_A_RESULT, "rules": OTHER_RULES, "class": OTHER_CLASS}
_KEPT = re.compile(rf"({'|'.join(_KEPT_AS)}):(\d{{1,6}})")


@dataclass
class Pool:
    """The results of one class. Real dice and screen dice are never added together."""

    group: Class
    kept: list[str] = field(default_factory=list)  # codes, and for the rest such as "typo:7"
    results: dict[tuple[int, bool], Result] = field(default_factory=dict)
    flagged: dict[str, list[str]] = field(default_factory=dict)

    def add(self, entries: Sequence[Entry]) -> None:
        """Count each code that is this class's, and flag every other."""
        if len(self.kept) + len(entries) > MOST_CODES:
            raise too_many()
        for code, line in entries:
            if stray := _KEPT.fullmatch(code):
                self._set_aside(stray[1], int(stray[2]))
            elif cause := self._why_not_ours(code):
                self._set_aside(cause, line)
            else:
                self.kept.append(code)
                self._count(Result.read(code))

    def _why_not_ours(self, code: str) -> str | None:
        try:
            result = Result.read(code)
        except DogfightError:
            return "kind" if _passes(code) and code[0] not in "RrTt" else "typo"
        if result.is_of_numbers != self.group.statistic.is_of_numbers:
            return "rules"
        if any(self._readings_for(result)):
            return "class" if result.trials > self.group.trials else None
        return "class" if result.rules == self.group.tags[0] else "rules"

    def _readings_for(self, result: Result) -> Iterator[Class]:
        """Give this class, in each reading of its code that has the result's tags."""
        tags = result.rules, result.group
        if self.group.tags == tags:
            yield self.group
        yield from (group for group in self.group.other_readings if group.tags == tags)

    def _set_aside(self, cause: str, line: int) -> None:
        self.kept.append(f"{cause}:{line}")
        self._flag(_KEPT_AS[cause], f"line {line}" if line else "added earlier")

    def _flag(self, reason: str, which: str) -> None:
        self.flagged.setdefault(reason, []).append(which)

    def _is_from_its_dice(self, result: Result) -> bool:
        groups = self._readings_for(result)
        totals = (group.total_on_screen(result.seat, result.trials) for group in groups)
        return any(result._replace(total=total).code == result.code for total in totals)

    def _count(self, result: Result) -> None:
        seat = f"seat {result.seat}"
        earlier = self.results.get((result.seat, result.real))
        if earlier == result:
            self._flag(DUPLICATE, seat)
        elif not result.real and not self._is_from_its_dice(result):
            self._flag(WRONG_DICE, seat)
        elif earlier and result.trials < earlier.trials:  # A form may list the newest first.
            self._flag(UNFINISHED, f"{seat} ({_in_brief(result)})")
        else:
            self.results[result.seat, result.real] = result
            if earlier:
                self._flag(REPLACED, f"{seat} ({_in_brief(earlier)}, then {_in_brief(result)})")

    def lane(self, real: bool) -> list[Result]:
        """Return the results with real dice, or those with screen dice, in order of seat."""
        return [result for (_, kind), result in sorted(self.results.items()) if kind == real]

    def total(self, real: bool) -> tuple[Fraction, int]:
        """Return the sum of all the scores with one kind of dice, and the number of trials."""
        lane = self.lane(real)
        total = sum((result.total for result in lane), Fraction(0))
        return total, sum(result.trials for result in lane)

    def estimate(self, real: bool) -> Estimate:
        """Return the class's estimate of the chance of the event that it counts."""
        hits, trials = self.total(real)
        return Estimate(int(hits), trials)

    @property
    def predictions(self) -> list[Fraction]:
        """One for each seat that made one."""
        by_seat = {result.seat: result.prediction for result in self.results.values()}
        return [prediction for prediction in by_seat.values() if prediction is not None]


def _in_brief(result: Result) -> str:
    return f"{number_words(result.total)} {'in' if result.is_of_numbers else 'of'} {result.trials}"
