"""Guided challenges for WW2 Dogfight."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from dogfight_nb.drawing.odds import exactly
from dogfight_nb.engine.game import Game
from dogfight_nb.games.ww2.bots.tactics import airmen_of
from dogfight_nb.games.ww2.rules import experiments, moves
from dogfight_nb.games.ww2.rules.lines import named
from dogfight_nb.games.ww2.rules.state import OWN_CARDS, Battle, Pile, Plane, WW2Options, own_decks
from dogfight_nb.kit.challenge import Attempt, Challenge, Verdict
from dogfight_nb.probability.cards import CARDS, DECK, cards

from ..rules.game import RULES


def _formation(text: str) -> list[Plane]:
    planes = [cards(each) for each in text.split(",") if each]
    return [Plane(card, airmen, place) for place, (card, *airmen) in enumerate(planes)]


def position(red: str, black: str, attacker: str = "", deck: str | None = None) -> Battle:
    """A battle from planes such as "KH 9H 4D, QD 2H 3H". Without an attacker, crews sit down."""
    planes, attacking = (_formation(red), _formation(black)), _formation(attacker)
    in_play = {card for p in (*planes[0], *planes[1], *attacking) for card in (p.card, *p.airmen)}
    battle = Battle(options=WW2Options(), own_decks=(Pile(), Pile()), planes=planes, number=1)
    if not attacking:
        for own, pile in zip(OWN_CARDS, battle.own_decks, strict=True):
            pile.cards = [card for card in own if card not in in_play]
        battle.phase, battle.to_act = "crews", (0, 1)
        return battle
    spare = [card for card in DECK if card not in in_play]
    left = spare if deck is None else cards(deck)
    battle.deck = Pile(left, [card for card in spare if card not in left])
    battle.phase, battle.attacker, battle.drawn = "attacks", attacking[0].card, attacking[0].airmen
    battle.turn = 0 if attacking[0].card.red else 1
    battle.to_act = (battle.turn,)
    return battle


def _black_is_ready(battle: Battle) -> Callable[[], Battle]:
    battle.to_act = (0,)
    return battle.copy


def _scrambled(attempt: Attempt) -> Verdict:
    stopped = next(event for event in attempt.after.log(0) if event.kind == "scrambled")
    return Verdict(True, f"{stopped.text} Only picture cards take off, and luck decides it all.")


def _ace_as_pilot(attempt: Attempt) -> Verdict:
    if "KH" not in moves.swapped_by(attempt.actions[0]):
        return Verdict(False, "The ace is still the crew. Use the K♥ swap button first.")
    before, after = (attempt.before.odds(0, action) for action in ("keep", attempt.actions[0]))
    assert before and after
    return Verdict(
        True,
        f"The risk was {exactly(before[1])}, and now it is {exactly(after[1])}. "
        "An attacker can swap its cards too, so your seating never matters.",
    )


def _kills(because: str, hint: str) -> Callable[[Attempt], Verdict]:
    def judge(attempt: Attempt) -> Verdict:
        shot = next(event for event in attempt.after.log(0) if event.kind == "attacked")
        right = all(shot.facts["hits"])
        return Verdict(right, f"{shot.text} {because if right else hint}")

    return judge


def _toughest(attempt: Attempt) -> Verdict:
    view = attempt.before.view(0)
    target = moves.TARGET_AND_PILOT[attempt.actions[0]][0]
    if any(plane["card"] == target for plane in attempt.after.view(0)["planes"][1]):
        return Verdict(False, "That seating misses. With the right one, these cards beat anybody.")
    deck, later = experiments.airmen_to_come(view)
    risk: dict[str, Fraction] = {}
    for plane in view["planes"][1]:
        danger = experiments.danger(CARDS[plane["card"]], airmen_of(plane), deck, later, True)
        risk[plane["card"]] = danger.exact().probability(experiments.SHOT_DOWN)
    story = f"The {named(target)} falls to another attack with chance {exactly(risk[target])}."
    if risk[target] == min(risk.values()):
        return Verdict(True, f"{story} You might have waited a long time for cards this good.")
    return Verdict(False, f"{story} Ordinary cards can do that job. Spend these on a harder one.")


_RED = "KH 8H 6D, QD 5H 3D"


def _at(position: Callable[[], Any], seed: int = 1) -> Callable[[], Game]:
    return lambda: Game.at_position(RULES, position(), seed)


CHALLENGES = (
    Challenge(
        _at(_black_is_ready(Battle(options=WW2Options(), own_decks=own_decks())), seed=3),
        name="ww2.scramble",
        rules=("W2",),
        title="Scramble!",
        task="You are Red. Start the scramble, and watch which cards take off.",
        right=_scrambled,
        solution=("scramble",),
        show_odds=True,
    ),
    Challenge(
        _at(_black_is_ready(position("KH 4D AH", "KS 9S 3C, QC 7C 6S, JS 2S 5C"))),
        name="ww2.seats",
        rules=("W5",),
        title="Take your seats",
        task="Make the ace the pilot of your fighter, then go into battle. Does its risk change?",
        right=_ace_as_pilot,
        solution=("swap KH",),
        show_odds=True,
    ),
    Challenge(
        _at(position(_RED, "KS 9S 2C, QC 8C 5S, JS 7S 7C", "JH 9H 6C").copy),
        name="ww2.hits",
        rules=("W8",),
        title="Two hits",
        task="Your attacker, in the middle, has a 9 as pilot and a 6 as crew. Shoot a plane down.",
        right=_kills(
            "Both cards are higher.", "Both of your cards must be higher, and a tie misses."
        ),
        solution=("attack QC 9H",),
    ),
    Challenge(
        _at(position(_RED, "KS 9S 3C, QC 6C 6S", "JH 4H 10D").copy),
        name="ww2.swap",
        rules=("W7",),
        title="Change places",
        task="As your cards sit now, they beat nobody. Shoot a plane down anyway.",
        right=_kills(
            "An attacker's cards sit either way round.", "Swap first: your 10 must meet a 9."
        ),
        solution=("attack KS 10D",),
    ),
    Challenge(
        _at(position(_RED, "KS 10S 7C, QC AC 5S, JS 8S 9C", "JH AD 7H").copy),
        name="ww2.aces",
        rules=("W9",),
        title="Ace against ace",
        task="You have drawn an ace and a 7. Shoot a plane down.",
        right=_kills(
            "An ace beats even an ace: the one tie that hits.",
            "Your 7 must beat something too. Do not be put off by their ace.",
        ),
        solution=("attack QC AD",),
    ),
    Challenge(
        _at(position(_RED, "KS 4S 2C, QC 10C 9S, JS 7S 5C", "JH AD 10H").copy),
        name="ww2.choose",
        rules=("W7",),
        title="Pick your target",
        task="These cards can shoot down any of the three. You will have to beat them all in the end. "
        "Which should go now?",
        right=_toughest,
        solution=("attack QC AD",),
        show_odds=True,
    ),
)
