"""The dogfight's controls: where each manoeuvre leads, and its odds."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, Self

from dogfight_nb.kit import BoardContext, Click, Experiment, Scene, board_command
from dogfight_nb.kit.drawing import (
    GOLD,
    INK,
    Markup,
    button,
    chance_text,
    el,
    hotspot,
    join,
    moved,
    percent,
    polyline,
    reticle,
    svg,
    text,
)

from ..rules import experiments, flying, gunnery
from ..rules.forecast import HIT, WAS_HIT, Forecast, Prospect, hit_chances
from ..rules.hexes import LEVELS
from ..rules.moves import Climb, Order, Split
from ..rules.state import War
from .hex_map import at, tiles
from .mission_map import MissionMap

_NAMES = {
    "left": ("Left", "M15 22V14Q15 10 11 8L6 5M6 11V5H12", "q"),
    "straight": ("Straight", "M12 22V3M7 8L12 3L17 8", "w"),
    "right": ("Right", "M9 22V14Q9 10 13 8L18 5M18 11V5H12", "e"),
    "hard-left": ("Hard left", "M19 22V11Q19 2 11 7L4 12M6 6L4 12L10 13", "a"),
    "slow": ("Slow", "M12 22V20M12 17V10M7 15L12 10L17 15", "s"),
    "hard-right": ("Hard right", "M5 22V11Q5 2 13 7L20 12M18 6L20 12L14 13", "d"),
    "reverse": ("Reverse", "M17 22V8Q17 3 12 3Q7 3 7 8V17M3 13L7 17L11 13", "x"),
}
_CLIMBS: dict[Climb, tuple[str, str]] = {
    "dive": ("Dive", "1"),
    "level": ("Stay", "2"),
    "climb": ("Climb", "3"),
}
_SHOT = "#5fd68f"
_EXITS = {"target": "To target", "friendly": "Goes home", "unfriendly": "Risky exit"}


@board_command
def height(click: Click, context: BoardContext) -> None:
    context.draft["climb"] = click.value


class _Option(NamedTuple):
    move: Order
    prospect: Prospect
    stake: Experiment
    hit: Fraction  # These two are 0 while the odds are hidden.
    risk: Fraction


class FlightControls:
    """The choices of the section that is to be plotted or moved."""

    def __init__(self, scene: Scene) -> None:
        assert scene.me
        war: War = scene.me.guess()  # It holds nothing that this seat cannot see.
        self._scene, self._war, self._forecast = scene, war, Forecast(war, scene.me.number)
        self._leader = war.current.leader(self._forecast.section)
        self._options = [self._option(each) for each in scene.actions if isinstance(each, Order)]
        climb = scene.draft.get("climb", "level")
        self._climb = climb if self._with(climb) else "level"
        self._tells_all = scene.show_odds or not scene.in_challenge

    @classmethod
    def of(cls, scene: Scene) -> Self:
        """The stage leaves its own for the tray, which is drawn next from the same scene."""
        controls: Self | None = scene.draft.pop("controls", None)
        if not controls or controls._scene is not scene:
            controls = scene.draft["controls"] = cls(scene)
        return controls

    def _option(self, move: Order) -> _Option:
        prospect = self._forecast.after(move.course)
        stake, chances = self._forecast.stake(prospect), (Fraction(0), Fraction(0))
        if self._scene.show_odds and (prospect.fired or prospect.faced):
            chances = hit_chances(stake.exact())
        return _Option(move, prospect, stake, *chances)

    def _with(self, climb: str) -> list[_Option]:
        return [each for each in self._options if each.move.course.climb == climb]

    def _label(self, option: _Option) -> str:
        words = f"{_NAMES[option.move.course.manoeuvre][0]}, {self._climb}"
        if option.prospect.exit and self._tells_all:
            return f"{words}. Leaves the fight: {_EXITS[option.prospect.exit].lower()}"
        if self._scene.show_odds:
            return f"{words}. Hit {chance_text(option.hit)}, be hit {chance_text(option.risk)}"
        return words

    # On the map

    @property
    def places(self) -> list[int]:
        """What the map must show: the section, and everywhere that it can go."""
        members = self._war.current.members(self._forecast.section)
        ends = (option.prospect.planes[0].trail[-1] for option in self._options)
        return [*(plane.hex for plane in members), *ends]

    def markers(self, chart: MissionMap) -> Markup:
        paths, previews, spots = [], [], dict[int, Markup]()
        for option in self._with(self._climb):
            trail = option.prospect.planes[0].trail
            line = polyline([at(place) for place in trail])
            paths.append(el("path", d=line, stroke="#9a6700", stroke_width=2, stroke_dasharray=4))
            previews.append(self._preview(option, line, chart))
            chart.keep_clear.update(map(at, trail))
            spots.setdefault(trail[-1], self._spot(option))
        members = self._war.current.members(self._forecast.section)
        expected = self._forecast.enemies if self._war.step == "plot" else ()
        ghosts = (chart.forecast(plane.flight, plane.hex, plane.facing) for plane in expected)
        return join(
            tiles((plane.hex for plane in members), fill=GOLD, fill_opacity=0.7),
            el("g", paths, fill="none", pointer_events="none"),
            el("g", spots.values()),  # Under the planes, which must never be hidden.
            el("g", ghosts, opacity=0.35, pointer_events="none"),
            el("g", previews, fill="none", stroke_linejoin="round"),
        )

    def _spot(self, option: _Option) -> Markup:
        end = option.prospect.planes[0]
        turn = f"rotate({60 * end.facing})"
        arrow = el("path", d="M0-8L6 6L0 2.5L-6 6Z", fill=INK, transform=turn)
        paint = _SHOT if option.prospect.fired and self._tells_all else GOLD
        disc = el("circle", r=15, fill=paint, fill_opacity=0.8, stroke="#8a5a00", stroke_width=1.5)
        return hotspot(
            self._label(option),
            moved(*at(end.hex), disc, arrow),
            data_action=option.move,
            data_preview=option.move,
            data_key=f"spot-{option.move.course.manoeuvre}",
        )

    def _preview(self, option: _Option, line: str, chart: MissionMap) -> Markup:
        planes, war = option.prospect.planes, self._war
        flight = war.current.flights[planes[0].flight]
        covered, _ = gunnery.field_of_fire(flight, planes[0].facing, war.house)
        return el(
            "g",
            tiles((planes[0].hex + step for step in covered), fill="#ff7a1a", fill_opacity=0.22),
            el("path", d=line, stroke="#9a6700", stroke_width=5),
            el("g", (chart.forecast(p.flight, p.hex, p.facing) for p in planes), opacity=0.7),
            self._tells_all and map(self._aim, option.prospect.fired),
            data_shown_by=option.move,
        )

    def _aim(self, shot: gunnery.Shot) -> Iterator[Markup]:
        (x, y), target = at(shot.shooter.hex), at(shot.target.hex)
        yield el("path", d=polyline(((x, y), target)), stroke="#d93a00", stroke_width=2)
        yield reticle(*target, 14)
        if self._scene.show_odds:
            hits = 1 - experiments.shot_odds(shot.bonus, True, self._war.house).probability("miss")
            halo = {"stroke": "#fff", "stroke_width": 4, "paint_order": "stroke"}
            yield text(x, y + 29, percent(hits), 13, fill="#0c6b3d", **halo)

    # In the tray

    def buttons(self) -> Markup:
        hand_over = button("Let the computer fly", look="korea-auto", data_action="@auto:fly")
        return el(
            "div.korea-stack",
            el("div.korea-heights", map(self._height_button, _CLIMBS)),
            el("div.korea-stick", map(self._button, self._with(self._climb))),
            self._legend(),
            self._splits(),
            not self._scene.in_challenge and hand_over,
            data_key="controls",
        )

    def _legend(self) -> Markup:
        flight = self._war.current.flights[self._leader.flight]
        reach = f"{self._war.house.gun_range} hexes ahead"
        if flight.aircraft.role == "bomber":
            reach = f"{gunnery.GUNNER_RANGE} hexes all round"
        guess = "Pale planes show the enemy if he flies straight on."
        if self._war.step == "move":
            guess = "Any plane yet to move is taken to fly straight on."
        green = " Green spots give a shot." * self._tells_all
        return el("p.df-assumption.df-panel", f"Guns reach {reach}. {guess}{green}")

    def _height_button(self, climb: Climb) -> Markup:
        (words, key), options = _CLIMBS[climb], self._with(climb)
        best = max((each.hit for each in options), default=Fraction(0))
        level = self._leader.level + flying.LEVELS_GAINED[climb]
        where = f"{'at' if climb == 'level' else 'to'} level {level}"
        return button(
            words,
            el("small", where if level in LEVELS else "out" if level < 1 else "no higher"),
            best > 0 and el("small", el("span.df-gain", f"best hit {percent(best)}")),
            data_ui=height.given(climb),
            data_hotkey=key,
            aria_pressed=str(climb == self._climb).lower(),
            disabled=not options,
        )

    def _button(self, option: _Option) -> Markup:
        move, way_out = option.move, self._tells_all and option.prospect.exit
        words, arrow, key = _NAMES[move.course.manoeuvre]
        tone = "df-gain" if way_out == "target" else "df-risk"
        control = button(
            svg(24, 24, el("path", d=arrow), class_="df-icon"),
            words,
            way_out and el("small", el("span", _EXITS[way_out], class_=tone)),
            data_action=move,
            data_preview=move,
            data_hotkey=key,
            data_focus=move.course.manoeuvre == "straight",
            aria_label=self._label(option),
        )
        return el("div", control, self._odds(option), style=f"grid-area:{move.course.manoeuvre}")

    def _odds(self, option: _Option) -> Markup | None:
        if not (option.hit or option.risk):
            return None
        return self._scene.lab_link(
            option.stake,
            option.hit > 0 and el("span.df-gain", f"You hit {percent(option.hit)}"),
            option.risk > 0 and el("span.df-risk", f"They hit {percent(option.risk)}"),
            outcome=HIT if option.hit else WAS_HIT,
            headline="you hit" if option.hit else "they hit",
            data_preview=option.move,
        )

    def _splits(self) -> Markup | None:
        names = {plane.tag: plane.name for plane in self._war.current.planes}
        splits = [
            button(names.get(move.who, "Last pair"), data_action=move)
            for move in self._scene.actions
            if isinstance(move, Split)
        ]
        return el("div.korea-splits", el("small", "Fly alone:"), splits) if splits else None
