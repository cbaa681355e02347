"""All that the author of a game needs. The guide is docs/adding-a-game.md."""

from .challenge import Attempt, Challenge, Verdict
from .spec import GameSpec
from .tactics import Tactics

__all__ = ["Attempt", "Challenge", "GameSpec", "Tactics", "Verdict"]
