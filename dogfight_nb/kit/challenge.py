"""Guided challenges: a set position, a task, and a reply to whatever the reader tries."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from dogfight_nb.engine.game import Game
from dogfight_nb.engine.rules import State


@dataclass(frozen=True)
class Verdict:
    right: bool
    why: str

    def __repr__(self) -> str:
        return f"{'Right' if self.right else 'Not quite'}. {self.why}"


class Attempt(NamedTuple):
    actions: tuple[str, ...]
    before: Game
    after: Game


@dataclass(frozen=True)
class Challenge:
    """`judge` weighs the choice, never the dice. It gives None while the move is unfinished."""

    name: str
    rule: str
    title: str
    task: str
    position: Callable[[], State]
    judge: Callable[[Attempt], Verdict | None]
    solution: tuple[str, ...]
    seat: int = 0
    seed: int = 1
    show_odds: bool = True
