"""The board of the Korean air war campaign."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from dogfight_nb.kit import Board, BoardContext, Chance, Scene, Seat, View, counted
from dogfight_nb.kit.drawing import Command, Markup, el, in_the_sky, join, svg

from ..bots import tactics
from ..club import roster_file
from ..rules import moves
from ..rules.host import play
from ..rules.state import FIGHTING, IN_THE_AIR
from . import between_missions, briefing, crews, flight_controls, goal, placing, rolls
from .flight_controls import FlightControls
from .host import house_values, muster_form, records, result_form, roster, sheet
from .mission_map import MissionMap
from .parts import LIVERIES, campaign, flight_to_act, leader_to_act

_ON_THE_MAP = ("place", "abort", *FIGHTING)
_PROMPTS = {
    "muster": "start the next mission.",
    "declare": "how many planes does {player} bring?",
    "command": "who leads {player}'s planes?",
    "height": "choose how high the fight will be.",
    "load": "choose how many bombs to carry.",
    "place": "choose where {player}'s planes start.",
    "abort": "one of {player}'s jets has engine trouble. Which?",
    "briefing": "all is ready. Fly the mission.",
    "plot": "choose where {leader} flies next.",
    "move": "now move {leader}.",
}
_SHEETS: dict[str, tuple[Callable[[sheet.Sheet], Markup], str]] = {
    "roster": (roster.draw, "close this sheet to play on."),
    "import": (roster.draw_preview, "check the names. Nothing is replaced yet."),
    "records": (records.draw, "close this sheet to play on."),
    "house": (house_values.draw, "close this sheet to play on."),
    "muster": (muster_form.draw, "tick each player who is here."),
    "result": (result_form.draw, "enter what happened to each plane."),
    "correct": (result_form.draw_correction, "change only what was wrong."),
}


def _open_sheet(scene: Scene) -> sheet.Sheet | None:
    opened = sheet.opened(scene)
    return opened if opened and opened.name in _SHEETS else None


class KoreaBoard(Board):
    liveries = LIVERIES
    airframe = "swept jet"
    layout = "beside"
    style = Path(__file__).with_name("board.css")
    snapshot_width = 520
    preview_moves = 16
    shared_shortcuts = ("start", "ready", "fly")
    commands = (
        *(goal.whole_map, flight_controls.height, placing.spot),
        *(briefing.print_briefing, briefing.call_off),
        *(sheet.sheet, sheet.close_sheet, sheet.remove, muster_form.add_guest, result_form.correct),
        *(roster.save_player, roster.save_pilot, roster.export_roster),
        *(roster.preview_roster, roster.choose_encoding, roster.import_roster),
        *(house_values.save_house, house_values.standard_house),
        *(house_values.save_aircraft, house_values.fly_on),
    )

    def picture(self, scene: Scene) -> Markup:
        view = campaign(scene)
        if view["step"] not in _ON_THE_MAP:
            return crews.picture(view) if view["mission"] else between_missions.picture(view)
        chart = MissionMap(scene, 560, 400, whole=view["step"] not in IN_THE_AIR)
        return in_the_sky(560, 400, chart.draw(paper=True), label=chart.describe())

    def stage(self, scene: Scene) -> Markup:
        view = campaign(scene)
        if opened := _open_sheet(scene):
            return _SHEETS[opened.name][0](opened)
        if not view["mission"]:
            return between_missions.stage(scene)
        if view["step"] not in _ON_THE_MAP:
            return el("div.korea-mission", goal.bar(scene), crews.stage(scene))
        return self._map_stage(scene)

    def _map_stage(self, scene: Scene) -> Markup:
        step, whole = campaign(scene)["step"], goal.shows_whole_map(scene)
        is_wide = bool(whole and scene.me and step == "place" and not scene.in_challenge)
        size, layers = (620 if is_wide else 420, 440), (Markup(), Markup())
        if scene.me and step == "place":
            trial = placing.TrialSpot(scene.me, scene.draft)
            chart = MissionMap(scene, *size, whole, trial.places, farthest=0.55)
            layers = placing.layers(trial, chart)
        elif scene.me and step in IN_THE_AIR:
            controls = FlightControls.of(scene)
            chart = MissionMap(scene, *size, whole, controls.places)
            layers = controls.markers(chart), Markup()
        elif step in IN_THE_AIR:
            chart = MissionMap(scene, *size, whole)
        else:
            chart = MissionMap(scene, *size, whole, farthest=0.4)
        drawn = svg(*size, chart.draw(*layers), label=chart.describe(), role="group")
        framed = el("div.korea-map", drawn, class_=is_wide and "korea-wide")
        return el("div.korea-mission", goal.bar(scene, chart), framed)

    def tray(self, scene: Scene) -> Markup:
        step = campaign(scene)["step"]
        if _open_sheet(scene):
            return Markup()
        if step == "muster":
            parts = between_missions.tray(scene)
        elif step in IN_THE_AIR and scene.me:
            parts = join(goal.forces(scene), FlightControls.of(scene).buttons())
        elif step in IN_THE_AIR:
            parts = join(goal.forces(scene), rolls.panel(scene, "shot", "homeward", most=6))
        else:
            choices = {"place": placing.controls, "briefing": briefing.choices}.get(
                step, crews.choices
            )
            parts = join(scene.me and choices(scene), rolls.panel(scene))
        key = "fight" if step in IN_THE_AIR else step
        return el("div.korea-tray.korea-stack", parts, data_key=f"tray-{key}")

    def prompt(self, scene: Scene) -> str:
        if opened := _open_sheet(scene):
            return _SHEETS[opened.name][1]
        leader, flight = leader_to_act(scene), flight_to_act(scene)
        words = {"leader": leader and leader["name"], "player": flight and flight["player"]}
        return _PROMPTS[campaign(scene)["step"]].format(**words)

    def prepare_hint(self, action: str, draft: dict[str, Any]) -> None:
        if isinstance(action, moves.Order):
            draft["climb"] = action.course.climb

    def is_private(self, view: View) -> bool:
        return bool(view["step"] == "plot")

    def save_label(self, view: View) -> tuple[str, str]:
        flown = view["missions"]
        is_club = not view["length"] or not all(each["flown"] for each in flown)
        return (
            "Korean club" if is_club else "Korean air war",
            f"{counted(len(flown), 'mission')} flown",
        )

    def command_for_file(self, content: bytes) -> Command | None:
        return roster.preview_roster if roster_file.is_roster(content) else None

    def shortcut(self, name: str, me: Seat, luck: Chance, steps: int) -> str | None:
        action = me.legal_actions[0]
        if name == "fly":
            return (
                tactics.veteran(me, luck) if isinstance(action, moves.Fly | moves.Order) else None
            )
        awaited = moves.Start if name == "start" else moves.Fly
        return action if isinstance(action, awaited) else None

    def action_from(self, action: str, fields: Mapping[str, str], context: BoardContext) -> str:
        """The muster and result forms, as the host's moves."""
        forms = moves.Result.verb, moves.Muster.verb
        if action in forms or isinstance(moves.read(action), moves.HostMove):
            sheet.refuse_if_shared(context)
        if action == moves.Result.verb:
            return result_form.read(campaign(context.game), fields)
        if action != moves.Muster.verb:
            return action
        muster = muster_form.read(campaign(context.game), fields)
        play(context.game.copy(), muster)  # Refused before anyone changes seats.
        sheet.show(context, "")
        if fields.get("club") == "True":
            context.start(context.game, ("human", "human"))
        return muster


BOARD = KoreaBoard()
