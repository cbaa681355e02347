"""The branches of one roll, draw or deal, and the ways that each can happen."""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from math import comb, isnan
from typing import Any

from dogfight_nb.common.errors import BadOption

from .budget import Budget
from .cards import Card
from .chance import ChanceNode
from .sums import added

PLAIN = frozenset({bool, int, float, str, Fraction, Card, type(None)})
_STEPS_A_HAND = 80


def sameness(item: Any) -> Any:
    """Return a key that is equal only for things that no rule can tell apart, short of using `is`.

    1, 1.0 and True all differ. So do two objects that could be changed, however alike they are.
    """
    kind = type(item)
    if kind is float:
        return id(item) if isnan(item) else (kind, repr(item))
    if kind in PLAIN:
        return kind, item
    if isinstance(item, tuple) and not hasattr(item, "__dict__"):
        return kind, *map(sameness, item)
    return id(item)


def groups_of(node: ChanceNode) -> list[list[int]]:
    """The places of the outcomes that one branch can stand for."""
    outcomes = node.outcomes
    groups: dict[Hashable, list[int]] = {}
    keys: Iterable[Any]
    if node.alike:
        keys = map(node.alike, outcomes)
    elif len(kinds := set(map(type, outcomes))) == 1 and kinds <= {int, str, Card}:
        keys = iter(outcomes)
    else:
        keys = map(sameness, outcomes)
    for place, key in enumerate(keys):
        try:
            groups.setdefault(key, []).append(place)
        except TypeError:
            raise BadOption("`alike` must give a number, a word or a tuple, not a list.") from None
    return list(groups.values())


class Fork:
    """A question met on the way down, and the branch being followed.

    Each branch has a `pick`: its outcome's place in the question, or for a hand, its cards' places.
    """

    __slots__ = ("before", "node", "out_of", "picks", "taken", "total", "weights")

    def __init__(self, node: ChanceNode, picks: Sequence[Any], weights: Sequence[int]) -> None:
        self.node, self.picks, self.weights = node, picks, weights
        self.total, self.taken = sum(weights), 0
        # The path to here has `before` ways. With this step, they are out of `out_of`.
        self.before, self.out_of = 1, self.total

    def follows(self, parent: "Fork") -> None:
        self.before = parent.before * parent.weights[parent.taken]
        self.out_of *= parent.out_of


def _may_group(node: ChanceNode) -> bool:
    try:
        return bool(node.alike) or len(set(node.outcomes)) < len(node.outcomes)
    except TypeError:
        return True


def fork_of(node: ChanceNode) -> Fork:
    size, weights = len(node.outcomes), node.weights
    if type(node.outcomes) is not range and _may_group(node):
        groups = groups_of(node)
        if len(groups) < size:
            shares = [
                sum(weights[at] for at in group) if weights else len(group) for group in groups
            ]
            return Fork(node, [group[0] for group in groups], shares)
    return Fork(node, range(size), weights or [1] * size)


def count_hands(sizes: Sequence[int], cards: int) -> int:
    """How many different hands there are, from groups of these sizes."""
    if cards == 1:
        return len(sizes)
    ways = [1] + [0] * cards
    for size in sizes:
        ways = added(ways, [1] * (min(size, cards) + 1))[: cards + 1]
    return ways[cards]


def fork_of_hands(node: ChanceNode, cards: int, budget: Budget) -> Fork:
    """A branch for each way to share a hand among the groups of a pile."""
    groups = groups_of(node)
    budget.spend(count_hands([len(group) for group in groups], cards) * _STEPS_A_HAND)
    left = len(node.outcomes)
    begun: list[tuple[tuple[int, ...], int]] = [((), 1)]
    whole = []
    for group in groups:
        left -= len(group)
        shares = [
            (tuple(group[:n]), comb(len(group), n)) for n in range(min(len(group), cards) + 1)
        ]
        longer = [
            (hand + more, ways * choices)
            for hand, ways in begun
            for more, choices in shares[max(0, cards - len(hand) - left) : cards - len(hand) + 1]
        ]
        whole += [partial_hand for partial_hand in longer if len(partial_hand[0]) == cards]
        begun = [partial_hand for partial_hand in longer if len(partial_hand[0]) < cards]
    picks, weights = zip(*(whole or begun), strict=True)
    return Fork(node, picks, weights)
