"""The player's hand, with each card's chances to hit and to be hit."""

from collections.abc import Callable
from fractions import Fraction
from operator import attrgetter

from dogfight_nb.games.circuit.rules.experiments import Damage
from dogfight_nb.kit import Card, Experiment, Scene, drawing
from dogfight_nb.kit.drawing import Markup, el

from .table import Table

_FULL_GAUGE = 0.5  # the chance that fills a gauge: few are higher
_ROOMY_HAND = 7  # the most cards that fit a laptop with their gauges beside them


def hand(table: Table) -> Markup:
    """Draw the hand. A spectator sees only the backs of the cards."""
    if table.scene.view["seat"] is None:
        slots = [el("div.circuit-slot", drawing.card_picture(None))] * table.view["hand_sizes"][0]
    else:
        slots = [_slot(table, card, index) for index, card in enumerate(table.hand)]
    return el(
        "div.circuit-hand", slots, class_=table.options.hand > _ROOMY_HAND and "circuit-large"
    )


def _slot(table: Table, card: Card, index: int) -> Markup:
    scene = table.scene
    picture = drawing.card_picture(card)
    if not scene.me:
        is_chosen = card == table.view["chosen"]
        words = el("span", is_chosen and "chosen")
        held = el("div.circuit-card", picture, words, class_=is_chosen and "circuit-chosen")
        return el("div.circuit-slot", held, data_key=card)
    if card not in table.choices:
        why = el("span", "too slow")
        barred = el(
            "button.circuit-card.circuit-barred", picture, why, type="button", data_try=card
        )
        return el("div.circuit-slot", barred, data_key=card)
    # In a challenge, working out where the card goes is the reader's task.
    where = "" if scene.in_challenge else _destination(table, card)
    play = el(
        "button.circuit-card",
        picture,
        el("span", where),
        type="button",
        data_action=card,
        data_hotkey=(index + 1) % 10,
        aria_label=f"Play the {card.name} {where}".strip(),
    )
    stake = scene.stake(card)
    odds = stake and _gauges(scene, stake)
    return el("div.circuit-slot", play, odds, data_key=card, data_preview=card)


def _destination(table: Table, card: Card) -> str:
    end = table.path(table.seat, card)[-1]
    return f"to {end}, fire" if card.red and isinstance(end, int) else f"to {end}"


def _gauges(scene: Scene, stake: Experiment) -> Markup:
    """Draw two gauges that fill with their chances, more strongly for 2 damage than for 1."""
    odds = stake.exact()

    def gauge(words: str, amount: Callable[[Damage], int], look: str) -> Markup:
        def is_hit(damage: Damage) -> bool:
            return amount(damage) > 0

        chance = odds.probability(is_hit)
        heavy = odds.probability(lambda damage: amount(damage) > 1)
        return scene.lab_link(
            stake,
            el("span", words),
            el("b", chance),
            outcome=is_hit,
            headline=words.lower(),
            class_=look if chance else "circuit-nil",
            style=f"--circuit-full:{_level(chance)};--circuit-heavy:{_level(heavy)}",
        )

    return el(
        "div.circuit-odds",
        gauge("Hit", attrgetter("dealt"), "circuit-hit"),
        gauge("Be hit", attrgetter("taken"), "circuit-be-hit"),
    )


def _level(chance: Fraction) -> str:
    return f"{min(1.0, chance / _FULL_GAUGE):.0%}"
