"""Air-combat games to play in a Jupyter cell, with every chance exact."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .common.errors import BadFile, BadOption, DogfightError, IllegalMove, MalformedMove, TooLarge
from .engine.game import Game
from .kit.bots import bot
from .kit.catalogue import experiment
from .kit.question import Question
from .kit.registry import load, new_game
from .probability.distribution import Distribution

if TYPE_CHECKING:
    from .classroom.lesson_plan import lesson_plan, topic_table
    from .games.korea.campaign import Campaign
    from .simulation.simulate import simulate
    from .widgets.boards import WW2, Aces, Circuit, Korea, Squadron
    from .widgets.challenge import Challenge
    from .widgets.lab import Lab
    from .widgets.menu import play

__all__ = [
    "WW2",
    "Aces",
    "BadFile",
    "BadOption",
    "Campaign",
    "Challenge",
    "Circuit",
    "Distribution",
    "DogfightError",
    "Game",
    "IllegalMove",
    "Korea",
    "Lab",
    "MalformedMove",
    "Question",
    "Squadron",
    "TooLarge",
    "bot",
    "experiment",
    "lesson_plan",
    "load",
    "new_game",
    "play",
    "simulate",
    "topic_table",
]

# Loaded on first use, so that a game in a script imports no widget library.
_LAZY = {
    "Aces": "widgets.boards",
    "Campaign": "games.korea.campaign",
    "Challenge": "widgets.challenge",
    "Circuit": "widgets.boards",
    "Korea": "widgets.boards",
    "Lab": "widgets.lab",
    "Squadron": "widgets.boards",
    "WW2": "widgets.boards",
    "lesson_plan": "classroom.lesson_plan",
    "play": "widgets.menu",
    "simulate": "simulation.simulate",
    "topic_table": "classroom.lesson_plan",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
