"""What a game provides to a teacher: a lesson, its questions, and the topics that it covers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from dogfight_nb.engine.game import Game
from dogfight_nb.engine.rules import State
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment

from .question import Question


class Topic(NamedTuple):
    situation: str
    misconception: str
    experiment: str
    truth: str
    common_core: str
    gcse: str


class RuleSheet(NamedTuple):
    """One printed page of rules."""

    title: str
    kit: str
    rules: Sequence[str]  # empty for all of them
    pictured: Callable[[], Game]


def rule_numbers(letter: str, first: int, last: int) -> list[str]:
    return [f"{letter}{number}" for number in range(first, last + 1)]


# A function is given a chance source, with which to vary its questions from sheet to sheet.
Questions = Sequence[Question] | Callable[[Chance], Sequence[Question]]


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A lesson in which the class estimates the chance of one event of one experiment."""

    title: str
    experiment: Experiment
    event: Any  # an outcome, a collection of them, or a function that accepts some
    event_words: str = ""  # to follow "the chance that"
    noun: str = "trial"
    by_hand: str = ""  # how to run one trial with real dice or cards
    needs_look_up: bool = False  # Then the worksheet has a table of what each roll or card means.
    misconception: str = ""
    explanation: str = ""
    challenge: str = "Change one rule. Guess which way the chance will move before you look."
    solution: Mapping[str, Any] = field(default_factory=dict)  # parameters that meet the challenge
    questions: Questions = ()  # The first is the exit question.
    show: str = ""  # what to do in the game on the projector
    position: Callable[[], State] | None = None  # for that game; None for the usual opening
    kit: str = ""  # what a real table needs
    rules: Sequence[str] = ()  # the paragraphs on the rule sheet; empty for all of them
    further_sheets: Mapping[str, RuleSheet] = field(
        default_factory=dict
    )  # for rules that do not fit
    # From an experiment with nothing to change to one that has something. Others lead to this one.
    nearest: Mapping[str, str] = field(default_factory=dict)
    # A game's house rules, by the names that its experiments give them.
    settings_in: Callable[[Game], Mapping[str, Any]] = attrgetter("options")
    topics: Sequence[Topic] = ()
