"""How the computer plays ACES."""

from math import inf

from dogfight_nb.games.aces.rules import rules
from dogfight_nb.games.aces.rules.moves import Face, FlyTo, Pick, Shoot
from dogfight_nb.games.aces.rules.state import FORWARD, Sky
from dogfight_nb.kit import Chance, Seat, best_by

from .candidates import candidates, lift


def rookie(me: Seat, rng: Chance) -> str:
    """Shoots when it can, and otherwise wanders."""
    return rng.choose(_shots(me) or me.legal_actions)


def veteran(me: Seat, rng: Chance) -> str:
    """Shoots when it can, and otherwise aims from as close as it can get, heedless of danger."""
    sky = me.guess(rng)
    seat = me.number
    if _shots(me) or sky.step == "place":
        return rookie(me, rng)
    if sky.step == "choose":
        return Pick(best_by(sky.squares_of(seat), lambda start: _gain(sky, start), rng))
    if sky.step == "fly":
        ranges = _closest_aims(sky, sky.active)
        return FlyTo(best_by(ranges, lambda square: -ranges[square], rng))

    def closeness(facing: str) -> tuple[float, bool]:
        return -_range(sky, seat, sky.active, facing), facing == FORWARD[seat]

    return Face(best_by(sky.options.grid.facings, closeness, rng))


def ace(me: Seat, rng: Chance) -> str:
    """Weighs each shot and flight by the exchange of fire that would follow."""
    return best_by(candidates(me.guess(rng)), lambda turn: turn.chance, rng).steps[0]


def _shots(me: Seat) -> list[str]:
    return [move for move in me.legal_actions if isinstance(move, Shoot)]


def _range(sky: Sky, seat: int, square: str, facing: str) -> float:
    sighted = rules.enemy_in_line(sky, seat, square, facing)
    return sighted.range if sighted else inf


def _closest_aims(sky: Sky, start: str) -> dict[str, float]:
    """Find the range of the closest aim from each square in reach."""
    lifted, plane = lift(sky, start)
    facings = sky.options.grid.facings
    return {
        square: min(_range(lifted, plane.seat, square, facing) for facing in facings)
        for square in rules.steps_to(sky, start)
    }


def _gain(sky: Sky, start: str) -> tuple[float, float]:
    """Rate a plane by the best aim that it can reach, and then by how badly it aims now."""
    plane = sky.planes[start]
    return -min(_closest_aims(sky, start).values()), _range(sky, plane.seat, start, plane.facing)
