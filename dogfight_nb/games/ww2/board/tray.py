"""The tray: the choice in hand, and a chart of the airmen that are left in the deck."""

from collections import Counter
from collections.abc import Iterator

from dogfight_nb.games.ww2.rules import moves
from dogfight_nb.games.ww2.rules.lines import named
from dogfight_nb.games.ww2.rules.state import AIRMEN, SIDES, Battle
from dogfight_nb.games.ww2.rules.strikes import Strike, can_kill
from dogfight_nb.kit.drawing import Markup, button, el, icon, odds_bar, percent

from . import comparison
from .choices import Choices, consider

PLAY_ON = "play_on"

_RANKS = tuple(dict.fromkeys(card.rank for card in reversed(AIRMEN)))  # weakest first
_DIALS = "A dial's red slice is the chance that the next attacker's cards can down that plane."
_SPARED = "“If spared” is its chance of falling to a later attack. A thin slice: hit it now."


def tray(choices: Choices) -> Markup:
    """Draw the tray."""
    return el(
        "div.ww2-tray",
        el("div.ww2-controls", _controls(choices)),
        el("p.ww2-note", _note(choices)),
        _airmen_left(choices.battle),
    )


def _controls(choices: Choices) -> Iterator[Markup]:
    me = choices.scene.me
    attack = choices.attack
    if attack and attack.strike:
        yield comparison.panel(attack, attack.strike, choices.foretells)
        if me:
            yield el("div.ww2-buttons", _attack_buttons(choices, attack.strike))
    elif me and choices.battle.phase == "crews":
        yield from _crew_controls(choices, me.number)
    elif me:
        yield from _scramble_controls(choices, me.number)


def _note(choices: Choices) -> str:
    if not choices.scene.show_odds or choices.battle.phase not in ("crews", "attacks"):
        return "Shoot down every enemy plane to score a point."
    if choices.foretells and any(offer.kills for offer in choices.offers):
        return _SPARED
    return _DIALS


def _scramble_controls(choices: Choices, seat: int) -> Iterator[Markup]:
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


def _crew_controls(choices: Choices, seat: int) -> Iterator[Markup]:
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
    move = moves.seating(choices.swapped)
    stake = choices.scene.stake(move)
    risk = stake and choices.scene.lab_link(
        stake,
        el(
            "span",
            "An attack could down one of yours: ",
            el("b.df-risk", percent(1 - stake.exact().probability(0))),
        ),
        outcome=lambda planes: planes > 0,
        headline="at least one plane",
    )
    go = button("Into battle!", look="primary", data_action=move, data_focus=True)
    yield el("div.ww2-buttons", go, risk)


def _attack_buttons(choices: Choices, aimed: Strike) -> Iterator[Markup]:
    is_harmless = not (choices.scene.in_challenge or can_kill(choices.battle))
    yield button(
        icon("sight"),
        f"Fire at {aimed.target.symbol}",
        look="" if is_harmless else "primary",
        data_action=aimed.move,
        data_focus=not is_harmless,
    )
    if is_harmless:
        yield button(
            icon("pace"),
            "Play on",
            look="primary",
            title="Play on to the next attack that can shoot a plane down.",
            data_action=f"@auto:{PLAY_ON}",
            data_hotkey="p",
            data_focus=True,
        )
    elif choices.battle.options.free_seats:
        yield button(
            "⇄ Swap",
            data_ui=consider.given(moves.Attack(aimed.target, aimed.airmen[1])),
            data_hotkey="s",
            aria_label="Swap the attacker's pilot and crew",
        )


def _airmen_left(battle: Battle) -> Markup:
    """Draw a bar for each rank, as high as the number of those cards that can still be drawn."""
    piles = battle.deck, *battle.own_decks
    left = Counter(card.rank for pile in piles for card in pile.cards)
    bars = (el("span", el("i", style=f"--cards:{left[rank]}"), rank) for rank in _RANKS)
    counts = ", ".join(f"{left[rank]} of rank {rank}" for rank in _RANKS if left[rank])
    return el(
        "div.ww2-airmen",
        el("b", "Airmen in the deck"),
        bars,
        role="img",
        aria_label=f"Airmen in the deck: {counts or 'none'}",
    )
