"""What a click on each square of the map does.

A control with `data_action` plays that move. One with `data_try` offers a move that the rules
will refuse, so that a click on the wrong square is told why.
"""

from collections.abc import Iterator
from typing import Any

from dogfight_nb.games.aces.rules import rules
from dogfight_nb.games.aces.rules.moves import AcesMove, Face, FlyTo, Pick, Place, Shoot
from dogfight_nb.games.aces.rules.state import Sky
from dogfight_nb.kit.drawing import GOLD, Markup, el, hotspot, join, moved

from . import marks
from .marks import CELL, chance_of_a_kill
from .sky_map import ANGLES, SkyMap
from .terrain import MAP_INK


def square_for(sky: Sky, move: str) -> str | None:
    """Find where to click for a move. A facing that points off the map has no square."""
    if isinstance(move, Face):
        assert sky.active
        return next(iter(sky.options.grid.ahead[sky.active][move.facing]), None)
    assert isinstance(move, Place | Pick | FlyTo | Shoot)
    sighted = rules.in_sights(sky, move.square) if isinstance(move, Shoot) else None
    return sighted.square if sighted else move.square


def controls(sky_map: SkyMap) -> Markup:
    """Cover the map with controls, if the person at the screen has a decision to make."""
    return el("g", _squares(sky_map), fill="#0000")


def _squares(sky_map: SkyMap) -> Iterator[Markup]:
    sky, scene = sky_map.sky, sky_map.scene
    if not scene.me:
        return
    legal = {square_for(sky, move): move for move in reversed(scene.actions)}
    mine = sky.squares_of(scene.me.number)
    for square in sky_map.grid.squares:
        if square in legal:
            yield _control(sky_map, square, legal[square])
        elif sky.step == "fly" and square in mine:
            yield _pad(sky_map, square, data_ui=f"instead:{Pick(square)}", cursor="pointer")
        else:
            yield _pad(sky_map, square, data_try=_intended(sky, square, mine))


def _pad(sky_map: SkyMap, square: str, **attributes: Any) -> Markup:
    x, y = sky_map.centre(square)
    return el("rect", x=x - CELL // 2, y=y - CELL // 2, width=CELL, height=CELL, **attributes)


def _intended(sky: Sky, square: str, mine: list[str]) -> AcesMove:
    """Guess which refused move a click on an unlit square stands for."""
    if sky.step == "place":
        return Place(square)
    if sky.step != "choose" or square not in sky.planes:
        return FlyTo(square)
    unable = [own for own in mine if not rules.can_shoot(sky, own)]
    ahead = sky.options.grid.ahead
    facing_it = [own for own in unable if square in ahead[own][sky.planes[own].facing]]
    shooters = facing_it or unable
    return Shoot(shooters[0]) if shooters else Pick(square)


def _control(sky_map: SkyMap, square: str, move: str) -> Markup:
    x, y = sky_map.centre(square)
    pad = _pad(sky_map, square)
    ring = el("circle.aces-lit", cx=x, cy=y, r=20)
    match move:
        case Face():
            return _facing(sky_map, square, move)
        case Shoot() if sky_map.scene.in_challenge:  # Finding the shot is the reader's task.
            return _pad(sky_map, square, data_action=move)
        case Shoot(shooter):
            label = f"Shoot at {square} from {shooter}"
            return hotspot(label, pad, ring, data_action=move, data_focus=True)
        case Pick():
            return hotspot(f"Move the plane on {square}", pad, ring, data_action=move)
        case Place():
            spot = el("circle.aces-lit", cx=x, cy=y, r=11)
            return hotspot(f"Place a plane on {square}", pad, spot, data_action=move)
    outlook = sky_map.outlooks.get(square)
    is_staying = square == sky_map.sky.active
    label = f"Stay on {square}" if is_staying else f"Fly to {square}"
    mark = ring if is_staying else el("circle.aces-dot", cx=x, cy=y, r=3)
    if outlook and (risk := chance_of_a_kill(outlook.danger)):
        label += f", danger {risk}"
    if outlook and (shot := chance_of_a_kill(outlook.shot)):
        label += f", shot {shot}"
        mark = ring if is_staying else join()  # The gunsight marks it already.
    return hotspot(label, pad, mark, data_action=move, data_key=move, data_focus=is_staying)


def _facing(sky_map: SkyMap, square: str, move: Face) -> Markup:
    """Draw an arrow beside the plane. It is larger, and green, if it points at an enemy."""
    sky, scene = sky_map.sky, sky_map.scene
    assert sky.active
    label = f"Face {move.facing}"
    look: dict[str, Any] = {"fill": GOLD, "stroke": MAP_INK}
    if scene.show_odds and (shot := marks.shot_facing(sky, sky.active, [move.facing])):
        label += f", shot {chance_of_a_kill(shot)}"
        look = {"fill": marks.SAFE_SHOT, "stroke": marks.SHOT, "scale": 1.45}
    # On a square that holds a plane, the arrow keeps to the near side, where it can be seen.
    shift = 22 if square in sky.planes else 5
    turn = f"rotate({ANGLES[move.facing]})"
    arrow = el("path", d=f"M0 {shift - 9}l8 14l-8-4l-8 4z", transform=turn)
    return hotspot(
        label,
        _pad(sky_map, square),
        moved(
            *sky_map.centre(square), arrow, stroke_linejoin="round", pointer_events="none", **look
        ),
        data_action=move,
        data_preview=move,
        data_focus=move.facing == sky.planes[sky.active].facing,
    )
