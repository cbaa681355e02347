"""What a notebook shows for the lower layers' values. `common.display.html` is the way here."""

from dogfight_nb.drawing.displays import distribution, sample, tree
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.engine.game import Game
from dogfight_nb.kit.registry import spec_of

__all__ = ["distribution", "game", "sample", "tree"]


def game(shown: Game) -> Markup:
    return spec_of(shown.rules).board.snapshot(shown)
