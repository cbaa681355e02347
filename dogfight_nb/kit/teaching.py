"""What a game needs for lessons, challenges, puzzles, hints and a debrief."""

from dogfight_nb.framework.challenge import Attempt, Challenge, Verdict
from dogfight_nb.framework.coach import (
    Advice,
    Coach,
    Judge,
    Luck,
    PlayedMove,
    Possibility,
    mean_win_chance,
    result_of,
    roughly,
)
from dogfight_nb.framework.lesson import Lesson, RuleSheet, Topic, rule_numbers
from dogfight_nb.framework.puzzle import LETTERS, PuzzleKind
from dogfight_nb.framework.replay import Replay

__all__ = [
    "LETTERS",
    "Advice",
    "Attempt",
    "Challenge",
    "Coach",
    "Judge",
    "Lesson",
    "Luck",
    "PlayedMove",
    "Possibility",
    "PuzzleKind",
    "Replay",
    "RuleSheet",
    "Topic",
    "Verdict",
    "mean_win_chance",
    "result_of",
    "roughly",
    "rule_numbers",
]
