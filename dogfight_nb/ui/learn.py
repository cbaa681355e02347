"""What this browser's player has solved in Learn, and where they left off."""

import json
from collections.abc import Sequence
from hashlib import sha256

from dogfight_nb.framework.challenge import Challenge

from .progress import Progress


def _key(challenge: Challenge) -> str:
    """A teacher's own challenge has no name, so it is known by its task and its position."""
    if challenge.name:
        return f"challenge:{challenge.name}"
    identity = json.dumps([challenge.task, challenge.new_game().view()], default=str)
    return f"challenge:{sha256(identity.encode()).hexdigest()[:16]}"


def is_solved(progress: Progress, challenge: Challenge) -> bool:
    """Say whether a task has ever been solved, or an example watched to its end."""
    return progress.get(_key(challenge)).get("solved") is True


def record_solved(progress: Progress, challenge: Challenge) -> None:
    """Note that a task has been solved, or an example watched to its end."""
    progress.update(_key(challenge), solved=True)


def count_solved(progress: Progress, series: Sequence[Challenge]) -> int:
    """Count the challenges of a series that are done."""
    return sum(is_solved(progress, challenge) for challenge in series)


def _place_key(series: Sequence[Challenge]) -> str:
    game = series[0].name.partition(".")[0]
    return f"learn:{game}"


def record_place(progress: Progress, series: Sequence[Challenge], challenge: Challenge) -> None:
    """Note which challenge of a series is open."""
    progress.update(_place_key(series), place=challenge.name)


def place_in(progress: Progress, series: Sequence[Challenge]) -> Challenge:
    """Find the challenge that was last open, or else the first."""
    name = progress.get(_place_key(series)).get("place")
    return next((challenge for challenge in series if challenge.name == name), series[0])
