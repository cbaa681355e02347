"""The board of ACES."""

from collections.abc import Iterator
from pathlib import Path

from dogfight_nb.drawing import dice
from dogfight_nb.drawing.aircraft import sized
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join, moved, svg, text
from dogfight_nb.drawing.odds import exactly, odds_bar
from dogfight_nb.drawing.sky import in_the_sky
from dogfight_nb.engine.game import Seat
from dogfight_nb.games.aces.rules import experiments, rules
from dogfight_nb.games.aces.rules.game import sky_from
from dogfight_nb.games.aces.rules.state import SIDES, Sky
from dogfight_nb.kit.board import Board, Click, Desk, Scene
from dogfight_nb.probability.chance import Chance

from .sky_map import ANGLES, LIVERIES, Chart

_COMPASS = ("NW", "N", "NE", "W", "", "E", "SW", "S", "SE")
_MOST_IN_A_ROW = 6
_BIG_SKY = 12  # squares along a side, past which they are too small to hit with ease
_TONES = {"shot down": "good"}


def _squadron(sky: Sky, seat: int, width: int) -> Markup:
    """A side's planes in a row, with the lost ones faded."""
    planes = sky.options.planes
    flying, step = planes if sky.deploying else len(sky.squares_of(seat)), min(32, width / planes)
    if planes > _MOST_IN_A_ROW:
        count = text(34, 20, f"{flying} of {planes}", 15, text_anchor="start")
        return join(moved(15, 15, sized("fighter", LIVERIES[seat], 28)), count)
    return join(
        moved(
            15 + step * n,
            15,
            sized("fighter", LIVERIES[seat], 28),
            opacity=1 if n < flying else 0.2,
        )
        for n in range(planes)
    )


class AcesBoard(Board):
    layout = "beside"
    style = Path(__file__).with_name("board.css")
    snapshot_width = 420

    def picture(self, scene: Scene) -> Markup:
        sky = sky_from(scene.view)
        chart = Chart(sky, scene)
        middle = chart.height / 2
        panel = join(
            moved(
                0,
                14,
                text(0, 0, SIDES[1], 15, text_anchor="start"),
                moved(0, 6, _squadron(sky, 1, 110)),
            ),
            moved(
                0,
                chart.height - 56,
                text(0, 0, SIDES[0], 15, text_anchor="start"),
                moved(0, 6, _squadron(sky, 0, 110)),
            ),
            (moved(52 * n, middle - 40, dice.die(face)) for n, face in enumerate(sky.dice)),
            bool(sky.dice) and text(48, middle + 24, f"Distance {sky.distance}", 15),
        )
        parts = moved(10, 10, chart.draw()), moved(chart.width + 28, 14, panel)
        return in_the_sky(chart.width + 160, chart.height + 20, parts, label=chart.describe())

    def stage(self, scene: Scene) -> Markup:
        chart = Chart(sky_from(scene.view), scene)
        return el(
            "div.aces-stage",
            svg(chart.width, chart.height, chart.draw(), label=chart.describe(), role="group"),
            class_=scene.notes.get("zoomed", False) and "aces-zoomed",
            style=f"--aces-width:{chart.width}px",
        )

    def command(self, name: str, click: Click, desk: Desk) -> None:
        if name == "zoom":
            desk.notes["zoomed"] = not desk.notes.get("zoomed")
        else:
            super().command(name, click, desk)

    def prompt(self, scene: Scene) -> str:
        view = scene.view
        if view["step"] == "place":
            return "click a lit square to place a plane."
        if view["step"] == "face":
            return "choose which way the plane faces."
        if view["step"] == "fly":
            return f"fly to a lit square, up to {view['roll']} steps away."
        if scene.actions[0].startswith("shoot"):
            return f"you rolled {view['roll']}. Shoot, or click a plane to move it."
        return f"you rolled {view['roll']}. Click one of your planes to move it."

    def shortcut(self, name: str, me: Seat, luck: Chance, steps: int) -> str | None:
        view = me.view
        if not view["deploying"]:
            return None
        return (
            luck.choose(me.legal_actions) if view["step"] == "place" else f"face {'NS'[me.number]}"
        )

    def tray(self, scene: Scene) -> Markup:
        sky = sky_from(scene.view)
        limit = sky.options.quiet_turns
        scores = (
            el(
                "div",
                el("b", SIDES[seat]),
                svg(
                    190, 30, _squadron(sky, seat, 165), label=f"{len(sky.squares_of(seat))} planes"
                ),
            )
            for seat in (1, 0)
        )
        left = limit - sky.quiet
        clock = (
            0 < left <= 10 and sky.quiet > 0 and el("small", f"Turns left without a shot: {left}")
        )
        return el(
            "div.aces-tray",
            el("div.df-panel.aces-score", scores, clock),
            el("div.df-panel.aces-dice", _dice(scene, sky)),
            max(sky.options.width, sky.options.length) > _BIG_SKY and _zoom(scene),
            scene.me and el("div.aces-choices", _choices(scene, sky)),
        )


def _zoom(scene: Scene) -> Markup:
    words = "See the whole sky" if scene.notes.get("zoomed") else "Zoom in"
    return button(icon("eye"), words, data_ui="board:zoom")


def _dice(scene: Scene, sky: Sky) -> Markup:
    if roll := scene.showing("roll_off"):
        both = zip((roll["red"], roll["blue"]), LIVERIES, strict=True)
        rolled = (
            dice.die_picture(f, paint.body, "#fff", f"{scene.beat}{paint.badge}")
            for f, paint in both
        )
        return join(rolled, el("b", "Who starts?"))
    if shot := scene.showing("missed", "shot_down"):
        die = dice.die_picture(shot["die"], LIVERIES[shot["seat"]].body, "#fff", scene.beat)
        return join(die, el("b", "Shot down!" if "facing" in shot else "Missed"))
    if not sky.dice:
        return el("span", "Each turn, roll two dice. Then fly that far, or fire that far.")
    rolling, last_roll = scene.showing("rolled"), scene.latest("rolled")
    whose = f"{SIDES[last_roll.facts['seat']]}'s " if last_roll else ""
    pair = (
        dice.die_picture(f, roll=rolling and f"{scene.beat}-{n}") for n, f in enumerate(sky.dice)
    )
    return join(pair, el("b", el("small", f"{whose}Distance".capitalize()), sky.distance))


def _choices(scene: Scene, sky: Sky) -> Iterator[Markup]:
    if sky.step == "choose":
        yield from _shots(scene, sky)
    if sky.step == "face":
        yield el("div.aces-compass", (_compass_point(scene, sky, facing) for facing in _COMPASS))
        yield from _danger(scene, sky)
    if sky.step == "fly" and scene.show_odds:
        yield el(
            "p.df-panel.df-assumption",
            "A ",
            el("span.df-risk", "fraction"),
            " on a square is the chance of being shot down there next turn, if the enemy shoots "
            "whenever the roll allows. A green dot is safe.",
        )
    if sky.step == "fly" and (staying := scene.odds(f"to {sky.active}")):
        risk = exactly(staying.probability("shot down"))
        yield button("Stay and turn", el("small", f"risk {risk}"), data_action=f"to {sky.active}")
    if sky.deploying and not scene.in_challenge:
        yield button("Place for me", look="primary", data_action="@auto:place")
    if sky.active:
        yield button(icon("undo"), "Change my mind", data_ui="instead", data_hotkey="Escape")


def _shots(scene: Scene, sky: Sky) -> Iterator[Markup]:
    for action in scene.actions:
        verb, square = action.split()
        if verb == "shoot" and (sighted := rules.in_sights(sky, square)):
            words = f"Shoot {sighted[0]} from {square}"
            odds = None
            if stake := scene.stake(action):
                chance = exactly(stake.exact().probability("shot down"))
                odds = scene.lab_link(
                    stake,
                    el("span", "Hit ", el("b", chance)),
                    odds_bar(stake.exact(), _TONES),
                    outcome="shot down",
                )
            yield el(
                "div.aces-shot",
                button(icon("sight"), words, look="primary", data_action=action),
                odds,
            )


def _compass_point(scene: Scene, sky: Sky, facing: str) -> Markup:
    action = f"face {facing}"
    if action not in scene.actions:
        return el("span")
    assert sky.active
    label, aim = f"Face {facing}", None
    sighted = rules.first_in_line(sky, sky.active, facing)
    if sighted and sky.planes[sighted[0]].seat != sky.planes[sky.active].seat:
        label, aim = f"{label}, aiming at {sighted[0]}", el("span.df-gain", icon("sight"))
        if scene.show_odds:
            chance = (
                experiments.shot_at(sighted[1], sky.options.hit_on).exact().probability("shot down")
            )
            label, aim = (
                f"{label}, which falls with chance {chance} if it stays",
                el("span.df-gain", chance),
            )
    return button(
        el("span", icon("arrow", ANGLES[facing]), facing),
        aim,
        data_action=action,
        data_preview=action,
        data_focus=facing == sky.planes[sky.active].facing,
        aria_label=label,
    )


def _danger(scene: Scene, sky: Sky) -> Iterator[Markup]:
    if stake := scene.stake(scene.actions[0]):
        risk = stake.exact().probability("shot down")
        yield scene.lab_link(
            stake,
            el(
                "span",
                "Shot down next turn: ",
                el("b", exactly(risk), class_=bool(risk) and "df-risk"),
            ),
            el(
                "small",
                f"{stake.assumption} Green is your own chance next turn, if the target stays.",
            ),
        )


BOARD = AcesBoard()
