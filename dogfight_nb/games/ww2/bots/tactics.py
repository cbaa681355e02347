"""How the computer plays WW2 Dogfight. It never swaps its own crews, as that changes nothing."""

from dogfight_nb.games.ww2.rules.strikes import best_strikes
from dogfight_nb.kit import Chance, Seat, best_by

from .evaluation import chance_after


def rookie(me: Seat, luck: Chance) -> str:
    """Picks any target, and seats its cards as well as it can against that one."""
    strikes = best_strikes(me.guess(luck))
    return luck.choose(strikes).move if strikes else me.legal_actions[0]


def veteran(me: Seat, luck: Chance) -> str:
    """Takes a kill whenever there is one, but any kill."""
    strikes = best_strikes(me.guess(luck))
    return best_by(strikes, lambda s: sum(s.hits), luck).move if strikes else me.legal_actions[0]


def ace(me: Seat, luck: Chance) -> str:
    """Takes the kill that leaves it the best chance of winning the battle."""
    battle = me.guess(luck)
    kills = [strike for strike in best_strikes(battle) if strike.kills]
    if len(kills) < 2:
        return kills[0].move if kills else veteran(me, luck)
    return best_by(kills, lambda strike: round(chance_after(battle, strike), 9), luck).move
