"""Holds a stack of screens, passes clicks to the top one, and sends its frames out."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, Protocol

from dogfight_nb.common.errors import BadFile, DogfightError, MalformedMove, culprit, quoted
from dogfight_nb.common.files import format_of, refuse_if_oversized
from dogfight_nb.drawing.markup import Markup

from . import confirmation
from .confirmation import Confirmation
from .front_page import FrontPage
from .progress import FORM_PREFIX, Progress
from .saved_work import SavedWork, SaveSlot
from .screen import Click, Link, Rooms, Screen

FAULT = "Something went wrong"

# These come from the browser script, not from a person, so they leave a refusal on show.
AUTOMATIC = ("hello", "tick", "catch_up", "fetched", "follow_link")


class Transport(Protocol):
    """The way to one person's browser: a widget's channel, or a room's socket."""

    def can_keep_up(self) -> bool:
        """Say whether there is time to draw a frame that no click asked for."""

    def send_frame(self, frame: dict[str, Any]) -> None:
        """Send a page to show."""

    def send_kept(self, kept: dict[str, Any]) -> None:
        """Send a slot of saved work to store."""

    def send_order(self, order: dict[str, Any], content: bytes = b"") -> None:
        """Send any other instruction, such as to download `content`."""


class Session:
    """One person's stack of screens, of which the browser shows the top one.

    Args:
        transport: The way to that person's browser.
        screen: The first screen, which is never closed.
    """

    def __init__(self, transport: Transport, screen: Screen) -> None:
        self._transport = transport
        self.stack: list[Screen] = []
        self.saved_work = SavedWork()
        self.progress = Progress()
        self._confirmation: Confirmation | None = None
        self.turn = 0  # An action counts only if it was clicked on the current turn's page.
        self.clicks = 0
        self.origin = ""  # the address by which the browser knows this server
        self.front_page = FrontPage()
        self.rooms: Rooms | None = None  # A guest has none.
        self.after_change: Callable[[], None] = lambda: None
        self._frames = 0
        self._behind = False  # Frames have been left out, and the browser has been told so.
        self._is_fetching = False  # The browser has been asked for a slot's content.
        self._handling: Mapping[str, Any] | None = None  # the message that is being handled
        self.open(screen)

    # The stack of screens

    @property
    def top(self) -> Screen:
        """The screen on show."""
        return self.stack[-1]

    @property
    def depth(self) -> int:
        """How many screens and sheets cover the first screen."""
        return len(self.stack) - 1 + sum(bool(screen.dialog) for screen in self.stack)

    @property
    def is_handling_message(self) -> bool:
        """Whether what is happening now was set off by the browser, and not by code."""
        return self._handling is not None

    def open(self, screen: Screen) -> None:
        """Put a screen over the others."""
        screen.session = self
        self.stack.append(screen)
        self.turn += 1
        screen.opened()
        if self._handling is not None:
            screen.appeared()

    def close_top(self) -> None:
        """Go back to the screen beneath, if there is one."""
        if len(self.stack) > 1:
            self.stack.pop().closed()
            self.turn += 1
            self.top.appeared()

    def replace_top(self, screen: Screen) -> None:
        """Put a screen in the top one's place."""
        self.stack.pop().closed()
        self.open(screen)

    # Asking first

    def confirm(
        self, question: str, then: Callable[[], None], *, yes: str, detail: str = ""
    ) -> None:
        """Ask before throwing work away. Any click but the one on `yes` cancels.

        Args:
            question: A short question, such as "Empty the pool?".
            then: What to do if the person agrees.
            yes: The words on the button that agrees, such as "Empty it".
            detail: A sentence that says what would be lost.
        """
        self._confirmation = Confirmation(question, detail, yes, then, self.turn)

    @property
    def confirmation(self) -> Confirmation | None:
        """The question that is waiting for an answer."""
        asked = self._confirmation
        return asked if asked and asked.turn == self.turn else None

    # To the browser

    def changed(self) -> None:
        """Redraw and save after a change. During a click, that waits until it has been handled."""
        if self._handling is None:
            self.show(self.top.page)
            if not self._behind:
                self.keep()
            self.after_change()

    def show(self, draw: Callable[[], Markup], hold: float = 0) -> None:
        """Send a frame now. The browser keeps it up for `hold` seconds before the next."""
        if self._handling is None and not self._transport.can_keep_up():
            if not self._behind:  # It will ask for the latest frame when there is time.
                self._behind = True
                self._send({"behind": True})
            return
        self._behind = False
        self._send(
            {
                "html": str(draw()),
                "hold": round(hold * 1000),
                "turn": self.turn,
                "depth": self.depth,
                "work": [screen.work_id for screen in reversed(self.stack)],
                "reopen": self.top.reopened_by,
                "say": self.top.announcement(),
                "tick": not hold and self.top.wants_tick(),
            }
        )

    def _send(self, frame: dict[str, Any]) -> None:
        self._frames += 1
        self._transport.send_frame({"number": self._frames, **frame})

    def download(self, name: str, content: bytes) -> None:
        """Have the browser download a file."""
        self.order({"download": name}, content)

    def print_page(self, page: Markup) -> None:
        """Open the print dialogue on a whole HTML document."""
        self.order({"print": str(page)})

    def order(self, order: dict[str, Any], content: bytes = b"") -> None:
        """Send an instruction to the view that was clicked. Other views ignore it."""
        self._transport.send_order({**order, "view": (self._handling or {}).get("view")}, content)

    # Saved work

    def keep(self, resumed: SaveSlot | None = None) -> None:
        """Have the browser keep the top screen's work. It goes after the frame."""
        if changes := self.progress.take_unsent():
            self.order({"progress": changes})
        work = self.top.autosave()
        slot = work and asdict(self.saved_work.keep(self.top.work_id, work, resumed))
        self._transport.send_kept({**(slot or {}), "wants_list": bool(self.stack[0].keeps)})

    def resume(self, wanted: str) -> bool:
        """Have the top screen restore a slot or an identity. Returns False if there is none."""
        if not (slot := self.saved_work.find(wanted)):
            return False
        if any(screen.work_id == slot.id for screen in self.stack):
            while self.top.work_id != slot.id:
                self.close_top()
        elif slot.data:
            self._restore(slot)
        else:
            self._is_fetching = True
            self.order({"fetch": slot.id})
        return True

    def _restore(self, slot: SaveSlot) -> None:
        if not slot.data:
            raise BadFile("That is no longer in Saved work. Another tab may have resumed it.")
        self.restore(slot.content)
        self.keep(resumed=slot)

    def restore(self, content: bytes) -> None:
        """Open the content of a file or of a slot: a room's ticket, or the top screen's work."""
        if self.rooms and format_of(content) == "dogfight_nb.room":
            self.rooms.reopen(self, content)
        else:
            self.top.restore(content)

    def _greet(self, message: Mapping[str, Any]) -> None:
        """Meet a new view. After a reload, it brings the work that the page had open."""
        screen = self.top
        self.origin = str(message.get("origin", ""))
        self.front_page = FrontPage.read(message.get("front_page"))
        if screen.keeps and not self.clicks and not screen.autosave():
            if "copy" in message:
                return self._restore(SaveSlot.read(message["copy"]))
            name, _, value = str(message.get("reopen") or "").partition(":")
            if reopen := screen.command_named(name):
                return reopen(Click(value))
            newest = next(iter(self.saved_work.slots(screen.keeps)), None)
            is_free = newest and newest.offer and newest.id not in message.get("in_use", ())
            self.saved_work.offered = newest if is_free and screen.offers_to_resume else None
        return screen.appeared()

    def _offer_replaced_work(self, screen: Screen, work_id: str) -> None:
        """Offer to resume unfinished work that a click has just replaced with other work."""
        left = self.saved_work.get(work_id)
        if self.top is screen and screen.work_id != work_id and left and left.offer:
            self.saved_work.offered = left

    # From the browser

    def receive(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> None:
        """Handle a message from the browser. Nothing may escape: it would be shown nowhere."""
        screen = self.top
        with screen.lock:
            if "saved_work" in message:
                self.saved_work.receive(message["saved_work"])
            self.progress.receive(message.get("progress"))
            stale = message.get("turn") != self.turn
            if stale and ("action" in message or message.get("ui") == "tick"):
                return
            self._handling, work_id = message, screen.work_id
            try:
                self._guarded(lambda: self._dispatch(screen, message, buffers))
                self._offer_replaced_work(screen, work_id)
                with self.top.lock:  # The click may have led to a game that others are playing.
                    if not self._guarded(lambda: self.show(self.top.page)):
                        self._send({"fault": self.top.notice})
                    self._guarded(self.keep)
                    self._handling = None
            finally:
                self._handling = None
            self.after_change()

    def acknowledge(self, message: Mapping[str, Any]) -> None:
        """Tell a view that it has had the whole answer to its message, even if that is nothing.

        Frames cannot tell it so. One may answer an earlier message, or show another player's move.
        """
        receipt = {"handled": message.get("number"), "last_frame": self._frames}
        self._transport.send_order({**receipt, "view": message.get("view")})

    def _guarded(self, work: Callable[[], None]) -> bool:
        """Do some work, and show any error as a notice. Returns whether it succeeded."""
        try:
            work()
        except DogfightError as error:
            self.top.notice = error.reason
        except Exception as error:
            logging.getLogger("dogfight_nb").exception(FAULT)
            self.top.notice = f"{FAULT}: {culprit(error) or repr(error)}. Your game is kept."
        else:
            return True
        return False

    def _dispatch(self, screen: Screen, message: Mapping[str, Any], buffers: Sequence[Any]) -> None:
        fields = {str(name): str(value) for name, value in message.get("fields", {}).items()}
        name, _, value = str(message.get("ui", "")).partition(":")
        asked = self.confirmation
        if name not in AUTOMATIC:
            self._confirmation = None
            screen.notice = ""
            self.saved_work.offered = None
            self._is_fetching = False
            self.clicks += 1
        if "too_large" in message:
            refuse_if_oversized(int(message["too_large"]))
        sizes = [int(size) for size in message.get("sizes", ())]
        click = Click(value, fields, bytes(buffers[0]) if buffers else b"", sizes)
        if "action" in message:
            screen.act(str(message["action"]), click)
        elif name == confirmation.COMMAND:
            if asked and value == "yes":
                asked.then()
        elif name == "hello":
            self._greet(message)
        elif name == "fetched" and self._is_fetching:
            self._is_fetching = False
            self._restore(SaveSlot.read(message.get("copy")))
        elif handler := screen.command_named(name):
            handler(click)
        elif name in screen.links():
            from .routes import screen_behind  # Slow to import, and most visits follow no link.

            self.open(screen_behind(Link(name), screen, click))
        elif name not in AUTOMATIC and message.get("turn") == self.turn:
            raise MalformedMove(f"There is no command {quoted(name)} here. Use the buttons.")
        if form := message.get("finished_form"):
            self._forget_form(FORM_PREFIX + str(form))

    def _forget_form(self, key: str) -> None:
        """Forget what was typed in a form, unless it was refused or has yet to be confirmed."""
        if asked := self.confirmation:

            def agree() -> None:
                asked.then()
                self._forget_form(key)

            self._confirmation = replace(asked, then=agree)
        elif not self.top.notice:
            self.progress.remove(key)
