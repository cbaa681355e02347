"""Small pictures and phrases that all the campaign's screens share."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, cast

from dogfight_nb import Game
from dogfight_nb.kit import Scene, counted, drawing
from dogfight_nb.kit.drawing import AIRFRAMES, BLUE, RED, Livery, Markup, el, join, moved, svg

from ..rules import lines
from ..rules.house import SKILLS
from ..rules.state import SIDES
from ..rules.view import AircraftView, CampaignView, FlightView, MissionView, PlaneView, RecordView

LIVERIES = (BLUE, RED)


def campaign(source: Scene | Game) -> CampaignView:
    return cast(CampaignView, source.view if isinstance(source, Scene) else source.view())


def mission_of(scene: Scene) -> MissionView:
    mission = campaign(scene)["mission"]
    assert mission
    return mission


def viewer(scene: Scene) -> int | None:
    return scene.me.number if scene.me else scene.view["seat"]


def points(value: float) -> str:
    return lines.points(round(2 * value))


def progress(view: CampaignView) -> str:
    flown, length = len(view["missions"]), view["length"]
    if 0 < length <= flown:
        return f"After {counted(flown, 'mission')}"
    return f"Mission {flown + 1}" + (f" of {length}" if length else "")


def _type_of(view: CampaignView, name: str) -> AircraftView:
    """A type that has been removed since it flew is drawn as the first."""
    return next((each for each in view["aircraft"] if each["name"] == name), view["aircraft"][0])


def airframe(view: CampaignView, name: str) -> str:
    figures = _type_of(view, name)
    if figures["jet"]:
        return "swept jet" if figures["role"] == "fighter" else "straight jet"
    return {1: "fighter", 2: "fighter-bomber", 4: "bomber"}[figures["engines"]]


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
    return svg(40, 40, moved(20, 20, drawing.plane(kind, LIVERIES[seat], 38)), class_="korea-plane")


def silhouette(view: CampaignView, name: str) -> Markup:
    return _silhouette(airframe(view, name), _type_of(view, name)["seat"])


def skill_badge(skill: str, *after: Any) -> Markup:
    """A star for each step above Green."""
    stars = SKILLS.index("Ace" if skill == "Expert" else skill)
    return el("span.korea-skill", el("i", "★" * stars, aria_hidden="true"), skill, after)


def title(record: RecordView) -> str:
    raiders = [plane["seat"] for plane in record["planes"] if plane["bombs"]]
    return mission_name(raiders[0] if raiders else None)


def mission_title(mission: MissionView) -> str:
    return mission_name(mission["first"] if mission["kind"] == "bombing" else None)


def mission_name(raider: int | None) -> str:
    return "Fighter sweep" if raider is None else f"{SIDES[raider]} raid"


def is_club(view: CampaignView) -> bool:
    """An open campaign is most likely fought on a table, so those buttons stand out."""
    return not view["length"]


def flight_to_act(scene: Scene) -> FlightView | None:
    """Before the dogfight, the flight that owes a decision."""
    mission = campaign(scene)["mission"]
    return mission["flights"][mission["queue"][0]] if mission and mission["queue"] else None


def leader_to_act(scene: Scene) -> PlaneView | None:
    """In the dogfight, the leader whom the person at the screen is to plot or move."""
    if not (scene.me and (mission := campaign(scene)["mission"])):
        return None
    planes = {plane["tag"]: plane for plane in mission["planes"]}
    leaders = (planes[mission["sections"][each][0]] for each in mission["waiting"])
    return next((each for each in leaders if each["seat"] == scene.me.number), None)


def table(
    headings: Sequence[str], rows: Iterable[Iterable[Any]], look: str = "korea-list"
) -> Markup:
    """On a phone, the style sheet makes each row of a list a card with its headings beside."""
    head = el("tr", (el("th", each, scope="col") for each in headings))
    body = (
        el("tr", (el("td", cell, data_label=h) for h, cell in zip(headings, row, strict=True)))
        for row in rows
    )
    return el("div.korea-table", el("table", el("thead", head), el("tbody", body)), class_=look)


def score_table(record: RecordView) -> Markup:
    rows = [(what, *map(points, both)) for what, *both in record["scores"]]
    total = [el("b", each) for each in ("Total", *map(points, record["points"]))]
    return table(("Points", *SIDES), [*rows, total], "korea-scores")
