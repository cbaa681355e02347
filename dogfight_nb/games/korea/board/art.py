"""Small pictures and phrases that all the campaign's screens share."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from dogfight_nb.drawing.aircraft import AIRFRAMES, sized
from dogfight_nb.drawing.markup import Markup, el, join, moved, svg
from dogfight_nb.drawing.palette import BLUE, RED, Livery
from dogfight_nb.engine.rules import View
from dogfight_nb.kit.board import Scene

from ..rules.house import SKILLS
from ..rules.lines import points as _points
from ..rules.state import SIDES

Item = Mapping[str, Any]  # a part of the view

LIVERIES = (BLUE, RED)


def points(value: float) -> str:
    return _points(round(2 * value))


def type_of(view: View, name: str) -> Item | None:
    return next((each for each in view["aircraft"] if each["name"] == name), None)


def airframe(view: View, name: str) -> str:
    figures = type_of(view, name)
    if figures and figures["jet"]:
        return "swept jet" if figures["role"] == "fighter" else "straight jet"
    engines = figures["engines"] if figures else 1
    return {1: "fighter", 2: "fighter-bomber", 4: "bomber"}[engines]


@cache
def _shape(kind: str, livery: Livery) -> Markup:
    def mirrored(step: re.Match[str]) -> str:
        command, numbers = step[1], re.findall(r"-?[\d.]+", step[2])
        signs = (1, 1) if command == "V" else (-1, 1)
        return command + " ".join(f"{signs[at % 2] * float(n):g}" for at, n in enumerate(numbers))

    frame = AIRFRAMES[kind]
    wings = frame.wings + re.sub(r"([A-Z])([^A-Z]*)", mirrored, frame.wings)
    return join(el("path", d=wings), el("path", d=frame.fuselage, fill=livery.body))


def outline(kind: str, livery: Livery, **attributes: Any) -> Markup:
    """A plane without its markings, for where there are many, and they are small or pale."""
    paint = {"fill": livery.wing, "stroke": livery.outline, "stroke_width": 2}
    return el("g", _shape(kind, livery), **paint, **attributes)


@cache
def miniature(kind: str, seat: int) -> Markup:
    plane = outline(kind, LIVERIES[seat], class_="df-aircraft")
    return el("svg.korea-plane", plane, viewBox="-53 -53 106 106", aria_hidden="true")


@cache
def _silhouette(kind: str, seat: int) -> Markup:
    return svg(40, 40, moved(20, 20, sized(kind, LIVERIES[seat], 38)), class_="korea-plane")


def silhouette(view: View, name: str, seat: int) -> Markup:
    return _silhouette(airframe(view, name), seat)


def skill_badge(skill: str, *after: Any) -> Markup:
    """A star for each step above Green."""
    stars = SKILLS.index("Ace" if skill == "Expert" else skill)
    return el("span.korea-skill", el("i", "★" * stars, aria_hidden="true"), skill, after)


def title(mission: Item) -> str:
    """Of the mission in hand, or of a record."""
    if mission["kind"] == "sweep":
        return "Fighter sweep"
    raiders = mission.get("flights") or mission["planes"]
    return f"{SIDES[next(each['seat'] for each in raiders if each['bombs'])]} raid"


def is_club(view: View) -> bool:
    """An open campaign is most likely fought on a table, so those buttons stand out."""
    return not view["length"]


def leader_to_act(scene: Scene) -> Item | None:
    """In the dogfight, the leader whom the person at the screen is to plot or move."""
    mission, seat = scene.view["mission"], scene.me and scene.me.number
    planes = {plane["tag"]: plane for plane in mission["planes"]}
    leaders = (planes[mission["sections"][each][0]] for each in mission["waiting"])
    return next((each for each in leaders if each["seat"] == seat), None)


def table(headings: Iterable[Any], rows: Iterable[Iterable[Any]]) -> Markup:
    head = el("tr", (el("th", each, scope="col") for each in headings))
    body = (el("tr", (el("td", cell) for cell in row)) for row in rows)
    return el("div.korea-table", el("table", el("thead", head), el("tbody", body)))
