"""Probability trees, grown by running a rule down every branch."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm, prod
from os import PathLike
from typing import Any, NamedTuple

from dogfight_nb.common.display import label

from .budget import Budget, too_large
from .chance import ChanceNode
from .distribution import Distribution
from .exhaustive import Exhaustive, unusable
from .forks import Fork, groups_of
from .naming import name_of, name_of_hands, share_words
from .outcomes import Outcome, as_outcome
from .solving import LoopState, NoOutcome, solve

DEEPEST = 100
MOST_BRANCHES = 40  # shown at one step
_ROWS_AT_FIRST, _LEVELS_AT_FIRST = 12, 3
FIRST_STEPS = "These are the first steps of a tree too large to draw"
_UNNAMED = {
    "die": "a die",
    "total": "the dice",
    "coin": "a coin",
    "card": "a card",
    "hand": "a hand",
}


class End(NamedTuple):
    outcome: Outcome


AGAIN = End(NoOutcome.AGAIN)  # The rule is back where it has been before.


class Branch(NamedTuple):
    results: tuple[Outcome, ...]
    ways: int
    then: "Node"


@dataclass(eq=False, slots=True)
class Split:
    """A roll or draw. `groups` joins the branches that have the same future."""

    node: ChanceNode
    total: int
    branches: list[Branch] = field(default_factory=list)
    groups: list[Branch] = field(default_factory=list)

    @property
    def title(self) -> str:
        if self.node.kind in ("card", "hand") and not self.node.is_a_deck:
            return self.node.why or "a draw"
        return self.node.why or _UNNAMED.get(self.node.kind, "a choice")

    def name(self, branch: Branch) -> str:
        if self.node.kind == "hand":
            return name_of_hands(branch.results, self.node.alike)
        return name_of(branch.results, self.node.outcomes)

    def join(self, futures: Sequence[Hashable]) -> list[Hashable]:
        """Fill in `groups`, given a future for each branch. Gives those of the groups."""
        alike: dict[Hashable, list[Branch]] = {}
        for future, branch in zip(futures, self.branches, strict=True):
            alike.setdefault(future, []).append(branch)
        self.groups = [
            Branch(
                tuple(result for branch in same for result in branch.results),
                sum(branch.ways for branch in same),
                same[0].then,
            )
            for same in alike.values()
        ]
        return list(alike)


Node = Split | End | LoopState
Passed = frozenset[LoopState]


@dataclass
class ShownNode:
    """A node as it is shown. `path` numbers the branches that lead to it, as in "0.2"."""

    path: str
    name: str
    factors: tuple[tuple[int, int], ...]  # the ways and the total of each step to here
    node: Split | End
    passed: Passed
    children: list["ShownNode"] = field(default_factory=list)
    left_out: int = 0

    @property
    def counts(self) -> tuple[int, int]:
        return prod(ways for ways, _ in self.factors), prod(total for _, total in self.factors)

    @property
    def title(self) -> str:
        return self.node.title if isinstance(self.node, Split) else label(self.node.outcome)

    def walk(self) -> Iterator["ShownNode"]:
        yield self
        for child in self.children:
            yield from child.walk()


def members_of(fork: Fork) -> list[tuple[Any, ...]]:
    """The results that each of a fork's branches stands for."""
    node = fork.node
    if node.kind == "hand":
        return [(tuple(node.outcomes[at] for at in pick),) for pick in fork.picks]
    if not node.alike or len(fork.picks) == len(node.outcomes):
        return [(node.outcomes[pick],) for pick in fork.picks]
    return [tuple(node.outcomes[at] for at in group) for group in groups_of(node)]


class Tree:
    """Every way that a rule can go. Steps that change nothing are left out."""

    is_whole = True

    def __init__(self, order: Sequence[Outcome] = ()) -> None:
        self._order = order
        self._parts: dict[LoopState | None, Node] = {}
        self._matters: dict[str, bool] = {}
        self.rules_out = False  # any path, with `given`

    def grown(self, chance: Exhaustive) -> "Tree":
        """Fill the tree in by following every path of `chance`, and return it."""
        starts: list[LoopState | None] = [None]
        for start in starts:
            if start not in self._parts:
                self._parts[start] = self._grow(chance, start, starts)
        shapes: dict[Hashable, int] = {}
        for part in self._parts.values():
            self._group(part, shapes)
        return self

    def part(self, state: LoopState | None) -> Node:
        """Return what follows a loop's `state`, or with None, the start of the rule."""
        return self._parts[state]

    def _grow(self, chance: Exhaustive, start: LoopState | None, found: list[Any]) -> Node:
        root: list[Node] = []
        trail: list[tuple[Fork, Split, list[tuple[Any, ...]]]] = []

        def attach(node: Node) -> None:
            if not trail:
                root.append(node)
                return
            fork, step, members = trail[-1]
            step.branches.append(Branch(members[fork.taken], fork.weights[fork.taken], node))

        for forks, end in chance.paths(start):
            if type(end) is LoopState:
                found.append(end)
            self.rules_out |= end is NoOutcome.RULED_OUT
            if len(forks) > DEEPEST:
                raise too_large()
            try:
                hash(end)
            except TypeError:
                raise unusable(end) from None
            while trail and (len(trail) > len(forks) or trail[-1][0] is not forks[len(trail) - 1]):
                trail.pop()
            for fork in forks[len(trail) :]:
                step = Split(fork.node, fork.total)
                attach(step)
                trail.append((fork, step, members_of(fork)))
            attach(end if type(end) is LoopState else End(as_outcome(end)))
        return root[0]

    def _group(self, node: Node, shapes: dict[Hashable, int]) -> Hashable:
        """Fill in `groups`, and return a value that is equal for nodes which read the same."""
        if not isinstance(node, Split):
            return node
        alike = node.join([self._group(branch.then, shapes) for branch in node.branches])
        why = node.node.why
        # A card that is drawn is missing afterwards, so it is never idle.
        matters = len(alike) > 1 or node.node.kind in ("card", "hand")
        self._matters[why] = self._matters.get(why, False) or matters
        if len(alike) == 1:
            (only,) = alike
            return only
        named = zip(alike, node.groups, strict=True)
        shape = why, frozenset((then, node.name(group), group.ways) for then, group in named)
        return shapes.setdefault(shape, len(shapes))

    @cached_property
    def idle(self) -> frozenset[str]:
        """The purposes of the rolls that never change the outcome."""
        if not any(self._matters.values()):
            return frozenset()
        return frozenset(why for why, matters in self._matters.items() if not matters)

    # Following it

    def follow(self, node: Node, passed: Passed, until: str = "") -> tuple[Split | End, Passed]:
        """Skip the steps that change nothing, and return the next one with the loops passed.

        Args:
            node: Where to start.
            passed: The loop states passed so far. Meeting one of them again ends the path.
            until: The title of a step to stop at, even if it changes nothing.
        """
        while True:
            if isinstance(node, LoopState):
                if node in passed:
                    return AGAIN, passed
                passed |= {node}
                node = self.part(node)
            elif isinstance(node, Split) and len(node.groups) == 1 and node.title != until:
                node = node.groups[0].then
            else:
                return node, passed

    @property
    def first(self) -> tuple[Split | End, Passed]:
        """The first step that matters, and the loop states passed on the way to it."""
        return self.follow(self.part(None), frozenset())

    def _ends(self, node: Node) -> dict[Any, Fraction]:
        if not isinstance(node, Split):
            return {node.outcome if isinstance(node, End) else node: Fraction(1)}
        ends: dict[Outcome, Fraction] = {}
        for group in node.groups:
            for end, chance in self._ends(group.then).items():
                ends[end] = ends.get(end, 0) + chance * group.ways / node.total
        return ends

    @cached_property
    def _leads(self) -> dict[LoopState | None, dict[Any, Fraction]]:
        return {state: self._ends(part) for state, part in self._parts.items() if state}

    def chances(self, node: Node, budget: Budget, stop: Collection[LoopState] = ()) -> Distribution:
        """Work out the chance of each outcome from one point of the tree onwards.

        Args:
            node: That point.
            budget: The limit on the work.
            stop: Loop states at which to stop, and count the trial as going again.
        """
        if not self.is_whole:
            raise too_large()
        leads = self._leads | {state: {AGAIN.outcome: Fraction(1)} for state in stop}
        return Distribution(solve({**leads, None: self._ends(node)}, budget), order=self._order)

    def lap(self) -> Distribution | None:
        """For a rule that can come back to its start: the outcomes of one time round."""
        first, passed = self.first
        once = self.chances(first, Budget(), passed) if passed and self.is_whole else None
        if not once or AGAIN.outcome not in once:
            return None
        # Count it out of the total that the tree shows, such as 36.
        totals = (shown.counts[1] for shown in self.unfolded().walk() if shown.node is AGAIN)
        scale = lcm(once.total, *totals)
        return Distribution({outcome: once[outcome] * scale for outcome in once}, order=self._order)

    # Showing it

    def _unfold(self, shown: ShownNode) -> None:
        step = shown.node
        if isinstance(step, Split):
            shown.left_out = max(0, len(step.groups) - MOST_BRANCHES)
            shown.children = [
                ShownNode(
                    f"{shown.path}.{number}",
                    step.name(group),
                    (*shown.factors, (group.ways, step.total)),
                    *self.follow(group.then, shown.passed),
                )
                for number, group in enumerate(step.groups[:MOST_BRANCHES])
            ]

    def unfolded(self, toggled: Collection[str] = ()) -> ShownNode:
        """As many whole levels as fit a screen, with the paths in `toggled` the other way."""
        root = ShownNode("0", "", (), *self.first)
        tips, at_first = [root], set()
        for level in range(_LEVELS_AT_FIRST):
            rows = sum(len(tip.node.groups) if isinstance(tip.node, Split) else 1 for tip in tips)
            if level and rows > _ROWS_AT_FIRST:
                break
            for tip in tips:
                self._unfold(tip)
                at_first.add(tip.path)
            tips = [child for tip in tips for child in tip.children or [tip]]
        for shown in root.walk():
            shown.children, shown.left_out = [], 0
            if (shown.path in at_first) != (shown.path in toggled):
                self._unfold(shown)
        return root

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to `path`, which must end in ".svg"."""
        from dogfight_nb.drawing import displays

        displays.save_picture(self, path)

    def __repr__(self) -> str:
        lines = []
        for shown in self.unfolded().walk():
            way = f"{shown.name} ({share_words(*shown.factors[-1])}): " if shown.factors else ""
            folded = " …" if isinstance(shown.node, Split) and not shown.children else ""
            lines.append(f"{'  ' * len(shown.factors)}{way}{shown.title}{folded}")
        return "\n".join(lines if self.is_whole else [*lines, f"({FIRST_STEPS})"])

    def _repr_html_(self) -> str:
        from dogfight_nb.drawing import displays

        return str(displays.tree(self))
