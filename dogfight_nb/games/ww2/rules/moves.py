"""The moves of WW2 Dogfight: "scramble", "keep", "swap QD,KH" and "attack KS 9H"."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import Annotated

from dogfight_nb import MalformedMove
from dogfight_nb.kit import DECK, Card, Move, Notation, Syntax, card, cards

from .state import AIRMEN, PLANES

_ADVICE = (
    'Write "scramble", "keep", "swap" and some planes ("swap QD,KH"), '
    'or "attack", a plane and your pilot ("attack KS 9H").'
)


def _plane(text: str) -> Card:
    if not (found := card(text)).picture:
        raise MalformedMove(f"That is not a move: {found.symbol} is no plane.", _ADVICE)
    return found


def read_airman(text: object) -> Card:
    if (found := card(text)).picture:
        raise MalformedMove(f"That is not a move: {found.symbol} is no airman.", _ADVICE)
    return found


def _in_order(planes: Iterable[str]) -> tuple[Card, ...]:
    return tuple(sorted(set(map(_plane, planes)), key=DECK.index))


class Scramble(Move):
    pass


class Keep(Move):
    pass


class Swap(Move):
    planes: Annotated[
        tuple[Card, ...], Syntax(r"[^\s,;].*", lambda text: _in_order(cards(text)), ",".join)
    ]


class Attack(Move):
    target: Annotated[Card, Syntax(r"[^\s,;]+", _plane)]
    pilot: Annotated[Card, Syntax(r"[^\s,;]+", read_airman)]


WW2Move = Scramble | Keep | Swap | Attack

NOTATION = Notation(Scramble, Keep, Swap, Attack, advice=_ADVICE)
SCRAMBLE, KEEP = Scramble(), Keep()
# By target and pilot. Made once, since listing them is much of the work of a game.
ATTACKS = {target: {pilot: Attack(target, pilot) for pilot in AIRMEN} for target in PLANES}


def seating(swapped: Iterable[str]) -> Keep | Swap:
    """The move that swaps pilot and crew in these planes."""
    return Swap(planes) if (planes := _in_order(swapped)) else KEEP


@cache
def seatings(planes: tuple[Card, ...]) -> tuple[Keep | Swap, ...]:
    sizes = range(len(planes) + 1)
    return tuple(seating(chosen) for size in sizes for chosen in combinations(planes, size))
