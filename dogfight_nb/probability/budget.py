"""A limit on work. It is counted, not timed, so every machine answers the same questions."""

from dogfight_nb.common.errors import TooLarge

MOST_STEPS = 60_000_000  # A step is about one short line of Python.


def too_large() -> TooLarge:
    return TooLarge(
        "This question has too many branches to work out exactly. "
        "Estimate it instead, with .sample(10_000)."
    )


class Budget:
    def __init__(self, steps: float = MOST_STEPS) -> None:
        self.steps, self.spent = steps, 0.0

    def spend(self, steps: float) -> None:
        self.spent += steps
        if self.spent > self.steps:
            raise too_large()
