"""The choices in a battle, each with its odds."""

from collections.abc import Iterable

from dogfight_nb.kit import Experiment, Scene, counted, listed
from dogfight_nb.kit.drawing import Markup, button, el, join, odds_bar, percent

from ..rules.cutting import BOTH_DOWN, SHOOTER_DOWN, TARGET_DOWN
from ..rules.experiments import BOMBING, CUT, DESTROYED, SHOT
from ..rules.lines import MANOEUVRES, TARGET_NAMES
from ..rules.moves import Bomb, Cards, Evade, Flip, Follow, Pounce
from ..rules.options import POINTS, SIDES
from ..rules.stakes import LOST
from ..rules.view import ChaseView
from . import closeup, forecast, pieces
from .reading import choosing_for, is_campaign, is_crowded, planes_of, view_of

_ROOMY = 10  # hands to choose from; with more, they are drawn smaller
_CUT_TONES = {TARGET_DOWN: "good", BOTH_DOWN: "fair", SHOOTER_DOWN: "bad"}


def _tailed_now(scene: Scene) -> bool:
    plane = choosing_for(scene)
    return plane["role"] == "tailed" if plane else view_of(scene)["phase"] in ("evade", "flip")


def _shot(scene: Scene, stake: Experiment) -> Markup:
    chance = stake.exact().probability(SHOT)
    tone = "df-risk" if _tailed_now(scene) else "df-gain"
    return el("b", forecast.brief(chance), class_=bool(chance) and tone)


def _odds_link(scene: Scene, stake: Experiment) -> Markup:
    """Draw what rides on a choice. It opens the working for the first chance that it shows."""
    odds = stake.exact()
    if stake.name == CUT.name:
        kills = [TARGET_DOWN, BOTH_DOWN]
        kill = el("span", "Kill ", el("b.df-gain", percent(odds.probability(kills))))
        fall = el("b.df-risk", percent(odds.probability([SHOOTER_DOWN, BOTH_DOWN])))
        return scene.lab_link(
            stake,
            kill,
            el("span", "You fall ", fall),
            odds_bar(odds, _CUT_TONES),
            outcome=kills,
            headline="kill",
        )
    if stake.name == BOMBING.name:
        hit = el("span", "Hit ", el("b.df-gain", odds[DESTROYED]))
        return scene.lab_link(stake, hit, odds_bar(odds, {DESTROYED: "good"}), outcome=DESTROYED)
    if view_of(scene)["phase"] == "pounce":
        return scene.lab_link(stake, "Shots", el("b.df-gain", f"{float(odds.mean()):.2f}"))
    words, tone = ("Shot at ", "bad") if _tailed_now(scene) else ("Shoot ", "good")
    chance = el("span", words, _shot(scene, stake))
    return scene.lab_link(stake, chance, odds_bar(odds, {SHOT: tone}), outcome=SHOT)


def _choice(scene: Scene, action: str, index: int, *content: object, best: bool = False) -> Markup:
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
    stake = next((stake for stake in stakes if stake and stake is not LOST), None)
    return el("p.df-assumption", stake and f"Odds assume: {stake.assumption}")


def _hand(scene: Scene, move: Cards, index: int, odds: forecast.Forecast | None) -> Markup:
    """Draw the button for one choice of cards, with the square of its odds."""
    words = listed((MANOEUVRES[suit] for suit in move.suits), "and").capitalize()
    return button(
        pieces.hand_picture(move.suits),
        odds and forecast.small_square(odds, _tailed_now(scene)),
        look="squadron-pick",
        data_action=move,
        data_preview=move,
        data_hotkey=(index + 1) % 10 if index < 10 else None,
        aria_label=f"{words}. Chance of a shot: {odds.chance}" if odds else words,
    )


def _best_odds(scene: Scene, odds: dict[Cards, forecast.Forecast]) -> Markup:
    """Draw the best chance that any hand gives. It opens that hand's working."""
    is_tailed = _tailed_now(scene)
    stake = odds[forecast.best(odds, is_tailed)].stake
    words = el("b", "Least risk: " if is_tailed else "Best shot: ", _shot(scene, stake))
    return scene.lab_link(
        stake,
        el("span", words, el("span", f" {stake.assumption}")),
        outcome=SHOT,
        class_="squadron-working",
    )


def _cards(scene: Scene, seat: int) -> Markup:
    moves = [move for move in scene.actions if isinstance(move, Cards)]
    odds = forecast.forecasts(scene)
    working = bool(odds) and _best_odds(scene, odds)
    choose = button("Choose for me", data_action="@auto:cards", data_hotkey="c")
    repeat = button("Same as last round", data_action="@auto:same", data_hotkey="s")
    can_repeat = any(
        plane["last"] for plane in planes_of(scene, seat).values() if not plane["cards"]
    )
    return join(
        el(
            "div.squadron-picks",
            (_hand(scene, move, index, odds.get(move)) for index, move in enumerate(moves)),
            style=f"--picks:{len(moves)}",
            class_=len(moves) > _ROOMY and "squadron-many",
        ),
        el("div.squadron-foot", _shortcuts(scene, choose, can_repeat and repeat), working),
    )


def _answers(scene: Scene, chase: ChaseView) -> list[Markup]:
    """Draw the answers to a flip. Matches come first and are marked, except in a challenge."""

    def is_marked(move: str) -> bool:
        matches = isinstance(move, Follow) and move.suit == chase["flips"][-1]
        return matches and not scene.in_challenge

    def label(move: str) -> object:
        if not isinstance(move, Follow):
            return "Break off"
        words = f"{SIDES[1 - chase['seat']]} {move.plane}"
        note = "let it go"
        if scene.in_challenge:
            note = MANOEUVRES[move.suit]
        elif is_marked(move):
            note = words + ("" if move.plane == chase["pursuer"] else " takes over")
            words = "Match and fire!" if chase["answers"] else "Match"
        return pieces.hand_picture(move.suit), el("span", words, el("span.squadron-who", note))

    moves = sorted(scene.actions, key=is_marked, reverse=True)
    return [_choice(scene, m, n, label(m), best=is_marked(m)) for n, m in enumerate(moves)]


def _label(scene: Scene, seat: int, move: str) -> object:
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
    return move


def tray(scene: Scene) -> Markup:
    """Draw the choices in hand, or while there are none, a word on what is happening."""
    view = view_of(scene)
    if not scene.me:
        note = closeup.note(scene)
        return el("div.squadron-tray", el("p.squadron-caption", note) if note else pieces.SUIT_KEY)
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
        el("div.squadron-list", rows),
        el(
            "div.squadron-foot",
            view["phase"] not in ("bomb", "pounce") and _shortcuts(scene, fly),
            _assumption(map(scene.stake, scene.actions)),
        ),
    )
