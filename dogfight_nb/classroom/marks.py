"""Marks, which are always worked out afresh from the answers, and a class's table of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dogfight_nb.common.errors import counted
from dogfight_nb.common.sheets import write_table
from dogfight_nb.framework.answers import UnreadableAnswer
from dogfight_nb.framework.question import Question, Response

from .statistic import Statistic

_COLUMNS = ("answer", "right", "tries", "first answer", "first right")


class Mark(NamedTuple):
    """One pupil's answers to one question, and whether the first and the last were right."""

    question: Question
    response: Response
    was_right_first: bool
    is_right: bool

    @classmethod
    def of(cls, question: Question, response: Response) -> "Mark":
        """Mark a response."""
        right = {typed: question.check(typed).right for typed in {response.first, response.last}}
        return cls(question, response, right[response.first], right[response.last])

    @property
    def wrong_answers(self) -> list[str]:
        """Whichever of the first and the last answer were wrong."""
        marked = {self.response.first: self.was_right_first, self.response.last: self.is_right}
        return [typed for typed, is_right in marked.items() if not is_right]


class SeatMarks(NamedTuple):
    """One row of the table.

    Attributes:
        marks: A mark for each question that was answered, by its place in the quiz.
        unmarked: How many answers were to questions that the quiz no longer has.
    """

    seat: int
    marks: dict[int, Mark]
    unmarked: int = 0
    prediction: Fraction | None = None

    @classmethod
    def of(
        cls,
        seat: int,
        quiz: Mapping[str, Question],
        responses: Mapping[str, Response],
        prediction: Fraction | None = None,
    ) -> "SeatMarks":
        """Mark a seat's responses. They and the quiz are both by question key."""
        marks = {
            place: Mark.of(question, responses[key])
            for place, (key, question) in enumerate(quiz.items())
            if key in responses
        }
        return cls(seat, marks, len(responses) - len(marks), prediction)

    @property
    def right(self) -> int:
        """How many last answers are right."""
        return sum(mark.is_right for mark in self.marks.values())

    @property
    def right_first(self) -> int:
        """How many first answers were right."""
        return sum(mark.was_right_first for mark in self.marks.values())


def marks_for_question(seats: Iterable[SeatMarks], place: int) -> list[Mark]:
    """Return the marks of everyone who answered one question."""
    return [seat.marks[place] for seat in seats if place in seat.marks]


class Mistake(NamedTuple):
    """A wrong answer, with how many pupils gave it and the question's reply, if it has one."""

    pupils: int
    answer: str
    reply: str

    @property
    def words(self) -> str:
        """The mistake as a sentence or two."""
        return f"“{self.answer}” ({counted(self.pupils, 'pupil')}). {self.reply}".strip()


def _kind_of_mistake(question: Question, typed: str) -> object:
    """Return what is the same for the same mistake, however it was written."""
    if (reply := question.explanation_of(typed)) in question.wrong.values():
        return reply  # It is the same at seats whose questions have other numbers.
    try:
        reading = question.read(typed)
    except UnreadableAnswer:
        return question.text, typed
    return question.text, reading if isinstance(reading, str) else reading.value


def commonest_mistake(marks: Iterable[Mark], shown: Question) -> Mistake | None:
    """Return the mistake that most pupils made on one question, at their first or last try.

    Args:
        marks: Every seat's mark for the question.
        shown: The question as the reader sees it. Other seats may have had other numbers.
    """
    makers: dict[object, list[tuple[Question, str]]] = {}
    for mark in marks:
        kinds = {_kind_of_mistake(mark.question, typed): typed for typed in mark.wrong_answers}
        for kind, typed in kinds.items():
            makers.setdefault(kind, []).append((mark.question, typed))
    if not makers:
        return None
    commonest = max(makers.values(), key=len)
    examples = [each for each in commonest if each[0].text == shown.text] or commonest
    [(answer, _)] = Counter(typed for _, typed in examples).most_common(1)
    question = next(question for question, typed in examples if typed == answer)
    reply = question.explanation_of(answer)
    if question.words() != shown.words():
        reply = f"That was with other numbers, which give {question.words()}. {reply}".strip()
    return Mistake(len(commonest), answer, reply)


def _cells(mark: Mark | None) -> tuple[object, ...]:
    if not mark:
        return "", 0, 0, "", 0
    response = mark.response
    first = response.first, int(mark.was_right_first)
    return response.last, int(mark.is_right), response.tries, *first


def marks_table(
    seats: Sequence[SeatMarks], questions: int, predicted: Statistic | None = None
) -> bytes:
    """Return CSV with a row for each seat. With `predicted`, it has their predictions too."""

    def rows() -> Iterator[list[object]]:
        for seat in seats:
            prediction = [predicted.cell(seat.prediction)] if predicted else []
            answers = (cell for place in range(questions) for cell in _cells(seat.marks.get(place)))
            yield [seat.seat, *prediction, seat.right, seat.right_first, questions, *answers]

    headings = ["seat", *([predicted.heading] if predicted else [])]
    headings += ["mark", "first mark", "out of"]
    headings += [f"q{place + 1} {column}" for place in range(questions) for column in _COLUMNS]
    return write_table([headings, *rows()])


def mistakes_table(seats: Sequence[SeatMarks], quiz: Sequence[Question]) -> bytes:
    """Return CSV with a row for each question, and its commonest mistake."""
    rows: list[Sequence[object]] = [
        ("question", "text", "answered", "right first", "right", "pupils", "mistake", "reply")
    ]
    for place, question in enumerate(quiz):
        marks = marks_for_question(seats, place)
        right_first = sum(mark.was_right_first for mark in marks)
        right = sum(mark.is_right for mark in marks)
        mistake = commonest_mistake(marks, question) or Mistake(0, "", "")
        rows.append((place + 1, question.text, len(marks), right_first, right, *mistake))
    return write_table(rows)
