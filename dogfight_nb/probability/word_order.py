"""The order of outcomes that cannot be sorted, such as words.

Codes and files know an outcome by its place, so the order must not depend on how the answer was
worked out. It is the order in which the outcomes are first met, going down the probability tree.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from dogfight_nb.common.errors import TooLarge

from .budget import Budget
from .exhaustive import Rule
from .replay import Replay
from .solving import LoopState, NoOutcome, Steps

Weight = TypeVar("Weight")

_STEPS_TO_WALK = 1_000_000


def ends_of_tree(rule: Rule, most: int) -> Iterator[Any]:
    """Run a rule down the first few paths of its tree, and give the end of each."""
    with suppress(TooLarge, RecursionError):
        for _, end in islice(Replay(rule, Budget(_STEPS_TO_WALK)).paths(None), most):
            yield end


def ends_of_steps(steps: Steps) -> Iterator[Any]:
    """Give the ends that some steps lead to, first branch first, and never go round a loop twice.

    This reaches every outcome of a tree that is large or endless. It can differ from the tree's
    own order where a later die is looked at before an earlier one.
    """
    seen = set()
    waiting = list(reversed(list(steps[None])))
    while waiting:
        end = waiting.pop()
        if type(end) is not LoopState:
            yield end
        elif end not in seen:
            seen.add(end)
            waiting += reversed(list(steps[end]))


def in_order_met(weights: Mapping[Any, Weight], ends: Iterable[Any]) -> dict[Any, Weight]:
    """Put weights in the order of `ends`, which is read only as far as is needed."""
    # Each maps to itself, since a path may end in an equal value of another type, such as 1.0.
    left = {end: end for end in weights if type(end) is not NoOutcome}
    met = []
    for end in ends:
        if end in left:
            met.append(left.pop(end))
        if len(left) <= 1:
            break
    return {end: weights[end] for end in met} | dict(weights)
