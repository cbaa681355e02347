"""Stops a teacher's function that never returns, by counting the lines that it runs."""

import dis
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from types import FrameType
from typing import Any, Self

from dogfight_nb.common.errors import DogfightError

from .libraries import is_library

MOST_LINES = 3_000_000  # in one trial
_LINES_TO_TIDY_UP = 1000
_DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydev", "IPython")
# In Python 3.11, `while True: pass` is one jump to itself, which never begins a new line.
_SPIN = bytes([dis.opmap["JUMP_BACKWARD"], 1])
_ENDLESS = "One trial was still running after {:,} lines, in {}. Give every loop a way to end."


class _Stuck(BaseException):  # Not an Exception, so that only a bare `except:` swallows it.
    pass


class _Lasting(partial[Any]):
    """A frame's tracer that puts itself back. Python drops one that raises, and stops tracing."""

    put_back: Callable[[], None]

    def __del__(self) -> None:
        self.put_back()


class Guard:
    """Traces the trials that `run` makes inside a `with`. It needs no thread, timer or signal.

    `forbidden` has the complaint for each file and line that must not be reached.
    """

    def __init__(
        self, forbidden: Mapping[tuple[str, int], str] | None = None, libraries_too: bool = False
    ) -> None:
        self._forbidden, self._libraries_too = forbidden or {}, libraries_too
        self._lines = self._library_lines = 0
        self._complaint, self._running = "", False

    def __enter__(self) -> Self:
        self._before = sys.gettrace()
        if not str(getattr(self._before, "__module__", "")).startswith(_DEBUGGERS):
            sys.settrace(self._on_call)
        return self

    def __exit__(self, *_: object) -> None:
        if self._complaint or sys.gettrace() == self._on_call:  # and not a debugger's
            sys.settrace(self._before)

    @property
    def steps(self) -> int:
        """What the latest trial cost. A teacher's lines tend to do less than a library's."""
        return self._lines // 2 + self._library_lines

    def run(self, rule: Callable[[Any], Any], chance: object) -> Any:
        self._lines, self._library_lines, self._running = 0, 0, True
        ((outcome, error),) = self._contained(rule, chance)
        if self._complaint:
            traceback = error.__traceback__ if error else None
            raise DogfightError(self._complaint).with_traceback(traceback) from None
        if error:
            raise error
        return outcome

    def _contained(
        self, rule: Callable[[Any], Any], chance: object
    ) -> Iterator[tuple[Any, BaseException | None]]:
        """Yield the outcome or the error.

        Stopping a function inside its `except` leaves Python believing that it is still handling
        that exception. A generator has its own note of this, which is dropped with it.
        """
        result: tuple[Any, BaseException | None]
        try:
            result = rule(chance), None
        except BaseException as error:
            result = None, error
        self._running = False
        yield result

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if not self._running:
            return None
        if is_library(frame.f_globals.get("__name__")):
            return self._count if self._libraries_too else None
        if _SPIN in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self._on_line

    def _count(self, frame: FrameType, event: str, argument: object) -> None:
        self._library_lines += 1

    def _on_line(self, frame: FrameType, event: str, argument: object) -> None:
        self._lines += 1
        if self._forbidden and event == "line":
            complaint = self._forbidden.get((frame.f_code.co_filename, frame.f_lineno))
            if complaint:
                self._stop(frame, complaint.format(frame.f_code.co_name))
        if self._lines > MOST_LINES and self._running and event in ("line", "opcode"):
            self._stop(frame, _ENDLESS.format(MOST_LINES, frame.f_code.co_name))

    def _stop(self, frame: FrameType, complaint: str) -> None:
        """The function may tidy up. After that every line raises, so no `except` can hold it."""
        if not self._complaint:
            self._complaint, self._lines = complaint, MOST_LINES - _LINES_TO_TIDY_UP
        self._hold(frame)
        raise _Stuck

    def _hold(self, frame: FrameType) -> None:
        if self._running and not isinstance(frame.f_trace, _Lasting):
            tracer = _Lasting(self._on_line)
            tracer.put_back = partial(self._hold, frame)
            frame.f_trace = tracer
            sys.settrace(self._on_call)
