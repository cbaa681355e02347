"""The sample-space grid and the two-way table, read off a probability tree."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import lcm

from dogfight_nb.common.display import label
from dogfight_nb.probability.budget import Budget
from dogfight_nb.probability.cards import Card
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.naming import name_of
from dogfight_nb.probability.outcomes import Outcome
from dogfight_nb.probability.solving import NoOutcome
from dogfight_nb.probability.tree import Branch, End, Split, Tree

from .colours import short_names

MOST_LINES = 16  # rows or columns
MOST_TILES = 64
UNFINISHED = "on to "  # begins the entry of a square after which the trial goes on
_MOST_SPREAD = 12
_NOT_DRAWN = "none"

Cell = dict[str, int]  # the ways to each outcome


@dataclass
class Grid:
    """The first two steps that matter. `cells` counts what each pair of results leads to."""

    row_title: str
    column_title: str  # empty when there is only one step
    cells: dict[tuple[str, str], Cell]
    total: int
    column_order: tuple[str, ...] = ()

    @property
    def rows(self) -> list[str]:
        """The results of the first step."""
        return list(dict.fromkeys(row for row, _ in self.cells))

    @property
    def columns(self) -> list[str]:
        """The results of the second step."""
        # A card that is drawn first can be missing from its own row, so ask the fullest row.
        sizes = Counter(row for row, _ in self.cells)
        fullest_first = sorted(self.cells, key=lambda place: -sizes[place[0]])
        return list(dict.fromkeys([*self.column_order, *(column for _, column in fullest_first)]))

    @property
    def ways(self) -> Cell:
        """The ways to each outcome, over the whole grid."""
        return dict(sum(map(Counter, self.cells.values()), Counter()))

    @property
    def is_even(self) -> bool:
        """Whether every square is equally likely."""
        return len({sum(cell.values()) for cell in self.cells.values()}) == 1


def _leads_to(node: Split | End) -> str:
    return UNFINISHED + node.title if isinstance(node, Split) else label(node.outcome)


def _line(step: Split, branch: Branch, names: dict[Hashable, str]) -> str:
    """The row or column of a branch. `names` keeps it the same from row to row."""
    first = branch.results[0]
    alike = step.node.alike
    if len(step.branches) > MOST_LINES and isinstance(first, Card):
        return first.rank
    return names.setdefault(repr(alike(first) if alike else first), step.name(branch))


def _share_a_label(nodes: Iterable[Split | End]) -> bool:
    """Return whether two outcomes read the same, so that a grid would count them as one."""
    outcomes = {node.outcome for node in nodes if isinstance(node, End)}
    return len(set(map(label, outcomes))) < len(outcomes)


def _whole_counts(chances: Iterable[Fraction], *totals: int) -> int:
    return lcm(*totals, *(chance.denominator for chance in chances))


def grid(tree: Tree) -> Grid | None:
    """Lay out a tree's first two steps, or return None if they do not fit in a grid."""
    first, passed = tree.first
    if not isinstance(first, Split) or first.node.kind == "hand" or not tree.is_whole:
        return None
    onward = [tree.follow(branch.then, passed)[0] for branch in first.branches]
    steps = [node for node in onward if isinstance(node, Split)]
    if not steps:
        return None if _share_a_label(onward) else _one_step(first, onward)
    if any(step.node.kind == "hand" for step in steps):
        return None
    title = Counter(step.title for step in steps).most_common(1)[0][0]
    model = next(step for step in steps if step.title == title)
    shares: dict[tuple[str, str], dict[str, Fraction]] = {}
    row_names: dict[Hashable, str] = {}
    column_names: dict[Hashable, str] = {}
    ends = list(onward)
    for branch in first.branches:
        node, further = tree.follow(branch.then, passed, until=title)
        # Where the trial is settled already, picture the second step being taken anyway.
        second = node if isinstance(node, Split) and node.title == title else model
        if second is not node and first.node.kind == model.node.kind == "card":
            # Another row's pile lacks a different card, so it cannot stand in for this one's.
            cell = shares.setdefault((_line(first, branch, row_names), _NOT_DRAWN), {})
            ending = _leads_to(tree.follow(node, further)[0])
            cell[ending] = cell.get(ending, 0) + Fraction(branch.ways, first.total)
            continue
        for then in second.branches:
            end = tree.follow(then.then if second is node else node, further)[0]
            ends.append(end)
            place = _line(first, branch, row_names), _line(second, then, column_names)
            cell = shares.setdefault(place, {})
            share = Fraction(branch.ways * then.ways, first.total * second.total)
            cell[_leads_to(end)] = cell.get(_leads_to(end), 0) + share
        if len(shares) > MOST_LINES**2:
            return None
    if _share_a_label(ends):
        return None
    every = (share for cell in shares.values() for share in cell.values())
    total = _whole_counts(every, first.total * model.total)
    cells = {at: {end: int(s * total) for end, s in cell.items()} for at, cell in shares.items()}
    made = Grid(first.title, title, cells, total)
    return made if max(len(made.rows), len(made.columns)) <= MOST_LINES else None


@lru_cache(maxsize=4)  # A live class's pupils all ask for the same one.
def equally_likely_grid(tree: Tree) -> Grid | None:
    """Return `grid`, but with a line for each counter if the same small bag is drawn from twice."""
    compact = grid(tree)
    first = tree.first[0]
    if compact and all(end.startswith(UNFINISHED) for end in compact.ways):
        return None  # Two steps settle nothing, so every square would be the same.
    if not compact or compact.is_even or not isinstance(first, Split):
        return compact
    copies = {first.name(branch): branch.ways for branch in first.branches}
    if first.total > _MOST_SPREAD or not set(compact.columns) <= set(compact.rows) == set(copies):
        return compact
    letters = short_names(copies)
    separator = "·" if any(short[-1:].isdigit() for short in letters.values()) else ""
    counters = {
        f"{letters[name]}{separator}{number}" if count > 1 else letters[name]: name
        for name, count in copies.items()
        for number in range(1, count + 1)
    }
    is_put_back = compact.total == first.total**2
    cells = {
        (row, column): dict.fromkeys(compact.cells.get((counters[row], counters[column]), ()), 1)
        for row in counters
        for column in counters
        if is_put_back or row != column
    }
    # The bag may have changed in some other way between the draws, and then the counts differ.
    counts: dict[tuple[str, str], Counter[str]] = {}
    for (row, column), cell in cells.items():
        counts.setdefault((counters[row], counters[column]), Counter()).update(cell)
    if counts != compact.cells:
        return compact
    return Grid(compact.row_title, compact.column_title, cells, compact.total, tuple(counters))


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
    """Expected frequencies, by one part of a trial down the side and another across."""

    row_title: str
    counts: dict[str, dict[Outcome, int]]
    columns: list[Outcome]
    total: int

    def in_column(self, column: Outcome) -> int:
        """Return a column's total."""
        return sum(row.get(column, 0) for row in self.counts.values())


def _is_pair(outcome: object) -> bool:
    """A named tuple of numbers, such as a card's damage, reads as one thing."""
    if not (isinstance(outcome, tuple) and len(outcome) == 2):
        return False
    return type(outcome) is tuple or all(isinstance(part, str) for part in outcome)


def _told_apart(names: Iterable[str]) -> list[str]:
    """Number each name that has come before, so that no row takes another's place."""
    seen: Counter[str] = Counter()
    different = []
    for name in names:
        seen[name] += 1
        different.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return different


def two_way(exact: Distribution, tree: Tree | None) -> TwoWay | None:
    """Tabulate the two halves of outcomes that are pairs, or else the first step by outcome."""
    if all(map(_is_pair, exact)):
        rows: dict[Outcome, dict[Outcome, int]] = {}
        for (row, column), ways in exact.ways.items():
            rows.setdefault(row, {})[column] = ways
        counts = dict(zip(_told_apart(map(label, rows)), rows.values(), strict=True))
        made = TwoWay("", counts, list(dict.fromkeys(column for _, column in exact)), exact.total)
        return made if max(len(counts), len(made.columns)) <= MOST_LINES else None
    first = tree.first[0] if tree else None
    if not (tree and isinstance(first, Split)) or max(len(first.groups), len(exact)) > MOST_LINES:
        return None
    budget = Budget()
    names = _told_apart(map(first.name, first.groups))
    shares = {
        name: {
            outcome: chance * group.ways / first.total
            for outcome, chance in tree.chances(group.then, budget).items()
            if outcome is not NoOutcome.RULED_OUT
        }
        for name, group in zip(names, first.groups, strict=True)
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
