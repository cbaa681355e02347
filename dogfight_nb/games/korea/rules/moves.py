"""The campaign's moves, and how each is spelled."""

import json
import operator
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal, cast, get_args

from dogfight_nb import MalformedMove
from dogfight_nb.kit import Move, Notation, Syntax, quoted

from . import hexes
from .entries import FieldValue
from .house import BANDS
from .state import Spot

Manoeuvre = Literal["straight", "slow", "left", "right", "hard-left", "hard-right", "reverse"]
Climb = Literal["level", "climb", "dive"]

_DEEPEST = 4
_TAG = "[uc][1-9][0-9]?"
_BANDS = [band.lower().replace(" ", "-") for band in BANDS[:-1]]
_BAND = Syntax("|".join(_BANDS), lambda text: _BANDS.index(text.lower()), _BANDS.__getitem__)
_OPEN = Syntax("open", bool, lambda wide: "open" if wide else "", optional=True)
_PART = Syntax(f"pair|{_TAG}", lambda text: "pair" if text.lower() == "pair" else text.upper())

# Setting up


class Start(Move):
    """Ready for the next mission of the usual round."""


class Lead(Move):
    """Give a flight to one of the pilots who tie for command."""

    tag: Annotated[str, Syntax(_TAG, str.upper)]


class Bring(Move):
    """Declare how many fighters a flight has."""

    planes: int


class Height(Move):
    """Choose the two height bands."""

    band: Annotated[int, _BAND]  # the lower of the two


class Load(Move):
    """Choose the bomb load."""

    load: Literal["half", "full"]


class Place(Move):
    """Put a flight on the table."""

    hex: Annotated[str, Syntax("[0-9]{4}")]
    facing: Annotated[str, Syntax("[ns][ew]?", str.upper)]
    level: int
    open: Annotated[bool, _OPEN]

    @property
    def spot(self) -> Spot:
        """Where the move puts the flight."""
        place = hexes.named(self.hex)
        facing = hexes.FACINGS.index(self.facing)
        return Spot(place, facing, self.level, 2 if self.open else 1, isinstance(self, Enter))


class Enter(Place):
    """The flight waits off the table until turn 1."""


@lru_cache(maxsize=4096)
def placing(spot: Spot) -> Place:
    """Make the move that puts a flight at a spot."""
    kind = Enter if spot.enters else Place
    return kind(hexes.name_of(spot.hex), hexes.FACINGS[spot.facing], spot.level, spot.spacing > 1)


class Abort(Move):
    """Send home the jet that has engine trouble."""

    tag: Annotated[str, Syntax(_TAG, str.upper)]


# The dogfight


class Fly(Move):
    """Ready for the house dogfight."""


class Course(Move, verb=""):
    """One turn's flying, such as "hard-left dive"."""

    manoeuvre: Manoeuvre
    climb: Climb


def read_course(text: str) -> Course:
    """Read a course. With no change of height, it stays level."""
    manoeuvre, *rest = text.lower().split()
    climb = rest[0] if rest else "level"
    return Course(cast(Manoeuvre, manoeuvre), cast(Climb, climb))


_COURSE = rf"(?:{'|'.join(get_args(Manoeuvre))})(?:\s+(?:{'|'.join(get_args(Climb))}))?"


class Order(Move):
    """A course for the section that is to act."""

    course: Annotated[Course, Syntax(_COURSE, read_course)]


class Plot(Order, secret=True):
    """Flown once both sides have plotted."""


class MoveNow(Order, verb="move"):
    """Flown at once, by a section that is not plotted."""


class Split(Move):
    """Make a wingman, or the last pair, a section of their own."""

    who: Annotated[str, _PART]  # a wingman's tag, or "pair" for the last two


# The host's moves, which hold what a form or a call of `Campaign` gave


def _depth(data: object) -> int:
    if not isinstance(data, dict | list):
        return 0
    return 1 + max(map(_depth, data.values() if isinstance(data, dict) else data), default=0)


def _read_entry(text: str) -> object:
    try:
        if _depth(data := json.loads(text)) <= _DEEPEST:
            return data
    except (ValueError, RecursionError):
        pass
    raise MalformedMove(
        f"{quoted(text)} is not JSON at most {_DEEPEST} levels deep. "
        "df.Campaign(game) writes the host's moves for you."
    )


def _plain(value: FieldValue) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return operator.index(value) if hasattr(value, "__index__") else list(value)


def _write_entry(data: object) -> str:
    try:
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=_plain)
    except (TypeError, ValueError, RecursionError):
        raise MalformedMove(
            f"{quoted(data)} cannot be used. Give text, whole numbers, lists and dicts."
        ) from None


class HostMove(Move):
    """A move of the club's host. It is never listed, and either seat may make it."""


class CallOff(HostMove, verb="scrub"):
    """Drop the mission in progress."""


class Entered(HostMove):
    """A host's move that carries data, written as JSON. entries.py declares what it may hold."""

    entry: Annotated[FieldValue, Syntax(".+", _read_entry, _write_entry)]


class EditPlayer(Entered, verb="player"):
    """Add or change a player."""


class EditPilot(Entered, verb="pilot"):
    """Add or change a named pilot."""


class EditAircraft(Entered, verb="aircraft"):
    """Add or change an aircraft type."""


class EditHouse(Entered, verb="house"):
    """Change house values."""


class EditLength(Entered, verb="length"):
    """Change the number of missions."""


class Remove(Entered):
    """Remove a player, a pilot or an aircraft type."""


class ImportRoster(Entered, verb="roster"):
    """Replace the roster with a spreadsheet's rows."""


class Muster(Entered):
    """Begin a mission with the flights that the host lists."""


class Result(Entered):
    """Enter the result of a tabletop fight."""


class Correct(Entered):
    """Change the result of a finished mission."""


class Accept(Entered):
    """Let the conflicts in one mission's record stand."""


# Moves from campaigns that were saved under earlier rules. See old_revisions.py.


class CorrectRevision1(Entered, verb="correct-1"):
    """A correction made under revision 1."""


class CorrectRevision2(Entered, verb="correct-2"):
    """A correction made under revision 2."""


class ImportRevision2(Entered, verb="roster-2"):
    """An import made under revision 1 or 2."""


class MusterRevision2(Muster, verb="muster-2"):
    """A raid begun under revision 1 or 2."""


class AbortRevision2(Abort, verb="abort-2"):
    """An abort under revision 1 or 2, which asked nothing about a tie for command."""


NOTATION = Notation(
    *(Plot, MoveNow, Split, Fly, Start, Lead, Bring, Height, Load, Place, Enter, Abort, CallOff),
    *Entered.__subclasses__(),
    *(MusterRevision2, AbortRevision2),
    advice="Write 'start', 'bring 4', 'lead U1', 'height medium', 'load full', 'place 2312 N 6', "
    "'abort U4', 'fly', 'plot hard-left dive', 'move straight level' or 'split U3'.",
)


@lru_cache(maxsize=1024)
def read(text: str) -> Move:
    """Read exactly one move."""
    move, *others = NOTATION.read(str(text))
    if others:
        raise MalformedMove(f"{quoted(text)} is several moves. Play them one at a time.")
    return move
