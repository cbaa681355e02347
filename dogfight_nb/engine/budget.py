"""A limit on processor time, so that no question hangs the kernel."""

from time import monotonic, process_time

from .errors import TooLarge

MOST_SECONDS = 1.5


def too_large() -> TooLarge:
    return TooLarge(
        "This question has too many branches to work out exactly. "
        "Estimate it instead, with .sample(10_000)."
    )


class Budget:
    """Counts processor time, so that a busy machine refuses no more than an idle one."""

    def __init__(self, seconds: float = MOST_SECONDS) -> None:
        self._spent_at = process_time() + seconds
        self._look_at = monotonic() + seconds  # The wall clock is far cheaper to read.

    def check(self) -> None:
        if monotonic() >= self._look_at:
            left = self._spent_at - process_time()
            if left <= 0:
                raise too_large()
            self._look_at = monotonic() + left
