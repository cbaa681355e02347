"""Hints and judgements for Dogfight Circuit.

The coach expects the same replies as the odds on the board, so every chance of a hit that it gives
is one that the player has seen.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import fsum
from typing import NamedTuple

from dogfight_nb.games.circuit.rules import card_counting
from dogfight_nb.games.circuit.rules.game import RULES
from dogfight_nb.games.circuit.rules.state import Race
from dogfight_nb.kit import CARDS, NO_LOG, Card, Chance, Experiment, Seat, Seeded
from dogfight_nb.kit.drawing import percent
from dogfight_nb.kit.teaching import Advice, Judge, Luck, PlayedMove, result_of

from .evaluation import chance_of, payoffs, stall_chance
from .landings import shares
from .tactics import rehearse_round

_IMAGINED_HANDS = 48  # more than the ace deals, so that a verdict depends little on the sample


class _Shot(NamedTuple):
    """The board's odds for one card."""

    hit: Fraction
    be_hit: Fraction
    dealt: Fraction  # on average
    taken: Fraction

    def __str__(self) -> str:
        attack = f"hits with chance {self.hit}" if self.hit else "cannot hit"
        return f"{attack} and " + (
            f"is hit with chance {self.be_hit}" if self.be_hit else "is safe"
        )


def _shot(me: Seat, card: Card) -> _Shot:
    odds = me.odds(card)
    assert odds
    return _Shot(
        odds.probability(lambda damage: damage.dealt > 0),
        odds.probability(lambda damage: damage.taken > 0),
        Fraction(odds.map(lambda damage: damage.dealt).mean()),
        Fraction(odds.map(lambda damage: damage.taken).mean()),
    )


def _ratings(me: Seat) -> dict[Card, float]:
    """Rate each allowed card by the chance of winning after it, over the board's replies."""
    race = me.guess()
    count = card_counting.remembered if race.options.remember else card_counting.off_the_table
    replies = shares(card_counting.replies(race, me.number))
    return {
        card: fsum(share * chances[reply] for reply, share in replies.items())
        for card, chances in payoffs(race, me.number, count(race, me.number)).items()
    }


def _why(me: Seat, card: Card, rival: Card) -> str:
    """Say why one card is rated above another, by the plainest difference between them."""
    best = _shot(me, card)
    other = _shot(me, rival)
    race = me.guess()
    stall = stall_chance(race, me.number, rival)
    ratings = _ratings(me)
    if ratings[card] == ratings[rival]:
        versus = f"and {rival.symbol} is just as good"
    elif stall > stall_chance(race, me.number, card):
        versus = f"while {rival.symbol} would stall {percent(stall)} of the time"
    elif best.hit - best.be_hit > other.hit - other.be_hit:
        versus = f"while {rival.symbol} {other}"
    elif rival.red and not card.red:
        versus = f"and it saves {rival.symbol} for a better shot"
    elif best.dealt - best.taken > other.dealt - other.taken:
        versus = f"and on average it comes off better in damage than {rival.symbol}"
    else:
        versus = f"and with the damage as it stands that is worth more than {rival.symbol}"
    return f"Play {card.symbol}: it {best}, {versus}."


class CircuitCoach(Judge):
    """Advises the card with the best chance of winning, given the odds on the board."""

    about_luck = (
        "Luck is the cards drawn, which count here only when they decide a stall: "
        "one new card hardly changes a whole hand."
    )
    guesses = "cards"

    def advise(self, me: Seat) -> Advice:
        ratings = _ratings(me)
        card, *others = sorted(ratings, key=lambda card: (-ratings[card], card))
        if others:
            return Advice(card, _why(me, card, others[0]))
        return Advice(card, f"Play {card.symbol}, the only card allowed: it {_shot(me, card)}.")

    def instead(self, me: Seat, played: Sequence[str], best: Sequence[str]) -> str:
        return _why(me, CARDS[best[0]], CARDS[played[0]])

    def win_chance(self, state: Race) -> float:
        return result_of(state.outcome) if state.outcome else chance_of(state)

    def chapter(self, state: Race) -> str | None:
        return "Round" if len(state.to_act) == 2 else None

    def worth(self, me: Seat, action: str) -> float:
        """The best card keeps the chance that the round began with. Any other may give some away.

        A card with worse odds can be a sound surprise for a pilot who expects the obvious one. So
        it is charged only for what it loses both on the board's odds and against such a pilot.
        """
        race = me.guess()
        now = 1 - chance_of(race) if me.number else chance_of(race)
        ratings = _ratings(me)
        card = CARDS[action]
        gap = max(ratings.values()) - ratings[card]
        if gap:
            # The same hands are imagined, whichever pilot happened to choose first.
            me_first = me.imagine(seed=0, sealed=False).seat(me.number)
            rehearsed = rehearse_round(me_first, Seeded(0), _IMAGINED_HANDS).worth
            gap = min(gap, max(rehearsed.values()) - rehearsed[card])
        return max(0.0, now - gap)

    def luck(self, played: PlayedMove) -> Iterator[Luck]:
        def chance_after(draws: Chance) -> float:
            race = played.before.copy()
            RULES.apply(race, played.seat, CARDS[played.action], draws, NO_LOG)
            return self.win_chance(race)

        if len(played.before.to_act) == 1:
            ways = Experiment(chance_after).exact()  # One card each, so at most 169 branches.
            mean = fsum(chance * share for chance, share in ways.items())
            yield Luck("the cards drawn", self.win_chance(played.after), mean)

    def describe(self, actions: Sequence[str]) -> str:
        return CARDS[actions[0]].symbol


COACH = CircuitCoach()
