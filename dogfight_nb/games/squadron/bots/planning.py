"""Ways to run a campaign."""

from fractions import Fraction
from functools import lru_cache

from ..rules import campaign
from ..rules.experiments import raid_on
from ..rules.options import MOST_NAMED, Force, SquadronOptions
from ..rules.state import Sky

_PLENTY = 20  # bombers; with more, the best list is no different


def force_with(bombers: int, options: SquadronOptions) -> Force:
    """As many bombers as asked or afforded, and fighters with the rest of the budget."""
    return min(campaign.affordable(options), key=lambda f: (abs(f.bombers - bombers), -f.fighters))


def full_wave(sky: Sky, seat: int, bombers: int) -> Force:
    """The largest wave allowed, as near as can be to that many bombers."""
    waves = campaign.waves(sky, seat)
    return min(waves, key=lambda wave: (-sum(wave), abs(wave.bombers - bombers)))


@lru_cache(maxsize=4096)
def _worth(named: str, bombers: int, penalty: int, survival: Fraction) -> Fraction:
    through = {0: Fraction(1)}
    for _ in range(bombers):
        through = {
            count: through.get(count, 0) * (1 - survival) + through.get(count - 1, 0) * survival
            for count in range(len(through) + 1)
        }
    means = (p * raid_on(named, count, penalty).exact().mean() for count, p in through.items())
    return sum(means, Fraction())


def best_targets(sky: Sky, seat: int, survival: Fraction) -> str:
    """The list worth most, if each bomber gets through with that chance."""
    sent, standing = sky.sides[seat].sent, sky.sides[1 - seat].targets
    assert sent
    lists = [standing[:size] for size in range(min(MOST_NAMED, sent.bombers) + 1)]
    bombers = min(sent.bombers, _PLENTY)
    return max(lists, key=lambda named: _worth(named, bombers, sky.options.penalty, survival))
