"""Small pictures and phrases that all the campaign's screens share."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from dogfight_nb import Game
from dogfight_nb.kit import Scene, counted
from dogfight_nb.kit.drawing import Markup, el

from ..rules import lines
from ..rules.house import SKILLS
from ..rules.state import SIDES
from ..rules.view import CampaignView, FlightView, MissionView, PlaneView, RecordView


def campaign(source: Scene | Game) -> CampaignView:
    """Give the view of a scene or a game, with the types of its keys."""
    return cast(CampaignView, source.view if isinstance(source, Scene) else source.view())


def mission_of(scene: Scene) -> MissionView:
    """Give the mission in progress, where there must be one."""
    mission = campaign(scene)["mission"]
    assert mission
    return mission


def viewer(scene: Scene) -> int | None:
    """Give the seat of the person at the screen, or None for a spectator."""
    return scene.me.number if scene.me else scene.view["seat"]


def points(value: float) -> str:
    """Write a score, such as "3½"."""
    return lines.points(round(2 * value))


def progress(view: CampaignView) -> str:
    """Say how far the campaign has got, such as "Mission 2 of 3"."""
    flown = len(view["missions"])
    length = view["length"]
    if 0 < length <= flown:
        return f"After {counted(flown, 'mission')}"
    return f"Mission {flown + 1}" + (f" of {length}" if length else "")


def skill_badge(skill: str, *after: Any) -> Markup:
    """Show a skill, with a star for each step above Green."""
    stars = SKILLS.index("Ace" if skill == "Expert" else skill)
    return el("span.korea-skill", el("i", "★" * stars, aria_hidden="true"), skill, after)


def title(record: RecordView) -> str:
    """Name a finished mission."""
    raiders = [plane["seat"] for plane in record["planes"] if plane["bombs"]]
    return mission_name(raiders[0] if raiders else None)


def mission_title(mission: MissionView) -> str:
    """Name the mission in progress."""
    return mission_name(mission["first"] if mission["kind"] == "bombing" else None)


def mission_name(raider: int | None) -> str:
    """Name a mission, given the seat that carries bombs, if either does."""
    return "Fighter sweep" if raider is None else f"{SIDES[raider]} raid"


def is_club(view: CampaignView) -> bool:
    """Say whether the campaign has no last mission, and so is most likely fought on a table."""
    return not view["length"]


def pair_role(flight: FlightView, tag: str) -> str:
    """Say whether a plane leads its flight, and for a MiG its place in a pair (K6)."""
    for number, pair in enumerate(flight["pairs"], 1):
        if tag in pair:
            return f"pair {number} {'leader' if tag == pair[0] else 'wingman'}"
    return "leads" if tag == flight["leader"] else ""


def flight_to_act(scene: Scene) -> FlightView | None:
    """Find the flight that owes a decision in the set-up."""
    mission = campaign(scene)["mission"]
    return mission["flights"][mission["queue"][0]] if mission and mission["queue"] else None


def leader_to_act(scene: Scene) -> PlaneView | None:
    """Find the leader whom the person at the screen is to plot or move in the dogfight."""
    if not (scene.me and (mission := campaign(scene)["mission"])):
        return None
    planes = {plane["tag"]: plane for plane in mission["planes"]}
    leaders = (planes[mission["sections"][section][0]] for section in mission["waiting"])
    return next((leader for leader in leaders if leader["seat"] == scene.me.number), None)


def table(
    headings: Sequence[str], rows: Iterable[Iterable[Any]], look: str = "korea-list"
) -> Markup:
    """Draw a table. On a phone, each row of a list becomes a card that repeats the headings."""
    head = el("tr", (el("th", heading, scope="col") for heading in headings))
    body = (
        el("tr", (el("td", cell, data_label=h) for h, cell in zip(headings, row, strict=True)))
        for row in rows
    )
    return el("div.korea-table", el("table", el("thead", head), el("tbody", body)), class_=look)


def score_table(record: RecordView) -> Markup:
    """Show what each side scored in a mission, and for what."""
    rows = [(what, *map(points, both)) for what, *both in record["scores"]]
    total = [el("b", cell) for cell in ("Total", *map(points, record["points"]))]
    return table(("Points", *SIDES), [*rows, total], "korea-scores")
