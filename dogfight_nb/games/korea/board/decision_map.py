"""A decision drawn on the map: where each manoeuvre ends, and what may happen there.

Each place to move to is a gauge with two columns. The green one is as tall as the chance of
scoring a hit from there, and the red one as the chance of taking one. Where there is no shot
yet, a hollow green column is the best chance that the move sets up for the next turn.
"""

from collections.abc import Iterator
from fractions import Fraction

from dogfight_nb.kit.drawing import (
    GOLD,
    INK,
    Markup,
    el,
    hotspot,
    join,
    polyline,
    reticle,
)

from ..rules import gunnery
from .decision import Decision, OrderChoice
from .hex_map import at, tiles
from .mission_map import MissionMap

HIT_PAINT = "#4be38a"
RISK_PAINT = "#ff5a4f"
GAUGE_HEIGHT = 22


def layers(decision: Decision, chart: MissionMap) -> tuple[Markup, Markup]:
    """Draw what goes under the planes, and what goes over them so that it can always be clicked."""
    paths = []
    spots = dict[int, Markup]()
    for choice in decision.offered:
        trail = choice.prospect.planes[0].trail
        paths.append(_flight_path(choice))
        chart.keep_clear.update(map(at, trail))
        spots.setdefault(trail[-1], _spot(decision, choice))
    under = join(
        decision.shows_odds and _danger_zone(decision),
        el("path", d="".join(paths), fill="none", stroke=GOLD, stroke_dasharray="2 4"),
        decision.shows_enemy_ahead and _enemy_ahead(decision, chart),
        el("g", (_preview(decision, choice, chart) for choice in decision.offered), fill="none"),
    )
    return under, join(spots.values())


def _flight_path(choice: OrderChoice) -> str:
    return polyline([at(place) for place in choice.prospect.planes[0].trail])


def danger_hexes(decision: Decision) -> set[int]:
    """Find the hexes that the enemy's guns will cover, at the height that the player has picked."""
    war = decision.war
    level = decision.offered[0].prospect.planes[0].level
    return {
        enemy.hex + step
        for enemy in decision.forecast.enemies
        for step in gunnery.steps_in_range(war.current, war.house, enemy, level)
    }


def _danger_zone(decision: Decision) -> Markup:
    return tiles(danger_hexes(decision), fill=RISK_PAINT, fill_opacity=0.22, data_key="danger")


def _enemy_ahead(decision: Decision, chart: MissionMap) -> Markup:
    """Show where each enemy will be if he flies straight on, with a line from each leader."""
    enemies = decision.forecast.enemies
    chart.keep_clear.update(at(enemy.hex) for enemy in enemies)
    mission = decision.war.current
    leaders = {mission.planes[members[0]].tag for members in mission.sections}
    lines = (polyline((at(e.start), at(e.hex))) for e in enemies if e.tag in leaders)
    return el(
        "g",
        el("path", d="".join(lines), stroke="#fff", stroke_opacity=0.4, stroke_dasharray="2 4"),
        (chart.ghost(enemy.flight, enemy.hex, enemy.facing) for enemy in enemies),
        fill_opacity=0.55,
        data_key="ahead",
    )


def _column(left: int, chance: Fraction, paint: str, **outline: object) -> Markup | None:
    if not chance:
        return None
    height = float(GAUGE_HEIGHT * chance)
    return el(
        "rect", x=left, y=GAUGE_HEIGHT / 2 - height, width=10, height=height, fill=paint, **outline
    )


def _spot(decision: Decision, choice: OrderChoice) -> Markup:
    leader = choice.prospect.planes[0]
    turn = f"rotate({60 * leader.facing})"
    if choice.stake or choice.next_hit:
        face = join(
            el("path", d="M0-23L7-13H-7Z", fill=GOLD, transform=turn),
            el("rect", x=-13, y=-13, width=26, height=26, rx=3, fill="#10161d", stroke=GOLD),
            _column(-11, choice.hit, HIT_PAINT),
            _column(-11, choice.next_hit, HIT_PAINT + "40", stroke=HIT_PAINT),
            _column(1, choice.risk, RISK_PAINT),
        )
    else:
        face = join(
            el("circle", r=11, fill=GOLD, stroke=INK),
            el("path", d="M0-7L5.5 5.5L0 2.5L-5.5 5.5Z", fill=INK, transform=turn),
        )
    return hotspot(
        decision.describe(choice),
        el("circle", r=18, fill="#0000"),
        face,
        transform="translate({:.0f} {:.0f})".format(*at(leader.trail[-1])),
        data_action=choice.move,
        data_preview=choice.move,
        data_key=f"spot-{choice.move.course.manoeuvre}",
    )


def _preview(decision: Decision, choice: OrderChoice, chart: MissionMap) -> Markup:
    """Draw what is shown while a choice is pointed at: the formation, its guns and its shots."""
    planes = choice.prospect.planes
    war = decision.war
    leader = planes[0]
    covered = gunnery.steps_in_range(war.current, war.house, leader, leader.level)
    return el(
        "g",
        tiles((leader.hex + step for step in covered), fill=HIT_PAINT, fill_opacity=0.2),
        el("path", d=_flight_path(choice), stroke=GOLD, stroke_width=3),
        (chart.ghost(plane.flight, plane.hex, plane.facing) for plane in planes),
        decision.shows_odds and _lines_of_fire(choice),
        data_shown_by=choice.move,
    )


def _lines_of_fire(choice: OrderChoice) -> Iterator[Markup]:
    prospect = choice.prospect
    for shots, paint in ((prospect.fired, HIT_PAINT), (prospect.faced, RISK_PAINT)):
        lines = (polyline((at(shot.shooter.hex), at(shot.target.hex))) for shot in shots)
        if shots:
            yield el("path", d="".join(lines), stroke=paint, stroke_width=2.5)
    for place in sorted({shot.target.hex for shot in prospect.fired}):
        yield reticle(*at(place), 14)
