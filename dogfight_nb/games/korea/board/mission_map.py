"""The planes of the mission in progress, on the part of the map where the fight is."""

from collections.abc import Iterable, Iterator
from math import dist

from dogfight_nb.kit import Scene
from dogfight_nb.kit.drawing import (
    GOLD,
    INK,
    Markup,
    Pose,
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
)

from ..rules import hexes
from ..rules.hexes import FACINGS
from ..rules.state import SIDES
from ..rules.view import PlaneView
from . import effects, hex_map, planes, terrain
from .camera import Camera
from .hex_map import Point, at, extent
from .name_plates import Box, Plate
from .parts import campaign, leader_to_act, mission_of, viewer
from .planes import BRIGHT, LIVERIES

_LEAST_ZOOM = 0.6  # Any farther out, and the places to move to are too small to tap.
_MOST_PLATES = 5
_MOST_SECTIONS_PANNED = 4  # Panning repaints every plane, which would delay the next click.
_PLANE_RADIUS = 19
_ROOM_FOR_TARGET = 40


def _hex(plane: PlaneView) -> int:
    return hexes.named(plane["hex"] or "")


def _where(plane: PlaneView) -> Point:
    return at(_hex(plane))


def _angle(plane: PlaneView) -> int:
    return 60 * FACINGS.index(plane["facing"])


class MissionMap:
    """One picture of a mission. A plane is wholly in it, or else an arrow points the way to it.

    Args:
        scene: The moment to draw.
        width: The picture's width.
        height: The picture's height.
        whole: Whether to show the whole map, and not only the fight.
        places: Hexes that must be in the picture.
        spare_places: Hexes to include too, if there is room for them.
        least_zoom: How far the picture may zoom out to take in more planes.
        paper: Whether it is for printing, and so is pale.
    """

    def __init__(
        self,
        scene: Scene,
        width: int,
        height: int,
        whole: bool,
        places: Iterable[int] = (),
        spare_places: Iterable[int] = (),
        least_zoom: float = _LEAST_ZOOM,
        paper: bool = False,
    ) -> None:
        self.scene = scene
        self.whole = whole
        self.keep_clear: set[Point] = set()  # Name plates stay off these, as well as the planes.
        self._palette = terrain.ON_PAPER if paper else terrain.FROM_THE_AIR
        self._mission = mission_of(scene)
        house = campaign(scene)["house"]
        self._size = house["columns"], house["rows"]
        by_tag = {plane["tag"]: plane for plane in self._mission["planes"]}
        sections = [[by_tag[tag] for tag in tags] for tags in self._mission["sections"]]
        self._leader_of = {plane["tag"]: section[0] for section in sections for plane in section}
        self._leaders = [section[0] for section in sections if section[0]["where"] == "flying"]
        self._shown = [plane for plane in by_tag.values() if self._is_shown(plane)]
        shot = scene.showing("shot")
        self._firing = [by_tag[tag] for tag in shot["tags"]] if shot else []
        self._acting = self._firing[0] if shot else leader_to_act(scene)
        self._spare_points = [at(place) for place in spare_places]
        self.camera = self._aim_camera(width, height, [*map(at, places)], least_zoom)
        self._in_view = [p for p in self._shown if self.camera.holds(_where(p), _PLANE_RADIUS)]

    # Choosing the picture

    def _is_shown(self, plane: PlaneView) -> bool:
        """Say whether to draw a plane.

        One that has left is drawn for the rest of that turn, and a wreck until the planes next
        move.
        """
        if plane["where"] != "gone":
            return plane["where"] == "flying"
        is_wreck_at_rest = plane["condition"] == "destroyed" and not self.scene.event
        return self._mission["turn"] - plane["gone_on"] <= (1 if is_wreck_at_rest else 0)

    def _aim_camera(
        self, width: int, height: int, places: list[Point], least_zoom: float
    ) -> Camera:
        if self.whole or not (places or self._shown):
            left, top, across, down = extent(*self._size)
            return Camera.showing(width, height, [(left, top), (left + across, top + down)])
        needed = places or [self._nearest_to_an_enemy()]
        groups: dict[str, list[Point]] = {}
        for plane in sorted(self._shown, key=lambda plane: dist(_where(plane), needed[0])):
            leader = self._leader_of.get(plane["tag"], plane)
            groups.setdefault(leader["tag"], []).append(_where(plane))
        wanted = [*groups.values(), *([point] for point in self._spare_points)]
        if target := self._target():
            wanted.insert(1, [(target[0], target[1] - _ROOM_FOR_TARGET)])
        camera = Camera.widened(width, height, needed, wanted, least_zoom)
        # The camera stays still through a turn's shots, unless one is out of the picture.
        firing = [_where(plane) for plane in self._firing]
        if all(camera.holds(point, _PLANE_RADIUS) for point in firing):
            return camera
        return Camera.widened(width, height, firing, wanted, least_zoom)

    def _nearest_to_an_enemy(self) -> Point:
        """Find which of the viewer's planes is nearest to the enemy."""
        seat = viewer(self.scene) or 0
        own = [_where(plane) for plane in self._shown if plane["seat"] == seat]
        enemies = [_where(plane) for plane in self._shown if plane["seat"] != seat]
        if not (own and enemies):
            return (own or enemies)[0]
        return min(own, key=lambda point: min(dist(point, enemy) for enemy in enemies))

    @property
    def _has_target(self) -> bool:
        return self._mission["kind"] == "bombing" and not self._mission["tardy"]

    @property
    def _bombers(self) -> list[PlaneView]:
        return [p for p in self._shown if self._mission["flights"][p["flight"]]["bombs"]]

    def _target(self) -> Point | None:
        """Find the point of the gold edge that the bombers are making for."""
        if not (self._has_target and self._bombers):
            return None
        (west, y), (east, _) = hex_map.target_gate(*self._size)
        return min(max(_where(self._bombers[0])[0], west + 45), east - 45), y

    # Drawing it

    def describe(self) -> str:
        """Say where each leader is, for a screen reader."""
        return "The hex map. " + " ".join(
            f"{leader['name']} ({SIDES[leader['seat']]}) is on {leader['hex']}, facing "
            f"{leader['facing']}, at level {leader['level']}."
            for leader in self._leaders
        )

    def draw(self, under: object = None, over: object = None) -> Markup:
        """Draw the map, with anything extra that goes `under` the planes or `over` them."""
        return el(
            "g",
            hex_map.ground(*self._size, self._palette),
            el("g", self._edges(12), self._captions(), data_key="edges"),
            el("g", self._contrails(), fill="none", stroke_linejoin="round", data_key="contrails"),
            el("g", under, data_key="under"),
            self.whole and hex_map.rulers(*self._size, self._palette),
            el("g", self._labels(), self._spotlight(), data_key="labels", pointer_events="none"),
            el("g", map(self._piece, self._in_view), data_key="planes", pointer_events="none"),
            el("g", self._gunfire(), data_key="gunfire", pointer_events="none"),
            el("g", over, data_key="over"),
            style=self.camera.style,
            class_=len(self._leaders) <= _MOST_SECTIONS_PANNED and "korea-pan",
        )

    def overview(self) -> Markup:
        """Draw the whole map small, with a frame round the part that is in the picture."""
        left, top, width, height = extent(*self._size)
        x, y, across, down = map(round, self.camera.frame)
        seen = {"x": x - across, "y": y - down, "width": 2 * across, "height": 2 * down}
        dots = []
        for leader in self._leaders:
            x, y = map(round, _where(leader))
            dots.append(el("circle", cx=x, cy=y, r=55, fill=BRIGHT[leader["seat"]]))
        return el(
            "svg",
            el("rect", x=left, y=top, width=width, height=height, fill=self._palette.land),
            not self.whole and el("rect", fill="#fff3", stroke="#fff", stroke_width=20, **seen),
            self._edges(70),
            dots,
            viewBox=" ".join(map(coordinate, (left - 45, top - 45, width + 90, height + 90))),
            aria_hidden="true",
        )

    def _edges(self, thickness: int) -> Markup:
        return hex_map.edges(*self._size, self._mission["edges"], self._has_target, thickness)

    def _captions(self) -> Iterator[Markup]:
        """Say what lies beyond each long edge that is in the picture."""
        left, top, width, height = extent(*self._size)
        middle = left + width / 2 if self.whole else self.camera.middle[0]
        size = min(30.0, 12 / self.camera.zoom)
        target = self._target()
        if target:
            is_bombed = any(plane["bombing"].startswith("hit") for plane in self._bombers)
            yield effects.bridge(target[0], target[1] - 34, self._palette, is_bombed)
        for edge, y in (("BDF", top - 20), ("ACE", top + height + 38)):
            if self.camera.holds((middle, y), 0) and not (target and edge == "BDF"):
                words = f"Safe way home for the {SIDES[self._mission['edges'][edge]]} side"
                yield text(middle, y, words, size, fill=self._palette.lines)

    def _last_move(self, plane: PlaneView) -> list[Point]:
        """Trace a plane's last move. A wingman's runs beside his leader's."""
        leader = self._leader_of.get(plane["tag"], plane)
        if leader["trail"][-1:] != [leader["hex"]]:  # He has taken command since he moved.
            return []
        (x, y) = _where(plane)
        (leader_x, leader_y) = _where(leader)
        path = (at(hexes.named(name)) for name in leader["trail"])
        return [(east + x - leader_x, south + y - leader_y) for east, south in path]

    def _contrails(self) -> Iterator[Markup]:
        paint = "#fff" if self._palette is terrain.FROM_THE_AIR else self._palette.lines
        paths = [self._last_move(plane) for plane in self._in_view if plane["where"] == "flying"]
        # The newer half is drawn again, so that each trail fades behind its plane.
        for share in (0, 0.5):
            lines = "".join(polyline(path[int(share * len(path)) :]) for path in paths if path)
            yield el("path", d=lines, stroke=paint, stroke_width=4, stroke_opacity=0.17)

    def _airframe(self, flight_index: int) -> tuple[str, int, float]:
        """Give a flight's kind of airframe, its seat, and its wingspan in the picture."""
        flight = self._mission["flights"][flight_index]
        kind = planes.airframe(campaign(self.scene), flight["aircraft"])
        span = 46 if "bomber" in kind else 38
        return kind, flight["seat"], span * (1.25 if self.camera.zoom < _LEAST_ZOOM else 1)

    def body(self, flight_index: int) -> Markup:
        """Draw one of a flight's planes, at the origin and facing north."""
        return planes.painted(*self._airframe(flight_index))

    def ghost(self, flight_index: int, place: int, facing: int) -> Markup:
        """Draw the outline of a plane where it may be after its move."""
        kind, seat, span = self._airframe(flight_index)
        x, y = at(place)
        pose = f"translate({x:.0f} {y:.0f})rotate({60 * facing})scale({span / 100:.3g})"
        return el("path", d=planes.outline(kind, seat), fill=BRIGHT[seat], transform=pose)

    def _piece(self, plane: PlaneView) -> Markup:
        tag = plane["tag"]
        body = self.body(plane["flight"])
        pose = (*_where(plane), _angle(plane))
        if plane["condition"] == "destroyed":
            return self._wreck(plane, pose, body)
        if plane["where"] == "gone" or self._mission["flights"][plane["flight"]]["enters"]:
            body = el("g", body, opacity=0.45, data_key="off")
        path = self._last_move(plane)
        via = [
            (*here, heading(before, after))
            for before, here, after in zip(path, path[1:], path[2:], strict=False)
        ]
        damage = plane["condition"] == "damaged" and join(smoke(0, 34, tag, 0.6), effects.FIRE)
        return posed(tag, pose, damage, body, via=via)

    def _wreck(self, plane: PlaneView, pose: Pose, body: Markup) -> Markup:
        if self._firing and plane is self._firing[0]:
            # Everyone fires at once, so a plane that is going down still takes its shot.
            return posed(plane["tag"], pose, effects.FIRE, body)
        parachute = effects.parachute(pose[0], pose[1], plane["tag"])
        is_falling = plane in self._firing or self.scene.showing("homeward")
        return join(falling(*pose, body, plane["tag"]) if is_falling else None, parachute)

    def _spotlight(self) -> Markup | None:
        """Draw a ring round the plane that is firing, or is waiting for its orders."""
        if not self._acting:
            return None
        ring = el("circle", r=23, fill="none", stroke=GOLD, stroke_width=2.5)
        return moved(*_where(self._acting), ring, data_key="acting")

    def _gunfire(self) -> Markup | None:
        if not (shot := self.scene.showing("shot")):
            return None
        start, end = map(_where, self._firing)
        return effects.gunfire(start, end, shot["result"] != "miss", self.scene.beat)

    # Labels

    def _named(self) -> list[PlaneView]:
        """Choose who gets a name plate: those who are acting, and then the nearest leaders."""
        first = self._firing or ([self._acting] if self._acting else [])
        centre = _where(first[0]) if first else self.camera.middle
        others = [leader for leader in self._leaders if leader not in first]
        others.sort(key=lambda leader: dist(_where(leader), centre))
        return [*first, *others][: None if self.whole else _MOST_PLATES]

    def _labels(self) -> Iterator[Markup]:
        size = max(1, (0.7 if self.whole else 0.95) / self.camera.zoom)
        taken = (*map(_where, self._in_view), *self.keep_clear)
        busy = [Box(x, y, _PLANE_RADIUS, _PLANE_RADIUS) for x, y in taken]
        if (target := self._target()) and not self.camera.holds(target, 0):
            rows = self._size[1] + 1 - hexes.column_and_row(_hex(self._bombers[0]))[1]
            plate = Plate("Target", f"{rows} hexes", self._mission["first"] or 0)
            yield self._pointer("target", target, plate, GOLD, size, busy)
        named = self._named()
        for plane in [*named, *(leader for leader in self._leaders if leader not in named)]:
            if plane not in self._in_view:
                far = self._distant_plate(plane) if plane in named else None
                paint = LIVERIES[plane["seat"]].wing
                yield self._pointer(plane["tag"], _where(plane), far, paint, size, busy)
            elif plane in named:
                yield self._plate(plane, size, busy)

    def _plate(self, plane: PlaneView, size: float, busy: list[Box]) -> Markup:
        x, y = _where(plane)
        plate = Plate(plane["name"], f"level {plane['level']}", plane["seat"])
        box = plate.place(Box(x, y, 0, 0), 180 + _angle(plane), size, busy, self.camera.frame)
        if not box:
            return Markup()
        busy.append(box)
        drawn = plate.draw((box.x - x, box.y - y), size, is_lit=plane is self._acting)
        return posed(f"label-{plane['tag']}", (x, y, 0), drawn)

    def _distant_plate(self, leader: PlaneView) -> Plate:
        note = f"level {leader['level']}"
        if self._acting:
            note = f"{hexes.distance(_hex(leader), _hex(self._acting))} hexes, {note}"
        return Plate(leader["name"], note, leader["seat"])

    def _pointer(
        self, key: str, to: Point, plate: Plate | None, paint: str, size: float, busy: list[Box]
    ) -> Markup:
        """Draw an arrow at the picture's rim, pointing at something outside it."""
        frame = self.camera.frame
        inset = 14 * size
        east, south = to[0] - frame.x, to[1] - frame.y
        share = 1 / max(abs(east) / (frame.across - inset), abs(south) / (frame.down - inset))
        tip = Box(frame.x + east * share, frame.y + south * share, inset, inset)
        bearing = round(heading(self.camera.middle, to))
        busy.append(tip)
        label = None
        if plate and (box := plate.place(tip, bearing + 180, size, busy, frame)):
            busy.append(box)
            label = plate.draw((box.x - tip.x, box.y - tip.y), size, is_lit=paint == GOLD)
        arrow = el("path", d="M0-13L11 10L0 4L-11 10Z", transform=f"rotate({bearing})", stroke=INK)
        pointer = moved(0, 0, arrow, scale=size, fill=paint)
        return moved(tip.x, tip.y, label, pointer, data_key=f"pointer-{key}")
