"""The two cuts: a shot, S8 to S12, and a bomb, S18."""

from collections.abc import Sequence

from dogfight_nb.engine.events import Line, Log
from dogfight_nb.probability.cards import DECK, Card
from dogfight_nb.probability.chance import Chance

from . import lines
from .options import SIDES
from .pairing import set_free
from .state import Chase, Sky

NUMBER_CARDS = tuple(card for card in DECK if 2 <= card.value <= 10)
RESULTS = {
    (True, False): "target down",
    (False, False): "miss",
    (False, True): "shooter down",
    (True, True): "both down",
}
_CUT = tuple(f"{side}'s cut" for side in SIDES)
_BOMB_CUT = tuple(f"{side}'s cut (put pictures and aces aside)" for side in SIDES)


def kind(card: Card) -> str:
    """All that a cut cares about."""
    return "picture" if card.picture else card.rank


def falls(shooter: Card, target: Card) -> tuple[bool, bool]:
    """Whether the target falls, and whether the shooter does."""
    if shooter.picture or target.picture:  # S10
        return shooter.picture, target.picture
    if "A" in (shooter.rank, target.rank):  # S11: an ace has no rank
        return False, False
    return shooter.value > target.value, False  # S9


def _line(cards: tuple[Card, Card], target_falls: bool, shooter_falls: bool) -> Line:
    if shooter_falls:
        return lines.BOTH_FELL if target_falls else lines.BACKFIRED
    if target_falls:
        return lines.PICTURE_HIT if cards[0].picture else lines.HIT
    return lines.ACE_MISSED if "A" in (cards[0].rank, cards[1].rank) else lines.MISSED


def shoot(sky: Sky, chase: Chase, chance: Chance, log: Log, deck: Sequence[Card] = DECK) -> str:
    """S8: each side draws one card from one fresh deck."""
    seat, pile = 1 - chase.seat, list(deck)
    who = {"seat": seat, "plane": chase.pursuer, "foe": chase.tailed}
    first = chance.draw(pile, _CUT[seat], kind)
    log.add(lines.FIRED, card=first, **who)
    cards = first, chance.draw(pile, _CUT[chase.seat], kind)
    target_falls, shooter_falls = fallen = falls(*cards)
    log.add(_line(cards, *fallen), cards=cards, result=RESULTS[fallen], **who)
    for side, number, card, fell in (
        (seat, chase.pursuer, cards[0], shooter_falls),
        (chase.seat, chase.tailed, cards[1], target_falls),
    ):
        if card.rank == "A":  # S11
            sky.sides[side].due += 1
            log.add(lines.ACE, seat=side)
        if target_falls or shooter_falls:  # S12: the survivor is free
            set_free(sky.plane(side, number))
        if fell:
            sky.plane(side, number).role = "down"
            sky.sides[1 - side].kills += 1
    return RESULTS[fallen]


def bomb(sky: Sky, seat: int, target: str, chance: Chance, log: Log) -> bool:
    """S18: the higher card destroys the target. Pictures and aces are put aside."""
    side, defender, pile = sky.sides[seat], sky.sides[1 - seat], list(NUMBER_CARDS)
    first = chance.draw(pile, _BOMB_CUT[seat], kind)
    log.add(lines.AIMED, seat=seat, target=target, card=first)
    cards = first, chance.draw(pile, _BOMB_CUT[1 - seat], kind)
    hit = cards[0].value > cards[1].value
    side.bombs -= 1
    if hit:
        defender.targets = defender.targets.replace(target, "", 1)
        side.aims = side.aims.replace(target, "", 1)
        side.destroyed += target
    log.add(lines.BOMBED, seat=seat, target=target, cards=cards, hit=hit)
    return hit
