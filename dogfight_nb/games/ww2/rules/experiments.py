"""Questions about WW2 Dogfight, answered by running its rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from dogfight_nb import BadOption
from dogfight_nb.kit import NO_LOG, Card, Chance, Experiment, Number, TextInput, card, cards, listed
from dogfight_nb.kit.teaching import Replay

from . import lines, replays, rules
from .moves import read_airman
from .state import AIRMEN, SKILL, Battle, FreeSeats, Pile, Plane, WW2Options, own_decks
from .strikes import Strike

SHOT_DOWN, SURVIVES = FATES = ("shot down", "survives")

Cards = tuple[Card, ...]


def _card_list(value: Any) -> Cards:
    return tuple(dict.fromkeys(cards(value) if isinstance(value, str) else map(card, value)))


_AN_AIRMAN = "an ace or a card from 2 to 10, such as 9H"
Pilot = Annotated[Card, TextInput("Target's pilot", read_airman, _AN_AIRMAN)]
Crew = Annotated[Card, TextInput("Target's crew", read_airman, _AN_AIRMAN)]
Without = Annotated[
    Cards, TextInput("Other cards already dealt", _card_list, "cards such as AS, 10C")
]
_PILOT, _CREW = cards("9H 4D")
_CARD_NAMES = ("the first card", "the second card")
_STANDARD = WW2Options()


class Hits(NamedTuple):
    """The result of each of an attack's two comparisons, in words."""

    pilot: str
    crew: str

    def __str__(self) -> str:
        return f"{self.pilot}, {self.crew}"


def _hits(pilot: bool, crew: bool) -> Hits:
    return Hits("pilot hit" if pilot else "pilot missed", "crew hit" if crew else "crew missed")


def _next_two(chance: Chance, deck: Pile, seated: Sequence[Card]) -> list[Card]:
    """Draw an attacker's airmen. Two cards are alike if they beat the same ones of `seated`."""

    def beaten(drawn: Card) -> str:
        ranks = dict.fromkeys(target.rank for target in seated if target in rules.BEATEN_BY[drawn])
        return f"beats {listed(ranks, 'and')}" if ranks else "beats nobody"

    airmen: list[Card] = []
    rules.draw_airmen(airmen, deck, lines.RESHUFFLED, _CARD_NAMES, chance, NO_LOG, beaten)
    return airmen


def _airmen_less(pilot: Card, crew: Card, without: Cards) -> Pile:
    if pilot == crew:
        raise BadOption(f"There is only one {pilot.symbol}. Give two different cards.")
    left = [airman for airman in AIRMEN if airman not in (pilot, crew, *without)]
    if len(left) < 2:
        raise BadOption("An attacker needs two cards. Leave at least two airmen in the deck.")
    return Pile(left)


def _fate(chance: Chance, deck: Pile, target: Sequence[Card], free_seats: bool) -> str:
    airmen = _next_two(chance, deck, target)
    return SHOT_DOWN if rules.can_shoot_down(airmen, target, free_seats) else SURVIVES


def scramble(chance: Chance) -> int:
    """Run a scramble, and return the planes of the side that did not reach three."""
    battle = Battle(options=_STANDARD, own_decks=own_decks())
    first_to_three = rules.flip_in_turn(battle, 0, chance, NO_LOG)
    return len(battle.planes[1 - first_to_three])


def wait(chance: Chance, planes: Annotated[int, Number("Planes wanted", 1, 6)] = 3) -> int:
    """Count the cards that one side flips to get some planes up."""
    deck = own_decks()[0]
    flips = 1
    again = chance.loop()
    flying: list[Plane] = []
    while rules.flip(deck, flying, 0, chance, NO_LOG) < planes:
        flips += 1
        again((flips, len(flying)))
    return flips


def attack(
    chance: Chance,
    pilot: Pilot = _PILOT,
    crew: Crew = _CREW,
    without: Without = (),
    free_seats: FreeSeats = True,
) -> str:
    """Attack one plane, with the better seating if there is a choice."""
    return _fate(chance, _airmen_less(pilot, crew, without), (pilot, crew), free_seats)


def hits(chance: Chance, pilot: Pilot = _PILOT, crew: Crew = _CREW, without: Without = ()) -> Hits:
    """Attack one plane with the cards seated as they are drawn."""
    airmen = _next_two(chance, _airmen_less(pilot, crew, without), (pilot, crew))
    return _hits(*rules.hits(airmen, (pilot, crew)))


def siege(
    chance: Chance,
    pilot: Pilot = _PILOT,
    crew: Crew = _CREW,
    attacks: Annotated[int, Number("Attacks", 1, 30)] = 10,
) -> str:
    """Attack one plane several times, with a whole deck each time."""
    again = chance.loop()
    for made in range(attacks):
        again(made)
        if attack(chance, pilot, crew) == SHOT_DOWN:
            return SHOT_DOWN
    return SURVIVES


# The same trials, played out on the board


def _replay_attack(
    chance: Chance, log: Replay, pilot: Card, crew: Card, without: Cards, free_seats: bool
) -> str:
    deck = _airmen_less(pilot, crew, without)
    made = replays.attack(chance, log, deck, (pilot, crew), free_seats)
    return SHOT_DOWN if made.kills else SURVIVES


def _replay_hits(chance: Chance, log: Replay, pilot: Card, crew: Card, without: Cards) -> Hits:
    deck = _airmen_less(pilot, crew, without)
    return _hits(*replays.attack(chance, log, deck, (pilot, crew), free_seats=False).hits)


def _replay_siege(chance: Chance, log: Replay, pilot: Card, crew: Card, attacks: int) -> str:
    for number in range(1, attacks + 1):
        deck = _airmen_less(pilot, crew, ())
        caption = f"Attack {number} of {attacks}."
        if replays.attack(chance, log, deck, (pilot, crew), caption=caption).kills:
            return SHOT_DOWN
    return SURVIVES


SCRAMBLE = Experiment(
    scramble,
    "ww2.scramble",
    "When one side has three planes, how many has the other?",
    assumption="Each side flips from its own 26 cards. It makes no difference who starts.",
    replay=replays.scramble,
)
EXPERIMENTS = (
    SCRAMBLE,
    Experiment(
        wait,
        "ww2.wait",
        "How many cards does one side flip to get its planes?",
        assumption="The deck has 26 cards, 6 of them planes, and no card goes back.",
        replay=replays.wait,
    ),
    Experiment(
        attack,
        "ww2.attack",
        "Does an attack shoot this plane down?",
        FATES,
        "The attacker draws from the airmen not yet dealt, and seats them as well as it may.",
        replay=_replay_attack,
    ),
    Experiment(
        hits,
        "ww2.hits",
        "Does the first card beat the pilot, and the second the crew?",
        [_hits(pilot, crew) for pilot in (True, False) for crew in (True, False)],
        "The attacker draws from the airmen not yet dealt, and seats them as they come.",
        replay=_replay_hits,
    ),
    Experiment(
        siege,
        "ww2.siege",
        "Does this plane fall to any of several attacks?",
        FATES,
        "Every attack draws from all the other 38 airmen, and seats them as well as it can.",
        replay=_replay_siege,
    ),
)


# The odds that a game in progress shows


def _only_airmen(cards: Sequence[Card]) -> Cards:
    """Pictures are discarded as they come, so they cannot change which airmen are drawn."""
    return tuple(sorted(held for held in cards if not held.picture))


def _spare_airmen(battle: Battle) -> Cards:
    return _only_airmen([held for pile in battle.own_decks for held in pile.cards + pile.discards])


def danger(battle: Battle, plane: Plane) -> Experiment:
    """Ask whether a plane would fall to the next attack, from the deck as it stands."""
    if battle.phase == "attacks":
        deck = _only_airmen(battle.deck.cards)
        later = _only_airmen(battle.deck.discards + battle.drawn)  # for when the deck runs out
    else:
        deck = _spare_airmen(battle)
        later = ()
    return _danger(plane.card, tuple(plane.airmen), deck, later, battle.options.free_seats)


def danger_if_spared(battle: Battle, plane: Plane) -> Experiment:
    """Ask whether a plane would fall to an attack from a reshuffled deck.

    This is how hard it would be to get another chance at a plane that can be beaten now.
    """
    deck = _only_airmen(battle.deck.cards + battle.deck.discards + battle.drawn)
    return _danger(plane.card, tuple(plane.airmen), deck, (), battle.options.free_seats)


@lru_cache(maxsize=256)  # A board asks again for each picture, and the answer stays with it.
def _danger(plane: Card, target: Cards, deck: Cards, later: Cards, free_seats: bool) -> Experiment:
    if not deck:
        source = "the reshuffled discards"
    elif len(deck) == 1:
        source = "the last airman in the deck and then the reshuffled discards"
    elif later:
        source = f"the {len(deck)} airmen left in the deck"
    else:
        source = f"the {len(deck)} airmen not seated, discards too"

    def attacked(chance: Chance, free_seats: FreeSeats = free_seats) -> str:
        return _fate(chance, Pile(list(deck), list(later)), target, free_seats)

    return Experiment(
        attacked,
        "ww2.danger",
        f"Would an attack on the {lines.named(plane)} shoot it down?",
        FATES,
        f"An attacker draws now, from {source}, and seats its two cards as well as it may.",
    )


def certain(strike: Strike) -> Experiment:
    """Make the experiment for an attack whose cards are all face up."""
    fate = SHOT_DOWN if strike.kills else SURVIVES
    question = f"Does this attack shoot down the {lines.named(strike.target)}?"
    assumption = "All four cards are face up, so the result is certain."
    return Experiment(lambda chance: fate, "ww2.strike", question, FATES, assumption)


def at_risk(battle: Battle, seat: int, swapped: Cards) -> Experiment:
    """Ask how many of a side's planes the first attacker could beat, after these swaps."""
    crews = [
        plane.airmen[::-1] if plane.card in swapped else plane.airmen
        for plane in battle.planes[seat]
    ]
    seated = sorted((airman for crew in crews for airman in crew), key=SKILL.__getitem__)
    spare = _spare_airmen(battle)

    def beatable(chance: Chance, free_seats: FreeSeats = True) -> int:
        airmen = _next_two(chance, Pile(list(spare)), seated)
        return sum(rules.can_shoot_down(airmen, crew, free_seats) for crew in crews)

    return Experiment(
        beatable,
        "ww2.at_risk",
        "How many of these planes could an attacker choose to shoot down?",
        assumption=f"The attacker draws from all {len(spare)} airmen who are not seated.",
    )
