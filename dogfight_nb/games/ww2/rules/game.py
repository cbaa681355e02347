"""WW2 Dogfight, as the engine sees it."""

from collections.abc import Iterable, Sequence
from types import MappingProxyType
from typing import Any

from dogfight_nb.common.errors import listed
from dogfight_nb.engine.events import Log
from dogfight_nb.engine.rules import Rules, View, require
from dogfight_nb.probability.cards import DECK, Card
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment

from . import experiments, moves, rules
from .moves import ATTACKS, TARGET_AND_PILOT
from .state import OWN_CARDS, SIDES, Battle, Pile, Plane, WW2Options, own_decks

_ORDER = {card: index for index, card in enumerate(DECK)}
_EXPECTED = {
    "waiting": "The next battle has not begun (W2).",
    "crews": "The crews must take their seats first (W5).",
    "attacks": "The attacker must pick a target (W7).",
}


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _pile_view(pile: Pile) -> dict[str, list[str]]:
    cards = sorted(pile.cards, key=_ORDER.__getitem__)
    return {"cards": _names(cards), "discards": _names(pile.discards)}


def _plane_view(plane: Plane) -> dict[str, Any]:
    return {"card": str(plane.card), "airmen": _names(plane.airmen), "place": plane.place}


class WW2(Rules[Battle]):
    name = "ww2"
    title = "WW2 Dogfight"
    sides = SIDES
    keeps_own_log = True
    presets = MappingProxyType(
        {
            "One battle": {"points": 1},
            "Take turns": {"attacks": "alternate"},
            "Seats as dealt": {"free_seats": False},
        }
    )

    def setup(self, options: WW2Options) -> Battle:
        return Battle(options=options, own_decks=own_decks())

    def begin(self, state: Battle, chance: Chance, log: Log) -> None:
        state.to_act = (0, 1)

    def actions(self, state: Battle, seat: int) -> Sequence[str]:
        if state.attacker:
            first, second = state.drawn
            legal: tuple[str, ...] = ()
            for target in state.planes[1 - seat]:
                with_pilot = ATTACKS[target.card]
                legal += (with_pilot[first], with_pilot[second])
            return legal if state.options.free_seats else legal[::2]
        if state.phase == "crews":
            return moves.seatings(tuple([plane.card for plane in state.planes[seat]]))
        return (moves.SCRAMBLE,)

    def apply(self, state: Battle, seat: int, action: str, chance: Chance, log: Log) -> None:
        if state.attacker:
            target, pilot = TARGET_AND_PILOT[action]
            for plane in state.planes[1 - seat]:
                if plane.card is target:
                    break
            rules.attack(state, seat, plane, pilot, chance, log)
        elif state.phase == "crews":
            rules.seat_crews(state, seat, moves.swapped_by(action), chance, log)
        else:
            rules.get_ready(state, seat, chance, log)

    def read(self, text: str) -> Sequence[str]:
        return (moves.read(text),)

    def objection(self, state: Battle, seat: int, action: str) -> str:
        if state.attacker and action in TARGET_AND_PILOT:
            target, pilot = TARGET_AND_PILOT[action]
            if all(plane.card != target for plane in state.planes[1 - seat]):
                return f"{SIDES[1 - seat]} has no {target.symbol} in the air (W7)."
            if pilot in state.drawn:
                return "In this game the first card drawn is always the pilot (W7)."
            drawn = listed((card.symbol for card in state.drawn), "and")
            return f"The attacker drew {drawn}, not {pilot.symbol} (W7)."
        if state.phase == "crews" and action.startswith("swap"):
            flying = [plane.card for plane in state.planes[seat]]
            absent = (card.symbol for card in moves.swapped_by(action) if card not in flying)
            return f"{SIDES[seat]} has no {listed(absent)} in the air (W5)."
        return _EXPECTED[state.phase]

    def view(self, state: Battle, seat: int | None) -> View:
        attacker = state.attacker
        return {
            "phase": state.phase,
            "battle": state.number,
            "score": list(state.score),
            "attacks": state.attacks,
            "planes": [[_plane_view(plane) for plane in planes] for planes in state.planes],
            "attacker": attacker
            and {"seat": state.turn, "card": str(attacker), "airmen": _names(state.drawn)},
            "own_decks": [_pile_view(deck) for deck in state.own_decks],
            "deck": _pile_view(state.deck),
        }

    def stake(self, state: Battle, seat: int, action: str) -> Experiment:
        return experiments.stake(state, seat, action)

    def check(self, state: Battle) -> None:
        attacker, flying = state.attacker, state.planes[0] + state.planes[1]
        in_play = [*flying, Plane(attacker, state.drawn)] if attacker else flying
        require(attacker or not state.drawn, "cards are drawn for no attacker")
        everywhere = [card for plane in in_play for card in (plane.card, *plane.airmen)]
        for pile in (*state.own_decks, state.deck):
            everywhere += pile.cards + pile.discards
        require(sorted(everywhere) == sorted(DECK), "a card is lost or doubled")
        require(all(plane.card.picture for plane in in_play), "a plane is not a picture card")
        seated = [card for plane in in_play for card in plane.airmen]
        require(not any(card.picture for card in seated), "an airman is a picture card")
        for own, planes, deck in zip(OWN_CARDS, state.planes, state.own_decks, strict=True):
            places = [plane.place for plane in planes]
            require(len({*places} & {0, 1, 2}) == len(places), "a plane is out of formation")
            held = [card for plane in planes for card in (plane.card, *plane.airmen)]
            held += deck.cards + deck.discards
            require({*held} <= {*own}, "a side holds a card of the other colour")
            apart = state.phase != "attacks" or not deck.cards + deck.discards
            require(apart, "some cards are missing from the attack deck")
            require(state.phase != "crews" or len(held) == len(own), "a side is short of cards")
        require(min(*state.score, state.number, state.attacks) >= 0, "a count is below zero")
        won = [seat for seat in (0, 1) if state.score[seat] >= state.options.points]
        require(won == ([state.outcome.winner] if state.outcome else []), "the score is wrong")
        require(state.phase != "scramble" and state.turn in (0, 1), "it is nobody's turn")
        require(bool(attacker) == (state.phase == "attacks"), "the attacker is out of place")
        require(not attacker or state.to_act == (state.turn,), "the wrong side is attacking")
        if state.phase != "waiting":
            require(all(state.planes), "a side fights on without planes")
            require(all(len(plane.airmen) == 2 for plane in in_play), "a seat is empty")
            stuck = rules.stalemate([plane.airmen for plane in flying])
            require(not stuck, "the crews should have been dealt again")


RULES = WW2()
