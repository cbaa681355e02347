"""Stops a teacher's function that never returns, even if it never asks for a die or a card."""

import dis
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from .budget import MOST_SECONDS, Budget
from .chance import Chance
from .errors import DogfightError, TooLarge
from .exhaustive import Rule

_SECONDS_A_LOOK, _LINES_A_LOOK = 0.01, 200
_PACKAGE = __name__.partition(".")[0] + "."
_thread = threading.local()

Look = Callable[[FrameType | None], None]


class _Stuck(BaseException):  # Not an Exception, so that a user's rule cannot swallow it.
    pass


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(_PACKAGE)


def _has_timer() -> bool:
    on_main_thread = threading.current_thread() is threading.main_thread()
    return on_main_thread and sys.platform in ("linux", "darwin")


@contextmanager
def _by_timer(look: Look) -> Iterator[None]:
    before = signal.signal(signal.SIGVTALRM, lambda _, frame: look(frame))
    signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_A_LOOK, _SECONDS_A_LOOK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@lru_cache(maxsize=256)
def _spins(code: CodeType) -> bool:
    """`while True: pass` is one jump to itself, which never begins a new line."""
    steps = dis.get_instructions(code)
    return any(step.opcode in dis.hasjrel and step.argval == step.offset for step in steps)


@contextmanager
def _by_tracing(look: Look) -> Iterator[None]:
    """Slower than a timer, but it works on Windows, in a browser and on any thread."""
    lines = 0

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal lines
        lines += 1
        if not lines % _LINES_A_LOOK:
            look(frame)
        return on_line

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        if _is_ours(frame):
            return None
        frame.f_trace = on_line
        frame.f_trace_opcodes = _spins(frame.f_code)
        return on_line

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)


@contextmanager
def watching(rule: Rule) -> Iterator[Rule]:
    """Gives `rule` back, with a time limit on each run of it."""
    if getattr(_thread, "watching", False):  # One experiment is running inside another.
        yield rule
        return
    running, budget = False, None

    def limited(chance: Chance) -> Any:
        nonlocal running, budget
        running, budget = True, None
        try:
            return rule(chance)
        finally:
            running = False

    def look(frame: FrameType | None) -> None:
        nonlocal budget
        if running:
            budget = budget or Budget(by_the_clock=True)
            try:
                budget.check()
            except TooLarge:
                while frame and _is_ours(frame):
                    frame = frame.f_back
                raise _Stuck(frame.f_code.co_name if frame else "the function") from None

    _thread.watching = True
    try:
        with (_by_timer if _has_timer() else _by_tracing)(look):
            yield limited
    except _Stuck as stuck:
        raise DogfightError(
            f"One trial was still running after {MOST_SECONDS} seconds, in {stuck}. "
            "Give every loop a way to end."
        ) from None
    finally:
        _thread.watching = False
