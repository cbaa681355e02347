"""The options of Dogfight Squadron."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from dogfight_nb import BadOption
from dogfight_nb.kit import Number, OneOf, OptionKind, Options, TextInput, whole_number

SIDES = ("Red", "Blue")
POINTS = {"K": 3, "Q": 2, "J": 1}  # S17
CAMPAIGN_TARGETS = "KKQQQJJJJJ"  # S22
MOST_NAMED = 4  # S23
MOST_DEALT_TO = 12  # S21
ROUNDS_BEFORE_BOMBING = 3


class Force(NamedTuple):
    fighters: int
    bombers: int

    def plus(self, other: "Force") -> "Force":
        return Force(self.fighters + other.fighters, self.bombers + other.bombers)

    def minus(self, other: "Force") -> "Force":
        return Force(self.fighters - other.fighters, self.bombers - other.bombers)


@dataclass(frozen=True)
class PerSide(OptionKind):
    """One number for both sides, or a pair."""

    high: int

    @property
    def allowed(self) -> str:
        return f"a whole number up to {self.high}, or a pair for Red and Blue such as (3, 2)"

    def read(self, value: Any) -> int | tuple[int, int]:
        if isinstance(value, tuple | list):
            red, blue = value
            return whole_number(red, 0, self.high), whole_number(blue, 0, self.high)
        return whole_number(value, 0, self.high)

    def from_text(self, text: str) -> Any:
        pair = re.fullmatch(r"\(?(\d{1,9})[\s,v]+(\d{1,9})\)?", text)
        return (int(pair[1]), int(pair[2])) if pair else super().from_text(text)


def by_value(targets: str) -> str:
    """Targets with the most valuable first."""
    return "".join(rank * targets.count(rank) for rank in POINTS)


def read_targets(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError
    ranks = re.sub(r"[\s,]", "", value.upper())
    if not re.fullmatch(r"[JQK]{0,10}", ranks):
        raise ValueError
    return ranks


def worth(targets: str) -> int:
    return sum(POINTS[rank] for rank in targets)


def _pair(value: int | tuple[int, int]) -> tuple[int, int]:
    return value if isinstance(value, tuple) else (value, value)


CardOrder = Annotated[str, OneOf("Order of flipping", ("any", "fixed"))]
Penalty = Annotated[int, Number("Campaign: penalty", 0, 20)]


@dataclass(frozen=True)
class SquadronOptions(Options):
    mode: Annotated[str, OneOf("Mode", ("battle", "solitaire", "campaign"))] = "battle"
    planes: Annotated[int | tuple[int, int], PerSide("Battle: fighters", 30)] = 2
    bombers: Annotated[int | tuple[int, int], PerSide("Battle: bombers", 10)] = 0
    targets: Annotated[
        str,
        TextInput("Battle: ground targets", read_targets, "up to ten of J, Q and K, such as JJQK"),
    ] = ""
    card_order: CardOrder = "any"
    rounds: Annotated[int, Number("Battle: rounds (0 for the usual)", 0, 999)] = 0
    kills: Annotated[int, Number("Battle: kills (0 for no limit)", 0, 99)] = 0
    budget: Annotated[int, Number("Campaign: budget", 1, 60)] = 25
    fighter_cost: Annotated[int, Number("Campaign: fighter cost", 1, 20)] = 1
    bomber_cost: Annotated[int, Number("Campaign: bomber cost", 1, 20)] = 3
    penalty: Penalty = 5
    wave_size: Annotated[int, Number("Planes in a wave (0 for any)", 0, 60)] = 0
    wave_rounds: Annotated[int, Number("Rounds in a wave (0 for any)", 0, 999)] = 0

    def force(self, seat: int) -> Force:
        """What a side starts a single battle with. S21: in solitaire Blue has one more."""
        fighters = _pair(self.planes)[seat]
        bombers = _pair(self.bombers)[seat]
        if seat and self.mode == "solitaire" and not isinstance(self.planes, tuple):
            fighters = min(fighters + 1, MOST_DEALT_TO - bombers)
        return Force(fighters, bombers)

    def cost(self, fighters: int, bombers: int) -> int:
        return fighters * self.fighter_cost + bombers * self.bomber_cost

    @property
    def last_round(self) -> int:
        """The round after which a fight stops, or 0."""
        if self.mode == "campaign":
            return self.wave_rounds
        return self.rounds or (ROUNDS_BEFORE_BOMBING if self.targets else 0)

    def check(self) -> None:
        if self.mode == "campaign":
            if self.budget < (cheapest := min(self.fighter_cost, self.bomber_cost)):
                raise BadOption(f"That budget buys no plane. Give a budget of {cheapest} or more.")
            return
        for seat, side in enumerate(SIDES):
            if not any(self.force(seat)):
                raise BadOption(f"{side} has no plane. Give it 1 to 30 planes, or some bombers.")
        if self.mode == "solitaire" and sum(self.force(1)) > MOST_DEALT_TO:
            raise BadOption(
                f"In solitaire Blue starts with at most {MOST_DEALT_TO} planes, bombers included "
                "(S21). Give it fewer."
            )
