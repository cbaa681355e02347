"""The flips of one pair: S5 to S7, S14 and S15."""

from functools import cache

from dogfight_nb.kit import Log

from . import lines
from .pairing import put_on_tail, set_free
from .state import FLIPPED, Chase, Plane, Sky

FLIPS_TO_SHOOT = 2


def in_fixed_order(hand: str, card_order: str) -> bool:
    """S5: the order may be fixed. S14: but a bomber, with its three cards, picks freely."""
    return card_order == "fixed" and len(hand) == 2


@cache
def playable(hand: str, flip: int, card_order: str) -> str:
    """S5: the suits that a hand can give for the first flip (0) or the second (1)."""
    if hand.count(FLIPPED) >= FLIPS_TO_SHOOT:  # S14: a bomber plays at most two
        return ""
    cards = hand[flip] if in_fixed_order(hand, card_order) else hand
    return "".join(dict.fromkeys(cards.replace(FLIPPED, "")))


@cache
def _after_flipping(suit: str, hand: str, flip: int, card_order: str) -> str:
    """S6: a card is used once a round."""
    place = flip if in_fixed_order(hand, card_order) else hand.index(suit)
    return hand[:place] + FLIPPED + hand[place + 1 :]


def suits_of(sky: Sky, chase: Chase, plane: Plane) -> str:
    """Give the suits that a plane could flip at this point of a chase."""
    return playable(plane.hand, len(chase.answers), sky.options.card_order)


def pursuers(sky: Sky, chase: Chase) -> list[Plane]:
    """List the plane on the tail, and then its free helpers. S6: a bomber chases only a bomber."""
    tailed, pursuer = sky.pair(chase)
    team = [pursuer]
    for plane in sky.sides[1 - chase.seat].planes:
        if plane.role == "free" and (tailed.bomber or not plane.bomber):
            team.append(plane)
    return team


def pursuers_around(sky: Sky, seat: int, plane: Plane) -> list[Plane]:
    """List the pursuers in a plane's chase. For a free plane, that is the first it can join."""
    if plane.role == "tailed":
        return pursuers(sky, Chase(seat, plane.number, plane.foe))
    leaders = [plane] if plane.role == "tailing" else sky.sides[seat].planes
    for leader in leaders:
        if leader.role == "tailing":
            team = pursuers(sky, Chase(1 - seat, leader.foe, leader.number))
            if plane in team:
                return team
    return []


def first_to_match(sky: Sky, chase: Chase, among: list[Plane]) -> Plane | None:
    """Find the first of some planes that can match the latest flip."""
    for plane in among:
        if chase.flips[-1] in suits_of(sky, chase, plane):
            return plane
    return None


def flip(sky: Sky, chase: Chase, suit: str, log: Log) -> None:
    """S5: the tailed plane flips a card."""
    tailed = sky.plane(chase.seat, chase.tailed)
    tailed.hand = _after_flipping(suit, tailed.hand, len(chase.flips), sky.options.card_order)
    chase.flips += suit
    log.add(lines.FLIP, seat=chase.seat, plane=tailed.number, suit=suit)


def answer(sky: Sky, chase: Chase, plane: Plane, suit: str, log: Log) -> bool:
    """S5: having seen the flip, the pursuing side flips a card. True for a match."""
    if plane.number != chase.pursuer:
        _take_over(sky, chase, plane, log)
    plane.hand = _after_flipping(suit, plane.hand, len(chase.answers), sky.options.card_order)
    chase.answers += suit
    matched = suit == chase.flips[-1]
    line = lines.FOLLOWED if matched else lines.STRAYED
    log.add(line, seat=1 - chase.seat, plane=plane.number, suit=suit)
    return matched


def _take_over(sky: Sky, chase: Chase, helper: Plane, log: Log) -> None:
    """S6: a free plane that answers takes over the chase, and the one it replaces is free."""
    tailed, replaced = sky.pair(chase)
    set_free(replaced)
    put_on_tail(helper, tailed)
    chase.pursuer = helper.number
    log.add(lines.TOOK_OVER, seat=1 - chase.seat, plane=helper.number, was=replaced.number)


def shake_off(sky: Sky, chase: Chase, log: Log) -> None:
    """S7: the roles swap. S15: but a bomber never tails a fighter, so both go free."""
    tailed, pursuer = sky.pair(chase)
    if tailed.bomber and not pursuer.bomber:
        set_free(tailed)
        set_free(pursuer)
        log.add(lines.ESCAPED, seat=chase.seat, plane=tailed.number, foe=pursuer.number)
    else:
        put_on_tail(tailed, pursuer)
        log.add(lines.SWAPPED, seat=chase.seat, plane=tailed.number, foe=pursuer.number)
