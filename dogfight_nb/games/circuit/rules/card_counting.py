"""What a pilot can work out about the other's hand."""

from fractions import Fraction
from math import lcm
from typing import NamedTuple

from dogfight_nb.kit import Card, Chance

from . import rules
from .state import FLYING_CARDS, Race


class Unseen(NamedTuple):
    """Cards that a seat cannot place one by one, and how many of them the other pilot owns."""

    cards: list[Card]
    theirs: int


def surely_held(race: Race, seat: int) -> list[Card]:
    """List the cards that the other pilot must be holding.

    At a reshuffle every other card has been seen, which gives the other's hand away.
    """
    kept = race.kept[1 - seat] or ()
    discards = race.pilots[1 - seat].discards
    return [card for card in FLYING_CARDS if card in kept and card not in discards]


def unseen(race: Race, seat: int) -> list[Unseen]:
    """Group the cards that the seat cannot place: by colour, until the first reshuffle (C2)."""
    me, other = race.pilots[seat], race.pilots[1 - seat]
    placed = {*race.hands[seat], *me.discards, *other.discards, *surely_held(race, seat)}
    if race.kept[seat] is not None:
        placed.update(race.piles[seat])  # It was a discard pile, face up.
        rest = [card for card in FLYING_CARDS if card not in placed]
        return [Unseen(rest, len(rest))]
    return [
        Unseen(
            [card for card in FLYING_CARDS if card.red == red and card not in placed],
            rules.share(1 - seat, red) - sum(card.red == red for card in other.discards),
        )
        for red in (True, False)
    ]


def off_the_table(race: Race, seat: int) -> dict[Card, int]:
    """Give equal weights to the cards that are neither in the seat's hand nor face up."""
    shown = {*race.hands[seat], *race.pilots[0].discards, *race.pilots[1].discards}
    return {card: 1 for card in FLYING_CARDS if card not in shown}


def remembered(race: Race, seat: int) -> dict[Card, int]:
    """Weigh each card by its chance of being in the other's hand."""
    sure = surely_held(race, seat)
    groups = unseen(race, seat)
    drawn = len(race.hands[1 - seat]) - len(sure)
    owned = sum(group.theirs for group in groups)
    chances = dict.fromkeys(sure, Fraction(1))
    for cards, theirs in groups:
        if theirs and drawn:
            chances |= dict.fromkeys(cards, Fraction(theirs * drawn, len(cards) * owned))
    scale = lcm(*(chance.denominator for chance in chances.values()))
    return {card: int(chance * scale) for card, chance in chances.items()}


def replies(race: Race, seat: int) -> dict[Card, int]:
    """Weigh the cards that the other pilot may play, for the odds, the board and the coach."""
    weights = remembered(race, seat) if race.options.remember else off_the_table(race, seat)
    allowed = rules.playable(list(weights), race.pilots[1 - seat].last)
    return {card: weights[card] for card in allowed}


def redeal(race: Race, seat: int, chance: Chance) -> None:
    """Deal the unseen cards afresh, in a way that fits all that the seat has seen."""
    other = 1 - seat
    sure = surely_held(race, seat)
    groups = unseen(race, seat)
    size = len(race.hands[other])
    last = race.pilots[other].last
    has_stalled = race.outcome is not None and not rules.playable(race.hands[other], last)
    while True:
        mine, theirs = [], []
        for cards, owned in groups:
            rest = cards[:]
            theirs += [chance.draw(rest) for _ in range(owned)]
            mine += rest
        hand = sure + [chance.draw(theirs) for _ in range(size - len(sure))]
        # Everyone sees whether a pilot with a full hand has stalled, so the guess must agree.
        would_stall = not rules.playable(hand, last)
        if size < race.options.hand or would_stall == has_stalled:
            break
    race.hands[other] = hand
    race.piles[other] = theirs
    if race.kept[seat] is None:
        race.piles[seat] = mine
    else:  # The seat knows these cards, but their order would tell it more.
        race.piles[seat].sort()
        race.kept[other] = tuple(sorted(race.kept[other] or ()))
