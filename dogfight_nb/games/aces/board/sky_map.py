"""The sky of ACES as a picture: squares, planes, sight lines, and the squares to click."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, cast

from dogfight_nb.games.aces.rules import experiments, rules
from dogfight_nb.games.aces.rules.grid import DIRECTIONS, column_and_row
from dogfight_nb.games.aces.rules.moves import AcesMove, Face, FlyTo, Pick, Place, Shoot
from dogfight_nb.games.aces.rules.state import SIDES, Sky
from dogfight_nb.kit import Scene, drawing
from dogfight_nb.kit.drawing import (
    BLUE,
    CARD_RED,
    FLAME,
    GOLD,
    INK,
    RED,
    Markup,
    Pose,
    el,
    heading,
    hotspot,
    join,
    moved,
    posed,
    text,
)

CELL = 44
MARGIN = 18
LIVERIES = (RED, BLUE)
ANGLES = {facing: 45 * index for index, facing in enumerate(DIRECTIONS)}
_WARNING = "M0-15L16 12H-16Z"


def warning(distance: int) -> Markup:
    """Marks a line of fire, with the range in it."""
    sign = el("path", d=_WARNING, fill="#fff", stroke=CARD_RED, stroke_width=3)
    return el(
        "g", sign, text(0, 9, distance, 13, fill=INK, font_weight=800), stroke_linejoin="round"
    )


class SkyMap:
    def __init__(self, sky: Sky, scene: Scene) -> None:
        self.sky, self.scene, self.grid = sky, scene, sky.options.grid
        self.moves = cast(Sequence[AcesMove], scene.actions)
        self.width = MARGIN + CELL * self.grid.width + 2
        self.height = MARGIN + CELL * self.grid.length + 2

    @cached_property
    def threats(self) -> dict[str, int | None]:
        """For each destination, the range from which an enemy would point at it."""
        ends = (move.square for move in self.moves if isinstance(move, FlyTo))
        return {
            end: experiments.threat_range(experiments.after_flight(self.sky, end), end)
            for end in (ends if self.scene.show_odds else ())
        }

    def centre(self, square: str) -> tuple[int, int]:
        column, row = column_and_row(square)
        return MARGIN + CELL * column + CELL // 2, 2 + CELL * (self.grid.length - row) - CELL // 2

    def cell(self, square: str, inset: int = 0, **attributes: Any) -> Markup:
        (x, y), side = self.centre(square), CELL - 2 * inset
        return el("rect", x=x - side // 2, y=y - side // 2, width=side, height=side, **attributes)

    def describe(self) -> str:
        planes = self.sky.planes.items()
        where = (f"{SIDES[each.seat]} on {square} facing {each.facing}" for square, each in planes)
        return f"The sky. {', '.join(where) or 'No planes yet'}."

    def draw(self) -> Markup:
        return join(
            el("g", self._squares()),
            el("g", self._last_move(), self._sight_lines(), pointer_events="none"),
            el("g", self._controls()),
            el("g", self._planes(), pointer_events="none"),
            el("g", self._gunfire(), self._previews(), pointer_events="none"),
        )

    def _squares(self) -> Iterator[Markup]:
        grid, across, down = self.grid, CELL * self.grid.width, CELL * self.grid.length
        outline = {"stroke": "currentColor", "stroke_opacity": 0.45}
        yield el("rect", x=MARGIN, y=2, width=across, height=down, rx=4, fill="#fff2", **outline)
        pale = "".join(
            f"M{MARGIN + CELL * column} {2 + CELL * row}h{CELL}v{CELL}h-{CELL}z"
            for column in range(grid.width)
            for row in range(column % 2, grid.length, 2)
        )
        yield el("path", d=pale, fill="#fff", fill_opacity=0.26, class_="aces-pale")
        for livery, y in zip(LIVERIES, (down - 1, 1), strict=True):
            yield el("rect", x=MARGIN, y=y, width=across, height=4, rx=2, fill=livery.wing)
        for square in grid.edges[0]:
            yield text(self.centre(square)[0], self.height - 3, square[0], 12)
        for square in grid.squares[:: grid.width]:
            yield text(8, self.centre(square)[1] + 4, square[1:], 12)

    def _last_move(self) -> Markup | None:
        event = self.scene.latest("flew", "fired", "placed")
        if not event:
            return None
        squares = [event.facts[key] for key in ("start", "end", "square") if key in event.facts]
        mark = {"fill": "#fff", "fill_opacity": 0.3, "stroke": LIVERIES[event.facts["seat"]].wing}
        return join(self.cell(each, 2, rx=8, stroke_dasharray="4 3", **mark) for each in squares)

    def _sight_line(self, square: str, facing: str) -> str:
        sighted = rules.first_in_line(self.sky, square, facing)
        end = sighted[0] if sighted else [square, *self.grid.ahead[square][facing]][-1]
        return drawing.polyline((self.centre(square), self.centre(end)))

    def _sight_lines(self) -> Iterator[Markup]:
        for square, plane in self.sky.planes.items():
            if square != self.sky.active:
                aimed = rules.in_sights(self.sky, square)
                yield el(
                    "path",
                    d=self._sight_line(square, plane.facing),
                    stroke=LIVERIES[plane.seat].wing,
                    stroke_width=3 if aimed else 2,
                    stroke_dasharray="7 5" if aimed else "1 7",
                    stroke_linecap="round",
                    opacity=0.9 if aimed else 0.7,
                )

    def _planes(self) -> Iterator[Markup]:
        flight = self.scene.showing("flew")
        if self.sky.active:
            yield self.cell(self.sky.active, rx=22, fill="none", stroke=FLAME, stroke_width=4)
        for square, plane in sorted(self.sky.planes.items(), key=lambda each: each[1][:2]):
            via = self._route(flight["start"], square) if flight and flight["end"] == square else []
            body = drawing.plane("fighter", LIVERIES[plane.seat], CELL - 3)
            pose = (*self.centre(square), ANGLES[plane.facing])
            yield posed(f"plane-{plane.seat}-{plane.number}", pose, body, via=via)

    def _route(self, start: str, end: str) -> list[Pose]:
        """One of the shortest ways round the other planes."""
        lifted = self.sky.copy()
        del lifted.planes[end]
        steps, squares = rules.steps_to(lifted, end), [start]
        goal_x, goal_y = self.centre(end)

        def remaining(square: str) -> tuple[int, int]:
            x, y = self.centre(square)
            return steps[square], (x - goal_x) ** 2 + (y - goal_y) ** 2

        while squares[-1] != end:
            lines = self.grid.ahead[squares[-1]].values()
            onward = (line[0] for line in lines if line and line[0] in steps)
            squares.append(min(onward, key=remaining))
        return [(*b, heading(a, b)) for a, b in pairwise(map(self.centre, squares))]

    def _gunfire(self) -> Iterator[Markup]:
        scene = self.scene
        if shot := scene.showing("fired", "missed"):
            yield drawing.tracer(self.centre(shot["square"]), self.centre(shot["target"]), "shot")
        if kill := scene.showing("shot_down"):
            wreck = drawing.plane("fighter", LIVERIES[1 - kill["seat"]], CELL - 3)
            x, y = self.centre(kill["target"])
            yield drawing.falling(x, y, ANGLES[kill["facing"]], wreck, scene.beat)
        for move in () if scene.in_challenge else self.moves:
            if isinstance(move, Shoot) and (target := self._square_for(move)):
                yield drawing.reticle(*self.centre(target), 17)

    def _previews(self) -> Iterator[Markup]:
        if self.sky.step == "face" and self.sky.active and self.scene.me:
            for facing in self.grid.facings:
                line = self._sight_line(self.sky.active, facing)
                look = {"stroke": "currentColor", "stroke_width": 2, "stroke_dasharray": "7 5"}
                yield el("path", d=line, data_shown_by=Face(facing), **look)

    def _controls(self) -> Iterator[Markup]:
        """Lit squares carry the game forward. Any other says why it does not."""
        scene, sky = self.scene, self.sky
        if not scene.me:
            return
        lit = {self._square_for(move): move for move in reversed(self.moves)}
        mine = sky.squares_of(scene.me.number)
        for square in self.grid.squares:
            if square in lit:
                yield self._control(square, lit[square])
            elif sky.step == "fly" and square in mine:
                yield self._pad(square, data_ui=f"instead:{Pick(square)}", cursor="pointer")
            else:
                yield self._pad(square, data_try=self._meant(square, mine))

    def _pad(self, square: str, **attributes: Any) -> Markup:
        return self.cell(square, fill="#0000", **attributes)

    def _square_for(self, move: AcesMove) -> str | None:
        """Where to click for a move."""
        if isinstance(move, Face):
            assert self.sky.active
            return next(iter(self.grid.ahead[self.sky.active][move.facing]), None)
        sighted = rules.in_sights(self.sky, move.square) if isinstance(move, Shoot) else None
        return sighted[0] if sighted else move.square

    def _meant(self, square: str, mine: list[str]) -> AcesMove:
        """The refused move that a click on an unlit square stands for."""
        if self.sky.step == "place":
            return Place(square)
        if self.sky.step != "choose" or square not in self.sky.planes:
            return FlyTo(square)
        unable = [each for each in mine if not rules.can_shoot(self.sky, each)]
        facing_it = [s for s in unable if square in self.grid.ahead[s][self.sky.planes[s].facing]]
        shooters = facing_it or unable
        return Shoot(shooters[0]) if shooters else Pick(square)

    def _control(self, square: str, move: AcesMove) -> Markup:
        match move:
            case Face():
                return self._arrow(square, move)
            case Shoot() if self.scene.in_challenge:  # Finding the shot is the reader's task.
                return self._pad(square, data_action=move)
            case Shoot(shooter):
                return self._lit(square, move, f"Shoot at {square} from {shooter}")
            case FlyTo() if distance := self.threats.get(square):
                label = f"Fly to {square}, in a line of fire at range {distance}"
                return self._lit(square, move, label, warning(distance))
        verb = {FlyTo: "Fly to", Pick: "Move the plane on", Place: "Place a plane on"}[type(move)]
        dot = el("circle.aces-dot", r=4, class_=square in self.threats and "aces-safe")
        return self._lit(square, move, f"{verb} {square}", dot)

    def _arrow(self, square: str, move: Face) -> Markup:
        """The compass in the tray has the same choices, for the keyboard."""
        arrow = el("path", d="M0-11L9 3H3V10H-3V3H-9Z", transform=f"rotate({ANGLES[move.facing]})")
        mark = moved(*self.centre(square), arrow, fill=GOLD, stroke=INK, stroke_linejoin="round")
        controls = {"data_action": move, "data_preview": move, "aria_hidden": "true"}
        return el("g.df-hotspot", self._pad(square), mark, **controls)

    def _lit(self, square: str, move: AcesMove, label: str, mark: Markup | None = None) -> Markup:
        return hotspot(
            label,
            self._pad(square),
            self.cell(square, 2, rx=8, class_="aces-glow", fill=GOLD),
            square not in self.sky.planes and moved(*self.centre(square), mark),
            data_action=move,
            data_key=move,
            data_focus=square == self.sky.active or isinstance(move, Shoot),
        )
