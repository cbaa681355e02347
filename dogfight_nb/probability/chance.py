"""`Chance`, from which every rule gets its dice and cards.

Its sources are in `seeded`, `recorded` and `exhaustive`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple, NoReturn, TypeVar, cast

from dogfight_nb.common.errors import BadOption, DogfightError, IllegalMove, listed, quoted

from .arguments import (
    as_cache_key,
    read_chance,
    read_count,
    read_items,
    read_pile,
    read_weights,
    require_no_rounding_error,
    sort_key,
    take_out,
)
from .cards import Card, card
from .outcomes import as_outcome
from .shuffled import Shuffled
from .sums import added

T = TypeVar("T")
Alike = Callable[[T], Hashable] | None
Weights = Iterable[float | Fraction] | Mapping[Any, float | Fraction]

MOST_SIDES = 1000
MOST_DICE = 100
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
    def is_a_deck(self) -> bool:
        """Whether it is a choice or draw among playing cards that are all equally likely."""
        return not self.is_weighted and all(isinstance(item, Card) for item in self.outcomes)

    @property
    def is_weighted(self) -> bool:
        """Whether a person must be told its chances, to make it with real things."""
        return self.kind in ("coin", "choice") and len(set(self.weights or ())) > 1

    def _odds(self) -> str:
        if not (self.weights and self.is_weighted):
            return ""
        total = sum(self.weights)
        listing = zip(self.outcomes, self.weights, strict=True)
        shares = [f"{outcome}: {ways} in {total}" for outcome, ways in listing]
        return f" ({listed(shares[:1] if self.kind == 'coin' else shares, 'and', most=6)})"

    def __repr__(self) -> str:
        return f"<{self}>"

    def read(self, answer: object) -> Any:
        """Give the outcome that a person's `answer` names, and refuse one that cannot happen."""
        text = str(answer).strip().lower() if isinstance(answer, str) else quoted(answer)
        if all(isinstance(outcome, Card) for outcome in self.outcomes):
            text = card(answer).lower()
        elif self.kind == "coin":
            text = {"h": "heads", "t": "tails"}.get(text, text)
        named = [item for item in self.outcomes if str(item).strip().lower() == text.lower()]
        named = named or [item for item in self.outcomes if str(as_outcome(item)) == text]
        if named:
            return next((item for item in named if str(item) == answer), named[0])
        if self.kind in ("die", "total"):
            possible = f"a number from {self.outcomes[0]} to {self.outcomes[-1]}"
        else:
            possible = listed(
                dict.fromkeys(str(as_outcome(item)) for item in self.outcomes), most=52
            )
        raise IllegalMove(f"{quoted(answer)} cannot come up here. Give {possible}.")


def dice_node(count: int, sides: int, why: str) -> ChanceNode:
    try:
        return _dice_node(count, sides, why)
    except TypeError:  # A list cannot be looked up in the cache.
        raise BadOption("A die has a number of sides. For a list, use choose().") from None


@lru_cache(maxsize=512, typed=True)
def _dice_node(count: int, sides: int, why: str) -> ChanceNode:
    limits = f"Roll 1 to {MOST_DICE} dice, each with 1 to {MOST_SIDES} sides."
    count = read_count(count, 1, MOST_DICE, limits)
    sides = read_count(sides, 1, MOST_SIDES, limits)
    if not isinstance(why, str):
        raise BadOption("roll(sides) is one die. For the sum of several, use total(count, sides).")
    if count == 1:
        return ChanceNode("die", why, range(1, sides + 1))
    ways = [1]
    for _ in range(count):
        ways = added(ways, [1] * sides)
    return ChanceNode("total", why, range(count, count * sides + 1), ways)


@lru_cache(maxsize=512, typed=True)
def _coin_node(why: str, p: Any = None) -> ChanceNode:
    heads = _EVENS if p is None else read_chance(p)
    if heads == _EVENS:
        return ChanceNode("coin", why, ("heads", "tails"))
    ways = heads.numerator, heads.denominator - heads.numerator
    return ChanceNode("coin", why, *read_weights(("heads", "tails"), ways))


def _ignore_state(*state: object) -> None:
    """Only the exhaustive source cares where a loop has been."""


class RuledOut(DogfightError):
    """Ends a trial whose condition is false. An experiment catches it."""


class Chance(ABC):
    """The source of every die, coin and card. An experiment's function is given one.

    Examples:
        >>> def two_dice(chance):
        ...     return chance.roll() + chance.roll()
        >>> df.experiment(two_dice).exact()[7]
        Fraction(1, 6)
    """

    ruled_out = False  # This is noted as well as raised, in case the rule swallows exceptions.
    shuffles_lazily = False  # A game's state must hold real cards, and a trial need not.
    in_game_rules = True  # In a user's own function, `alike` and `loop` are not taken on trust.
    is_exact = False  # Such a source refuses a chance that could be a float's rounding error.

    @abstractmethod
    def outcome_of(self, node: ChanceNode) -> Any:
        """Settle one roll, toss or draw. Every other method comes down to this one.

        Args:
            node: What can come up, and how likely each result is.

        Returns:
            One of the node's outcomes.
        """

    def roll(self, sides: int = 6, why: str = "") -> int:
        """Roll one fair die.

        Args:
            sides: How many sides it has, up to 1,000.
            why: Its purpose, which names it in trees, tables and prompts for real dice.

        Returns:
            A number from 1 to `sides`.
        """
        face: int = self.outcome_of(dice_node(1, sides, why))
        return face

    def total(self, count: int, sides: int = 6, why: str = "") -> int:
        """Roll several fair dice as one step, and add them up.

        Args:
            count: How many dice, up to 100.
            sides: How many sides each has.
            why: Their purpose.

        Returns:
            The sum of the dice.
        """
        total: int = self.outcome_of(dice_node(count, sides, why))
        return total

    def toss(self, p: float | Fraction | None = None, why: str = "") -> bool:
        """Toss a coin, which may be bent.

        Args:
            p: The chance of heads. Without it, the coin is fair.
            why: Its purpose.

        Returns:
            True for heads.
        """
        if isinstance(p, str):
            raise BadOption(
                f"{quoted(p)} is text. Give a chance as a number, such as toss(0.3), "
                'and a purpose by name, such as toss(why="who starts").'
            )
        if not isinstance(p, Hashable) or not isinstance(why, str):
            raise BadOption("Give toss() one chance, such as toss(0.3). For more, use choose().")
        if self.is_exact:
            require_no_rounding_error([p])
        return bool(self.outcome_of(_coin_node(why, as_cache_key(p))) == "heads")

    def choose(self, among: Iterable[T], weights: Weights | None = None, why: str = "") -> T:
        """Pick one item, and leave it where it is.

        Args:
            among: The items. A dict or a distribution brings a weight for each.
            weights: A weight for each item, as a list or a dict. Without any, all are equal.
            why: The purpose of the choice.

        Returns:
            The item that was picked.
        """
        if isinstance(weights, str) or not isinstance(why, str):
            raise BadOption(
                "choose() takes its weights second. Give a purpose by name, "
                'as in choose(items, why="the target").'
            )
        if isinstance(among, Mapping) and weights is None:
            items, weights = _weighted_items(among)
        else:
            items = read_items(among)
        if not items:
            raise DogfightError("There is nothing to choose from. Give at least one outcome.")
        ways = None
        if weights is not None:
            items, ways = read_weights(items, weights, self.is_exact)
        chosen: T = self.outcome_of(ChanceNode("choice", why, items, ways))
        return self.reach_the_tail() if chosen is IN_THE_TAIL else chosen

    def reach_the_tail(self) -> NoReturn:
        """End a trial that chose from a distribution and fell in the part that it leaves out."""
        raise DogfightError("A trial fell in a distribution's tail. Give one with a smaller tail.")

    def draw(self, pile: list[T], why: str = "", alike: Alike[T] = None) -> T:
        """Take one item out of a pile, at random.

        Args:
            pile: A list, a set, or a dict that counts each kind. It loses the item.
            why: The purpose of the draw.
            alike: A function that gives what matters about an item. In a game's rules it makes
                exact odds quicker, and the rules must not tell alike items apart. In your own
                experiment it only names the branches of the tree.

        Returns:
            The item that was drawn.
        """
        items = read_pile(pile)
        if not items:
            raise DogfightError("The pile is empty. Put cards in it before drawing.")
        if not isinstance(why, str):
            raise BadOption(
                "draw(pile) is one card. For several, use deal(pile, count). Give `alike` by name."
            )
        drawn: T = take_out(pile, items, self.place(ChanceNode("card", why, items, None, alike)))
        return drawn

    def place(self, node: ChanceNode) -> int:
        """Settle a draw as `outcome_of` does, but tell equal items apart.

        Args:
            node: The draw.

        Returns:
            The index, among the node's outcomes, of the one that comes up.
        """
        drawn = self.outcome_of(node)
        return next(place for place, item in enumerate(node.outcomes) if item is drawn)

    def draw_until(
        self,
        wanted: Container[T],
        pile: list[T],
        discards: list[T],
        why: str = "",
        alike: Alike[T] = None,
    ) -> T | None:
        """Draw and discard until a wanted card comes up.

        Args:
            wanted: The cards that end the search.
            pile: The list to draw from.
            discards: The list that gets every other card that is drawn.
            why: The purpose of the draws.
            alike: As for `draw`.

        Returns:
            The wanted card, or None if the pile runs out first.
        """
        while pile:
            if (drawn := self.draw(pile, why, alike)) in wanted:
                return drawn
            discards.append(drawn)
        return None

    def deal(self, pile: list[T], count: int, alike: Alike[T] = None, why: str = "") -> list[T]:
        """Take a hand out of a pile, at random.

        Args:
            pile: As for `draw`.
            count: How many items the hand has.
            alike: As for `draw`.
            why: The purpose of the hand.

        Returns:
            The hand, in the order that it was dealt. In a game's rules, it comes sorted.
        """
        require_alike(alike, why, "deal(pile, 5")
        size = len(read_pile(pile))
        complaint = f"A hand cannot have {quoted(count)} cards. Deal from 0 to {size}."
        count = read_count(count, 0, size, complaint)
        hand = self.hand(pile, count, why, alike)
        if not self.in_game_rules:
            return hand
        hand.sort(key=sort_key)
        return sorted(hand, key=lambda item: sort_key(alike(item))) if alike else hand

    def hand(self, pile: list[T], count: int, why: str, alike: Alike[T]) -> list[T]:
        """Do the work of `deal`, whose arguments have been checked.

        Args:
            pile: The pile.
            count: How many items to take.
            why: The purpose of the hand.
            alike: As for `draw`.

        Returns:
            The items, in any order.
        """
        return [self.draw(pile, why, alike) for _ in range(count)]

    def shuffle(self, items: Iterable[T], alike: Alike[T] = None, why: str = "") -> list[T]:
        """Put some items in a random order.

        Args:
            items: The items, or a dict that counts each kind. This is left as it was.
            alike: As for `draw`.
            why: The purpose of the shuffle.

        Returns:
            A new sequence of the items.
        """
        require_alike(alike, why, "shuffle(items")
        listing = read_pile(items) if isinstance(items, Mapping) else read_items(items)
        shuffled = Shuffled(listing, partial(self.draw, why=why, alike=alike))
        return cast(list[T], shuffled) if self.shuffles_lazily else list(shuffled)

    def given(self, condition: object) -> None:
        """Keep only the trials in which something is true. A game's rules cannot use this.

        Args:
            condition: Whether this trial counts.
        """
        if callable(condition) or hasattr(condition, "__next__"):
            raise BadOption("Give given() something true or false, such as given(first > 3).")
        if not condition:
            self.ruled_out = True
            raise RuledOut("Only an experiment can rule a trial out. Take given() out of the game.")

    def start_again(self) -> None:
        """Forget a trial that was ruled out."""
        self.ruled_out = False

    def loop(self) -> Callable[..., None]:
        """Name the states of a loop, which then has a Markov chain.

        In a game's rules, a state must hold all that has changed and still matters, because
        exact odds follow each state only once. In your own experiment it is only a name.

        Returns:
            A function to call at the top of each pass, with the state.
        """
        return _ignore_state


def require_alike(alike: object, why: object, call: str) -> None:
    """Refuse a purpose that stands where `alike` should."""
    if not (alike is None or callable(alike)) or not isinstance(why, str):
        raise BadOption(
            f'`alike` must be a function. Give a purpose by name, as in {call}, why="my cards").'
        )


def _weighted_items(chances: Mapping[Any, Any]) -> tuple[Sequence[Any], Weights]:
    """The keys and weights of a dict or a distribution. A tail is one more item."""
    items = tuple(chances)
    weights = tuple(getattr(chances, "ways", chances).values())
    if getattr(chances, "tail", 0):
        return (*items, IN_THE_TAIL), (*weights, chances.total - sum(weights))  # type: ignore[attr-defined]
    return items, weights
