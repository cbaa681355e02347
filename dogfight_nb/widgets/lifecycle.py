"""Lets go of the widgets that running a cell again has replaced.

ipywidgets holds every widget until it is closed, and IPython holds every cell's result. A widget
whose cell has been run again, and which no browser shows, is released: it is freed unless
the user still has it, and reopens if it is displayed once more.
"""

from typing import Any, Protocol

from IPython.core.getipython import get_ipython


class Replaceable(Protocol):
    def replaced(self) -> None: ...


_made_by: dict[str, list[Replaceable]] = {}
_running: list[str] = []  # the running cell, if it is known


def _shell() -> Any:
    return get_ipython()  # type: ignore[no-untyped-call, unused-ignore]


def _before_cell(info: Any) -> None:
    _running[:] = [str(getattr(info, "cell_id", None) or info.raw_cell)]
    for widget in _made_by.pop(_running[0], ()):
        _forget_result(widget)
        widget.replaced()


def _forget_result(widget: Replaceable) -> None:
    """Drop the `Out[n]` that held the widget. The notebook no longer shows that number."""
    shell = _shell()
    results = shell.user_ns.get("_oh", {})
    for number in [number for number, result in results.items() if result is widget]:
        del results[number]
        for names in (shell.user_ns, shell.user_ns_hidden):
            names.pop(f"_{number}", None)
        getattr(shell.history_manager, "outputs", {}).pop(number, None)


def belongs_to_this_cell(widget: Replaceable) -> None:
    if _shell() is None:
        return
    if not _running:
        _running.append("the cell that made the first widget")
        _shell().events.register("pre_run_cell", _before_cell)
    _made_by.setdefault(_running[0], []).append(widget)
