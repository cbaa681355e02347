"""The whole game, as one value."""

from dogfight_nb.kit import GameSpec, Tactics

from .board.board import BOARD
from .bots import tactics
from .bots.coach import COACH
from .rules.experiments import EXPERIMENTS
from .rules.game import RULES
from .rules.rulebook import RULEBOOK
from .teaching.challenges import CHALLENGES
from .teaching.lesson import LESSON
from .teaching.puzzles import PUZZLES

SPEC = GameSpec(
    rules=RULES,
    rulebook=RULEBOOK,
    board=BOARD,
    tactics=Tactics(tactics.rookie, tactics.veteran, tactics.ace),
    coach=COACH,
    experiments=EXPERIMENTS,
    challenges=CHALLENGES,
    puzzles=PUZZLES,
    lesson=LESSON,
)
