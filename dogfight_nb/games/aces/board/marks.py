"""The odds, drawn on the squares: those that give a shot, and those in danger."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from dogfight_nb.games.aces.rules import experiments, rules
from dogfight_nb.games.aces.rules.experiments import SHOT_DOWN
from dogfight_nb.games.aces.rules.state import Sky
from dogfight_nb.kit import Experiment
from dogfight_nb.kit.drawing import Markup, el

CELL = 44  # the side of a square
DANGER = "#c8321e"
SHOT = "#14572f"
SAFE_SHOT = "#7fd48b"  # fills a gunsight on a square that no enemy points at

Point = tuple[int, int]


def chance_of_a_kill(experiment: Experiment | None) -> Fraction:
    """Give the exact chance that an experiment ends with a plane shot down."""
    return experiment.exact().probability(SHOT_DOWN) if experiment else Fraction(0)


class Outlook(NamedTuple):
    """What the next turns hold for a plane on one square."""

    danger: Experiment  # the enemy's next turn
    shot: Experiment | None  # the plane's own next turn, at the nearest enemy that it could face


def shot_facing(sky: Sky, square: str, facings: Iterable[str]) -> Experiment | None:
    """Find the best shot that the plane on a square would have, facing one of these ways."""
    seat = sky.planes[square].seat
    sightings = (rules.enemy_in_line(sky, seat, square, facing) for facing in facings)
    ranges = [sighted.range for sighted in sightings if sighted]
    return experiments.shot_at(min(ranges), sky.options.hit_on) if ranges else None


def outlook_after_flight(sky: Sky, end: str) -> Outlook:
    """Work out what the chosen plane could expect if it flew to a square."""
    flown = experiments.after_flight(sky, end)
    shot = shot_facing(flown, end, sky.options.grid.facings)
    return Outlook(experiments.danger(flown, end), shot)


def _shapes(chances: dict[Point, Fraction]) -> Iterator[tuple[float, list[Point]]]:
    """Group the places that have the same chance, so that one path can draw them all."""
    places = defaultdict(list)
    for centre, chance in chances.items():
        if chance:
            places[chance].append(centre)
    return ((float(chance), centres) for chance, centres in sorted(places.items()))


def _at_each(centres: list[Point], shape: str) -> str:
    return "".join(f"M{x} {y}{shape}" for x, y in centres)


def hatching(risks: dict[Point, Fraction]) -> Markup:
    """Hatch squares in red. The likelier a plane is to fall there, the heavier the ink."""
    layers = []
    for risk, centres in _shapes(risks):
        squares = _at_each(centres, "m-21-21h42v42h-42z")
        stripes = _at_each(
            centres, "m-20-6l14-14m-14 27l27-27m-27 40l40-40m-27 40l27-27m-14 27l14-14"
        )
        layers += [
            el("path", d=squares, fill_opacity=0.06 + 0.6 * risk, stroke="none"),
            el("path", d=stripes, stroke_width=0.4 + 3 * risk, opacity=0.7),
        ]
    return el("g.aces-danger", layers, fill=DANGER, stroke=DANGER)


def gunsights(shots: dict[Point, Fraction], fill: str) -> Markup:
    """Put a gunsight on squares. The better the shot, the larger the sight."""
    sights = []
    for chance, centres in _shapes(shots):
        radius = round(min(11, 3 + 15 * chance))
        ring = f"m0-{radius}a{radius} {radius} 0 1 0 .1 0"
        arm = radius + 3
        ticks = f"m-{arm} 0h6m{2 * arm - 12} 0h6m-{arm}-{arm}v6m0 {2 * arm - 12}v6m0-{arm}h0"
        sights += [
            el("path", d=_at_each(centres, ring)),
            el("path", d=_at_each(centres, ticks)),
        ]
    look = {"stroke": SHOT, "stroke_width": 1.8, "stroke_linecap": "round"}
    return el("g.aces-shots", sights, fill=fill, **look)
