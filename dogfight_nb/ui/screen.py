"""A screen is a page of markup and the commands that its controls send."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import accumulate, pairwise
from pathlib import Path
from threading import RLock
from typing import Any, Protocol

from dogfight_nb.common.errors import BadFile, MalformedMove, quoted
from dogfight_nb.drawing.commands import Command, command, commands_of
from dogfight_nb.drawing.controls import button, tool, upload
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join

from .confirmation import Confirmation
from .front_page import FrontPage
from .progress import Progress
from .saved_work import Autosave, SavedWork


@dataclass(frozen=True)
class Click:
    """One use of a control, as a command receives it."""

    value: str = ""  # what follows the first colon in the command
    fields: Mapping[str, str] = field(default_factory=dict)
    content: bytes = b""  # an uploaded file
    sizes: Sequence[int] = ()  # of each file in `content`, where several were chosen

    @property
    def files(self) -> list[bytes]:
        """The uploaded files, one by one."""
        edges = accumulate(self.sizes or [len(self.content)], initial=0)
        return [self.content[start:end] for start, end in pairwise(edges)]


class Link(StrEnum):
    """A value for `data_ui` that opens another screen. routes.py makes it, to avoid a cycle."""

    SAVED_WORK = "saved_work"
    DEBRIEF = "coach"
    ODDS = "lab"
    FAIRNESS = "fair"
    HANDOUT = "handout"


class Rooms(Protocol):
    """What screens need from the rooms package, which is above them and cannot be imported."""

    def invite(self, session: Any) -> None:
        """Open a room for the top screen's game or lab."""

    def reopen(self, session: Any, ticket: bytes, even_if_closed: bool = False) -> None:
        """Open the room that a saved ticket names."""


class ScreenSession(Protocol):
    """What a screen may ask of its `Session`, where each of these is described."""

    stack: list["Screen"]
    saved_work: SavedWork
    progress: Progress
    turn: int
    clicks: int
    origin: str
    front_page: FrontPage
    rooms: Rooms | None

    @property
    def top(self) -> "Screen": ...
    @property
    def depth(self) -> int: ...
    @property
    def is_handling_message(self) -> bool: ...
    @property
    def confirmation(self) -> Confirmation | None: ...
    def confirm(
        self, question: str, then: Callable[[], None], *, yes: str, detail: str = ""
    ) -> None: ...
    def open(self, screen: "Screen") -> None: ...
    def close_top(self) -> None: ...
    def replace_top(self, screen: "Screen") -> None: ...
    def changed(self) -> None: ...
    def show(self, draw: Callable[[], Markup], hold: float = 0) -> None: ...
    def keep(self) -> None: ...
    def resume(self, wanted: str) -> bool: ...
    def restore(self, content: bytes) -> None: ...
    def download(self, name: str, content: bytes) -> None: ...
    def print_page(self, page: Markup) -> None: ...
    def order(self, order: dict[str, Any]) -> None: ...


class Screen(ABC):
    """One page, such as the menu or a game, and the commands behind its controls.

    A control with `data_ui=self.on_resume.given(2)` calls `on_resume`, with a `Click` whose value
    is "2". The page is drawn again after every command.
    """

    session: ScreenSession  # set when the screen is opened
    styles: Sequence[Path] = ()
    keeps: Sequence[str] = ()  # the kinds of work that `restore` takes, as in "aces" or "lab.*"
    parts: Sequence[object] = ()  # objects whose commands the screen obeys as its own
    reopened_by = ""  # a command of the first screen that leads back here, after a reload
    dialog: object = None  # a sheet that covers the page
    offers_to_resume = True  # whether it opens by offering the newest work that it `keeps`

    def __init__(self) -> None:
        self._lock = RLock()
        self.notice = ""  # why the last click was refused
        self.begin_new_work()

    @property
    def lock(self) -> RLock:
        """The lock that is held while a click is handled."""
        return self._lock

    @abstractmethod
    def page(self) -> Markup:
        """Draw the whole widget. Build it with `frame`."""

    @abstractmethod
    def snapshot(self) -> Markup:
        """Draw what a stored notebook shows in the widget's place."""

    def command_named(self, name: str) -> Command | None:
        """Find the command that a control names, on the screen or on one of its parts."""
        found = (commands_of(owner).get(name) for owner in (self, *self.parts))
        return next(filter(None, found), None)

    def links(self) -> Collection[Link]:
        """List the links that may be followed now."""
        return (Link.SAVED_WORK,) if self.keeps else ()

    def opened(self) -> None:
        """Respond to being put on a session's stack. `session` is set by now."""

    def appeared(self) -> None:
        """Respond to being about to be shown, in a new view or after Back."""

    def closed(self) -> None:
        """Let go of anything that would keep the screen alive."""

    def announcement(self) -> str:
        """Give what a screen reader should say about the page that was just drawn."""
        return ""

    def wants_tick(self) -> bool:
        """Say whether to be sent "tick" after the next frame, so as to do long work in slices."""
        return False

    def act(self, action: str, click: Click) -> None:
        """Respond to a control that has `data-action`, on the current turn's page."""
        raise MalformedMove(f"There is no move {quoted(action)} here. Use the buttons.")

    @command
    def on_refresh(self, click: Click) -> None:
        """Do nothing but cause the redraw that follows every command."""

    @command
    def on_back(self, click: Click) -> None:
        """Close the top screen, or go back to the depth that the browser's Back button names."""
        session = self.session
        if not click.value.isdecimal():
            session.close_top()
            return
        while session.depth > int(click.value):
            if session.top.dialog:
                session.top.dialog = None
            else:
                session.close_top()

    @command
    def on_invite(self, click: Click) -> None:
        if not self.session.rooms:
            raise MalformedMove("Only the host of this room can invite people.")
        self.session.rooms.invite(self.session)

    # Keeping work

    def begin_new_work(self) -> None:
        """Give what follows a slot of its own, so that the earlier work stays in Saved work."""
        self.work_id = os.urandom(8).hex()

    def autosave(self) -> Autosave | None:
        """Give the work for the browser to keep, or None. It is called after every change."""
        return None

    def restore(self, content: bytes) -> None:
        """Open the content of a file or of a slot, as new work."""
        raise BadFile("That work cannot be resumed here. Download it instead.")

    @command
    def on_open(self, click: Click) -> None:
        self.session.restore(click.content)

    @command
    def on_resume(self, click: Click) -> None:
        if not self.session.resume(click.value):
            raise BadFile("That is no longer in Saved work.")

    # Parts of a page

    def back_button(self) -> Markup | None:
        """Draw the Back button, unless this is the first screen."""
        return tool("back", "Back", self.on_back) if self.session.stack[0] is not self else None

    def open_tool(self, accept: str = ".json,application/json") -> Markup:
        """Draw the Open button, and where there is no menu, one for Saved work as well."""
        others = any(slot.id != self.work_id for slot in self.session.saved_work.slots(self.keeps))
        return join(
            upload(join(icon("upload"), el("span", "Open")), self.on_open, accept),
            others
            and self.session.stack[0] is self
            and tool("folder", "Saved work", Link.SAVED_WORK),
        )

    def frame(self, *children: Any, label: str, **attributes: Any) -> Markup:
        """Draw the root element, with any offer to resume, refusal or confirmation."""
        notice = self.notice and el(
            "div.df-notice", self.notice, role="alert", data_key=f"notice-{self.session.clicks}"
        )
        asked = self.session.confirmation
        parts = self._offer(), children, notice, asked and asked.draw()
        return el("div.dogfight", parts, role="group", aria_label=label, **attributes)

    def _offer(self) -> Markup | None:
        if not (slot := self.session.saved_work.offered):
            return None
        return el(
            "div.df-offer",
            icon("folder"),
            el("p", "Saved earlier: ", el("b", slot.title), " ", el("small", slot.detail)),
            button("Resume", look="primary", data_ui=self.on_resume.given(slot.id)),
            button("Not now", data_ui=self.on_refresh),
            role="status",
            data_key="offer",
        )
