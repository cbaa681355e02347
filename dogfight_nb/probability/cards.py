"""The 52 playing cards."""

from collections.abc import Callable
from typing import NoReturn

from dogfight_nb.common.errors import DogfightError, MalformedMove, quoted

SUITS = "HDCS"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_SYMBOLS = dict(zip(SUITS, "♥♦♣♠", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("hearts", "diamonds", "clubs", "spades"), strict=True))
_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


class Card(str):
    """A card is its own notation, such as "10H". Get one from `card` or `DECK`."""

    __slots__ = ("name", "picture", "rank", "red", "suit", "symbol", "value")

    rank: str
    suit: str
    value: int  # ace 1 to king 13
    red: bool
    picture: bool
    symbol: str  # "10♥"
    name: str  # "10 of hearts"

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        return card, (str(self),)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise DogfightError(
            f"A card's {name} cannot be changed, since every deck shares the same 52 cards.",
            "Use a variable, as in points = 11 if card.rank == 'A' else card.value.",
        )

    __delattr__ = __setattr__


def _make(rank: str, suit: str) -> Card:
    made = Card(rank + suit)
    attributes = {
        "rank": rank,
        "suit": suit,
        "value": RANKS.index(rank) + 1,
        "red": suit in "HD",
        "picture": rank in "JQK",
        "symbol": rank + SUIT_SYMBOLS[suit],
        "name": f"{_RANK_NAMES.get(rank, rank)} of {SUIT_NAMES[suit]}",
    }
    for name, value in attributes.items():
        str.__setattr__(made, name, value)
    return made


DECK: tuple[Card, ...] = tuple(_make(rank, suit) for rank in RANKS for suit in SUITS)
CARDS: dict[str, Card] = {made_card: made_card for made_card in DECK}


def deck() -> list[Card]:
    """A new list of the 52 cards. Each has a `rank`, `suit`, `value`, `red` and `picture`.

    Examples:
        >>> len(df.deck())
        52
        >>> df.experiment(lambda chance: chance.draw(df.deck()).rank).exact()["A"]
        Fraction(1, 13)
    """
    return list(DECK)


_BY_NAME = {each.name: each for each in DECK}
_SPELLINGS = str.maketrans("♥♦♣♠♡♢♧♤", "HDCSHDCS", " \ufe0e\ufe0f")


def card(text: object) -> Card:
    """Read one card from `text` such as "10H", "th", "10♥" or "10 of hearts".

    Raises:
        MalformedMove: If the text names no card.
    """
    if isinstance(text, str):
        found = CARDS.get(text.strip().upper().translate(_SPELLINGS).replace("T", "10"))
        if found := found or _BY_NAME.get(" ".join(text.lower().split())):
            return found
    raise MalformedMove(
        f"{quoted(text)} is not a card.", "Write the rank and then the suit, such as 6C, 10H or QD."
    )


def cards(text: str) -> list[Card]:
    """Read several cards from `text` such as "6C 2D" or "6C, 2D"."""
    return [card(word) for word in text.replace(",", " ").split()]
