"""The puzzles of ACES."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from dogfight_nb.games.aces.board.sky_map import SkyMap
from dogfight_nb.games.aces.board.terrain import MAP_INK
from dogfight_nb.games.aces.rules import experiments, rules
from dogfight_nb.games.aces.rules.experiments import SHOT_DOWN
from dogfight_nb.games.aces.rules.moves import NOTATION, Face, FlyTo
from dogfight_nb.games.aces.rules.state import SIDES, Sky
from dogfight_nb.kit import Chance, Experiment, Scene, Seat
from dogfight_nb.kit.drawing import GOLD, Markup, el, moved, polyline, svg, text
from dogfight_nb.kit.teaching import LETTERS, PuzzleKind

KILL = "you shoot one down"
NO_KILL = "you do not"
LOST = "you are shot down first"


class _Approach(NamedTuple):
    """Where a flight ends, the enemy that it aims at, and the range of any that aims at it."""

    end: str
    facing: str
    target: rules.Sighting
    threat: int | None


def _approaches(sky: Sky, end: str) -> Iterator[_Approach]:
    """List the ways in which the chosen plane can aim at an enemy from a square."""
    flown = experiments.after_flight(sky, end)
    threat = experiments.threat_range(flown, end)
    for facing in sky.options.grid.facings:
        if target := rules.enemy_in_line(flown, sky.to_act[0], end, facing):
            yield _Approach(end, facing, target, threat)


def _approach(sky: Sky, move: str) -> _Approach:
    flight, turn = cast(tuple[FlyTo, Face], NOTATION.read(move))
    return next(
        approach for approach in _approaches(sky, flight.square) if approach.facing == turn.facing
    )


class CloseIn(PuzzleKind):
    """A close shot from a line of fire, or a long one from safety: the product rule decides."""

    question = "Which square gives the best chance of a kill next turn?"
    variants = tuple({"width": 8, "length": 9, "hit_on": hit_on} for hit_on in (3, 4, 4, 5))
    longest_opening = 70

    def moves(self, me: Seat, rng: Chance) -> Sequence[str]:
        if me.view["step"] != "fly":
            return []
        sky = me.guess()
        approaches = [
            approach
            for flight in me.legal_actions
            for approach in _approaches(sky, cast(FlyTo, flight).square)
            if approach.end != sky.active
        ]
        # A safe square close to the enemy would need no thought, so none is offered.
        safe = [
            approach
            for approach in approaches
            if not approach.threat and approach.target.range >= 6
        ]
        risky = [
            approach for approach in approaches if approach.threat and approach.target.range <= 6
        ]
        if len(safe) < 2 or len(risky) < 2:
            return []
        picked = [rng.draw(pile) for pile in (safe, safe, risky, risky)]
        if len({approach.end for approach in picked}) < len(picked):
            return []
        return [f"{FlyTo(approach.end)} {Face(approach.facing)}" for approach in picked]

    def experiment(self, me: Seat, move: str) -> Experiment:
        sky = me.guess()
        approach = _approach(sky, move)
        danger = experiments.danger_at(1 - me.number, approach.threat, sky.options.hit_on).exact()
        shot = experiments.shot_at(approach.target.range, sky.options.hit_on).exact()

        def two_turns(chance: Chance) -> str:
            if chance.choose(danger, why=f"{SIDES[1 - me.number]}'s turn") == SHOT_DOWN:
                return LOST
            return KILL if chance.choose(shot, why="your turn") == SHOT_DOWN else NO_KILL

        question = f"What comes of flying to {approach.end}?"
        assumption = "The enemy shoots at this plane if he can, and moves nothing."
        return Experiment(two_turns, "aces.close_in", question, (KILL, NO_KILL, LOST), assumption)

    def score(self, outcome: str) -> bool:
        return outcome == KILL

    def givens(self, me: Seat) -> str:
        return (
            f"Move the ringed plane. If it lands on {SIDES[1 - me.number]}'s dotted line, he fires "
            "first. No other plane moves. A shot needs two dice to reach the range, and then "
            f"{me.view['options']['hit_on']} or more on one die."
        )

    def label(self, me: Seat, move: str) -> str:
        approach = _approach(me.guess(), move)
        return f"To {approach.end}, aim at {approach.target.square}"

    def working(self, me: Seat, move: str) -> str:
        sky = me.guess()
        approach = _approach(sky, move)
        steps = approach.target.range
        reach = experiments.ROLL.exact().probability(lambda distance: distance >= steps)
        hit = experiments.hit_with(sky.options.hit_on).exact()[SHOT_DOWN]
        shot = f"{reach} (reach range {steps}) × {hit} (hit)"
        if not approach.threat:
            return f"Safe, so {shot}"
        risk = experiments.risk(experiments.after_flight(sky, approach.end), approach.end)
        return f"{1 - risk} (survive) × {shot}"

    def picture(self, scene: Scene, moves: Sequence[str]) -> Markup:
        sky_map = SkyMap(Scene(scene.view, [], show_odds=False))
        assert sky_map.sky.active
        ring = el("circle", r=24, fill=GOLD, fill_opacity=0.55, stroke=MAP_INK, stroke_width=2)
        aims = []
        badges = []
        for letter, move in zip(LETTERS, moves, strict=False):
            approach = _approach(sky_map.sky, move)
            end = sky_map.centre(approach.end)
            line = polyline((end, sky_map.centre(approach.target.square)))
            aims.append(el("path", d=line, stroke=GOLD, stroke_width=4, opacity=0.6))
            aims.append(el("path", d=line, stroke="#b96a00", stroke_width=6, data_shown_by=move))
            disc = el("circle", r=16, fill=GOLD, stroke=MAP_INK, stroke_width=2)
            badges.append(moved(*end, disc, text(0, 7, letter, 20, font_weight=800, fill=MAP_INK)))
        marks = el("g", aims, moved(*sky_map.centre(sky_map.sky.active), ring), badges)
        drawn = el("g", sky_map.draw(marks), color=MAP_INK)
        return svg(*sky_map.size, drawn, label=sky_map.describe())


PUZZLES = (CloseIn(),)
