"""How the computer plays ACES."""

from collections.abc import Callable

from dogfight_nb.engine.game import Seat
from dogfight_nb.games.aces.rules import rules
from dogfight_nb.games.aces.rules.game import sky_from
from dogfight_nb.games.aces.rules.state import Sky
from dogfight_nb.kit.choosing import best
from dogfight_nb.probability.chance import Chance

from .candidates import shortlist

_FAR = 99


def rookie(me: Seat, luck: Chance) -> str:
    """Shoots when it can, and otherwise wanders."""
    return luck.choose(_shots(me) or me.legal_actions)


def veteran(me: Seat, luck: Chance) -> str:
    """Shoots when it can, and otherwise aims from as close as it can get, heedless of danger."""
    if shots := _shots(me):
        return luck.choose(shots)
    sky, seat = sky_from(me.view), me.number
    if sky.step == "place":
        return luck.choose(me.legal_actions)
    if sky.step == "choose":
        return "move " + best(sky.squares_of(seat), lambda start: _gain(sky, start), luck)
    assert sky.active
    start = sky.active
    if sky.step == "fly":
        return "to " + best(*_destinations(sky, start), luck)
    forward = "NS"[seat]
    return "face " + best(
        sky.options.grid.facings,
        lambda facing: (-_range(sky, seat, start, facing), facing == forward),
        luck,
    )


def ace(me: Seat, luck: Chance) -> str:
    """Weighs each shot and flight by the exchange of fire that would follow."""
    return best(shortlist(sky_from(me.view)), lambda plan: plan.chance, luck).steps[0]


def _shots(me: Seat) -> list[str]:
    return [action for action in me.legal_actions if action.startswith("shoot")]


def _range(sky: Sky, seat: int, square: str, facing: str) -> int:
    sighted = rules.first_in_line(sky, square, facing)
    return sighted[1] if sighted and sky.planes[sighted[0]].seat != seat else _FAR


def _destinations(sky: Sky, start: str) -> tuple[list[str], Callable[[str], int]]:
    """The squares in reach, and a score that is higher the closer the aim from there."""
    lifted = sky.copy()
    seat = lifted.planes.pop(start).seat
    facings = sky.options.grid.facings
    return (
        list(rules.reach(sky, start, sky.distance)),
        lambda square: -min(_range(lifted, seat, square, facing) for facing in facings),
    )


def _gain(sky: Sky, start: str) -> tuple[int, int]:
    """The best aim that a plane can reach. Between equals, move the one that aims worst now."""
    squares, score = _destinations(sky, start)
    plane = sky.planes[start]
    return max(map(score, squares)), _range(sky, plane.seat, start, plane.facing)
