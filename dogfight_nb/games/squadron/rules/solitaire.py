"""How Blue flies by itself: S19 to S21.

A face-down card is drawn only when it is turned. The chances are the same, there is nothing to
leak, and at a real table nobody has to look at it early.
"""

from operator import attrgetter

from dogfight_nb.kit import DECK, Chance, Log, Move

from . import chasing, lines, pairing
from .moves import Bomb, Break, Evade, Flip, Follow, Pounce
from .state import FLIPPED, UNSEEN, Chase, Plane, Sky


def deal(sky: Sky, log: Log) -> None:
    """S19: from a deck shuffled each round. S21: a deck that runs out is followed by another."""
    dealt = 0
    for plane in sky.sides[1].flying():
        plane.cards = plane.hand = UNSEEN * plane.hand_size
        plane.place = dealt
        dealt += plane.hand_size
    sky.decks = [list(DECK) for _ in range(0, dealt, len(DECK))]
    sky.has_acted(1)
    log.add(lines.DEALT)


def _turn(sky: Sky, plane: Plane, index: int, chance: Chance) -> str:
    """Give the suit of one of Blue's cards, and draw it now if it is still face down."""
    if plane.hand[index] == UNSEEN:
        deck = sky.decks[(plane.place + index) // len(DECK)]
        card = chance.draw(deck, f"card {index + 1} of Blue {plane.number}", attrgetter("suit"))
        plane.set_card(index, card.suit)
    return plane.hand[index]


def turn_up(sky: Sky, chance: Chance, log: Log) -> None:
    """S19: once the player has chosen, the cards of Blue's free planes are turned up."""
    for plane in sky.sides[1].planes:
        if plane.role == "free":
            for index in range(plane.hand_size):
                _turn(sky, plane, index, chance)
            plane.face_up = True
            log.add(lines.TURNED_UP, seat=1, plane=plane.number, suits=plane.cards)


def _next_card(sky: Sky, chase: Chase, plane: Plane, chance: Chance) -> str:
    if chasing.in_fixed_order(plane.hand, sky.options.card_order):
        return _turn(sky, plane, len(chase.answers), chance)
    first_unflipped = len(plane.hand) - len(plane.hand.lstrip(FLIPPED))
    return _turn(sky, plane, first_unflipped, chance)


def reply(sky: Sky, chase: Chase, chance: Chance) -> Follow | Break:
    """S20: Blue uses a face-up card if that matches, and otherwise the pursuer's next card."""
    team = chasing.pursuers(sky, chase)
    pursuer = team[0]
    face_up = [member for member in team if member.face_up]
    if plane := chasing.first_to_match(sky, chase, face_up):
        return Follow(plane.number, chase.flips[-1])
    if chasing.suits_of(sky, chase, pursuer):
        return Follow(pursuer.number, _next_card(sky, chase, pursuer, chance))
    return Break()


def blues_move(sky: Sky, chance: Chance) -> Move:
    """S20: Blue never chooses."""
    blue = sky.sides[1]
    chase = sky.chase
    if chase and sky.phase == "flip":
        return Flip(_next_card(sky, chase, sky.plane(1, chase.tailed), chance))
    if chase:
        return reply(sky, chase, chance)
    if sky.phase == "evade":  # It takes its planes in number order,
        return Evade(blue.waiting[0])
    if sky.phase == "pounce":  # always chases a bomber,
        return Pounce(len(pairing.prey(sky, 1)))
    return Bomb(blue.aims[0])  # and bombs the most valuable target.
