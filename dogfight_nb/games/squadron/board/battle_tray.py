"""The choices in a battle, each with its odds."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from dogfight_nb.common.errors import counted, listed
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.markup import Markup, el, join, svg
from dogfight_nb.drawing.odds import percent
from dogfight_nb.kit.board import Scene
from dogfight_nb.probability.experiment import Experiment

from ..rules import notation
from ..rules.experiments import CUT, SHOT
from ..rules.lines import IN_A_NUTSHELL, MANOEUVRES, TARGET_NAMES
from ..rules.options import POINTS, SIDES
from ..rules.stakes import LOST
from . import closeup, formation, pieces


def brief(chance: Fraction) -> str:
    """A fraction while it is short enough to take in."""
    return str(chance) if 1 < chance.denominator < 300 else percent(chance)


def _tailed_now(scene: Scene) -> bool:
    plane = formation.choosing_for(scene)
    return plane["role"] == "tailed" if plane else scene.view["phase"] in ("evade", "flip")


def _shot(scene: Scene, stake: Experiment) -> Markup:
    chance = stake.exact().probability(SHOT)
    tone = "df-risk" if _tailed_now(scene) else "df-gain"
    return el("b", brief(chance), class_=bool(chance) and tone)


def _summary(scene: Scene, stake: Experiment) -> Any:
    odds = stake.exact()
    if stake is CUT:
        kill, fall = (
            percent(odds[f"{who} down"] + odds["both down"]) for who in ("target", "shooter")
        )
        return el("span", "Kill ", el("b.df-gain", kill)), el(
            "span", "You fall ", el("b.df-risk", fall)
        )
    if "destroyed" in odds:
        return "Hit", el("b.df-gain", odds["destroyed"])
    if scene.view["phase"] == "pounce":
        return "Shots", el("b.df-gain", odds.mean())
    return "Shot at" if _tailed_now(scene) else "Shoot", _shot(scene, stake)


def _choice(scene: Scene, action: str, index: int, *content: Any, best: bool = False) -> Markup:
    stake = scene.stake(action)
    hotkey = index + 1 if index < 9 else None
    return el(
        "div.squadron-choice",
        button(content, look="primary" if best else "", data_action=action, data_hotkey=hotkey),
        stake and scene.lab_link(stake, _summary(scene, stake)),
        data_key=action,
    )


def _shortcuts(scene: Scene) -> list[Markup]:
    shortcuts = [button("Fly this round", data_action="@auto:round", data_hotkey="f")]
    if scene.view["options"]["mode"] == "campaign" or formation.crowded(scene):
        shortcuts.append(button("Fly to the end", data_action="@auto:battle"))
    return shortcuts


def _assumption(stakes: Iterable[Experiment | None]) -> Markup:
    stake = next((each for each in stakes if each and each is not LOST), None)
    return el("p.df-assumption", stake and f"Odds assume: {stake.assumption}")


def _cards(scene: Scene, plane: formation.Seen) -> Markup:
    stakes = {action: scene.stake(action) for action in scene.actions}
    buttons = []
    for index, (action, stake) in enumerate(stakes.items()):
        suits = notation.parse(action)[1][1]
        words = listed((MANOEUVRES[suit] for suit in suits), "and")
        odds = stake and f". Chance of a shot: {stake.exact().probability(SHOT)}"
        buttons.append(
            button(
                pieces.hand_picture(suits),
                stake and _shot(scene, stake),
                look="squadron-pick",
                data_action=action,
                data_hotkey=(index + 1) % 10 if index < 10 else None,
                aria_label=f"{words.capitalize()}{odds or ''}",
            )
        )
    known = [stake for stake in stakes.values() if stake]
    likeliest = max(known, key=lambda stake: stake.exact().probability(SHOT), default=None)
    meaning = "Chance that you are shot at." if _tailed_now(scene) else "Chance that you shoot."
    assert scene.me
    waiting = scene.view["sides"][scene.me.number]["waiting"]
    repeatable = any(formation.planes_of(scene, scene.me.number)[n]["last"] for n in waiting)
    return join(
        el("div.squadron-picks", buttons, style=f"--picks:{len(buttons) // 2}"),
        el(
            "div.squadron-foot",
            button("Choose for me", look="primary", data_action="@auto:cards", data_hotkey="c"),
            repeatable and button("Same as last round", data_action="@auto:same", data_hotkey="s"),
            _shortcuts(scene)[1:],
            likeliest
            and scene.lab_link(
                likeliest,
                el("span", el("b", meaning), f" Assumes {likeliest.assumption}"),
                outcome=SHOT,
                class_="squadron-working",
            ),
        ),
    )


def _answers(scene: Scene) -> list[Markup]:
    """Matches first."""
    chase, side = scene.view["chase"], SIDES[1 - scene.view["chase"]["seat"]]
    wanted, rows = chase["flips"][-1], []
    for index, action in enumerate(sorted(scene.actions, key=lambda a: a[-1] != wanted)):
        if action == "break":
            rows.append(_choice(scene, action, index, "Break off"))
            continue
        number, suit = notation.parse(action)[1]
        words = "Let it go"
        if suit == wanted:
            words = "Match and fire!" if chase["answers"] else "Match"
        who = f"{side} {number}" + " takes over" * (number != chase["pursuer"])
        label = el("span", words, el("span.squadron-who", f"{who}: {MANOEUVRES[suit]}"))
        rows.append(
            _choice(scene, action, index, pieces.hand_picture(suit), label, best=suit == wanted)
        )
    return rows


def _plain_choice(scene: Scene, action: str) -> Any:
    assert scene.me
    (verb, value), seat = notation.parse(action), scene.me.number
    if verb == "flip":
        return pieces.hand_picture(value), MANOEUVRES[value].capitalize()
    if verb == "evade":
        plane = formation.planes_of(scene, seat)[value]
        return pieces.plane_icon(seat, plane["bomber"]), f"{SIDES[seat]} {value}"
    if verb == "pounce":
        words = f"Pounce with {counted(value, 'fighter')}" if value else "Keep them all free"
        return pieces.plane_icon(seat, False), words
    plot = svg(pieces.PLOT_WIDTH, pieces.PLOT_HEIGHT, pieces.target(value), class_="squadron-icon")
    return plot, f"{TARGET_NAMES[value].title()}: {counted(POINTS[value], 'point')}"


def _key() -> Markup:
    """Shown while there is nothing to choose and no chase to watch."""
    suits = (svg(60, 84, pieces.manoeuvre(suit), class_="df-card") for suit in MANOEUVRES)
    return el("div.squadron-key", suits, el("p", IN_A_NUTSHELL))


def tray(scene: Scene) -> Markup:
    view, run = scene.view, scene.showing("aimed", "bombed")
    if plane := formation.choosing_for(scene):
        return el("div.squadron-tray.squadron-cards", _cards(scene, plane))
    drama = Markup()
    if view["chase"]:
        drama = closeup.chase(scene)
    elif run or (scene.me and view["phase"] == "bomb"):
        drama = closeup.bombing(scene, run["seat"] if run else view["to_act"][0])
    if not scene.me:
        return el("div.squadron-tray", el("div.squadron-drama", drama or _key()))
    if view["phase"] == "follow":
        rows = _answers(scene)
    else:
        actions = scene.actions[::-1] if view["phase"] == "pounce" else scene.actions
        rows = [_choice(scene, a, n, _plain_choice(scene, a)) for n, a in enumerate(actions)]
    return el(
        "div.squadron-tray.squadron-deciding",
        bool(drama) and el("div.squadron-drama", drama),
        el("div.squadron-list", rows),
        el(
            "div.squadron-foot",
            view["phase"] not in ("bomb", "pounce") and _shortcuts(scene),
            _assumption(map(scene.stake, scene.actions)),
        ),
    )
