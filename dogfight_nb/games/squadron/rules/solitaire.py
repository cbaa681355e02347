"""How Blue flies by itself: S19 to S21.

A face-down card is drawn only when it is turned. The chances are the same, there is nothing to
leak, and at a real table nobody has to look at it early.
"""

from operator import attrgetter

from dogfight_nb.engine.events import Log
from dogfight_nb.probability.cards import DECK
from dogfight_nb.probability.chance import Chance

from . import chasing, lines
from .state import FLIPPED, UNSEEN, Chase, Plane, Sky

_SUIT = attrgetter("suit")


def deal(sky: Sky, log: Log) -> None:
    """S19: from a deck shuffled each round. S21: a deck that runs out is followed by another."""
    dealt = 0
    for plane in sky.sides[1].flying():
        plane.cards = plane.hand = UNSEEN * plane.hand_size
        plane.place = dealt
        dealt += plane.hand_size
    sky.decks = [list(DECK) for _ in range(0, dealt, len(DECK))]
    log.add(lines.DEALT)


def _turn(sky: Sky, plane: Plane, index: int, chance: Chance) -> str:
    if plane.hand[index] == UNSEEN:
        deck = sky.decks[(plane.place + index) // len(DECK)]
        suit = chance.draw(deck, f"card {index + 1} of Blue {plane.number}", _SUIT).suit
        plane.cards = plane.cards[:index] + suit + plane.cards[index + 1 :]
        plane.hand = plane.hand[:index] + suit + plane.hand[index + 1 :]
    return plane.hand[index]


def turn_up(sky: Sky, chance: Chance, log: Log) -> None:
    """S19: once the player has chosen, the cards of Blue's free planes are turned up."""
    for plane in sky.sides[1].planes:
        if plane.role == "free":
            for index in range(plane.hand_size):
                _turn(sky, plane, index, chance)
            plane.face_up = True
            log.add(lines.TURNED_UP, seat=1, plane=plane.number, suits=plane.cards)


def next_card(sky: Sky, plane: Plane, flip: int, chance: Chance) -> str | None:
    """S20: the suit of the plane's next card, or None if it has none to play."""
    if not chasing.playable(plane.hand, flip, sky.options.card_order):
        return None
    in_turn = sky.options.card_order == "fixed" and not plane.bomber
    index = flip if in_turn else len(plane.hand) - len(plane.hand.lstrip(FLIPPED))
    return _turn(sky, plane, index, chance)


def face_up_match(sky: Sky, chase: Chase) -> Plane | None:
    """S20: a face-up card that matches is used before a face-down one is risked."""
    return chasing.matcher(sky, chase, [p for p in chasing.pursuers(sky, chase) if p.face_up])


def reply(sky: Sky, chase: Chase, chance: Chance) -> tuple[Plane, str | None]:
    """S20: the plane and suit that Blue follows with."""
    if plane := face_up_match(sky, chase):
        return plane, chase.flips[-1]
    plane = sky.plane(1, chase.pursuer)
    return plane, next_card(sky, plane, len(chase.answers), chance)
