"""The position of a game of Dogfight Squadron."""

from dataclasses import dataclass, field
from typing import Literal

from dogfight_nb.kit import Card, State

from .options import CAMPAIGN_TARGETS, Force, SquadronOptions, by_value, worth

Role = Literal["free", "tailing", "tailed", "down"]
Phase = Literal["buy", "wave", "pounce", "cards", "evade", "flip", "follow", "bomb"]

FLIPPED = "-"
UNSEEN = "?"
CROWD = 8  # with more planes than this, a board shows a chase only from its first match
THRONG = 16  # and with more than this, only the cuts


@dataclass(slots=True)
class Plane:
    number: int
    bomber: bool = False
    role: Role = "free"
    foe: int = 0  # the number of the plane that it tails or is tailed by
    cards: str = ""  # this round's suits. In solitaire Blue's are UNSEEN until they are turned
    hand: str = ""  # the same, with FLIPPED in place of each card that has been used
    last: str = ""  # last round's suits
    face_up: bool = False  # S19
    place: int = 0  # S21: how many cards were dealt before its own

    @property
    def hand_size(self) -> int:
        """S3: a fighter holds two cards. S14: a bomber holds three."""
        return 3 if self.bomber else 2

    def clear_cards(self) -> None:
        """Take back this round's cards."""
        self.cards = self.hand = ""
        self.face_up = False

    def set_card(self, place: int, suit: str) -> None:
        """Say which suit one of its unflipped cards is."""
        self.cards = self.cards[:place] + suit + self.cards[place + 1 :]
        self.hand = self.hand[:place] + suit + self.hand[place + 1 :]


def muster(force: Force) -> list[Plane]:
    """Make a force's planes, numbered from 1 with the fighters first."""
    return [Plane(number, number > force.fighters) for number in range(1, sum(force) + 1)]


@dataclass(frozen=True)
class Report:
    """One side's line of the score sheet for one wave."""

    sent: Force
    named: str
    destroyed: str
    kills: int

    @property
    def failed(self) -> bool:
        return len(self.destroyed) < len(self.named)


@dataclass(slots=True)
class Side:
    planes: list[Plane] = field(default_factory=list)  # by number; fallen ones stay
    waiting: list[int] = field(default_factory=list)  # to be given cards, and then to be chased
    due: int = 0  # S11: fighters that join next round
    kills: int = 0
    targets: str = ""  # its own that still stand
    aims: str = ""  # the enemy's that its bombers may attack
    destroyed: str = ""  # the enemy's that they have destroyed in this battle
    bombs: int = 0  # bombers yet to attack
    reserve: Force | None = None  # the air force at home; None until it is bought
    sent: Force | None = None
    named: str | None = None
    sheet: tuple[Report, ...] = ()

    def flying(self) -> list[Plane]:
        return [plane for plane in self.planes if plane.role != "down"]

    def free(self, bombers: bool) -> list[Plane]:
        return [plane for plane in self.planes if plane.role == "free" and plane.bomber is bombers]

    def force(self) -> Force:
        """Count the fighters and bombers that are in the air."""
        flying = self.flying()
        bombers = sum(plane.bomber for plane in flying)
        return Force(len(flying) - bombers, bombers)

    def points(self) -> int:
        return worth(self.destroyed) + sum(worth(report.destroyed) for report in self.sheet)


@dataclass(slots=True)
class Chase:
    """The pair being resolved."""

    seat: int  # whose plane is tailed
    tailed: int
    pursuer: int
    flips: str = ""
    answers: str = ""


@dataclass(slots=True, kw_only=True)
class Sky(State):
    options: SquadronOptions
    sides: tuple[Side, Side]
    phase: Phase = "cards"
    round: int = 0
    first: int = 0  # S4: who resolves its tailed planes first this round
    chase: Chase | None = None
    decks: list[list[Card]] = field(default_factory=list)  # S19: Blue's unturned cards, unordered

    def plane(self, seat: int, number: int) -> Plane:
        return self.sides[seat].planes[number - 1]

    def pair(self, chase: Chase) -> tuple[Plane, Plane]:
        """Give the tailed plane and its pursuer."""
        ahead, behind = self.sides[chase.seat], self.sides[1 - chase.seat]
        return ahead.planes[chase.tailed - 1], behind.planes[chase.pursuer - 1]

    def automatic(self, seat: int) -> bool:
        """S20: in solitaire Blue never chooses."""
        return seat == 1 and self.options.mode == "solitaire"


def set_up(options: SquadronOptions) -> Sky:
    if options.mode == "campaign":
        sides = Side(targets=CAMPAIGN_TARGETS), Side(targets=CAMPAIGN_TARGETS)
        return Sky(options=options, sides=sides, phase="buy")
    targets = by_value(options.targets)
    red, blue = (
        Side(muster(options.force(seat)), targets=targets, aims=targets) for seat in (0, 1)
    )
    return Sky(options=options, sides=(red, blue))
