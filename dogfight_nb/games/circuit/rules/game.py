"""Dogfight Circuit, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from dogfight_nb.kit import Card, Chance, Experiment, Log, SimultaneousRules, card, require

from . import card_counting, experiments, lines, rules
from .state import FLYING_CARDS, SIDES, CircuitOptions, Pilot, Race
from .view import CircuitView, view_of


class Circuit(SimultaneousRules[Race]):
    """Both pilots choose a card in secret. Then both planes fly, and red cards fire."""

    title = "Dogfight Circuit"
    sides = SIDES
    keeps_own_log = True
    presets = MappingProxyType({"Quick": {"damage_limit": 3}, "Long track": {"track": 12}})

    def setup(self, options: CircuitOptions) -> Race:
        return Race(options=options, pilots=(Pilot(0), Pilot(options.track // 2)))

    def begin(self, race: Race, chance: Chance, log: Log) -> None:
        rules.deal(race, chance, log)
        rules.start_round(race, chance, log)

    def actions(self, race: Race, seat: int) -> Sequence[Card]:
        return tuple(rules.playable(race.hands[seat], race.pilots[seat].last))

    def apply(self, race: Race, seat: int, chosen: Card, chance: Chance, log: Log) -> None:
        log.add(lines.CHOSE, seat=seat, card=chosen)
        super().apply(race, seat, chosen, chance, log)

    def resolve(self, race: Race, cards: tuple[Card, Card], chance: Chance, log: Log) -> None:
        rules.reveal(race, cards, log)
        rules.dogfight(race.options.track, race.pilots, cards, log)
        rules.end_round(race, chance, log)

    def read(self, text: str) -> Sequence[Card]:
        return (card(text),)

    def objection(self, race: Race, seat: int, chosen: Card) -> str:
        pilot = race.pilots[seat]
        if chosen in race.hands[seat] and pilot.last:
            return f"After a {pilot.last.rank} you must play higher, or you would stall (C10)."
        return f"{chosen.symbol} is not in {SIDES[seat]}'s hand (C3)."

    def view(self, race: Race, seat: int | None) -> CircuitView:
        return view_of(super().view(race, seat), seat)

    def stake(self, race: Race, seat: int, chosen: Card) -> Experiment:
        return experiments.stake(race, seat, chosen)

    def redeal(self, race: Race, seat: int, chance: Chance) -> None:
        card_counting.redeal(race, seat, chance)

    def check(self, race: Race) -> None:
        places = [
            (race.hands[seat], race.piles[seat], race.pilots[seat].discards) for seat in (0, 1)
        ]
        owned = [hand + pile + discards for hand, pile, discards in places]
        require(sorted(owned[0] + owned[1]) == sorted(FLYING_CARDS), "a card is lost or doubled")
        require(
            len(race.hands) == len(race.piles) == len(race.kept) == 2, "there are not two sides"
        )
        sizes = {(*map(len, places[seat]), race.kept[seat] is None) for seat in (0, 1)}
        require(len(sizes) == 1, "the pilots hold different numbers of cards")
        for seat in (0, 1):
            self._check_side(race, seat, owned[seat])

    def _check_side(self, race: Race, seat: int, owned: list[Card]) -> None:
        options = race.options
        pilot = race.pilots[seat]
        hand = race.hands[seat]
        kept = race.kept[seat]
        require(pilot.space in (*range(options.track), "A", "B"), "a plane is off the track")
        require(pilot.last in (None, *pilot.discards[-1:]), "the last card is not on top")
        require(0 <= pilot.damage <= options.damage_limit + 1, "the damage is out of range")
        if kept is None:
            reds = sum(dealt.red for dealt in owned)
            require(reds == rules.share(seat, red=True), "the colours were dealt unevenly")
        else:
            require({*kept} <= {*hand, *pilot.discards}, "a kept card has gone")
        if not race.outcome:
            require(len(hand) == options.hand, "a hand is the wrong size")
            require(pilot.damage < options.damage_limit, "a plane flies on, shot down")
            allowed = [None] if seat in race.to_act else self.actions(race, seat)
            require(race.sealed[seat] in allowed, "the chosen card cannot be played")

    def migrated_position(self, position: dict[str, Any]) -> dict[str, Any]:
        """Version 1 of the saved-game format kept each side's secret cards inside its pilot."""
        if "hands" in position:
            return position
        new_names = {"hand": "hands", "pile": "piles", "chosen": "sealed", "kept": "kept"}
        pilots = [dict(pilot) for pilot in position["pilots"]]
        moved = {new: [pilot.pop(old) for pilot in pilots] for old, new in new_names.items()}
        return {**position, **moved, "pilots": pilots}


RULES = Circuit()
