"""What a notebook shows for the lower layers' values. `common.display.html` is the way here."""

from dogfight_nb.drawing.displays import (
    chain,
    chart,
    distribution,
    picture_file,
    sample,
    tree,
    trials,
)
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.drawing.plots import plot
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.registry import spec_of

__all__ = [
    "chain",
    "chart",
    "distribution",
    "game",
    "picture_file",
    "plot",
    "sample",
    "tree",
    "trials",
]


def game(shown: Game) -> Markup:
    return spec_of(shown.rules).board.snapshot(shown)
