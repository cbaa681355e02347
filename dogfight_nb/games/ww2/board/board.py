"""The board of WW2 Dogfight."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dogfight_nb.drawing import cards
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, moved, svg
from dogfight_nb.drawing.odds import odds_bar, percent
from dogfight_nb.drawing.sky import in_the_sky
from dogfight_nb.engine.game import Seat
from dogfight_nb.games.ww2.bots.tactics import Strike, best_strikes
from dogfight_nb.games.ww2.rules import moves
from dogfight_nb.games.ww2.rules.lines import named
from dogfight_nb.games.ww2.rules.state import SIDES
from dogfight_nb.kit.board import Board, Click, Desk, Scene
from dogfight_nb.probability.cards import CARDS
from dogfight_nb.probability.chance import Chance

from . import choices, formation, panels

_PLAY_ON = "play_on"
_RESULTS = ("No hit", "One hit: no harm", "Shoot it down!")


def _chip(name: str) -> Markup:
    return svg(24, 30, cards.chip(name), class_="df-chip")


def _swap(scene: Scene, plane: str, *words: Any, **attributes: Any) -> Markup:
    assert scene.me
    command = f"board:swap:{scene.me.number} {plane}"
    return button(words, data_ui=command, data_repeat=True, **attributes)


def _scramble_controls(scene: Scene) -> Iterator[Any]:
    assert scene.me
    words = f"{SIDES[scene.me.number]}, scramble{' again' if scene.view['battle'] else ''}!"
    yield button(words, look="df-primary ww2-go", data_action=moves.SCRAMBLE, data_focus=True)
    if stake := scene.stake(moves.SCRAMBLE):
        odds = stake.exact()
        shares = (el("span", el("b", planes), percent(odds[planes])) for planes in odds)
        yield scene.lab_link(
            stake,
            el("span", "Planes that the slower side gets up"),
            el("span.ww2-shares", shares),
            odds_bar(odds, {0: "bad", 1: "poor", 2: "fair"}),
        )


def _crew_controls(scene: Scene) -> Iterator[Any]:
    assert scene.me
    action = moves.seating(choices.swapped(scene))
    yield button("Into battle!", look="df-primary ww2-go", data_action=action, data_focus=True)
    swaps = (
        _swap(
            scene,
            plane["card"],
            _chip(plane["card"]),
            "⇄",
            aria_label=f"Swap pilot and crew in the {named(CARDS[plane['card']])}",
            aria_pressed=str(plane["card"] in choices.swapped(scene)).lower(),
        )
        for plane in scene.view["planes"][scene.me.number]
    )
    yield el("div.df-panel.ww2-swaps", el("p", "Swap a pilot and crew, if you like"), swaps)
    if stake := scene.stake(action):
        at_risk = stake.exact().probability(lambda planes: planes > 0)
        words = el("span", "An attack could down one of yours: ", el("b.df-risk", percent(at_risk)))
        yield scene.lab_link(stake, words)


def _strike(scene: Scene, strike: Strike, number: int) -> Markup:
    pilot, crew = (airman.symbol for airman in strike.airmen)
    kills = scene.show_odds and strike.kills
    result = _RESULTS[sum(strike.hits)] if scene.show_odds else "Attack"
    return button(
        _chip(strike.target),
        el("span", el("b", result), el("span", f"Pilot {pilot}, crew {crew}")),
        kills and icon("sight"),
        look=f"ww2-strike {'df-primary' if kills else ''}",
        data_action=strike.action,
        data_hotkey=number,
        data_focus=kills,
        data_key=strike.target,
        aria_label=f"The {named(strike.target)}. {result} Pilot {pilot}, crew {crew}.",
    )


def _attack_controls(scene: Scene) -> Iterator[Any]:
    view = scene.view
    yield (_strike(scene, strike, n) for n, strike in enumerate(choices.strikes(scene), 1))
    if view["options"]["free_seats"]:
        yield _swap(scene, view["attacker"]["card"], "⇄ Swap pilot and crew", data_hotkey="s")
    if not _can_kill(view):
        yield button(
            icon("pace"),
            "Play on until an attack can shoot something down",
            look="df-primary ww2-play-on",
            data_action=f"@auto:{_PLAY_ON}",
            data_hotkey="p",
            data_focus=True,
        )


def _can_kill(view: dict[str, Any]) -> bool:
    return any(strike.kills for strike in best_strikes(view))


def _risk_in_words(scene: Scene) -> str:
    if not scene.show_odds or scene.view["phase"] not in ("crews", "attacks"):
        return ""
    source = "the next two airmen" if scene.view["phase"] == "attacks" else "two spare airmen"
    return f"Risk is the exact chance that {source} can shoot a plane down."


_CONTROLS = {"waiting": _scramble_controls, "crews": _crew_controls, "attacks": _attack_controls}


class WW2Board(Board):
    liveries = formation.LIVERIES
    layout = "beside"
    preview_moves = 12
    style = Path(__file__).with_name("board.css")
    shared_shortcuts = fast_forwards = (_PLAY_ON,)

    def picture(self, scene: Scene) -> Markup:
        side, paper = formation.WIDTH + 20, {"rx": 12, "fill": "#fff", "fill_opacity": 0.7}
        return in_the_sky(
            side + panels.WIDTH + 30,
            formation.HEIGHT + 20,
            moved(10, 10, formation.draw(scene, live=False)),
            el("rect", x=side, y=11, width=panels.WIDTH + 20, height=200, **paper),
            moved(side + 10, 21, panels.score(scene.view)),
            moved(side + 10, 88, panels.deck(scene.view)),
            label=panels.about_score(scene.view),
        )

    def stage(self, scene: Scene) -> Markup:
        sky = formation.draw(scene, live=True)
        return svg(formation.WIDTH, formation.HEIGHT, sky, label="The battle", role="group")

    def tray(self, scene: Scene) -> Markup:
        view, width = scene.view, panels.WIDTH
        score = svg(width, panels.SCORE_HEIGHT, panels.score(view), label=panels.about_score(view))
        deck = svg(width, panels.DECK_HEIGHT, panels.deck(view), label=panels.about_deck(view))
        return el(
            "div.ww2-tray",
            el("div.df-panel.ww2-score", score),
            el("div.df-panel.ww2-deck", deck, el("p.df-assumption", _risk_in_words(scene))),
            el("div.ww2-controls", scene.me and _CONTROLS[view["phase"]](scene)),
        )

    def prompt(self, scene: Scene) -> str:
        view = scene.view
        if view["phase"] == "waiting":
            return "scramble! The first side with three planes up stops the other."
        if view["phase"] == "crews":
            return "your crews are aboard. High cards are hard to shoot down."
        if scene.show_odds and not _can_kill(view):
            return "these cards cannot down a plane. Attack anyway, or play on."
        return "pick a target. Beat both its pilot and its crew to shoot it down."

    def shortcut(self, name: str, me: Seat, luck: Chance, steps: int) -> str | None:
        strikes = best_strikes(me.view) if name == _PLAY_ON else []
        if not strikes or any(strike.kills for strike in strikes) or (steps and _just_lost(me)):
            return None
        return max(strikes, key=lambda strike: sum(strike.hits)).action

    def command(self, name: str, click: Click, desk: Desk) -> None:
        seat, _, plane = click.value.partition(" ")
        if name != "swap" or seat not in ("0", "1"):
            return super().command(name, click, desk)
        now = choices.moment(desk.game.view(), int(seat))
        noted_at, planes = desk.notes.get("swapped", (None, []))
        if plane in CARDS:
            desk.notes["swapped"] = now, sorted({plane} ^ {*(planes if noted_at == now else ())})
        return None


def _just_lost(me: Seat) -> bool:
    """Whether a plane has fallen since this seat's last attack."""
    for event in reversed(me.log):
        if event.kind == "shot_down":
            return True
        if event.kind == "attacked" and event.facts["seat"] == me.number:
            break
    return False


BOARD = WW2Board()
