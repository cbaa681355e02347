"""The board of the Korean air war campaign."""

from collections.abc import Mapping
from pathlib import Path

from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join, svg
from dogfight_nb.drawing.sky import in_the_sky
from dogfight_nb.engine.game import Game, Seat
from dogfight_nb.engine.rules import View
from dogfight_nb.kit.board import Board, Click, Desk, Scene
from dogfight_nb.probability.chance import Chance

from ..bots import tactics
from ..campaign import FIGHTING
from . import briefing, commands, headquarters, office, placing, ready_room, rolls
from .art import LIVERIES, is_club, leader_to_act, title
from .cockpit import Cockpit, gauges
from .hex_map import Chart

_IN_THE_AIR = ("plot", "move")
_PROMPTS = {
    "muster": "start the next mission.",
    "declare": "how many planes does {player} bring?",
    "command": "who leads {player}'s flight?",
    "height": "choose the height of the fight.",
    "load": "choose the bomb load.",
    "place": "place {player}'s {aircraft} flight.",
    "abort": "which of {player}'s jets goes home?",
    "briefing": "fly the mission here, or fight it on a table.",
    "plot": "choose {leader}'s secret move.",
    "move": "now move {leader}.",
}
_SHEET_PROMPTS = {
    "muster": "tick each player who is here.",
    "result": "enter what happened to each plane.",
    "correct": "change only what was wrong.",
}


def _has_map(view: View) -> bool:
    return view["step"] in ("place", "abort", *FIGHTING)


class KoreaBoard(Board):
    liveries = LIVERIES
    airframe = "swept jet"
    layout = "beside"
    style = Path(__file__).with_name("board.css")
    snapshot_width = 520
    shared_shortcuts = ("start", "ready", "fly")

    def picture(self, scene: Scene) -> Markup:
        if not _has_map(scene.view):
            return headquarters.picture(scene.view)
        chart = Chart(scene, 560, 440, close=scene.view["step"] in _IN_THE_AIR)
        return in_the_sky(560, 440, chart.draw(paper=True), label=chart.describe())

    def stage(self, scene: Scene) -> Markup:
        view = scene.view
        if sheet := office.open_sheet(scene):
            return office.draw(scene, *sheet)
        if not _has_map(view):
            return ready_room.stage(scene) if view["mission"] else headquarters.stage(scene)
        layers, look = (Markup(), Markup()), "korea-map"
        if view["step"] in FIGHTING:
            chart = Chart(scene, 420, 460, close=True)
        else:
            chart = Chart(scene, 600, 470, close=False)
        if scene.me and view["step"] == "place":
            layers = placing.layers(placing.Draft(scene.me, scene.notes), chart)
            look += " korea-placing"
        elif scene.me and view["step"] in _IN_THE_AIR:
            layers = Cockpit.of(scene).markers(chart), Markup()
        drawn = chart.draw(*layers)
        return svg(
            chart.width, chart.height, drawn, label=chart.describe(), role="group", class_=look
        )

    def tray(self, scene: Scene) -> Markup:
        step = scene.view["step"]
        if office.open_sheet(scene):
            return Markup()
        if step == "muster":
            parts = headquarters.tray(scene)
        elif step in _IN_THE_AIR:
            below = (
                Cockpit.of(scene).controls()
                if scene.me
                else rolls.panel(scene, "shot", "homeward", most=4)
            )
            parts = join(gauges(scene), below)
        else:
            parts = join(scene.me and self._set_up_choices(scene), rolls.panel(scene))
        key = "fight" if step in _IN_THE_AIR else step
        return el("div.korea-tray.korea-stack", parts, data_key=f"tray-{key}")

    def _set_up_choices(self, scene: Scene) -> Markup:
        assert scene.me
        view = scene.view
        if view["step"] == "place":
            return placing.controls(scene, placing.Draft(scene.me, scene.notes))
        if view["step"] != "briefing":
            return el("div.korea-stack", ready_room.choices(scene), class_=f"korea-{view['step']}")
        flying, entering = ("", "primary") if is_club(view) else ("primary", "")
        return el(
            "div.df-panel.korea-stack",
            el("h3", title(view["mission"])),
            el("p", " ".join(briefing.orders(view))),
            button(icon("play"), "Fly it", look=flying, data_action="@auto:ready", data_focus=True),
            el(
                "div.korea-pairs",
                button("Enter result", look=entering, data_ui="board:sheet:result"),
                button(icon("print"), "Briefing", data_ui="board:print"),
                button("Autopilot", data_action="@auto:fly"),
                button("Call off", data_ui="board:scrub"),
            ),
        )

    def needs_people(self, game: Game) -> bool:
        """A club's campaign: one that is open-ended, or has had a tabletop result entered."""
        entered = any(action.startswith("result ") for _, action in game.timeline.moves)
        return entered or game.options["missions"] == 0

    def prompt(self, scene: Scene) -> str:
        step, mission = scene.view["step"], scene.view["mission"]
        if sheet := office.open_sheet(scene):
            return _SHEET_PROMPTS.get(sheet[0], "close this sheet to play on.")
        if mission and (leader := leader_to_act(scene)):
            return _PROMPTS[step].format(leader=leader["name"])
        flight = ready_room.flight_to_act(scene) if mission and mission["queue"] else {}
        return _PROMPTS[step].format(**flight)

    def is_private(self, view: View) -> bool:
        return bool(view["step"] == "plot")

    def shortcut(self, name: str, me: Seat, luck: Chance, steps: int) -> str | None:
        action = me.legal_actions[0]
        if name == "fly":
            fighting = action.startswith(("fly", "plot", "move"))
            return tactics.veteran(me, luck) if fighting else None
        return action if (name, action) in (("start", "start"), ("ready", "fly")) else None

    def action_from(self, action: str, fields: Mapping[str, str], desk: Desk) -> str:
        return commands.action_from(action, fields, desk)

    def command(self, name: str, click: Click, desk: Desk) -> None:
        if name not in commands.COMMANDS:
            super().command(name, click, desk)
        commands.COMMANDS[name](click, desk)


BOARD = KoreaBoard()
