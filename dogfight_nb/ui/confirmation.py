"""The question that is asked before anything throws work away."""

from collections.abc import Callable
from dataclasses import dataclass

from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.markup import Markup, el

COMMAND = "confirm"


@dataclass(frozen=True)
class Confirmation:
    """A question that covers the screen until the next click. `Session.confirm` asks one."""

    question: str
    detail: str
    yes: str
    then: Callable[[], None]
    turn: int  # It lapses if the game or the screen changes before it is answered.

    def draw(self) -> Markup:
        """Draw the question. The keyboard starts on Cancel, which loses nothing."""
        cancel = button("Cancel", data_ui=f"{COMMAND}:no", data_hotkey="Escape", data_focus=True)
        agree = button(self.yes, look="df-danger", data_ui=f"{COMMAND}:yes", data_deliberate=True)
        card = el(
            "div",
            el("h2", self.question),
            bool(self.detail) and el("p", self.detail),
            el("div.df-row", cancel, agree),
            role="alertdialog",
            aria_label=self.question,
        )
        return el("div.df-confirm", card, data_modal=True, data_key="confirm")
