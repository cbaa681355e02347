"""Playing numbered games here, or sharing them out on an executor."""

import os
import pickle
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Executor, Future, wait
from time import monotonic
from typing import Any, Protocol, TypeAlias

from dogfight_nb.common.errors import BadOption, quoted

_SECONDS_A_TASK = 0.2
_LONGEST_WAIT = 0.02
_MOST_TASKS_OUT = 1024

GameResult: TypeAlias = Any  # what a schedule keeps of one game
Workers: TypeAlias = Any  # None, an executor, or a Dask client, which cannot be imported here
Batches = Generator[Sequence[GameResult], None, None]


class Schedule(Protocol):
    """Anything that can play a game from its number alone."""

    def play(self, numbers: range) -> Batches:
        """Yield the games' results in order, and an empty batch where other work may run."""


def play(schedule: Schedule, numbers: range, executor: Workers) -> Batches:
    """Play some games of a schedule. The results are the same on any executor, or on none."""
    if executor is None:
        return schedule.play(numbers)
    if hasattr(executor, "get_executor"):  # A Dask client
        executor = executor.get_executor()
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise BadOption(
            f"executor cannot be {quoted(executor)}. Give None, or an executor such as "
            "concurrent.futures.ProcessPoolExecutor()."
        )
    # Plain pickle sends only a function's name, which a worker cannot find in a notebook.
    import cloudpickle

    try:
        pickled = cloudpickle.dumps(schedule)
    except Exception as error:
        raise BadOption(
            f"A bot cannot be sent to the workers: {error}. Give a function that uses no open "
            "file, lock or widget, or leave out the executor."
        ) from error
    return _shared_out(pickled, numbers, executor)


def _task(pickled: bytes, numbers: range, run: str) -> tuple[list[GameResult], float]:
    """Play some games on a worker, and give their results and the seconds that they took.

    `run` is different for each run. Without it, Dask would merge tasks whose arguments are equal.
    """
    schedule: Schedule = pickle.loads(pickled)
    start = monotonic()
    return [result for batch in schedule.play(numbers) for result in batch], monotonic() - start


def _shared_out(pickled: bytes, numbers: range, workers: Executor) -> Batches:
    """Keep the workers busy with tasks, and adjust their size until each takes a short time."""
    waiting: deque[Future[tuple[list[GameResult], float]]] = deque()
    size = 1  # games in a task
    worked = 0.0  # seconds, on all workers together
    start = monotonic()
    run = os.urandom(8).hex()
    try:
        while numbers or waiting:
            # An executor does not say how many workers it has, but the work done shows it.
            busy = max(os.cpu_count() or 1, round(worked / (monotonic() - start + 0.1)))
            most_out = min(_MOST_TASKS_OUT, 3 * busy)
            while numbers and len(waiting) < most_out:
                share = max(1, min(size, len(numbers) // most_out))  # All finish together.
                waiting.append(workers.submit(_task, pickled, numbers[:share], run))
                numbers = numbers[share:]
            while not waiting[0].done():
                wait([waiting[0]], _LONGEST_WAIT)
                yield []
            results, seconds = waiting.popleft().result()
            worked += seconds
            size = min(4 * size, 1 + int(len(results) * _SECONDS_A_TASK / (seconds + 1e-4)))
            yield results
    finally:
        for task in waiting:
            task.cancel()
