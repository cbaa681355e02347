"""The widget that a notebook shows for a `Question`."""

from dogfight_nb.framework.question import Question
from dogfight_nb.ui.question import QuestionScreen

from .surface import Surface


class QuestionWidget(Surface):
    def __init__(self, shown: Question) -> None:
        self._question = shown
        super().__init__(QuestionScreen(shown))

    def __repr__(self) -> str:
        return repr(self._question)
