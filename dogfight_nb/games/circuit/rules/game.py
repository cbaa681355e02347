"""Dogfight Circuit, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from dogfight_nb.engine.events import Log
from dogfight_nb.engine.rules import Rules, View, require
from dogfight_nb.probability.cards import CARDS, card
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment

from . import card_counting, experiments, rules
from .state import FLYING_CARDS, SIDES, CircuitOptions, Pilot, Race


class Circuit(Rules[Race]):
    name = "circuit"
    title = "Dogfight Circuit"
    sides = SIDES
    keeps_own_log = True
    has_secrets = True
    presets = MappingProxyType({"Quick": {"damage_limit": 3}, "Long track": {"track": 12}})

    def setup(self, options: CircuitOptions) -> Race:
        return Race(options=options, pilots=(Pilot(0), Pilot(options.track // 2)))

    def begin(self, state: Race, chance: Chance, log: Log) -> None:
        rules.deal(state, chance, log)
        rules.start_round(state, chance, log)

    def actions(self, state: Race, seat: int) -> Sequence[str]:
        pilot = state.pilots[seat]
        return tuple(rules.playable(pilot.hand, pilot.last))

    def apply(self, state: Race, seat: int, action: str, chance: Chance, log: Log) -> None:
        rules.choose(state, seat, CARDS[action], chance, log)

    def read(self, text: str) -> Sequence[str]:
        return (card(text),)

    def objection(self, state: Race, seat: int, action: str) -> str:
        pilot, refused = state.pilots[seat], CARDS[action]
        if refused in pilot.hand and pilot.last:
            return f"After a {pilot.last.rank} you must play higher, or you would stall (C10)."
        return f"{refused.symbol} is not in {SIDES[seat]}'s hand (C3)."

    def is_secret(self, action: str) -> bool:
        return True

    def view(self, state: Race, seat: int | None) -> View:
        pilots = state.pilots
        me = None if seat is None else pilots[seat]
        return {
            "round": state.round,
            "spaces": [pilot.space for pilot in pilots],
            "damage": [pilot.damage for pilot in pilots],
            "hand": [str(each) for each in me.hand] if me else [],
            "chosen": str(me.chosen) if me and me.chosen else None,
            "ready": [pilot.chosen is not None for pilot in pilots],
            "hand_sizes": [len(pilot.hand) for pilot in pilots],
            "pile_sizes": [len(pilot.pile) for pilot in pilots],
            "discards": [[str(each) for each in pilot.discards] for pilot in pilots],
            "last": [pilot.last and str(pilot.last) for pilot in pilots],
        }

    def stake(self, state: Race, seat: int, action: str) -> Experiment:
        return experiments.stake(state, seat, CARDS[action])

    def redeal(self, state: Race, seat: int, chance: Chance) -> None:
        card_counting.redeal(state, seat, chance)

    def check(self, state: Race) -> None:
        options, pilots = state.options, state.pilots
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
            if not state.outcome:
                require(len(pilot.hand) == options.hand, "a hand is the wrong size")
                require(pilot.damage < options.damage_limit, "a plane flies on, shot down")
                allowed = [None] if seat in state.to_act else self.actions(state, seat)
                require(pilot.chosen in allowed, "the chosen card cannot be played")


RULES = Circuit()
