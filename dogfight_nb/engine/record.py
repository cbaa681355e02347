"""The record of a game: all that is needed to play it again, move for move."""

from dataclasses import dataclass, field, replace
from typing import Any

from dogfight_nb.common.options import Options

from .rules import Rules, State


@dataclass(slots=True)
class Record:
    """How a game began, and every move and chance result since. A saved game holds this."""

    rules: Rules[Any]
    options: Options
    seed: int
    at_table: bool = False  # real dice and cards
    start: State | None = None  # a set position, never changed; None for the usual opening
    moves: list[tuple[int, str]] = field(default_factory=list)
    results: list[Any] = field(default_factory=list)
    takebacks: int = 0
    is_retry: bool = False
    chosen: tuple[Any, ...] = ()  # what a challenge wants the first dice and cards to be
    players: tuple[str, ...] = ()  # who sits where, as "human" or a bot's level, once on a board

    def cut(self, moves: int | None = None, results: int | None = None) -> "Record":
        """Make a copy that has only the first so many moves and chance results."""
        return replace(self, moves=self.moves[:moves], results=self.results[:results])
