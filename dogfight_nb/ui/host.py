"""Holds a stack of screens, passes clicks to the top one, and sends its frames out."""

import logging
import zlib
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from time import monotonic, sleep
from typing import Any, Protocol

from dogfight_nb.common.errors import DogfightError, MalformedMove, culprit, quoted
from dogfight_nb.common.files import refuse_if_oversized
from dogfight_nb.drawing.markup import Markup

from .screen import Click, Screen

FAULT = "Something went wrong"

# Code can move faster than a browser can draw. Past this allowance, the browser is told
# that it is behind, and asks for the latest frame when the kernel has time.
_BURST_FRAMES = 40
_FRAMES_PER_SECOND = 10

# After a click's first frame the kernel stays quiet this long. Otherwise the browser reads the
# frames and the keepsake that follow before it paints.
_PAINTING_SECONDS = 0.025

# These come from the browser script, not from a person, so they leave a refusal on show.
_AUTOMATIC = ("hello", "tick", "catch_up")


class Outlet(Protocol):
    def send_frame(self, frame: dict[str, Any]) -> None: ...
    def send_keepsake(self, keepsake: dict[str, Any]) -> None: ...
    def send_order(self, order: dict[str, Any], content: bytes = b"") -> None: ...


class Host:
    def __init__(self, outlet: Outlet, screen: Screen) -> None:
        self._outlet = outlet
        self.stack: list[Screen] = []
        self.turn = 0  # An action counts only if it was clicked on the current turn's page.
        self.clicks = 0
        self.after_change: Callable[[], None] = lambda: None
        self._frames = 0
        self._first_of_click = False
        self._handling: Mapping[str, Any] | None = None
        self._allowance, self._last_sent, self._behind = float(_BURST_FRAMES), monotonic(), False
        self.open(screen)

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    def open(self, screen: Screen) -> None:
        screen.host = self
        self.stack.append(screen)
        self.turn += 1
        screen.opened()

    def close_top(self) -> None:
        if len(self.stack) > 1:
            self.stack.pop().closed()
            self.turn += 1

    def replace_top(self, screen: Screen) -> None:
        self.stack.pop().closed()
        self.open(screen)

    def changed(self) -> None:
        """Call after any change. During a click, the redraw waits until the click is handled."""
        if self._handling is None:
            self.show(self.top.page)
            if not self._behind:
                self._keep()
            self.after_change()

    def _keep(self) -> None:
        """Sent after the frame, so that it never delays the picture."""
        screen = self.top
        kept: dict[str, Any] = {"id": screen.work_id, "wanted": list(screen.keeps)}
        if keepsake := screen.keepsake():
            # Packed, so that a glance at the page's messages or storage shows no hidden card.
            kept = {**vars(keepsake), "id": screen.work_id}
            kept["data"] = b64encode(zlib.compress(kept.pop("content"), 1)).decode()
        self._outlet.send_keepsake(kept)

    def show(self, draw: Callable[[], Markup], hold: float = 0) -> None:
        """Send a frame now. The browser keeps it up for `hold` seconds before the next."""
        if self._handling is None and not self._within_allowance():
            if not self._behind:
                self._behind = True
                self._send({"behind": True})
            return
        self._behind = False
        self._send(
            {
                "html": str(draw()),
                "hold": round(hold * 1000),
                "turn": self.turn,
                "say": self.top.announcement(),
                "tick": not hold and self.top.wants_tick(),
            }
        )

    def _send(self, frame: dict[str, Any]) -> None:
        self._frames += 1
        self._outlet.send_frame({"number": self._frames, **frame})
        if self._first_of_click:
            self._first_of_click = False
            sleep(_PAINTING_SECONDS)

    def _within_allowance(self) -> bool:
        now = monotonic()
        earned = (now - self._last_sent) * _FRAMES_PER_SECOND
        self._allowance, self._last_sent = min(_BURST_FRAMES, self._allowance + earned), now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True

    def download(self, name: str, content: bytes) -> None:
        self._order({"download": name}, content)

    def print_page(self, page: Markup) -> None:
        """Open the print dialogue on a whole HTML document."""
        self._order({"print": str(page)})

    def _order(self, order: dict[str, Any], content: bytes = b"") -> None:
        # Only the view that was clicked obeys.
        self._outlet.send_order({**order, "view": (self._handling or {}).get("view")}, content)

    def receive(self, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> None:
        """Handle a message from the browser. Nothing may escape: it would be shown nowhere."""
        screen = self.top
        with screen.lock:
            stale = message.get("turn") != self.turn
            if stale and ("action" in message or message.get("ui") == "tick"):
                self._order({})  # Dropped, but the browser learns that the kernel is alive.
                return
            self._handling = message
            self._first_of_click = "view" in message and message.get("ui") not in _AUTOMATIC
            try:
                self._guarded(lambda: self._dispatch(screen, message, buffers))
                if not self._guarded(lambda: self.show(self.top.page)):
                    self._send({"fault": self.top.notice})
                self._guarded(self._keep)
            finally:
                self._handling = None
            self.after_change()

    def _guarded(self, work: Callable[[], None]) -> bool:
        try:
            work()
        except DogfightError as error:
            self.top.notice = str(error)
        except Exception as error:
            logging.getLogger("dogfight_nb").exception(FAULT)
            self.top.notice = f"{FAULT}: {culprit(error) or repr(error)}. Your game is kept."
        else:
            return True
        return False

    def _dispatch(self, screen: Screen, message: Mapping[str, Any], buffers: Sequence[Any]) -> None:
        fields = {str(name): str(value) for name, value in message.get("fields", {}).items()}
        name, _, value = str(message.get("ui", "")).partition(":")
        if name not in _AUTOMATIC:
            screen.notice = ""
            self.clicks += 1
        if "too_large" in message:
            refuse_if_oversized(int(message["too_large"]))
        click = Click(value, fields, bytes(buffers[0]) if buffers else b"")
        if "action" in message:
            screen.act(str(message["action"]), click)
        elif handler := screen.command_named(name):
            handler(click)
        elif name not in _AUTOMATIC and message.get("turn") == self.turn:
            raise MalformedMove(f"There is no command {quoted(name)} here. Use the buttons.")
