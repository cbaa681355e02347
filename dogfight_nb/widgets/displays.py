"""The widget that a notebook shows for a `Question`."""

from dogfight_nb.framework.question import Question
from dogfight_nb.ui.question import QuestionScreen

from .surface import Surface

_on_show: list["QuestionWidget"] = []


def questions_on_show() -> list[Question]:
    """Return the questions that this notebook's cells are showing, in the order they were run."""
    return [widget.question for widget in _on_show]


class QuestionWidget(Surface):
    """One question. It counts as on show until it is closed, or its cell is run again."""

    def __init__(self, question: Question) -> None:
        self.question = question
        super().__init__(QuestionScreen(question))
        _on_show.append(self)

    def _withdraw(self) -> None:
        _on_show[:] = [widget for widget in _on_show if widget is not self]

    def replaced(self) -> None:
        self._withdraw()
        super().replaced()

    def close(self) -> None:
        self._withdraw()
        super().close()

    def __repr__(self) -> str:
        return repr(self.question)
