"""The generator's first steps: the flights and their pilots, and the choices before placing."""

from collections.abc import Iterator

from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.odds import exactly, odds_bar
from dogfight_nb.engine.events import Event
from dogfight_nb.kit.board import Scene

from ..rules import experiments
from ..rules.house import BANDS
from ..rules.notation import HEIGHT_ACTIONS
from ..rules.state import SIDES
from . import rolls
from .art import Item, airframe, is_club, miniature, silhouette, skill_badge, title

_MANY_FLIGHTS = 6
_TONES = {"abort": "bad"}
_ADVICE = {
    "declare": "Each plane costs a victory point, and a kill earns {destroyed_1} or more.",
    "command": "The most experienced pilot leads, and the others follow him. These are tied.",
    "height": "Flying on screen? Pick any: the height matters only in a tabletop game.",
    "load": "A bomber scores if it gets out by the north edge and hits its target.",
}
_GUESTS = "Dice set each guest pilot's skill. The fraction is the chance of that skill."
_LOADS = {
    "half": ("Half load", "Half the points. A hex slower on odd turns, and gentle turns only."),
    "full": (
        "Full load",
        "Full points. A hex slower every turn, and bombers cannot turn.",
    ),
}


def flight_to_act(scene: Scene) -> Item:
    mission = scene.view["mission"]
    flight: Item = mission["flights"][mission["queue"][0]]
    return flight


def stage(scene: Scene) -> Markup:
    mission = scene.view["mission"]
    guests = {e.facts["tag"]: e for e in rolls.of_this_mission(scene.events) if e.kind == "guest"}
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
    heading = el("h2", el("small", f"Mission {mission['number']}"), title(mission))
    advice = scene.me and el("p.df-panel", _advice(scene), data_key="advice")
    key = guests and scene.show_odds and el("p.df-panel", el("small", _GUESTS))
    rosters = el("div.korea-sides", sides)
    return el("div.korea-room", heading, advice, rosters, key or None, tabindex=0, data_key="crews")


def _advice(scene: Scene) -> str:
    view, mission = scene.view, scene.view["mission"]
    advice = _ADVICE[view["step"]].format(**view["house"])
    if view["step"] != "declare":
        return advice
    if mission["kind"] == "sweep" and not is_club(view):  # K28 spares raiders and tabletop games.
        advice += " With no kill, you pay at least as much as the enemy."
    to_declare = {mission["flights"][index]["seat"] for index in mission["queue"]}
    return advice + " The enemy chooses next." * (len(to_declare) == 2)


def _flight(scene: Scene, index: int, guests: dict[str, Event]) -> Markup:
    view = scene.view
    flight = view["mission"]["flights"][index]
    picture = silhouette(view, flight["aircraft"], flight["seat"])
    if len(view["mission"]["flights"]) > _MANY_FLIGHTS:
        picture = miniature(airframe(view, flight["aircraft"]), flight["seat"])
    planes = (plane for plane in view["mission"]["planes"] if plane["flight"] == index)
    rows = [_pilot(scene, plane, flight, picture, guests.get(plane["tag"])) for plane in planes]
    deciding = view["mission"]["queue"][:1] == [index]
    if scene.me and deciding and view["step"] == "declare":
        for action in reversed(scene.actions):
            size = int(action.split()[1])
            rows.insert(size, el("div.korea-cut", f"▲ {size} planes", data_key=size))
    return el(
        "div.df-panel.korea-flight",
        el("p", el("b", flight["aircraft"]), " ", el("small", flight["player"])),
        rows or el("div.korea-apron", [picture] * flight["size"]),
        class_=deciding and "korea-deciding",
    )


def _pilot(scene: Scene, plane: Item, flight: Item, picture: Markup, roll: Event | None) -> Markup:
    leads = plane["tag"] == flight["leader"] and el("b.korea-leads", "leads")
    who = el("span", el("b", plane["name"]), skill_badge(plane["skill"], leads))
    if not roll:
        record = el("small", f"{plane['experience']} exp.")
        return el("div.korea-pilot", picture, who, record, data_key=plane["tag"])
    dice = rolls.dice_of(roll, f"{scene.view['mission']['number']}{plane['tag']}")
    if scene.show_odds:
        experiment = experiments.asked(*roll.facts["roll"])
        dice = scene.lab_link(
            experiment, dice, str(experiment.exact()[plane["skill"]]), outcome=plane["skill"]
        )
    return el("div.korea-pilot", picture, who, dice, data_key=plane["tag"])


def choices(scene: Scene) -> Iterator[Markup]:
    view = scene.view
    for action in scene.actions:
        verb, what = action.split()
        if verb == "bring":
            yield _bring(scene, action, int(what))
        elif verb == "height":
            low, feet = HEIGHT_ACTIONS.index(action), view["house"]["band_feet"]
            words = f"From {low * feet:,} ft", f"{BANDS[low]} and {BANDS[low + 1]}"
            yield _choice(action, *words, look="korea-band")
        elif verb == "load":
            yield _choice(action, *_LOADS[what])
        else:
            plane = next(each for each in view["mission"]["planes"] if each["tag"] == what)
            words = f"{plane['name']} {'leads' if verb == 'lead' else 'goes home'}", plane["skill"]
            yield _choice(action, *words)


def _choice(action: str, words: str, note: str, look: str = "") -> Markup:
    return button(words, el("small", note), look=f"korea-choice {look}", data_action=action)


def _bring(scene: Scene, action: str, planes: int) -> Markup:
    flight = flight_to_act(scene)
    row = el("span", [silhouette(scene.view, flight["aircraft"], flight["seat"])] * planes)
    odds = None
    if stake := scene.stake(action):
        risk = exactly(stake.exact().probability("abort"))
        odds = scene.lab_link(
            stake, "Engine trouble", el("b", risk), odds_bar(stake.exact(), _TONES), outcome="abort"
        )
    words = join(row, f"{planes} planes", el("small", f"costs {planes} points"))
    choice = button(words, look="korea-choice", data_action=action, data_focus=planes == 4)
    return el("div.korea-bring", choice, odds)
