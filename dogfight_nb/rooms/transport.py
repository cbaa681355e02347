"""Turns what a session sends into messages for static/page.js."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable
from pathlib import Path

from dogfight_nb.common.aliases import Json, JsonObject
from dogfight_nb.ui import assets
from dogfight_nb.ui.frame_diff import edits


class SocketTransport:
    """Each page goes as a change to the one before, and each style sheet once.

    Args:
        say: Sends one message, from any thread.
        keeps: Whether the browser is sent copies of work to keep. A guest's is not.
        styles: Gives the style sheets that the screen on show needs.
    """

    def __init__(
        self, say: Callable[[str], None], keeps: bool, styles: Callable[[], Iterable[Path]]
    ) -> None:
        self._styles_wanted = styles
        self._say = say
        self._keeps = keeps
        self._page = ""
        self._styles: set[Path] = set()
        self._kept: JsonObject = {}

    def can_keep_up(self) -> bool:
        """Always true, since the socket itself lets go of a browser that falls behind."""
        return True

    def send(self, **message: Json) -> None:
        """Send the keywords as one JSON object."""
        self._say(json.dumps(message, separators=(",", ":")))

    def send_frame(self, frame: JsonObject) -> None:
        """Send a frame, after any style sheet that the browser lacks."""
        if new := [path for path in self._styles_wanted() if path not in self._styles]:
            self._styles.update(new)
            self.send(set={"_styles": assets.styles(new)})
        if "html" in frame:
            before = self._page
            self._page = frame["html"]
            self.send(frame=frame | {"html": None}, edits=edits(before, self._page))
        else:
            self.send(frame=frame)

    def send_kept(self, kept: JsonObject) -> None:
        """Send the copy that the browser should keep, if it has changed."""
        if self._keeps and kept != self._kept:
            self._kept = kept
            self.send(set={"_keep": kept})

    def send_order(self, order: JsonObject, content: bytes = b"") -> None:
        """Have the browser do something, such as download `content`."""
        self.send(order=order, content=b64encode(content).decode())
