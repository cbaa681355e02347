"""Small positions on which the lab plays out one trial of an experiment, with the real rules."""

from collections.abc import Sequence

from dogfight_nb.kit import Card, Chance, cards
from dogfight_nb.kit.teaching import Replay

from . import lines, rules
from .state import Battle, Pile, Plane, WW2Options, own_decks
from .strikes import Strike, best_strikes

_TARGETS = cards("QH QS")  # for each side
_ATTACKERS = cards("KH KS")


def _before_the_first_flip() -> Battle:
    return Battle(options=WW2Options(), own_decks=own_decks(), phase="scramble", number=1)


def scramble(chance: Chance, log: Replay) -> int:
    """Show a scramble, and return the planes of the side that did not reach three."""
    battle = _before_the_first_flip()
    log.show(battle, "The sides flip in turn, until one has three planes.")
    first_to_three = rules.flip_in_turn(battle, 0, chance, log)
    return len(battle.planes[1 - first_to_three])


def wait(chance: Chance, log: Replay, planes: int) -> int:
    """Show Red flipping until it has some planes, and return the number of flips."""
    battle = _before_the_first_flip()
    log.show(battle, "Red flips its cards one at a time.")
    flips = 1
    while rules.flip(battle.own_decks[0], battle.planes[0], 0, chance, log) < planes:
        flips += 1
    return flips


def attack(
    chance: Chance,
    log: Replay,
    deck: Pile,
    crew: Sequence[Card],
    free_seats: bool = True,
    caption: str = "An attacker closes in. It needs to beat both cards.",
) -> Strike:
    """Show one attack, with airmen from `deck`, on a plane with this `crew`."""
    defender = 0 if crew[0].red else 1
    seat = 1 - defender
    target = Plane(_TARGETS[defender], list(crew), place=1)
    battle = Battle(
        options=WW2Options(free_seats=free_seats),
        phase="attacks",
        number=1,
        own_decks=(Pile(), Pile()),
        deck=deck,
        attacker=_ATTACKERS[seat],
        turn=seat,
    )
    battle.planes[defender].append(target)
    log.show(battle, caption)
    whys = "the first card", "the second card"
    rules.draw_airmen(battle.drawn, deck, lines.RESHUFFLED, whys, chance, log)
    first, second = battle.drawn
    log.add(lines.ARMED, seat=seat, plane=battle.attacker, first=first, second=second)
    (best,) = best_strikes(battle)
    rules.fire(battle, seat, target, best.airmen[0], log)
    return best
