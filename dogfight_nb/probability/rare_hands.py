"""The rare hands that a question is likely to be about, for testing its `alike`."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from .arguments import sort_key
from .cards import Card
from .chance import ChanceNode
from .forks import PLAIN, groups_of

_MOST_OF_A_SORT = 70


def _features(item: Any, divisors: Collection[int]) -> list[Any]:
    """The things about an item that a rule may ask."""
    if isinstance(item, Card):
        return [item.rank, item.suit, item.value, ("picture", item.picture), ("red", item.red)]
    if type(item) is int:
        return [(divisor, item % divisor) for divisor in divisors]
    parts = item if isinstance(item, tuple | str) else getattr(item, "__dict__", {}).values()
    return [each for each in parts if type(each) in PLAIN]


def rare_hands(node: ChanceNode, named: Collection[Any]) -> Iterator[list[Any]]:
    """Lists of cards to take first. `named` has the constants and globals of the rule's code."""
    pile = node.outcomes
    groups = [sorted((pile[at] for at in group), key=sort_key) for group in groups_of(node)]
    divisors = sorted({each for each in named if type(each) is int and 1 < each < len(pile) / 2})
    features = [_features(each, divisors) for each in pile]

    # Those that the code names: a lottery ticket, or the ranks of a royal flush.
    mentions = [list(each) for each in named if isinstance(each, list | tuple | set | frozenset)]
    mentions.append([each for each in named if type(each) in PLAIN])
    for mention in _first(mentions):
        yield [each for each in pile if each in mention]
        hand = [card for card, its in zip(pile, features, strict=True) if _meet(its, mention)]
        yield from ([card for card in hand if card in group] for group in groups[:4])

    # Those that share something: four kings, thirteen hearts, or the multiples of 7.
    for feature in _first(dict.fromkeys(each for its in features for each in its)):
        yield [card for card, its in zip(pile, features, strict=True) if feature in its]

    # Runs, going round from the highest to the lowest.
    starts = ((group, at) for group in groups for at in range(len(group)))
    yield from (group[at:] + group[:at] for group, at in _first(starts))


def _meet(some: Iterable[Any], others: Collection[Any]) -> bool:
    return any(each in others for each in some)


def _first(items: Iterable[Any]) -> list[Any]:
    return list(items)[:_MOST_OF_A_SORT]
