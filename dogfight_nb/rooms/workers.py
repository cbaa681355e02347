"""The threads that screens run on, so that the event loop only carries messages."""

import asyncio
import ctypes
import logging
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock, get_ident
from time import thread_time
from typing import Literal, TypeVar

from dogfight_nb.common.errors import DogfightError
from dogfight_nb.ui.session import FAULT

from . import limits

T = TypeVar("T")
Lane = Literal["click", "long work", "over allowance"]
_SWITCH_SECONDS = 0.001
_RETRY_SECONDS = 0.02
_REST_FOR_EACH_SECOND_DRAWN = 9


class TooLong(DogfightError):
    def __str__(self) -> str:
        return f"This server stops a click after {limits.LONGEST_CLICK_SECONDS} seconds of work."


class _Stoppable:
    """A job that another thread can interrupt, as Ctrl+C would."""

    def __init__(self, job: Callable[[], None]) -> None:
        self._job, self._lock = job, Lock()
        self.thread: int | None = None

    def run(self) -> None:
        self.thread = get_ident()
        try:
            self._job()
        finally:
            with self._lock:
                self.thread = None

    def stop(self) -> None:
        with self._lock:
            if self.thread:
                thread, error = ctypes.c_ulong(self.thread), ctypes.py_object(TooLong)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


class Workers:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        # Every read and write waits this long for a busy thread to give way. Python's is 5 ms.
        sys.setswitchinterval(_SWITCH_SECONDS)
        # Python runs one thread at a time. Long jobs take turns, so many slow a click as one does.
        self._lanes: dict[Lane, ThreadPoolExecutor] = {
            "click": ThreadPoolExecutor(32, "dogfight-click"),
            "long work": ThreadPoolExecutor(1, "dogfight-long-work"),
            "over allowance": ThreadPoolExecutor(1, "dogfight-over-allowance"),
        }
        self._drawing = ThreadPoolExecutor(1, "dogfight-redraw")
        self._redraws: dict[Callable[[], bool], asyncio.Task[None]] = {}
        self._due: set[Callable[[], bool]] = set()

    async def run(self, job: Callable[[], T]) -> T:
        return await self.loop.run_in_executor(self._lanes["click"], job)

    async def run_limited(self, job: Callable[[], None], lane: Lane) -> float:
        """Returns the processor time that it took."""
        stoppable, seconds = _Stoppable(job), 0
        running = self.loop.run_in_executor(self._lanes[lane], _timed, stoppable.run)
        while not (await asyncio.wait([running], timeout=1))[0]:
            seconds += stoppable.thread is not None
            if seconds == limits.LONGEST_CLICK_SECONDS:
                stoppable.stop()
                seconds = 0
        return running.result()[1]

    def redraw(self, draw: Callable[[], bool]) -> None:
        """From any thread. Requests that pile up are drawn once. `draw` is False to wait."""
        self.loop.call_soon_threadsafe(self._note, draw)

    def _note(self, draw: Callable[[], bool]) -> None:
        self._due.add(draw)
        if draw not in self._redraws:
            self._redraws[draw] = self.loop.create_task(self._redraw(draw))

    async def _redraw(self, draw: Callable[[], bool]) -> None:
        try:
            while draw in self._due:
                self._due.remove(draw)
                drawn, spent = await self.loop.run_in_executor(self._drawing, _timed, draw)
                if not drawn:
                    self._due.add(draw)
                await asyncio.sleep(max(_RETRY_SECONDS, spent * _REST_FOR_EACH_SECOND_DRAWN))
        except Exception:
            logging.getLogger("dogfight_nb").exception(FAULT)
        finally:
            del self._redraws[draw]


def _timed(job: Callable[[], T]) -> tuple[T, float]:
    """Its result, and the processor time that it took."""
    began = thread_time()
    return job(), thread_time() - began
