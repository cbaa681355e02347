"""What is always in sight during a mission: its goal, the score, and what each side has left."""

from dogfight_nb.kit import BoardContext, Click, Scene, board_command, counted
from dogfight_nb.kit.drawing import Markup, el

from ..rules.state import IN_THE_AIR, SIDES
from ..rules.view import MissionView
from .mission_map import MissionMap
from .parts import (
    airframe,
    campaign,
    is_club,
    miniature,
    mission_of,
    mission_title,
    points,
    progress,
    viewer,
)


@board_command
def whole_map(click: Click, context: BoardContext) -> None:
    context.notes["whole_map"] = click.value == "True"


def shows_whole_map(scene: Scene) -> bool:
    """At first, only while a club lays out its table."""
    view = campaign(scene)
    return bool(scene.notes.get("whole_map", is_club(view) and view["step"] not in IN_THE_AIR))


def _goal(mission: MissionView, seat: int | None) -> str:
    if mission["kind"] == "sweep":
        if seat is None or not mission["turn"]:
            return "Shoot down half of the enemy's planes."
        theirs, ours = (max(0, mission["losses_to_break"][each]) for each in (1 - seat, seat))
        return f"Shoot down {counted(theirs, 'plane')} before you lose {ours}."
    edge = "home by the top edge" if mission["tardy"] else "out by the gold edge at the top"
    if seat is None:
        return f"The {SIDES[mission['first'] or 0]} bombers must get {edge}."
    if seat == mission["first"]:
        return f"Get your bombers {edge}."
    return f"Shoot down the bombers before they get {edge}."


def bar(scene: Scene, chart: MissionMap | None = None) -> Markup:
    """A challenge has a goal of its own."""
    view, mission = campaign(scene), mission_of(scene)
    score = ", ".join(f"{SIDES[seat]} {points(view['points'][seat])}" for seat in (0, 1))
    overview = chart and el(
        "button.korea-overview",
        chart.overview(),
        type="button",
        data_ui=whole_map.given(not chart.whole),
        aria_label="Show the whole map",
        aria_pressed=str(chart.whole).lower(),
        title="Whole map, or close up",
    )
    words = el(
        "div",
        el("b", mission_title(mission) if scene.in_challenge else _goal(mission, viewer(scene))),
        el("small", f"{progress(view)}. Points: {score}"),
    )
    return el("div.df-panel.korea-goal", words, overview, data_key="goal")


def forces(scene: Scene) -> Markup:
    """The turn, and every plane of each side."""
    view, mission = campaign(scene), mission_of(scene)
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
    turn = el("b", el("small", "Turn"), f"{mission['turn']} of {view['house']['fuel']}")
    return el("div.df-panel.korea-forces", turn, el("div", rows), data_key="forces")
