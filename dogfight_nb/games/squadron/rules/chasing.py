"""The flips of one pair: S5 to S7, S14 and S15."""

from functools import cache

from dogfight_nb.engine.events import Log

from . import lines
from .pairing import put_on_tail, set_free
from .state import FLIPPED, Chase, Plane, Side, Sky

FLIPS_TO_SHOOT = 2


@cache
def playable(hand: str, flip: int, card_order: str) -> str:
    """S5: the suits that a hand can give for the first flip (0) or the second (1).

    S14: a bomber, with its three cards, picks freely but plays at most two.
    """
    if hand.count(FLIPPED) >= FLIPS_TO_SHOOT:
        return ""
    if card_order == "fixed" and len(hand) == 2:
        hand = hand[flip]
    return "".join(dict.fromkeys(hand.replace(FLIPPED, "")))


@cache
def _without(hand: str, suit: str, flip: int, card_order: str) -> str:
    index = flip if card_order == "fixed" and len(hand) == 2 else hand.index(suit)
    return hand[:index] + FLIPPED + hand[index + 1 :]


def helpers(side: Side, quarry: Plane) -> list[Plane]:
    """S6: the free planes that could take over a chase. A bomber chases only a bomber."""
    return [p for p in side.planes if p.role == "free" and (quarry.bomber or not p.bomber)]


def pursuers(sky: Sky, chase: Chase) -> list[Plane]:
    """The plane on the tail, and then those that could take over from it."""
    side, quarry = sky.sides[1 - chase.seat], sky.sides[chase.seat].planes[chase.tailed - 1]
    return [side.planes[chase.pursuer - 1], *helpers(side, quarry)]


def flip(sky: Sky, chase: Chase, suit: str, log: Log) -> None:
    """S5: the tailed plane flips a card."""
    plane = sky.sides[chase.seat].planes[chase.tailed - 1]
    plane.hand = _without(plane.hand, suit, len(chase.flips), sky.options.card_order)
    chase.flips += suit
    log.add(lines.FLIP, seat=chase.seat, plane=chase.tailed, suit=suit)


def matcher(sky: Sky, chase: Chase, among: list[Plane]) -> Plane | None:
    """The first of these planes that can match the card just flipped."""
    flip, card_order = len(chase.answers), sky.options.card_order
    for plane in among:
        if chase.flips[flip] in playable(plane.hand, flip, card_order):
            return plane
    return None


def answer(sky: Sky, chase: Chase, plane: Plane, suit: str, log: Log) -> bool:
    """S5: the pursuer flips a card. S6: or a free plane does, and takes over. True for a match."""
    seat = 1 - chase.seat
    if plane.number != chase.pursuer:
        was, chase.pursuer = chase.pursuer, plane.number
        set_free(sky.plane(seat, was))
        put_on_tail(plane, sky.plane(chase.seat, chase.tailed))
        log.add(lines.TOOK_OVER, seat=seat, plane=plane.number, was=was)
    plane.hand = _without(plane.hand, suit, len(chase.answers), sky.options.card_order)
    chase.answers += suit
    matched = suit == chase.flips[-1]
    log.add(lines.FOLLOWED if matched else lines.STRAYED, seat=seat, plane=plane.number, suit=suit)
    return matched


def shake_off(sky: Sky, chase: Chase, log: Log) -> None:
    """S7: the roles swap. S15: but a bomber never tails a fighter, so both go free."""
    tailed = sky.sides[chase.seat].planes[chase.tailed - 1]
    pursuer = sky.sides[1 - chase.seat].planes[chase.pursuer - 1]
    line = lines.SWAPPED
    if tailed.bomber and not pursuer.bomber:
        set_free(tailed)
        set_free(pursuer)
        line = lines.ESCAPED
    else:
        put_on_tail(tailed, pursuer)
    log.add(line, seat=chase.seat, plane=chase.tailed, foe=chase.pursuer)
