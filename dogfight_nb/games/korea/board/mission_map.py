"""The planes of the mission in hand, on the part of the map where the fight is."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist
from typing import Any

from dogfight_nb.kit import Scene, drawing
from dogfight_nb.kit.drawing import (
    GOLD,
    INK,
    Livery,
    Markup,
    burst,
    coordinate,
    el,
    falling,
    heading,
    join,
    moved,
    polyline,
    posed,
    smoke,
    text,
    tracer,
)

from ..rules import hexes
from ..rules.hexes import FACINGS
from ..rules.state import SIDES
from ..rules.view import PlaneView
from . import hex_map, name_plates
from .hex_map import Point, at, extent
from .name_plates import Box
from .parts import LIVERIES, airframe, campaign, leader_to_act, mission_of, outline, viewer

_CLOSEST, _FARTHEST, _READABLE = 1.45, 0.95, 0.7  # zooms
_MOST_PLATES = 5
_MARGIN = 44  # round each plane that is to be in the picture
_HALO = {"stroke": "#fff", "stroke_width": 3, "paint_order": "stroke"}


def _hex(plane: PlaneView) -> int:
    return hexes.named(plane["hex"] or "")


def _where(plane: PlaneView) -> Point:
    return at(_hex(plane))


def _angle(plane: PlaneView) -> int:
    return 60 * FACINGS.index(plane["facing"])


class MissionMap:
    """Shows the whole map, or else some `places` and as many planes as fit at a `farthest` zoom."""

    def __init__(
        self,
        scene: Scene,
        width: int,
        height: int,
        whole: bool,
        places: Iterable[int] = (),
        farthest: float = _FARTHEST,
    ) -> None:
        self.scene, self.width, self.height, self.whole = scene, width, height, whole
        self.keep_clear: set[Point] = set()  # of name plates, as the planes are
        self._mission, house = mission_of(scene), campaign(scene)["house"]
        self._size = house["columns"], house["rows"]
        self._planes = {plane["tag"]: plane for plane in self._mission["planes"]}
        self._shown = [plane for plane in self._planes.values() if self._is_shown(plane)]
        sections = self._mission["sections"]
        self._leader_of = {tag: self._planes[tags[0]] for tags in sections for tag in tags}
        leaders = (self._planes[tags[0]] for tags in sections)
        self._leaders = [each for each in leaders if each["where"] == "flying"]
        shot = scene.showing("shot")
        self._firing = [self._planes[tag] for tag in shot["tags"]] if shot else []
        self._acting = self._firing[0] if shot else leader_to_act(scene)
        focus = [*map(at, places), *map(_where, self._firing)] or self._heart_of_the_fight()
        left, top, wide, tall = extent(*self._size)
        self.zoom, self._middle = self._fit(
            [(left, top), (left + wide, top + tall)]
            if whole or not focus
            else self._widened(focus, farthest)
        )
        flights = range(len(self._mission["flights"]))
        self.bodies = [drawing.plane(*self._airframe(index)) for index in flights]

    # Choosing the picture

    def _is_shown(self, plane: PlaneView) -> bool:
        """A wreck stays until the next turn's planes move."""
        turns_ago = self._mission["turn"] - plane["gone_on"]
        lingers = plane["condition"] == "destroyed" and not self.scene.event
        return plane["where"] == "flying" or (plane["where"] == "gone" and turns_ago <= lingers)

    def _heart_of_the_fight(self) -> list[Point]:
        """The viewer's plane that is nearest to an enemy."""
        own = [p for p in self._shown if p["seat"] == (viewer(self.scene) or 0)] or self._shown
        enemies = [_where(plane) for plane in self._shown if plane["seat"] != own[0]["seat"]]
        points = sorted(
            map(_where, own), key=lambda p: min((dist(p, e) for e in enemies), default=0)
        )
        return points[:1]

    def _widened(self, focus: list[Point], farthest: float) -> list[Point]:
        for point in sorted(map(_where, self._shown), key=lambda each: dist(each, focus[0])):
            if self._fit([*focus, point])[0] >= farthest:
                focus = [*focus, point]
        return focus

    def _fit(self, points: Sequence[Point]) -> tuple[float, Point]:
        """The zoom and the middle of a picture that holds them all."""
        xs, ys = zip(*points, strict=True)
        wide, tall = max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        return min(self.width / wide, self.height / tall, _CLOSEST), middle

    @property
    def _frame(self) -> Box:
        return Box(*self._middle, self.width / self.zoom / 2, self.height / self.zoom / 2)

    # Drawing it

    def describe(self) -> str:
        return "The hex map. " + " ".join(
            f"{each['name']} ({SIDES[each['seat']]}) is on {each['hex']}, facing "
            f"{each['facing']}, at level {each['level']}."
            for each in self._leaders
        )

    def draw(self, under: Any = None, over: Any = None, paper: bool = False) -> Markup:
        x, y = self._middle
        x, y = self.width / 2 - x * self.zoom, self.height / 2 - y * self.zoom
        return el(
            "g.korea-pan",
            hex_map.ground(*self._size, paper),
            el("g", self._edges(12), self._captions(), data_key="edges"),
            el("g", self._trails(), fill="none", stroke_linejoin="round", pointer_events="none"),
            el("g", under, data_key="under"),
            self.whole and hex_map.rulers(*self._size),
            el("g", self._spotlight(), self._labels(), data_key="labels", pointer_events="none"),
            el("g", map(self._piece, self._shown), data_key="planes", pointer_events="none"),
            el("g", self._gunfire(), data_key="gunfire"),
            el("g", over, data_key="over"),
            style=f"transform:translate({coordinate(x)}px,{coordinate(y)}px) "
            f"scale({self.zoom:.3f})",
            class_=len(self._mission["sections"]) > 4 and "korea-cuts",
        )

    def overview(self) -> Markup:
        """The whole map in small, with the part that is in the picture."""
        left, top, wide, tall = extent(*self._size)
        x, y, across, down = self._frame
        dots = (
            el("circle", cx=round(cx), cy=round(cy), r=50, fill=LIVERIES[each["seat"]].body)
            for each in self._leaders
            for cx, cy in [_where(each)]
        )
        seen = {"x": x - across, "y": y - down, "width": 2 * across, "height": 2 * down}
        return el(
            "svg",
            el("rect", x=left, y=top, width=wide, height=tall, fill=hex_map.LAND),
            not self.whole and el("rect", fill="#fff", stroke=INK, stroke_width=20, **seen),
            self._edges(70),
            dots,
            viewBox=" ".join(map(coordinate, (left - 45, top - 45, wide + 90, tall + 90))),
            aria_hidden="true",
        )

    @property
    def _has_target(self) -> bool:
        return self._mission["kind"] == "bombing" and not self._mission["tardy"]

    def _edges(self, thick: int) -> Markup:
        return hex_map.edges(*self._size, self._mission["edges"], self._has_target, thick)

    def _captions(self) -> Iterator[Markup]:
        left, top, wide, tall = extent(*self._size)
        middle = left + wide / 2 if self.whole else self._middle[0]
        for edge, y in (("BDF", top - 20), ("ACE", top + tall + 38)):
            words = f"Safe way home for the {SIDES[self._mission['edges'][edge]]} side"
            if edge == "BDF" and self._has_target:
                gate = min(max(middle, left + wide / 3 + 70), left + 2 * wide / 3 - 70)
                yield text(gate, y, "▲ To the target ▲", min(30.0, 13 / self.zoom))
            else:
                yield text(middle, y, words, min(30.0, 13 / self.zoom))

    def _path(self, leader: PlaneView) -> list[Point]:
        """His last move, unless he has taken command since."""
        trail = leader["trail"]
        return [at(hexes.named(name)) for name in trail] if trail[-1:] == [leader["hex"]] else []

    def _trails(self) -> Iterator[Markup]:
        for leader in self._leaders:
            if path := self._path(leader):
                line = polyline(path)
                yield el("path", d=line, stroke="#fff", stroke_width=7, stroke_opacity=0.7)
                yield el("path", d=line, stroke=LIVERIES[leader["seat"]].wing, stroke_dasharray=4)

    def _via(self, plane: PlaneView) -> Sequence[tuple[float, float, float]]:
        """A wingman follows his leader's path, from his own place beside it."""
        path, (x, y) = self._path(self._leader_of.get(plane["tag"], plane)), _where(plane)
        return [
            (here[0] + x - path[-1][0], here[1] + y - path[-1][1], heading(before, after))
            for before, here, after in zip(path, path[1:], path[2:], strict=False)
        ]

    def _airframe(self, flight_index: int) -> tuple[str, Livery, float]:
        flight = self._mission["flights"][flight_index]
        kind = airframe(campaign(self.scene), flight["aircraft"])
        span = (46 if "bomber" in kind else 39) * (1.2 if self.zoom < _READABLE else 1)
        return kind, LIVERIES[flight["seat"]], span

    def forecast(self, flight_index: int, place: int, facing: int) -> Markup:
        """A plane where it may be after its move."""
        kind, livery, span = self._airframe(flight_index)
        x, y = at(place)
        pose = f"translate({x:.0f} {y:.0f}) rotate({60 * facing}) scale({span / 100:.3g})"
        return outline(kind, livery, transform=pose)

    def _piece(self, plane: PlaneView) -> Markup:
        pose, tag, body = (
            (*_where(plane), _angle(plane)),
            plane["tag"],
            self.bodies[plane["flight"]],
        )
        if plane["condition"] == "destroyed" and self.scene.event:
            # Everyone fires at once, so a falling plane may still be taking its shot.
            return join(falling(*pose, body, tag), plane is self._acting and posed(tag, pose, body))
        if plane["where"] == "gone" or self._mission["flights"][plane["flight"]]["enters"]:
            body = el("g", body, opacity=0.45, data_key="off")
        if plane["condition"] == "destroyed":
            cross = el("path", d="M-13-13L13 13M13-13L-13 13", stroke=INK, stroke_width=4)
            return posed(tag, pose, body, el("g", cross, transform=f"rotate({-pose[2]})"))
        trailing = plane["condition"] == "damaged" and smoke(0, 26, tag, 0.6)
        return posed(tag, pose, trailing, body, via=self._via(plane))

    def _spotlight(self) -> Markup | None:
        """A ring round the plane that is firing, or waiting for its orders."""
        ring = el("circle.korea-acting", r=25, fill="#fff", stroke=GOLD, stroke_width=6)
        rim = el("circle", r=28.5, fill="none", stroke=INK, stroke_width=1.5)
        return self._acting and moved(*_where(self._acting), ring, rim, data_key="acting")

    def _named(self) -> list[PlaneView]:
        """Who gets a name plate, the most important first. In a close crowd, only the nearest."""
        first = [self._acting] if self._acting and not self._firing else self._firing
        others = [each for each in self._leaders if each not in first]
        others.sort(
            key=lambda each: dist(_where(each), _where(first[0]) if first else self._middle)
        )
        return [*first, *others][: None if self.whole else _MOST_PLATES]

    def _labels(self) -> list[Markup]:
        crowded, frame = len(self._leaders) > _MOST_PLATES, self._frame
        size, named = max(1, (0.7 if crowded else 0.9) / self.zoom), self._named()
        busy = [Box(x, y, 19, 19) for x, y in (*map(_where, self._shown), *self.keep_clear)]
        labels = []
        for plane in (*named, *(each for each in self._shown if each not in named)):
            x, y = _where(plane)
            if not Box(x, y, 1, 1).overlap(frame):
                if plane in self._leaders:
                    labels.append(self._pointer(plane, size, busy, plane in named))
            elif plane in named:
                labels.append(self._plate(plane, size, busy))
            elif plane["where"] == "flying" and self.zoom >= _READABLE and not crowded:
                words = plane["name"][:7] if plane["named"] else f"#{plane['tag'][1:]}"
                small = text(0, 26, words, 9, fill=INK, **_HALO)
                labels.append(posed(f"label-{plane['tag']}", (x, y, 0), small))
        return labels

    def _plate(self, plane: PlaneView, size: float, busy: list[Box]) -> Markup:
        x, y = _where(plane)
        plate = name_plates.Plate(plane["name"], f"level {plane['level']}", plane["seat"])
        box = plate.place(Box(x, y, 19, 19), 180 + _angle(plane), size, busy, self._frame)
        busy.append(box)
        drawn = plate.on_a_line((box.x - x, box.y - y), size, lit=plane is self._acting)
        return posed(f"label-{plane['tag']}", (x, y, 0), drawn)

    def _pointer(self, leader: PlaneView, size: float, busy: list[Box], named: bool) -> Markup:
        """At the picture's edge, the way to a section that is outside it."""
        frame, (x, y) = self._frame, _where(leader)
        note = f"level {leader['level']}"
        if self._acting:
            note = f"{hexes.apart(_hex(leader), _hex(self._acting))} hexes, {note}"
        plate = name_plates.Plate(leader["name"], note, leader["seat"])
        east, south, inset = x - frame.x, y - frame.y, 14 * size
        share = 1 / max(abs(east) / (frame.across - inset), abs(south) / (frame.down - inset))
        tip = Box(frame.x + east * share, frame.y + south * share, inset, inset)
        bearing = round(heading(self._middle, (x, y)))
        box = plate.place(tip, bearing + 180, size, [*busy, tip], frame)
        busy += [tip, box] if named else [tip]
        arrow = el("path", d="M0-13L11 10L0 4L-11 10Z", transform=f"rotate({bearing})", **_HALO)
        return moved(
            tip.x,
            tip.y,
            named and plate.on_a_line((box.x - tip.x, box.y - tip.y), size),
            moved(0, 0, arrow, scale=size, fill=LIVERIES[leader["seat"]].body),
            data_key=f"pointer-{leader['tag']}",
        )

    def _gunfire(self) -> Markup | None:
        if not (shot := self.scene.showing("shot")):
            return None
        start, end = map(_where, self._firing)
        hit = shot["result"] != "miss" and burst(*end, self.scene.beat)
        return join(tracer(start, end, self.scene.beat), hit)
