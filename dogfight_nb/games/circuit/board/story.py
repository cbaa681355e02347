"""A finished game of Circuit, told in one sentence."""

from collections.abc import Sequence

from dogfight_nb.games.circuit.rules.state import SIDES
from dogfight_nb.kit import Event, counted

_COMEBACK = 2  # the damage by which a winner must have trailed


def story(events: Sequence[Event], winner: int | None, limit: int) -> str:
    """Tell what stood out: a stall, a comeback, a close call, or else the shooting."""
    rounds = counted(sum(event.kind == "revealed" for event in events), "round")
    if winner is None:
        return f"After {rounds}, both planes stalled at the same moment."
    dealt = [0, 0]
    most_behind = 0
    for event in events:
        if event.kind == "hit":
            dealt[event.facts["seat"]] += event.facts["damage"]
            most_behind = max(most_behind, dealt[1 - winner] - dealt[winner])
    name = SIDES[winner]
    loser = SIDES[1 - winner]
    if events[-1].rule == "C10":
        return f"{loser} flew too slowly after {rounds}, and stalled with no higher card to play."
    if most_behind >= _COMEBACK:
        return f"{name} was {most_behind} damage behind, and turned the chase round in {rounds}."
    if not dealt[1 - winner]:
        return f"{name} shot {loser} down in {rounds}, without a scratch."
    if limit - dealt[1 - winner] == 1:
        return f"{name} was one hit from falling, but fired first after {rounds}."
    return f"{name} took {dealt[1 - winner]} damage, and shot {loser} down in {rounds}."
