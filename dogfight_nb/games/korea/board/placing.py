"""Placing a flight: the lit area, a ghost formation, and its controls."""

from functools import cache
from typing import Any

from dogfight_nb import IllegalMove
from dogfight_nb.kit import BoardContext, Click, Scene, Seat, board_command
from dogfight_nb.kit.drawing import GOLD, Markup, button, el, icon, join, posed

from ..rules import hexes, moves, placement
from ..rules.state import Spot, War
from .hex_map import at, tiles
from .mission_map import MissionMap
from .parts import campaign

_HOW = "Click any yellow hex. Each level of height apart counts as one more hex away."


class TrialSpot:
    """The spot that a player is trying out. It starts as the suggested one."""

    def __init__(self, me: Seat, draft: dict[str, Any]) -> None:
        war: War = me.guess()
        self.mission = war.current
        self.map = war.house.map
        self.index = self.mission.queue[0]
        self.rules = placement.set_up_rules(self.mission, self.index)
        self.suggested = placement.suggestion(self.mission, self.map, self.index)
        self._draft = draft
        self.spot: Spot = draft.get("spot", self.suggested)

    @property
    def formation(self) -> list[int]:
        """The hex of each plane."""
        spot = self.spot
        size = 1 if spot.enters else len(self.mission.sections[self.index])
        return [spot.hex + step for step in placement.formation(size, spot.facing, spot.spacing)]

    @property
    def places(self) -> list[int]:
        """What the map must show: the flight, and room to move it."""
        around = (self.map.clamp(self.spot.hex + 6 * step) for step in hexes.STEPS)
        return [*self.formation, *around]

    def area(self, spot: Spot) -> int:
        """Find where the leader may start, with a spot's facing, level and spacing."""
        where = self.mission, self.map, self.index, spot.facing, spot.level
        if spot.enters:
            return placement.entry_area(*where)
        return placement.legal_area(*where, spot.spacing)

    def change(self, **changes: Any) -> None:
        """Change the trial spot.

        A new hex must be legal. After any other change, the flight slides to a hex that is.
        """
        spot = self.spot._replace(**changes)
        if "hex" not in changes and (area := self.area(spot)):
            spot = spot._replace(hex=hexes.nearest(area, spot.hex))
        if why := placement.objection(self.mission, self.map, self.index, spot):
            raise IllegalMove(why)
        self._draft["spot"] = spot


@board_command
def spot(click: Click, context: BoardContext) -> None:
    """Move, turn, raise or spread the flight that is being placed."""
    if campaign(context.game)["step"] != "place" or context.actor is None:
        return
    trial = TrialSpot(context.game.seat(context.actor), context.draft)
    now = trial.spot
    match click.value:
        case "left" | "right":
            trial.change(facing=hexes.clockwise(now.facing, 1 if click.value == "right" else -1))
        case "up" | "down":
            trial.change(level=now.level + (1 if click.value == "up" else -1))
        case "open":
            trial.change(spacing=2 if now.spacing == 1 else 1)
        case "enter":
            trial.change(enters=not now.enters)
        case name:
            name = name or click.fields.get("hex", "").strip().zfill(4)
            if not (len(name) == 4 and name.isdecimal()):
                raise IllegalMove("Give a hex as its column and row, such as 2312 (K15).")
            trial.change(hex=hexes.named(name))


@cache
def _every_hex(chart: hexes.Map) -> Markup:
    spots = (
        el("circle", cx=round(x), cy=round(y), r=19, data_ui=spot.given(hexes.name_of(place)))
        for place in chart.sector
        for x, y in [at(place)]
    )
    return el("g.korea-hexes", spots, data_key="hexes")


def layers(trial: TrialSpot, chart: MissionMap) -> tuple[Markup, Markup]:
    """Draw the legal area, to go under the planes, and the flight being tried, to go over."""
    now = trial.spot
    places = trial.formation
    body = chart.body(trial.index)
    lit = tiles(hexes.hexes_in(trial.area(now)), fill=GOLD, fill_opacity=0.3)
    ghosts = (
        posed(f"ghost-{trial.index}-{rank}", (*at(place), 60 * now.facing), body)
        for rank, place in enumerate(places)
    )
    chart.keep_clear.update(map(at, places))
    pad = tiles(places, fill="#10161d", stroke=GOLD, stroke_width=3)
    return lit, join(pad, ghosts, _every_hex(trial.map))


def _stepper(name: str, value: Any, *buttons: tuple[Any, str, str, bool]) -> Markup:
    less, more = (
        button(face, data_ui=spot.given(to), aria_label=says, disabled=off, data_repeat=True)
        for face, to, says, off in buttons
    )
    return el("div.korea-stepper", el("span", name), less, el("b", value), more)


def controls(scene: Scene) -> Markup:
    """Draw the button that places the flight, and the controls that adjust it first."""
    assert scene.me
    trial = TrialSpot(scene.me, scene.draft)
    now = trial.spot
    rules = trial.rules
    fixed = len(rules.facings) == 1
    facing = _stepper(
        "Facing",
        (icon("arrow", 60 * now.facing), hexes.FACINGS[now.facing]),
        ("↺", "left", "Turn left", fixed),
        ("↻", "right", "Turn right", fixed),
    )
    level = _stepper(
        "Height",
        now.level,
        ("−", "down", "Lower", now.level == rules.levels[0]),
        ("+", "up", "Higher", now.level == rules.levels[-1]),
    )
    name = hexes.name_of(now.hex)
    typed = el("input", name="hex", value=name, inputmode="numeric", data_change=spot)
    toggles = (
        button(words, data_ui=spot.given(to), aria_pressed=str(on).lower())
        for words, to, on, offered in (
            ("Spread out", "open", now.spacing > 1, not now.enters),
            ("Enter late", "enter", now.enters, rules.may_enter),
        )
        if offered
    )
    words = "Place for me" if now == trial.suggested and not scene.in_challenge else "Place here"
    return el(
        "div.korea-stack",
        button(
            icon("tick"), words, look="primary", data_action=moves.placing(now), data_focus=True
        ),
        el("p.df-panel", f"Start {rules.words}. ", el("small", _HOW)),
        el(
            "div.df-panel.korea-stack",
            facing,
            level,
            el("label.korea-stepper", el("span", "Hex"), typed),
            el("div.df-row", toggles),
            data_form=True,
        ),
    )
