"""What a seat sees of WW2 Dogfight: everything, since its decks have no order."""

from collections.abc import Iterable
from typing import TypedDict, cast

from dogfight_nb.kit import CARDS, DECK, Card, View

from .state import Battle, Phase, Pile, Plane, WW2Options


class PileView(TypedDict):
    cards: list[str]
    discards: list[str]


class PlaneView(TypedDict):
    card: str
    airmen: list[str]
    place: int


class AttackerView(TypedDict):
    seat: int
    card: str
    airmen: list[str]


class WW2View(TypedDict):
    phase: Phase
    battle: int
    score: list[int]
    attacks: int
    planes: list[list[PlaneView]]
    attacker: AttackerView | None
    own_decks: list[PileView]
    deck: PileView


def view_of(battle: Battle) -> WW2View:
    def pile(shown: Pile) -> PileView:
        left = set(shown.cards)
        return PileView(cards=_names(c for c in DECK if c in left), discards=_names(shown.discards))

    def plane(shown: Plane) -> PlaneView:
        return PlaneView(card=str(shown.card), airmen=_names(shown.airmen), place=shown.place)

    attacker = AttackerView(
        seat=battle.turn, card=str(battle.attacker), airmen=_names(battle.drawn)
    )
    return WW2View(
        phase=battle.phase,
        battle=battle.number,
        score=list(battle.score),
        attacks=battle.attacks,
        planes=[[*map(plane, planes)] for planes in battle.planes],
        attacker=attacker if battle.attacker else None,
        own_decks=[*map(pile, battle.own_decks)],
        deck=pile(battle.deck),
    )


def battle_from(view: View) -> Battle:
    """The position that a view shows. Whose turn it is is known only during an attack."""

    def pile(shown: PileView) -> Pile:
        return Pile(_cards(shown["cards"]), _cards(shown["discards"]))

    def plane(shown: PlaneView) -> Plane:
        return Plane(CARDS[shown["card"]], _cards(shown["airmen"]), shown["place"])

    seen = cast(WW2View, view)
    (red, black) = seen["planes"]
    attacker = seen["attacker"]
    return Battle(
        options=WW2Options(**view["options"]),
        phase=seen["phase"],
        number=seen["battle"],
        score=(seen["score"][0], seen["score"][1]),
        attacks=seen["attacks"],
        planes=([*map(plane, red)], [*map(plane, black)]),
        attacker=CARDS[attacker["card"]] if attacker else None,
        drawn=_cards(attacker["airmen"]) if attacker else [],
        turn=attacker["seat"] if attacker else 0,
        own_decks=(pile(seen["own_decks"][0]), pile(seen["own_decks"][1])),
        deck=pile(seen["deck"]),
    )


def _names(cards: Iterable[Card]) -> list[str]:
    return [*map(str, cards)]


def _cards(names: Iterable[str]) -> list[Card]:
    return [CARDS[name] for name in names]
