"""Bombers that fly themselves, while their player has nothing to weigh up."""

from ..rules import dogfight, flying
from ..rules.forecast import Forecast, flown
from ..rules.moves import MoveNow
from ..rules.state import War


def order(war: War, seat: int) -> MoveNow | None:
    """Fly loaded bombers straight on if that leads to the target, and no move brings a shot."""
    forecast = Forecast(war, seat)
    mission = war.current
    leader = mission.leader(forecast.section)
    flight = mission.flights[leader.flight]
    if flight.aircraft.role != "bomber" or not flying.burden(mission, flight):
        return None
    prospects = map(forecast.after, flying.courses(mission, leader))
    if any(prospect.fired or prospect.faced for prospect in prospects):
        return None
    return MoveNow(flying.STEADY) if _is_on_course(war, forecast.section) else None


def _is_on_course(war: War, section: int) -> bool:
    """Say whether a section that keeps flying straight leaves the map towards its target."""
    planes, stays = flown(war, section, flying.STEADY)
    while stays:
        stays = flying.fly(war.current, war.house.map, planes, flying.STEADY)
    return dogfight.exit_taken(war, planes[0]) == "target"
