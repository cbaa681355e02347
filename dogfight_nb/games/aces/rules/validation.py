"""Why a move of ACES is refused, and why a position from a file is."""

from dogfight_nb.kit import require

from . import rules
from .moves import AcesMove, Face, FlyTo, Pick, Place, Shoot
from .state import SIDES, Sky

_STEP_FOR = {Place: "place", Pick: "choose", Shoot: "choose", FlyTo: "fly", Face: "face"}
_NEEDED = {
    "place": "Place a plane on your own edge first (A2).",
    "choose": "Choose a plane to move or to shoot with first (A4).",
    "fly": "Choose where the plane flies to first (A5).",
    "face": "Choose which way the plane faces first (A5).",
}


def objection(sky: Sky, seat: int, move: AcesMove) -> str:
    """Say why a move that is not among the legal ones is refused."""
    if _STEP_FOR[type(move)] != sky.step:
        return _NEEDED[sky.step]
    if isinstance(move, Face):
        return "This game has no diagonals (A5)."
    grid = sky.options.grid
    square = move.square
    if square not in grid.squares:
        return f"{square} is outside the sky, which runs from a1 to {grid.squares[-1]} (A1)."
    match move:
        case Place() | FlyTo() if square in sky.planes:
            return f"There is already a plane on {square} ({'A2' if sky.deploying else 'A5'})."
        case Place():
            return f"{SIDES[seat]} deploys on row {grid.edges[seat][0][1:]} (A2)."
        case FlyTo():
            return f"No free path of {sky.distance} steps or fewer leads to {square} (A5)."
        case Shoot() if square in sky.squares_of(seat):
            return _no_shot(sky, seat, square)
    return f"{SIDES[seat]} has no plane on {square} (A4)."


def _no_shot(sky: Sky, seat: int, square: str) -> str:
    sighted = rules.first_in_line(sky, square, sky.planes[square].facing)
    if not sighted:
        return f"No enemy is straight ahead of {square} (A6)."
    target, steps = sighted
    if sky.planes[target].seat == seat:
        return f"Your own plane on {target} blocks the shot (A6)."
    return f"{target} is at range {steps}, and the roll was only {sky.distance} (A6)."


def check(sky: Sky) -> None:
    """Refuse a position from which play could not go on."""
    options = sky.options
    for square, plane in sky.planes.items():
        require(square in options.grid.squares, "a plane is outside the sky")
        require(plane.facing in options.grid.facings, "a plane faces no allowed direction")
        require(plane.seat in (0, 1), "a plane belongs to neither side")
        require(1 <= plane.number <= options.planes, "a side has too many planes")
    identities = {(plane.seat, plane.number) for plane in sky.planes.values()}
    require(len(identities) == len(sky.planes), "a plane is doubled")
    if sky.outcome:
        return
    require(len(sky.to_act) == 1, "it must be one side's turn")
    if sky.step in ("fly", "face"):
        require(sky.active in sky.squares_of(sky.to_act[0]), "the wrong plane is moving")
    else:
        require(sky.active is None, "the wrong plane is moving")
    if sky.deploying:
        _check_deployment(sky)
    else:
        _check_fight(sky)


def _check_deployment(sky: Sky) -> None:
    placed = [plane for square, plane in sky.planes.items() if square != sky.active]
    rounds, seat = divmod(len(placed), 2)
    own = sum(plane.seat == seat for plane in placed)
    in_turn = sky.to_act == (seat,) and own == rounds
    require(in_turn and rounds < sky.options.planes, "the deployment is out of order")
    require(sky.step in ("place", "face"), "planes move before all are placed")


def _check_fight(sky: Sky) -> None:
    require(sky.step != "place", "a plane is placed after the start")
    require(sky.squares_of(0) and sky.squares_of(1), "play goes on without planes")
    require(len(sky.dice) == 2 and all(1 <= die <= 6 for die in sky.dice), "a bad roll")
    require(0 <= sky.quiet < (sky.options.quiet_turns or 10**9), "the time is up")
