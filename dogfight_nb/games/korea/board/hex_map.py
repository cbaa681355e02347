"""The hex map and the planes on it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from math import sqrt
from typing import Any
from urllib.parse import quote

from dogfight_nb.drawing.aircraft import heading, posed, sized
from dogfight_nb.drawing.markup import Markup, el, join, moved, number, text
from dogfight_nb.drawing.palette import INK, Livery
from dogfight_nb.drawing.sky import burst, falling, polyline, smoke, tracer
from dogfight_nb.kit.board import Scene

from ..rules import hexes
from ..rules.hexes import FACINGS, SECTORS, STEPS
from ..rules.state import SIDES
from . import labels
from .art import LIVERIES, Item, airframe, leader_to_act, outline
from .labels import Box

Point = tuple[float, float]

RADIUS = 20
ACROSS, HALF = 1.5 * RADIUS, RADIUS * sqrt(3) / 2
_RIVER = "M0 .2C.12 .28 .16 .1 .3 .2S.42 .42 .56 .36S.7 .5 .78 .62S.92 .66 1 .78"
_HILLS = ((0.1, 0.55), (0.2, 0.84), (0.38, 0.64), (0.5, 0.1), (0.6, 0.8), (0.72, 0.24), (0.9, 0.4))
_READABLE = 0.7  # zoom
_LABEL = {"stroke": "#fff", "stroke_width": 3, "paint_order": "stroke"}


@cache
def at(place: int) -> Point:
    """North is up, and the first hex is at the origin."""
    x, y = hexes.point(place)
    return x * ACROSS, -y * HALF


def where(plane: Item) -> Point:
    return at(hexes.named(plane["hex"]))


def tiles(places: Iterable[int], **paint: Any) -> Markup:
    """Hexes, as an outline for each unbroken run of them up a column."""
    outlines = []
    for _, run in groupby(enumerate(sorted(places)), lambda each: each[1] - 2 * each[0]):
        column = [place for _, place in run]
        x, y = at(column[0])
        up, down = "-10-17.32 10-17.32" * len(column), " 10 17.32-10 17.32" * len(column)
        outlines.append(f"M{x - 10:.0f} {y + HALF:.1f}l{up}h20l{down}z")
    return el("path", d="".join(outlines), pointer_events="none", **paint)


def extent(columns: int, rows: int) -> tuple[float, float, float, float]:
    """Left, top, width and height."""
    return -RADIUS, -2 * rows * HALF, (columns - 1) * ACROSS + 2 * RADIUS, (2 * rows + 1) * HALF


def _ruled_grid(columns: int, rows: int) -> Markup:
    """Three families of dashed lines: slow to paint, but sharp on paper, where a tile is not."""
    x, y = at(hexes.map_of(columns, rows).centre)
    reach = round(sqrt((columns * ACROSS) ** 2 + (2 * rows * HALF) ** 2) / 120) * 60 + 120
    count = round(reach / HALF)
    sides = "".join(
        f"M{-reach + (-10 if line % 2 else 20)} {line * HALF:.1f}h{2 * reach}"
        for line in range(-count, count + 1)
    )
    families = (el("path", d=sides, transform=f"rotate({angle})") for angle in (0, 60, 120))
    return moved(x, y, families, stroke="#3f5a48", stroke_opacity=0.26, stroke_dasharray="20 40")


def _tiled_grid(left: float, top: float, width: float, height: float) -> Markup:
    """One tile, repeated, paints far faster than lines. In an image, its id can clash with none."""
    rise, box = f"{HALF:.4f}", {"x": left, "y": top, "width": width, "height": height}
    sides = f"M-10 0h20l10 {rise}h20l10-{rise}M-10 {2 * HALF:.4f}h20l10-{rise}m20 0l10 {rise}"
    lines = el("path", d=sides, fill="none", stroke="#3f5a48", stroke_opacity=0.32)
    size = {"width": 2 * ACROSS, "height": f"{2 * HALF:.4f}", "patternUnits": "userSpaceOnUse"}
    picture = el(
        "svg",
        el("pattern", moved(10, 0, lines), id="hex", x=-10, y=rise, **size),
        el("rect", fill="url(#hex)", **box),
        viewBox=" ".join(map(number, box.values())),
        xmlns="http://www.w3.org/2000/svg",
    )
    return el("image", href="data:image/svg+xml," + quote(picture, safe=" =/:"), **box)


@cache
def _ground(columns: int, rows: int, paper: bool) -> Markup:
    left, top, width, height = extent(columns, rows)
    hills = (
        el("ellipse", cx=x, cy=y, rx=0.085 * size, ry=0.075 * size)
        for x, y in _HILLS
        for size in (1, 0.6)
    )
    land = el(
        "g",
        el("rect", width=1, height=1, fill="#dde8cf"),
        el("g", hills, fill="#a9c298", fill_opacity=0.3),
        el("path", d=_RIVER, fill="none", stroke="#a5cdea", stroke_width=0.016),
        transform=f"translate({left} {number(top)}) scale({number(width)} {number(height)})",
    )
    letters = (
        text(
            left + width * (index // 2 + 0.5) / 3,
            top + height * (0.81 - index % 2 / 2),
            name,
            190,
            fill="#3f5a48",
            fill_opacity=0.13,
        )
        for index, name in enumerate(SECTORS)
    )
    borders = f"M{left} {number(top + height / 2)}h{number(width)}" + "".join(
        f"M{number(left + width * third / 3)} {number(top)}v{number(height)}" for third in (1, 2)
    )
    box = {"x": left, "y": top, "width": width, "height": height}
    return el(
        "svg",
        land,
        _ruled_grid(columns, rows) if paper else _tiled_grid(left, top, width, height),
        el("path", d=borders, stroke="#3f5a48", stroke_opacity=0.4, stroke_width=2.5),
        letters,
        viewBox=" ".join(map(number, box.values())),
        class_="korea-ground",
        pointer_events="none",
        **box,
    )


@cache
def _rulers(columns: int, rows: int) -> Markup:
    """Every fifth column and row, by which to find a hex on the table."""
    places = [(f"{column:02}", f"{column:02}01") for column in range(5, columns + 1, 5)]
    places += [(f"{row:02}", f"01{row:02}") for row in range(5, rows + 1, 5)]
    numbers = (
        text(x, y + 8, words, 23, fill="#2c4435")
        for words, name in places
        for x, y in [at(hexes.named(name))]
    )
    return el("g.korea-rulers", numbers, data_key="rulers", pointer_events="none")


@lru_cache(maxsize=256)
def _small_print(words: str) -> Markup:
    return text(0, 24, words, 9, fill=INK, **_LABEL)


class Chart:
    """A camera on the mission in hand: on the whole map, or close in on the planes."""

    def __init__(self, scene: Scene, width: int, height: int, close: bool) -> None:
        self.scene, self.width, self.height = scene, width, height
        self.mission: Item = scene.view["mission"]
        self.size = scene.view["house"]["columns"], scene.view["house"]["rows"]
        self.planes: dict[str, Item] = {plane["tag"]: plane for plane in self.mission["planes"]}
        self.close = close
        self.keep_clear: set[Point] = set()  # of name plates, as the planes are
        shot = scene.showing("shot")
        self._in_volley = shot["tags"] if shot else ()
        self.shown = [plane for plane in self.planes.values() if self._is_shown(plane)]
        left, top, wide, tall = extent(*self.size)
        corners = [(left - 44, top - 44), (left + wide + 44, top + tall + 44)]
        xs, ys = zip(*(self._interest() if close and self.shown else corners), strict=True)
        self.zoom = min(width / (max(xs) - min(xs)), height / (max(ys) - min(ys)), 1.2)
        self._middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self._crowded = len(self.mission["sections"]) > 4 and self.zoom < _READABLE
        if close and self._crowded and (plane := self._in_focus()):
            ahead = hexes.named(plane["hex"]) + 2 * STEPS[FACINGS.index(plane["facing"])]
            self.zoom, self._middle = _READABLE, at(ahead)
        flights = range(len(self.mission["flights"]))
        self._bodies = [sized(*self._airframe(index)) for index in flights]
        sections = self.mission["sections"]
        self._leaders = {tag: self.planes[tags[0]] for tags in sections for tag in tags}

    def _in_focus(self) -> Item | None:
        """The plane that is firing, or waiting for its orders."""
        if self._in_volley:
            return self.planes[self._in_volley[0]]
        return leader_to_act(self.scene)

    def _is_shown(self, plane: Item) -> bool:
        just_gone = plane["where"] == "gone" and plane["gone_on"] == self.mission["turn"]
        return bool(plane["where"] == "flying" or just_gone)

    def _interest(self) -> Iterator[Point]:
        """Every plane, and as far as it could fly."""
        for plane in self.shown:
            x, y = where(plane)
            yield from ((x - 60, y - 60), (x + 60, y + 60))
        for tags in self.mission["sections"]:
            leader = self.planes[tags[0]]
            if leader["where"] == "flying":
                place, facing = hexes.named(leader["hex"]), FACINGS.index(leader["facing"])
                for turn, reach in ((-1, 5), (0, 7), (1, 5)):
                    yield at(place + reach * STEPS[(facing + turn) % 6])

    def describe(self) -> str:
        leaders = (self.planes[tags[0]] for tags in self.mission["sections"])
        return "The hex map. " + " ".join(
            f"{each['name']} ({SIDES[each['seat']]}) is on {each['hex']}, facing "
            f"{each['facing']}, at level {each['level']}."
            for each in leaders
            if each["where"] == "flying"
        )

    def draw(self, under: Any = None, over: Any = None, paper: bool = False) -> Markup:
        x, y = (
            half / 2 - middle * self.zoom
            for half, middle in zip((self.width, self.height), self._middle, strict=True)
        )
        return el(
            "g.korea-camera",
            _ground(*self.size, paper),
            el("g", self._edges(), data_key="edges"),
            el("g", self._trails(), fill="none", stroke_linejoin="round", pointer_events="none"),
            el("g", under, data_key="under"),
            not self.close and _rulers(*self.size),
            el("g", self._labels(), data_key="labels", pointer_events="none"),
            el("g", map(self._piece, self.shown), data_key="planes", pointer_events="none"),
            el("g", self._gunfire(), data_key="gunfire"),
            el("g", over, data_key="over"),
            style=f"transform:translate({number(x)}px,{number(y)}px) scale({self.zoom:.3f})",
            class_=self._crowded and "korea-cuts",
        )

    def _edges(self) -> Markup:
        left, top, wide, tall = extent(*self.size)
        right, bottom, middle = left + wide + 7, top + tall + 7, top + tall / 2
        left, top = left - 7, top - 7
        lines = {
            "ACE": ((left, bottom), (right, bottom)),
            "BDF": ((left, top), (right, top)),
            "A": ((left, bottom), (left, middle)),
            "B": ((left, middle), (left, top)),
            "E": ((right, bottom), (right, middle)),
            "F": ((right, middle), (right, top)),
        }
        edges, centre = self.mission["edges"], (left + right) / 2
        parts = [
            el(
                "path",
                d=polyline(ends),
                stroke=LIVERIES[edges[edge]].wing,
                stroke_dasharray="30 10" if edges[edge] else None,
            )
            for edge, ends in lines.items()
            if edge in edges
        ]
        words = {edge: f"Friendly to the {SIDES[seat]} side" for edge, seat in edges.items()}
        if self.mission["kind"] == "bombing" and not self.mission["tardy"]:
            run = ((centre - wide / 6, top), (centre + wide / 6, top))
            parts.append(el("path", d=polyline(run), stroke="#e09b00", stroke_width=16))
            words["BDF"] = "▲ To the target ▲"
        captions = (
            text(centre, y, words.get(edge, ""), min(27.0, 13 / self.zoom))
            for edge, y in (("BDF", top - 13), ("ACE", bottom + 31))
        )
        return join(el("g", parts, stroke_width=12), captions)

    def _trail(self, leader: Item) -> list[Point]:
        return [at(hexes.named(name)) for name in leader["trail"]]

    def _trails(self) -> Iterator[Markup]:
        for tags in self.mission["sections"]:
            leader = self.planes[tags[0]]
            if leader["trail"][1:] and leader["trail"][-1] == leader["hex"]:
                line = polyline(self._trail(leader))
                yield el("path", d=line, stroke="#fff", stroke_width=7, stroke_opacity=0.7)
                yield el("path", d=line, stroke=LIVERIES[leader["seat"]].wing, stroke_dasharray=4)

    def _via(self, plane: Item) -> Sequence[tuple[float, float, float]]:
        """A wingman follows his leader's path, from his own place beside it."""
        leader = self._leaders.get(plane["tag"], plane)
        path = self._trail(leader)
        if not path or leader["trail"][-1] != leader["hex"]:
            return ()
        (x, y), (end_x, end_y) = where(plane), path[-1]
        return [
            (here[0] + x - end_x, here[1] + y - end_y, heading(before, after))
            for before, here, after in zip(path, path[1:], path[2:], strict=False)
        ]

    def _airframe(self, flight_index: int) -> tuple[str, Livery, float]:
        flight = self.mission["flights"][flight_index]
        kind = airframe(self.scene.view, flight["aircraft"])
        span = (42 if "bomber" in kind else 34) * (1.25 if self.zoom < 0.5 else 1)
        return kind, LIVERIES[flight["seat"]], span

    def aircraft_of(self, flight_index: int) -> Markup:
        return self._bodies[flight_index]

    def forecast(self, flight_index: int, place: int, facing: int) -> Markup:
        """A plane where it may be after its move."""
        kind, livery, span = self._airframe(flight_index)
        x, y = at(place)
        pose = f"translate({x:.0f} {y:.0f}) rotate({60 * facing}) scale({span / 100:.3g})"
        return outline(kind, livery, transform=pose)

    def _piece(self, plane: Item) -> Markup:
        (x, y), tag = where(plane), plane["tag"]
        angle, body = 60 * FACINGS.index(plane["facing"]), self.aircraft_of(plane["flight"])
        if plane["condition"] == "destroyed" and self.scene.event:
            firing = tag in self._in_volley[:1]  # Everyone fires at once.
            return join(falling(x, y, angle, body, tag), firing and posed(tag, (x, y, angle), body))
        off_table = plane["where"] == "gone" or self.mission["flights"][plane["flight"]]["enters"]
        if off_table:
            body = el("g", body, opacity=0.45, data_key="off")
        trailing = plane["condition"] == "damaged" and smoke(0, 26, tag, 0.6)
        return posed(tag, (x, y, angle), trailing, body, via=self._via(plane))

    def _labels(self) -> Iterator[Markup]:
        size = max(1, 0.85 / self.zoom)
        frame = Box(*self._middle, self.width / self.zoom / 2, self.height / self.zoom / 2)
        if not self.close:  # The captions are beyond the map's edge.
            frame = Box(*self._middle, *(side / 2 for side in extent(*self.size)[2:]))
        busy = [Box(x, y, 17, 17) for x, y in (*map(where, self.shown), *self.keep_clear)]
        for tags in self.mission["sections"]:
            for rank, plane in enumerate(self.planes[tag] for tag in tags):
                if plane["where"] != "flying" or (rank and self.zoom < _READABLE):
                    continue
                (x, y), key = where(plane), f"label-{plane['tag']}"
                own, astern = Box(x, y, 17, 17), 180 + 60 * FACINGS.index(plane["facing"])
                if not own.overlap(frame):
                    continue
                if rank:
                    words = plane["name"][:7] if plane["named"] else f"#{plane['tag'][1:]}"
                    yield posed(key, (x, y, 0), _small_print(words))
                    continue
                busy.append(box := labels.place(plane, own, astern, size, busy, frame))
                to = box.x - x, box.y - y
                paint = LIVERIES[plane["seat"]].body
                line = el("path", d=polyline(((0, 0), to)), stroke=paint, stroke_width=1.2 * size)
                yield posed(key, (x, y, 0), line, moved(*to, labels.plate(plane), scale=size))

    def _gunfire(self) -> Markup | None:
        if not (shot := self.scene.showing("shot")):
            return None
        start, end = (where(self.planes[tag]) for tag in shot["tags"])
        hit = shot["result"] != "miss" and burst(*end, self.scene.beat)
        return join(tracer(start, end, self.scene.beat), hit)
