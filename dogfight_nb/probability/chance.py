"""Where rules get their dice and cards: seeded, recorded or asked for at a real table.

The fourth source, which follows every branch, is in `exhaustive`.
"""

import hashlib
import operator
import os
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import floor
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar

from dogfight_nb.common.errors import BadOption, DogfightError, IllegalMove, listed, quoted

from .cards import Card, card

T = TypeVar("T")

MOST_SIDES = 1000
MOST_DICE = 100
SEED_LIMIT = 2**64


class Question(NamedTuple):
    """One roll, toss or draw, before it is made."""

    kind: Literal["die", "total", "coin", "card", "choice"]
    why: str
    outcomes: Sequence[Any]
    weights: Sequence[int] | None = None
    alike: Callable[[Any], Hashable] | None = None

    def __str__(self) -> str:
        ask = {
            "die": f"Roll a die with {len(self.outcomes)} sides",
            "total": "Roll the dice and add them up",
            "coin": "Toss a coin",
            "card": "Draw a card",
            "choice": "Pick one at random",
        }[self.kind]
        return f"{ask} for {self.why}." if self.why else f"{ask}."

    def __repr__(self) -> str:
        return f"<{self}>"

    def read(self, answer: object) -> Any:
        """The outcome that a person's answer names. Refuses one that cannot happen."""
        text = str(answer).strip().lower() if isinstance(answer, str) else quoted(answer)
        if isinstance(self.outcomes[0], Card):
            text = card(answer).lower()
        elif self.kind == "coin":
            text = {"h": "heads", "t": "tails"}.get(text, text)
        for outcome in self.outcomes:
            if str(outcome).lower() == text.lower():
                return outcome
        if self.kind in ("die", "total"):
            possible = f"a number from {self.outcomes[0]} to {self.outcomes[-1]}"
        else:
            possible = listed(dict.fromkeys(self.outcomes), most=52)
        raise IllegalMove(f"{quoted(answer)} cannot come up here. Give {possible}.")


@lru_cache(maxsize=512, typed=True)
def _dice_question(count: int, sides: int, why: str) -> Question:
    if not (
        type(count) is type(sides) is int and 0 < count <= MOST_DICE and 0 < sides <= MOST_SIDES
    ):
        raise BadOption(f"Roll 1 to {MOST_DICE} dice, each with 1 to {MOST_SIDES} sides.")
    if not isinstance(why, str):
        raise BadOption("roll(sides) is one die. For the sum of several, use total(count, sides).")
    if count == 1:
        return Question("die", why, range(1, sides + 1))
    ways = [1]
    for _ in range(count):
        sums = [0, *accumulate(ways + [0] * (sides - 1))]
        ways = [sums[top] - sums[max(0, top - sides)] for top in range(1, len(sums))]
    return Question("total", why, range(count, count * sides + 1), ways)


@lru_cache(maxsize=64)
def _coin_question(why: str) -> Question:
    return Question("coin", why, ("heads", "tails"))


def _anywhere(state: Hashable = None) -> None:
    """Only the exhaustive source cares where a loop has been."""


class Chance(ABC):
    """Dice, coins and cards. `why` names the purpose, for prompts and probability trees."""

    @abstractmethod
    def answer(self, question: Question) -> Any:
        """One of the question's outcomes."""

    def roll(self, sides: int = 6, why: str = "") -> int:
        """One die."""
        face: int = self.answer(_dice_question(1, sides, why))
        return face

    def total(self, count: int, sides: int = 6, why: str = "") -> int:
        """The sum of several dice, as one step."""
        total: int = self.answer(_dice_question(count, sides, why))
        return total

    def toss(self, why: str = "") -> bool:
        """True for heads."""
        return bool(self.answer(_coin_question(why)) == "heads")

    def draw(self, pile: list[T], why: str = "", alike: Callable[[T], Hashable] | None = None) -> T:
        """Take a card out of an unordered pile.

        Exact answers follow one branch for all the cards with the same `alike` value,
        so the rest of the rule must not tell them apart.
        """
        if not pile:
            raise DogfightError("The pile is empty. Put cards in it before drawing.")
        drawn: T = self.answer(Question("card", why, tuple(pile), None, alike))
        pile.remove(drawn)
        return drawn

    def draw_until(
        self,
        wanted: Container[T],
        pile: list[T],
        discards: list[T],
        why: str = "",
        alike: Callable[[T], Hashable] | None = None,
    ) -> T | None:
        """Draw and discard until a wanted card comes up. None if the pile runs out first."""
        while pile:
            if (drawn := self.draw(pile, why, alike)) in wanted:
                return drawn
            discards.append(drawn)
        return None

    def choose(self, among: Sequence[T], why: str = "", weights: Sequence[int] | None = None) -> T:
        """Pick one, evenly or in proportion to positive whole-number weights."""
        if not among:
            raise DogfightError("There is nothing to choose from. Give at least one outcome.")
        if weights is not None and (
            len(weights) != len(among) or not all(type(w) is int and w > 0 for w in weights)
        ):
            raise DogfightError("Give one weight for each outcome, each a whole number above 0.")
        chosen: T = self.answer(Question("choice", why, among, weights))
        return chosen

    def loop(self) -> Callable[..., None]:
        """Call before a loop. Call the result at the top of each pass, with all that has changed.

        Exact answers then solve repeated states instead of following them for ever.
        """
        return _anywhere


class Seeded(Chance):
    """Pseudo-random chance that keeps its results. Starting after `results` resumes the stream.

    Each answer takes one value of `Random.random`, the only method whose sequence Python
    promises to keep from version to version.
    """

    def __init__(self, seed: int, results: Iterable[Any] = ()) -> None:
        self.results = list(results)
        self._random = Random(seed).random
        for _ in self.results:
            self._random()

    def answer(self, question: Question) -> Any:
        if question.weights is None:
            index = floor(self._random() * len(question.outcomes))
        else:
            bounds = list(accumulate(question.weights))
            index = bisect(bounds, int(self._random() * 2**53) * bounds[-1] >> 53)
        self.results.append(question.outcomes[index])
        return question.outcomes[index]

    # The commonest calls skip building a Question.

    def roll(self, sides: int = 6, why: str = "") -> int:
        if sides != 6:
            return super().roll(sides, why)
        face = floor(self._random() * 6) + 1
        self.results.append(face)
        return face

    def draw(self, pile: list[T], why: str = "", alike: Callable[[T], Hashable] | None = None) -> T:
        if not pile:
            return super().draw(pile, why)
        drawn = pile.pop(floor(self._random() * len(pile)))
        self.results.append(drawn)
        return drawn

    def draw_until(
        self,
        wanted: Container[T],
        pile: list[T],
        discards: list[T],
        why: str = "",
        alike: Callable[[T], Hashable] | None = None,
    ) -> T | None:
        random, results = self._random, self.results
        while pile:
            drawn = pile.pop(floor(random() * len(pile)))
            results.append(drawn)
            if drawn in wanted:
                return drawn
            discards.append(drawn)
        return None


class Recorded(Chance):
    """Gives back a list of results in order, refusing any that cannot happen."""

    def __init__(self, script: Iterable[Any]) -> None:
        self.script = list(script)
        self.results: list[Any] = []

    def answer(self, question: Question) -> Any:
        if len(self.results) == len(self.script):
            raise self._ran_out(question)
        result = self.script[len(self.results)]
        if result in question.outcomes and not isinstance(result, bool | float):
            outcome = question.outcomes[question.outcomes.index(result)]
        else:
            outcome = question.read(result)
        self.results.append(outcome)
        return outcome

    def _ran_out(self, question: Question) -> Exception:
        return DogfightError(f"The recorded dice and cards end too soon. Next was: {question}")


class Unanswered(Exception):
    """Stops a rule until someone has rolled the die or drawn the card."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question


class Asked(Recorded):
    """Real dice and cards. The rule is stopped, and run again once the answer is in `script`."""

    def _ran_out(self, question: Question) -> Exception:
        return Unanswered(question)


def read_seed(seed: Any) -> int:
    """Check a user's seed, or make one up for None."""
    if seed is None:
        return int.from_bytes(os.urandom(6))
    if not isinstance(seed, bool) and hasattr(seed, "__index__") and 0 <= seed < SEED_LIMIT:
        return operator.index(seed)
    raise BadOption(f"The seed cannot be {quoted(seed)}. Give a whole number from 0 to 2**64 - 1.")


def derive_seed(*parts: int | str) -> int:
    """A seed for a stream of its own, the same in every process."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest())
