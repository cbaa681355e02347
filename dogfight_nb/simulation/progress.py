"""A progress bar: HTML in a notebook, and tqdm elsewhere."""

import sys
from time import monotonic
from typing import Any

from dogfight_nb.drawing.markup import el

_QUIET_SECONDS = 1.0  # A run shorter than this shows no bar unless one is asked for.
_SECONDS_A_FRAME = 0.2


def _notebook() -> Any:
    """The running notebook's shell, found without importing IPython."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def _someone_watches() -> bool:
    if shell := _notebook():
        # Tools that run a notebook unattended, such as nbval, refuse keyboard input.
        request = getattr(shell, "parent_header", None) or {}
        return bool(request.get("content", {}).get("allow_stdin", True))
    return bool(sys.stderr and sys.stderr.isatty())


class Progress:
    """`wanted` is True, False, or None for a bar only on a long run that someone is watching."""

    def __init__(self, done: int, total: int, wanted: bool | None) -> None:
        self._first, self._total, self._start = done, total, monotonic()
        self._due = float("inf")
        self._output: Any = None
        self._bar: Any = None
        if wanted:
            self._draw(done)
        elif wanted is None and _someone_watches():
            self._due = self._start + _QUIET_SECONDS

    def reach(self, done: int) -> None:
        if monotonic() >= self._due:
            self._draw(done)

    def _draw(self, done: int) -> None:
        self._due = monotonic() + _SECONDS_A_FRAME
        if _notebook():
            self._show(self._as_html(done))
            return
        if self._bar is None:
            from tqdm import tqdm

            self._bar = tqdm(total=self._total, initial=done, unit=" games", leave=False)
        self._bar.update(done - self._bar.n)

    def _as_html(self, done: int) -> dict[str, str]:
        words = f"{done:,} of {self._total:,} games"
        if done > self._first:
            left = (monotonic() - self._start) * (self._total - done) / (done - self._first)
            words += f", about {left:,.0f} s to go"
        bar = el("progress", value=done, max=self._total, style="width:240px;margin-right:10px")
        return {"text/plain": words, "text/html": str(el("label", bar, words))}

    def _show(self, bundle: dict[str, str]) -> None:
        if self._output:
            self._output.update(bundle, raw=True)
        else:
            display = sys.modules["IPython"].display.display
            self._output = display(bundle, raw=True, display_id=True)

    def close(self, leaving: Any = None) -> None:
        """Take the bar away. In a notebook, a value can be left in its place."""
        if self._bar is not None:
            self._bar.close()
        if self._output and leaving is not None:
            self._output.update(leaving)
        elif self._output:
            self._show({"text/plain": ""})
