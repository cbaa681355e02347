"""The threads that screens run on, so that the event loop only carries messages."""

import asyncio
import logging
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import thread_time
from typing import TypeVar

from dogfight_nb.ui.host import FAULT

T = TypeVar("T")
_SWITCH_SECONDS = 0.001
_RETRY_SECONDS = 0.02
_REST_FOR_EACH_SECOND_DRAWN = 9


class Workers:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        # Every read and write waits this long for a busy thread to give way. Python's is 5 ms.
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._quick = ThreadPoolExecutor(32, "dogfight-click")
        # Python runs one thread at a time. Long work takes turns, and so slows a click only once.
        self._slow = ThreadPoolExecutor(1, "dogfight-long-work")
        self._drawing = ThreadPoolExecutor(1, "dogfight-redraw")
        self._redraws: dict[Callable[[], bool], asyncio.Task[None]] = {}
        self._due: set[Callable[[], bool]] = set()

    async def run(self, job: Callable[[], T], slow: bool = False) -> T:
        return await self.loop.run_in_executor(self._slow if slow else self._quick, job)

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
                drawn, spent = await self.loop.run_in_executor(self._drawing, timed, draw)
                if not drawn:
                    self._due.add(draw)
                await asyncio.sleep(max(_RETRY_SECONDS, spent * _REST_FOR_EACH_SECOND_DRAWN))
        except Exception:
            logging.getLogger("dogfight_nb").exception(FAULT)
        finally:
            del self._redraws[draw]


def timed(job: Callable[[], T]) -> tuple[T, float]:
    """Its result, and the processor time that it took."""
    began = thread_time()
    return job(), thread_time() - began
