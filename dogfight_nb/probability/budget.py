"""A limit on work. It is counted, not timed, so every machine answers the same questions."""

from math import inf
from time import process_time

from dogfight_nb.common.errors import TooLarge

MOST_STEPS = 60_000_000  # A step is about one short line of Python.
_STEPS_BETWEEN_CLOCKS = 20_000


def too_large() -> TooLarge:
    return TooLarge(
        "This question has too many branches to work out exactly. "
        "Estimate it instead, with .sample(10_000)."
    )


class Budget:
    """Counts steps, and raises `TooLarge` when there have been too many.

    Args:
        steps: How many are allowed.
        deadline: A reading of `process_time` at which to give up in any case. It is a backstop
            for work that cannot be counted, such as a slow call of compiled code.
    """

    def __init__(self, steps: float = MOST_STEPS, deadline: float = inf) -> None:
        self.steps = steps
        self.spent = 0.0
        self._deadline = deadline
        self._next_check = 0.0

    def spend(self, steps: float) -> None:
        self.spent += steps
        if self.spent > self._next_check:
            self.check()
            self._next_check = min(self.steps, self.spent + _STEPS_BETWEEN_CLOCKS)

    def check(self) -> None:
        """Raise `TooLarge` if the steps or the time have run out."""
        if self.spent > self.steps or (self._deadline < inf and process_time() > self._deadline):
            raise too_large()

    def lift(self) -> None:
        """Allow any amount of work from now on."""
        self.steps = self._deadline = inf
