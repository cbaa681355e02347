"""What a cut or a bomb does to the estimate of who will win."""

from collections import Counter
from functools import cache
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from dogfight_nb.kit import DECK, Card
from dogfight_nb.kit.teaching import Possibility

from ..rules.cutting import RESULTS, falls
from ..rules.experiments import BOMB_ENDS, BOMBING, CUT, DESTROYED
from ..rules.options import SquadronOptions, worth
from ..rules.state import Plane, Sky
from .evaluation import Wing, Wings, estimate, less, rounds_left, wings_of


class Cut(NamedTuple):
    """All that a cut changes, for the shooter and then for the target."""

    fallen: tuple[bool, bool]
    aces: tuple[bool, bool]


def cut_of(shooter: Card, target: Card) -> Cut:
    target_falls, shooter_falls = falls(shooter, target)
    return Cut((shooter_falls, target_falls), (shooter.rank == "A", target.rank == "A"))


@cache
def _cuts() -> Counter[Cut]:
    return Counter(cut_of(*cards) for cards in permutations(DECK, 2))


def after_cut(wings: Wings, hunter: int, bombers: tuple[bool, bool], cut: Cut) -> Wings:
    """Apply a cut. `bombers` says whether the shooter is one, and whether the target is."""

    def wing(seat: int) -> Wing:
        was = wings[seat]
        role = int(seat != hunter)
        left = less(was.flying, bombers[role], cut.fallen[role])
        flying = (left[0] + cut.aces[role], left[1]) if any(left) else left  # S13
        return was._replace(flying=flying, kills=was.kills + cut.fallen[1 - role])

    return wing(0), wing(1)


def _bombing(wings: Wings) -> Wings:
    """End the fight, and give each bomber its one attack."""
    red, blue = (wing._replace(bombs=wing.bombs_to_drop) for wing in wings)
    return red, blue


def after_bomb(wings: Wings, seat: int, target: str, hit: bool) -> Wings:
    both = list(_bombing(wings))
    was = both[seat]
    assert was.bombs
    now = was._replace(bombs=was.bombs - 1)
    if hit:
        now = now._replace(aims=was.aims.replace(target, "", 1), score=was.score + worth(target))
    both[seat] = now
    return both[0], both[1]


def after_round(options: SquadronOptions, wings: Wings, rounds: int) -> float:
    """Estimate Red's chance if this round ends with these wings."""
    return estimate(options, _bombing(wings) if rounds == 1 else wings, max(0, rounds - 1))


def shot(sky: Sky, hunter: int, shooter: Plane, target: Plane) -> dict[Cut, float]:
    """Estimate Red's chance at the end of the round, after each way that a shot can go."""
    wings = wings_of(sky)
    rounds = rounds_left(sky)
    ends = {cut: after_cut(wings, hunter, (shooter.bomber, target.bomber), cut) for cut in _cuts()}
    return {cut: after_round(sky.options, after, rounds) for cut, after in ends.items()}


def by_result(chances: dict[Cut, float]) -> list[Possibility]:
    """List the four results of a shot, each the mean of its cuts with and without aces."""
    ways = []
    odds = CUT.exact()
    for (target_falls, shooter_falls), result in RESULTS.items():
        cuts = [cut for cut in chances if cut.fallen == (shooter_falls, target_falls)]
        then = fmean([chances[cut] for cut in cuts], [_cuts()[cut] for cut in cuts])
        ways.append(Possibility(result, odds[result], then))
    return ways


def bomb(sky: Sky, wings: Wings, seat: int, target: str) -> list[Possibility]:
    """List a bomb's hit and its miss, each with Red's chance after it."""
    after = {end: after_bomb(wings, seat, target, end == DESTROYED) for end in BOMB_ENDS}
    return [
        Possibility(end, BOMBING.exact()[end], estimate(sky.options, after[end], 0))
        for end in after
    ]
