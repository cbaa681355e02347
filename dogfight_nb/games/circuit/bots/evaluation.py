"""Estimates of the chance of winning, for the ace and the coach."""

from collections.abc import Iterable
from functools import cache
from math import exp, fsum, log

from dogfight_nb.games.circuit.rules import card_counting, rules
from dogfight_nb.games.circuit.rules.state import Race
from dogfight_nb.kit import Card

from .landings import damage, landing, shares

CLOSE_RANGE = 0.56  # the share of hits that do 2 damage
RED_CARD = 0.25  # the damage that a red card is worth later, which playing it now gives up
# The same for the coach's chart, as `benchmarks/calibration.py --fit` finds it from results.
AMMUNITION = 0.13

# For each of a pilot's cards, and each card that the other may play, the chance of winning.
Payoffs = dict[Card, dict[Card, float]]


@cache
def race_chance(can_take: int, must_deal: int) -> float:
    """Give the chance of winning on damage alone, if each hit is as likely to go either way."""
    if can_take <= 0 or must_deal <= 0:
        return float(can_take > 0)
    chance = 0.0
    for hit, share in ((1, 1 - CLOSE_RANGE), (2, CLOSE_RANGE)):
        if_dealt = race_chance(can_take, must_deal - hit)
        if_taken = race_chance(can_take - hit, must_deal)
        chance += share * (if_dealt + if_taken) / 2
    return chance


def _margins(race: Race, seat: int) -> tuple[int, int]:
    """Give the damage that would lose the game for this seat, and the damage that would win it."""
    limit = race.options.damage_limit
    return limit - race.pilots[seat].damage, limit - race.pilots[1 - seat].damage


@cache
def _per_point(can_take: int, must_deal: int) -> float:
    """Give what one point of damage is worth to the chance of winning."""
    return (race_chance(can_take, must_deal - 1) - race_chance(can_take - 1, must_deal)) / 2


def chance_of(race: Race) -> float:
    """Estimate seat 0's chance at the start of a round, from the damage and the red cards left.

    Both pilots can work those out, so the estimate is the same from either seat.
    """
    reds = [sum(card.red for card in race.hands[seat] + race.piles[seat]) for seat in (0, 1)]
    margins = _margins(race, 0)
    even = race_chance(*margins)
    edge = AMMUNITION * (reds[0] - reds[1]) * _per_point(*margins)
    # The edge is added to the log-odds, so that the result stays between 0 and 1.
    log_odds = log(even / (1 - even)) + edge / (even * (1 - even))
    return 1 / (1 + exp(-log_odds))


def _without(hand: list[Card], played: Card) -> list[Card]:
    return [card for card in hand if card != played]


def stall_chance(race: Race, seat: int, card: Card) -> float:
    """Give the chance of holding no higher card after playing this one and drawing (C10)."""
    pile = race.piles[seat]
    reshuffle_comes = not pile  # It wipes the history (C9).
    if reshuffle_comes or rules.playable(_without(race.hands[seat], card), card):
        return 0.0
    draws = dict.fromkeys(pile, 1.0)
    if race.kept[seat] is None:  # Until the first reshuffle, a pilot does not know its own pile.
        draws = {
            unseen: 1 - group.theirs / len(group.cards)
            for group in card_counting.unseen(race, seat)
            for unseen in group.cards
        }
    safe = rules.playable(list(draws), card)
    return fsum(share for drawn, share in shares(draws).items() if drawn not in safe)


def payoffs(race: Race, seat: int, held: Iterable[Card]) -> Payoffs:
    """Estimate the chance of winning after each pair of cards, from what the seat knows.

    It counts this round's damage, the red cards spent, and the risk of a stall.

    Args:
        race: The position.
        seat: The pilot whose chances these are.
        held: The cards that the other pilot may hold.
    """
    track = race.options.track
    me = race.pilots[seat]
    other = race.pilots[1 - seat]
    can_take, must_deal = _margins(race, seat)
    replies = rules.playable(list(held), other.last)

    def against_each_reply(card: Card) -> dict[Card, float]:
        mine = landing(track, me.space, me.last, card)
        flies_on = 1 - stall_chance(race, seat, card)
        chances = {}
        for reply in replies:
            dealt, taken = damage(track, mine, landing(track, other.space, other.last, reply))
            left = can_take - taken, must_deal - dealt
            chances[reply] = race_chance(*left)
            if min(left) > 0:
                edge = RED_CARD * (reply.red - card.red)
                chances[reply] = flies_on * (chances[reply] + edge * _per_point(*left))
        return chances

    return {card: against_each_reply(card) for card in rules.playable(race.hands[seat], me.last)}
