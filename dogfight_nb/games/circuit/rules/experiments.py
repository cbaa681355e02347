"""Questions about Dogfight Circuit, answered by running its rules."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from dogfight_nb import BadOption
from dogfight_nb.kit import NO_LOG, Card, Chance, Experiment, OneOf, TextInput, card

from . import card_counting, rules
from .state import FLYING_CARDS, SIDES, Pilot, Race, Space, Track

_SPACES = (*range(12), "A", "B")


class Damage(NamedTuple):
    dealt: int
    taken: int

    def __str__(self) -> str:
        if self.dealt:
            return f"deal {self.dealt}"
        return f"take {self.taken}" if self.taken else "no damage"


class Approach(NamedTuple):
    """Where a plane is, and the last card that it played."""

    space: Space
    last: Card | None = None


@lru_cache(maxsize=2**16)
def exchange(track: int, me: Approach, other: Approach, mine: Card, theirs: Card) -> Damage:
    """The damage done in one round by a pair of cards."""
    pilots = Pilot(me.space, last=me.last), Pilot(other.space, last=other.last)
    rules.dogfight(track, pilots, (mine, theirs), NO_LOG)
    return Damage(dealt=pilots[1].damage, taken=pilots[0].damage)


def _flying_card(value: object) -> Card:
    found = card(value)
    if found not in FLYING_CARDS:
        raise ValueError
    return found


def _has(track: int, space: Space) -> bool:
    return isinstance(space, str) or space < track


def burst(
    chance: Chance,
    shooter: Annotated[Space, OneOf("Shooter's space", _SPACES)] = 0,
    target: Annotated[Space, OneOf("Target's space", _SPACES)] = 4,
    card: Annotated[
        Card, TextInput("Shooter's card", _flying_card, "a card from 2 to 8, AD or AC, such as 6H")
    ] = card("6H"),  # noqa: B008
    track: Track = 8,
) -> int:
    for space in (shooter, target):
        if not _has(track, space):
            raise BadOption(f"This track has no space {space}. Give 0 to {track - 1}, A or B.")
    reply = chance.draw([each for each in FLYING_CARDS if each != card], "the target's card")
    return exchange(track, Approach(shooter), Approach(target), card, reply).dealt


BURST = Experiment(
    burst,
    "circuit.burst",
    "How much damage does this card deal?",
    assumption="The target plays any of the other 29 cards with equal chance.",
)
EXPERIMENTS = (BURST,)

_WORST_TO_BEST = (Damage(0, 2), Damage(0, 1), Damage(0, 0), Damage(1, 0), Damage(2, 0))


def stake(race: Race, seat: int, mine: Card) -> Experiment:
    """The damage that a card deals and takes, over the cards that the other might play."""
    me, other = (Approach(p.space, p.last) for p in (race.pilots[seat], race.pilots[1 - seat]))
    remember, track = race.options.remember, race.options.track
    weight = card_counting.replies(race, seat)
    replies = list(weight)
    weights = [weight[reply] for reply in replies] if remember else None
    name, why = SIDES[1 - seat], f"{SIDES[1 - seat]}'s card"

    def one_round(chance: Chance, track: Track = track) -> Damage:
        if not (_has(track, me.space) and _has(track, other.space)):
            raise BadOption("A plane is beyond the end of that track. Choose a longer one.")
        return exchange(track, me, other, mine, chance.choose(replies, weights, why))

    assumption = (
        f"{name} plays each allowed card in proportion to its chance of being in that hand, "
        "given every card seen so far."
        if remember
        else f"{name} plays any of the {len(replies)} allowed cards that you cannot see, "
        "with equal chance."
    )
    question = f"What damage comes of playing {mine.symbol}?"
    return Experiment(one_round, "circuit.round", question, _WORST_TO_BEST, assumption)
