"""What a game provides to a teacher: a lesson, its questions, and the topics that it covers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from dogfight_nb.common.aliases import OptionValue
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.rules import State
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.events import Event
from dogfight_nb.probability.experiment import Experiment

from .question import Question


class Topic(NamedTuple):
    """One row of `df.topic_table`: a situation in the game, and what it teaches.

    Attributes:
        situation: What happens in the game.
        misconception: What pupils tend to believe about it.
        experiment: The name of the experiment that settles it.
        truth: The right answer, in words.
        common_core: The Common Core standards that it covers.
        gcse: The GCSE statements that it covers.
    """

    situation: str
    misconception: str
    experiment: str
    truth: str
    common_core: str
    gcse: str


class RuleSheet(NamedTuple):
    """One printed page of rules.

    Attributes:
        title: Its heading.
        equipment: What a real table needs.
        rules: The numbers of the paragraphs to print, or none for all of them.
        pictured: Makes the game that is drawn on the page.
    """

    title: str
    equipment: str
    rules: Sequence[str]
    pictured: Callable[[], Game]


def rule_numbers(letter: str, first: int, last: int) -> list[str]:
    """List the rule numbers that begin with `letter`, from `first` to `last`: C1, C2, C3."""
    return [f"{letter}{number}" for number in range(first, last + 1)]


# A function is given a chance source, with which to vary its questions from sheet to sheet.
Questions = Sequence[Question] | Callable[[Chance], Sequence[Question]]


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A lesson in which the class estimates the chance of one event of one experiment.

    The lab, the live class, the lesson plan and the worksheets are all made from it. Only the
    first three fields are required.

    Attributes:
        title: A question to head the lesson.
        experiment: The experiment, from `df.experiment(function)`.
        event: An outcome, a collection of outcomes, or a function that accepts some of them.
        event_words: The event in words, to follow "the chance that".
        noun: The word for one trial, such as "turn".
        by_hand: How to run one trial with real dice or cards.
        needs_look_up: Whether the worksheet has a table of what each roll or card means.
        misconception: What pupils tend to believe.
        explanation: Why the exact answer is what it is.
        challenge: A last task, in which pupils change the experiment's parameters.
        solution: Parameters that meet that task.
        questions: Some `df.Question`s, of which the first is the exit question. Or a function
            that makes them from a `Chance`, so that they vary from sheet to sheet.
        show: What to do in the game on the projector.
        position: Makes the position for that game. None gives the usual opening.
        equipment: What a real table needs.
        rules: The numbers of the paragraphs on the rule sheet, or none for all of them.
        further_sheets: More pages, by name, for rules that do not fit on one.
        nearest: For an experiment with no parameters, the name of one like it that has some.
            The lesson's own experiment serves for any that is not named here.
        settings_in: Gives a game's house rules, under the names that its experiments use.
        topics: The game's rows of `df.topic_table`.

    Examples:
        >>> lesson = kit.Lesson(
        ...     title="Is 7 lucky?",
        ...     experiment=df.experiment(lambda chance: chance.total(2, 6)),
        ...     event=7,
        ...     event_words="two dice total 7",
        ... )
        >>> lesson.experiment.exact()[lesson.event]
        Fraction(1, 6)
    """

    title: str
    experiment: Experiment
    event: Event
    event_words: str = ""
    noun: str = "trial"
    by_hand: str = ""
    needs_look_up: bool = False
    misconception: str = ""
    explanation: str = ""
    challenge: str = "Change one rule. Guess which way the chance will move before you look."
    solution: Mapping[str, OptionValue] = field(default_factory=dict)
    questions: Questions = ()
    show: str = ""
    position: Callable[[], State] | None = None
    equipment: str = ""
    rules: Sequence[str] = ()
    further_sheets: Mapping[str, RuleSheet] = field(default_factory=dict)
    nearest: Mapping[str, str] = field(default_factory=dict)
    settings_in: Callable[[Game], Mapping[str, OptionValue]] = attrgetter("options")
    topics: Sequence[Topic] = ()
