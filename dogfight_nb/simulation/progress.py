"""tqdm's progress bar. In a notebook it is plain HTML, which leaves no dead widget behind."""

import sys
from io import StringIO
from typing import Protocol

from tqdm import tqdm

from dogfight_nb.drawing.markup import el

_QUIET_SECONDS = 1.0  # A run shorter than this shows no bar unless one is asked for.


class _Output(Protocol):
    """A place in a cell's output that can be drawn again: IPython's `DisplayHandle`."""

    def update(self, value: object, /, *, raw: bool = False) -> object: ...


def _notebook() -> object:
    """Find the running notebook's shell, if any, without importing IPython."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def _someone_watches() -> bool:
    if shell := _notebook():
        # Tools that run a notebook unattended, such as nbval, refuse keyboard input.
        request = getattr(shell, "parent_header", None) or {}
        return bool(request.get("content", {}).get("allow_stdin", True))
    return bool(sys.stderr and sys.stderr.isatty())


class ProgressBar(tqdm):  # type: ignore[misc]
    """A bar that counts games. With `wanted=None` it shows only on a long run that is watched."""

    monitor_interval = 0  # JupyterLite has no threads.

    def __init__(self, done: int, total: int, wanted: bool | None) -> None:
        self._output: _Output | None = None
        super().__init__(
            total=total,
            initial=done,
            unit=" games",
            leave=False,
            file=StringIO() if _notebook() else None,
            mininterval=0.2,
            delay=0 if wanted else _QUIET_SECONDS,
            disable=not (_someone_watches() if wanted is None else wanted),
        )

    def display(self, msg: str | None = None, pos: int | None = None) -> object:
        if not _notebook():
            return super().display(msg, pos)
        bundle = {"text/plain": ""}
        if msg != "":
            shape = "{n:,} of {total:,} games, {remaining} to go"
            words = self.format_meter(**self.format_dict | {"bar_format": shape})
            bar = el(
                "progress", value=self.n, max=self.total, style="width:240px;margin-right:10px"
            )
            bundle = {"text/plain": words, "text/html": str(el("label", bar, words))}
        if self._output:
            return self._output.update(bundle, raw=True)
        self._output = sys.modules["IPython"].display.display(bundle, raw=True, display_id=True)
        return None

    def replace_with(self, value: object) -> None:
        """In a notebook, leave a value in the bar's place."""
        self.close()
        if self._output:
            self._output.update(value)
