"""The board of ACES. Each method draws one part of the screen from a `Scene`."""

from pathlib import Path

from dogfight_nb.games.aces.rules.game import RULES
from dogfight_nb.games.aces.rules.moves import Face, Shoot
from dogfight_nb.games.aces.rules.state import FORWARD
from dogfight_nb.games.aces.rules.view import sky_from
from dogfight_nb.kit import Board, Chance, Scene, Seat, counted
from dogfight_nb.kit.drawing import Markup, el, moved, svg

from .controls import controls
from .cover import cover
from .sky_map import LIVERIES, SkyMap
from .story import story
from .terrain import MAP_INK
from .tray import tray, zoom

_MOST_PIPS = 5  # planes that the score shows one by one
_CORRIDOR = 3  # A sky this narrow is pictured on its side, as the lab has a wide, low space.
_PIP = "M9 2h2v3h8v5h-8v5h3v3h-8v-3h3v-5h-8v-5h8z"


class AcesBoard(Board):
    """A trench map to click on, with the dice and the key in its margin."""

    liveries = LIVERIES
    airframe = "biplane"
    layout = "beside"
    style = Path(__file__).with_name("board.css")
    commands = (zoom,)
    snapshot_width = 300
    first_game = RULES.presets["Quick"]
    first_game_shortcut = "place"
    minutes = 3

    def cover(self) -> Markup:
        return cover()

    def picture(self, scene: Scene) -> Markup:
        is_narrow = scene.view["options"]["width"] <= _CORRIDOR
        sky_map = SkyMap(scene, on_its_side=is_narrow)
        width, height = sky_map.size
        turn = None
        if is_narrow:
            width, height = height, width
            turn = f"translate({width} 0) rotate(90)"
        drawn = el("g", sky_map.draw(), color=MAP_INK, transform=turn)
        return svg(width, height, drawn, label=sky_map.describe())

    def stage(self, scene: Scene) -> Markup:
        sky_map = SkyMap(scene)
        drawn = sky_map.draw(controls(sky_map))
        return el(
            "div.aces-stage",
            svg(*sky_map.size, drawn, label=sky_map.describe(), role="group"),
            class_="aces-zoomed" if scene.notes.get("zoomed") else "aces-whole",
            style=f"--aces-width:{sky_map.size[0]}px",
        )

    def tray(self, scene: Scene) -> Markup:
        return tray(scene)

    def score(self, scene: Scene, seat: int) -> Markup | str:
        sky = sky_from(scene.view)
        planes = sky.options.planes
        flying = planes if sky.deploying else len(sky.squares_of(seat))
        if planes > _MOST_PIPS:
            return f"{flying} of {planes}"
        pips = (
            moved(20 * index, 0, el("path", d=_PIP), opacity=None if index < flying else 0.2)
            for index in range(planes)
        )
        look = {"style": "height:20px", "fill": LIVERIES[seat].wing}
        return svg(20 * planes, 20, pips, label=counted(flying, "plane"), **look)

    def prompt(self, scene: Scene) -> str:
        sky = sky_from(scene.view)
        may_shoot = scene.in_challenge or isinstance(scene.actions[0], Shoot)
        return {
            "place": "place a plane on a ring.",
            "choose": "shoot, or pick a plane to fly." if may_shoot else "pick a plane to fly.",
            "fly": f"fly up to {sky.distance} squares.",
            "face": "choose which way to face.",
        }[sky.step]

    def story(self, scene: Scene) -> str:
        sky = sky_from(scene.view)
        both_still_fly = bool(sky.squares_of(0) and sky.squares_of(1))
        return story(scene.events, scene.view["outcome"]["winner"], both_still_fly)

    def forced_action(self, me: Seat) -> str | None:
        legal = me.legal_actions
        if len(legal) == 1:
            return legal[0]
        sky = sky_from(me.view)
        if sky.step == "face" and sky.active and not sky.deploying:
            is_last_turn = sky.quiet + 1 == sky.options.quiet_turns
            if is_last_turn:  # The game ends with this step, whichever way the plane faces (A9).
                return Face(sky.planes[sky.active].facing)
        return None

    def shortcut(self, name: str, me: Seat, rng: Chance, steps: int) -> str | None:
        sky = sky_from(me.view)
        if not sky.deploying:
            return None
        return rng.choose(me.legal_actions) if sky.step == "place" else Face(FORWARD[me.number])


BOARD = AcesBoard()
