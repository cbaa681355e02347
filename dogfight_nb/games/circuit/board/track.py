"""The track of Dogfight Circuit as a picture: the course, the odds, the planes and their fire."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import cos, hypot, radians, sin

from dogfight_nb.games.circuit.rules.state import SIDES
from dogfight_nb.kit import drawing
from dogfight_nb.kit.drawing import CARD_RED, Markup, Pose, el, heading, join, posed, text

from . import course, forecast
from .poster import CREAM, LIVERIES, NAVY, biplane
from .table import Table

_SPAN = 58  # of a plane's wings
_NOSE = 24  # from a plane's middle to its guns
_HOLES = ((-17, -10), (13, -8), (-8, -6), (22, -12), (2, 12), (-24, -7), (7, -12), (-5, 21))


def describe(table: Table) -> str:
    """Say where the planes are, and where the enemy may land, for a screen reader."""
    spaces = table.view["spaces"]
    words = f"{SIDES[0]} is on space {spaces[0]} and {SIDES[1]} on space {spaces[1]}."
    if chances := table.landings:
        likeliest_first = sorted(chances, key=lambda space: -chances[space])
        places = ", ".join(f"{space} ({chances[space]})" for space in likeliest_first)
        words += f" {SIDES[1 - table.seat]} may land on {places}."
    return words


def draw(table: Table) -> Markup:
    """Draw the whole picture, in a space of `course.WIDTH` by `course.HEIGHT`."""
    return join(
        course.lanes(table.track),
        el("g", forecast.shading(table), forecast.key(table)),
        el("g", _last_flights(table), forecast.previews(table)),
        el("g", _planes(table)),
        el("g", course.names(table.track)),
        el("g", forecast.figures(table), forecast.reach(table)),
        el("g", _gunfire(table)),
    )


def _pose(table: Table, seat: int) -> Pose:
    spaces = table.view["spaces"]
    x, y = course.centre(table.track, spaces[seat])
    angle = course.angle(table.track, spaces[seat])
    if spaces[0] == spaces[1]:  # They fly in echelon, so that both can be seen.
        apart = 24 if seat else -24
        x += apart * cos(radians(angle + 45))
        y += apart * sin(radians(angle + 45))
    return x, y, angle


def _battered(seat: int, damage: int, limit: int) -> Markup:
    """Draw a plane with a hole for each point of damage, and smoke once it is half gone."""
    holes = "".join(f"M{x} {y}h0" for x, y in _HOLES[:damage])
    is_smoking = 2 * damage >= limit
    return join(
        is_smoking and el("g", drawing.smoke(0, -26, seat, 0.7), transform="rotate(180)"),
        biplane(seat, _SPAN),
        bool(holes)
        and el("path", d=holes, stroke="#1a1208", stroke_width=4, stroke_linecap="round"),
    )


def _planes(table: Table) -> Iterator[Markup]:
    flight = table.scene.showing("flew")
    limit = table.options.damage_limit
    for seat, damage in enumerate(table.view["damage"]):
        pose = _pose(table, seat)
        if damage >= limit:
            yield drawing.falling(*pose, biplane(seat, _SPAN), seat)
            continue
        via = []
        if flight and flight["seat"] == seat:
            points = course.curve(table.track, (flight["start"], *flight["path"]))
            via = [(*to, heading(at, to)) for at, to in pairwise(points)][:-1]
        yield posed(f"plane-{seat}", pose, _battered(seat, damage, limit), via=via)


def _gunfire(table: Table) -> Iterator[Markup]:
    scene = table.scene
    shot = scene.showing("hit", "missed")
    if not shot:
        return
    x, y, angle = _pose(table, shot["seat"])
    aim: Sequence[float] = x + 80 * sin(radians(angle)), y - 80 * cos(radians(angle))
    if "damage" in shot:
        aim = _pose(table, 1 - shot["seat"])
    share = _NOSE / hypot(aim[0] - x, aim[1] - y)
    guns = x + (aim[0] - x) * share, y + (aim[1] - y) * share
    yield drawing.tracer(guns, aim, scene.beat)
    outlined = {"stroke": CREAM, "stroke_width": 5, "paint_order": "stroke", "font_weight": 800}
    if "damage" in shot:
        yield drawing.burst(aim[0], aim[1], scene.beat, scale=0.8 + 0.6 * shot["damage"])
        words = text(0, 0, f"{shot['damage']} damage!", 34, fill=CARD_RED, **outlined)
    else:
        words = text(0, 0, "Missed", 22, fill=NAVY, **outlined)
    banner = el("g.circuit-banner", words, data_key=scene.beat)
    yield drawing.moved(course.WIDTH / 2, course.HEIGHT / 2 + 9, banner)


def _last_flights(table: Table) -> Iterator[Markup]:
    """Trail smoke along each plane's last flight, unless the odds need the room."""
    if table.replies:
        return
    recent = table.scene.events[-16:]
    flights = {event.facts["seat"]: event.facts for event in recent if event.kind == "flew"}
    for seat, flight in flights.items():
        if flight["path"][-1] == table.view["spaces"][seat]:
            points = course.curve(table.track, (flight["start"], *flight["path"]))
            yield el(
                "path",
                d=drawing.polyline(points),
                transform=f"translate(0 {10 * seat - 5})",
                fill="none",
                stroke=LIVERIES[seat].wing,
                stroke_width=5,
                stroke_dasharray="0 9",
                stroke_linecap="round",
                opacity=0.6,
            )
