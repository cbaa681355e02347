"""Dice and coins, 44 across, with the origin at the top left."""

from .markup import Markup, el, join, svg, text
from .palette import GOLD, INK, PAPER

SIZE = 44

_DIAGONAL = ((12, 32), (32, 12))
_CORNERS = (*_DIAGONAL, (12, 12), (32, 32))
_SPOTS = {
    1: ((22, 22),),
    2: _DIAGONAL,
    3: (*_DIAGONAL, (22, 22)),
    4: _CORNERS,
    5: (*_CORNERS, (22, 22)),
    6: (*_CORNERS, (12, 22), (32, 22)),
}


def die(face: int, fill: str = PAPER, spot: str = INK) -> Markup:
    """Draw a die, 44 across from the top left.

    Args:
        face: The number rolled. Up to six it is shown as spots.
        fill: The colour of the die.
        spot: The colour of its spots.
    """
    marks = [el("circle", cx=x, cy=y, r=4, fill=spot) for x, y in _SPOTS.get(face, ())]
    return join(
        el("rect", x=1, y=1, width=42, height=42, rx=9, fill=fill, stroke=INK, stroke_width=1.5),
        marks or text(22, 29, face, 19, fill=spot),
    )


def die_picture(face: int, fill: str = PAPER, spot: str = INK, roll: object = None) -> Markup:
    """Draw a die to put in HTML.

    Args:
        face: The number rolled. Up to six it is shown as spots.
        fill: The colour of the die.
        spot: The colour of its spots.
        roll: The die tumbles whenever this is a new value. None keeps it still.
    """
    return svg(
        SIZE,
        SIZE,
        die(face, fill, spot),
        label=f"a die showing {face}",
        class_="df-die" if roll is None else "df-die df-tumble",
        data_key=roll,
        data_sound=roll is not None and "dice",
    )


def coin(heads: bool) -> Markup:
    """Draw a coin, 44 across from the top left. It shows tails unless `heads` is true."""
    return join(
        el("circle", cx=22, cy=22, r=20, fill=GOLD, stroke="#8a5a00", stroke_width=2),
        el("circle", cx=22, cy=22, r=15.5, fill="none", stroke="#8a5a00", stroke_opacity=0.5),
        text(22, 29, "H" if heads else "T", 20, fill="#5c3b00", font_weight=800),
    )
