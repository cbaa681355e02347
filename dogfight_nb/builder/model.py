"""A built question as data: its stages, what is recorded, what is asked, and its quiz."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from math import prod

from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.engine.codec import to_json
from dogfight_nb.framework.question import Question

from .apparatus import Apparatus, Die
from .values import LONGEST_LABEL, Result, are_numbers, check_count, check_text, result_of
from .vocabulary import MEASURES, RELATIONS, REPETITIONS, TIMES, Shape

MOST_STAGES = 8
MOST_TIMES = 100
MOST_TRIES = 1000
MOST_ORDERS = 6**4  # of the results, if each is to be an outcome
MOST_QUESTIONS = 20
MOST_MISTAKES = 6  # for one question, and also the most choices
LONGEST_TITLE = 160
LONGEST_TEXT = 400


def _check_choice(chosen: str, choices: Iterable[str], what: str) -> None:
    if chosen not in choices:
        raise BadOption(f"{what} cannot be {quoted(chosen)}. Choose {listed(choices, most=20)}.")


@dataclass(frozen=True)
class Stage:
    """One apparatus, used a number of times or until something happens."""

    apparatus: Apparatus = field(default_factory=Die)
    repetition: str = TIMES
    count: int = 1  # the times, or the `{n}` of another repetition
    wanted: str = ""  # the result that a repetition waits for
    limit: int = 0  # the most tries before giving up, or 0 for no limit
    put_back: bool = False
    when: str = ""  # The stage is played only if this was the last result.
    otherwise: bool = False  # It is played only if the stages that it follows were not.

    @property
    def is_conditional(self) -> bool:
        return bool(self.when) or self.otherwise

    @property
    def empties(self) -> bool:
        """Whether each use leaves one thing fewer to draw."""
        return self.apparatus.size() is not None and not self.put_back

    def check(self) -> None:
        self.apparatus.check()
        _check_choice(self.repetition, REPETITIONS, "How often")
        most = MOST_TRIES if self.repetition == "total" else MOST_TIMES
        check_count(self.count, "That number", 1, most)
        check_count(self.limit, "The limit on the tries", 0, MOST_TRIES)
        for text in (self.wanted, self.when):
            check_text(text, "A result", 2 * LONGEST_LABEL, may_be_empty=True)


@dataclass(frozen=True)
class Statement:
    """Something that is true or false of a trial, such as "the total is at least 9"."""

    measure: str = "results"
    counted: str = ""  # the result that the measure "count" counts
    relation: str = "is"
    value: str = "6"

    def check(self) -> None:
        _check_choice(self.measure, MEASURES, "What is recorded")
        _check_choice(self.relation, RELATIONS, "What is asked")
        for text in (self.counted, self.value):
            check_text(text, "A result", 2 * LONGEST_LABEL, may_be_empty=True)


@dataclass(frozen=True)
class QuizItem:
    """One quiz question, as the teacher typed it."""

    text: str
    answer: str
    why: str = ""
    wrong: tuple[tuple[str, str], ...] = ()  # each usual mistake, with the reply to it
    choices: tuple[str, ...] = ()
    written_for: str = ""  # the `Model.stages_tag` under which its answer was right

    def question(self) -> Question:
        """Return it as a question that marks itself."""
        answer = int(self.answer) if self.answer.isdecimal() and not self.choices else self.answer
        return Question(self.text, answer, self.why, dict(self.wrong), choices=self.choices or None)

    def check(self) -> None:
        check_text(self.text, "The question", LONGEST_TEXT)
        check_text(self.answer, "The answer", LONGEST_TITLE)
        check_text(self.why, "The working", LONGEST_TEXT, may_be_empty=True)
        check_count(len(self.wrong), "The number of usual mistakes", 0, MOST_MISTAKES)
        check_count(len(self.choices), "The number of choices", 0, MOST_MISTAKES)
        for mistake, reply in self.wrong:
            check_text(mistake, "A usual mistake", LONGEST_TITLE)
            check_text(reply, "The reply to a mistake", LONGEST_TEXT)
        for choice in self.choices:
            check_text(choice, "A choice", LONGEST_TITLE)
        self.question()


@dataclass(frozen=True)
class Notes:
    """The teacher's own words for the lesson. Any that are empty are written for them."""

    title: str = ""
    story: str = ""
    misconception: str = ""
    explanation: str = ""
    written_for: str = ""  # the `Model.question_tag` that they describe

    def check(self) -> None:
        check_text(self.title, "The title", LONGEST_TITLE, may_be_empty=True)
        for text in (self.story, self.misconception, self.explanation):
            check_text(text, "That note", LONGEST_TEXT, may_be_empty=True)


@dataclass(frozen=True)
class Model:
    """A whole built question. `ask` says both what is recorded and which event is wanted."""

    stages: tuple[Stage, ...] = (Stage(),)
    ask: Statement = Statement()
    given: Statement | None = None
    notes: Notes = Notes()
    quiz: tuple[QuizItem, ...] = ()

    def check(self) -> None:
        """Refuse a field that is out of range. Whether the parts fit together is `problem_with`."""
        check_count(len(self.stages), "The number of stages", 1, MOST_STAGES)
        check_count(len(self.quiz), "The number of quiz questions", 0, MOST_QUESTIONS)
        parts: list[Stage | Statement | QuizItem] = [*self.stages, *self.statements, *self.quiz]
        for part in parts:
            part.check()
        self.notes.check()

    @property
    def statements(self) -> list[Statement]:
        return [self.ask, self.given] if self.given else [self.ask]

    def results(self, before: int | None = None) -> list[Result]:
        """Return each result that the stages can give, or only the stages before that one."""
        stages = self.stages[:before]
        return list(dict.fromkeys(one for stage in stages for one in stage.apparatus.results()))

    @property
    def has_one_result(self) -> bool:
        first = self.stages[0]
        return len(self.stages) == 1 and first.repetition == TIMES and first.count == 1

    def shape(self, statement: Statement) -> Shape:
        """Return whether a statement is about a list, a number or a word."""
        shape = MEASURES[statement.measure].shape
        if shape is Shape.LIKE_A_RESULT or (shape is Shape.LIST and self.has_one_result):
            return Shape.NUMBER if are_numbers(self.results()) else Shape.WORD
        return shape

    @property
    def records_only_the_event(self) -> bool:
        """Whether the results could come in too many orders to list, so that yes or no is kept."""
        if self.shape(self.ask) is not Shape.LIST:
            return False
        if any(stage.repetition != TIMES for stage in self.stages):
            return True
        orders = prod(len(stage.apparatus.results()) ** stage.count for stage in self.stages)
        return orders > MOST_ORDERS

    def values(self, statement: Statement) -> Sequence[Result] | None:
        """Return what a statement's value is chosen from, or None where a number is typed."""
        if self.shape(statement) is Shape.NUMBER:
            return None
        return MEASURES[statement.measure].words or self.results()

    def value_of(self, statement: Statement) -> Result | None:
        """Return the number or result that a statement compares with, if it names a valid one."""
        if (choices := self.values(statement)) is not None:
            return result_named(statement.value, choices)
        number = result_of(statement.value)
        return None if isinstance(number, str) else number

    # An answer or an explanation is true only of the experiment that it was written for.

    @property
    def stages_tag(self) -> str:
        return _tag(*self.stages)

    @property
    def question_tag(self) -> str:
        return _tag(*self.stages, *self.statements)

    @property
    def current_quiz(self) -> list[QuizItem]:
        return [item for item in self.quiz if item.written_for == self.stages_tag]

    @property
    def current_notes(self) -> Notes:
        return self.notes if self.notes.written_for == self.question_tag else Notes()


def result_named(text: str, results: Iterable[Result]) -> Result | None:
    """Return the result that is written this way, or None."""
    return next((result for result in results if str(result) == text), None)


def _tag(*parts: object) -> str:
    """Return a short hash of stored data, which is the same in every release."""
    stored = json.dumps([to_json(part) for part in parts], sort_keys=True)
    return blake2b(stored.encode(), digest_size=4).hexdigest()
