"""Pictures of the builder's apparatus, drawn from the same use of chance that a trial makes."""

from functools import lru_cache

from dogfight_nb.builder.apparatus import Apparatus, Die, GamePiece
from dogfight_nb.builder.experiment import built_experiment
from dogfight_nb.builder.model import Model, Stage, Statement
from dogfight_nb.drawing import apparatus as drawing
from dogfight_nb.drawing.aircraft import aircraft
from dogfight_nb.drawing.markup import Markup, moved, svg
from dogfight_nb.drawing.palette import RED
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.trials import Watched


@lru_cache(maxsize=128)
def picture_of(apparatus: Apparatus) -> Markup:
    """Draw an apparatus at rest."""
    if isinstance(apparatus, GamePiece):
        plane = moved(60, 60, aircraft("biplane", RED), scale=1.15)
        return svg(120, 120, plane, class_="dfp-apparatus")
    watched = Watched(Seeded(0))
    built_experiment(Model((Stage(apparatus),), Statement("tries"))).run(watched)
    node = watched.kept[0].node
    if isinstance(apparatus, Die) and apparatus.sides == 6:
        return drawing.apparatus(node, 5)  # At rest it would be blank, and hard to recognise.
    return drawing.apparatus(node)
