"""Pictures of two events: a Venn diagram, a frequency tree and a unit square.

Two events cut a sample space into four regions. `regions` counts them, each picture lays them out
in its own way, and `frame` adds what all three share: the key, the bar and the working.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..markup import Markup
from .frequency_tree import frequency_tree
from .regions import CONDITIONS, TARGETS, Query, TwoEvents
from .unit_square import unit_square
from .venn import venn


class Diagram(NamedTuple):
    """One way to picture two events."""

    title: str
    draw: Callable[[TwoEvents, Query], Markup]


DIAGRAMS = {
    "venn": Diagram("Venn diagram", venn),
    "frequency_tree": Diagram("Frequency tree", frequency_tree),
    "unit_square": Diagram("Unit square", unit_square),
}

__all__ = ["CONDITIONS", "DIAGRAMS", "TARGETS", "Query", "TwoEvents"]
