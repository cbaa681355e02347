"""The moves of WW2 Dogfight as text: "scramble", "keep", "swap QD,KH" and "attack KS 9H"."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

from dogfight_nb.common.errors import MalformedMove, quoted
from dogfight_nb.probability.cards import DECK, Card, cards

from .state import AIRMEN

SCRAMBLE, KEEP = "scramble", "keep"

# ATTACKS[target][pilot]
ATTACKS = {
    target: {pilot: f"attack {target} {pilot}" for pilot in AIRMEN}
    for target in DECK
    if target.picture
}
TARGET_AND_PILOT = {
    action: (target, pilot) for target in ATTACKS for pilot, action in ATTACKS[target].items()
}


def seating(swapped: Iterable[str]) -> str:
    """The move that swaps pilot and crew in these planes."""
    planes = sorted(set(swapped), key=DECK.index)
    return f"swap {','.join(planes)}" if planes else KEEP


@cache
def seatings(planes: tuple[Card, ...]) -> tuple[str, ...]:
    sizes = range(len(planes) + 1)
    return tuple(seating(chosen) for size in sizes for chosen in combinations(planes, size))


@cache
def swapped_by(action: str) -> tuple[Card, ...]:
    return tuple(cards(action.partition(" ")[2]))


def read(text: str) -> str:
    verb, *rest = text.lower().split(maxsplit=1) or [""]
    if verb in (SCRAMBLE, KEEP) and not rest:
        return verb
    named = cards(rest[0]) if rest and verb in ("swap", "attack") else []
    if verb == "swap" and named and all(card.picture for card in named):
        return seating(named)
    if verb == "attack" and [card.picture for card in named] == [True, False]:
        return ATTACKS[named[0]][named[1]]
    raise MalformedMove(
        f'{quoted(text)} is not a move. Write "scramble", "keep", "swap" and some planes '
        '("swap QD,KH"), or "attack", a plane and your pilot ("attack KS 9H").'
    )
