"""The threads that screens run on, so that the event loop only carries messages."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context, copy_context
from time import thread_time
from typing import TypeVar

from dogfight_nb.ui.session import FAULT

T = TypeVar("T")
_CLICK_THREADS = 32
_RETRY_SECONDS = 0.02
_REST_FOR_EACH_SECOND_DRAWN = 9
_LONGEST_WAIT_FOR_CLICKS = 0.5  # seconds, so that a busy class cannot stop long work altogether


class Workers:
    """Runs clicks, slices of long work and redraws, each on threads of their own.

    Args:
        loop: The event loop that carries this process's messages.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        context = copy_context()

        def pool(threads: int, name: str) -> ThreadPoolExecutor:
            return ThreadPoolExecutor(threads, f"dogfight-{name}", _inherit, (context,))

        self._clicks = pool(_CLICK_THREADS, "click")
        self._long_work = pool(1, "long-work")
        self._drawing = pool(1, "redraw")
        self._clicks_under_way = 0
        self._no_clicks = asyncio.Event()
        self._no_clicks.set()
        self._long_works_turn = asyncio.Lock()
        self._redraws: dict[Callable[[], bool], asyncio.Task[None]] = {}
        self._due: set[Callable[[], bool]] = set()

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job that may wait for the disk or a lock, and return its result."""
        return await self.loop.run_in_executor(self._clicks, job)

    async def run_click(self, job: Callable[[], None]) -> float:
        """Run a job that a person is waiting for, and return the processor time that it took."""
        self._clicks_under_way += 1
        self._no_clicks.clear()
        try:
            _, spent = await self.loop.run_in_executor(self._clicks, _timed, job)
            return spent
        finally:
            self._clicks_under_way -= 1
            if not self._clicks_under_way:
                self._no_clicks.set()

    async def run_slice(self, job: Callable[[], None]) -> float:
        """Run one slice of long work, and return the processor time that it took.

        Python runs one thread at a time, so a busy thread slows all the others. Slices therefore
        take turns, and each waits for a gap between clicks.
        """
        async with self._long_works_turn:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._no_clicks.wait(), _LONGEST_WAIT_FOR_CLICKS)
            _, spent = await self.loop.run_in_executor(self._long_work, _timed, job)
            return spent

    def redraw(self, draw: Callable[[], bool]) -> None:
        """Ask for a redraw, from any thread. Requests that pile up are drawn once.

        Args:
            draw: Draws a screen. If it returns False, it is called again a little later.
        """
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


def _inherit(context: Context) -> None:
    """Give a new thread the context variables of the code that made the workers.

    A thread starts with none, and ipykernel 7.0 cannot send a widget's update without its own.
    """
    for variable, value in context.items():
        variable.set(value)


def _timed(job: Callable[[], T]) -> tuple[T, float]:
    """Return a job's result, and the processor time that it took."""
    began = thread_time()
    return job(), thread_time() - began
