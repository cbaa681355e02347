"""The board: it chooses what to draw at each step, and which moves need no player."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

from dogfight_nb.kit import Board, BoardContext, Chance, Scene, Seat, View, counted
from dogfight_nb.kit.drawing import Command, Markup, el, join, svg

from ..bots import tactics
from ..club import roster_file
from ..rules import moves
from ..rules.state import FIGHTING, IN_THE_AIR, War
from . import (
    between_missions,
    briefing,
    cover,
    crews,
    cruising,
    decision,
    decision_map,
    effects,
    flight_controls,
    goal,
    placing,
    rolls,
    story,
    terrain,
)
from .host import house_values, mission_form, records, result_form, roster, sheet
from .mission_map import MissionMap
from .parts import campaign, flight_to_act, leader_to_act
from .planes import LIVERIES

_MAP_SIZE = 450, 350  # the shape of the stage, on a laptop and on a phone
_WHOLE_PICTURE_SIZE = 560, 400
_CLOSE_PICTURE_SIZE = 440, 250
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
_SET_UP_CHOICES = {"place": placing.controls, "briefing": briefing.choices}
# How each of the host's sheets is drawn, and its prompt.
_SHEETS: dict[str, tuple[Callable[[sheet.HostSheet], Markup], str]] = {
    "roster": (roster.draw, "close this sheet to play on."),
    "import": (roster.draw_preview, "check the names. Nothing is replaced yet."),
    "records": (records.draw, "close this sheet to play on."),
    "house": (house_values.draw, "close this sheet to play on."),
    "mission": (mission_form.draw, "tick each player who is here."),
    "result": (result_form.draw, "enter what happened to each plane."),
    "correct": (result_form.draw_correction, "change only what was wrong."),
}


def _open_sheet(scene: Scene) -> sheet.HostSheet | None:
    opened = sheet.opened(scene)
    return opened if opened and opened.name in _SHEETS else None


class KoreaBoard(Board):
    """Draws the campaign: the roster between missions, the set-up, and the dogfight."""

    liveries = LIVERIES
    airframe = "swept jet"
    layout = "beside"
    style = Path(__file__).with_name("board.css")
    snapshot_width = 520
    first_game = MappingProxyType({"missions": 1})
    first_game_shortcut = "first-game"
    minutes = 3
    unanimated_shortcuts = ("first-game",)
    shared_shortcuts = ("start", "ready", "fly", "take-off")
    commands = (
        goal.whole_map,
        decision.height,
        placing.spot,
        *briefing.COMMANDS,
        *sheet.COMMANDS,
        *mission_form.COMMANDS,
        *result_form.COMMANDS,
        *records.COMMANDS,
        *roster.COMMANDS,
        *house_values.COMMANDS,
    )

    # The position

    def picture(self, scene: Scene) -> Markup:
        view = campaign(scene)
        if view["step"] not in _ON_THE_MAP:
            return crews.picture(view) if view["mission"] else between_missions.picture(view)
        whole = view["step"] not in IN_THE_AIR
        width, height = _WHOLE_PICTURE_SIZE if whole else _CLOSE_PICTURE_SIZE
        chart = MissionMap(scene, width, height, whole, least_zoom=0.4, paper=True)
        margin = el("rect", width=width, height=height, fill=terrain.ON_PAPER.hills[0])
        return svg(width, height, margin, chart.draw(), label=chart.describe())

    def stage(self, scene: Scene) -> Markup:
        view = campaign(scene)
        if opened := _open_sheet(scene):
            return _SHEETS[opened.name][0](opened)
        if not view["mission"]:
            return between_missions.stage(scene)
        if view["step"] not in _ON_THE_MAP:
            return el("div.korea-mission", goal.bar(scene), crews.stage(scene))
        chart, layers = _map_of(scene)
        drawn = svg(*_MAP_SIZE, chart.draw(*layers), label=chart.describe(), role="group")
        framed = el("div.korea-map", drawn, effects.flash(scene))
        return el("div.korea-mission", goal.bar(scene, chart), framed)

    def score(self, scene: Scene, seat: int) -> Markup:
        return goal.score(scene, seat)

    # The choices

    def tray(self, scene: Scene) -> Markup:
        step = campaign(scene)["step"]
        if _open_sheet(scene):
            return Markup()
        if step == "muster":
            parts = between_missions.tray(scene)
        elif step in IN_THE_AIR:
            parts = flight_controls.draw(scene) if scene.me else rolls.of_this_turn(scene)
        else:
            choices = _SET_UP_CHOICES.get(step, crews.choices)
            parts = join(scene.me and choices(scene), rolls.of_the_set_up(scene))
        key = "fight" if step in IN_THE_AIR else step
        return el("div.korea-tray.korea-stack", parts, data_key=f"tray-{key}")

    def prompt(self, scene: Scene) -> str:
        if opened := _open_sheet(scene):
            return _SHEETS[opened.name][1]
        leader = leader_to_act(scene)
        flight = flight_to_act(scene)
        words = {"leader": leader and leader["name"], "player": flight and flight["player"]}
        return _PROMPTS[campaign(scene)["step"]].format(**words)

    def prepare_hint(self, action: str, draft: dict[str, Any]) -> None:
        if isinstance(action, moves.Order):
            draft["climb"] = action.course.climb

    def action_from(self, action: str, fields: Mapping[str, str], context: BoardContext) -> str:
        """Turn the mission form and the result form into the host's moves."""
        if action in mission_form.ACTIONS:
            return mission_form.submit(action, fields, context)
        if action == moves.Result.verb:
            return result_form.submit(fields, context)
        if isinstance(moves.read(action), moves.HostMove):
            sheet.refuse_if_shared(context)
        return action

    # Moves that are made for the player

    def forced_action(self, me: Seat) -> str | None:
        """Fly bombers on while no gun is near, and settle the height and a tie for command.

        The house dogfight is the same at every height, and pilots who tie have the same skill.
        A club needs both choices for its table. The other steps that list one action are not
        forced: a flight may be placed anywhere, and the host has work to do between missions.
        """
        actions = me.legal_actions
        if isinstance(actions[0], moves.MoveNow):
            return cruising.order(me.guess(), me.number)
        if not isinstance(actions[0], moves.Height | moves.Lead):
            return None
        war: War = me.guess()
        is_usual_mission = war.length > 0 and not war.current.custom
        if not is_usual_mission and len(actions) > 1:
            return None
        return actions[-1] if war.step == "height" else actions[0]

    def shortcut(self, name: str, me: Seat, rng: Chance, steps: int) -> str | None:
        action = me.legal_actions[0]
        if name in ("take-off", "first-game"):
            return None if isinstance(action, moves.Order) else tactics.veteran(me, rng)
        if name == "fly":
            return tactics.veteran(me, rng) if isinstance(action, moves.Fly | moves.Order) else None
        awaited = moves.Start if name == "start" else moves.Fly
        return action if isinstance(action, awaited) else None

    def is_private(self, view: View) -> bool:
        return bool(view["step"] == "plot")

    # The menu, saved work and the end

    def cover(self) -> Markup:
        return cover.picture()

    def story(self, scene: Scene) -> str:
        return story.tell(campaign(scene), scene.view["outcome"]["winner"])

    def save_label(self, view: View) -> tuple[str, str]:
        missions = view["missions"]
        is_club = not view["length"] or not all(mission["flown"] for mission in missions)
        title = "Korean club" if is_club else "Korean air war"
        return title, f"{counted(len(missions), 'mission')} flown"

    def command_for_file(self, content: bytes) -> Command | None:
        return roster.preview_roster if roster_file.is_roster(content) else None


def _map_of(scene: Scene) -> tuple[MissionMap, tuple[Markup, ...]]:
    """Frame the map for this step, and draw the choices that go under and over its planes."""
    step = campaign(scene)["step"]
    whole = goal.shows_whole_map(scene)
    if scene.me and step == "place":
        trial = placing.TrialSpot(scene.me, scene.draft)
        chart = MissionMap(scene, *_MAP_SIZE, whole, trial.places, least_zoom=0.45)
        return chart, placing.layers(trial, chart)
    if scene.me and step in IN_THE_AIR:
        order = decision.Decision.of(scene)
        chart = MissionMap(scene, *_MAP_SIZE, whole, order.places, order.places_ahead)
        return chart, decision_map.layers(order, chart)
    if step in IN_THE_AIR:
        return MissionMap(scene, *_MAP_SIZE, whole), ()
    return MissionMap(scene, *_MAP_SIZE, whole, least_zoom=0.35), ()


BOARD = KoreaBoard()
