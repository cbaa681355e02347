"""Dogfight Squadron, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from dogfight_nb.kit import Chance, Experiment, Line, Log, Move, Rules

from . import battle, campaign, legality, solitaire, stakes, validation
from .moves import NOTATION, Bomb, Break, Buy, Cards, Evade, Flip, Follow, Name, Pounce, Send
from .options import SIDES, Force, SquadronOptions
from .state import CROWD, THRONG, Sky, set_up
from .view import SkyView, redeal, seen_by, unseal


class Squadron(Rules[Sky]):
    name = "squadron"
    title = "Dogfight Squadron"
    sides = SIDES
    notation = NOTATION
    keeps_own_log = True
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

    def begin(self, sky: Sky, chance: Chance, log: Log) -> None:
        if sky.options.mode == "campaign":
            sky.to_act = (0, 1)
        else:
            battle.start(sky, chance, log)
            self._fly_blue(sky, chance, log)

    def actions(self, sky: Sky, seat: int) -> Sequence[Move]:
        return legality.legal(sky, seat)

    def apply(self, sky: Sky, seat: int, move: Move, chance: Chance, log: Log) -> None:
        chase = sky.chase
        match move:
            case Cards():
                battle.give_cards(sky, seat, move.plane, move.suits, chance, log)
            case Flip() if chase:
                battle.flip(sky, chase, move.suit, log)
            case Follow() if chase:
                battle.follow(sky, chase, sky.plane(seat, move.plane), move.suit, chance, log)
            case Break() if chase:
                battle.break_off(sky, chase, chance, log)
            case Evade():
                battle.evade(sky, seat, move.plane)
            case Pounce():
                battle.pounce(sky, seat, move.fighters, chance, log)
            case Bomb():
                battle.bomb(sky, seat, move.target, chance, log)
            case Buy():
                campaign.buy(sky, seat, Force(move.fighters, move.bombers), log)
            case Send():
                campaign.send(sky, seat, Force(move.fighters, move.bombers), log)
            case Name():
                campaign.name_targets(sky, seat, move.targets, log)
                if not sky.to_act:  # S24: once both have planned, a wave is a battle.
                    campaign.launch(sky, log)
                    battle.start(sky, chance, log)
        if sky.options.mode == "solitaire" and seat == 0:
            self._fly_blue(sky, chance, log)

    def _fly_blue(self, sky: Sky, chance: Chance, log: Log) -> None:
        """S20: in solitaire the rules make Blue's moves."""
        while sky.to_act == (1,) and sky.automatic(1):
            self.apply(sky, 1, solitaire.blues_move(sky, chance), chance, log)

    def objection(self, sky: Sky, seat: int, move: Move) -> str | None:
        return legality.objection(sky, seat, move)

    def stops_for(self, sky: Sky, line: Line) -> bool:
        if line.kind in ("fired", "cut", "launched", "bombing", "aimed", "bombed"):
            return True
        chase = sky.chase
        matched = chase and chase.answers and chase.answers[0] == chase.flips[0]
        return sum(len(side.flying()) for side in sky.sides) <= (THRONG if matched else CROWD)

    def view(self, sky: Sky, seat: int | None) -> SkyView:
        return seen_by(sky, seat)

    def stake(self, sky: Sky, seat: int, move: Move) -> Experiment | None:
        return stakes.stake(sky, seat, move)

    def redeal(self, sky: Sky, seat: int, chance: Chance) -> None:
        redeal(sky, seat, chance)

    def unseal(self, sky: Sky, seat: int) -> None:
        unseal(sky, seat)

    def check(self, sky: Sky) -> None:
        validation.check(sky)


RULES = Squadron()
