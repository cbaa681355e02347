"""A finished game of ACES, told in one sentence."""

from collections.abc import Sequence

from dogfight_nb.games.aces.rules.state import SIDES
from dogfight_nb.kit import Event, counted


def story(events: Sequence[Event], winner: int | None, ran_out_of_time: bool) -> str:
    """Tell what stood out: a stand-off, a comeback, a clean sweep, or else the shooting."""
    shots = [0, 0]
    kills = [0, 0]
    most_behind = [0, 0]
    for event in events:
        if event.kind == "fired":
            shots[event.facts["seat"]] += 1
        elif event.kind == "shot_down":
            seat = event.facts["seat"]
            kills[seat] += 1
            most_behind[1 - seat] = max(most_behind[1 - seat], kills[seat] - kills[1 - seat])
    if winner is None and not any(shots):
        return "The planes circled each other, and nobody fired a shot."
    if winner is None:
        return f"After {counted(sum(shots), 'shot')}, neither side could corner the other."
    name = SIDES[winner]
    if ran_out_of_time:
        return f"{name} kept the lead, and stayed out of reach until time ran out."
    shooting = f"{counted(kills[winner], 'hit')} from {counted(shots[winner], 'shot')}"
    if most_behind[winner]:
        return (
            f"{name} came back from {counted(most_behind[winner], 'plane')} down, with {shooting}."
        )
    if not kills[1 - winner]:
        return f"{name} cleared the sky without losing a plane, with {shooting}."
    return (
        f"{name} lost {counted(kills[1 - winner], 'plane')}, but cleared the sky with {shooting}."
    )
