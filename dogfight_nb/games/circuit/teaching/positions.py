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
    for seat, pilot in enumerate(pilots):
        pilot.hand, pilot.discards = cards(hands[seat]), cards(played[seat])
        pilot.last = pilot.discards[-1] if pilot.discards else None
        for red in (True, False):
            short = rules.share(seat, red) - sum(c.red == red for c in pilot.hand + pilot.discards)
            pilot.pile += [card for card in spare if card.red == red][:short]
        spare = [card for card in spare if card not in pilot.pile]
        if piles_are_empty:
            pilot.pile, pilot.discards = [], pilot.pile + pilot.discards
    options = CircuitOptions(hand=len(pilots[0].hand))
    return Race(options=options, to_act=(0, 1), pilots=pilots, round=1 + len(pilots[0].discards))
