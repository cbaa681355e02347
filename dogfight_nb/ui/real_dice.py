"""Asking for a real roll or card."""

from dogfight_nb.drawing import cards, dice
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.markup import Markup, el, join, svg
from dogfight_nb.probability.cards import SUITS, Card
from dogfight_nb.probability.chance import ChanceNode

_MOST_BUTTONS = 12


def _answer(node: ChanceNode, outcome: object) -> Markup:
    shown: object = outcome
    if isinstance(outcome, Card):
        shown = svg(24, 30, cards.card_chip(outcome), label=outcome.name, class_="df-chip")
    elif node.kind == "die" and isinstance(outcome, int):
        shown = dice.die_picture(outcome)
    hotkey = str(outcome)[0] if node.kind == "coin" or len(str(outcome)) == 1 else None
    return button(shown, look="df-answer", data_action=f"@supply:{outcome}", data_hotkey=hotkey)


def ask(
    node: ChanceNode, can_retract: bool, typing: bool = False, discreet: bool = False
) -> Markup:
    """Draw a button for each thing that can come up, and for a long list a box to type in."""
    outcomes = list({str(outcome): outcome for outcome in node.outcomes}.values())
    if discreet and len(outcomes) == 1:  # It may be on its way to somebody's hand.
        return join(el("strong", "Only one is left"), button("Take it", data_action="@supply"))
    if all(isinstance(outcome, Card) for outcome in outcomes):
        outcomes.sort(key=lambda card: (SUITS.index(card.suit), card.value))
    typed = len(outcomes) > _MOST_BUTTONS and el(
        "div.df-row",
        el(
            "input",
            name="result",
            aria_label="Type what came up",
            placeholder=outcomes[0],
            size=5,
            data_focus=typing,
        ),
        button("Enter", data_ui="supply", data_submit=True),
        data_form=True,
        data_key=f"typed-{len(outcomes)}",
    )
    rows = [
        el("div.df-row.df-answers", (_answer(node, outcome) for outcome in outcomes)),
        el("div.df-row", typed, can_retract and button("Correct the last one", data_ui="retract")),
    ]
    # A long list scrolls, and would hide what came after it.
    return join(el("strong", "What came up?"), reversed(rows) if typed else rows)
