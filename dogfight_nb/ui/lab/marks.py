"""The step in which a teacher marks the quizzes that a class has handed in."""

from collections.abc import Mapping

from dogfight_nb.classroom.collecting import collect
from dogfight_nb.classroom.hand_ins import HandIn
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.framework.question import Question

from ..screen import ScreenSession
from .marks_view import MarksView
from .step import LabStep


class MarksStep(MarksView, LabStep):
    """Takes in hand-ins, and shows their marks. A pupil in a class does not have it."""

    title = "Marks"
    picture = "list"

    @property
    def is_offered(self) -> bool:
        return not (self.work.seat or self.analysis.is_of_one_position)

    @property
    def marking_session(self) -> ScreenSession:
        return self.lab.session

    @property
    def hand_ins(self) -> dict[int, HandIn]:
        return self.work.hand_ins

    def quiz_of(self, hand_in: HandIn) -> Mapping[str, Question]:
        return self.work.quiz_of(hand_in)

    def collect(self, text: str) -> list[str]:
        return collect(self.work, text)

    def draw(self) -> Markup:
        self.said = self.marks_summary
        return self.draw_marks()
