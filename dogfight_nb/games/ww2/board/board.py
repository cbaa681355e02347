"""The board of WW2 Dogfight."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dogfight_nb.games.ww2.rules import moves
from dogfight_nb.games.ww2.rules.lines import named
from dogfight_nb.games.ww2.rules.state import SIDES, SKILL, Battle
from dogfight_nb.games.ww2.rules.strikes import Strike, best_strikes
from dogfight_nb.games.ww2.rules.view import battle_from
from dogfight_nb.kit import (
    DECK,
    SUITS,
    Board,
    BoardContext,
    Chance,
    Click,
    Scene,
    Seat,
    board_command,
)
from dogfight_nb.kit.drawing import Markup, button, el, icon, odds_bar, percent

from . import comparison, stage
from .choices import Choices, consider
from .formation import HEIGHT, LIVERIES, WIDTH

_PLAY_ON = "play_on"
_BY_SUIT = sorted(DECK, key=lambda card: (SUITS.index(card.suit), SKILL.get(card, card.value + 1)))
_RISK = "Risk is the chance that the next two airmen drawn could shoot a plane down."


@board_command
def cards_left(click: Click, context: BoardContext) -> None:
    context.notes["cards_left"] = not context.notes.get("cards_left")


def _scramble_controls(choices: Choices, seat: int) -> Iterator[Any]:
    words = f"{SIDES[seat]}, scramble{' again' if choices.battle.number else ''}!"
    yield button(words, look="df-primary ww2-go", data_action=moves.SCRAMBLE, data_focus=True)
    if stake := choices.scene.stake(moves.SCRAMBLE):
        odds = stake.exact()
        yield choices.scene.lab_link(
            stake,
            el("span", "A side gets no plane up: ", el("b", percent(odds[0]))),
            odds_bar(odds, {0: "bad"}),
            outcome=0,
        )


def _crew_controls(choices: Choices, seat: int) -> Iterator[Any]:
    move = moves.seating(choices.swapped)
    yield button("Into battle!", look="df-primary ww2-go", data_action=move, data_focus=True)
    swaps = (
        button(
            comparison.chip(plane),
            "⇄",
            data_ui=consider.given(moves.seating({plane} ^ {*choices.swapped})),
            aria_label=f"Swap pilot and crew in the {named(plane)}",
            aria_pressed=str(plane in choices.swapped).lower(),
        )
        for plane in choices.battle.flying(seat)
    )
    yield el("div.df-panel.ww2-swaps", el("p", "Swap a pilot and crew, if you like"), swaps)
    if stake := choices.scene.stake(move):
        at_risk = el("b.df-risk", percent(1 - stake.exact().probability(0)))
        yield choices.scene.lab_link(
            stake,
            el("span", "An attack could down one of yours: ", at_risk),
            outcome=lambda planes: planes > 0,
            headline="at least one plane",
        )


def _attack_controls(choices: Choices, aimed: Strike) -> Iterator[Any]:
    is_harmless = not (choices.scene.in_challenge or _can_kill(choices.battle))
    if is_harmless:
        yield button(
            icon("pace"),
            "Play on to the next attack that matters",
            look="df-primary ww2-play-on",
            data_action=f"@auto:{_PLAY_ON}",
            data_hotkey="p",
            data_focus=True,
        )
    fire = button(
        icon("sight"),
        f"Fire at {aimed.target.symbol}",
        look="" if is_harmless else "primary",
        data_action=aimed.move,
        data_focus=not is_harmless,
    )
    swap = choices.battle.options.free_seats and button(
        "⇄ Swap",
        data_ui=consider.given(moves.Attack(aimed.target, aimed.airmen[1])),
        data_hotkey="s",
        aria_label="Swap the attacker's pilot and crew",
    )
    yield el("div.ww2-fire", fire, swap)


def _controls(choices: Choices) -> Iterator[Any]:
    me, attack = choices.scene.me, choices.attack
    if attack and attack.strike:
        yield comparison.panel(attack, attack.strike, choices.foretells)
        yield me and _attack_controls(choices, attack.strike)
    elif me:
        controls = _crew_controls if choices.battle.phase == "crews" else _scramble_controls
        yield controls(choices, me.number)


def _deck(choices: Choices) -> Iterator[Any]:
    """Folded away until it is asked for."""
    scene, battle = choices.scene, choices.battle
    if scene.show_odds and battle.phase in ("crews", "attacks"):
        yield el("p.df-assumption", _RISK)
    is_open = scene.notes.get("cards_left", False)
    yield button(icon("eye"), "Cards left", data_ui=cards_left, aria_pressed=str(is_open).lower())
    if is_open:
        left = {card for pile in (battle.deck, *battle.own_decks) for card in pile.cards}
        grid = (comparison.chip(card) if card in left else el("i") for card in _BY_SUIT)
        yield el("div.df-panel.ww2-cards-left", grid, data_reveal=True)


def _can_kill(battle: Battle) -> bool:
    return any(strike.kills for strike in best_strikes(battle))


class WW2Board(Board):
    size = (WIDTH, stage.GOAL_HEIGHT + HEIGHT)
    snapshot_width = 400
    liveries = LIVERIES
    layout = "beside"
    preview_moves = 12
    style = Path(__file__).with_name("board.css")
    commands = (consider, cards_left)
    shared_shortcuts = unanimated_shortcuts = (_PLAY_ON,)

    def draw(self, scene: Scene) -> Markup:
        return stage.draw(Choices(scene))

    def tray(self, scene: Scene) -> Markup:
        choices = Choices(scene)
        controls, deck = (
            el("div.ww2-controls", _controls(choices)),
            el("div.ww2-deck", _deck(choices)),
        )
        return el("div.ww2-tray", controls, deck)

    def prepare_hint(self, action: str, draft: dict[str, Any]) -> None:
        draft["considered"] = action

    def prompt(self, scene: Scene) -> str:
        choices = Choices(scene)
        if choices.battle.phase == "waiting":
            return "scramble! The first side with three planes up stops the other."
        if choices.battle.phase == "crews":
            return "your crews are aboard. High cards are hard to shoot down."
        if choices.foretells and not _can_kill(choices.battle):
            return "these cards cannot down a plane. Fire anyway, or play on."
        return "click a plane to aim at it, then fire. Beat its pilot and its crew."

    def shortcut(self, name: str, me: Seat, luck: Chance, steps: int) -> str | None:
        strikes = best_strikes(battle_from(me.view)) if name == _PLAY_ON else []
        if not strikes or any(strike.kills for strike in strikes) or (steps and _just_lost(me)):
            return None
        return max(strikes, key=lambda strike: sum(strike.hits)).move


def _just_lost(me: Seat) -> bool:
    """Whether a plane has fallen since this seat's last attack."""
    for event in reversed(me.log):
        if event.kind == "shot_down":
            return True
        if event.kind == "attacked" and event.facts["seat"] == me.number:
            break
    return False


BOARD = WW2Board()
