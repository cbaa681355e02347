"""The models that an edit can be undone or redone to."""

from .model import Model

MOST_UNDONE = 200


class History:
    """A model with its past and its future. Typing on in one field counts as one edit."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.past: list[Model] = []
        self.future: list[Model] = []
        self._field_being_typed = ""

    def record(self, model: Model, typed_in: str = "") -> None:
        """Move on to a new model. `typed_in` is the path of the box that was typed in, if any."""
        if model == self.model:
            return
        if not typed_in or typed_in != self._field_being_typed:
            self.past = [*self.past, self.model][-MOST_UNDONE:]
        self.model, self.future, self._field_being_typed = model, [], typed_in

    def undo(self) -> None:
        """Go back one edit, if there is one."""
        self._move(self.past, self.future)

    def redo(self) -> None:
        """Go forward to an edit that was undone, if there is one."""
        self._move(self.future, self.past)

    def _move(self, source: list[Model], destination: list[Model]) -> None:
        if source:
            destination.append(self.model)
            self.model, self._field_being_typed = source.pop(), ""
