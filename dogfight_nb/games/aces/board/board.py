"""The board of ACES."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dogfight_nb.games.aces.rules import experiments, rules
from dogfight_nb.games.aces.rules.experiments import SHOT_DOWN
from dogfight_nb.games.aces.rules.moves import Face, FlyTo, Shoot
from dogfight_nb.games.aces.rules.state import FORWARD, SIDES, Sky
from dogfight_nb.games.aces.rules.view import sky_from
from dogfight_nb.kit import (
    Board,
    BoardContext,
    Chance,
    Click,
    Event,
    Experiment,
    Scene,
    Seat,
    board_command,
    drawing,
)
from dogfight_nb.kit.drawing import (
    Markup,
    button,
    chance_text,
    el,
    icon,
    in_the_sky,
    join,
    moved,
    odds_bar,
    svg,
    text,
)

from .sky_map import ANGLES, LIVERIES, SkyMap, warning

_COMPASS = ("NW", "N", "NE", "W", "", "E", "SW", "S", "SE")
_SINGLE_DICE = {"roll_off": "Who starts?", "missed": "Missed", "shot_down": "Shot down!"}
_MOST_IN_A_ROW = 6
_BIG_SKY = 12  # squares along a side, past which they are too small to hit with ease


def _squadron(sky: Sky, seat: int) -> Markup:
    """A side's planes in a row, with the lost ones faded."""
    planes, plane = sky.options.planes, drawing.plane("fighter", LIVERIES[seat], 28)
    flying = planes if sky.deploying else len(sky.squares_of(seat))
    row = [moved(15 + 31 * n, 15, plane, opacity=1 if n < flying else 0.2) for n in range(planes)]
    if planes > _MOST_IN_A_ROW:
        row[1:] = [text(34, 20, f"{flying} of {planes}", 15, text_anchor="start")]
    return el("div", el("b", SIDES[seat]), svg(190, 30, row, label=f"{flying} planes"))


@board_command
def zoom(click: Click, context: BoardContext) -> None:
    context.notes["zoomed"] = not context.notes.get("zoomed")


class AcesBoard(Board):
    layout = "beside"
    style = Path(__file__).with_name("board.css")
    commands = (zoom,)
    snapshot_width = 420

    def picture(self, scene: Scene) -> Markup:
        sky = sky_from(scene.view)
        sky_map = SkyMap(sky, scene)
        roll = (
            (moved(52 * n, -40, drawing.die(face)) for n, face in enumerate(sky.dice)),
            bool(sky.dice) and text(48, 24, f"Distance {sky.distance}", 15),
        )
        parts = moved(10, 10, sky_map.draw()), moved(sky_map.width + 24, sky_map.height / 2, roll)
        return in_the_sky(sky_map.width + 132, sky_map.height + 20, parts, label=sky_map.describe())

    def stage(self, scene: Scene) -> Markup:
        sky_map = SkyMap(sky_from(scene.view), scene)
        size, look = (sky_map.width, sky_map.height), scene.notes.get("zoomed") and "aces-zoomed"
        picture = svg(*size, sky_map.draw(), label=sky_map.describe(), role="group")
        return el("div.aces-stage", picture, class_=look, style=f"--aces-width:{sky_map.width}px")

    def prompt(self, scene: Scene) -> str:
        sky = sky_from(scene.view)
        may_shoot = scene.in_challenge or isinstance(scene.actions[0], Shoot)
        choice = "Shoot, or click a plane" if may_shoot else "Click one of your planes"
        return {
            "place": "click a lit square to place a plane.",
            "choose": f"you rolled {sky.distance}. {choice} to move it.",
            "fly": f"fly to a lit square, up to {sky.distance} steps away.",
            "face": "choose which way the plane faces.",
        }[sky.step]

    def shortcut(self, name: str, me: Seat, luck: Chance, steps: int) -> str | None:
        sky = sky_from(me.view)
        if not sky.deploying:
            return None
        return luck.choose(me.legal_actions) if sky.step == "place" else Face(FORWARD[me.number])

    def tray(self, scene: Scene) -> Markup:
        sky = sky_from(scene.view)
        limit = sky.options.quiet_turns
        view = "See the whole sky" if scene.notes.get("zoomed") else "Zoom in"
        is_big = max(sky.options.width, sky.options.length) > _BIG_SKY
        goal = "Shoot down every enemy plane to win."
        if sky.quiet and 0 < limit - sky.quiet <= 10:
            goal = f"Turns left without a shot: {limit - sky.quiet}"
        return el(
            "div.aces-tray",
            el("div.df-panel.aces-score", _squadron(sky, 1), _squadron(sky, 0), el("small", goal)),
            _dice(scene, sky),
            is_big and button(icon("eye"), view, data_ui=zoom),
            scene.me and el("div.aces-choices", _choices(scene, sky)),
        )


def _single_dice(event: Event | None, key: object) -> Markup | None:
    """The dice of a roll-off or a shot, each in its side's colour."""
    if not event or event.kind not in _SINGLE_DICE:
        return None
    facts = event.facts
    faces = {facts["seat"]: facts["die"]} if "die" in facts else {0: facts["red"], 1: facts["blue"]}
    rolled = (
        drawing.die_picture(f, LIVERIES[s].body, "#fff", f"{key}-{s}") for s, f in faces.items()
    )
    return el("div.df-panel.aces-dice", rolled, el("b", _SINGLE_DICE[event.kind]))


def _dice(scene: Scene, sky: Sky) -> Iterator[Markup | None]:
    if scene.in_challenge and not (scene.event or scene.me):  # Its words are about that roll.
        yield _single_dice(scene.latest(*_SINGLE_DICE, "flew"), "earlier")
    turn = el("div.df-panel.aces-dice", _distance(scene, sky))
    yield _single_dice(scene.event, scene.beat) or turn


def _distance(scene: Scene, sky: Sky) -> Markup:
    if not sky.dice:
        return el("span", "Each turn, roll two dice. Then fly that far, or fire that far.")
    rolling, last_roll = scene.showing("rolled"), scene.latest("rolled")
    whose = f"{SIDES[last_roll.facts['seat']]}'s " if last_roll else ""
    pair = (
        drawing.die_picture(f, roll=rolling and f"{scene.beat}-{n}") for n, f in enumerate(sky.dice)
    )
    return join(pair, el("b", el("small", f"{whose}Distance".capitalize()), sky.distance))


def _choices(scene: Scene, sky: Sky) -> Iterator[Any]:
    if sky.step == "choose":
        yield _shots(scene, sky)
    if sky.step == "fly":
        yield _lines_of_fire(scene, sky)
        yield button("Stay and turn", data_action=FlyTo(sky.active or ""))
    if sky.step == "face":
        yield el("div.aces-compass", (_compass_point(scene, sky, facing) for facing in _COMPASS))
        yield scene.show_odds and _next_turn(scene, sky)
    if sky.deploying and not scene.in_challenge:
        yield button("Place for me", look="primary", data_action="@auto:place")
    if sky.active:
        yield button(icon("undo"), "Change my mind", data_ui="instead", data_hotkey="Escape")


def _odds(scene: Scene, experiment: Experiment, words: Any, tone: str, *more: Any) -> Markup:
    """The chance of a plane falling, which opens its working."""
    chance = experiment.exact().probability(SHOT_DOWN)
    shown = el("b", chance_text(chance), class_=bool(chance) and tone)
    return scene.lab_link(experiment, el("span", words, " ", shown), more, outcome=SHOT_DOWN)


def _shots(scene: Scene, sky: Sky) -> Iterator[Markup]:
    """In a challenge every plane has a button, so that the reader must find the one with a shot."""
    for square in sky.squares_of(sky.to_act[0]):
        move, sighted = Shoot(square), rules.in_sights(sky, square)
        if scene.in_challenge:
            control = {"data_action" if move in scene.actions else "data_try": move}
            yield button(icon("sight"), f"Shoot from {square}", **control)
        elif sighted and move in scene.actions:
            words = f"Shoot {sighted[0]} from {square}"
            yield button(icon("sight"), words, look="primary", data_action=move)
    if isinstance(scene.actions[0], Shoot) and (stake := scene.stake(scene.actions[0])):
        yield _odds(scene, stake, "Hit", "df-gain", odds_bar(stake.exact(), {SHOT_DOWN: "good"}))


def _lines_of_fire(scene: Scene, sky: Sky) -> Iterator[Markup]:
    """A key to the marks on the squares."""
    ranges = sorted(set(filter(None, SkyMap(sky, scene).threats.values())))
    if scene.show_odds:
        key = "A sign shows the range from an enemy that points there. Your chance of falling:"
        yield el("p.df-panel.df-assumption", "A green dot is safe. ", bool(ranges) and key)

    def link(distance: int) -> Markup:
        danger = experiments.danger_at(1 - sky.to_act[0], distance, sky.options.hit_on)
        sign = svg(38, 32, moved(19, 18, warning(distance)), label=f"At range {distance}")
        chance = el("b.df-risk", danger.exact().probability(SHOT_DOWN))
        return scene.lab_link(danger, sign, chance, outcome=SHOT_DOWN)

    yield el("div.aces-ranges", map(link, ranges))


def _aimed_at(sky: Sky, facing: str) -> tuple[str, int] | None:
    assert sky.active
    sighted = rules.first_in_line(sky, sky.active, facing)
    return sighted if sighted and sky.planes[sighted[0]].seat != sky.to_act[0] else None


def _compass_point(scene: Scene, sky: Sky, facing: str) -> Markup:
    if (move := Face(facing)) not in scene.actions:
        return el("span")
    aim = None if scene.in_challenge else _aimed_at(sky, facing)
    return button(
        icon("arrow", ANGLES[facing]),
        facing,
        aim and el("span.df-gain", icon("sight")),
        data_action=move,
        data_preview=move,
        data_focus=facing == sky.planes[sky.active or ""].facing,
        aria_label=f"Face {facing}, aiming at {aim[0]}" if aim else f"Face {facing}",
    )


def _next_turn(scene: Scene, sky: Sky) -> Iterator[Markup]:
    if stake := scene.stake(scene.actions[0]):
        yield _odds(scene, stake, "Shot down next turn:", "df-risk", el("small", stake.assumption))
    for facing in sky.options.grid.facings:
        if aim := _aimed_at(sky, facing):
            shot = experiments.shot_at(aim[1], sky.options.hit_on)
            note = el("small", f"Your own shot next turn, if the plane on {aim[0]} stays.")
            yield _odds(scene, shot, f"Facing {facing}, hit", "df-gain", note)


BOARD = AcesBoard()
