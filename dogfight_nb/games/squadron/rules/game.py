"""Dogfight Squadron, as the engine sees it."""

from collections.abc import Callable, Sequence
from types import MappingProxyType
from typing import Any

from dogfight_nb.engine.events import Line, Log
from dogfight_nb.engine.rules import Rules, View
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment

from . import battle as rules
from . import legal_moves as choices
from . import notation
from . import validation as soundness
from . import view as knowledge
from .options import SIDES, SquadronOptions
from .state import CROWD, THRONG, Sky, set_up

_DECISIONS: dict[str, Callable[[Sky, int, Any, Chance, Log], None]] = {
    "buy": rules.buy,
    "send": rules.send,
    "name": rules.name_targets,
    "pounce": rules.pounce,
    "cards": rules.give_cards,
    "evade": rules.evade,
    "flip": rules.flip,
    "follow": rules.follow,
    "break": rules.break_off,
    "bomb": rules.bomb,
}


class Squadron(Rules[Sky]):
    name = "squadron"
    title = "Dogfight Squadron"
    sides = SIDES
    keeps_own_log = True
    has_secrets = True
    presets = MappingProxyType(
        {
            "First kill": {"kills": 1},
            "Bombers and targets": {"planes": 3, "bombers": 2, "targets": "JJQK"},
            "Solitaire": {"mode": "solitaire"},
            "Campaign": {"mode": "campaign"},
            "Balanced campaign": {"mode": "campaign", "wave_size": 6, "wave_rounds": 4},
        }
    )

    def setup(self, options: SquadronOptions) -> Sky:
        return set_up(options)

    def begin(self, state: Sky, chance: Chance, log: Log) -> None:
        rules.begin(state, chance, log)

    def actions(self, state: Sky, seat: int) -> Sequence[str]:
        return choices.legal(state, seat)

    def apply(self, state: Sky, seat: int, action: str, chance: Chance, log: Log) -> None:
        verb, value = notation.parse(action)
        _DECISIONS[verb](state, seat, value, chance, log)

    def read(self, text: str) -> Sequence[str]:
        return notation.read(text)

    def objection(self, state: Sky, seat: int, action: str) -> str | None:
        return choices.objection(state, seat, action)

    def is_secret(self, action: str) -> bool:
        return action.startswith(("cards", "buy", "send", "name"))

    def continues_turn(self, action: str) -> bool:
        return action.startswith("name")

    def stops_for(self, state: Sky, line: Line) -> bool:
        if line.kind in ("fired", "cut", "launched", "bombing", "aimed", "bombed"):
            return True
        red, blue = state.sides
        flying, chase = len(red.planes) + len(blue.planes) - red.kills - blue.kills, state.chase
        matched = chase and chase.answers and chase.answers[0] == chase.flips[0]
        return flying <= (THRONG if matched else CROWD)

    def view(self, state: Sky, seat: int | None) -> View:
        return knowledge.view(state, seat)

    def stake(self, state: Sky, seat: int, action: str) -> Experiment | None:
        from .stakes import stake  # Not needed to play, so kept out of the start-up time.

        return stake(state, seat, *notation.parse(action))

    def redeal(self, state: Sky, seat: int, chance: Chance) -> None:
        knowledge.redeal(state, seat, chance)

    def check(self, state: Sky) -> None:
        soundness.check(state)


RULES = Squadron()
