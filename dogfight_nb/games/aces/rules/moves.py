"""The moves of ACES, such as "move c1", "to d4" and "face NE"."""

from typing import Annotated

from dogfight_nb.kit import Move, Notation, Syntax

Square = Annotated[str, Syntax("[a-z][1-9][0-9]?")]


class Place(Move):
    """Put a new plane on a square of one's own edge."""

    square: Square


class Pick(Move, verb="move"):
    """Choose the plane that will fly this turn."""

    square: Square


class FlyTo(Move, verb="to", continues_turn=True):
    """Fly the chosen plane to a square, which may be the one that it is on."""

    square: Square


class Face(Move, continues_turn=True):
    """Turn the plane that was just placed or flown, which ends the turn."""

    facing: Annotated[str, Syntax("[ns][ew]?|[ew]", str.upper)]


class Shoot(Move):
    """Fire straight ahead with the plane on a square."""

    square: Square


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
