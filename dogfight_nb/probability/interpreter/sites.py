"""What the search has learnt about each place in the program, and the signals that stop a run.

Every shortcut begins switched on. When the program asks for something that a shortcut has thrown
away, its site learns to keep that thing and the search starts again. So a search that finishes
never needed anything that it forgot.
"""

from enum import IntEnum
from typing import TYPE_CHECKING, Any, NoReturn

from ..budget import Budget

if TYPE_CHECKING:
    from .features import Recipe


class Unsupported(BaseException):
    """The program uses something outside the closed world. The argument says what."""


class ByAddress(Unsupported):
    """The program uses an object's address, which differs from run to run, so replay is unsafe."""


class ChangesOutside(BaseException):
    """The program changes something that was made before the trial began."""


class Interrupted(BaseException):
    """An instruction has stopped before it changed anything, and so can be run again."""


class Restart(BaseException):
    """A site has learnt to keep more, so every state found so far must be found again."""


class Detail(IntEnum):
    """How much is kept of the items of a sequence."""

    SUMMARY = 0  # only the features that the program reads
    UNORDERED = 1  # every item, in no particular order
    ORDERED = 2  # everything


class CallSite:
    """One instruction, with its callers, and the shortcuts that are still allowed there."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        # For an operation on two random values
        self.uses_up_operands = True
        # For a draw from a pile
        self.draws_lazily = True
        # For the sequences that are made here
        self.detail = Detail.SUMMARY
        self.recipe: Recipe | None = None
        self.last_items = 0  # how many are kept as they are
        self.needs_length = False
        self.ignores_labels = True
        self.sums_in_any_order = True
        self.deals_at_once = True
        self.copies_for_loops = True
        self.counts_lazily = True
        self.hides_the_commonest = True  # for `most_common`, which is mostly asked for the counts
        self.is_read_item_by_item = False  # as `max` reads a generator
        self.holds_objects = False  # whether any that it has forgotten were not plain
        self.has_tried_sorting = False  # see `Seq.sorted_items`
        self.has_forgotten = False
        self.spellings: dict[Any, Any] = {}  # to notice equal items that differ, as 1 and True do
        self.questions: set[Any] = set()  # a deck's values, and a subset that was told apart
        self.same_as: CallSite | None = None

    def learn(self, **lessons: Any) -> NoReturn:
        """Change some attributes, and start the search again."""
        if all(getattr(self, name) == value for name, value in lessons.items()):
            raise Unsupported("a collection in a way that cannot be followed")
        vars(self).update(lessons)
        raise Restart

    def begin_again(self) -> None:
        """Get ready for a new search, keeping the lessons."""
        self.has_forgotten, self.questions = False, set()
        if self.recipe and self.recipe.ignores_labels and not self.ignores_labels:
            self.recipe = None

    def keep_order(self) -> NoReturn:
        """Start again, and keep everything about the sequences that are made here."""
        if self is ORDER_OF_A_SET:
            raise Unsupported("the order of a set, which sorted() would fix")
        self.learn(detail=Detail.ORDERED)


ORDER_OF_A_SET = CallSite(Budget())  # No restart can tell in which order Python lists a set.
