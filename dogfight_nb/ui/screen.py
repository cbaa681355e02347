"""A screen is a page of markup and the commands that its controls send."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any

from dogfight_nb.common.errors import BadFile, MalformedMove, quoted
from dogfight_nb.drawing.commands import Command, command, commands_of
from dogfight_nb.drawing.controls import tool
from dogfight_nb.drawing.markup import Markup, el

if TYPE_CHECKING:
    from .host import Host


@dataclass(frozen=True)
class Click:
    value: str = ""  # what follows the first colon in the command
    fields: Mapping[str, str] = field(default_factory=dict)
    content: bytes = b""  # an uploaded file


@dataclass(frozen=True)
class Keepsake:
    """Work for the browser to keep, in the form that Download would save."""

    name: str  # its kind: one of the screen's `keeps`
    label: str  # ends the sentence "This browser kept …"
    file: str
    content: bytes
    note: str = ""  # comes back as the field "note" of the restoring click


class Screen(ABC):
    """A control with `data_ui=self.on_undo.given(2)` calls that command, with a Click of "2"."""

    host: "Host"  # set when the screen is opened
    styles: Sequence[Path] = ()
    keeps: Sequence[str] = ()  # the kinds of keepsake to offer back while there is no new work

    def __init__(self) -> None:
        self._lock = RLock()
        self.notice = ""  # why the last click was refused
        self.begin_new_work()

    def begin_new_work(self) -> None:
        """The browser keeps what follows beside the earlier keepsake, not over it."""
        self.work_id = os.urandom(8).hex()

    @property
    def lock(self) -> AbstractContextManager[Any]:
        return self._lock

    @abstractmethod
    def page(self) -> Markup:
        """The whole widget. Build it with `frame`."""

    @abstractmethod
    def snapshot(self) -> Markup:
        """What a stored notebook shows in the widget's place."""

    def command_named(self, name: str) -> Command | None:
        return commands_of(self).get(name)

    def opened(self) -> None:
        """Called once `host` is set."""

    def closed(self) -> None:
        """Let go of anything that would keep the screen alive."""

    def announcement(self) -> str:
        """What a screen reader should say about the page being drawn."""
        return ""

    def wants_tick(self) -> bool:
        """While true, the browser sends "tick" after each frame. Long work goes on in slices so."""
        return False

    def keepsake(self) -> Keepsake | None:
        """Asked after every change. None while there is nothing worth keeping."""
        return None

    def restore(self, content: bytes) -> None:
        """Take up a keepsake from an earlier visit. Treat it like any file that a user brings."""
        raise BadFile("That work cannot be resumed here. Download it instead.")

    @command
    def on_restore(self, click: Click) -> None:
        self.restore(click.content)

    def act(self, action: str, click: Click) -> None:
        """A `data-action` control was used on the current page."""
        raise MalformedMove(f"There is no move {quoted(action)} here. Use the buttons.")

    @command
    def on_hello(self, click: Click) -> None:
        """A view of the widget has appeared in a browser."""

    @command
    def on_refresh(self, click: Click) -> None:
        """Only asks for the redraw that follows every command."""

    @command
    def on_back(self, click: Click) -> None:
        self.host.close_top()

    def back_button(self) -> Markup | None:
        return tool("back", "Back", "back") if self.host.stack[0] is not self else None

    def frame(self, *children: Any, label: str, **attributes: Any) -> Markup:
        """The root element, with any refusal on top."""
        notice = self.notice and el(
            "div.df-notice",
            self.notice,
            role="alert",
            data_key=f"notice-{self.host.clicks}",
            data_ui="refresh",
        )
        return el("div.dogfight", children, notice, role="group", aria_label=label, **attributes)
