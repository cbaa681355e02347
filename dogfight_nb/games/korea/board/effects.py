"""What gunfire and bombs leave on the map."""

from dogfight_nb.kit import Scene
from dogfight_nb.kit.drawing import FLAME, GOLD, INK, Markup, burst, el, join, moved, tracer

from .hex_map import Point
from .parts import viewer
from .terrain import Palette

FIRE = join(
    el("path", d="M-6 12Q-10 26 0 42Q10 26 6 12Z", fill=FLAME),
    el("path", d="M-3 12Q-5 22 0 31Q5 22 3 12Z", fill=GOLD),
)
_PARACHUTE = join(
    el("path", d="M-11-3L0 13L11-3M0 13V-3", fill="none", stroke="#b9b6a4"),
    el("path", d="M-12-3A12 12 0 0 1 12-3Q8-6 4-3Q0-6-4-3Q-8-6-12-3Z", fill="#fff", stroke=INK),
    el("circle", cy=14, r=2.6, fill=FLAME),
)
_BRIDGE = "M-42 8H42M-42 8Q-28-14-14 8Q0-14 14 8Q28-14 42 8M-28 8V-3M0 8V-3M28 8V-3M-14 8v9M14 8v9"


def parachute(x: float, y: float, key: str) -> Markup:
    """Mark where a plane was shot down."""
    return moved(x, y, el("g.korea-parachute", _PARACHUTE), data_key=f"parachute-{key}")


def bridge(x: float, y: float, palette: Palette, is_bombed: bool) -> Markup:
    """Draw the bombers' target."""
    girders = el("path", d=_BRIDGE, fill="none", stroke=palette.lines, stroke_width=3)
    return moved(x, y, girders, is_bombed and burst(0, 0, "bridge"), data_key="bridge")


def gunfire(start: Point, end: Point, is_hit: bool, key: int) -> Markup:
    """Draw one shot. It plays again whenever `key` is new."""
    return join(tracer(start, end, key), is_hit and burst(*end, key, 1.3))


def flash(scene: Scene) -> Markup | None:
    """Light the rim of the map at a hit, and name it. The viewer's own losses flash red."""
    shot = scene.showing("shot")
    if not shot or shot["result"] == "miss" or shot["falling"]:
        return None
    harm = "shot down" if shot["result"] == "destroyed" else "hit"
    is_loss = viewer(scene) == 1 - shot["seat"]
    return el(
        "div.korea-flash",
        el("b", f"{shot['target']} {harm}"),
        class_=is_loss and "korea-loss",
        data_key=f"flash-{scene.beat}",
        aria_hidden="true",
    )
