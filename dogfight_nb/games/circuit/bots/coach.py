"""Hints and judgements for Dogfight Circuit."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from dogfight_nb.games.circuit.rules.game import RULES
from dogfight_nb.games.circuit.rules.state import Race
from dogfight_nb.kit import CARDS, NO_LOG, Card, Chance, Experiment, Seat
from dogfight_nb.kit.drawing import percent
from dogfight_nb.kit.teaching import Advice, Judge, Luck, PlayedMove, result_of, roughly

from .evaluation import Prospect, chance_of, margins, prospects, race_chance

# The best card cannot be played twice, so only part of its edge lasts. This share is the one that
# `benchmarks/calibration.py --fit` finds.
LASTING = 0.43


def _prospects(me: Seat) -> dict[Card, Prospect]:
    return prospects(me.guess(), me.number)


def _odds(card: Prospect) -> str:
    if not card.hit:
        risk = f"is hit {roughly(card.be_hit)} of the time" if card.be_hit else "is safe"
        return f"cannot hit and {risk}"
    risk = f"is hit {roughly(card.be_hit)}" if card.be_hit else "is safe"
    return f"hits {roughly(card.hit)} of the time and {risk}"


def _why(worth: dict[Card, Prospect], card: Card, other: Card) -> str:
    best, rival, name = worth[card], worth[other], other.symbol
    if best.hit - best.be_hit > rival.hit - rival.be_hit + 0.01:
        versus = f"while {name} {_odds(rival).replace(' of the time', '')}"
    elif rival.stall > best.stall:
        versus = f"while {name} would stall {percent(rival.stall)} of the time"
    elif other.red and not card.red:
        versus = f"and it saves {name} for a better shot"
    elif best.win > rival.win:
        versus = f"and it leaves you better placed than {name} does"
    else:
        versus = f"and {name} is just as good"
    against = "against the likely reply (the board's odds assume a random one)"
    return f"Play {card.symbol}: {against}, it {_odds(best)}, {versus}."


class CircuitCoach(Judge):
    about_luck = (
        "Luck is the cards drawn. It stays near 0 because you pick from a whole hand, which one "
        "new card hardly changes."
    )
    guesses = "cards"

    def advise(self, me: Seat) -> Advice:
        worth = _prospects(me)
        card, *others = sorted(worth, key=lambda each: (-worth[each].win, each))
        if others:
            return Advice(card, _why(worth, card, others[0]))
        return Advice(card, f"Play {card.symbol}, the only card allowed: it {_odds(worth[card])}.")

    def instead(self, me: Seat, action: str, advice: Advice) -> str:
        return _why(_prospects(me), CARDS[advice.action], CARDS[action])

    def chance(self, state: Race) -> float:
        return result_of(state.outcome) if state.outcome else chance_of(state)

    def chapter(self, state: Race) -> str | None:
        return "Round" if len(state.to_act) == 2 else None

    def worth(self, me: Seat, action: str) -> float:
        race, seat = me.guess(), me.number
        now, card = race_chance(*margins(race, seat)), prospects(race, seat)[CARDS[action]]
        return (1 - card.stall) * now + LASTING * (card.win - (1 - card.stall) * now)

    def luck(self, played: PlayedMove) -> Iterator[Luck]:
        def chance_after(draws: Chance) -> float:
            race = played.before.copy()
            RULES.apply(race, played.seat, CARDS[played.action], draws, NO_LOG)
            return self.chance(race)

        if len(played.before.to_act) == 1:
            ways = Experiment(chance_after).exact()  # One card each, so at most 169 branches.
            mean = fmean(ways.keys(), [*map(float, ways.values())])
            yield Luck("the cards drawn", self.chance(played.after), mean)

    def describe(self, actions: Sequence[str]) -> str:
        return CARDS[actions[0]].symbol


COACH = CircuitCoach()
