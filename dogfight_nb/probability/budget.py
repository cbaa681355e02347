"""A limit on processor time, so that no question hangs the kernel."""

from time import monotonic, process_time

from dogfight_nb.common.errors import TooLarge

MOST_SECONDS = 1.5
LEAST_SECONDS = 0.1  # of processor time, however busy the machine


def too_large() -> TooLarge:
    return TooLarge(
        "This question has too many branches to work out exactly. "
        "Estimate it instead, with .sample(10_000)."
    )


class Budget:
    """Counts processor time, so that a busy machine refuses no more than an idle one.

    `by_the_clock` counts time on the wall instead, for work whose size nobody has checked.
    """

    def __init__(self, seconds: float = MOST_SECONDS, by_the_clock: bool = False) -> None:
        self._spent_at = process_time() + (LEAST_SECONDS if by_the_clock else seconds)
        self._look_at = monotonic() + seconds  # The wall clock is far cheaper to read.

    def check(self) -> None:
        if monotonic() >= self._look_at:
            left = self._spent_at - process_time()
            if left <= 0:
                raise too_large()
            self._look_at = monotonic() + left
