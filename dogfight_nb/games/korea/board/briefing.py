"""The briefing: the choice of how to fight, and one page to print and lay beside the table."""

from collections.abc import Iterator

from dogfight_nb import IllegalMove
from dogfight_nb.kit import BoardContext, Click, Scene, View, board_command
from dogfight_nb.kit.drawing import Markup, button, el, icon, join, svg

from ..rules.lines import friendly_edges
from ..rules.moves import CallOff
from ..rules.state import SIDES, Check
from ..rules.view import MissionView
from .host.sheet import carry_out, link, refuse_if_shared
from .mission_map import MissionMap
from .parts import campaign, is_club, mission_of, mission_title, pair_role, table

_STYLE = Markup(
    "@page{margin:10mm}body{margin:0 auto;max-width:188mm;font:8.5pt/1.25 system-ui,sans-serif;"
    "color:#14283c}h1{margin:0;font-size:16pt}p{margin:3pt 0}body>svg{display:block;margin:auto}"
    "main{display:grid;grid-template-columns:1fr 1fr;gap:4mm}h2{margin:2pt 0;font-size:11pt}"
    "table{width:100%;border-collapse:collapse;font-size:7.5pt;line-height:1.1}"
    "td,th{padding:.6pt 2pt;border:.5pt solid #9ab;text-align:left;white-space:nowrap}"
    "td:first-child{max-width:44mm;overflow:hidden}*{print-color-adjust:exact}"
)


@board_command
def print_briefing(click: Click, context: BoardContext) -> None:
    """Print the page that is laid beside a club's table."""
    context.print_page(page(context.game.view()))


@board_command
def call_off(click: Click, context: BoardContext) -> None:
    """Drop the mission that has been set up, once the host has agreed."""
    refuse_if_shared(context)
    context.confirm(
        "Call off this mission?",
        lambda: carry_out(context, CallOff(), then=""),
        yes="Call it off",
        detail="Its pilots, places and rolls are dropped.",
    )


COMMANDS = (print_briefing, call_off)


def choices(scene: Scene) -> Markup:
    """Offer to fly the mission here, or to enter the result of a tabletop fight."""
    mission = mission_of(scene)
    flying, entering = ("", "primary") if is_club(campaign(scene)) else ("primary", "")
    return el(
        "div.df-panel.korea-stack",
        button(icon("play"), "Fly it", look=flying, data_action="@auto:ready", data_focus=True),
        el(
            "div.korea-pairs",
            not scene.shared and link("Enter result", "result", look=entering),
            button(icon("print"), "Briefing", data_ui=print_briefing),
            button("Autopilot", data_action="@auto:fly"),
            not scene.shared and button("Call off", data_ui=call_off),
        ),
        el("p", el("b", mission_title(mission)), ". ", " ".join(_orders(mission))),
    )


def _orders(mission: MissionView) -> Iterator[str]:
    first = SIDES[mission["first"] or 0]
    if mission["kind"] == "sweep":
        yield f"The {first} side saw the enemy first, and has the jump."
    elif mission["tardy"]:
        yield f"Too late: the {first} bombs have fallen, and the bombers head north for home."
    else:
        yield f"The {first} bombers carry a {mission['load']} load, and leave by sector D's edge."
    yield "Height: {} and {}.".format(*mission["bands"])


def _rows(mission: MissionView, seat: int) -> Iterator[tuple[object, ...]]:
    for index, flight in enumerate(mission["flights"]):
        if flight["seat"] != seat:
            continue
        note = "enters turn 1" if flight["enters"] else ""
        if flight["check"] == Check.PASSED_ON_DOUBLES and mission["kind"] == "bombing":
            note = "moves last"
        yield el("b", f"{flight['player']}: {flight['aircraft']}"), "", el("i", note), "", "", ""
        for plane in mission["planes"]:
            if plane["flight"] == index:
                name = f"{plane['tag']} {plane['name']}"
                start = f"{plane['hex']} {plane['facing']} L{plane['level']}"
                role = pair_role(flight, plane["tag"])
                yield (
                    f"{name} ({role})" if role else name,
                    plane["skill"],
                    "went home" if plane["where"] == "aborted" else start,
                    *("", "", plane["bombing"] and f"bombs {plane['bombing']}"),
                )


def page(view: View) -> Markup:
    """Make the briefing as one printable page: the map, the orders, and a line for each plane."""
    if view["step"] != "briefing":
        raise IllegalMove("The briefing is ready once every flight is placed. Finish the set-up.")
    scene = Scene(view, ())
    mission = mission_of(scene)
    house = campaign(scene)["house"]
    chart = MissionMap(scene, 640, 500, whole=True, paper=True)
    longest = max(len(list(_rows(mission, seat))) for seat in (0, 1))
    height = max(36, min(135, round(205 - 3.6 * longest)))  # The map takes what the tables leave.
    heading = f"Mission {mission['number']}: {mission_title(mission)}"
    worth = "; ".join(
        f"{words} {house[f'destroyed_{count}']} / {house[f'damaged_{count}']}"
        for words, count in (("one engine", 1), ("two", 2), ("four", 4))
    )
    columns = ("Plane", "Skill", "Start", "Hits", "Kills", "Result")
    body = join(
        el("h1", heading),
        el("p", " ".join(_orders(mission)), " ", friendly_edges(mission["edges"].items())),
        svg(640, 500, chart.draw(), label=chart.describe(), style=f"height:{height}mm"),
        el(
            "main",
            (el("div", el("h2", SIDES[s]), table(columns, _rows(mission, s))) for s in (0, 1)),
        ),
        el(
            "p",
            f"Each fighter costs 1 point. House values, destroyed / damaged: {worth}. A crew check "
            f"is two dice plus skill, and passes on {house['crew_check']}. A hex is its column and "
            "its row, from the south-west corner. Then come the facing and the level (L).",
        ),
    )
    head = el("head", el("meta", charset="utf-8"), el("title", heading), el("style", _STYLE))
    return join(Markup("<!doctype html>"), el("html", head, el("body", body), lang="en"))
