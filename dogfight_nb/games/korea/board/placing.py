"""Placing a flight: the lit area, a ghost formation, and its controls."""

from functools import cache
from typing import Any

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.aircraft import posed
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.palette import GOLD
from dogfight_nb.engine.game import Seat
from dogfight_nb.kit.board import Click, Desk, Scene

from ..rules import generator, hexes, placement
from ..rules.placement import Spot
from ..rules.state import War
from .hex_map import Chart, at, tiles

_HOW = "Click a yellow hex to move there. Distance is hexes plus levels of height."


class Draft:
    """The spot that a player is trying out. It starts as the suggested one."""

    def __init__(self, me: Seat, notes: dict[str, Any]) -> None:
        war: War = me.guess()
        self.mission, self.map = war.current, war.house.map
        self.index = self.mission.queue[0]
        self.orders = placement.orders_for(self.mission, self.index)
        self.suggested = generator.spot_from(me.legal_actions[0])
        self._notes, self._stamp = notes, (me.number, me.decisions, self.suggested)
        stamp, spot = notes.get("spot", (None, None))
        self.spot: Spot = spot if stamp == self._stamp else self.suggested

    def area(self, spot: Spot) -> int:
        where = self.mission, self.map, self.index, spot.facing, spot.level
        if spot.enters:
            return placement.entry_area(*where)
        return placement.legal_area(*where, spot.spacing)

    def change(self, **changes: Any) -> None:
        """A new hex must be legal. After another change the flight slides to one that is."""
        spot = self.spot._replace(**changes)
        if "hex" not in changes and (area := self.area(spot)):
            spot = spot._replace(hex=hexes.nearest(area, spot.hex))
        if why := placement.objection(self.mission, self.map, self.index, spot):
            raise IllegalMove(why)
        self._notes["spot"] = self._stamp, spot


def command(click: Click, desk: Desk) -> None:
    game = desk.game
    if game.view()["step"] != "place" or not game.to_act:
        return
    draft = Draft(game.seat(game.to_act[0]), desk.notes)
    spot, typed = draft.spot, click.fields.get("hex", "").strip()
    match click.value:
        case "left" | "right":
            draft.change(facing=(spot.facing + (1 if click.value == "right" else -1)) % 6)
        case "up" | "down":
            draft.change(level=spot.level + (1 if click.value == "up" else -1))
        case "open":
            draft.change(spacing=3 - spot.spacing)
        case "enter":
            draft.change(enters=not spot.enters)
        case name:
            name = name or typed.zfill(4)
            if not (len(name) == 4 and name.isdecimal()):
                raise IllegalMove("Give a hex as its column and row, such as 2312 (K15).")
            draft.change(hex=hexes.named(name))


@cache
def _every_hex(chart: hexes.Map) -> Markup:
    spots = (
        el("circle", cx=round(x), cy=round(y), r=19, data_ui=f"board:spot:{hexes.name_of(place)}")
        for place in chart.sector
        for x, y in [at(place)]
    )
    return el("g.korea-hexes", spots, data_key="hexes")


def layers(draft: Draft, chart: Chart) -> tuple[Markup, Markup]:
    """What goes under the planes, and over them."""
    spot = draft.spot
    size = 1 if spot.enters else len(draft.mission.sections[draft.index])
    places = [spot.hex + step for step in placement.formation(size, spot.facing, spot.spacing)]
    body = chart.aircraft_of(draft.index)
    lit = tiles(hexes.hexes_in(draft.area(spot)), fill=GOLD, fill_opacity=0.45, class_="korea-lit")
    ghosts = (
        posed(f"ghost-{draft.index}-{rank}", (*at(place), 60 * spot.facing), body)
        for rank, place in enumerate(places)
    )
    chart.keep_clear.update(map(at, places))
    pad = tiles(places, fill="#fff", stroke="#b97a00", stroke_width=4)
    return lit, join(pad, ghosts, _every_hex(draft.map))


def _stepper(name: str, value: Any, *buttons: tuple[Any, str, str, bool]) -> Markup:
    less, more = (
        button(face, data_ui=f"board:spot:{to}", aria_label=says, disabled=off, data_repeat=True)
        for face, to, says, off in buttons
    )
    return el("div.korea-stepper", el("span", name), less, el("b", value), more)


def controls(scene: Scene, draft: Draft) -> Markup:
    spot, orders = draft.spot, draft.orders
    fixed = len(orders.facings) == 1
    facing = _stepper(
        "Facing",
        (icon("arrow", 60 * spot.facing), hexes.FACINGS[spot.facing]),
        ("↺", "left", "Turn left", fixed),
        ("↻", "right", "Turn right", fixed),
    )
    level = _stepper(
        "Level",
        spot.level,
        ("−", "down", "Lower", spot.level == orders.levels[0]),
        ("+", "up", "Higher", spot.level == orders.levels[-1]),
    )
    name = hexes.name_of(spot.hex)
    typed = el("input", name="hex", value=name, inputmode="numeric", data_change="board:spot:")
    toggles = (
        button(words, data_ui=f"board:spot:{to}", aria_pressed=str(on).lower())
        for words, to, on, offered in (
            ("Spread out", "open", spot.spacing > 1, not spot.enters),
            ("Enter late", "enter", spot.enters, orders.may_enter),
        )
        if offered
    )
    words = "Place for me" if spot == draft.suggested else "Place here"
    return el(
        "div.korea-stack",
        el("p.df-panel", f"Set up {orders.words}. ", el("small", _HOW)),
        button(icon("tick"), words, look="primary", data_action=str(spot), data_focus=True),
        el(
            "div.df-panel.korea-stack",
            facing,
            level,
            el("label.korea-stepper", el("span", "Hex"), typed),
            el("div.df-row", toggles),
            data_form=True,
        ),
    )
