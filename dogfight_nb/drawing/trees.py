"""Probability trees as SVG."""

from collections.abc import Container
from textwrap import wrap

from dogfight_nb.probability.naming import share_words
from dogfight_nb.probability.outcomes import Outcome
from dogfight_nb.probability.solving import NoOutcome
from dogfight_nb.probability.tree import AGAIN, ShownNode, Split

from .charts import ACCENT, EDGE, GROUND, WARM, WASH, clipped
from .controls import hotspot
from .markup import Markup, coordinate, el, join, svg, text

_ROW, _BOX, _LEAST_LIMB = 48, 116, 94
_LONGEST_SUM, _LONGEST_NAME = 26, 18
_LEAST_SCALE = 0.7
_SIGN_AT = _BOX + 7  # The fold button stands clear of the words in its box.
_LETTER = 7.8  # wide enough for figures and suits in the broadest common font


def product_words(shown: ShownNode) -> str:
    """Write the chance of a whole path before it is reduced, such as "3/6 × 3/6 = 9/36"."""
    whole = share_words(*shown.counts)
    factors = " × ".join(share_words(*factor) for factor in shown.factors)
    working = f"{factors} {'' if whole[0] == '≈' else '= '}{whole}"
    return working if len(shown.factors) > 1 and len(working) <= _LONGEST_SUM else whole


def is_in_event(shown: ShownNode, event: Container[Outcome]) -> bool:
    """Return whether a path ends here, in an outcome that belongs to an event."""
    if isinstance(shown.node, Split) or isinstance(shown.node.outcome, NoOutcome):
        return False
    return shown.node.outcome in event


def tree_picture(
    root: ShownNode, command: str = "", blank: bool = False, event: Container[Outcome] = ()
) -> Markup:
    """Draw a probability tree.

    Args:
        root: As much of the tree as is unfolded.
        command: If given, each step is a button that sends it, to fold or unfold that step.
        blank: Whether to leave boxes in place of the probabilities, for a pupil to fill in.
        event: The outcomes to shade, unless it is blank.
    """
    limbs: list[Markup] = []
    boxes: list[Markup] = []
    rows = 0
    nodes = list(root.walk())
    ends = [shown for shown in nodes if not shown.children]
    pitch = _ROW * (1.4 if len(ends) <= 4 else 1)
    labels = [(at.name, share_words(*at.factors[-1]) + "   ") for at in nodes if at.factors]
    longest_name = max((len(words) for both in labels for words in both), default=0)
    limb = max(_LEAST_LIMB, 42 + round(0.9 * _LETTER * min(longest_name, _LONGEST_NAME)))

    def place(shown: ShownNode) -> float:
        nonlocal rows
        x = 4 + len(shown.factors) * (_BOX + limb)
        order = len(boxes)
        heights = [place(child) for child in shown.children]
        if shown.left_out:
            more = f"and {shown.left_out:,} more branches"
            boxes.append(text(x + _BOX + limb, pitch * (rows + 0.5), more, text_anchor="start"))
        if shown.left_out or not heights:
            rows += 1
        y = (heights[0] + heights[-1]) / 2 if heights else pitch * (rows - 0.5)
        limbs.extend(
            _limb(child, x + _BOX, y, to, limb, blank)
            for child, to in zip(shown.children, heights, strict=True)
        )
        is_shaded = not blank and is_in_event(shown, event)
        boxes.insert(order, _box(shown, x, y, command, blank, is_shaded))
        return y

    place(root)
    levels = max(len(shown.factors) for shown in nodes)
    sums = max(90, 28 + round(_LETTER * max(len(product_words(shown)) for shown in ends)))
    width = levels * (_BOX + limb) + _BOX + sums
    spoken = "; ".join(f"{shown.title}: {product_words(shown)}" for shown in ends[:12])
    # It shrinks to fit, and scrolls only once its figures would be too small to read.
    sizes = f"max-width:{round(1.1 * width)}px;min-width:{round(_LEAST_SCALE * width)}px"
    sizes += f";min-height:{round(_LEAST_SCALE * pitch * rows)}px"
    return svg(
        width,
        pitch * rows,
        limbs,
        boxes,
        label="Probability tree, to fill in." if blank else f"Probability tree, exact. {spoken}",
        class_="dfl-tree",
        style=sizes if command else None,
        role="group" if command else "img",
    )


def _limb(shown: ShownNode, x: float, start: float, end: float, length: int, blank: bool) -> Markup:
    bend = f"M{x} {start:g}h8C{x + 24} {start:g} {x + 12} {end:g} {x + 30} "
    middle = x + 12 + length // 2
    chance = text(middle, end + 15, share_words(*shown.factors[-1]), 13, font_weight=700)
    return el(
        "g",
        el("title", shown.name),
        el(
            "path",
            d=f"{bend}{coordinate(end)}H{x + length}",
            style=f"stroke:{EDGE}",
            fill="none",
            stroke_width=2.5,
        ),
        text(middle, end - 6, clipped(shown.name, _LONGEST_NAME), 12, font_weight=400),
        _to_fill_in(middle - 22, end + 4, 44) if blank else chance,
    )


def _to_fill_in(x: float, y: float, width: int) -> Markup:
    return el("rect", x=x, y=y, width=width, height=22, rx=3, fill="none", stroke="currentColor")


def _box(
    shown: ShownNode, x: float, y: float, command: str, blank: bool, is_shaded: bool
) -> Markup:
    is_step = isinstance(shown.node, Split)
    no_outcome = isinstance(getattr(shown.node, "outcome", None), NoOutcome)
    title = "↺ go again" if shown.node is AGAIN else shown.title
    lines = wrap(title, 17, max_lines=3, placeholder="…") or [""]
    size = 13 if len(lines) == 1 and len(title) < 13 else 11
    ink = EDGE if is_step else WARM if no_outcome else ACCENT
    lettering = {"style": f"fill:{GROUND}"} if is_shaded else {}
    body = join(
        el(
            "rect",
            x=x,
            y=y - 22,
            width=_BOX,
            height=44,
            rx=8 if is_step else 22,
            style=f"fill:{WASH if is_step else ACCENT if is_shaded else GROUND};stroke:{ink}",
            stroke_width=2,
            stroke_dasharray="5 3" if no_outcome else None,
        ),
        (
            text(
                x + _BOX / 2,
                y + 4.5 + 12.5 * (row - (len(lines) - 1) / 2),
                words,
                size,
                **lettering,
            )
            for row, words in enumerate(lines)
        ),
    )
    total = None
    if shown.factors and not shown.children:
        product = text(x + _BOX + 21, y + 4.5, product_words(shown), 12, text_anchor="start")
        total = _to_fill_in(x + _BOX + 21, y - 11, 64) if blank else product
    if not is_step:
        return join(body, total)
    sign = join(
        el("circle", cx=x + _SIGN_AT, cy=y, r=9, style=f"fill:{ACCENT}"),
        text(x + _SIGN_AT, y + 5, "−" if shown.children else "+", 15, style=f"fill:{GROUND}"),
    )
    if not command:
        return join(body, not shown.children and sign, total)
    button = hotspot(
        f"{shown.name}: {title}" if shown.name else title,
        body,
        sign,
        data_ui=f"{command}:{shown.path}",
        data_key=shown.path,
        aria_expanded=str(bool(shown.children)).lower(),
    )
    return join(button, total)
