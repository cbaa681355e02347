"""Why a move of WW2 Dogfight is refused, and why a position from a file is."""

from dogfight_nb.kit import DECK, listed, require

from . import rules
from .moves import Attack, Swap, WW2Move
from .state import OWN_CARDS, SIDES, Battle, Plane

_NEEDED = {
    "waiting": "The next battle has not begun (W2).",
    "crews": "The crews must take their seats first (W5).",
    "attacks": "The attacker must pick a target (W7).",
}


def objection(battle: Battle, seat: int, move: WW2Move) -> str:
    match battle.phase, move:
        case "attacks", Attack(target, _) if target not in battle.flying(1 - seat):
            return f"{SIDES[1 - seat]} has no {target.symbol} in the air (W7)."
        case "attacks", Attack(_, pilot) if pilot in battle.drawn:
            return "In this game the first card drawn is always the pilot (W7)."
        case "attacks", Attack(_, pilot):
            drawn = listed((card.symbol for card in battle.drawn), "and")
            return f"The attacker drew {drawn}, not {pilot.symbol} (W7)."
        case "crews", Swap(planes):
            absent = (card.symbol for card in planes if card not in battle.flying(seat))
            return f"{SIDES[seat]} has no {listed(absent)} in the air (W5)."
    return _NEEDED[battle.phase]


def check(battle: Battle) -> None:
    attacker = battle.attacker
    flying = battle.planes[0] + battle.planes[1]
    in_play = [*flying, Plane(attacker, battle.drawn)] if attacker else flying
    require(attacker or not battle.drawn, "cards are drawn for no attacker")
    everywhere = [card for plane in in_play for card in (plane.card, *plane.airmen)]
    for pile in (*battle.own_decks, battle.deck):
        everywhere += pile.cards + pile.discards
    require(sorted(everywhere) == sorted(DECK), "a card is lost or doubled")
    require(all(plane.card.picture for plane in in_play), "a plane is not a picture card")
    seated = [card for plane in in_play for card in plane.airmen]
    require(not any(card.picture for card in seated), "an airman is a picture card")
    for own, planes, deck in zip(OWN_CARDS, battle.planes, battle.own_decks, strict=True):
        places = [plane.place for plane in planes]
        require(len({*places} & {0, 1, 2}) == len(places), "a plane is out of formation")
        held = [card for plane in planes for card in (plane.card, *plane.airmen)]
        held += deck.cards + deck.discards
        require({*held} <= {*own}, "a side holds a card of the other colour")
        apart = battle.phase != "attacks" or not deck.cards + deck.discards
        require(apart, "some cards are missing from the attack deck")
        require(battle.phase != "crews" or len(held) == len(own), "a side is short of cards")
    require(min(*battle.score, battle.number, battle.attacks) >= 0, "a count is below zero")
    won = [seat for seat in (0, 1) if battle.score[seat] >= battle.options.points]
    require(won == ([battle.outcome.winner] if battle.outcome else []), "the score is wrong")
    require(battle.phase != "scramble" and battle.turn in (0, 1), "it is nobody's turn")
    require(bool(attacker) == (battle.phase == "attacks"), "the attacker is out of place")
    require(not attacker or battle.to_act == (battle.turn,), "the wrong side is attacking")
    if battle.phase != "waiting":
        require(all(battle.planes), "a side fights on without planes")
        require(all(len(plane.airmen) == 2 for plane in in_play), "a seat is empty")
        stuck = rules.stalemate([plane.airmen for plane in flying])
        require(not stuck, "the crews should have been dealt again")
