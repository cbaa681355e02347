"""Small positions on which the lab plays out one trial of an experiment, with the real rules."""

from collections.abc import Sequence

from dogfight_nb.kit import Card, Chance
from dogfight_nb.kit.teaching import Replay

from . import chasing, cutting
from .options import SquadronOptions
from .state import FLIPPED, Chase, Plane, Side, Sky


def _duel(card_order: str, tailed: str, hands: Sequence[str]) -> tuple[Sky, Chase]:
    """Put Red 1 on the tail of Blue 1, with a free Red plane for each further hand."""
    reds = [
        Plane(number, bomber=len(hand) == 3, cards=hand, hand=hand, face_up=True)
        for number, hand in enumerate(hands, 1)
    ]
    reds[0].role = "tailing"
    reds[0].foe = 1
    is_bomber = any(plane.bomber for plane in reds)  # S6: a bomber chases only a bomber
    if is_bomber:
        tailed += tailed[-1]
    blue = Plane(1, is_bomber, "tailed", foe=1, cards=tailed, hand=tailed)
    chase = Chase(seat=1, tailed=1, pursuer=1)
    options = SquadronOptions(card_order=card_order)
    sides = Side(reds), Side([blue])
    return Sky(options=options, sides=sides, phase="flip", round=1, chase=chase), chase


def chase(log: Replay, flips: str, hands: Sequence[str], card_order: str) -> bool:
    """Show pursuers with these hands trying to match two flips. Return whether they do."""
    sky, pair = _duel(card_order, flips, hands)
    log.show(sky, "Red is on Blue's tail, and must match both flips.")
    for suit in flips:
        chasing.flip(sky, pair, suit, log)
        team = chasing.pursuers(sky, pair)
        if not (plane := chasing.first_to_match(sky, pair, team)):
            if suits := chasing.suits_of(sky, pair, team[0]):
                chasing.answer(sky, pair, team[0], suits[0], log)
            chasing.shake_off(sky, pair, log)
            return False
        chasing.answer(sky, pair, plane, suit, log)
    return True


def shot(chance: Chance, log: Replay, deck: Sequence[Card]) -> str:
    """Show the cut that follows two matches, and return its result."""
    sky, pair = _duel("any", "HD", ["HD"])
    pair.flips = pair.answers = "HD"
    for plane in sky.pair(pair):
        plane.hand = FLIPPED * 2
    log.show(sky, "Red has matched both flips, and fires. Each side cuts a card.")
    return cutting.shoot(sky, pair, chance, log, deck)


def bombing_run(targets: str, bombers: int) -> Sky:
    """Set up Red's bombers over Blue's targets."""
    planes = [Plane(number, bomber=True) for number in range(1, bombers + 1)]
    red = Side(planes, targets=targets, aims=targets, bombs=bombers)
    sides = red, Side(targets=targets)
    return Sky(options=SquadronOptions(targets=targets), sides=sides, phase="bomb", round=1)
