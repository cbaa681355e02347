"""The moves of ACES, such as "move c1", "to d4" and "face NE"."""

from typing import Annotated

from dogfight_nb.kit import Move, Notation, Syntax

Square = Annotated[str, Syntax("[a-z][1-9][0-9]?")]


class Place(Move):
    square: Square


class Pick(Move, verb="move"):
    square: Square


class FlyTo(Move, verb="to", continues_turn=True):
    square: Square


class Face(Move, continues_turn=True):
    facing: Annotated[str, Syntax("[ns][ew]?|[ew]", str.upper)]


class Shoot(Move):
    square: Square  # the shooter's


AcesMove = Place | Pick | FlyTo | Face | Shoot

NOTATION = Notation(
    Place,
    Pick,
    FlyTo,
    Face,
    Shoot,
    advice="Write 'place c1', 'move c1', 'to d4', 'face NE', 'shoot c1', "
    "or a whole turn such as 'move c1 to d4 face NE'.",
)
