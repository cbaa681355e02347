"""Probability trees as SVG."""

from textwrap import wrap

from dogfight_nb.probability.tree import AGAIN, Step, Twig

from .charts import ACCENT, EDGE, GROUND, WARM, WASH, clipped
from .controls import hotspot
from .markup import Markup, el, join, number, svg, text

_ROW, _BOX, _LEAST_LIMB = 48, 116, 94
_LONGEST_SUM, _LONGEST_NAME = 26, 18
_LETTER = 7.8  # wide enough for figures and suits in the broadest common font


def product_words(twig: Twig) -> str:
    """'3/6 × 3/6 = 9/36': the chance of a whole path, before it is reduced."""
    whole = "{}/{}".format(*twig.counts)
    working = " × ".join(f"{ways}/{total}" for ways, total in twig.factors) + f" = {whole}"
    return working if len(twig.factors) > 1 and len(working) <= _LONGEST_SUM else whole


def tree_picture(root: Twig, command: str = "") -> Markup:
    """With a command, each step is a button that folds or unfolds it."""
    limbs: list[Markup] = []
    boxes: list[Markup] = []
    rows = 0
    twigs = list(root.walk())
    ends = [twig for twig in twigs if not twig.children]
    pitch = _ROW * (1.4 if len(ends) <= 4 else 1)
    longest_name = max((len(twig.name) for twig in twigs if twig.factors), default=0)
    limb = max(_LEAST_LIMB, 36 + round(0.9 * _LETTER * min(longest_name, _LONGEST_NAME)))

    def place(twig: Twig) -> float:
        nonlocal rows
        x = 4 + len(twig.factors) * (_BOX + limb)
        order = len(boxes)
        heights = [place(child) for child in twig.children]
        if twig.left_out:
            more = f"and {twig.left_out:,} more branches"
            boxes.append(text(x + _BOX + limb, pitch * (rows + 0.5), more, text_anchor="start"))
        if twig.left_out or not heights:
            rows += 1
        y = (heights[0] + heights[-1]) / 2 if heights else pitch * (rows - 0.5)
        limbs.extend(
            _limb(child, x + _BOX, y, to, limb)
            for child, to in zip(twig.children, heights, strict=True)
        )
        boxes.insert(order, _box(twig, x, y, command))
        return y

    place(root)
    levels = max(len(twig.factors) for twig in twigs)
    sums = max(170, 24 + round(_LETTER * max(len(product_words(twig)) for twig in ends)))
    width = levels * (_BOX + limb) + _BOX + sums
    spoken = "; ".join(f"{twig.title}: {product_words(twig)}" for twig in ends[:12])
    return svg(
        width,
        pitch * rows,
        limbs,
        boxes,
        label=f"Probability tree, exact. {spoken}",
        class_="dfl-tree",
        style=f"max-width:{round(width * 1.1)}px;min-width:{width}px" if command else None,
        role="group" if command else "img",
    )


def _limb(twig: Twig, x: float, start: float, end: float, length: int) -> Markup:
    bend = f"M{x} {number(start)}C{x + 18} {number(start)} {x + 6} {number(end)} {x + 26} "
    middle = x + 9 + length // 2
    return el(
        "g",
        el("title", twig.name),
        el(
            "path",
            d=f"{bend}{number(end)}H{x + length}",
            style=f"stroke:{EDGE}",
            fill="none",
            stroke_width=2.5,
        ),
        text(middle, end - 6, clipped(twig.name, _LONGEST_NAME), 12, font_weight=400),
        text(middle, end + 15, "{}/{}".format(*twig.factors[-1]), 13, font_weight=700),
    )


def _box(twig: Twig, x: float, y: float, command: str) -> Markup:
    is_step = isinstance(twig.node, Step)
    title = "↺ go again" if twig.node is AGAIN else twig.title
    lines = wrap(title, 17, max_lines=3, placeholder="…") or [""]
    size = 13 if len(lines) == 1 and len(title) < 14 else 11
    ink = EDGE if is_step else WARM if twig.node is AGAIN else ACCENT
    body = join(
        el(
            "rect",
            x=x,
            y=y - 22,
            width=_BOX,
            height=44,
            rx=8 if is_step else 22,
            style=f"fill:{WASH if is_step else GROUND};stroke:{ink}",
            stroke_width=2,
            stroke_dasharray="5 3" if twig.node is AGAIN else None,
        ),
        (
            text(x + _BOX / 2, y + 4.5 + 12.5 * (row - (len(lines) - 1) / 2), words, size)
            for row, words in enumerate(lines)
        ),
    )
    total = bool(twig.factors and not twig.children) and text(
        x + _BOX + 15, y + 4.5, product_words(twig), 12, text_anchor="start"
    )
    if not is_step:
        return join(body, total)
    sign = join(
        el("circle", cx=x + _BOX, cy=y, r=9, style=f"fill:{ACCENT}"),
        text(x + _BOX, y + 5, "−" if twig.children else "+", 15, style=f"fill:{GROUND}"),
    )
    if not command:
        return join(body, not twig.children and sign, total)
    button = hotspot(
        f"{twig.name}: {title}" if twig.name else title,
        body,
        sign,
        data_ui=f"{command}:{twig.path}",
        data_key=twig.path,
        aria_expanded=str(bool(twig.children)).lower(),
    )
    return join(button, total)
