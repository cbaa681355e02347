"""Set positions of Dogfight Circuit."""

from dogfight_nb.games.circuit.rules import rules
from dogfight_nb.games.circuit.rules.state import FLYING_CARDS, CircuitOptions, Pilot, Race, Space
from dogfight_nb.kit import cards


def position(
    hands: tuple[str, str],
    spaces: tuple[Space, Space] = (0, 4),
    played: tuple[str, str] = ("", ""),
    damage: int = 0,
    piles_are_empty: bool = False,
) -> Race:
    """The other cards are dealt by C2. `damage` is Coppens's, and `played` the last cards."""
    pilots = Pilot(spaces[0]), Pilot(spaces[1], damage)
    spare = [card for card in FLYING_CARDS if card not in cards(" ".join((*hands, *played)))]
    held = [cards(hand) for hand in hands]
    race = Race(options=CircuitOptions(hand=len(held[0])), to_act=(0, 1), pilots=pilots, hands=held)
    for seat, pilot in enumerate(pilots):
        pilot.discards = cards(played[seat])
        pilot.last = pilot.discards[-1] if pilot.discards else None
        pile = race.piles[seat]
        for red in (True, False):
            placed = sum(card.red == red for card in held[seat] + pilot.discards)
            pile += [card for card in spare if card.red == red][: rules.share(seat, red) - placed]
        spare = [card for card in spare if card not in pile]
        if piles_are_empty:
            pilot.discards = pile + pilot.discards
            pile.clear()
    race.round = 1 + len(pilots[0].discards)
    return race
