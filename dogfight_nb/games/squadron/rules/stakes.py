"""What rides on each choice, from what the seat can know.

Experiments are remembered, since a board asks for the same few on every click.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dogfight_nb.kit import NO_LOG, SUITS, Chance, Experiment, Move, counted

from . import chasing
from .experiments import (
    BOMBING,
    CHASE,
    CHASE_ENDS,
    CUT,
    DESTROYED,
    SHAKEN_OFF,
    SHOT,
    SYMBOLS,
    gets_shot,
    raid_on,
)
from .moves import Bomb, Break, Cards, Evade, Flip, Follow, Name, Pounce, Send, read_suits
from .moves import hands as every_hand
from .options import SIDES
from .state import FLIPPED, UNSEEN, Plane, Sky
from .view import hand_as_seen

# To a tailed plane the enemy's suits are of three kinds, and these letters stand in for them.
_KINDS = {"your first suit": "H", "your second suit": "D", "another suit": "S"}
_MOST_COUNTED = 10  # face-down cards; past this, counting the deck down takes too long
_HANDS = tuple(first + second for first in "SHD" for second in "SHD")


class _Unseen(NamedTuple):
    """Where the enemy's hidden suits come from."""

    weights: tuple[int, ...]  # of each suit, or of each kind of suit
    dealt: bool  # True if they come from a deck, so that each draw leaves one fewer

    def draw(self, chance: Chance, names: tuple[str, ...], why: str) -> tuple[str, "_Unseen"]:
        """Draw one of `names`, and give it with the source of the next draw."""
        left = {name: weight for name, weight in zip(names, self.weights, strict=True) if weight}
        name = chance.choose(left, why=why)
        if not self.dealt:
            return name, self
        left[name] -= 1
        return name, _Unseen(tuple(left.get(suit, 0) for suit in names), True)


_EVEN = _Unseen((1, 1, 1, 1), False)


def _unseen(sky: Sky) -> _Unseen:
    """Count the suits left in Blue's deck. With no deck, or several, all are equally likely."""
    if len(sky.decks) != 1:
        return _EVEN
    left = Counter(card.suit for card in sky.decks[0])
    return _Unseen(tuple(left[suit] for suit in SUITS), True)


def _assuming(unseen: _Unseen, enemy: str, then: str) -> str:
    if unseen.dealt:
        return f"{enemy}'s face-down cards come from the rest of its deck, and {then}."
    return f"{enemy}'s hidden suits are random, and {then}."


def stake(sky: Sky, seat: int, move: Move) -> Experiment | None:
    """Return the experiment that settles a move, or None if nothing rides on it."""
    sent = sky.sides[seat].sent
    chase = sky.chase
    match move:
        case Cards(number, suits):
            return _cards(sky.copy(), seat, number, suits)
        case Evade(number):
            plane = sky.plane(seat, number)
            return _tailed(sky, seat, plane, intended_flips(plane))
        case Flip(suit) if chase:
            plane = sky.plane(seat, chase.tailed)
            return _tailed(sky, seat, plane, suit if chase.flips else intended_flips(plane, suit))
        case Follow(number, suit):
            return _follow(sky.copy(), seat, number, suit)
        case Break():
            return LOST
        case Bomb():
            return BOMBING
        case Name(targets) if sent:
            return raid_on(targets, sent.bombers, sky.options.penalty)
        case Send(_, bombers) if bombers:
            return _hits(bombers)
        case Pounce(fighters) if fighters:
            return _shots(fighters, sky.options.card_order)
    return None


def intended_flips(plane: Plane, first: str = "") -> str:
    """Give the two cards that a tailed plane will flip. A bomber prefers a double: it is safer."""
    if not first:
        first = max(plane.hand, key=plane.hand.count) if plane.bomber else plane.hand[0]
    rest = plane.hand.replace(first, "", 1)
    return first + (first if first in rest else rest[0])


def _cards(sky: Sky, seat: int, number: int, suits: str) -> Experiment | None:
    plane = sky.plane(seat, number)
    plane.hand = suits
    if plane.role == "tailed":
        return _tailed(sky, seat, plane, intended_flips(plane))
    team = chasing.pursuers_around(sky, seat, plane)
    return _tailing(sky, seat, team, chasing.FLIPS_TO_SHOOT) if team else None


def shots_by_guess(sky: Sky, seat: int, move: Cards) -> dict[str, bool] | None:
    """Say, for each two suits that the enemy plane may hold, whether these cards lead to a shot.

    Returns:
        The 16 answers, or None if the chase depends on more hidden cards than those two.
    """
    plane = sky.plane(seat, move.plane)
    team = chasing.pursuers_around(sky, seat, plane)
    order = sky.options.card_order
    guesses = every_hand(2, ordered=True)
    if not team:
        return None
    if plane.role != "tailed":
        held = tuple(move.suits if member is plane else _usable(member) for member in team)
        return {flips: gets_shot(flips, held, order) for flips in guesses}
    if len(team) > 1 or team[0].bomber:
        return None
    flips = intended_flips(replace(plane, hand=move.suits))
    return {hand: gets_shot(flips, (hand,), order, sky.automatic(1 - seat)) for hand in guesses}


def _usable(plane: Plane) -> str:
    """Give a plane's hand. One that has no cards yet counts as having used them all."""
    return plane.hand or FLIPPED * plane.hand_size


def _follow(sky: Sky, seat: int, number: int, suit: str) -> Experiment:
    assert sky.chase
    if not chasing.answer(sky, sky.chase, sky.plane(seat, number), suit, NO_LOG):
        return LOST
    flips = chasing.FLIPS_TO_SHOOT - len(sky.chase.answers)
    return _tailing(sky, seat, chasing.pursuers(sky, sky.chase), flips) if flips else CUT


def _tailing(sky: Sky, seat: int, team: list[Plane], flips: int) -> Experiment:
    hands = tuple(map(_usable, team))
    return _pursuit(hands, flips, sky.options.card_order, _unseen(sky), SIDES[1 - seat])


@lru_cache(maxsize=1024)
def _pursuit(
    hands: tuple[str, ...], flips: int, card_order: str, unseen: _Unseen, enemy: str
) -> Experiment:
    def pursue(chance: Chance) -> str:
        suits = ""
        source = unseen
        for _ in range(flips):
            symbol, source = source.draw(chance, SYMBOLS, f"{enemy}'s flip")
            suits += read_suits(symbol)
        return SHOT if gets_shot(suits, hands, card_order) else SHAKEN_OFF

    assumption = _assuming(unseen, enemy, "you match with the cards chosen so far whenever you can")
    return Experiment(pursue, "squadron.pursuit", "Do you get a shot?", CHASE_ENDS, assumption)


def _tailed(sky: Sky, seat: int, plane: Plane, flips: str) -> Experiment:
    """Ask whether a tailed plane is shot at if it makes these flips.

    Suits are renamed by kind, so that choices which differ only in name share one answer.
    """
    kinds = dict.fromkeys(SUITS, "S") | dict(zip(dict.fromkeys(flips), "HD", strict=False))
    rename = str.maketrans(kinds)
    team = chasing.pursuers_around(sky, seat, plane)
    # Before the flips, whether the enemy has chosen yet makes no difference.
    seen = (hand_as_seen(member) or UNSEEN * member.hand_size for member in team)
    hands = tuple(hand.translate(rename) for hand in seen)
    blind = sky.automatic(1 - seat) and not team[0].face_up
    if sky.automatic(1 - seat) and sky.phase != "cards":  # S20: only face-up cards can help
        hands = (hands[0], *(hand for hand in hands[1:] if UNSEEN not in hand))
    unseen = _unseen(sky) if "".join(hands).count(UNSEEN) <= _MOST_COUNTED else _EVEN
    by_kind = Counter[str]()
    for suit, weight in zip(SUITS, unseen.weights, strict=True):
        by_kind[kinds[suit]] += weight
    weights = tuple(by_kind[kind] for kind in _KINDS.values())
    source = _Unseen(weights, unseen.dealt)
    card_order = sky.options.card_order
    return _evasion(flips.translate(rename), hands, card_order, blind, source, SIDES[1 - seat])


@lru_cache(maxsize=4096)
def _simplest(flips: str, helpers: tuple[str, ...], card_order: str) -> tuple[str, ...]:
    """Replace several helpers' hands by one fighter's that helps just as much, if there is one."""

    def help_given(hands: tuple[str, ...]) -> list[bool]:
        return [gets_shot(flips, (pursuer, *hands), card_order) for pursuer in _HANDS]

    wanted = help_given(helpers)
    return next(((hand,) for hand in _HANDS if help_given((hand,)) == wanted), helpers)


@lru_cache(maxsize=1024)
def _evasion(
    flips: str, hands: tuple[str, ...], card_order: str, blind: bool, unseen: _Unseen, enemy: str
) -> Experiment:
    def turn_up(chance: Chance, hand: str, source: _Unseen, why: str) -> tuple[str, _Unseen]:
        while UNSEEN in hand:
            kind, source = source.draw(chance, tuple(_KINDS), why)
            hand = hand.replace(UNSEEN, _KINDS[kind], 1)
        return hand, source

    def evade(chance: Chance) -> str:
        # Free planes are looked at one by one. Many ways to hold their cards come to the same.
        helpers: tuple[str, ...] = ()
        source = unseen
        at = chance.loop()
        for index, hidden in enumerate(hands[1:]):
            at((index, helpers, source))
            hand, source = turn_up(chance, hidden, source, "a free plane's card")
            if gets_shot(flips, ("SS", *helpers, hand), card_order):
                return SHOT
            helpers = _simplest(flips, (*helpers, hand), card_order)
        hand, source = turn_up(chance, hands[0], source, "the pursuer's card")
        return SHOT if gets_shot(flips, (hand, *helpers), card_order, blind) else SHAKEN_OFF

    then = "it follows as S20 says" if blind else "it matches whenever it can"
    assumption = _assuming(unseen, enemy, then)
    return Experiment(evade, "squadron.evasion", "Are you shot at?", CHASE_ENDS, assumption)


def _count(trial: Experiment, success: str, times: int, who: str) -> Callable[[Chance], int]:
    """Make a rule that repeats a trial, and counts its successes."""

    def count(chance: Chance) -> int:
        successes = 0
        at = chance.loop()
        for number in range(1, times + 1):
            at((number, successes))
            successes += chance.choose(trial.exact(), why=f"{who} {number}") == success
        return successes

    return count


@lru_cache(maxsize=64)
def _hits(bombers: int) -> Experiment:
    return Experiment(
        _count(BOMBING, DESTROYED, bombers, "bomber"),
        "squadron.bombers",
        f"How many of {counted(bombers, 'bomber')} will hit?",
        assumption="Every bomber gets through, and finds a target.",
    )


@lru_cache(maxsize=64)
def _shots(fighters: int, card_order: str) -> Experiment:
    return Experiment(
        _count(CHASE.with_params(card_order=card_order), SHOT, fighters, "fighter"),
        "squadron.fighters",
        f"How many of {counted(fighters, 'fighter')} will fire?",
        assumption="Each holds two different suits and gets no help, and the bombers flip at "
        "random.",
    )


LOST = replace(
    CHASE,
    rule=lambda chance: SHAKEN_OFF,
    name="squadron.pursuit",
    replay=None,
    assumption="Without a match, the chase is lost.",
)
