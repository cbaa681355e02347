"""A few trials of a teacher's function, to catch slips that would give a wrong exact answer."""

import random
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from dogfight_nb.common.errors import DogfightError, TooLarge, quoted

from .budget import Budget
from .exhaustive import Rule, unusable
from .trials import Bounded, Watched

T = TypeVar("T")

_TRIALS, _SECONDS = 20, 0.02


class _Checked(Watched):
    def draw(self, pile: list[T], why: str = "", alike: Callable[[T], Hashable] | None = None) -> T:
        if not hasattr(pile, "remove"):
            raise DogfightError(
                f"Nothing can be taken out of {quoted(pile)}. Draw from list(...) of it, "
                "or use chance.choose, which takes nothing out."
            )
        return super().draw(pile, why, alike)


def _trial(rule: Rule, seed: int) -> tuple[Any, list[int]]:
    """The outcome, and how many things could have come up at each throw."""
    chance = _Checked(Bounded(seed))
    outcome = rule(chance)
    if not isinstance(outcome, Hashable) or callable(outcome) or hasattr(outcome, "__next__"):
        raise unusable(outcome)
    return outcome, [len(throw.question.outcomes) for throw in chance.throws]


def rehearse(rule: Rule) -> list[Any]:
    """The outcomes of a few trials. Refuses a rule that the same dice do not lead the same way."""
    outcomes, budget, state = [], Budget(_SECONDS), random.getstate()
    for seed in range(_TRIALS):
        first, second = _trial(rule, seed), _trial(rule, seed)
        if first != second or random.getstate() != state:
            raise DogfightError(
                "This function depends on more than its dice and cards. Use chance.roll(6) or "
                "chance.choose([...]) in place of the random module, and make every pile and "
                "counter inside the function."
            )
        outcomes.append(first[0])
        try:
            budget.check()
        except TooLarge:
            break
    return outcomes
