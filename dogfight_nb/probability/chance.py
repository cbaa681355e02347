"""Where rules get their dice and cards: seeded, recorded or asked for at a real table.

The fourth source, which follows every branch, is in `exhaustive`.
"""

import hashlib
import operator
import os
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate
from math import floor
from random import Random
from typing import Any, Literal, NamedTuple, NoReturn, TypeVar, cast

from dogfight_nb.common.errors import BadOption, DogfightError, IllegalMove, listed, quoted

from .arguments import (
    read_chance,
    read_count,
    read_items,
    read_pile,
    read_weights,
    sort_key,
    take_out,
)
from .cards import Card, card
from .shuffled import Shuffled
from .sums import added

T = TypeVar("T")
Alike = Callable[[T], Hashable] | None

MOST_SIDES = 1000
MOST_DICE = 100
SEED_LIMIT = 2**64
_EVENS = Fraction(1, 2)
IN_THE_TAIL = "something too rare to list"


class ChanceNode(NamedTuple):
    """One roll, toss or draw, before it is made."""

    kind: Literal["die", "total", "coin", "card", "choice", "hand"]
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
            "hand": "Deal a hand",
        }[self.kind]
        purpose = f" for {self.why}" if self.why else ""
        return f"{ask}{purpose}{self._odds()}."

    @property
    def is_weighted(self) -> bool:
        """Whether a person must be told its chances, to make it with real things."""
        return self.kind in ("coin", "choice") and len(set(self.weights or ())) > 1

    def _odds(self) -> str:
        if not (self.weights and self.is_weighted):
            return ""
        total, listing = sum(self.weights), zip(self.outcomes, self.weights, strict=True)
        shares = [f"{each}: {ways} in {total}" for each, ways in listing]
        return f" ({listed(shares[:1] if self.kind == 'coin' else shares, 'and', most=6)})"

    def __repr__(self) -> str:
        return f"<{self}>"

    def read(self, answer: object) -> Any:
        """The outcome that a person's answer names. Refuses one that cannot happen."""
        text = str(answer).strip().lower() if isinstance(answer, str) else quoted(answer)
        if all(isinstance(each, Card) for each in self.outcomes):
            text = card(answer).lower()
        elif self.kind == "coin":
            text = {"h": "heads", "t": "tails"}.get(text, text)
        named = [each for each in self.outcomes if str(each).strip().lower() == text.lower()]
        if named:
            return next((each for each in named if str(each) == answer), named[0])
        if self.kind in ("die", "total"):
            possible = f"a number from {self.outcomes[0]} to {self.outcomes[-1]}"
        else:
            possible = listed(dict.fromkeys(map(str, self.outcomes)), most=52)
        raise IllegalMove(f"{quoted(answer)} cannot come up here. Give {possible}.")


def dice_node(count: int, sides: int, why: str) -> ChanceNode:
    try:
        return _dice_node(count, sides, why)
    except TypeError:  # A list cannot be looked up in the cache.
        raise BadOption("A die has a number of sides. For a list, use choose().") from None


@lru_cache(maxsize=512, typed=True)
def _dice_node(count: int, sides: int, why: str) -> ChanceNode:
    limits = f"Roll 1 to {MOST_DICE} dice, each with 1 to {MOST_SIDES} sides."
    count, sides = read_count(count, 1, MOST_DICE, limits), read_count(sides, 1, MOST_SIDES, limits)
    if not isinstance(why, str):
        raise BadOption("roll(sides) is one die. For the sum of several, use total(count, sides).")
    if count == 1:
        return ChanceNode("die", why, range(1, sides + 1))
    ways = [1]
    for _ in range(count):
        ways = added(ways, [1] * sides)
    return ChanceNode("total", why, range(count, count * sides + 1), ways)


@lru_cache(maxsize=512)
def _coin_node(why: str, p: Any = None) -> ChanceNode:
    heads = _EVENS if p is None else read_chance(p)
    if heads == _EVENS:
        return ChanceNode("coin", why, ("heads", "tails"))
    ways = heads.numerator, heads.denominator - heads.numerator
    return ChanceNode("coin", why, *read_weights(("heads", "tails"), ways))


def _anywhere(*state: object) -> None:
    """Only the exhaustive source cares where a loop has been."""


class RuledOut(DogfightError):
    """Ends a trial whose condition is false. An experiment catches it."""


class Chance(ABC):
    """Dice, coins and cards. `why` names the purpose, for prompts and probability trees."""

    ruled_out = False  # noted as well as raised, in case the rule swallows exceptions
    shuffles_lazily = False  # A game's state must hold real cards, and a trial need not.

    @abstractmethod
    def outcome_of(self, node: ChanceNode) -> Any:
        """One of the question's outcomes."""

    def roll(self, sides: int = 6, why: str = "") -> int:
        """One die."""
        face: int = self.outcome_of(dice_node(1, sides, why))
        return face

    def total(self, count: int, sides: int = 6, why: str = "") -> int:
        """The sum of several dice, as one step."""
        total: int = self.outcome_of(dice_node(count, sides, why))
        return total

    def toss(self, p: float | Fraction | str | None = None, why: str = "") -> bool:
        """True for heads, which has the chance `p`, or else a half."""
        if isinstance(p, str):
            p, why = _number_beside(p, why), p
        if not isinstance(p, Hashable) or not isinstance(why, str):
            raise BadOption("Give toss() one chance, such as toss(0.3). For more, use choose().")
        return bool(self.outcome_of(_coin_node(why, p)) == "heads")

    def choose(self, among: Iterable[T], why: Any = "", weights: Any = None) -> T:
        """Pick one, evenly or in proportion to weights, which may also come second.

        A dict, or a distribution, gives each outcome its own weight.
        """
        if not isinstance(why, str):
            why, weights = weights if isinstance(weights, str) else "", why
        if type(among) is tuple or type(among) is list:
            items: Sequence[Any] = tuple(among)
        elif isinstance(among, Mapping) and weights is None:
            items, weights = tuple(among), tuple(getattr(among, "ways", among).values())
            if getattr(among, "tail", 0):
                items, weights = (*items, IN_THE_TAIL), (*weights, among.total - sum(weights))  # type: ignore[attr-defined]
        else:
            items = read_items(among)
        if not items:
            raise DogfightError("There is nothing to choose from. Give at least one outcome.")
        if weights is not None:
            items, weights = read_weights(items, weights)
        chosen: T = self.outcome_of(ChanceNode("choice", why, items, weights))
        return self.reach_the_tail() if chosen is IN_THE_TAIL else chosen

    def reach_the_tail(self) -> NoReturn:
        raise DogfightError("A trial fell in a distribution's tail. Give one with a smaller tail.")

    def draw(self, pile: list[T], why: str = "", alike: Alike[T] = None) -> T:
        """Take a card out of an unordered pile.

        Exact answers follow one branch for all the cards with the same `alike` value,
        so the rest of the rule must not tell them apart.
        """
        items = tuple(pile) if type(pile) is list else read_pile(pile)
        if not items:
            raise DogfightError("The pile is empty. Put cards in it before drawing.")
        if not isinstance(why, str):
            raise BadOption("draw(pile) is one card. For several, use deal(pile, count).")
        drawn: T = take_out(pile, items, self.place(ChanceNode("card", why, items, None, alike)))
        return drawn

    def place(self, node: ChanceNode) -> int:
        """Where in a pile the card is that comes up."""
        drawn = self.outcome_of(node)
        return next(place for place, each in enumerate(node.outcomes) if each is drawn)

    def draw_until(
        self,
        wanted: Container[T],
        pile: list[T],
        discards: list[T],
        why: str = "",
        alike: Alike[T] = None,
    ) -> T | None:
        """Draw and discard until a wanted card comes up. None if the pile runs out first."""
        while pile:
            if (drawn := self.draw(pile, why, alike)) in wanted:
                return drawn
            discards.append(drawn)
        return None

    def deal(self, pile: list[T], count: int, why: Any = "", alike: Alike[T] = None) -> list[T]:
        """Take a hand out of a pile. It comes sorted, so its order tells nothing."""
        if not isinstance(why, str):
            why, alike = "", why
        size = len(pile if type(pile) is list else read_pile(pile))
        if type(count) is not int or not 0 <= count <= size:
            complaint = f"A hand cannot have {quoted(count)} cards. Deal from 0 to {size}."
            count = read_count(count, 0, size, complaint)
        hand = sorted(self.hand(pile, count, why, alike), key=sort_key)
        return sorted(hand, key=lambda each: sort_key(alike(each))) if alike else hand

    def hand(self, pile: list[T], count: int, why: str, alike: Alike[T]) -> list[T]:
        return [self.draw(pile, why, alike) for _ in range(count)]

    def shuffle(self, items: Iterable[T], why: Any = "", alike: Alike[T] = None) -> list[T]:
        """A new sequence, in a random order. `items` is left as it was."""
        if not isinstance(why, str):
            why, alike = "", why
        listing = read_pile(items) if isinstance(items, Mapping) else read_items(items)
        shuffled = Shuffled(listing, partial(self.draw, why=why, alike=alike))
        return cast(list[T], shuffled) if self.shuffles_lazily else list(shuffled)

    def given(self, condition: object) -> None:
        """Keep only the trials in which this is true."""
        if callable(condition) or hasattr(condition, "__next__"):
            raise BadOption("Give given() something true or false, such as given(first > 3).")
        if not condition:
            self.ruled_out = True
            raise RuledOut("Only an experiment can rule a trial out. Take given() out of the game.")

    def start_again(self) -> None:
        """Forget a trial that was ruled out."""
        self.ruled_out = False

    def loop(self) -> Callable[..., None]:
        """Call before a loop. Call the result at the top of each pass, with all that has changed.

        Exact answers then solve repeated states instead of following them for ever.
        """
        return _anywhere


def _number_beside(why: str, other: Any) -> Any:
    """The chance in toss("why", 0.3). A number in quotation marks is no purpose."""
    if why.strip(" %").replace(".", "", 1).replace("/", "", 1).isdecimal():
        raise BadOption(f"{quoted(why)} is text. Give a chance as a number, such as toss(0.3).")
    return None if other == "" else other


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

    def outcome_of(self, node: ChanceNode) -> Any:
        if node.weights is None:
            index = floor(self._random() * len(node.outcomes))
        else:
            bounds = list(accumulate(node.weights))
            index = bisect(bounds, int(self._random() * 2**53) * bounds[-1] >> 53)
        self.results.append(node.outcomes[index])
        return node.outcomes[index]

    def place(self, node: ChanceNode) -> int:
        place = floor(self._random() * len(node.outcomes))
        self.results.append(node.outcomes[place])
        return place

    # The commonest calls skip building a Question.

    def roll(self, sides: int = 6, why: str = "") -> int:
        if sides != 6 or type(why) is not str:
            return super().roll(sides, why)
        face = floor(self._random() * 6) + 1
        self.results.append(face)
        return face

    def draw(self, pile: list[T], why: str = "", alike: Alike[T] = None) -> T:
        if not pile or type(pile) is not list or type(why) is not str:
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
        alike: Alike[T] = None,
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
    """Gives back a list of results in order, refusing any that cannot happen.

    The `seed` that made them tells which of two equal cards was drawn.
    """

    def __init__(self, script: Iterable[Any], seed: int | None = None) -> None:
        self.script = list(script)
        self.results: list[Any] = []
        self._throws: list[float] = []
        if seed is not None:
            random = Random(seed).random
            self._throws = [random() for _ in self.script]

    def place(self, node: ChanceNode) -> int:
        first, pile = super().place(node), node.outcomes
        seeded = floor(self._throws[len(self.results) - 1] * len(pile)) if self._throws else first
        return seeded if pile[seeded] == pile[first] else first

    def outcome_of(self, node: ChanceNode) -> Any:
        if len(self.results) == len(self.script):
            raise self._ran_out(node)
        result = self.script[len(self.results)]
        if result in node.outcomes and not isinstance(result, bool | float):
            outcome = node.outcomes[node.outcomes.index(result)]
        else:
            outcome = node.read(result)
        self.results.append(outcome)
        return outcome

    def _ran_out(self, node: ChanceNode) -> Exception:
        return DogfightError(f"The recorded dice and cards end too soon. Next was: {node}")


class Unanswered(Exception):
    """Stops a rule until someone has rolled the die or drawn the card."""

    def __init__(self, node: ChanceNode) -> None:
        super().__init__(node)
        self.node = node


class Asked(Recorded):
    """Real dice and cards. The rule is stopped, and run again once the answer is in `script`."""

    def _ran_out(self, node: ChanceNode) -> Exception:
        return Unanswered(node)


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
