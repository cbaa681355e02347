"""Stops a teacher's function that waits or never returns, even if it never asks for a die.

A timer does the watching where one is free, since it costs nothing and ends any wait. Elsewhere,
as on Windows, in a browser and off the main thread, the function is traced.
"""

import builtins
import dis
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from time import monotonic, process_time
from types import CodeType, FrameType
from typing import Any

from dogfight_nb.common.errors import DogfightError

from .budget import MOST_SECONDS
from .chance import Chance
from .exhaustive import Rule

_SECONDS_A_LOOK, _LINES_A_LOOK = 0.05, 20
_LONGEST_GAP = 0.25  # Any more between two looks is a stalled machine, and is not held against it.
_SECONDS_TO_TIDY_UP = 0.1
_PACKAGE = __name__.partition(".")[0] + "."
_DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydev")
_thread = threading.local()


class _Stuck(BaseException):  # Not an Exception, so that only a bare `except:` swallows it.
    pass


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _has_timer() -> bool:
    """Not if the user has an alarm, or a handler for one."""
    return (
        sys.platform in ("linux", "darwin")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is signal.SIG_DFL
        and not any(signal.getitimer(signal.ITIMER_REAL))
    )


def _has_debugger() -> bool:
    monitoring = getattr(sys, "monitoring", None)
    if monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID):
        return True
    return str(getattr(sys.gettrace(), "__module__", "")).startswith(_DEBUGGERS)


@lru_cache(maxsize=256)
def _spins(code: CodeType) -> bool:
    """`while True: pass` is one jump to itself, which never begins a new line."""
    steps = dis.get_instructions(code)
    return any(step.opcode in dis.hasjrel and step.argval == step.offset for step in steps)


class _Lasting(partial[Any]):
    """A frame's tracer that puts itself back. Python drops one that raises, and stops tracing."""

    put_back: Callable[[], None]

    def __del__(self) -> None:
        self.put_back()


class _Watch:
    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self.complaint = ""
        self._running = self._debugged = False
        self._spent, self._looked_at, self._lines, self._used = 0.0, 0.0, 0, process_time()
        self._warned: set[FrameType] = set()
        self._defiant: set[FrameType] = set()
        self._tracer = sys.gettrace()
        self._may_profile = sys.getprofile() is None  # cProfile could not be put back.
        # A kernel puts functions of its own in the place of these.
        waits = {"input": builtins.input, "sleep": time.sleep}
        self._waits = {id(getattr(each, "__code__", None)): name for name, each in waits.items()}

    def trial(self, chance: Chance) -> Any:
        self._spent, self._looked_at, self._running = 0.0, monotonic(), True
        try:
            outcome = self._rule(chance)
        finally:
            self._running = False
        if self.complaint:
            raise _Stuck
        return outcome

    # Looking

    def _look(self, frame: FrameType | None) -> None:
        now = monotonic()
        self._spent += min(now - self._looked_at, _LONGEST_GAP)
        self._looked_at = now
        if self._spent > MOST_SECONDS:
            self._stop(
                frame,
                f"One trial was still running after {MOST_SECONDS} seconds, in {{}}. "
                "Give every loop a way to end, and wait for nothing.",
            )

    def on_alarm(self, number: int, frame: FrameType | None) -> None:
        if self._running:
            before, self._used = self._used, process_time()
            # Looking out for waits is slow, so it goes on only while the processor is idle.
            self.look_for_waits(self._used - before < _SECONDS_A_LOOK / 10 or bool(self.complaint))
            self._look(frame)

    def look_for_waits(self, wanted: bool = True) -> None:
        if self._may_profile:
            sys.setprofile(self._on_any_call if wanted else None)

    def _on_any_call(self, frame: FrameType, event: str, called: Any) -> None:
        if event == "call":
            name = self._waits.get(id(frame.f_code))  # A code object is slow to hash.
        elif event == "c_call" and called.__name__ in ("input", "sleep"):
            name = called.__name__ if called.__module__ in ("builtins", "time") else None
        else:
            return
        if name and self._running:
            self._stop(
                frame.f_back if event == "call" else frame,
                f"An experiment is run thousands of times, so it cannot wait. Take {name}() out "
                "of {}. An argument with a default, such as sides=6, can be changed in the lab.",
            )

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if not self._running or _module(frame).startswith(_PACKAGE):
            return None
        frame.f_trace = self._on_line
        frame.f_trace_opcodes = _spins(frame.f_code)
        return frame.f_trace

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if self.complaint and event == "exception":
            self.look_for_waits()
        elif self.complaint and event != "return" and frame in self._defiant:
            raise _Stuck  # Even on the line of an `except`, which leads out of its `try`.
        elif event != "return":
            self._lines += 1
            if not self._lines % _LINES_A_LOOK:
                self._look(frame)
        return frame.f_trace

    # Stopping

    def _stop(self, frame: FrameType | None, complaint: str) -> None:
        """A frame may tidy up once. If it is still there next time, it runs no further line."""
        theirs = []
        while frame and frame.f_code is not self.trial.__code__:
            if frame.f_code in (self._stop.__code__, _Lasting.__del__.__code__):
                return  # The alarm went off while the function was being stopped already.
            self._debugged |= _module(frame).startswith(_DEBUGGERS)  # at a breakpoint()
            if not _module(frame).startswith(_PACKAGE):
                theirs.append(frame)
            frame = frame.f_back
        if self._debugged:
            self._spent = 0
            return
        own = [each for each in theirs if _module(each) == _module(theirs[-1])]  # not a library's
        name = own[0].f_code.co_name if own else "the function"
        self.complaint = self.complaint or complaint.format(name)
        self._spent = MOST_SECONDS - _SECONDS_TO_TIDY_UP
        self._defiant |= self._warned.intersection(theirs)
        self._warned.update(theirs)
        for each in theirs:
            self._hold(each)
        raise _Stuck

    def _hold(self, frame: FrameType) -> None:
        if self._running and not isinstance(frame.f_trace, _Lasting):
            tracer = _Lasting(self._on_line)
            tracer.put_back = partial(self._hold, frame)
            frame.f_trace = tracer
            frame.f_trace_opcodes = _spins(frame.f_code)
            sys.settrace(self.on_call)

    def close(self) -> None:
        self.look_for_waits(False)
        if sys.gettrace() is not self._tracer and not _has_debugger():
            sys.settrace(self._tracer)
        for frame in self._warned:
            frame.f_trace = None


@contextmanager
def _watched_by(watch: _Watch) -> Iterator[None]:
    timed = _has_timer()
    try:
        if timed:
            signal.signal(signal.SIGALRM, watch.on_alarm)
            signal.setitimer(signal.ITIMER_REAL, _SECONDS_A_LOOK, _SECONDS_A_LOOK)
        else:
            sys.settrace(watch.on_call)
        watch.look_for_waits()
        yield
    finally:
        if timed:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
        watch.close()


@contextmanager
def watching(rule: Rule) -> Iterator[Rule]:
    """Gives `rule` back, with a time limit on each run of it."""
    # One experiment may run inside another, and someone who is stepping through needs time.
    if getattr(_thread, "watching", False) or _has_debugger():
        yield rule
        return
    watch, _thread.watching = _Watch(rule), True
    try:
        with _watched_by(watch):
            yield watch.trial
    except (_Stuck, Exception):
        if not watch.complaint:
            raise
        raise DogfightError(watch.complaint) from None
    finally:
        _thread.watching = False
