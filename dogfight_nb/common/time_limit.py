"""A cooperative limit on processor time: long loops call `check_time`, which may stop them.

Work is thus stopped only at places that were chosen for it, where nothing is half changed.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class TimeLimit:
    """One limit on a thread's processor time.

    Attributes:
        deadline: The reading of `time.thread_time` at which it runs out.
        ran_out: Whether it stopped its block.
    """

    deadline: float
    ran_out: bool = False


_earliest: ContextVar[TimeLimit | None] = ContextVar("earliest time limit", default=None)


class _OutOfTime(BaseException):
    """Carries a thread out of the block whose limit has run out.

    Like `KeyboardInterrupt` it is not an `Exception`, so that no handler on the way up can
    mistake it for a damaged file or an illegal move.
    """


@contextmanager
def time_limit(seconds: float) -> Iterator[TimeLimit]:
    """Leave the `with` block early, once this thread has used some processor time in it.

    One limit inside another never extends it. If the outer one runs out, both blocks are left.

    Args:
        seconds: The processor time after which `check_time` stops the block.

    Yields:
        The limit, whose `ran_out` says afterwards whether the block was stopped.
    """
    limit = TimeLimit(time.thread_time() + seconds)
    outer = _earliest.get()
    earliest = outer if outer and outer.deadline <= limit.deadline else limit
    token = _earliest.set(earliest)
    try:
        yield limit
    except _OutOfTime:
        if earliest is not limit:
            raise
        limit.ran_out = True
    finally:
        _earliest.reset(token)


def check_time() -> None:
    """Stop the block of a `time_limit` that has run out on this thread, if there is one."""
    limit = _earliest.get()
    if limit and time.thread_time() > limit.deadline:
        raise _OutOfTime
