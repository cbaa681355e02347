"""Lets go of the widgets that running a cell again has replaced.

ipywidgets holds every widget until it is closed. One whose cell has been run again, and which
no browser shows, is put to sleep: it costs nothing, and wakes if it is displayed once more.
"""

from typing import Any, Protocol

from IPython.core.getipython import get_ipython


class Sleeper(Protocol):
    def replaced(self) -> None: ...


_made_by: dict[str, list[Sleeper]] = {}
_running: list[str] = []  # the running cell, if it is known


def _cell_name(info: Any) -> str:
    return str(info.cell_id or info.raw_cell)


def _before_cell(info: Any) -> None:
    _running[:] = [_cell_name(info)]
    for widget in _made_by.pop(_running[0], ()):
        widget.replaced()


def belongs_to_this_cell(widget: Sleeper) -> None:
    shell = get_ipython()  # type: ignore[no-untyped-call, unused-ignore]
    if shell is None:
        return
    if not _running:
        _running.append("the cell that made the first widget")
        shell.events.register("pre_run_cell", _before_cell)
    _made_by.setdefault(_running[0], []).append(widget)
