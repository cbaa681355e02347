"""The track of Dogfight Circuit as a picture."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import cos, hypot, radians, sin
from typing import cast

from dogfight_nb.games.circuit.rules import rules
from dogfight_nb.games.circuit.rules.state import CircuitOptions, Space
from dogfight_nb.games.circuit.rules.view import CircuitView
from dogfight_nb.kit import CARDS, Scene, drawing
from dogfight_nb.kit.drawing import (
    BLUE,
    CARD_RED,
    GOLD,
    INK,
    RED,
    Markup,
    Pose,
    el,
    heading,
    join,
    moved,
    posed,
    text,
)

WIDTH, HEIGHT = 400, 290
LIVERIES = (RED, BLUE)
_ACROSS, _DOWN = 158, 106

Point = tuple[float, float]


def seen(scene: Scene) -> CircuitView:
    return cast(CircuitView, scene.view)


def options(scene: Scene) -> CircuitOptions:
    return CircuitOptions(**scene.view["options"])


def _on_loop(track: int, space: float, radius: float = 1) -> Point:
    angle = radians(-90 + (space + 0.5) * 360 / track)
    return WIDTH / 2 + _ACROSS * radius * cos(angle), HEIGHT / 2 - _DOWN * radius * sin(angle)


def point(track: int, space: Space) -> Point:
    if isinstance(space, int):
        return _on_loop(track, space)
    between = (1 + track / 2) / 2
    return _on_loop(track, between if space == "A" else between + track / 2, 0.36)


def _angle(track: int, space: Space) -> float:
    if isinstance(space, int):
        return heading(_on_loop(track, space - 0.01), _on_loop(track, space + 0.01))
    return heading(point(track, space), point(track, rules.inner_exits(track)[space]))


def _curve(track: int, spaces: Sequence[Space]) -> list[Point]:
    """Points along a flight, following the bend of the loop."""
    points = [point(track, spaces[0])]
    for start, end in pairwise(spaces):
        if isinstance(start, int) and isinstance(end, int):
            points += [_on_loop(track, start + third / 3) for third in (1, 2, 3)]
        else:
            (x, y), (to_x, to_y) = point(track, start), point(track, end)
            points += [(x + (to_x - x) * n / 3, y + (to_y - y) * n / 3) for n in (1, 2, 3)]
    return points


def _arrowhead(start: Point, end: Point) -> Markup:
    chevron = el("path", d="M-5 3L0-3L5 3", transform=f"rotate({heading(start, end):.0f})")
    return moved((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, chevron)


@cache
def _course(track: int) -> Markup:
    cuts = [
        [point(track, space) for space in (entry, inner, rules.inner_exits(track)[inner])]
        for entry, inner in rules.junctions(track).items()
    ]
    loop = {"cx": WIDTH / 2, "cy": HEIGHT / 2, "rx": _ACROSS, "ry": _DOWN}
    arrows = [
        _arrowhead(_on_loop(track, n + 0.45), _on_loop(track, n + 0.55)) for n in range(track)
    ]
    arrows += [_arrowhead(*leg) for cut in cuts for leg in pairwise(cut)]
    spaces: list[Space] = [*range(track), "A", "B"]
    return join(
        el(
            "g.circuit-lanes",
            el("ellipse", stroke_width=30, **loop),
            (el("path", d=drawing.polyline(cut), stroke_width=14) for cut in cuts),
            fill="none",
            stroke="#fff",
            opacity=0.55,
        ),
        el("g", arrows, fill="none", stroke="currentColor", stroke_width=2, opacity=0.6),
        (_space(track, space) for space in spaces),
    )


def _space(track: int, space: Space) -> Markup:
    x, y = point(track, space)
    inner = isinstance(space, str)
    look = {"fill": "#fff3cf", "stroke_dasharray": "4 3"} if inner else {"fill": "#fff"}
    ring = el("circle", r=19, stroke="#5b7fa6", **look)
    return moved(x, y, ring, text(0, 5.5, space, 16, fill=INK))


def _trail(track: int, spaces: Sequence[Space], colour: str, width: float) -> Markup:
    dots = {"stroke_width": width, "stroke_dasharray": f"1 {width * 2}", "stroke_linecap": "round"}
    return el("path", d=drawing.polyline(_curve(track, spaces)), fill="none", stroke=colour, **dots)


def _pose(scene: Scene, seat: int) -> Pose:
    track, spaces = options(scene).track, seen(scene)["spaces"]
    (x, y), angle = point(track, spaces[seat]), _angle(track, spaces[seat])
    abreast = (15 if seat else -15) if spaces[0] == spaces[1] else 0
    return x + abreast * cos(radians(angle)), y + abreast * sin(radians(angle)), angle


def _planes(scene: Scene) -> Iterator[Markup]:
    view, flight = seen(scene), scene.showing("flew")
    track, limit = options(scene).track, options(scene).damage_limit
    for seat, livery in enumerate(LIVERIES):
        pose, via = _pose(scene, seat), []
        if flight and flight["seat"] == seat:
            points = _curve(track, (flight["start"], *flight["path"]))
            via = [(*b, heading(a, b)) for a, b in pairwise(points)][:-1]
        body = drawing.plane("biplane", livery, 58)
        if view["damage"][seat] >= limit:
            yield drawing.falling(*pose, body, seat)
            continue
        if view["damage"][seat] * 2 >= limit:
            body = join(el("g", drawing.smoke(0, -26, seat, 0.7), transform="rotate(180)"), body)
        yield posed(f"plane-{seat}", pose, body, via=via)


def _gunfire(scene: Scene) -> Iterator[Markup]:
    if shot := scene.showing("hit", "missed"):
        x, y, angle = _pose(scene, shot["seat"])
        aim: Sequence[float] = x + 80 * sin(radians(angle)), y - 80 * cos(radians(angle))
        if "damage" in shot:
            aim = _pose(scene, 1 - shot["seat"])
        share = 24 / hypot(aim[0] - x, aim[1] - y)
        yield drawing.tracer((x + (aim[0] - x) * share, y + (aim[1] - y) * share), aim, scene.beat)
        if "damage" in shot:
            yield drawing.burst(aim[0], aim[1], scene.beat)
            outlined = {"stroke": "#fff", "stroke_width": 4, "paint_order": "stroke"}
            yield text(aim[0], aim[1] - 22, f"+{shot['damage']}", 22, fill=CARD_RED, **outlined)


def path_of(scene: Scene, seat: int, card: str) -> tuple[Space, ...]:
    view = seen(scene)
    last = CARDS.get(view["last"][seat] or "")
    return rules.flight_path(options(scene).track, view["spaces"][seat], CARDS[card], last)


def _previews(scene: Scene) -> Iterator[Markup]:
    track = options(scene).track
    for card in () if scene.in_challenge else scene.actions:
        assert scene.me
        path = path_of(scene, scene.me.number, card)
        x, y = point(track, path[-1])
        yield el(
            "g",
            _trail(track, (seen(scene)["spaces"][scene.me.number], *path), "#c77700", 6),
            el("circle", cx=x, cy=y, r=23, fill="none", stroke=GOLD, stroke_width=6),
            data_shown_by=card,
        )


def _last_flights(scene: Scene) -> Iterator[Markup]:
    """A ring where each plane came from. A challenge shows the whole path too."""
    track = options(scene).track
    flights = {e.facts["seat"]: e.facts for e in scene.events[-16:] if e.kind == "flew"}
    for seat, flight in flights.items():
        (x, y), colour = point(track, flight["start"]), LIVERIES[seat].wing
        look = {"stroke": colour, "stroke_width": 2.5, "stroke_dasharray": "4 4"}
        yield el("circle", cx=x, cy=y, r=22 + 3 * seat, fill="none", **look)
        if scene.in_challenge:
            yield moved(
                0, 8 * seat - 4, _trail(track, (flight["start"], *flight["path"]), colour, 4)
            )


def _hidden_names(scene: Scene) -> Iterator[Markup]:
    """A plane covers its space's name, so say it again beside the plane."""
    for space in sorted(set(seen(scene)["spaces"]), key=str):
        x, y = point(options(scene).track, space)
        tag = el("circle", r=10, fill="#fff", stroke="#5b7fa6"), text(0, 4.5, space, 13, fill=INK)
        yield moved(x + (27 if x > WIDTH / 2 else -27), y + (24 if y > HEIGHT / 2 else -24), tag)


def draw(scene: Scene) -> Markup:
    return join(
        el("g", _course(options(scene).track)),
        el("g", _last_flights(scene), _previews(scene)),
        el("g", _planes(scene)),
        el("g", _hidden_names(scene)),
        el("g", _gunfire(scene)),
    )
