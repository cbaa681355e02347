"""Reading ACES moves, and saying why one is refused."""

import re
from functools import lru_cache

from dogfight_nb.common.errors import MalformedMove, quoted

from . import rules
from .state import SIDES, Sky

_SQUARE = r"[a-z][1-9][0-9]?"
_FACE = r"face (?:[ns][ew]?|[ew])"
_STEPS = re.compile(
    rf"shoot {_SQUARE}|{_FACE}|(?:place|to) {_SQUARE}(?: {_FACE})?"
    rf"|move {_SQUARE}(?: to {_SQUARE}(?: {_FACE})?)?"
)
_NEEDED = {
    "place": "Place a plane on your own edge first (A2).",
    "choose": "Choose a plane to move or to shoot with first (A4).",
    "fly": "Choose where the plane flies to first (A5).",
    "face": "Choose which way the plane faces first (A5).",
}
_STEP_OF = {"place": "place", "move": "choose", "shoot": "choose", "to": "fly", "face": "face"}


@lru_cache(maxsize=1024)
def read(text: str) -> tuple[str, ...]:
    words = text.lower().replace(",", " ").split()
    if not _STEPS.fullmatch(" ".join(words)):
        raise MalformedMove(
            f"{quoted(text)} is not an ACES move. Write 'place c1', 'move c1', 'to d4', "
            "'face NE', 'shoot c1', or a whole turn such as 'move c1 to d4 face NE'."
        )
    return tuple(
        f"{verb} {what.upper() if verb == 'face' else what}"
        for verb, what in zip(words[::2], words[1::2], strict=True)
    )


def objection(sky: Sky, seat: int, action: str) -> str:
    verb, square = action.split()
    grid = sky.options.grid
    if _STEP_OF[verb] != sky.step:
        return _NEEDED[sky.step]
    if verb == "face":
        return "This game has no diagonals (A5)."
    if square not in grid.ahead:
        return f"{square} is outside the sky, which runs from a1 to {grid.squares[-1]} (A1)."
    if verb in ("place", "to") and square in sky.planes:
        return f"There is already a plane on {square} ({'A2' if verb == 'place' else 'A5'})."
    if verb == "place":
        return f"{SIDES[seat]} deploys on row {grid.edges[seat][0][1:]} (A2)."
    if verb == "to":
        return f"No free path of {sky.distance} steps or fewer leads to {square} (A5)."
    if square not in sky.squares_of(seat):
        return f"{SIDES[seat]} has no plane on {square} (A4)."
    return _no_shot(sky, seat, square)


def _no_shot(sky: Sky, seat: int, square: str) -> str:
    sighted = rules.first_in_line(sky, square, sky.planes[square].facing)
    if not sighted:
        return f"No enemy is straight ahead of {square} (A6)."
    target, steps = sighted
    if sky.planes[target].seat == seat:
        return f"Your own plane on {target} blocks the shot (A6)."
    return f"{target} is at range {steps}, and the roll was only {sky.distance} (A6)."
