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

CARELESS = 0.2  # how often the rookie plays any card at all
IMAGINED_HANDS = 16  # that the ace deals to the other pilot
PREDICTABLE = 0.3  # how often the ace expects the other to play like the veteran
REHEARSALS = 100  # times that the ace plays the round over in its head


def rookie(me: Seat, rng: Chance) -> str:
    """Plays for the best odds this round, wasting its red cards. Now and then it is careless."""
    if rng.toss(CARELESS):
        return rng.choose(me.legal_actions)
    return _by_the_odds(me.guess(), me.number, rng, red_card=0)


def veteran(me: Seat, rng: Chance) -> str:
    """Plays for the best odds, but saves a red card unless it gives a good shot."""
    return _by_the_odds(me.guess(), me.number, rng, RED_CARD)


def ace(me: Seat, rng: Chance) -> str:
    """Counts the cards, and draws its own from a mix that is hard to beat even if it is known."""
    race = me.guess()
    other = 1 - me.number
    rivals = []
    for _ in range(IMAGINED_HANDS):
        guess = me.guess(rng)
        allowed = rules.playable(guess.hands[other], guess.pilots[other].last)
        rivals.append(Rival(allowed, _by_the_odds(guess, other, rng, RED_CARD)))
    chances = payoffs(race, me.number, card_counting.remembered(race, me.number))
    return rng.choose(best_mix(chances, rivals))


def _by_the_odds(race: Race, seat: int, rng: Chance, red_card: float) -> Card:
    """Pick the card with the best net damage against any card that is not in view."""
    track = race.options.track
    me = race.pilots[seat]
    other = race.pilots[1 - seat]
    enemy = Spread(track, other.space, other.last, card_counting.off_the_table(race, seat))

    def appeal(card: Card) -> float:
        return enemy.net_damage(landing(track, me.space, me.last, card)) - red_card * card.red

    return best_by(rules.playable(race.hands[seat], me.last), appeal, rng)


class Rival(NamedTuple):
    """The other pilot with one imagined hand: the cards allowed, and the one that habit plays."""

    cards: Sequence[Card]
    habit: Card


def best_mix(chances: Payoffs, rivals: Sequence[Rival]) -> Counter[Card]:
    """Find how often to play each card, by the method called fictitious play.

    The round is rehearsed many times. Each time, each side gives its best answer to all that the
    other has done so far. The counts of the cards played close in on a mix that has no good answer.
    """
    # A card's total is what it would have won so far. A reply's is what it would have given away.
    card_totals = dict.fromkeys(chances, 0.0)
    reply_totals = {reply: 0.0 for rival in rivals for reply in rival.cards}
    against_habit = {
        card: fsum(row[rival.habit] for rival in rivals) for card, row in chances.items()
    }
    answers = [rival.habit for rival in rivals]
    played: list[Card] = []
    for _ in range(REHEARSALS):
        for card, row in chances.items():
            against_answers = fsum(map(row.__getitem__, answers))
            card_totals[card] += PREDICTABLE * against_habit[card]
            card_totals[card] += (1 - PREDICTABLE) * against_answers
        best = max(card_totals, key=card_totals.__getitem__)
        played.append(best)
        for reply in reply_totals:
            reply_totals[reply] += chances[best][reply]
        answers = [min(rival.cards, key=reply_totals.__getitem__) for rival in rivals]
    return Counter(played[REHEARSALS // 10 :])  # The first few are only the mix settling down.
