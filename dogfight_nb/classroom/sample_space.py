"""The sample-space grid and the two-way table, read off a probability tree."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any

from dogfight_nb.common.display import label
from dogfight_nb.probability.budget import Budget
from dogfight_nb.probability.cards import Card
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.naming import name_of
from dogfight_nb.probability.solving import NoOutcome
from dogfight_nb.probability.tree import Branch, End, Split, Tree

MOST_LINES = 16  # rows or columns
MOST_TILES = 64


@dataclass
class Grid:
    """The first two steps that matter. `cells` counts what each pair of results leads to."""

    row_title: str
    column_title: str  # empty when there is only one step
    cells: dict[tuple[str, str], dict[str, int]]
    total: int

    @property
    def rows(self) -> list[str]:
        return list(dict.fromkeys(row for row, _ in self.cells))

    @property
    def columns(self) -> list[str]:
        # A card that is drawn first can be missing from its own row, so ask the fullest row.
        sizes = Counter(row for row, _ in self.cells)
        return list(dict.fromkeys(c for _, c in sorted(self.cells, key=lambda at: -sizes[at[0]])))

    @property
    def ways(self) -> dict[str, int]:
        return dict(sum(map(Counter, self.cells.values()), Counter()))


def _leads_to(node: Split | End) -> str:
    return f"on to {node.title}" if isinstance(node, Split) else label(node.outcome)


def _line(step: Split, branch: Branch, names: dict[Hashable, str]) -> str:
    """The row or column of a branch. `names` keeps it the same from row to row."""
    first, alike = branch.results[0], step.node.alike
    if len(step.branches) > MOST_LINES and isinstance(first, Card):
        return first.rank
    return names.setdefault(repr(alike(first) if alike else first), step.name(branch))


def _whole_counts(chances: Iterable[Fraction], *totals: int) -> int:
    return lcm(*totals, *(chance.denominator for chance in chances))


def grid(tree: Tree) -> Grid | None:
    """None when nothing is left to chance, or the steps have too many results to lay out."""
    first, passed = tree.first
    if not isinstance(first, Split) or first.node.kind == "hand" or not tree.is_whole:
        return None
    onward = [tree.follow(branch.then, passed)[0] for branch in first.branches]
    steps = [node for node in onward if isinstance(node, Split)]
    if not steps:
        return _one_step(first, onward)
    if any(step.node.kind == "hand" for step in steps):
        return None
    title = Counter(step.title for step in steps).most_common(1)[0][0]
    model = next(step for step in steps if step.title == title)
    shares: dict[tuple[str, str], dict[str, Fraction]] = {}
    row_names: dict[Hashable, str] = {}
    column_names: dict[Hashable, str] = {}
    for branch in first.branches:
        node, further = tree.follow(branch.then, passed, until=title)
        # Where the trial is settled already, picture the second step being taken anyway.
        second = node if isinstance(node, Split) and node.title == title else model
        for then in second.branches:
            end = tree.follow(then.then if second is node else node, further)[0]
            place = _line(first, branch, row_names), _line(second, then, column_names)
            cell = shares.setdefault(place, {})
            share = Fraction(branch.ways * then.ways, first.total * second.total)
            cell[_leads_to(end)] = cell.get(_leads_to(end), 0) + share
        if len(shares) > MOST_LINES**2:
            return None
    every = (share for cell in shares.values() for share in cell.values())
    total = _whole_counts(every, first.total * model.total)
    cells = {at: {end: int(s * total) for end, s in cell.items()} for at, cell in shares.items()}
    made = Grid(first.title, title, cells, total)
    return made if max(len(made.rows), len(made.columns)) <= MOST_LINES else None


def _one_step(step: Split, ends: list[Split | End]) -> Grid | None:
    cells = {
        (name_of([result], step.node.outcomes), ""): {
            _leads_to(end): branch.ways // len(branch.results)
        }
        for branch, end in zip(step.branches, ends, strict=True)
        for result in branch.results
    }
    made = Grid(step.title, "", cells, step.total)
    return made if len(cells) <= MOST_TILES and sum(made.ways.values()) == step.total else None


@dataclass
class TwoWay:
    row_title: str
    counts: dict[str, dict[Any, int]]
    columns: list[Any]
    total: int

    def in_column(self, column: Any) -> int:
        return sum(row.get(column, 0) for row in self.counts.values())


def _is_pair(outcome: object) -> bool:
    """A named tuple of numbers, such as a card's damage, reads as one thing."""
    if not (isinstance(outcome, tuple) and len(outcome) == 2):
        return False
    return type(outcome) is tuple or all(isinstance(part, str) for part in outcome)


def two_way(exact: Distribution, tree: Tree | None) -> TwoWay | None:
    """The two halves of outcomes that are pairs, or else the first step against the outcome."""
    if all(map(_is_pair, exact)):
        counts: dict[str, dict[Any, int]] = {}
        for (row, column), ways in exact.ways.items():
            counts.setdefault(label(row), {})[column] = ways
        made = TwoWay("", counts, list(dict.fromkeys(column for _, column in exact)), exact.total)
        return made if max(len(counts), len(made.columns)) <= MOST_LINES else None
    first = tree.first[0] if tree else None
    if not (tree and isinstance(first, Split)) or max(len(first.groups), len(exact)) > MOST_LINES:
        return None
    budget = Budget()
    shares = {
        first.name(group): {
            outcome: chance * group.ways / first.total
            for outcome, chance in tree.chances(group.then, budget).items()
            if outcome is not NoOutcome.RULED_OUT
        }
        for group in first.groups
    }
    every = (share for row in shares.values() for share in row.values())
    scale = _whole_counts(every, first.total, 1 if tree.rules_out else exact.total)
    counts = {
        name: {end: int(share * scale) for end, share in row.items()}
        for name, row in shares.items()
        if row
    }
    return TwoWay(
        first.title, counts, list(exact), sum(sum(row.values()) for row in counts.values())
    )
