"""WW2 Dogfight, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from dogfight_nb.kit import Chance, Experiment, Line, Log, Rules

from . import experiments, moves, rules, validation
from .moves import Attack, Keep, Scramble, Swap, WW2Move
from .state import SIDES, Battle, WW2Options, own_decks
from .strikes import can_kill, strike
from .view import WW2View, view_of

_LONG_BATTLE = 12  # attacks, after which a board no longer stops for harmless ones


class WW2(Rules[Battle]):
    """Connects the rules in `rules.py` to the engine."""

    title = "WW2 Dogfight"
    sides = SIDES
    notation = moves.NOTATION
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

    def begin(self, battle: Battle, chance: Chance, log: Log) -> None:
        battle.to_act = (0, 1)

    def actions(self, battle: Battle, seat: int) -> Sequence[WW2Move]:
        if battle.attacker:
            legal: tuple[Attack, ...] = ()
            first, second = battle.drawn
            for plane in battle.planes[1 - seat]:
                by_pilot = moves.ATTACKS[plane.card]
                if battle.options.free_seats:
                    legal += (by_pilot[first], by_pilot[second])
                else:
                    legal += (by_pilot[first],)
            return legal
        if battle.phase == "crews":
            return moves.seatings(battle.flying(seat))
        return (moves.SCRAMBLE,)

    def apply(self, battle: Battle, seat: int, move: WW2Move, chance: Chance, log: Log) -> None:
        if isinstance(move, Attack):
            rules.attack(battle, seat, battle.plane(1 - seat, move.target), move.pilot, chance, log)
        elif isinstance(move, Swap):
            rules.seat_crews(battle, seat, move.planes, chance, log)
        elif isinstance(move, Keep):
            rules.seat_crews(battle, seat, (), chance, log)
        else:
            rules.get_ready(battle, seat, chance, log)

    def stops_for(self, battle: Battle, line: Line) -> bool:
        """Show a harmless attack in one picture, and in a long battle not at all."""
        if line.kind not in ("armed", "attacked") or can_kill(battle):
            return True
        return line.kind == "attacked" and battle.attacks <= _LONG_BATTLE

    def view(self, battle: Battle, seat: int | None) -> WW2View:
        return view_of(battle)

    def stake(self, battle: Battle, seat: int, move: WW2Move) -> Experiment:
        match move:
            case Attack(target, pilot):
                return experiments.certain(strike(battle, target, pilot))
            case Scramble():
                return experiments.SCRAMBLE
        return experiments.at_risk(battle, seat, move.planes if isinstance(move, Swap) else ())

    def objection(self, battle: Battle, seat: int, move: WW2Move) -> str:
        return validation.objection(battle, seat, move)

    def check(self, battle: Battle) -> None:
        validation.check(battle)


RULES = WW2()
