"""How the computer plays Dogfight Circuit."""

from typing import cast

from dogfight_nb.games.circuit.rules.experiments import Approach, exchange
from dogfight_nb.games.circuit.rules.state import FLYING_CARDS
from dogfight_nb.games.circuit.rules.view import CircuitView
from dogfight_nb.kit import CARDS, Chance, Seat, best_by

from .evaluation import prospects


def rookie(me: Seat, luck: Chance) -> str:
    """Thinks like the veteran half of the time, and otherwise plays any card."""
    return veteran(me, luck) if luck.toss() else luck.choose(me.legal_actions)


def veteran(me: Seat, luck: Chance) -> str:
    """Plays for the best expected net damage against any card outside its own hand."""
    view, track = cast(CircuitView, me.view), me.view["options"]["track"]
    mine, theirs = (
        Approach(view["spaces"][seat], CARDS.get(view["last"][seat] or ""))
        for seat in (me.number, 1 - me.number)
    )
    replies = [card for card in FLYING_CARDS if card not in view["hand"]]

    def net_damage(action: str) -> int:
        rounds = (exchange(track, mine, theirs, CARDS[action], reply) for reply in replies)
        return sum(dealt - taken for dealt, taken in rounds)

    return best_by(me.legal_actions, net_damage, luck)


def ace(me: Seat, luck: Chance) -> str:
    """Counts the cards, and plays for the best chance of winning two rounds ahead."""
    worth = prospects(me.guess(), me.number)
    return best_by(me.legal_actions, lambda action: worth[CARDS[action]].win, luck)
