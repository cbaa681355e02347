"""Hints and judgements for Dogfight Circuit."""

from collections.abc import Sequence

from ...drawing.odds import percent
from ...engine.cards import CARDS, Card
from ...engine.chance import Seeded
from ...engine.game import Seat
from ..coach import Advice, Judge
from .outlook import Prospect, margins, prospects, race_chance
from .state import Race

# The best card cannot be played twice, so only part of its edge lasts. This share is fitted so
# that luck averages nothing, which benchmarks/calibration.py tests.
LASTING = 0.42


def _prospects(me: Seat) -> dict[Card, Prospect]:
    return prospects(me._guess(Seeded(0)), me.number)


class CircuitCoach(Judge):
    luck = "the cards drawn and how the secret cards met"

    def advise(self, me: Seat) -> Advice:
        worth = _prospects(me)
        card, *others = sorted(worth, key=lambda each: (-worth[each].win, each))
        best = worth[card]
        odds = f"hits about {percent(best.hit)} of the time and is hit about {percent(best.be_hit)}"
        if not best.hit and not best.be_hit:
            odds = "cannot hit or be hit this round"
        if not others:
            return Advice(card, f"Play {card.symbol}, the only card allowed: it {odds}.")
        second, rival = others[0].symbol, worth[others[0]]
        if best.hit - best.be_hit > rival.hit - rival.be_hit + 0.01:
            versus = f"against {percent(rival.hit)} and {percent(rival.be_hit)} for {second}"
        elif rival.stall > best.stall:
            versus = f"while {second} would stall {percent(rival.stall)} of the time"
        elif others[0].red and not card.red:
            versus = f"and it saves {second} for a better shot"
        elif best.win > rival.win:
            versus = f"and it does more for the damage race and the next round than {second}"
        else:
            versus = f"and {second} is just as good"
        return Advice(card, f"Play {card.symbol}: going by the cards seen, it {odds}, {versus}.")

    def chance(self, state: Race) -> float:
        return race_chance(*margins(state, 0))

    def chapter(self, state: Race) -> str | None:
        return "Round" if len(state.to_act) == 2 else None

    def worth(self, me: Seat, action: str) -> float:
        race, seat = me._guess(Seeded(0)), me.number
        now, card = race_chance(*margins(race, seat)), prospects(race, seat)[CARDS[action]]
        return (1 - card.stall) * now + LASTING * (card.win - (1 - card.stall) * now)

    def describe(self, actions: Sequence[str]) -> str:
        return CARDS[actions[0]].symbol


COACH = CircuitCoach()
