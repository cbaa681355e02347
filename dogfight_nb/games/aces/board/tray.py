"""The margin of the map: the dice, a few buttons, and a key whose chances open their working."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from dogfight_nb.games.aces.rules import experiments, rules
from dogfight_nb.games.aces.rules.experiments import SHOT_DOWN
from dogfight_nb.games.aces.rules.moves import Face, Shoot
from dogfight_nb.games.aces.rules.state import Sky
from dogfight_nb.kit import BoardContext, Click, Event, Experiment, Scene, board_command, counted
from dogfight_nb.kit.drawing import Markup, button, die_picture, el, icon, svg, text

from . import marks
from .controls import square_for
from .marks import CELL, chance_of_a_kill
from .sky_map import LIVERIES, SkyMap

_SINGLE_DICE = {"roll_off": "Who starts?", "missed": "Missed", "shot_down": "Shot down!"}
_BIG_SKY = 12  # squares along a side, past which they are too small to click with ease
_WARNING_TURNS = 10  # how long before the limit of quiet turns the countdown appears

_SAMPLE = {(CELL // 2, CELL // 2): Fraction(1, 2)}
_SHOT_SIGN = svg(CELL, CELL, marks.gunsights(_SAMPLE, marks.SAFE_SHOT))
_DANGER_SIGN = svg(CELL, CELL, marks.hatching(_SAMPLE))


@board_command
def zoom(click: Click, context: BoardContext) -> None:
    """Switch a big sky between the whole map and a close view that scrolls."""
    context.notes["zoomed"] = not context.notes.get("zoomed")


def tray(scene: Scene) -> Markup:
    """Draw all that goes beside the map, or under it on a phone."""
    sky_map = SkyMap(scene)
    sky = sky_map.sky
    is_big = max(sky.options.width, sky.options.length) > _BIG_SKY
    zooming = "See it all" if scene.notes.get("zoomed") else "Zoom in"
    return el(
        "div.aces-tray",
        _dice(scene, sky),
        _countdown(sky),
        scene.me and _buttons(scene, sky),
        scene.me and scene.show_odds and _key(sky_map),
        scene.me and _off_the_map(scene, sky),
        is_big and button(icon("eye"), zooming, data_ui=zoom),
        scene.show_odds and _scale(sky.distance),
    )


def _dice(scene: Scene, sky: Sky) -> Iterator[Markup]:
    if scene.event and scene.event.kind in _SINGLE_DICE:
        yield _single_dice(scene.event, scene.beat)
        return
    if scene.in_challenge and not (scene.event or scene.me):
        # A worked example's words are about the last shot or roll-off, so that stays in view.
        earlier = scene.latest(*_SINGLE_DICE, "flew")
        if earlier and earlier.kind in _SINGLE_DICE:
            yield _single_dice(earlier, "earlier")
    if sky.dice:
        yield _distance(scene, sky)
    elif not scene.in_challenge:
        yield el("p.aces-goal", "Roll two dice. Fly that far, or fire that far.")


def _single_dice(event: Event, key: object) -> Markup:
    """Show the dice of a roll-off or a shot, each in its side's colour."""
    facts = event.facts
    faces = {facts["seat"]: facts["die"]} if "die" in facts else {0: facts["red"], 1: facts["blue"]}
    dice = (
        die_picture(face, LIVERIES[seat].body, "#fff", roll=f"{key}-{seat}")
        for seat, face in faces.items()
    )
    return el("div.aces-dice", dice, el("strong", _SINGLE_DICE[event.kind]))


def _distance(scene: Scene, sky: Sky) -> Markup:
    is_rolling = scene.showing("rolled") is not None
    dice = (
        die_picture(face, roll=f"{scene.beat}-{index}" if is_rolling else None)
        for index, face in enumerate(sky.dice)
    )
    return el("div.aces-dice", dice, el("strong.aces-distance", "Distance ", el("b", sky.distance)))


@cache
def _scale(rolled: int) -> Markup:
    """Draw the map's scale: how often each distance is rolled, with this turn's picked out."""
    bars = []
    for distance, chance in experiments.ROLL.exact().items():
        x = 14 * (distance - 2)
        height = round(240 * chance)
        look = "aces-rolled" if distance == rolled else None
        bars.append(el("rect", x=x + 1, y=42 - height, width=12, height=height, class_=look))
        bars.append(text(x + 7, 54, distance, 9))
    label = "How often each distance is rolled. 7 is the likeliest."
    return svg(154, 56, bars, label=label, class_="aces-scale aces-wide")


def _countdown(sky: Sky) -> Markup | None:
    left = sky.options.quiet_turns - sky.quiet
    if sky.quiet and 0 < left <= _WARNING_TURNS:
        return el("p.aces-countdown", f"{counted(left, 'turn')} left without a shot")
    return None


def _buttons(scene: Scene, sky: Sky) -> Iterator[Markup]:
    if sky.step == "choose":
        yield from _shots(scene, sky)
    if sky.deploying and not scene.in_challenge:
        yield button("Place for me", look="primary", data_action="@auto:place")
    had_a_choice = len(sky.squares_of(sky.to_act[0])) > 1 or sky.step == "face"
    if sky.active and (had_a_choice or rules.can_shoot(sky, sky.active)):
        words = el("span.aces-wide", "Go back")
        keys = {"data_ui": "instead", "data_hotkey": "Escape"}
        yield button(icon("undo"), words, aria_label="Go back", **keys)


def _shots(scene: Scene, sky: Sky) -> Iterator[Markup]:
    """In a challenge every plane has a button, so that the reader must find the one with a shot."""
    for square in sky.squares_of(sky.to_act[0]):
        move = Shoot(square)
        if scene.in_challenge:
            control = {"data_action" if move in scene.actions else "data_try": move}
            yield button(f"Shoot from {square}", **control)
        elif move in scene.actions:
            words = f"Shoot {square_for(sky, move)}"
            label = f"{words} from {square}"
            yield button(icon("sight"), words, look="primary", data_action=move, aria_label=label)


def _off_the_map(scene: Scene, sky: Sky) -> Markup | None:
    """Offer the facings that point over the edge, where there is no square to hold an arrow."""
    buttons = [
        button(move.facing, data_action=move, aria_label=f"Face {move.facing}")
        for move in scene.actions
        if isinstance(move, Face) and not square_for(sky, move)
    ]
    return el("div.aces-facings", buttons) if buttons else None


def _key(sky_map: SkyMap) -> Iterator[Markup]:
    """Explain the two marks, with the best shot and the worst danger that the choice holds."""
    scene, sky = sky_map.scene, sky_map.sky
    if sky.deploying:
        return
    if sky.step == "choose":
        first = scene.actions[0]
        shots = [scene.stake(first) if isinstance(first, Shoot) else None]
        dangers = [experiments.danger(sky, square) for square in sky.squares_of(sky.to_act[0])]
    elif sky.step == "fly":
        shots = [outlook.shot for outlook in sky_map.outlooks.values()]
        dangers = [outlook.danger for outlook in sky_map.outlooks.values()]
    else:
        assert sky.active
        shots = [marks.shot_facing(sky, sky.active, sky.options.grid.facings)]
        dangers = [experiments.danger(sky, sky.active)]
    up_to = "up to " if sky.step == "fly" else ""
    shot_words = "Hit" if sky.step == "choose" else "Next shot"
    if shot := max(shots, key=chance_of_a_kill):
        yield _key_line(scene, _SHOT_SIGN, shot_words, up_to, shot)
    danger = max(dangers, key=chance_of_a_kill)
    if chance_of_a_kill(danger):
        yield _key_line(scene, _DANGER_SIGN, "Danger", up_to, danger)


def _key_line(scene: Scene, sign: Markup, words: str, up_to: str, odds: Experiment) -> Markup:
    chance = el(
        "span", el("span.aces-wide", words), el("small", up_to), el("b", chance_of_a_kill(odds))
    )
    return scene.lab_link(odds, sign, chance, outcome=SHOT_DOWN)
