"""What is always in sight during a mission: its goal, the turn, and what each side has left."""

from dogfight_nb.kit import BoardContext, Click, Scene, board_command, counted
from dogfight_nb.kit.drawing import FLAME, Markup, el, svg

from ..rules.state import IN_THE_AIR, SIDES
from ..rules.view import MissionView, PlaneView
from .mission_map import MissionMap
from .parts import campaign, is_club, mission_of, mission_title, points, progress, viewer
from .planes import LIVERIES

_DART = "M{} 2l4.5 15l-4.5-3.5l-4.5 3.5z"
_DART_WIDTH = 10
_MOST_DARTS = 4


@board_command
def whole_map(click: Click, context: BoardContext) -> None:
    """Switch between the whole map and the close view."""
    context.notes["whole_map"] = click.value == "True"


def shows_whole_map(scene: Scene) -> bool:
    """Say whether the whole map is shown. By default it is, only while a club sets up its table."""
    view = campaign(scene)
    return bool(scene.notes.get("whole_map", is_club(view) and view["step"] not in IN_THE_AIR))


def _goal(mission: MissionView, seat: int | None) -> str:
    if mission["kind"] == "sweep":
        if seat is None or not mission["turn"]:
            return "Shoot down half of the enemy's planes."
        theirs = max(0, mission["losses_to_break"][1 - seat])
        ours = max(0, mission["losses_to_break"][seat])
        if not (theirs and ours):
            return "This is the last turn of the fight."
        return f"Shoot down {counted(theirs, 'plane')} before you lose {ours}."
    edge = "the top edge" if mission["tardy"] else "the gold edge"
    if seat is None:
        return f"The bombers must reach {edge}."
    if seat == mission["first"]:
        return f"Get your bombers to {edge}."
    return f"Keep the bombers from {edge}."


def bar(scene: Scene, chart: MissionMap | None = None) -> Markup:
    """Draw the strip above the map. A challenge states its own goal, so this gives none."""
    view = campaign(scene)
    mission = mission_of(scene)
    facts = [progress(view)] if view["length"] != 1 else [mission_title(mission)]
    if mission["turn"]:
        facts.append(f"Turn {mission['turn']} of {view['house']['fuel']}")
    if view["missions"]:
        facts.append("Points {} to {}".format(*map(points, view["points"])))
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
        el("small", " · ".join(facts)),
    )
    return el("div.korea-goal", words, overview, data_key="goal")


def score(scene: Scene, seat: int) -> Markup:
    """Show a side's planes during a fight, and its victory points at any other time."""
    view = campaign(scene)
    mission = view["mission"]
    if not (mission and mission["turn"]):
        return el("span", points(view["points"][seat]), title="Victory points")
    planes = [p for p in mission["planes"] if p["seat"] == seat and p["where"] != "aborted"]
    flying = [plane for plane in planes if plane["where"] == "flying"]
    label = f"{SIDES[seat]}: {len(flying)} of {len(planes)} planes flying"
    if len(planes) > _MOST_DARTS:
        return el("span", f"{len(flying)}/{len(planes)}", title=label)
    darts = (_dart(plane, place) for place, plane in enumerate(planes))
    width = _DART_WIDTH * len(planes) + 2
    return svg(width, 20, darts, label=label, style=f"width:{width}px")


def _dart(plane: PlaneView, place: int) -> Markup:
    """Draw one plane of the score: hollow if it has gone, and orange if it is damaged."""
    shape = _DART.format(_DART_WIDTH * place + 6)
    if plane["where"] == "gone":
        return el("path", d=shape, fill="none", stroke="currentColor", stroke_opacity=0.45)
    is_damaged = plane["condition"] == "damaged"
    paint = FLAME if is_damaged else LIVERIES[plane["seat"]].wing
    return el("path", d=shape, fill=paint, stroke=is_damaged and "currentColor")
