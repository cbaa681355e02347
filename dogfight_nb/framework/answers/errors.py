"""The reasons why an answer is not counted. Each message is addressed to the pupil."""

from collections.abc import Sequence

from dogfight_nb.common.errors import BadOption

EXAMPLES = "Write it like 3/5, 0.6 or 60%."


class UnreadableAnswer(BadOption):
    """Text that cannot be marked. It is neither counted nor stored."""


class AmbiguousAnswer(UnreadableAnswer):
    """Text that can mean more than one number. The message asks which.

    Attributes:
        meanings: Ways to write what the pupil may have meant, none of them ambiguous.
    """

    def __init__(self, question: str, meanings: Sequence[str] = ()) -> None:
        super().__init__(question)
        self.meanings = tuple(meanings)


class AmbiguousDigits(AmbiguousAnswer):
    """The digits are certain, but not their punctuation: 1,406 is 1406 or 1.406.

    Nobody can hedge between two answers in this way, so where there is no pupil to ask,
    either meaning may be marked right.
    """


def too_large() -> UnreadableAnswer:
    """Return the refusal of a number that is past the limit on size."""
    return UnreadableAnswer(f"That number is too large to work out. {EXAMPLES}")
