"""ACES, as the engine sees it."""

from collections.abc import Sequence
from functools import cache
from types import MappingProxyType

from dogfight_nb.engine.events import NO_LOG, Log
from dogfight_nb.engine.rules import Rules, View, require
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment

from . import experiments, moves, rules
from .grid import Grid
from .state import SIDES, AcesOptions, Plane, Sky


@cache
def _facing_actions(grid: Grid) -> tuple[str, ...]:
    return tuple(f"face {facing}" for facing in grid.facings)


class Aces(Rules[Sky]):
    name = "aces"
    title = "ACES"
    sides = SIDES
    keeps_own_log = True
    presets = MappingProxyType(
        {
            "Quick": {"width": 4, "length": 6, "planes": 2, "quiet_turns": 20},
            "Big sky": {"width": 8, "length": 11, "planes": 5},
        }
    )

    def setup(self, options: AcesOptions) -> Sky:
        return Sky(options=options)

    def begin(self, state: Sky, chance: Chance, log: Log) -> None:
        state.to_act = (0,)

    def actions(self, state: Sky, seat: int) -> Sequence[str]:
        step, grid = state.step, state.options.grid
        if step == "face":
            return _facing_actions(grid)
        if step == "fly":
            assert state.active
            return grid.listed(rules.within_reach(state, state.active, state.distance)[-1], "to ")
        if step == "place":
            return [f"place {square}" for square in rules.free_edge(state, seat)]
        shots, moves = [], []
        for square in state.squares_of(seat):
            moves.append(f"move {square}")
            if rules.can_shoot(state, square):
                shots.append(f"shoot {square}")
        return shots + moves

    def apply(self, state: Sky, seat: int, action: str, chance: Chance, log: Log) -> None:
        verb, _, what = action.partition(" ")
        if verb == "move":
            state.active, state.step = what, "fly"
        elif verb == "to":
            rules.fly(state, seat, what, log)
        elif verb == "face":
            rules.face(state, seat, what, chance, log)
        elif verb == "shoot":
            rules.shoot(state, seat, what, chance, log)
            rules.end_turn(state, seat, chance, log)
        else:
            rules.place(state, seat, what)

    def read(self, text: str) -> Sequence[str]:
        return moves.read(text)

    def objection(self, state: Sky, seat: int, action: str) -> str:
        return moves.objection(state, seat, action)

    def continues_turn(self, action: str) -> bool:
        return action.startswith(("to ", "face "))

    def view(self, state: Sky, seat: int | None) -> View:
        return {
            "planes": [
                {"seat": plane.seat, "square": square, "facing": plane.facing}
                for square, plane in state.planes.items()
            ],
            "numbers": {square: plane.number for square, plane in state.planes.items()},
            "deploying": state.deploying,
            "step": state.step,
            "active": state.active,
            "dice": list(state.dice),
            "roll": state.distance or None,
            "quiet": state.quiet,
        }

    def stake(self, state: Sky, seat: int, action: str) -> Experiment | None:
        verb, square = action.split()
        if verb == "shoot":
            return experiments.hit_with(state.options.hit_on)
        if verb == "to":
            state = state.copy()
            rules.fly(state, seat, square, NO_LOG)
        if state.deploying or not state.active:
            return None
        return experiments.danger(state, state.active)

    def check(self, state: Sky) -> None:
        options, planes = state.options, state.planes
        require(planes.keys() <= options.grid.ahead.keys(), "a plane is outside the sky")
        for plane in planes.values():
            require(plane.facing in options.grid.facings, "a plane faces no allowed direction")
            require(plane.seat in (0, 1), "a plane belongs to neither side")
            require(1 <= plane.number <= options.planes, "a side has too many planes")
        require(len({plane[:2] for plane in planes.values()}) == len(planes), "a plane is doubled")
        if state.outcome:
            return
        require(len(state.to_act) == 1, "it must be one side's turn")
        moving = state.step in ("fly", "face")
        mine = state.squares_of(state.to_act[0])
        require(state.active in (mine if moving else [None]), "the wrong plane is moving")
        if state.deploying:
            placed = len(planes) - moving
            in_turn = state.to_act == (placed % 2,) and len(mine) - moving == placed // 2
            require(in_turn and placed < 2 * options.planes, "the deployment is out of order")
            require(state.step in ("place", "face"), "planes move before all are placed")
        else:
            require(state.step != "place", "a plane is placed after the start")
            require(0 < len(mine) < len(planes), "play goes on without planes")
            require(len(state.dice) == 2 and all(1 <= d <= 6 for d in state.dice), "a bad roll")
            require(0 <= state.quiet < (options.quiet_turns or 10**9), "the time is up")


RULES = Aces()


def sky_from(view: View) -> Sky:
    """Nothing is hidden in ACES, so a view holds the whole position."""
    return Sky(
        options=AcesOptions(**view["options"]),
        to_act=tuple(view["to_act"]),
        planes={
            each["square"]: Plane(each["seat"], view["numbers"][each["square"]], each["facing"])
            for each in view["planes"]
        },
        deploying=view["deploying"],
        step=view["step"],
        active=view["active"],
        dice=tuple(view["dice"]),
        quiet=view["quiet"],
    )
