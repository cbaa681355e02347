"""What a widget shows in a room's place."""

import sys
from pathlib import Path

from dogfight_nb.drawing.aircraft import aircraft
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.markup import Markup, el, moved, svg
from dogfight_nb.drawing.palette import BLUE, RED
from dogfight_nb.drawing.sky import CLOUD_LAYER
from dogfight_nb.ui.screen import Click, Screen

STYLE = Path(__file__).parent / "static" / "card.css"


def card(heading: str, *content: object, **attributes: object) -> Markup:
    """Draw a message on a card, against the sky and under two planes."""
    planes = (
        moved(x, 52, el("g", aircraft("fighter", livery), transform=f"rotate({turn})"))
        for x, livery, turn in ((56, RED, 55), (184, BLUE, -55))
    )
    return el(
        "div.dfr-sky",
        CLOUD_LAYER,
        svg(240, 104, planes, class_="dfr-planes"),
        el("div.dfr-card", el("h1", heading), content),
        **attributes,
    )


class _Notice(Screen):
    styles = (STYLE,)
    heading: str

    def show(self, *content: object) -> Markup:
        back = len(self.session.stack) > 1 and button("Back", data_ui=self.on_back)
        return self.frame(card(self.heading, content, back), label=self.heading)

    def snapshot(self) -> Markup:
        return el("p", f"{self.heading}.")


class NoServerScreen(_Notice):
    """Says why there can be no room here, and what would work instead."""

    heading = "A room needs a server"

    def page(self) -> Markup:
        if sys.platform == "emscripten":
            why = "Here Python runs inside your own browser, so a link would reach nobody."
            cure = "Open the games on Binder or a JupyterHub, or install them and run "
        else:
            why = "No Jupyter server with dogfight_nb in it runs this notebook."
            cure = "Install the package beside JupyterLab and start that again, or run "
        return self.show(
            el("p", why),
            el("p", cure, el("code", "dogfight --serve --ip=0.0.0.0"), "."),
            el("p", "Two people can still share this screen, and a class can use class codes."),
        )


class EndedScreen(_Notice):
    """Tells a host that their room has closed or moved, and offers to open it again."""

    heading = "The room is not open"

    def __init__(self, why: str, ticket: bytes) -> None:
        super().__init__()
        self._why = why
        self._ticket = ticket

    def page(self) -> Markup:
        return self.show(
            el("p", self._why, " Every move and result is kept."),
            button("Open it again", look="primary", data_ui=self.on_again),
        )

    @command
    def on_again(self, click: Click) -> None:
        """Reopen the room."""
        session = self.session
        assert session.rooms
        session.close_top()
        session.rooms.reopen(session, self._ticket, even_if_closed=True)
