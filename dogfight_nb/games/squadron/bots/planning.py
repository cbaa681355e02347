"""Ways to run a campaign."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from ..rules import campaign
from ..rules.experiments import raid_on
from ..rules.options import MOST_NAMED, Force, SquadronOptions
from ..rules.state import Sky

_PLENTY = 20  # bombers; with more, the best list is no different


def force_with(bombers: int, options: SquadronOptions) -> Force:
    """Buy that many bombers if they can be afforded, and fighters with the rest of the budget."""
    forces = campaign.affordable(options)
    return min(forces, key=lambda force: (abs(force.bombers - bombers), -force.fighters))


def full_wave(sky: Sky, seat: int, bombers: int) -> Force:
    """Pick the largest wave allowed, with as near as can be to that many bombers."""
    waves = campaign.waves(sky, seat)
    return min(waves, key=lambda wave: (-sum(wave), abs(wave.bombers - bombers)))


@lru_cache(maxsize=4096)
def _worth(named: str, bombers: int, penalty: int, survival: Fraction) -> Fraction:
    """Give a raid's mean score, where the number of bombers that get through is binomial."""
    mean = Fraction()
    for through in range(bombers + 1):
        chance = comb(bombers, through) * survival**through * (1 - survival) ** (bombers - through)
        mean += chance * raid_on(named, through, penalty).exact().mean()
    return mean


def best_targets(sky: Sky, seat: int, survival: Fraction) -> str:
    """Pick the list of targets that is worth most, if each bomber gets through with that chance."""
    sent = sky.sides[seat].sent
    standing = sky.sides[1 - seat].targets
    assert sent
    lists = [standing[:size] for size in range(min(MOST_NAMED, sent.bombers) + 1)]
    bombers = min(sent.bombers, _PLENTY)
    return max(lists, key=lambda named: _worth(named, bombers, sky.options.penalty, survival))
