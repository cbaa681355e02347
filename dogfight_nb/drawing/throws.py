"""A trial's dice and cards, as they fell."""

from collections.abc import Collection, Sequence

from dogfight_nb.common.display import label
from dogfight_nb.probability.cards import Card
from dogfight_nb.probability.trials import ChanceResult

from . import cards, dice
from .markup import Markup, el, join, svg

MOST_SHOWN = 12


def piece(throw: ChanceResult, small: bool = False) -> Markup:
    kind, result = throw.node.kind, throw.result
    if isinstance(result, Card):
        chip = svg(24, 30, cards.card_chip(result), label=result.name, class_="df-chip")
        return chip if small else cards.card_picture(result)
    if kind == "die":
        return dice.die_picture(result)
    if kind == "coin":
        face = dice.coin(result == "heads")
        return svg(dice.SIZE, dice.SIZE, face, label=result, class_="df-die")
    return el("span.dfl-token", label(result))


def throws(
    thrown: Sequence[ChanceResult],
    idle: Collection[str] = (),
    small: bool = False,
    most: int = MOST_SHOWN,
) -> Markup:
    """The last few that matter. Large ones tumble in one after another, each with its purpose."""
    shown = [throw for throw in thrown if throw.node.why not in idle]
    earlier = len(shown) > most and el("small", f"{len(shown) - most} more, then")
    if small:
        return join(earlier, (piece(throw, small=True) for throw in shown[-most:]))
    return join(
        earlier,
        (
            el(
                "figure.dfl-throw",
                piece(throw),
                el("figcaption", throw.node.why),
                style=f"--dfl-order:{order}",
            )
            for order, throw in enumerate(shown[-most:])
        ),
    )
