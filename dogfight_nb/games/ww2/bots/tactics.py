"""How the computer plays WW2 Dogfight. It never swaps its own crews, as that changes nothing."""

from typing import NamedTuple

from dogfight_nb.engine.game import Seat
from dogfight_nb.engine.rules import View
from dogfight_nb.games.ww2.rules import moves, rules
from dogfight_nb.kit.choosing import best
from dogfight_nb.probability.cards import CARDS, Card
from dogfight_nb.probability.chance import Chance

from . import evaluation


class Strike(NamedTuple):
    """One way to attack one plane."""

    target: Card
    airmen: tuple[Card, ...]
    against: tuple[Card, ...]

    @property
    def action(self) -> str:
        return moves.ATTACKS[self.target][self.airmen[0]]

    @property
    def hits(self) -> tuple[bool, bool]:
        return rules.hits(self.airmen, self.against)

    @property
    def kills(self) -> bool:
        return all(self.hits)


def airmen_of(plane: View) -> tuple[Card, ...]:
    return tuple([CARDS[name] for name in plane["airmen"]])


def best_strikes(view: View) -> list[Strike]:
    """The attacker's best seating against each target. Empty when no attacker is ready."""
    attacker = view["attacker"]
    if not attacker or len(attacker["airmen"]) < 2:
        return []
    seatings = rules.seatings(airmen_of(attacker), view["options"]["free_seats"])
    return [
        max(
            (Strike(CARDS[plane["card"]], tuple(seated), airmen_of(plane)) for seated in seatings),
            key=lambda strike: sum(strike.hits),
        )
        for plane in view["planes"][1 - attacker["seat"]]
    ]


def chance_after(view: View, strike: Strike) -> float:
    """The attacker's estimated chance of winning the battle once this strike is made."""
    seat, options = view["attacker"]["seat"], view["options"]
    red, black = (tuple(map(airmen_of, planes)) for planes in view["planes"])
    left = (
        evaluation.without((red, black), 1 - seat, strike.against) if strike.kills else (red, black)
    )
    chance = evaluation.red_wins(
        left, 1 - seat, options["attacks"] == "alternate", options["free_seats"]
    )
    return 1 - chance if seat else chance


def rookie(me: Seat, luck: Chance) -> str:
    """Picks any target, and seats its cards as well as it can against that one."""
    strikes = best_strikes(me.view)
    return luck.choose(strikes).action if strikes else me.legal_actions[0]


def veteran(me: Seat, luck: Chance) -> str:
    """Takes a kill whenever there is one, but any kill."""
    strikes = best_strikes(me.view)
    return best(strikes, lambda s: sum(s.hits), luck).action if strikes else me.legal_actions[0]


def ace(me: Seat, luck: Chance) -> str:
    """Takes the kill that leaves it the best chance of winning the battle."""
    view = me.view
    kills = [strike for strike in best_strikes(view) if strike.kills]
    if len(kills) < 2:
        return kills[0].action if kills else veteran(me, luck)
    return best(kills, lambda strike: round(chance_after(view, strike), 9), luck).action
