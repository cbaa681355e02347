"""The widget that ends a notebook that is set as homework."""

from collections.abc import Sequence

from dogfight_nb.classroom.lessons import read_question_list
from dogfight_nb.framework.question import Question
from dogfight_nb.ui.lab.notebook_hand_in import HandInScreen

from .displays import questions_on_show
from .surface import Surface


class HandIn(Surface):
    """Gather a pupil's answers to a notebook's questions into one code or file.

    The teacher runs the same notebook, and opens the whole class's hand-ins in this same widget.
    They are marked against the teacher's own copy of the questions.

    Args:
        questions: Which questions to hand in. By default, every `Question` that a cell has shown.

    Examples:
        >>> df.HandIn([df.Question("What is the chance of a six?", "1/6")])
        HandIn()
    """

    def __init__(self, questions: Sequence[Question] | None = None) -> None:
        chosen = None if questions is None else read_question_list(questions)
        super().__init__(HandInScreen(questions_on_show if chosen is None else chosen.copy))
