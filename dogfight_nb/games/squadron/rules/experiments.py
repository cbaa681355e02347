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
    Recorded,
    TextInput,
    card,
    cards,
)
from dogfight_nb.kit.teaching import Replay

from . import chasing, cutting, moves, replays, solitaire
from .lines import TARGET_NAMES, symbols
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
_NO_CHANCE = Recorded(())  # for `gets_shot`, where every card is known already


def _duel(card_order: str, tailed: str, hands: tuple[str, ...]) -> tuple[Sky, Chase]:
    """Put Blue 1 on the tail of Red 1, with a free Blue plane for each further hand."""
    blue = [
        Plane(number, bomber=len(hand) == 3, hand=hand, face_up=number > 1)
        for number, hand in enumerate(hands, 1)
    ]
    blue[0].role = "tailing"
    blue[0].foe = 1
    red = Plane(1, bomber=any(plane.bomber for plane in blue), role="tailed", foe=1, hand=tailed)
    return Sky(options=_OPTIONS[card_order], sides=(Side([red]), Side(blue))), Chase(0, 1, 1)


@lru_cache(maxsize=2**14)
def gets_shot(
    flips: str, hands: tuple[str, ...], card_order: str = "any", blind: bool = False
) -> bool:
    """Say whether pursuers with these hands match the one or two flips that are still to come.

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


def _read_hands(value: Any) -> tuple[str, ...]:
    words = value.replace(",", " ").split() if isinstance(value, str) else value
    hands = tuple(moves.read_suits("".join(word)) for word in words)
    if not 0 < len(hands) <= 30 or not all(re.fullmatch("[HDCS]{2,3}", hand) for hand in hands):
        raise ValueError
    return hands


def _random_flips(chance: Chance) -> str:
    flips = (chance.choose(SYMBOLS, why=f"the {order} flip") for order in ("first", "second"))
    return moves.read_suits("".join(flips))


def chase(
    chance: Chance,
    hands: Annotated[
        tuple[str, ...],
        TextInput("Suits of the pursuer, then of free planes", _read_hands, "hands such as HD, CS"),
    ] = ("HD",),
    card_order: CardOrder = "any",
) -> str:
    """Chase a plane that flips two random suits."""
    return SHOT if gets_shot(_random_flips(chance), hands, card_order) else SHAKEN_OFF


HABITS = {
    "random suits": moves.hands(2, True),
    "ten pairs evenly": moves.hands(2, False),
    "two different suits": tuple(hand for hand in moves.hands(2, True) if hand[0] != hand[1]),
    "doubles": tuple(suit * 2 for suit in SUITS),
}
_SHOWN = {habit: tuple(map(symbols, hands)) for habit, hands in HABITS.items()}


def _by_habit(chance: Chance, pursuer: str, tailed: str) -> tuple[str, str]:
    hand = chance.choose(_SHOWN[pursuer], why="the pursuer's suits")
    flips = chance.choose(_SHOWN[tailed], why="the tailed plane's suits")
    return moves.read_suits(hand), moves.read_suits(flips)


def two_suits(
    chance: Chance,
    pursuer: Annotated[str, OneOf("The pursuer picks", tuple(HABITS))] = "random suits",
    tailed: Annotated[str, OneOf("The tailed plane picks", tuple(HABITS))] = "random suits",
    card_order: CardOrder = "any",
) -> str:
    """Fly one against one, with each side picking its suits by a habit."""
    hand, flips = _by_habit(chance, pursuer, tailed)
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


def _deck_less(without: tuple[Card, ...]) -> list[Card]:
    return [kept for kept in DECK if kept not in without]


def cut(chance: Chance, without: Without = ()) -> str:
    """Fire one shot."""
    return cutting.shoot(*_duel("any", "", ("",)), chance, NO_LOG, _deck_less(without))


def _is_picture(drawn: Card) -> str:
    return "picture" if drawn.picture else "no picture"


def picture(chance: Chance, without: Without = ()) -> str:
    """Cut two cards, and look for a picture."""
    deck = _deck_less(without)
    drawn = [chance.draw(deck, f"the {who}'s card", _is_picture) for who in ("shooter", "target")]
    return "a picture" if any(cut_card.picture for cut_card in drawn) else "no picture"


def bombing(chance: Chance) -> str:
    """Drop one bomb."""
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
    """Send bombers at a list of targets, and return the score after any penalty."""
    standing = targets
    at = chance.loop()
    for bomber in range(1, bombers + 1):
        if not standing:
            break
        at((bomber, standing))
        if chance.choose(BOMBING.exact(), why=f"bomber {bomber}") == DESTROYED:
            standing = standing[1:]
    return _raid_score(targets, standing, penalty)


def _raid_score(targets: str, standing: str, penalty: int) -> int:
    return worth(targets) - worth(standing) - (penalty if standing else 0)


# The same trials, played out on the board


def _replay_chase(chance: Chance, log: Replay, hands: tuple[str, ...], card_order: str) -> str:
    return SHOT if replays.chase(log, _random_flips(chance), hands, card_order) else SHAKEN_OFF


def _replay_suits(chance: Chance, log: Replay, pursuer: str, tailed: str, card_order: str) -> str:
    hand, flips = _by_habit(chance, pursuer, tailed)
    return SHOT if replays.chase(log, flips, [hand], card_order) else SHAKEN_OFF


def _replay_cut(chance: Chance, log: Replay, without: tuple[Card, ...]) -> str:
    return replays.shot(chance, log, _deck_less(without))


def _replay_picture(chance: Chance, log: Replay, without: tuple[Card, ...]) -> str:
    _replay_cut(chance, log, without)
    drawn = next(facts["cards"] for line, facts in log.entries if line.kind == "cut")
    return "a picture" if drawn[0].picture or drawn[1].picture else "no picture"


def _replay_bombing(chance: Chance, log: Replay) -> str:
    sky = replays.bombing_run("K", bombers=1)
    log.show(sky, "A Red bomber is over Blue's factory. The higher card wins.")
    return DESTROYED if cutting.bomb(sky, 0, "K", chance, log) else MISSED


def _replay_raid(chance: Chance, log: Replay, targets: str, bombers: int, penalty: int) -> int:
    sky = replays.bombing_run(targets, bombers)
    red = sky.sides[0]
    log.show(sky, "Red's bombers go in, one after another.")
    for bomber in range(1, bombers + 1):
        if not red.aims:
            break
        name = TARGET_NAMES[red.aims[0]]
        if chance.choose(BOMBING.exact(), why=f"bomber {bomber}") == DESTROYED:
            cutting.destroy(sky, 0, red.aims[0])
            log.show(sky, f"Bomber {bomber} destroys a {name}.")
        else:
            log.show(sky, f"Bomber {bomber} misses the {name}.")
    return _raid_score(targets, red.aims, penalty)


CHASE = Experiment(
    chase,
    "squadron.chase",
    "Does the pursuer get a shot?",
    CHASE_ENDS,
    "The tailed plane's two suits are random. The pursuer matches whenever it can.",
    replay=_replay_chase,
)
TWO_SUITS = Experiment(
    two_suits,
    "squadron.suits",
    "One against one, how often do both choose the same two suits?",
    CHASE_ENDS,
    "Each side picks by its habit. The pursuer matches whenever it can.",
    replay=_replay_suits,
)
CUT = Experiment(
    cut,
    "squadron.cut",
    "What comes of one shot?",
    tuple(cutting.RESULTS.values()),
    "Both cards come from one freshly shuffled deck.",
    replay=_replay_cut,
)
PICTURE = Experiment(
    picture,
    "squadron.picture",
    "Is there at least one picture card in a cut?",
    ("a picture", "no picture"),
    "Both cards come from one freshly shuffled deck.",
    replay=_replay_picture,
)
BOMBING = Experiment(
    bombing,
    "squadron.bombing",
    "Does one bomber destroy its target?",
    BOMB_ENDS,
    "Both cards come from the 36 number cards of one deck.",
    replay=_replay_bombing,
)
RAID = Experiment(
    raid,
    "squadron.raid",
    "What does this list of targets score, after any penalty?",
    assumption="That many bombers get through, and each attacks the most valuable target left. "
    "Nobody wins the war.",
    replay=_replay_raid,
)
EXPERIMENTS = (CHASE, TWO_SUITS, CUT, PICTURE, BOMBING, RAID)


@lru_cache(maxsize=2048)
def raid_on(targets: str, bombers: int, penalty: int) -> Experiment:
    """Return the experiment for one raid. It is cached, so that its odds are worked out once."""
    return RAID.with_params(targets=targets, bombers=bombers, penalty=penalty)
