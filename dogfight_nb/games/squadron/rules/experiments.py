"""Questions about Dogfight Squadron, answered by running its rules."""

import re
from functools import lru_cache
from typing import Annotated, Any

from dogfight_nb.kit import (
    DECK,
    NO_LOG,
    SUITS,
    Card,
    Chance,
    Experiment,
    Number,
    OneOf,
    TextInput,
    card,
    cards,
)

from . import chasing, cutting, moves, solitaire
from .lines import symbols
from .options import (
    MOST_NAMED,
    CardOrder,
    Penalty,
    SquadronOptions,
    by_value,
    read_targets,
    worth,
)
from .state import Chase, Plane, Side, Sky

SHOT, SHAKEN_OFF = CHASE_ENDS = ("shot", "shaken off")
DESTROYED, MISSED = BOMB_ENDS = ("destroyed", "missed")
SYMBOLS = tuple(symbols(SUITS))


_OPTIONS = {order: SquadronOptions(card_order=order) for order in ("any", "fixed")}


def _duel(card_order: str, tailed: str, hands: tuple[str, ...]) -> tuple[Sky, Chase]:
    """Blue 1 on the tail of Red 1, and a free Blue plane for each further hand."""
    blue = [Plane(n, len(hand) == 3, hand=hand, face_up=n > 1) for n, hand in enumerate(hands, 1)]
    blue[0].role, blue[0].foe = "tailing", 1
    red = Plane(1, any(plane.bomber for plane in blue), "tailed", 1, hand=tailed)
    return Sky(options=_OPTIONS[card_order], sides=(Side([red]), Side(blue))), Chase(0, 1, 1)


@lru_cache(maxsize=2**14)
def gets_shot(
    flips: str, hands: tuple[str, ...], card_order: str = "any", blind: bool = False
) -> bool:
    """Whether pursuers with these hands match the flips that are still to come, one or two.

    They match whenever they can. With `blind`, the first cannot look at its own cards (S20).
    """
    done = "H" * (chasing.FLIPS_TO_SHOOT - len(flips))
    sky, chase = _duel(card_order, done + flips, hands)
    chase.flips = chase.answers = done
    for suit in flips:
        chasing.flip(sky, chase, suit, NO_LOG)
        if blind:
            reply = solitaire.reply(sky, chase, _NO_CHANCE)
            if not (isinstance(reply, moves.Follow) and reply.suit == suit):
                return False
            plane: Plane | None = sky.plane(1, reply.plane)
        else:
            plane = chasing.first_to_match(sky, chase, chasing.pursuers(sky, chase))
        if not plane:
            return False
        chasing.answer(sky, chase, plane, suit, NO_LOG)
    return True


_NO_CHANCE: Any = None  # Every card in `gets_shot` is known already.


def _read_hands(value: Any) -> tuple[str, ...]:
    words = value.replace(",", " ").split() if isinstance(value, str) else value
    hands = tuple(moves.read_suits("".join(word)) for word in words)
    if not 0 < len(hands) <= 30 or not all(re.fullmatch("[HDCS]{2,3}", hand) for hand in hands):
        raise ValueError
    return hands


def chase(
    chance: Chance,
    hands: Annotated[
        tuple[str, ...],
        TextInput("Suits of the pursuer, then of free planes", _read_hands, "hands such as HD, CS"),
    ] = ("HD",),
    card_order: CardOrder = "any",
) -> str:
    flips = (chance.choose(SYMBOLS, why=f"the {each} flip") for each in ("first", "second"))
    suits = moves.read_suits("".join(flips))
    return SHOT if gets_shot(suits, hands, card_order) else SHAKEN_OFF


HABITS = {
    "random suits": moves.hands(2, True),
    "ten pairs evenly": moves.hands(2, False),
    "two different suits": tuple(each for each in moves.hands(2, True) if each[0] != each[1]),
    "doubles": tuple(suit * 2 for suit in SUITS),
}
_SHOWN = {habit: tuple(map(symbols, hands)) for habit, hands in HABITS.items()}


def two_suits(
    chance: Chance,
    pursuer: Annotated[str, OneOf("The pursuer picks", tuple(HABITS))] = "random suits",
    tailed: Annotated[str, OneOf("The tailed plane picks", tuple(HABITS))] = "random suits",
    card_order: CardOrder = "any",
) -> str:
    hand = moves.read_suits(chance.choose(_SHOWN[pursuer], why="the pursuer's suits"))
    flips = moves.read_suits(chance.choose(_SHOWN[tailed], why="the tailed plane's suits"))
    return SHOT if gets_shot(flips, (hand,), card_order) else SHAKEN_OFF


def _read_without(value: Any) -> tuple[Card, ...]:
    missing = tuple(cards(value) if isinstance(value, str) else map(card, value))
    if len({*missing}) < len(missing) or len(missing) > len(DECK) - 2:
        raise ValueError
    return missing


Without = Annotated[
    tuple[Card, ...],
    TextInput("Cards taken out", _read_without, "up to 50 different cards, such as KH, KS"),
]


def cut(chance: Chance, without: Without = ()) -> str:
    deck = [each for each in DECK if each not in without] if without else DECK
    return cutting.shoot(*_duel("any", "", ("",)), chance, NO_LOG, deck)


def _is_picture(drawn: Card) -> str:
    return "picture" if drawn.picture else "no picture"


def picture(chance: Chance, without: Without = ()) -> str:
    deck = [each for each in DECK if each not in without]
    drawn = [chance.draw(deck, f"the {who}'s card", _is_picture) for who in ("shooter", "target")]
    return "a picture" if any(each.picture for each in drawn) else "no picture"


def bombing(chance: Chance) -> str:
    sky = Sky(options=_OPTIONS["any"], sides=(Side(aims="K", bombs=1), Side(targets="K")))
    return DESTROYED if cutting.bomb(sky, 0, "K", chance, NO_LOG) else MISSED


def _read_named(value: object) -> str:
    if len(named := read_targets(value)) > MOST_NAMED:
        raise ValueError
    return by_value(named)


def raid(
    chance: Chance,
    targets: Annotated[
        str, TextInput("Targets named", _read_named, "up to four of J, Q and K, such as KQ")
    ] = "K",
    bombers: Annotated[int, Number("Bombers that get through", 0, 60)] = 3,
    penalty: Penalty = 5,
) -> int:
    standing, at = targets, chance.loop()
    for bomber in range(1, bombers + 1):
        if not standing:
            break
        at((bomber, standing))
        if chance.choose(BOMBING.exact(), why=f"bomber {bomber}") == DESTROYED:
            standing = standing[1:]
    return worth(targets) - worth(standing) - (penalty if standing else 0)


CHASE = Experiment(
    chase,
    "squadron.chase",
    "Does the pursuer get a shot?",
    CHASE_ENDS,
    "The tailed plane's two suits are random. The pursuer matches whenever it can.",
)
TWO_SUITS = Experiment(
    two_suits,
    "squadron.suits",
    "One against one, how often do both choose the same two suits?",
    CHASE_ENDS,
    "Each side picks by its habit. The pursuer matches whenever it can.",
)
CUT = Experiment(
    cut,
    "squadron.cut",
    "What comes of one shot?",
    tuple(cutting.RESULTS.values()),
    "Both cards come from one freshly shuffled deck.",
)
PICTURE = Experiment(
    picture,
    "squadron.picture",
    "Is there at least one picture card in a cut?",
    ("a picture", "no picture"),
    "Both cards come from one freshly shuffled deck.",
)
BOMBING = Experiment(
    bombing,
    "squadron.bombing",
    "Does one bomber destroy its target?",
    BOMB_ENDS,
    "Both cards come from the 36 number cards of one deck.",
)
RAID = Experiment(
    raid,
    "squadron.raid",
    "What does this list of targets score, after any penalty?",
    assumption="That many bombers get through, and each attacks the most valuable target left. "
    "Nobody wins the war.",
)
EXPERIMENTS = (CHASE, TWO_SUITS, CUT, PICTURE, BOMBING, RAID)


@lru_cache(maxsize=2048)
def raid_on(targets: str, bombers: int, penalty: int) -> Experiment:
    """Kept, so that its exact answer is worked out once."""
    return RAID.with_params(targets=targets, bombers=bombers, penalty=penalty)
