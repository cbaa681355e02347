"""Sharing a simulation's games out on an executor."""

import os
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Executor, Future, wait
from dataclasses import replace
from time import monotonic
from typing import Any

import cloudpickle

from dogfight_nb.common.errors import BadOption, quoted

from .games import Plan, play_batch

_SECONDS_A_TASK = 0.2
_LONGEST_WAIT = 0.02
_MOST_TASKS_OUT = 1024


def farm_out(plan: Plan, numbers: range, executor: Any) -> Generator[Sequence[int], None, None]:
    """Packed results in order, and an empty batch now and then while the next is awaited."""
    if hasattr(executor, "get_executor"):  # A Dask client
        executor = executor.get_executor()
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise BadOption(
            f"executor cannot be {quoted(executor)}. Give None, or an executor such as "
            "concurrent.futures.ProcessPoolExecutor()."
        )
    plan = replace(plan, options=replace(plan.options))  # Without what they have cached.
    try:
        # Plain pickle sends only a function's name, which a worker cannot find in a notebook.
        pickled_plan = cloudpickle.dumps(plan)
    except Exception as error:
        raise BadOption(
            f"A bot cannot be sent to the workers: {error}. Give a function that uses no open "
            "file, lock or widget, or leave out the executor."
        ) from error
    return _batches(pickled_plan, numbers, executor)


def _batches(plan: bytes, numbers: range, workers: Executor) -> Generator[list[int], None, None]:
    waiting: deque[Future[tuple[list[int], float]]] = deque()
    size, worked, start = 1, 0.0, monotonic()
    try:
        while numbers or waiting:
            # An executor does not say how many workers it has, but the work done shows it.
            busy = max(os.cpu_count() or 1, round(worked / (monotonic() - start + 0.1)))
            most_out = min(_MOST_TASKS_OUT, 3 * busy)
            while numbers and len(waiting) < most_out:
                share = max(1, min(size, len(numbers) // most_out))  # All finish together.
                waiting.append(workers.submit(play_batch, plan, numbers[:share]))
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
