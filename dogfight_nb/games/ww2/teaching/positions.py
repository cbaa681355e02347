"""Set positions of WW2 Dogfight."""

from dogfight_nb.games.ww2.rules.state import OWN_CARDS, Battle, Pile, Plane, WW2Options, own_decks
from dogfight_nb.kit import DECK, cards


def before_the_scramble() -> Battle:
    return Battle(options=WW2Options(), own_decks=own_decks(), to_act=(0, 1))


def _formation(text: str) -> list[Plane]:
    planes = [cards(words) for words in text.split(",") if words]
    return [Plane(card, airmen, place) for place, (card, *airmen) in enumerate(planes)]


def position(red: str, black: str, attacker: str = "", deck: str | None = None) -> Battle:
    """Set up planes such as "KH 9H 4D, QD 2H 3H". With no attacker, crews are to be seated."""
    planes = (_formation(red), _formation(black))
    attacking = _formation(attacker)
    every_plane = (*planes[0], *planes[1], *attacking)
    in_play = {card for plane in every_plane for card in (plane.card, *plane.airmen)}
    battle = Battle(options=WW2Options(), own_decks=(Pile(), Pile()), planes=planes, number=1)
    if not attacking:
        for own, pile in zip(OWN_CARDS, battle.own_decks, strict=True):
            pile.cards = [card for card in own if card not in in_play]
        battle.phase = "crews"
        battle.to_act = (0, 1)
        return battle
    spare = [card for card in DECK if card not in in_play]
    left = spare if deck is None else cards(deck)
    battle.deck = Pile(left, [card for card in spare if card not in left])
    battle.phase = "attacks"
    battle.attacker = attacking[0].card
    battle.drawn = attacking[0].airmen
    battle.turn = 0 if attacking[0].card.red else 1
    battle.to_act = (battle.turn,)
    return battle
