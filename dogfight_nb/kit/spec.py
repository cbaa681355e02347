"""A game, declared as one value."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from dogfight_nb.engine.rules import Rulebook, Rules
from dogfight_nb.probability.experiment import Experiment

from .board import Board
from .challenge import Challenge
from .coach import Coach
from .lesson import Lesson
from .tactics import Tactics


@dataclass(frozen=True, kw_only=True, eq=False)
class GameSpec:
    """Only the rules are required. Every other part has a default that is good enough to use."""

    rules: Rules[Any]
    rulebook: Rulebook
    board: Board
    tactics: Tactics = field(default_factory=Tactics)
    coach: Coach = field(default_factory=Coach)
    experiments: Sequence[Experiment] = ()
    challenges: Sequence[Challenge] = ()
    lesson: Lesson | None = None
