"""The things that can be tossed, rolled, spun or drawn from, and the Python that uses each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Literal, NamedTuple, Protocol

from dogfight_nb.common.errors import BadOption, counted, listed, quoted
from dogfight_nb.common.options import from_form
from dogfight_nb.framework.catalogue import experiment, game_of
from dogfight_nb.probability.cards import DECK, SUIT_NAMES, Card
from dogfight_nb.probability.chance import MOST_SIDES
from dogfight_nb.probability.experiment import Experiment

from .values import (
    LONGEST_LABEL,
    MOST_VALUES,
    Result,
    check_count,
    check_text,
    literal,
    result_of,
    singular,
    size_of,
)

MOST_PARTS = 12  # sectors of a spinner, or kinds of counter in a bag
MOST_OF_A_KIND = 1000
MOST_IN_A_SENTENCE = 24  # values of a column


class Names(Protocol):
    """Hands out the names of a function's parameters and variables, each one once."""

    def parameter(self, label: str, value: int | Fraction, low: int, high: int) -> str:
        """Add a parameter that the lab can change, and return its name."""

    def variable(self, wanted: str, value: str) -> str:
        """Add a line that sets a variable before the trial begins, and return its name."""


class Use(NamedTuple):
    """How the Python uses an apparatus."""

    expression: Callable[[str], str]  # given the `why` argument, gives one result
    pile: str = ""  # the variable that empties, when nothing is put back
    kinds: str = ""  # the parameter that says how many different results there are, if any


class BaseApparatus(ABC):
    """One piece of apparatus. Every kind is a frozen dataclass that can be stored as JSON."""

    verb: ClassVar[str]
    use_noun: ClassVar[str]  # what one use is called, as in "3 rolls"

    @abstractmethod
    def results(self) -> Sequence[Result]:
        """Return each result that can come up, once."""

    @abstractmethod
    def in_words(self) -> str:
        """Name the apparatus, as in "a die with 8 sides"."""

    @abstractmethod
    def write(self, names: Names, put_back: bool) -> Use:
        """Write the Python that sets the apparatus up, and return how it is used."""

    def check(self) -> None:
        """Refuse a field that is out of range."""

    def size(self) -> int | None:
        """Return how many things it holds, or None if nothing can be taken out of it."""
        return None

    def unit(self) -> str:
        """Return what one use is called, such as "roll" or "sweet"."""
        return self.use_noun


@dataclass(frozen=True)
class Coin(BaseApparatus):
    """A coin, which may be biased."""

    kind: Literal["coin"] = "coin"
    heads: str = "1/2"

    verb = "Toss"
    use_noun = "toss"

    @property
    def chance_of_heads(self) -> Fraction:
        return size_of(self.heads, "The chance of heads")

    def check(self) -> None:
        if not 0 < self.chance_of_heads < 1:
            raise BadOption(f"The chance of heads cannot be {self.heads}. Give one such as 0.3.")

    def results(self) -> Sequence[Result]:
        return "heads", "tails"

    def in_words(self) -> str:
        if self.chance_of_heads == Fraction(1, 2):
            return "a fair coin"
        return f"a coin that lands heads with chance {self.heads}"

    def write(self, names: Names, put_back: bool) -> Use:
        heads = names.parameter("Chance of heads", self.chance_of_heads, 0, 1)
        return Use(lambda why: f'"heads" if chance.toss({heads}, why={why}) else "tails"')


@dataclass(frozen=True)
class Die(BaseApparatus):
    """A fair die."""

    kind: Literal["die"] = "die"
    sides: int = 6

    verb = "Roll"
    use_noun = "roll"

    def check(self) -> None:
        check_count(self.sides, "The number of sides", 2, MOST_SIDES)

    def results(self) -> Sequence[Result]:
        return range(1, self.sides + 1)

    def in_words(self) -> str:
        return "a die" if self.sides == 6 else f"a die with {self.sides} sides"

    def write(self, names: Names, put_back: bool) -> Use:
        sides = names.parameter("Sides", self.sides, 2, min(MOST_SIDES, max(20, 2 * self.sides)))
        return Use(lambda why: f"chance.roll({sides}, why={why})", kinds=sides)


@dataclass(frozen=True)
class Part:
    """A sector of a spinner with its size, or a kind of counter with how many there are."""

    label: str
    size: str = "1"


def _check_parts(parts: Sequence[Part], what: str) -> None:
    check_count(len(parts), f"The number of {what}s", 1, MOST_PARTS)
    seen = set()
    for part in parts:
        check_text(part.label, f"The name of a {what}", LONGEST_LABEL)
        if not size_of(part.size, f"The number for {quoted(part.label)}"):
            raise BadOption(f"The number for {quoted(part.label)} is 0. Remove it, or give more.")
        if result_of(part.label) in seen:
            raise BadOption(f"{quoted(part.label)} is there twice. Make the first one larger.")
        seen.add(result_of(part.label))


def _sizes(parts: Sequence[Part], names: Names, label: str) -> list[str]:
    """Write each part's size, as a parameter where the sizes are a few whole numbers."""
    sizes = [size_of(part.size, part.label) for part in parts]
    if len(parts) > 4 or any(size.denominator > 1 for size in sizes):
        return [literal(size) for size in sizes]
    high = int(max(20, 2 * sum(sizes)))
    return [
        names.parameter(label.format(part.label), int(size), 1, high)
        for part, size in zip(parts, sizes, strict=True)
    ]


@dataclass(frozen=True)
class Spinner(BaseApparatus):
    """A spinner. Only the proportions of its sectors' sizes matter."""

    kind: Literal["spinner"] = "spinner"
    parts: tuple[Part, ...] = (Part("red", "2"), Part("blue"), Part("green"))

    verb = "Spin"
    use_noun = "spin"

    def check(self) -> None:
        _check_parts(self.parts, "sector")

    def results(self) -> Sequence[Result]:
        return [result_of(part.label) for part in self.parts]

    def chances(self) -> list[Fraction]:
        """Return each sector's chance."""
        sizes = [size_of(part.size, part.label) for part in self.parts]
        return [size / sum(sizes) for size in sizes]

    def in_words(self) -> str:
        pairs = zip(self.parts, self.chances(), strict=True)
        sectors = (f"{part.label} (chance {chance})" for part, chance in pairs)
        return f"a spinner marked {listed(sectors, 'and')}"

    def write(self, names: Names, put_back: bool) -> Use:
        pairs = zip(self.results(), _sizes(self.parts, names, "Size of {}"), strict=True)
        sectors = ", ".join(f"{literal(result)}: {size}" for result, size in pairs)
        spinner = names.variable("spinner", f"{{{sectors}}}")
        return Use(lambda why: f"chance.choose({spinner}, why={why})")


def _from_a_pile(pile: str, put_back: bool, reading: str = "{}") -> Use:
    method = "choose" if put_back else "draw"
    return Use(
        lambda why: reading.replace("{}", f"chance.{method}({pile}, why={why})"),
        "" if put_back else pile,
    )


@dataclass(frozen=True)
class Bag(BaseApparatus):
    """A bag of counters, or of whatever `noun` names."""

    kind: Literal["bag"] = "bag"
    parts: tuple[Part, ...] = (Part("red", "3"), Part("blue", "2"))
    noun: str = "counter"

    verb = "Draw"

    def check(self) -> None:
        _check_parts(self.parts, "kind")
        for part in self.parts:
            if not part.size.isdecimal() or int(part.size) > MOST_OF_A_KIND:
                raise BadOption(
                    f"A bag cannot hold {part.size} {part.label}. "
                    f"Give a whole number up to {MOST_OF_A_KIND:,}."
                )
        check_text(self.noun, "The word for what is in the bag", LONGEST_LABEL)
        if not self.noun.replace(" ", "").replace("-", "").isalpha():
            raise BadOption(f"{quoted(self.noun)} is not a word. Give one such as sweet.")

    def results(self) -> Sequence[Result]:
        return [result_of(part.label) for part in self.parts]

    def size(self) -> int:
        return sum(int(part.size) for part in self.parts)

    def unit(self) -> str:
        return singular(self.noun)

    def in_words(self) -> str:
        kinds = (
            f"{part.size} {'marked ' if part.label[0].isdigit() else ''}{part.label}"
            for part in self.parts
        )
        return f"a bag of {listed(kinds, 'and')}"

    def write(self, names: Names, put_back: bool) -> Use:
        pairs = zip(self.results(), _sizes(self.parts, names, "Number of {}"), strict=True)
        counters = " + ".join(f"[{literal(result)}] * {count}" for result, count in pairs)
        bag = names.variable("bag", counters)
        # It is drawn from a copy, and not chosen, so that the lab shows a bag and no spinner.
        return (
            Use(lambda why: f"chance.draw({bag}.copy(), why={why})")
            if put_back
            else _from_a_pile(bag, put_back)
        )


class Reading(NamedTuple):
    """What is noted about a card: in words, as Python, and the results that this can give."""

    words: str
    python: str  # {} stands for the card
    results: Sequence[Result]


def _each_once(read: Callable[[Card], Result]) -> list[Result]:
    return list(dict.fromkeys(map(read, DECK)))


_SUITS = ", ".join(f"{literal(suit)}: {literal(name)}" for suit, name in SUIT_NAMES.items())
READINGS = {
    "suit": Reading("its suit", f"{{{_SUITS}}}[{{}}.suit]", list(SUIT_NAMES.values())),
    "colour": Reading("its colour", '"red" if {}.red else "black"', ["red", "black"]),
    "rank": Reading("its rank", "{}.rank", _each_once(lambda card: card.rank)),
    "value": Reading("its value, from 1 to 13", "{}.value", _each_once(lambda card: card.value)),
    "picture": Reading(
        "whether it is a picture",
        '"a picture" if {}.picture else "not a picture"',
        ["a picture", "not a picture"],
    ),
}


@dataclass(frozen=True)
class Deck(BaseApparatus):
    """The 52 playing cards, of which one thing is noted."""

    kind: Literal["deck"] = "deck"
    reading: str = "suit"

    verb = "Draw"
    use_noun = "card"

    def check(self) -> None:
        if self.reading not in READINGS:
            raise BadOption(f"A card has no {quoted(self.reading)}. Choose {listed(READINGS)}.")

    def results(self) -> Sequence[Result]:
        return READINGS[self.reading].results

    def size(self) -> int:
        return len(DECK)

    def in_words(self) -> str:
        return "a deck of 52"

    def write(self, names: Names, put_back: bool) -> Use:
        deck = names.variable("deck", "df.deck()")
        return _from_a_pile(deck, put_back, READINGS[self.reading].python)


@dataclass(frozen=True)
class Column(BaseApparatus):
    """A column of data, from which values are picked at random."""

    kind: Literal["data"] = "data"
    values: tuple[str, ...] = ("1", "2", "2", "3", "5", "8")

    verb = "Pick"
    use_noun = "value"

    def check(self) -> None:
        check_count(len(self.values), "The number of values", 1, MOST_VALUES)
        for value in self.values:
            check_text(value, "A value", LONGEST_LABEL)

    def results(self) -> Sequence[Result]:
        return list(dict.fromkeys(map(result_of, self.values)))

    def size(self) -> int:
        return len(self.values)

    def in_words(self) -> str:
        if len(self.values) <= MOST_IN_A_SENTENCE:
            return f"the list {', '.join(self.values)}"
        return f"a list of {counted(len(self.values), 'value')}"

    def write(self, names: Names, put_back: bool) -> Use:
        values = ", ".join(literal(result_of(value)) for value in self.values)
        return _from_a_pile(names.variable("data", f"[{values}]"), put_back)


@dataclass(frozen=True)
class GamePiece(BaseApparatus):
    """One of a game's own experiments, such as a shot in ACES."""

    kind: Literal["game"] = "game"
    name: str = "aces.shot"
    settings: tuple[tuple[str, str], ...] = ()  # those that are changed, as a form holds them

    verb = "Play"
    use_noun = "turn"

    @property
    def experiment(self) -> Experiment:
        if not game_of(self.name):
            raise BadOption(f"It uses {quoted(self.name)}, which is not a game that is here.")
        usual = experiment(self.name)
        return usual.with_params(**from_form(usual.settings, dict(self.settings)))

    def check(self) -> None:
        check_count(len(self.settings), "The number of settings", 0, MOST_PARTS)
        if not can_be_apparatus(self.experiment):
            raise BadOption(f"{quoted(self.name)} does not give one plain result. Choose another.")

    def results(self) -> Sequence[Result]:
        return list(self.experiment.exact())

    def in_words(self) -> str:
        return f"“{self.experiment.question}”"

    def write(self, names: Names, put_back: bool) -> Use:
        params = self.experiment.params
        settings = "".join(f", {name}={params[name]!r}" for name in params)
        piece = names.variable("piece", f"df.experiment({literal(self.name)}{settings})")
        return Use(lambda why: f"{piece}.run(chance)")


def can_be_apparatus(piece: Experiment) -> bool:
    """Return whether an experiment always ends in one of a few words or whole numbers."""
    chances = piece.exact()
    return not chances.tail and all(isinstance(outcome, str | int) for outcome in chances)


Apparatus = Coin | Die | Spinner | Bag | Deck | Column | GamePiece

KINDS: dict[str, Apparatus] = {
    apparatus.kind: apparatus
    for apparatus in (Coin(), Die(), Spinner(), Bag(), Deck(), Column(), GamePiece())
}
