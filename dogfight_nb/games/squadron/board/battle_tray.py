"""The choices in a battle, each with its odds."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from dogfight_nb.kit import Experiment, Scene, counted, listed
from dogfight_nb.kit.drawing import Markup, button, el, join, percent, svg

from ..rules.cutting import BOTH_DOWN, SHOOTER_DOWN, TARGET_DOWN
from ..rules.experiments import BOMBING, CUT, DESTROYED, SHOT
from ..rules.lines import IN_A_NUTSHELL, MANOEUVRES, TARGET_NAMES
from ..rules.moves import Bomb, Cards, Evade, Flip, Follow, Pounce
from ..rules.options import POINTS, SIDES
from ..rules.stakes import LOST
from ..rules.view import ChaseView
from . import closeup, pieces
from .reading import choosing_for, is_campaign, is_crowded, on_the_ground, planes_of, view_of

_ROOMY = 10  # hands to choose from; with more, there is no room for a link beside each


def brief(chance: Fraction) -> str:
    """A fraction while it is short enough to take in."""
    return str(chance) if 1 < chance.denominator < 300 else percent(chance)


def _tailed_now(scene: Scene) -> bool:
    plane = choosing_for(scene)
    return plane["role"] == "tailed" if plane else view_of(scene)["phase"] in ("evade", "flip")


def _shot(scene: Scene, stake: Experiment) -> Markup:
    chance = stake.exact().probability(SHOT)
    tone = "df-risk" if _tailed_now(scene) else "df-gain"
    return el("b", brief(chance), class_=bool(chance) and tone)


def _odds_link(scene: Scene, stake: Experiment) -> Markup:
    """What rides on a choice. It opens the working for the first chance that it shows."""
    odds = stake.exact()
    if stake is CUT:
        kills = [TARGET_DOWN, BOTH_DOWN]
        kill = el("span", "Kill ", el("b.df-gain", percent(odds.probability(kills))))
        fall = el("b.df-risk", percent(odds.probability([SHOOTER_DOWN, BOTH_DOWN])))
        return scene.lab_link(
            stake, kill, el("span", "You fall ", fall), outcome=kills, headline="kill"
        )
    if stake is BOMBING:
        return scene.lab_link(stake, "Hit", el("b.df-gain", odds[DESTROYED]), outcome=DESTROYED)
    if view_of(scene)["phase"] == "pounce":
        return scene.lab_link(stake, "Shots", el("b.df-gain", f"{float(odds.mean()):.2f}"))
    words = "Shot at" if _tailed_now(scene) else "Shoot"
    return scene.lab_link(stake, words, _shot(scene, stake), outcome=SHOT)


def _choice(scene: Scene, action: str, index: int, *content: Any, best: bool = False) -> Markup:
    stake = scene.stake(action)
    hotkey = index + 1 if index < 9 else None
    return el(
        "div.squadron-choice",
        button(content, look="primary" if best else "", data_action=action, data_hotkey=hotkey),
        stake and stake is not LOST and _odds_link(scene, stake),
        data_key=action,
    )


def _shortcuts(scene: Scene, *buttons: Markup | bool) -> Markup | None:
    is_long = is_campaign(scene) or is_crowded(scene)
    to_the_end = is_long and button("Fly to the end", data_action="@auto:battle")
    return None if scene.in_challenge else join(buttons, to_the_end)


def _assumption(stakes: Iterable[Experiment | None]) -> Markup:
    stake = next((each for each in stakes if each and each is not LOST), None)
    return el("p.df-assumption", stake and f"Odds assume: {stake.assumption}")


def _hand(scene: Scene, move: Cards, index: int) -> Markup:
    """The chance stands apart from the button, so that pointing at it plays nothing."""
    stake, words = scene.stake(move), listed((MANOEUVRES[suit] for suit in move.suits), "and")
    said = f". Chance of a shot: {stake.exact().probability(SHOT)}" if stake else ""
    odds = stake and _shot(scene, stake)
    if stake and len(scene.actions) <= _ROOMY:
        odds = scene.lab_link(stake, odds, outcome=SHOT)
    pick = button(
        pieces.hand_picture(move.suits),
        look="squadron-pick",
        data_action=move,
        data_hotkey=(index + 1) % 10 if index < 10 else None,
        aria_label=words.capitalize() + said,
    )
    return el("div", pick, odds)


def _cards(scene: Scene, seat: int) -> Markup:
    moves = [move for move in scene.actions if isinstance(move, Cards)]
    stakes = filter(None, map(scene.stake, moves))
    likeliest = max(stakes, key=lambda stake: stake.exact().probability(SHOT), default=None)
    meaning = "Chance that you are shot at." if _tailed_now(scene) else "Chance that you shoot."
    working = likeliest and scene.lab_link(
        likeliest,
        el("span", el("b", meaning), f" Assumes {likeliest.assumption}"),
        outcome=SHOT,
        class_="squadron-working",
    )
    choose = button("Choose for me", look="primary", data_action="@auto:cards", data_hotkey="c")
    repeat = button("Same as last round", data_action="@auto:same", data_hotkey="s")
    can_repeat = any(
        plane["last"] for plane in planes_of(scene, seat).values() if not plane["cards"]
    )
    return join(
        el(
            "div.squadron-picks",
            (_hand(scene, move, index) for index, move in enumerate(moves)),
            style=f"--picks:{len(moves) // 2}",
            class_=len(moves) > _ROOMY and "squadron-many",
        ),
        el("div.squadron-foot", _shortcuts(scene, choose, can_repeat and repeat), working),
    )


def _answers(scene: Scene, chase: ChaseView) -> list[Markup]:
    """Matches come first and are marked, except in a challenge, where finding one is the task."""

    def is_marked(move: str) -> bool:
        matches = isinstance(move, Follow) and move.suit == chase["flips"][-1]
        return matches and not scene.in_challenge

    def label(move: str) -> Any:
        if not isinstance(move, Follow):
            return "Break off"
        words, note = f"{SIDES[1 - chase['seat']]} {move.plane}", "let it go"
        if scene.in_challenge:
            note = MANOEUVRES[move.suit]
        elif is_marked(move):
            note = words + ("" if move.plane == chase["pursuer"] else " takes over")
            words = "Match and fire!" if chase["answers"] else "Match"
        return pieces.hand_picture(move.suit), el("span", words, el("span.squadron-who", note))

    moves = sorted(scene.actions, key=is_marked, reverse=True)
    return [_choice(scene, m, n, label(m), best=is_marked(m)) for n, m in enumerate(moves)]


def _label(scene: Scene, seat: int, move: str) -> Any:
    match move:
        case Flip(suit):
            return pieces.hand_picture(suit), MANOEUVRES[suit].capitalize()
        case Evade(number):
            icon = pieces.plane_icon(seat, planes_of(scene, seat)[number]["bomber"])
            return icon, f"{SIDES[seat]} {number}"
        case Pounce(count):
            words = f"Pounce with {counted(count, 'fighter')}" if count else "Keep them all free"
            return pieces.plane_icon(seat, False), words
        case Bomb(rank):
            words = f"{TARGET_NAMES[rank].title()}: {counted(POINTS[rank], 'point')}"
            return pieces.target_icon(rank), words


def _key() -> Markup:
    """Shown while there is nothing to choose and no chase to watch."""
    suits = (svg(60, 84, pieces.manoeuvre(suit), class_="df-card") for suit in MANOEUVRES)
    return el("div.squadron-key", suits, el("p", IN_A_NUTSHELL))


def _closeup(scene: Scene) -> Markup | None:
    view, latest = view_of(scene), scene.latest("cut", "bombed", "flipped", "gave", "sent")
    if run := scene.showing("aimed", "bombed"):
        return closeup.lone_cut(run["seat"], scene.event)
    if latest and "cards" in latest.facts and not (scene.me or scene.event):
        return closeup.lone_cut(latest.facts["seat"], latest)  # It stays until play goes on.
    if view["chase"]:
        return closeup.chase(scene, view["chase"])
    return closeup.lone_cut(scene.me.number, None) if scene.me and view["phase"] == "bomb" else None


def tray(scene: Scene) -> Markup:
    view, cards = view_of(scene), _closeup(scene)
    if not scene.me:
        idle = not on_the_ground(scene) and _key()
        return el("div.squadron-tray", el("div.squadron-drama", cards or idle))
    if choosing_for(scene):
        return el("div.squadron-tray.squadron-cards", _cards(scene, scene.me.number))
    if view["chase"] and view["phase"] == "follow":
        rows = _answers(scene, view["chase"])
    else:
        moves = scene.actions[::-1] if view["phase"] == "pounce" else scene.actions
        rows = [
            _choice(scene, m, n, _label(scene, scene.me.number, m)) for n, m in enumerate(moves)
        ]
    fly = button("Fly this round", data_action="@auto:round", data_hotkey="f")
    return el(
        "div.squadron-tray.squadron-deciding",
        cards and el("div.squadron-drama", cards),
        el("div.squadron-list", rows),
        el(
            "div.squadron-foot",
            view["phase"] not in ("bomb", "pounce") and _shortcuts(scene, fly),
            _assumption(map(scene.stake, scene.actions)),
        ),
    )
