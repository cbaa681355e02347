"""Ties widgets to the notebook cells that made them.

ipywidgets holds every widget, in the kernel and in the page, until it is closed. So a widget is
told when its cell is run again, and can close itself once no browser shows it.

A notebook that is saved and reopened has lost its widgets, and JupyterLab shows only an error in
their place. So a cell that shows one ends with a picture of it, which is hidden while it is live.
"""

from collections import defaultdict
from functools import cache
from typing import Protocol

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult, InteractiveShell
from IPython.display import publish_display_data

from dogfight_nb.drawing.markup import Markup, el

_ADVICE = "This is only a picture. Run the cell again to bring it to life. Your work is kept."


class Replaceable(Protocol):
    """A widget that wants to know when its cell is run again."""

    def replaced(self) -> None: ...


class Cells:
    """Follows which cell is running, by IPython's events."""

    def __init__(self) -> None:
        self._widgets: defaultdict[str, list[Replaceable]] = defaultdict(list)
        self._running = ""
        self._picture: Markup | None = None

    def add(self, widget: Replaceable) -> None:
        """Note that the running cell has made a widget."""
        self._widgets[self._running].append(widget)

    def leave_picture(self, picture: Markup) -> None:
        """Have the running cell end with a picture, in place of any that it was given before."""
        self._picture = picture

    def before_cell(self, info: ExecutionInfo) -> None:
        """Tell the widgets from this cell's last run that they have been replaced."""
        self._running = _name_of(info)
        self._picture = None
        for widget in self._widgets.pop(self._running, ()):
            widget.replaced()

    def after_cell(self, result: ExecutionResult | None) -> None:
        """Show the cell's picture, if it was run from JupyterLab or Notebook."""
        picture, self._picture = self._picture, None
        if result is None or result.info is None:
            return
        if first := self._widgets.pop("", None):  # They were made before any event was heard.
            self._widgets[_name_of(result.info)] += first
        # Tools that run a notebook without a person give its cells no id. VS Code's are addresses.
        cell_id = getattr(result.info, "cell_id", None)
        if picture and cell_id and ":" not in cell_id:
            stand_in = el("div.df-stand-in", el("p", el("i", _ADVICE)), picture)
            publish_display_data({"text/html": str(stand_in)})  # type: ignore[no-untyped-call, unused-ignore]


def _name_of(info: ExecutionInfo) -> str:
    return str(getattr(info, "cell_id", None) or info.raw_cell)


@cache
def _cells_of(shell: InteractiveShell) -> Cells:
    cells = Cells()
    shell.events.register("pre_run_cell", cells.before_cell)
    shell.events.register("post_run_cell", cells.after_cell)
    return cells


def notebook_cells() -> Cells:
    """Return the running notebook's cells. Outside IPython, what they are told is forgotten."""
    shell = get_ipython()  # type: ignore[no-untyped-call, unused-ignore]
    return Cells() if shell is None else _cells_of(shell)
