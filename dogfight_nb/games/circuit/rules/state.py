"""The options and position of a game of Dogfight Circuit."""

from dataclasses import dataclass, field
from typing import Annotated

from dogfight_nb.kit import (
    DECK,
    Card,
    Hidden,
    Number,
    OneOf,
    Options,
    Own,
    SimultaneousState,
    Switch,
)

SIDES = ("Richthofen", "Coppens")

# C1: A♥ and A♠ are the planes, and nines to kings only mark the track and the damage.
FLYING_CARDS = tuple(card for card in DECK if card.value <= 8 and card not in ("AH", "AS"))

Space = int | str  # an outer space's number, or "A" or "B"
Track = Annotated[int, OneOf("Spaces on the outer track", (8, 10, 12))]


@dataclass(frozen=True)
class CircuitOptions(Options):
    track: Track = 8
    damage_limit: Annotated[int, Number("Damage that loses", 1, 20)] = 7
    hand: Annotated[int, Number("Cards in hand", 2, 10)] = 6
    swap_piles: Annotated[bool, Switch("Swap piles at a reshuffle")] = True
    remember: Annotated[bool, Switch("Odds remember every card seen")] = False


@dataclass(slots=True)
class Pilot:
    """What everyone can see of one side."""

    space: Space
    damage: int = 0
    discards: list[Card] = field(default_factory=list)
    last: Card | None = None  # the card that C6 and C10 look back at


@dataclass(slots=True, kw_only=True)
class Race(SimultaneousState):
    """The position. A chosen card is in `sealed`, and stays in its hand until it is shown."""

    options: CircuitOptions
    pilots: tuple[Pilot, Pilot]
    hands: Own[list[Card]] = field(default_factory=lambda: [[], []])
    piles: Hidden[list[list[Card]]] = field(default_factory=lambda: [[], []])  # each is unordered
    # The hands as they were at the last reshuffle, or None before the first.
    kept: Own[tuple[Card, ...] | None] = field(default_factory=lambda: [None, None])
    round: int = 0
