"""The controls that stand inside a sentence. Each one edits the field of the model at its path."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dogfight_nb.builder.editing import value_at
from dogfight_nb.builder.model import Model
from dogfight_nb.builder.values import Result
from dogfight_nb.common.display import label as in_words
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el


class Draft(NamedTuple):
    """Text that was typed for a field but cannot be used, such as an empty number."""

    path: str
    text: str
    reason: str


@dataclass(frozen=True)
class Blanks:
    """Draws the controls for one model. Each `label` is what a screen reader calls the control."""

    model: Model
    draft: Draft | None
    on_edit: Command
    on_add: Command
    on_remove: Command

    def text(self, path: str, label: str, placeholder: str = "", **attributes: object) -> Markup:
        """Draw a box for a word or a fraction, as wide as what it holds."""
        typed = self._typed(path, str(value_at(self.model, path) or ""))
        box = el(
            "input",
            value=typed,
            placeholder=placeholder or None,
            style=f"--dfb-letters:{max(1, len(typed or placeholder))}",
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            **self._typing(path, label),
            **({"type": "text"} | attributes),
        )
        return self._alone(path, box)

    def number(self, path: str, label: str, placeholder: str = "") -> Markup:
        """Draw a box for a whole number, which the arrow keys step."""
        return self.text(path, label, placeholder, type="number", min=1, inputmode="numeric")

    def area(self, path: str, label: str, text: str) -> Markup:
        """Draw a box to paste a column into."""
        box = el("textarea", self._typed(path, text), rows=3, **self._typing(path, label))
        return self._alone(path, box)

    def choice(self, path: str, label: str, choices: Mapping[str, str], chosen: str = "") -> Markup:
        """Draw a list to choose from, given the words for each value."""
        chosen = chosen or str(value_at(self.model, path))
        options = (
            el("option", words, value=value, selected=value == chosen)
            for value, words in choices.items()
        )
        box = el(
            "select",
            options,
            name="value",
            aria_label=label,
            data_change=self.on_edit.given(path),
            style=f"--dfb-letters:{len(choices.get(chosen, ''))}",
        )
        return self._alone(path, box)

    def result(self, path: str, label: str, results: Iterable[Result]) -> Markup:
        """Draw a list of the results that the apparatus can give."""
        words = {str(one): in_words(one) if isinstance(one, str) else str(one) for one in results}
        return self.choice(path, label, words)

    def add(self, path: str, words: str) -> Markup:
        """Draw a button that adds a stage, a sector or a condition."""
        command = self.on_add.given(path)
        return button(icon("new"), words, look="dfb-add", data_ui=command, data_key=command)

    def remove(self, path: str, label: str) -> Markup:
        """Draw a small bin that takes a part away."""
        command = self.on_remove.given(path)
        return button(icon("bin"), look="dfb-remove", data_ui=command, aria_label=label)

    def _typed(self, path: str, stored: str) -> str:
        return self.draft.text if self.draft and self.draft.path == path else stored

    def _typing(self, path: str, label: str) -> dict[str, object]:
        # It is sent after a pause in the typing, and at once when the box is left.
        command = self.on_edit.given(path)
        return {
            "name": "value",
            "aria_label": label,
            "aria_invalid": bool(self.draft and self.draft.path == path) and "true",
            "data_input": command,
            "data_change": command,
            "data_select": True,
        }

    def _alone(self, path: str, control: Markup) -> Markup:
        """A form of its own, so that the control sends only its own value."""
        return el("span.dfb-blank", control, data_form=True, data_key=path)
