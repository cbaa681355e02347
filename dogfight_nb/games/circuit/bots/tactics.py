"""How the computer plays Dogfight Circuit."""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from dogfight_nb.games.circuit.rules import card_counting, rules
from dogfight_nb.games.circuit.rules.state import Race
from dogfight_nb.kit import Card, Chance, Seat, best_by

from .evaluation import RED_CARD, Payoffs, payoffs
from .landings import Spread, landing

# How often each plays any card at all.
ROOKIE_SLIPS = 0.33
VETERAN_SLIPS = 0.08
IMAGINED_HANDS = 16  # that the ace deals to the other pilot
REHEARSALS = 80  # times that the ace plays the round over in its head


def rookie(me: Seat, rng: Chance) -> str:
    """Plays for the best odds this round, wasting its red cards. It is often careless."""
    if rng.toss(ROOKIE_SLIPS):
        return rng.choose(me.legal_actions)
    return _by_the_odds(me.guess(), me.number, rng, red_card=0)


def veteran(me: Seat, rng: Chance) -> str:
    """Plays for the best odds, but saves its red cards for good shots. It is seldom careless."""
    if rng.toss(VETERAN_SLIPS):
        return rng.choose(me.legal_actions)
    return _by_the_odds(me.guess(), me.number, rng, RED_CARD)


def ace(me: Seat, rng: Chance) -> str:
    """Counts the cards, and draws its own from a mix that is hard to beat even if it is known."""
    return rng.choose(rehearse_round(me, rng).mix)


class Rehearsal(NamedTuple):
    """What comes of playing a round over many times, against a pilot who answers well."""

    mix: Counter[Card]  # how often to play each card
    worth: dict[Card, float]  # each card's chance of winning, against that pilot's own mix


def rehearse_round(me: Seat, rng: Chance, imagined_hands: int = IMAGINED_HANDS) -> Rehearsal:
    """Rehearse this round against some hands that the other pilot may hold."""
    race = me.guess()
    hands = [_allowed(me.guess(rng), 1 - me.number) for _ in range(imagined_hands)]
    chances = payoffs(race, me.number, card_counting.remembered(race, me.number))
    return rehearse(chances, hands)


def _allowed(race: Race, seat: int) -> Sequence[Card]:
    return rules.playable(race.hands[seat], race.pilots[seat].last)


def _by_the_odds(race: Race, seat: int, rng: Chance, red_card: float) -> Card:
    """Pick the card with the best net damage against any card that is not in view."""
    track = race.options.track
    me = race.pilots[seat]
    other = race.pilots[1 - seat]
    enemy = Spread(track, other.space, other.last, card_counting.off_the_table(race, seat))

    def appeal(card: Card) -> float:
        return enemy.net_damage(landing(track, me.space, me.last, card)) - red_card * card.red

    return best_by(_allowed(race, seat), appeal, rng)


def rehearse(chances: Payoffs, hands: Sequence[Sequence[Card]]) -> Rehearsal:
    """Find how often to play each card, by the method called fictitious play.

    The round is rehearsed many times. Each time, each side gives its best answer to all that the
    other has done so far. The counts of the cards played close in on a mix that has no good answer.

    Args:
        chances: The chance of winning after each of one's own cards, against each reply.
        hands: Some equally likely hands from which the other pilot may reply.
    """
    # A card's total is what it would have won so far. A reply's is what it would have given away.
    card_totals = dict.fromkeys(chances, 0.0)
    reply_totals = {reply: 0.0 for hand in hands for reply in hand}
    played: list[Card] = []
    for _ in range(REHEARSALS):
        answers = [min(hand, key=reply_totals.__getitem__) for hand in hands]
        for card, row in chances.items():
            card_totals[card] += fsum(map(row.__getitem__, answers))
        best = max(card_totals, key=card_totals.__getitem__)
        played.append(best)
        for reply in reply_totals:
            reply_totals[reply] += chances[best][reply]
    mix = Counter(played[REHEARSALS // 10 :])  # The first few are only the mix settling down.
    rounds = REHEARSALS * len(hands)
    return Rehearsal(mix, {card: total / rounds for card, total in card_totals.items()})
