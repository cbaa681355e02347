"""The two cuts: a shot, S8 to S12, and a bomb, S18."""

from collections.abc import Sequence

from dogfight_nb.kit import DECK, Card, Chance, Line, Log

from . import lines
from .options import SIDES
from .pairing import set_free
from .state import Chase, Plane, Side, Sky

NUMBER_CARDS = tuple(card for card in DECK if 2 <= card.value <= 10)
TARGET_DOWN, MISS, SHOOTER_DOWN, BOTH_DOWN = "target down", "miss", "shooter down", "both down"
RESULTS = {  # by whether the target falls, and whether the shooter does
    (True, False): TARGET_DOWN,
    (False, False): MISS,
    (False, True): SHOOTER_DOWN,
    (True, True): BOTH_DOWN,
}
_CUT = tuple(f"{side}'s cut" for side in SIDES)
_BOMB_CUT = tuple(f"{side}'s cut (put pictures and aces aside)" for side in SIDES)


def kind(card: Card) -> str:
    """Name all that matters about a card in a cut: its rank, or that it is a picture."""
    return "picture" if card.picture else card.rank


def falls(shooter: Card, target: Card) -> tuple[bool, bool]:
    """Say whether the target falls, and whether the shooter does, for these two cards."""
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
    target, shooter = sky.pair(chase)
    seat = 1 - chase.seat
    pile = list(deck)
    who = {"seat": seat, "plane": shooter.number, "foe": target.number}
    first = chance.draw(pile, _CUT[seat], kind)
    log.add(lines.FIRED, card=first, **who)
    cards = first, chance.draw(pile, _CUT[1 - seat], kind)
    target_falls, shooter_falls = falls(*cards)
    result = RESULTS[target_falls, shooter_falls]
    log.add(_line(cards, target_falls, shooter_falls), cards=cards, result=result, **who)
    for owner, card in zip((seat, 1 - seat), cards, strict=True):
        if card.rank == "A":  # S11: an ace brings a new fighter next round
            sky.sides[owner].due += 1
            log.add(lines.ACE, seat=owner)
    if result != MISS:  # S12: after a miss the pursuer stays on the tail. A survivor is free.
        set_free(shooter)
        set_free(target)
    if target_falls:
        _shoot_down(target, by=sky.sides[seat])
    if shooter_falls:
        _shoot_down(shooter, by=sky.sides[1 - seat])
    return result


def _shoot_down(plane: Plane, by: Side) -> None:
    """S13: every plane that falls is a kill for the other side."""
    plane.role = "down"
    by.kills += 1


def bomb(sky: Sky, seat: int, target: str, chance: Chance, log: Log) -> bool:
    """S18: the higher card destroys the target. Pictures and aces are put aside."""
    pile = list(NUMBER_CARDS)
    first = chance.draw(pile, _BOMB_CUT[seat], kind)
    log.add(lines.AIMED, seat=seat, target=target, card=first)
    cards = first, chance.draw(pile, _BOMB_CUT[1 - seat], kind)
    hit = cards[0].value > cards[1].value
    sky.sides[seat].bombs -= 1
    if hit:
        destroy(sky, seat, target)
    log.add(lines.BOMBED, seat=seat, target=target, cards=cards, hit=hit)
    return hit


def destroy(sky: Sky, seat: int, target: str) -> None:
    """S17: take one of the enemy's targets off the ground, and credit it to this side."""
    side = sky.sides[seat]
    defender = sky.sides[1 - seat]
    defender.targets = defender.targets.replace(target, "", 1)
    side.aims = side.aims.replace(target, "", 1)
    side.destroyed += target
