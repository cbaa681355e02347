"""Dogfight Circuit, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from dogfight_nb.kit import Card, Chance, Experiment, Log, Rules, card, require

from . import card_counting, experiments, rules
from .state import FLYING_CARDS, SIDES, CircuitOptions, Pilot, Race
from .view import CircuitView, view_of


class Circuit(Rules[Race]):
    title = "Dogfight Circuit"
    sides = SIDES
    keeps_own_log = True
    has_secrets = True
    presets = MappingProxyType({"Quick": {"damage_limit": 3}, "Long track": {"track": 12}})

    def setup(self, options: CircuitOptions) -> Race:
        return Race(options=options, pilots=(Pilot(0), Pilot(options.track // 2)))

    def begin(self, race: Race, chance: Chance, log: Log) -> None:
        rules.deal(race, chance, log)
        rules.start_round(race, chance, log)

    def actions(self, race: Race, seat: int) -> Sequence[Card]:
        pilot = race.pilots[seat]
        return tuple(rules.playable(pilot.hand, pilot.last))

    def apply(self, race: Race, seat: int, chosen: Card, chance: Chance, log: Log) -> None:
        rules.choose(race, seat, chosen, chance, log)

    def read(self, text: str) -> Sequence[Card]:
        return (card(text),)

    def objection(self, race: Race, seat: int, chosen: Card) -> str:
        pilot = race.pilots[seat]
        if chosen in pilot.hand and pilot.last:
            return f"After a {pilot.last.rank} you must play higher, or you would stall (C10)."
        return f"{chosen.symbol} is not in {SIDES[seat]}'s hand (C3)."

    def is_secret(self, action: str) -> bool:
        return True

    def view(self, race: Race, seat: int | None) -> CircuitView:
        return view_of(race, seat)

    def stake(self, race: Race, seat: int, chosen: Card) -> Experiment:
        return experiments.stake(race, seat, chosen)

    def redeal(self, race: Race, seat: int, chance: Chance) -> None:
        card_counting.redeal(race, seat, chance)

    def check(self, race: Race) -> None:
        options, pilots = race.options, race.pilots
        owned = [pilot.hand + pilot.pile + pilot.discards for pilot in pilots]
        require(sorted(owned[0] + owned[1]) == sorted(FLYING_CARDS), "a card is lost or doubled")
        sizes = {(len(p.hand), len(p.pile), len(p.discards), p.kept is None) for p in pilots}
        require(len(sizes) == 1, "the pilots hold different numbers of cards")
        for seat, pilot in enumerate(pilots):
            require(pilot.space in (*range(options.track), "A", "B"), "a plane is off the track")
            require(pilot.last in (None, *pilot.discards[-1:]), "the last card is not on top")
            require(0 <= pilot.damage <= options.damage_limit + 1, "the damage is out of range")
            if pilot.kept is None:
                reds = sum(each.red for each in owned[seat])
                require(reds == rules.share(seat, red=True), "the colours were dealt unevenly")
            else:
                require({*pilot.kept} <= {*pilot.hand, *pilot.discards}, "a kept card has gone")
            if not race.outcome:
                require(len(pilot.hand) == options.hand, "a hand is the wrong size")
                require(pilot.damage < options.damage_limit, "a plane flies on, shot down")
                allowed = [None] if seat in race.to_act else self.actions(race, seat)
                require(pilot.chosen in allowed, "the chosen card cannot be played")


RULES = Circuit()
