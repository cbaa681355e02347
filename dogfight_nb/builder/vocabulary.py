"""What the builder can record, ask and wait for: each choice in words and as Python.

In every template, `{x}` is the result or number that the teacher chose.
"""

from enum import Enum
from typing import NamedTuple


class Shape(Enum):
    """The kind of value that is recorded, which decides what can be asked about it."""

    LIST = "list"
    NUMBER = "number"
    WORD = "word"
    LIKE_A_RESULT = "like a result"  # a number or a word, as the apparatus gives


class Measure(NamedTuple):
    """One thing that can be recorded about a trial's `results`."""

    choice: str  # as it stands in the menu
    subject: str  # as the subject of a sentence
    python: str
    shape: Shape
    needs_numbers: bool = False
    words: tuple[str, ...] = ()  # what it gives, if that is one of a few words of its own


MEASURES = {
    "results": Measure("the results", "the results", "tuple(results)", Shape.LIST),
    "count": Measure("how many are", "the number that are {x}", "results.count({x})", Shape.NUMBER),
    "total": Measure("the total", "the total", "{sum}", Shape.NUMBER, True),
    "mean": Measure("the mean", "the mean", "{mean}", Shape.NUMBER, True),
    "highest": Measure("the highest", "the highest", "max(results)", Shape.NUMBER, True),
    "lowest": Measure("the lowest", "the lowest", "min(results)", Shape.NUMBER, True),
    "range": Measure("the range", "the range", "{range}", Shape.NUMBER, True),
    "different": Measure(
        "how many different results there are",
        "the number of different results",
        "len(set(results))",
        Shape.NUMBER,
    ),
    "match": Measure(
        "whether any two match",
        "there",
        '"a match" if len(set(results)) < len(results) else "no match"',
        Shape.WORD,
        words=("a match", "no match"),
    ),
    "tries": Measure("how many tries it took", "the number of tries", "len(results)", Shape.NUMBER),
    "first": Measure("the first result", "the first result", "results[0]", Shape.LIKE_A_RESULT),
    "last": Measure("the last result", "the last result", "results[-1]", Shape.LIKE_A_RESULT),
}


class Relation(NamedTuple):
    """One thing that can be asked about a recorded value, `{it}`."""

    words: str
    python: str
    shapes: tuple[Shape, ...]
    often: str = ""  # the words for a count, where `{times}` is such as "twice"

    @property
    def takes_a_value(self) -> bool:
        return "{x}" in self.words


_ANY_ONE = Shape.NUMBER, Shape.WORD
RELATIONS = {
    "is": Relation("is {x}", "{it} == {x}", _ANY_ONE, "comes up exactly {times}"),
    "is not": Relation("is not {x}", "{it} != {x}", _ANY_ONE, "does not come up exactly {times}"),
    "at least": Relation(
        "is at least {x}", "{it} >= {x}", (Shape.NUMBER,), "comes up at least {times}"
    ),
    "at most": Relation(
        "is at most {x}", "{it} <= {x}", (Shape.NUMBER,), "comes up at most {times}"
    ),
    "more than": Relation(
        "is more than {x}", "{it} > {x}", (Shape.NUMBER,), "comes up more than {times}"
    ),
    "less than": Relation(
        "is less than {x}", "{it} < {x}", (Shape.NUMBER,), "comes up fewer than {times}"
    ),
    "even": Relation(
        "is even", "{it} % 2 == 0", (Shape.NUMBER,), "comes up an even number of times"
    ),
    "odd": Relation("is odd", "{it} % 2 == 1", (Shape.NUMBER,), "comes up an odd number of times"),
    "same": Relation("are all the same", "len(set({it})) == 1", (Shape.LIST,)),
    "not same": Relation("are not all the same", "len(set({it})) > 1", (Shape.LIST,)),
    "different": Relation("are all different", "len(set({it})) == len({it})", (Shape.LIST,)),
    "all": Relation("are all {x}", "{it}.count({x}) == len({it})", (Shape.LIST,)),
    "include": Relation("include {x}", "{x} in {it}", (Shape.LIST,)),
    "exclude": Relation("do not include {x}", "{x} not in {it}", (Shape.LIST,)),
    "start": Relation("start with {x}", "{it}[0] == {x}", (Shape.LIST,)),
    "end": Relation("end with {x}", "{it}[-1] == {x}", (Shape.LIST,)),
}


class Repetition(NamedTuple):
    """How often an apparatus is used. `{n}` is a count, and `{it}` the results so far."""

    choice: str
    words: str
    keep_going: str  # the condition of the `while` loop
    needs_numbers: bool = False


TIMES = "times"
REPETITIONS = {
    TIMES: Repetition("times", "{n} times", ""),
    "result": Repetition("until you get", "until {x} has come up {n}", "{it}.count({x}) < {n}"),
    "run": Repetition(
        "until you get, in a row,", "until {x} comes up {n} in a row", "{it}[-{n}:] != [{x}] * {n}"
    ),
    "repeat": Repetition(
        "until a result repeats", "until a result repeats", "len(set({it})) == len({it})"
    ),
    "every": Repetition(
        "until you have every result",
        "until every result has come up",
        "len(set({it})) < {kinds}",
    ),
    "total": Repetition(
        "until the total reaches", "until the total is at least {n}", "{sum} < {n}", True
    ),
}
