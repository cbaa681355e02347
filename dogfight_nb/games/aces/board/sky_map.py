"""The sky of ACES as a picture: the map, the planes, their lines of fire and the odds."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from dogfight_nb.games.aces.rules import experiments, rules
from dogfight_nb.games.aces.rules.grid import DIRECTIONS, column_and_row
from dogfight_nb.games.aces.rules.moves import Face, FlyTo, Shoot
from dogfight_nb.games.aces.rules.state import SIDES
from dogfight_nb.games.aces.rules.view import sky_from
from dogfight_nb.kit import Scene, drawing
from dogfight_nb.kit.drawing import Livery, Markup, Pose, el, heading, join, moved, posed, text

from . import marks, terrain
from .marks import CELL, Outlook, Point, chance_of_a_kill

BORDER = 5
LIVERIES = (
    Livery("#d8402f", "#a3271c", "#47100a", "ring"),
    Livery("#3f6fbd", "#284c8c", "#0f2144", "diamond"),
)
ANGLES = {facing: 45 * index for index, facing in enumerate(DIRECTIONS)}


def biplane(seat: int, span: float = CELL - 2) -> Markup:
    """Draw one of a side's planes, pointing north."""
    return drawing.plane("biplane", LIVERIES[seat], span)


class SkyMap:
    """Draws one scene, with Red's edge at the bottom. `controls.py` makes it clickable."""

    def __init__(self, scene: Scene, on_its_side: bool = False) -> None:
        self.scene = scene
        self.on_its_side = on_its_side
        self.sky = sky_from(scene.view)
        self.grid = self.sky.options.grid
        self.across = CELL * self.grid.width
        self.down = CELL * self.grid.length
        self.size = (self.across + 2 * BORDER, self.down + 2 * BORDER)
        self.destinations = [move.square for move in scene.actions if isinstance(move, FlyTo)]

    @cached_property
    def outlooks(self) -> dict[str, Outlook]:
        """The odds on each square that the chosen plane can reach, unless odds are off."""
        if not self.scene.show_odds:
            return {}
        return {end: marks.outlook_after_flight(self.sky, end) for end in self.destinations}

    def centre(self, square: str) -> Point:
        """Find the middle of a square in the picture."""
        column, row = column_and_row(square)
        return CELL * column + CELL // 2, self.down - CELL * row - CELL // 2

    def describe(self) -> str:
        """Say where the planes are, for a screen reader."""
        planes = ", ".join(
            f"{SIDES[plane.seat]} on {square} facing {plane.facing}"
            for square, plane in self.sky.planes.items()
        )
        return f"The sky. {planes or 'No planes yet'}."

    def draw(self, controls: Markup | None = None) -> Markup:
        """Draw the whole picture, with any controls under the planes."""
        under = self._out_of_reach(), self._wrecks(), self._last_flight(), self._lines_of_fire()
        return moved(
            BORDER,
            BORDER,
            el("g", self._map()),
            el("g", under, pointer_events="none"),
            el("g", self._odds(), pointer_events="none"),
            el("g", controls),
            el("g.aces-planes", self._planes(), pointer_events="none"),
            el("g", self._gunfire(), self._aims(), pointer_events="none"),
        )

    def _map(self) -> Iterator[Markup]:
        width, height = self.size
        sheet = {"x": -BORDER, "y": -BORDER, "width": width, "height": height}
        yield el("rect.aces-paper", fill=terrain.MAP_PAPER, rx=2, **sheet)
        yield terrain.scenery(self.across, self.down)
        columns = "".join(f"M{x} 0v{self.down}" for x in range(0, self.across + 1, CELL))
        rows = "".join(f"M0 {y}h{self.across}" for y in range(0, self.down + 1, CELL))
        yield el("path", d=columns + rows, stroke="currentColor", stroke_width=0.6, opacity=0.5)
        for livery, y in zip(LIVERIES, (self.down + 2, -2), strict=True):
            yield el("path", d=f"M0 {y}h{self.across}", stroke=livery.wing, stroke_width=4)
        if not self.on_its_side:
            yield terrain.compass(self.across - CELL // 2, CELL + CELL // 2)
        yield el("g.aces-names", self._square_names(), opacity=0.8)

    def _lettering(self, x: int, y: int, words: str, size: int, **look: object) -> Markup:
        """Write words that stay upright in a picture that is turned on its side."""
        turn = f"rotate(-90 {x} {y - size // 3})" if self.on_its_side else None
        return text(x, y, words, size, transform=turn, **look)

    def _square_names(self) -> Iterator[Markup]:
        for square in self.grid.edges[0]:
            x, y = self.centre(square)
            yield self._lettering(x + 16, y + 19, square[0], 9)
        for square in self.grid.squares[:: self.grid.width]:
            x, y = self.centre(square)
            yield self._lettering(x - 15, y - 12, square[1:], 9)

    def _out_of_reach(self) -> Markup | None:
        """Veil the squares that the chosen plane cannot reach."""
        if not self.destinations:
            return None
        beyond = (square for square in self.grid.squares if square not in self.destinations)
        veil = "".join(f"M{x - 22} {y - 22}h44v44h-44z" for x, y in map(self.centre, beyond))
        return el("path.aces-veil", d=veil, fill=terrain.MAP_INK, opacity=0.3)

    def _wrecks(self) -> Iterator[Markup]:
        """Leave a cross wherever a plane has fallen."""
        for event in self.scene.events:
            if event.kind == "shot_down":
                x, y = self.centre(event.facts["target"])
                colour = LIVERIES[1 - event.facts["seat"]].wing
                cross = f"M{x - 17} {y + 9}l8 8m0-8l-8 8"
                yield el("path", d=cross, stroke=colour, stroke_width=2.5, stroke_linecap="round")

    def _last_flight(self) -> Markup | None:
        """Trail smoke from where the plane that flew last began."""
        event = self.scene.latest("flew", "fired")
        if not event or event.kind != "flew" or self.scene.showing("flew"):
            return None
        trail = drawing.polyline([self.centre(event.facts[key]) for key in ("start", "end")])
        look = {"stroke_width": 9, "stroke_linecap": "round", "opacity": 0.2}
        return el("path", d=trail, stroke=LIVERIES[event.facts["seat"]].wing, **look)

    def _line_of_fire(self, square: str, facing: str) -> str:
        sighted = rules.first_in_line(self.sky, square, facing)
        end = sighted.square if sighted else [square, *self.grid.ahead[square][facing]][-1]
        return drawing.polyline((self.centre(square), self.centre(end)))

    def _lines_of_fire(self) -> Iterator[Markup]:
        for square, plane in self.sky.planes.items():
            if square != self.sky.active:
                has_target = rules.in_sights(self.sky, square) is not None
                yield el(
                    "path",
                    d=self._line_of_fire(square, plane.facing),
                    stroke=LIVERIES[plane.seat].wing,
                    stroke_width=2.5,
                    stroke_dasharray="7 5" if has_target else "0 6",
                    stroke_linecap="round",
                )

    def _odds(self) -> Markup | None:
        """Mark each destination or, at the other steps of a turn, the planes that are in danger."""
        sky, me = self.sky, self.scene.me
        if not (me and self.scene.show_odds) or sky.deploying:
            return None
        if sky.step != "fly":
            mine = sky.squares_of(me.number)
            return marks.hatching({self.centre(at): experiments.risk(sky, at) for at in mine})
        risks: dict[Point, Fraction] = {}
        safe_shots: dict[Point, Fraction] = {}
        risky_shots: dict[Point, Fraction] = {}
        for square, outlook in self.outlooks.items():
            centre = self.centre(square)
            risks[centre] = chance_of_a_kill(outlook.danger)
            shots = risky_shots if risks[centre] else safe_shots
            shots[centre] = chance_of_a_kill(outlook.shot)
        return join(
            marks.hatching(risks),
            marks.gunsights(risky_shots, fill="none"),
            marks.gunsights(safe_shots, fill=marks.SAFE_SHOT),
        )

    def _planes(self) -> Iterator[Markup]:
        flight = self.scene.showing("flew")
        # A plane keeps its place in the markup, so that the browser can glide it along.
        in_order = sorted(self.sky.planes, key=self.sky.planes.__getitem__)
        for square in in_order:
            plane = self.sky.planes[square]
            via = self._route(flight["start"], square) if flight and flight["end"] == square else []
            pose = (*self.centre(square), ANGLES[plane.facing])
            yield posed(f"plane-{plane.seat}-{plane.number}", pose, biplane(plane.seat), via=via)

    def _route(self, start: str, end: str) -> list[Pose]:
        """Find one of the shortest ways round the other planes."""
        steps = rules.steps_to(self.sky, end)
        goal_x, goal_y = self.centre(end)

        def remaining(square: str) -> tuple[int, int]:
            x, y = self.centre(square)
            return steps[square], (x - goal_x) ** 2 + (y - goal_y) ** 2

        route = [start]
        while route[-1] != end:
            lines = self.grid.ahead[route[-1]].values()
            onward = (line[0] for line in lines if line and line[0] in steps)
            route.append(min(onward, key=remaining))
        return [(*to, heading(at, to)) for at, to in pairwise(map(self.centre, route))]

    def _gunfire(self) -> Iterator[Markup]:
        scene = self.scene
        if shot := scene.showing("fired", "missed"):
            yield drawing.tracer(self.centre(shot["square"]), self.centre(shot["target"]), "shot")
        if miss := scene.showing("missed"):
            yield self._caption(miss["target"], "Missed", sound="miss")
        if kill := scene.showing("shot_down"):
            x, y = self.centre(kill["target"])
            wreck = biplane(1 - kill["seat"])
            yield drawing.falling(x, y, ANGLES[kill["facing"]], wreck, scene.beat)
            yield drawing.burst(x, y, "kill", scale=1.7)

    def _caption(self, square: str, words: str, sound: str) -> Markup:
        outline = {"stroke": terrain.MAP_PAPER, "stroke_width": 3, "paint_order": "stroke"}
        caption = self._lettering(
            0, 4, words, 12, fill=terrain.MAP_INK, class_="aces-upright", **outline
        )
        return moved(*self.centre(square), caption, data_key=self.scene.beat, data_sound=sound)

    def _aims(self) -> Iterator[Markup]:
        """Put a sight on each target, and draw the line of the facing that is pointed at."""
        for move in self.scene.actions:
            if isinstance(move, Shoot) and not self.scene.in_challenge:
                sighted = rules.in_sights(self.sky, move.square)
                assert sighted
                yield drawing.reticle(*self.centre(sighted.square), 17)
            elif isinstance(move, Face) and self.sky.active:
                line = self._line_of_fire(self.sky.active, move.facing)
                look = {"stroke": "currentColor", "stroke_width": 2, "stroke_dasharray": "7 5"}
                yield el("path", d=line, data_shown_by=move, **look)
