"""ACES, as the engine sees it."""

from collections.abc import Sequence
from functools import cache
from types import MappingProxyType

from dogfight_nb.kit import Chance, Experiment, Log, Rules

from . import experiments, rules, validation
from .grid import Grid
from .moves import NOTATION, AcesMove, Face, FlyTo, Pick, Place, Shoot
from .state import SIDES, Sky
from .view import AcesView, view_of


class Aces(Rules[Sky]):
    """Connects the rules in `rules.py` to the engine. Each step of a turn is one action."""

    title = "ACES"
    sides = SIDES
    notation = NOTATION
    keeps_own_log = True
    presets = MappingProxyType(
        {
            "Quick": {"width": 4, "length": 6, "planes": 2, "quiet_turns": 20},
            "Big sky": {"width": 8, "length": 11, "planes": 5},
        }
    )

    def actions(self, sky: Sky, seat: int) -> Sequence[AcesMove]:
        match sky.step:
            case "place":
                return tuple(map(Place, rules.free_edge(sky, seat)))
            case "choose":
                mine = sky.squares_of(seat)
                shots = [Shoot(square) for square in mine if rules.can_shoot(sky, square)]
                return [*shots, *map(Pick, mine)]
            case "fly":
                assert sky.active
                return tuple(rules.flights(sky, sky.active, sky.distance))
            case "face":
                return _facings(sky.options.grid)

    def apply(self, sky: Sky, seat: int, move: AcesMove, chance: Chance, log: Log) -> None:
        if isinstance(move, Pick):
            rules.pick(sky, move.square)
        elif isinstance(move, FlyTo):
            rules.fly(sky, seat, move.square, log)
        elif isinstance(move, Face):
            rules.face(sky, seat, move.facing, chance, log)
        elif isinstance(move, Shoot):
            rules.shoot(sky, seat, move.square, chance, log)
            rules.end_shot(sky, seat, chance, log)
        else:
            rules.place(sky, seat, move.square)

    def view(self, sky: Sky, seat: int | None) -> AcesView:
        return view_of(sky)

    def stake(self, sky: Sky, seat: int, move: AcesMove) -> Experiment | None:
        if isinstance(move, Shoot):
            return experiments.hit_with(sky.options.hit_on)
        if isinstance(move, FlyTo):
            return experiments.danger(experiments.after_flight(sky, move.square), move.square)
        if sky.active and not sky.deploying:
            return experiments.danger(sky, sky.active)
        return None

    def objection(self, sky: Sky, seat: int, move: AcesMove) -> str:
        return validation.objection(sky, seat, move)

    def check(self, sky: Sky) -> None:
        validation.check(sky)


@cache
def _facings(grid: Grid) -> tuple[Face, ...]:
    return tuple(map(Face, grid.facings))


RULES = Aces()
