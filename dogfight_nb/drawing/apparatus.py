"""Each use of chance as the thing that a class would use: dice, a coin, a spinner, a bag or a deck.

A picture is complete without a style sheet. With `STYLE`, one that has a result plays once.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import ceil, cos, sin, sqrt, tau
from pathlib import Path
from random import Random

from dogfight_nb.common.aliases import ChanceResult
from dogfight_nb.common.display import label
from dogfight_nb.common.errors import counted, listed
from dogfight_nb.probability.cards import Card
from dogfight_nb.probability.chance import ChanceNode

from . import cards, dice
from .bag import bag, counter, deck
from .colours import Paint, paints
from .markup import Markup, coordinate, el, join, moved, svg, text
from .odds import percent
from .palette import INK, PAPER
from .spinner import sector, spinner

STYLE = Path(__file__).with_name("pictures.css")
SIZE = 120
AT_REST = object()

_CORNERS_OF_A_DIE = {4: 3, 8: 3, 10: 5, 12: 5}  # of its face. Any other is drawn as a hexagon.
_MOST_KINDS_SPOKEN = 6


def apparatus(
    node: ChanceNode,
    result: ChanceResult = AT_REST,
    *,
    seed: int | None = 0,
    colours: Mapping[str, Paint] | None = None,
) -> Markup:
    """Draw the apparatus for one use of chance, as a square SVG with a spoken description.

    Args:
        node: The roll, toss, choice or draw.
        result: What came up. Without it, the apparatus is at rest.
        seed: Varies what the result leaves open: where in its sector an arrow stops, and which
            faces make up a total. With None, the dice of a total are left blank.
        colours: From `colours_for`, to keep the colours the same while a bag empties.
    """
    at_rest = result is AT_REST
    shown = None if at_rest else result
    if node.kind in ("die", "total"):
        drawn = _dice(node, shown, seed)
    elif node.kind == "coin":
        drawn = _coin(node, shown)
    elif node.is_a_deck:
        drawn = deck(len(node.outcomes), shown)
    else:
        names = [name_of_result(outcome) for outcome in node.outcomes]
        name = None if at_rest else name_of_result(result)
        colours = colours or paints(names)
        if node.kind == "choice":
            drawn = spinner(names, node.weights or [1] * len(names), colours, name, seed or 0)
        else:
            drawn = bag(names, colours, name)
    spoken = describe(node) if at_rest else f"{describe(node)}: {spoken_result(result)}"
    classes = "dfp-apparatus" if at_rest else "dfp-apparatus dfp-plays"
    return svg(SIZE, SIZE, drawn, label=spoken, class_=classes)


def token(node: ChanceNode, result: ChanceResult, colours: Mapping[str, Paint]) -> Markup:
    """Draw a result alone and small, for showing many in a row."""
    spoken = spoken_result(result)
    if isinstance(result, Card):
        return svg(24, 30, cards.card_chip(result), label=spoken, class_="dfp-token")
    if node.kind == "die":
        drawn = _die(len(node.outcomes), result)
    elif node.kind == "coin":
        drawn = dice.coin(result == "heads")
        drawn = drawn if result == "heads" else _in_silver(drawn)
    elif node.kind == "total":
        drawn = counter(22, 22, 21, Paint(PAPER, INK, str(result)))
    else:
        drawn = counter(22, 22, 21, colours[name_of_result(result)])
    return svg(dice.SIZE, dice.SIZE, drawn, label=spoken, class_="dfp-token")


def colours_for(nodes: Iterable[ChanceNode]) -> dict[str, Paint]:
    """Choose one look for each kind of result that the spinners and bags of a trial hold."""
    names: dict[str, None] = {}
    previous = None
    for node in nodes:
        if node.kind in ("choice", "card", "hand") and node.outcomes != previous:
            names.update(dict.fromkeys(map(name_of_result, node.outcomes)))
            previous = node.outcomes
    return paints(names)


def name_of_result(result: ChanceResult) -> str:
    """Return a result as it is written, with a card's suit as its symbol."""
    return result.symbol if isinstance(result, Card) else label(result)


def spoken_result(result: ChanceResult) -> str:
    """Return a result as a screen reader should say it."""
    return result.name if isinstance(result, Card) else label(result)


def dice_of(node: ChanceNode) -> tuple[int, int]:
    """Return how many dice a roll or total uses, and how many sides each has."""
    count = node.outcomes[0]
    return count, node.outcomes[-1] // count


def describe(node: ChanceNode) -> str:
    """Name an apparatus in words, such as "a bag of 6 orange and 4 yellow"."""
    if node.kind in ("die", "total"):
        count, sides = dice_of(node)
        return ("a die" if count == 1 else f"{count} dice") + (
            "" if sides == 6 else f" with {sides} sides"
        )
    if node.kind == "coin":
        share = _share_of_heads(node)
        return "a coin" if share == 0.5 else f"a coin that lands heads {_brief(share)} of the time"
    if node.is_a_deck:
        return f"a deck of {counted(len(node.outcomes), 'card')}"
    kinds: Counter[str] = Counter()
    for item, weight in zip(node.outcomes, node.weights or [1] * len(node.outcomes), strict=True):
        kinds[spoken_result(item)] += weight
    if node.kind == "choice":
        if len(kinds) > _MOST_KINDS_SPOKEN:
            return f"a spinner with {len(kinds):,} sectors"
        shares = (f"{name} ({_brief(ways / kinds.total())})" for name, ways in kinds.items())
        return f"a spinner with {listed(shares, 'and')}"
    if len(kinds) > _MOST_KINDS_SPOKEN or any(name[:1].isdigit() for name in kinds):
        return f"a bag of {counted(len(node.outcomes), 'counter')}"
    return f"a bag of {listed((f'{count} {name}' for name, count in kinds.items()), 'and')}"


def _brief(share: float) -> str:
    return f"{100 * share:.2g}%" if 0 < share < 0.01 else percent(share)


def _die(sides: int, face: int | None) -> Markup:
    if sides == 6:
        return dice.die(face) if face else _blank_die()
    corners = _CORNERS_OF_A_DIE.get(sides, 6)
    radius, middle = (25, 28) if corners == 3 else (22, 23)
    turns = (tau * corner / corners for corner in range(corners))
    points = " ".join(
        f"{coordinate(22 + radius * sin(turn))},{coordinate(middle - radius * cos(turn))}"
        for turn in turns
    )
    edge = {"stroke": INK, "stroke_width": 1.5, "stroke_linejoin": "round"}
    words = str(face) if face else f"1–{sides}"
    size = min(17.0, (34 if corners == 3 else 50) / len(words))
    return join(
        el("polygon", points=points, fill=PAPER, **edge),
        text(22, middle + 0.36 * size, words, size, fill=INK, font_weight=700),
    )


def _blank_die() -> Markup:
    edge = {"fill": PAPER, "stroke": INK, "stroke_width": 1.5}
    return join(
        el("rect", x=1, y=1, width=42, height=42, rx=9, **edge), text(22, 30, "?", 22, fill=INK)
    )


def faces_with_total(count: int, sides: int, total: int, seed: int) -> list[int]:
    """Choose faces that add up to a total, since the rule itself asked only for their sum."""
    rng = Random(seed)
    faces = []
    for still_to_roll in reversed(range(count)):
        lowest = max(1, total - sides * still_to_roll)
        highest = min(sides, total - still_to_roll)
        faces.append(lowest + int(rng.random() * (highest - lowest + 1)))
        total -= faces[-1]
    return sorted(faces, key=lambda _: rng.random())


def _dice(node: ChanceNode, total: int | None, seed: int | None) -> Markup:
    count, sides = dice_of(node)
    faces: list[int | None] = [total if count == 1 else None] * count
    if total is not None and seed is not None:
        faces = list(faces_with_total(count, sides, total, seed))
    across = ceil(sqrt(count))
    pitch = min(92, (SIZE - 4) / across)
    top = (SIZE - pitch * ceil(count / across)) / 2
    parts = []
    for place, face in enumerate(faces):
        row, column = divmod(place, across)
        in_row = min(across, count - row * across)
        x = (SIZE - pitch * in_row) / 2 + pitch * (column + 0.05)
        tumbling = el("g.dfp-tumble", _die(sides, face))
        parts.append(moved(x, top + pitch * (row + 0.05), tumbling, scale=0.9 * pitch / dice.SIZE))
    return join(parts)


def _share_of_heads(node: ChanceNode) -> float:
    weights = dict(zip(node.outcomes, node.weights or (1, 1), strict=False))
    return weights.get("heads", 0) / sum(weights.values())


def _in_silver(coin: Markup) -> Markup:
    """Tails is grey, so that a run of either side stands out among many coins."""
    return el("g", coin, style="filter:grayscale(1) brightness(1.08)")


def _coin(node: ChanceNode, side: str | None) -> Markup:
    """Draw a coin. A biased one lies in a ring whose gold part is the chance of heads."""
    share = _share_of_heads(node)
    face = dice.coin(side != "tails")
    face = _in_silver(face) if side == "tails" else face
    tossed = moved(16, 16, el("g.dfp-toss", face), scale=2)
    if share == 0.5:
        return tossed
    return join(
        el("circle", cx=60, cy=60, r=56, fill="#aab3be"),
        el("path", d=sector(0, share, 56), fill="#f0a500"),
        el("circle", cx=60, cy=60, r=45, fill=PAPER),
        tossed,
        el("rect", x=27, y=101, width=66, height=18, rx=9, fill=PAPER, stroke="#5b6b7d"),
        text(60, 114, f"H: {_brief(share)}", 11.5, fill=INK),
    )
