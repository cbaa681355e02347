"""The ladder of computer opponents, and which of them this browser's player has beaten."""

from collections.abc import Collection

from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el

from ..progress import Progress
from .match import Match

LEVELS = ("rookie", "veteran", "ace")


def level_faced(match: Match) -> str | None:
    """Name the level that a lone person is playing against, if it is on the ladder."""
    if len(match.humans) != 1 or len(match.bots) != 1:
        return None
    level = match.describe(match.bots[0])
    return level if level in LEVELS else None


def above(level: str) -> str | None:
    """Name the next level up, if there is one."""
    return next(iter(LEVELS[LEVELS.index(level) + 1 :]), None)


def beaten(progress: Progress, game: str) -> list[str]:
    """List the levels that have been beaten at a game, easiest first."""
    record = progress.get(f"beaten:{game}")
    return [level for level in LEVELS if record.get(level) is True]


def record_win(progress: Progress, game: str, level: str) -> None:
    """Note that a level has been beaten at a game."""
    progress.update(f"beaten:{game}", **{level: True})


def next_opponent(progress: Progress, game: str) -> str:
    """Name the level above the best that has been beaten, or the top one."""
    levels = beaten(progress, game)
    return (above(levels[-1]) or LEVELS[-1]) if levels else LEVELS[0]


def draw(levels_beaten: Collection[str]) -> Markup:
    """Draw the ladder, with a gold star for each level that has been beaten."""
    rungs = (
        el(
            "li",
            icon("star"),
            level.title(),
            level in levels_beaten and el("span.df-unseen", ", beaten"),
            class_=level in levels_beaten and "df-beaten",
        )
        for level in LEVELS
    )
    return el("ol.df-ladder", rungs, aria_label="Opponents")
