"""The generator's first steps: the flights and their pilots, and the choices before placing."""

from collections.abc import Iterator

from dogfight_nb.kit import Event, Scene
from dogfight_nb.kit.drawing import (
    Markup,
    button,
    chance_text,
    el,
    in_the_sky,
    join,
    moved,
    odds_bar,
    text,
)

from ..rules import experiments
from ..rules.house import BANDS
from ..rules.moves import Abort, Bring, Height, Lead, Load
from ..rules.state import SIDES
from ..rules.view import CampaignView, FlightView, PlaneView
from . import rolls
from .parts import campaign, flight_to_act, is_club, mission_of, pair_role, skill_badge
from .planes import airframe, icon_of, painted

_TONES = {"abort": "bad"}
_ADVICE = {
    "declare": "Each plane costs 1 point. Shooting one down earns {destroyed_1} or more.",
    "command": "The most experienced pilot leads, and the others follow him. These are tied.",
    "height": "Flying on screen? Pick any: the height matters only in a tabletop game.",
    "load": "A bomber scores if it gets out by the north edge and hits its target.",
}
_GUESTS = "Dice set each guest pilot's skill, with the chance shown."
_LOADS = {
    "half": ("Half load", "Half the points. A hex slower on odd turns, and gentle turns only."),
    "full": (
        "Full load",
        "Full points. A hex slower every turn, and bombers cannot turn.",
    ),
}


def picture(view: CampaignView) -> Markup:
    """Draw each side's first few planes, for a stored notebook."""
    mission = view["mission"]
    rows = []
    assert mission
    for seat in (0, 1):
        left = 20 + 240 * seat
        planes = [plane for plane in mission["planes"] if plane["seat"] == seat]
        rows.append(text(left + 100, 24, SIDES[seat], 15))
        for row, plane in enumerate(planes[:6]):
            kind = airframe(view, mission["flights"][plane["flight"]]["aircraft"])
            name = text(26, 5, f"{plane['name']}, {plane['skill']}", text_anchor="start")
            rows.append(moved(left + 20, 54 + 36 * row, painted(kind, seat, 32), name))
    return in_the_sky(480, 260, rows, label=f"The pilots of mission {mission['number']}")


def stage(scene: Scene) -> Markup:
    """List each flight's pilots, with the dice that gave the guests their skill."""
    mission = mission_of(scene)
    guests = {e.facts["tag"]: e for e in rolls.of_latest_mission(scene) if e.kind == "guest"}
    sides = (
        el(
            "div.korea-side",
            el("h3", SIDES[seat]),
            (
                _flight(scene, index, guests)
                for index, flight in enumerate(mission["flights"])
                if flight["seat"] == seat
            ),
            class_=f"korea-seat-{seat}",
        )
        for seat in (0, 1)
    )
    advice = scene.me and not scene.in_challenge and el("p.df-panel", _advice(scene))
    key = guests and scene.show_odds and el("p.df-panel", el("small", _GUESTS))
    rosters = el("div.korea-sides", sides)
    return el("div.korea-room", advice, rosters, key or None, tabindex=0, data_key="crews")


def _advice(scene: Scene) -> str:
    view = campaign(scene)
    mission = mission_of(scene)
    advice = _ADVICE[view["step"]].format(**view["house"])
    if view["step"] != "declare":
        return advice
    if mission["kind"] == "sweep" and not is_club(view):  # K28 spares raiders and tabletop games.
        advice += " If you down none, you pay for as many as the enemy brings."
    to_declare = {mission["flights"][index]["seat"] for index in mission["queue"]}
    return f"{advice} The enemy chooses next." if len(to_declare) == 2 else advice


def _flight(scene: Scene, index: int, guests: dict[str, Event]) -> Markup:
    view = campaign(scene)
    mission = mission_of(scene)
    flight = mission["flights"][index]
    picture = icon_of(view, flight["aircraft"])
    planes = (plane for plane in mission["planes"] if plane["flight"] == index)
    rows = [_pilot(scene, plane, flight, picture, guests.get(plane["tag"])) for plane in planes]
    deciding = flight is flight_to_act(scene)
    for move in reversed(scene.actions):
        if deciding and isinstance(move, Bring):
            cut = el("div.korea-cut", f"▲ {move.planes} planes", data_key=move.planes)
            rows.insert(move.planes, cut)
    return el(
        "div.df-panel.korea-flight",
        el("p", el("b", flight["aircraft"]), " ", el("small", flight["player"])),
        rows or el("div.korea-apron", [picture] * flight["size"]),
        class_=deciding and "korea-deciding",
    )


def _pilot(
    scene: Scene, plane: PlaneView, flight: FlightView, picture: Markup, roll: Event | None
) -> Markup:
    role = el("b.korea-leads", pair_role(flight, plane["tag"]))
    who = el("span", el("b", plane["name"]), skill_badge(plane["skill"], role))
    if not roll:
        record = el("small", f"{plane['experience']} exp.")
        return el("div.korea-pilot", picture, who, record, data_key=plane["tag"])
    dice = rolls.dice_of(roll, f"{mission_of(scene)['number']}{plane['tag']}")
    if scene.show_odds:
        experiment = experiments.asked(*roll.facts["roll"])
        dice = scene.lab_link(
            experiment, dice, str(experiment.exact()[plane["skill"]]), outcome=plane["skill"]
        )
    return el("div.korea-pilot", picture, who, dice, data_key=plane["tag"])


def choices(scene: Scene) -> Markup:
    """Draw a button for each choice of this step."""
    return el("div.korea-stack", _choices(scene), class_=f"korea-{campaign(scene)['step']}")


def _choices(scene: Scene) -> Iterator[Markup]:
    planes = {plane["tag"]: plane for plane in mission_of(scene)["planes"]}
    for move in scene.actions:
        match move:
            case Bring():
                yield _bring(scene, move)
            case Height():
                floor = move.band * campaign(scene)["house"]["band_feet"]
                bands = f"{BANDS[move.band]} and {BANDS[move.band + 1]}"
                yield _choice(move, f"From {floor:,} ft", bands)
            case Load():
                yield _choice(move, *_LOADS[move.load])
            case Lead() | Abort():
                plane = planes[move.tag]
                does = "leads" if isinstance(move, Lead) else "goes home"
                yield _choice(move, f"{plane['name']} {does}", plane["skill"])


def _choice(action: str, words: str, note: str) -> Markup:
    return button(words, el("small", note), look="korea-choice", data_action=action)


def _bring(scene: Scene, action: Bring) -> Markup:
    flight = flight_to_act(scene)
    planes = action.planes
    row = flight and el("span", [icon_of(campaign(scene), flight["aircraft"])] * planes)
    odds = None
    if stake := scene.stake(action):
        risk = chance_text(stake.exact().probability("abort"))
        odds = scene.lab_link(
            stake, "Engine trouble", el("b", risk), odds_bar(stake.exact(), _TONES), outcome="abort"
        )
    words = join(row, f"{planes} planes", el("small", f"costs {planes} points"))
    choice = button(words, look="korea-choice", data_action=action, data_focus=planes == 4)
    return el("div.korea-bring", choice, odds)
