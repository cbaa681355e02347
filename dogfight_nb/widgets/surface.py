"""The one anywidget: it carries a session's frames to the browser, and clicks back."""

import os
from collections.abc import Sequence
from time import sleep

import anywidget
import traitlets

from dogfight_nb.common.aliases import Json, JsonObject
from dogfight_nb.common.files import MOST_BYTES
from dogfight_nb.common.token_bucket import TokenBucket
from dogfight_nb.rooms.kernel import KernelRooms
from dogfight_nb.ui import assets
from dogfight_nb.ui.frame_diff import edits
from dogfight_nb.ui.screen import Screen
from dogfight_nb.ui.session import AUTOMATIC, Session

from .lifecycle import notebook_cells

# Code can move faster than a browser can draw. Past this allowance, frames are left out.
_BURST_FRAMES = 40
_FRAMES_PER_SECOND = 10

# After a click's first frame the kernel stays quiet this long. Otherwise the browser reads the
# frames and the copy that follow before it paints.
_PAINTING_SECONDS = 0.025


def _binder_link() -> str:
    """Return the link that starts a new Binder session, or "" anywhere but on Binder."""
    host = os.getenv("BINDER_LAUNCH_HOST")
    request = os.getenv("BINDER_REQUEST")
    return f"{host.rstrip('/')}/{request.lstrip('/')}" if host and request else ""


class Surface(anywidget.AnyWidget):
    """A widget that shows a screen. It is the `Transport` of that screen's session.

    Args:
        screen: The first screen to show.
        **widget_options: Values for the widget's traits, such as `layout`.
    """

    _esm = assets.script()
    _css = assets.base_style()

    _frame = traitlets.Dict().tag(sync=True)
    _keep = traitlets.Dict().tag(sync=True)
    _styles = traitlets.Dict().tag(sync=True)
    _binder = traitlets.Unicode(_binder_link()).tag(sync=True)
    _most_bytes = traitlets.Int(MOST_BYTES).tag(sync=True)

    def __init__(self, screen: Screen, **widget_options: object) -> None:
        self._session: Session | None = None
        self._first_screen = screen
        self._views: set[object] = set()
        self._latest: JsonObject = {}
        self._frames = TokenBucket(_BURST_FRAMES, _FRAMES_PER_SECOND)
        self._replaced = self._released = self._awaits_paint = False
        self._owns_layout = "layout" not in widget_options
        super().__init__(**widget_options)
        notebook_cells().add(self)
        self._session = Session(self, screen)
        self._session.rooms = KernelRooms()
        self._session.after_change = self._read_screen
        self._session.changed()
        self.on_msg(self._on_message)

    def _on_message(self, _: object, message: Json, buffers: Sequence[bytes]) -> None:
        session = self._session  # The click may close this widget.
        if not session or not isinstance(message, dict):
            return
        if message.get("ui") == "goodbye":
            self._views.discard(str(message.get("view")))
            self._release_if_unwanted()
        else:
            self._views.add(str(message.get("view")))
            self._awaits_paint = "view" in message and message.get("ui") not in AUTOMATIC
            try:
                session.receive(message, buffers)
            finally:  # A user's observer may raise.
                session.acknowledge(message)

    def replaced(self) -> None:
        """Close once no browser shows this widget, since its cell is being run again."""
        self._replaced = True
        self._release_if_unwanted()

    def _release_if_unwanted(self) -> None:
        if self._replaced and not self._views and self.comm:
            super().close()
            if self._owns_layout:
                self.layout.close()
            for display in ("_repr_mimebundle_", "_ipython_display_"):  # ipywidgets 8 and 7
                self.__dict__.pop(display, None)  # close() hides the method behind None.
            self._frame = {}
            self._latest = {}
            self._keep = {}
            self._released = True

    def _reopen(self) -> None:
        """Undo a release, for a user who kept the widget. ipywidgets has no public way to."""
        if self._released and self._session:
            self._replaced = self._released = False
            for part in (self.layout, self):
                if part.comm is None:
                    part._model_id = None  # The browser has done with the old one.
                    part.open()
            self._session.changed()
            notebook_cells().add(self)

    @property
    def model_id(self) -> object:
        self._reopen()  # It is being displayed, or put in a box.
        return super().model_id

    def _read_screen(self) -> None:
        """Bring the widget's traits up to date."""

    def can_keep_up(self) -> bool:
        """Say whether there is time to draw a frame that no click asked for."""
        return self._frames.take_one()

    def send_frame(self, frame: JsonObject) -> None:
        """Send a `frame` to every view, with any style sheets that it is the first to need."""
        if self._session:
            wanted = assets.styles(self._session.top.styles)
            if wanted.keys() - self._styles.keys():
                self._styles = self._styles | wanted
            before, self._latest = self._latest, frame
            if frame.get("hold") and "html" in before:
                # It will soon be replaced, so a view that opens later has no need of it.
                parts = edits(before["html"], frame["html"])
                self.send(
                    {"passing": frame | {"html": None}, "after": before["number"], "edits": parts}
                )
            else:
                self._frame = frame
        if self._awaits_paint:
            self._awaits_paint = False
            sleep(_PAINTING_SECONDS)

    def send_kept(self, kept: JsonObject) -> None:
        """Send `kept`, a slot of saved work, for the browser to store."""
        self._keep = kept

    def send_order(self, order: JsonObject, content: bytes = b"") -> None:
        """Send an `order`, such as one to download a file with this `content`."""
        self.send(order, [content])

    def hand_over(self) -> Screen:
        """Close, and give up the first screen to another widget."""
        self.close()
        return self._first_screen

    def close(self) -> None:
        """Remove the widget from the page, and stop following its game."""
        session, self._session = getattr(self, "_session", None), None
        for screen in session.stack if session else ():
            screen.closed()
        super().close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def _repr_mimebundle_(self, **kwargs: Json) -> tuple[JsonObject, JsonObject] | None:
        """Show the live widget, with a picture for wherever there is no kernel."""
        self._reopen()
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle and self._session:
            picture = self._session.top.snapshot()
            notebook_cells().leave_picture(picture)
            bundle[0]["text/html"] = str(picture)
            bundle[0]["text/plain"] = repr(self)  # Older releases of anywidget cut it short.
        return bundle
