"""The record of a game: all that is needed to play it again, move for move."""

from dataclasses import dataclass, field, replace

from dogfight_nb.common.aliases import ChanceResult
from dogfight_nb.common.options import Options

from .rules import AnyRules, State


@dataclass(slots=True)
class Record:
    """How a game began, and every move and chance result since. A saved game holds this.

    Attributes:
        rules: The game's rules.
        options: Their options.
        seed: The seed from which every roll and card follows.
        at_table: Whether people roll real dice and draw real cards.
        start: A set position, which is never changed, or None for the usual opening.
        moves: The seat and the action of each move.
        results: Each roll and card, in order.
        takebacks: How many times an undo has let a player act again after seeing what came next.
        is_retry: Whether this is a second try at part of another game.
        chosen: What a challenge wants the first rolls and cards to be.
        players: Who sat in each seat, as "human" or a bot's level, if it has been on a board.
    """

    rules: AnyRules
    options: Options
    seed: int
    at_table: bool = False
    start: State | None = None
    moves: list[tuple[int, str]] = field(default_factory=list)
    results: list[ChanceResult] = field(default_factory=list)
    takebacks: int = 0
    is_retry: bool = False
    chosen: tuple[ChanceResult, ...] = ()
    players: tuple[str, ...] = ()

    def cut(self, moves: int | None = None, results: int | None = None) -> "Record":
        """Make a copy that has only the first so many `moves` and `results`. None keeps all."""
        return replace(self, moves=self.moves[:moves], results=self.results[:results])
