"""A small tree as a list of its paths, which can be printed whole and at any width."""

from collections.abc import Iterator
from itertools import islice
from math import prod
from typing import NamedTuple

from dogfight_nb.common.display import label
from dogfight_nb.probability.chance import ChanceNode
from dogfight_nb.probability.tree import Node, Passed, Split, Tree

_LONGEST_TOTAL = 10**6


class Leg(NamedTuple):
    """One branch on a path: some results of a roll or draw, and their chance."""

    title: str  # of the roll or draw
    results: str
    ways: int
    total: int
    node: ChanceNode


class TreePath(NamedTuple):
    """The branches from the root of a tree to one outcome."""

    legs: tuple[Leg, ...]
    end: str

    @property
    def working(self) -> str:
        """The path's chance as a product, such as "3/6 × 3/6 = 9/36"."""
        ways, total = prod(leg.ways for leg in self.legs), prod(leg.total for leg in self.legs)
        factors = " × ".join(f"{leg.ways}/{leg.total}" for leg in self.legs)
        whole = f"= {ways}/{total}" if total < _LONGEST_TOTAL else f"≈ {ways / total:.3g}"
        return f"{factors} {whole}" if len(self.legs) > 1 else factors


def paths_of(tree: Tree | None, most: int, deepest: int) -> list[TreePath]:
    """Every path, or none if there are too many or one is too long."""
    if not tree or not tree.is_whole:
        return []

    def onward(node: Node, passed: Passed, legs: tuple[Leg, ...]) -> Iterator[TreePath]:
        step, passed = tree.follow(node, passed)
        if not isinstance(step, Split):
            yield TreePath(legs, label(step.outcome))
            return
        for group in step.groups:
            leg = Leg(step.title, step.name(group), group.ways, step.total, step.node)
            yield from onward(group.then, passed, (*legs, leg))

    paths = list(islice(onward(*tree.first, ()), most + 1))
    fits = len(paths) <= most and all(0 < len(path.legs) <= deepest for path in paths)
    return paths if fits else []
