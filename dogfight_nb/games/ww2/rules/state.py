"""The options and position of a match of WW2 Dogfight."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from dogfight_nb.kit import DECK, Card, Number, OneOf, Options, State, Switch

SIDES = ("Red", "Black")
OWN_CARDS = tuple(tuple(card for card in DECK if card.red == red) for red in (True, False))

# W1
PLANE_KINDS = {"K": "fighter", "Q": "bomber", "J": "fighter-bomber"}
PLANES = frozenset(card for card in DECK if card.picture)
ACE = 11
SKILL = {card: ACE if card.rank == "A" else card.value for card in DECK if not card.picture}
AIRMEN = tuple(sorted(SKILL, key=SKILL.__getitem__, reverse=True))  # best first
ACES = frozenset(AIRMEN[:4])

Phase = Literal["waiting", "scramble", "crews", "attacks"]
FreeSeats = Annotated[bool, Switch("Seat two cards either way round")]


@dataclass(frozen=True)
class WW2Options(Options):
    points: Annotated[int, Number("Points to win", 1, 21)] = 3
    attacks: Annotated[str, OneOf("Who attacks", ("by colour", "alternate"))] = "by colour"
    free_seats: FreeSeats = True


@dataclass(slots=True)
class Pile:
    cards: list[Card] = field(default_factory=list)  # unordered
    discards: list[Card] = field(default_factory=list)  # latest last


@dataclass(slots=True, eq=False)
class Plane:
    card: Card
    airmen: list[Card] = field(default_factory=list)  # pilot, then crew
    place: int = 0  # in its side's formation


@dataclass(slots=True, kw_only=True)
class Battle(State):
    """The battle being fought, or the last one until the next begins, and the match score."""

    options: WW2Options
    phase: Phase = "waiting"
    number: int = 0
    score: tuple[int, int] = (0, 0)
    own_decks: tuple[Pile, Pile]
    deck: Pile = field(default_factory=Pile)  # the attack deck
    planes: tuple[list[Plane], list[Plane]] = field(default_factory=lambda: ([], []))
    attacker: Card | None = None
    drawn: list[Card] = field(default_factory=list)  # the attacker's airmen
    turn: int = 0  # the side that is attacking, or is next to
    attacks: int = 0  # made in this battle

    def flying(self, seat: int) -> tuple[Card, ...]:
        return tuple([plane.card for plane in self.planes[seat]])

    def plane(self, seat: int, card: Card) -> Plane:
        for plane in self.planes[seat]:
            if plane.card is card:
                return plane
        raise LookupError(card)


def own_decks() -> tuple[Pile, Pile]:
    return Pile([*OWN_CARDS[0]], []), Pile([*OWN_CARDS[1]], [])
