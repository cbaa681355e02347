"""Which puzzle is which: the five of each day, and the endless run of practice."""

from datetime import UTC, date, datetime
from functools import lru_cache

from dogfight_nb.framework.puzzle import Puzzle
from dogfight_nb.framework.registry import spec_named
from dogfight_nb.framework.spec import GameSpec
from dogfight_nb.probability.seeds import derive_seed

# Added games are left out, or the day's puzzles would depend on what is installed.
DAILY_GAMES = ("aces", "squadron", "circuit", "ww2", "korea")


def today() -> date:
    """Give the date in UTC, so that a day begins at the same moment for everyone."""
    return datetime.now(UTC).date()


@lru_cache(maxsize=16)
def _posed(spec: GameSpec, *name: str | int) -> Puzzle:
    seed = derive_seed(spec.rules.name, *name)
    return spec.puzzles[seed % len(spec.puzzles)].pose(spec.rules, seed)


def daily_puzzle(day: date, index: int) -> Puzzle:
    """Give one of a day's puzzles, counting from 0."""
    return _posed(spec_named(DAILY_GAMES[index]), "daily", day.isoformat())


def practice_puzzle(number: int, game: str = "") -> Puzzle:
    """Give the practice puzzle with a number, from one game or else from each in turn."""
    name = game or DAILY_GAMES[number % len(DAILY_GAMES)]
    return _posed(spec_named(name), "practice", number)
