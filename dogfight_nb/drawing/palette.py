"""The colours that pictures carry with them."""

from typing import NamedTuple


class Livery(NamedTuple):
    """The colours of one side's aircraft.

    Attributes:
        wing: The colour of the wings.
        body: The colour of the fuselage.
        outline: The colour of the edges.
        badge: "ring" or "diamond", a shape that tells the sides apart without colour.
    """

    wing: str
    body: str
    outline: str
    badge: str


RED = Livery("#e5484d", "#b92b33", "#5c1016", "ring")
BLUE = Livery("#3b78e7", "#2453b3", "#0f2557", "diamond")
BLACK = Livery("#566070", "#333a46", "#0d1117", "diamond")
SILVER = Livery("#dfe5ec", "#b4bfcc", "#323c49", "diamond")

INK = "#14283c"
PAPER = "#fffdf8"
CARD_RED = "#c81e2b"
GOLD = "#ffc53d"
FLAME = "#ff7a1a"
