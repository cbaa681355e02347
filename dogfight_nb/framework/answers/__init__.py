"""Reading a number as a pupil types it. The text is parsed and worked out exactly, never run.

`tokens` splits the text up, `arithmetic` works out one expression, and `reading` puts together
a whole answer, which may have a label, working and a unit. docs/guides/lab.md has examples.
"""

from .errors import AmbiguousAnswer, AmbiguousDigits, UnreadableAnswer
from .reading import LONGEST_ANSWER, Reading, not_a_chance, read_answer, read_prediction

__all__ = [
    "LONGEST_ANSWER",
    "AmbiguousAnswer",
    "AmbiguousDigits",
    "Reading",
    "UnreadableAnswer",
    "not_a_chance",
    "read_answer",
    "read_prediction",
]
