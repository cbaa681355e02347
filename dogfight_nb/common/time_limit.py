"""A cooperative limit on processor time: long loops call `check_time`, which may stop them.

Work is thus stopped only at places that were chosen for it, where nothing is half changed.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class OutOfTime(BaseException):
    """The work has used up its time.

    Like `KeyboardInterrupt` it is not an `Exception`, so that no handler on the way up can
    mistake it for a damaged file or an illegal move.
    """


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Limit the processor time that this thread may use inside the `with` block.

    Args:
        seconds: The processor time after which `check_time` raises `OutOfTime`.
    """
    token = _deadline.set(time.thread_time() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def check_time() -> None:
    """Raise `OutOfTime` if this thread has a limit and has passed it."""
    deadline = _deadline.get()
    if deadline is not None and time.thread_time() > deadline:
        raise OutOfTime
