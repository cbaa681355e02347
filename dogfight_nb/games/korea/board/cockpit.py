"""The dogfight's controls: where each manoeuvre leads, and its odds."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from dogfight_nb.drawing.controls import button, hotspot
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join, moved, svg, text
from dogfight_nb.drawing.odds import exactly, percent
from dogfight_nb.drawing.palette import GOLD, INK
from dogfight_nb.drawing.sky import polyline, reticle
from dogfight_nb.kit.board import Scene

from ..rules import experiments, flying
from ..rules.forecast import Outlook, Prospect, hit_chances
from ..rules.hexes import LEVELS
from ..rules.state import SIDES, War
from .art import Item, airframe, miniature
from .hex_map import Chart, at, tiles

_NAMES = {
    "left": ("Left", "M15 22V14Q15 10 11 8L6 5M6 11V5H12", "q"),
    "straight": ("Straight", "M12 22V3M7 8L12 3L17 8", "w"),
    "right": ("Right", "M9 22V14Q9 10 13 8L18 5M18 11V5H12", "e"),
    "hard-left": ("Hard left", "M19 22V11Q19 2 11 7L4 12M6 6L4 12L10 13", "a"),
    "slow": ("Slow", "M12 22V20M12 17V10M7 15L12 10L17 15", "s"),
    "hard-right": ("Hard right", "M5 22V11Q5 2 13 7L20 12M18 6L20 12L14 13", "d"),
    "reverse": ("Reverse", "M17 22V8Q17 3 12 3Q7 3 7 8V17M3 13L7 17L11 13", "x"),
}
_HEIGHTS = {"dive": ("Dive", "1"), "level": ("Stay", "2"), "climb": ("Climb", "3")}
_SHOT = "#5fd68f"
_EXITS = {"target": "To target", "friendly": "Goes home", "unfriendly": "Risky exit"}


class Cockpit:
    """The choices of the section that is to be plotted or moved."""

    def __init__(self, scene: Scene) -> None:
        assert scene.me
        war: War = scene.me.guess()
        self.scene, self.war = scene, war
        self.outlook = Outlook(war, scene.me.number)
        self.leader = war.current.leader(self.outlook.section)
        plots = flying.plots(war.current, self.leader)
        self.prospects = {plot: self.outlook.after(plot) for plot in plots}
        self._known: dict[int, tuple[Fraction, Fraction]] = {}
        self.stamp = f"{scene.me.number}-{scene.me.decisions}"
        stamp, _, height = scene.notes.get("height", "").partition(":")
        self.height = height if stamp == self.stamp and f"slow {height}" in plots else "level"

    @classmethod
    def of(cls, scene: Scene) -> "Cockpit":
        """The stage leaves its own for the tray, which is drawn next from the same scene."""
        cockpit: Cockpit | None = scene.notes.pop("cockpit", None)
        if not cockpit or cockpit.scene is not scene:
            cockpit = scene.notes["cockpit"] = cls(scene)
        return cockpit

    def _offered(self) -> Iterator[tuple[str, str, Prospect]]:
        for manoeuvre in _NAMES:
            if prospect := self.prospects.get(plot := f"{manoeuvre} {self.height}"):
                yield manoeuvre, f"{self.war.step} {plot}", prospect

    def _chances(self, prospect: Prospect) -> tuple[Fraction, Fraction]:
        if id(prospect) not in self._known:
            self._known[id(prospect)] = hit_chances(self.outlook.stake(prospect).exact())
        return self._known[id(prospect)]

    def _label(self, manoeuvre: str, prospect: Prospect) -> str:
        words = f"{_NAMES[manoeuvre][0]}, {self.height}"
        if prospect.exit:
            return f"{words}. Leaves the fight: {_EXITS[prospect.exit].lower()}"
        if not self.scene.show_odds:
            return words
        return "{}. Hit {}, be hit {}".format(words, *map(exactly, self._chances(prospect)))

    # On the map

    def markers(self, chart: Chart) -> Markup:
        members = self.war.current.members(self.outlook.section)
        paths, previews, spots, taken = [], [], [], set()
        for manoeuvre, action, prospect in self._offered():
            end = prospect.planes[0]
            line = polyline([at(place) for place in end.trail])
            paths.append(el("path", d=line, stroke="#9a6700", stroke_width=2, stroke_dasharray=4))
            previews.append(self._preview(action, prospect, line, chart))
            chart.keep_clear.update(map(at, end.trail))
            if end.hex not in taken:
                taken.add(end.hex)
                spots.append(self._spot(manoeuvre, action, prospect))
        ghosts = (
            chart.forecast(plane.flight, plane.hex, plane.facing)
            for plane in self.outlook.enemies
            if self.war.step == "plot"
        )
        return join(
            tiles((plane.hex for plane in members), fill=GOLD, fill_opacity=0.7),
            el("g", paths, fill="none", pointer_events="none"),
            el("g", spots),  # Under the planes, which must never be hidden.
            el("g", ghosts, opacity=0.35, pointer_events="none"),
            el("g", previews, fill="none", stroke_linejoin="round"),
        )

    def _spot(self, manoeuvre: str, action: str, prospect: Prospect) -> Markup:
        end = prospect.planes[0]
        arrow = el("path", d="M0-8L6 6L0 2.5L-6 6Z", fill=INK)
        paint = _SHOT if prospect.fired else GOLD
        disc = el("circle", r=15, fill=paint, fill_opacity=0.8, stroke="#8a5a00", stroke_width=1.5)
        return hotspot(
            self._label(manoeuvre, prospect),
            moved(*at(end.hex), disc, _turned(arrow, end.facing)),
            data_action=action,
            data_preview=action,
            data_key=f"spot-{manoeuvre}",
        )

    def _preview(self, action: str, prospect: Prospect, line: str, chart: Chart) -> Markup:
        war, end = self.war, prospect.planes[0]
        covered, _ = flying.field_of_fire(war.current.flights[end.flight], end.facing, war.house)
        aims = []
        for shot in prospect.fired:
            x, y = at(shot.target.hex)
            sight = polyline((at(shot.shooter.hex), (x, y)))
            aims += [el("path", d=sight, stroke="#d93a00", stroke_width=2), reticle(x, y, 14)]
            if self.scene.show_odds:
                hits = experiments.shot_odds(shot.bonus, True, war.house).probability("destroyed")
                x, y = at(shot.shooter.hex)
                outline = {"stroke": "#fff", "stroke_width": 4, "paint_order": "stroke"}
                aims.append(text(x, y + 29, percent(hits), 13, fill="#0c6b3d", **outline))
        return el(
            "g",
            tiles((end.hex + step for step in covered), fill="#ff7a1a", fill_opacity=0.22),
            el("path", d=line, stroke="#9a6700", stroke_width=5),
            el(
                "g",
                (chart.forecast(p.flight, p.hex, p.facing) for p in prospect.planes),
                opacity=0.7,
            ),
            aims,
            data_shown_by=action,
        )

    # In the tray

    def controls(self) -> Markup:
        grid = (self._button(*each) for each in self._offered())
        return el(
            "div.korea-stack",
            el("div.korea-heights", map(self._height_button, _HEIGHTS)),
            el("div.korea-stick", grid, self._working()),
            self._legend(),
            self._splits(),
            button("Hand the fight to the computer", look="korea-auto", data_action="@auto:fly"),
            data_key="controls",
        )

    def _legend(self) -> Markup:
        house, flight = self.war.house, self.war.current.flights[self.leader.flight]
        reach = f"{house.gun_range} hexes ahead"
        if flight.aircraft.role == "bomber":
            reach = f"{flying.GUNNER_RANGE} hexes all round"
        guns = f"Guns fire by themselves, up to {reach}. Each level apart counts as a hex. "
        if self.war.step == "move":
            guess = "Green moves give a shot, if planes yet to move fly straight on."
        else:
            guess = "Green moves give a shot, if the enemy flies straight on to the pale planes."
        return el("p.df-assumption.df-panel", guns, guess)

    def _height_button(self, height: str) -> Markup:
        words, key = _HEIGHTS[height]
        prospects = [each for plot, each in self.prospects.items() if plot.endswith(height)]
        best = max((self._chances(each)[0] for each in prospects if not each.exit), default=0)
        level = self.leader.level + flying.HEIGHTS[height]
        where = f"{'at' if height == 'level' else 'to'} level {level}"
        hint = self.scene.show_odds and best > 0 and f"best hit {percent(best)}"
        return button(
            words,
            el("small", where if level in LEVELS else "out" if level < 1 else "no higher"),
            hint and el("small", el("span.df-gain", hint)),
            data_ui=f"board:height:{self.stamp}:{height}",
            data_hotkey=key,
            aria_pressed=str(height == self.height).lower(),
            disabled=not prospects,
        )

    def _button(self, manoeuvre: str, action: str, prospect: Prospect) -> Markup:
        words, _, key = _NAMES[manoeuvre]
        note: Markup | None = None
        if prospect.exit:
            tone = "df-gain" if prospect.exit == "target" else "df-risk"
            note = el("small", el("span", _EXITS[prospect.exit], class_=tone))
        elif self.scene.show_odds and (prospect.fired or prospect.faced):
            hit, risk = self._chances(prospect)
            note = el(
                "small",
                hit > 0 and el("span.df-gain", f"You hit {percent(hit)}"),
                risk > 0 and el("span.df-risk", f"They hit {percent(risk)}"),
            )
        return button(
            _arrow(manoeuvre),
            words,
            note,
            data_action=action,
            data_preview=action,
            data_hotkey=key,
            data_focus=manoeuvre == "straight",
            aria_label=self._label(manoeuvre, prospect),
            style=f"grid-area:{manoeuvre}",
        )

    def _working(self) -> Markup | None:
        if not self.scene.show_odds:
            return None
        fights = [each for _, _, each in self._offered() if each.fired or each.faced]
        if not fights:
            return None
        prospect = max(fights, key=self._chances)
        hit, risk = self._chances(prospect)
        words = f"Why {percent(hit or risk)}?"
        return self.scene.lab_link(self.outlook.stake(prospect), icon("lab"), words)

    def _splits(self) -> Markup | None:
        names = {plane.tag: plane.name for plane in self.war.current.planes} | {"pair": "Last pair"}
        splits = [
            button(names[action.split()[1]], data_action=action)
            for action in self.scene.actions
            if action.startswith("split")
        ]
        if not splits:
            return None
        return el("div.korea-splits", el("small", "Fly alone:"), splits)


@cache
def _arrow(manoeuvre: str) -> Markup:
    return svg(24, 24, el("path", d=_NAMES[manoeuvre][1]), class_="df-icon")


def _turned(picture: Markup, facing: int) -> Markup:
    return el("g", picture, transform=f"rotate({60 * facing})")


def gauges(scene: Scene) -> Markup:
    """The turn, and every plane of each side."""
    view, mission = scene.view, scene.view["mission"]
    rows, kinds = [], [airframe(view, flight["aircraft"]) for flight in mission["flights"]]
    for seat in (0, 1):
        planes = [p for p in mission["planes"] if p["seat"] == seat and p["where"] != "aborted"]
        pictures = (
            el(
                "span",
                miniature(kinds[plane["flight"]], seat),
                class_=f"korea-{plane['where']} korea-{plane['condition']}",
                title=f"{plane['name']}: {plane['skill']}, {plane['condition']}",
            )
            for plane in planes
        )
        left = sum(plane["where"] == "flying" for plane in planes)
        label = f"{SIDES[seat]}: {left} of {len(planes)} flying"
        crowd = len(planes) > 10 and "korea-many"
        rows.append(el("div", pictures, role="img", aria_label=label, class_=crowd))
    turn = el("b", el("small", "Turn"), f"{mission['turn']}/{view['house']['fuel']}")
    return el(
        "div.df-panel.korea-gauges",
        turn,
        el("div", rows, el("small", _goal(mission))),
        data_key="gauges",
    )


def _goal(mission: Item) -> str:
    if mission["kind"] == "sweep":
        return "It ends when a side has lost half."
    return "Bombers fly north (up) " + ("for home." if mission["tardy"] else "to bomb.")
