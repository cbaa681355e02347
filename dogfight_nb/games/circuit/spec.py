"""The whole game, as one value."""

from dogfight_nb.kit import GameSpec, Tactics

from . import tactics
from .board import BOARD
from .challenges import CHALLENGES
from .coaching import COACH
from .experiments import EXPERIMENTS
from .game import RULES
from .rulebook import RULEBOOK
from .teaching import LESSON

SPEC = GameSpec(
    rules=RULES,
    rulebook=RULEBOOK,
    board=BOARD,
    tactics=Tactics(tactics.rookie, tactics.veteran, tactics.ace),
    coach=COACH,
    experiments=EXPERIMENTS,
    challenges=CHALLENGES,
    lesson=LESSON,
)
