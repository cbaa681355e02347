"""The moves of Dogfight Squadron, and how they are written."""

from itertools import combinations_with_replacement, product
from typing import Annotated

from dogfight_nb.kit import SUITS, Move, Notation, Syntax

from .options import by_value

_LETTERS = str.maketrans("♥♦♣♠♡♢♧♤", SUITS * 2, "\ufe0e\ufe0f")
_SUIT = "[HDCS♥♦♣♠♡♢♧♤][\ufe0e\ufe0f]?"  # Phones add a mark that asks for the emoji.


def read_suits(text: str) -> str:
    return text.upper().translate(_LETTERS)


Suit = Annotated[str, Syntax(_SUIT, read_suits)]
Suits = Annotated[str, Syntax(f"(?:{_SUIT}){{1,9}}", read_suits)]
Target = Annotated[str, Syntax("[JQK]", str.upper)]
Targets = Annotated[
    str, Syntax("none|[JQK]{1,10}", lambda text: by_value(text.upper()), lambda t: t or "none")
]


class Pounce(Move):  # S16: that many spare fighters tail bombers
    fighters: int


class Cards(Move, secret=True):  # S3
    plane: int
    suits: Suits


class Evade(Move):  # S4: this tailed plane goes next
    plane: int


class Flip(Move):  # S5
    suit: Suit


class Follow(Move):  # S5, S6: the answer to a flip
    plane: int
    suit: Suit


class Break(Move):
    """S7: a pursuer with no card left gives up."""


class Bomb(Move):  # S17
    target: Target


class Buy(Move, secret=True):  # S22
    fighters: int
    bombers: int


class Send(Move, secret=True):  # S23
    fighters: int
    bombers: int


class Name(Move, secret=True, continues_turn=True):  # S23
    targets: Targets


NOTATION = Notation(
    *(Cards, Evade, Flip, Follow, Break, Pounce, Bomb, Buy, Send, Name),
    advice="Write one such as cards 1 HD, evade 2, flip H, follow 1 H, pounce 1, bomb K, "
    "buy 16 3, send 4 2, name KQ or name none.",
)


def in_suit_order(suits: str) -> str:
    return "".join(sorted(suits, key=SUITS.index))


def hands(size: int, ordered: bool) -> tuple[str, ...]:
    """Every choice of suits. Where their order cannot matter, each is listed once."""
    picks = product(SUITS, repeat=size) if ordered else combinations_with_replacement(SUITS, size)
    return tuple("".join(pick) for pick in picks)
