"""An estimate of who will win, from a model that counts planes and forgets who tails whom.

The chances of a shot, a cut and a bomb in it are the rules' own.
"""

from functools import cache, lru_cache
from math import ceil, comb, prod, sqrt, tanh
from typing import NamedTuple

from ..rules import campaign
from ..rules.cutting import RESULTS
from ..rules.experiments import BOMBING, CUT, DESTROYED
from ..rules.options import CAMPAIGN_TARGETS, MOST_NAMED, SquadronOptions, worth
from ..rules.state import Sky
from . import equilibrium

# The model's own figures, which `benchmarks/calibration.py --fit` finds.
UPSETS = 0.13  # how much of the other side's fire each side gains, as aces bring new planes
BLIND = 0.52  # solitaire: the shots that Blue gets, as a share of a player's
PER_POINT, PER_FIGHTER = 0.63, 0.035  # between short waves: log-odds for a lead of one
CALM = 0.004  # and the doubt that is left when no raid pays, in bombers

_FIGHTER, _BOMBER = 0, 1  # places in a force
_NO_LIMIT = 999  # kills
_FEW_PAIRS = 3
_THROUGH = 2 / 3  # the share of bombers that are expected to survive a short wave
_MOST_STATES, _MOST_LATER_STATES = 1000, 100  # for this fight, and for one after it
_NEGLIGIBLE = 1e-4

Force = tuple[int, int]  # fighters, bombers: a plain pair, since the model makes millions


class Wing(NamedTuple):
    """All that the model knows of a side."""

    flying: Force
    kills: int
    score: int
    aims: str  # the targets that its bombers may still attack
    bombs: int | None  # None until the bombing begins
    at_home: Force

    @property
    def bombs_to_drop(self) -> int:
        """How many attacks its bombers would make if the fight ended now."""
        return self.flying[_BOMBER] if self.bombs is None else self.bombs

    @property
    def whole_force(self) -> Force:
        """Its planes in the air and at home."""
        return self.flying[0] + self.at_home[0], self.flying[1] + self.at_home[1]


Wings = tuple[Wing, Wing]
Forces = tuple[Force, Force]


def wings_of(sky: Sky) -> Wings:
    def wing(seat: int) -> Wing:
        side = sky.sides[seat]
        fighters, bombers = side.force()
        flying = (fighters + side.due, bombers) if fighters or bombers else (0, 0)
        bombs = side.bombs if sky.phase == "bomb" else None
        score = campaign.score(sky, seat)
        return Wing(flying, side.kills, score, side.aims, bombs, side.reserve or (0, 0))

    return wing(0), wing(1)


def rounds_left(sky: Sky) -> int:
    """Count the rounds to go, with this one. It is 0 where there is no set finish."""
    last = sky.options.last_round
    return last - sky.round + 1 if last else 0


def chance_of(sky: Sky) -> float:
    """Estimate Red's chance of winning."""
    return estimate(sky.options, wings_of(sky), rounds_left(sky))


@cache
def _cut_results() -> tuple[tuple[bool, bool, float], ...]:
    """List each result of a cut: whether the target falls, whether the shooter does, its chance."""
    odds = CUT.exact()
    return tuple((*fallen, float(odds[name])) for fallen, name in RESULTS.items())


def _shot(cards: int) -> float:
    return float(equilibrium.solve(min(cards, equilibrium.ENOUGH_CARDS)).value)


def _fighters_shot(mine: Force, theirs: Force, size: int) -> float:
    """Give a tailing fighter's chance of a shot, as if every spare fighter could help it."""
    return _shot(2 + 2 * size * max(0, mine[0] - sum(theirs)))


def _loses_the_tail(shot: float) -> float:
    """Give the chance that a pursuer with this chance of a shot is not tailing next round.

    A miss keeps the tail (S12), and after a kill a coin decides the next pair (S2).
    """
    kill = sum(chance for *fallen, chance in _cut_results() if any(fallen))
    return 1 - shot + shot * kill / 2


def _shots(mine: Force, theirs: Force, size: int) -> list[tuple[int, int, float]]:
    """List a side's shots in a round: the kind of shooter, the kind of target, and how many."""
    pounces = min(max(0, mine[0] - theirs[0]), theirs[1])
    by_fighter = _fighters_shot(mine, theirs, size)
    by_enemy = _fighters_shot(theirs, mine, size)
    loses = _loses_the_tail(by_fighter)
    regains = _loses_the_tail(by_enemy)
    chases = min(mine[0], theirs[0]) * regains / (loses + regains)
    free_bombers = mine[1] - min(mine[1], max(0, theirs[0] - mine[0]))
    duels = min(free_bombers, theirs[1] - pounces)
    by_bomber = _shot(3 + 3 * (free_bombers - duels))
    return [
        (_FIGHTER, _FIGHTER, chases * by_fighter),
        (_FIGHTER, _BOMBER, pounces * by_fighter),
        (_BOMBER, _BOMBER, duels * by_bomber / 2),
    ]


def less(force: Force, kind: int, count: int = 1) -> Force:
    """Take some planes of one kind from a force. Kind 0 is a fighter, and 1 a bomber."""
    return (force[0], force[1] - count) if kind else (force[0] - count, force[1])


@lru_cache(maxsize=2**13)
def _losses(forces: Forces, size: int, solitaire: bool) -> tuple[tuple[Forces, float], ...]:
    """List the forces that the next loss can leave, each with its rate in a round."""
    rates: dict[Forces, float] = {}
    # With many pairs, a lead earns a whole round of shots before any upset can undo it.
    upsets = UPSETS / max(1, size * min(forces[0][0], forces[1][0]) / _FEW_PAIRS)
    for seat in (0, 1):
        mine = forces[seat]
        theirs = forces[1 - seat]
        for shooter, target, shots in _shots(mine, theirs, size):
            shots *= BLIND if solitaire and seat else 1
            for downs, backfires, chance in _cut_results():
                for share, lost in ((1 - upsets, (backfires, downs)), (upsets, (downs, backfires))):
                    if shots and any(lost):
                        left = less(mine, shooter, lost[0]), less(theirs, target, lost[1])
                        after = (left[1], left[0]) if seat else left
                        rates[after] = rates.get(after, 0) + shots * chance * share
    return tuple(rates.items())


@lru_cache(maxsize=256)
def _endings(
    start: Forces, size: int, rounds: int, kills_needed: tuple[int, int], solitaire: bool
) -> dict[Forces, float]:
    """Give the chance of each pair of forces at the fight's end, in flights of `size` planes."""
    endings: dict[Forces, float] = {}
    by_size: list[dict[Forces, float]] = [{} for _ in range(sum(start[0] + start[1]))]
    by_size.append({start: 1.0})
    while by_size:
        for forces, chance in by_size.pop().items():
            kills = (sum(start[1 - seat]) - sum(forces[1 - seat]) for seat in (0, 1))
            decided = any(made >= needed for made, needed in zip(kills, kills_needed, strict=True))
            losses = () if decided or chance < _NEGLIGIBLE else _losses(forces, size, solitaire)
            time_up = 1 / rounds if rounds else 0
            total = time_up + sum(rate for _, rate in losses)
            if time_up or not losses:
                endings[forces] = chance * (time_up / total if losses else 1)
            for after, rate in losses:
                later = by_size[sum(after[0] + after[1])]
                later[after] = later.get(after, 0) + chance * rate / total
    return endings


@lru_cache(maxsize=1024)
def _raid(bombs: int, aims: str, penalty: int) -> dict[int, float]:
    """Give the chance of each score from bombers that take the best targets first (S17, S27)."""
    hit = float(BOMBING.exact()[DESTROYED])
    points: dict[int, float] = {}
    for hits in range(bombs + 1):
        gain = worth(aims[:hits])
        if hits < len(aims):
            gain -= penalty
        chance = comb(bombs, hits) * hit**hits * (1 - hit) ** (bombs - hits)
        points[gain] = points.get(gain, 0) + chance
    return points


def _ahead(red: tuple[int, ...], blue: tuple[int, ...]) -> float:
    return 0.5 if red == blue else float(red > blue)


def _raid_pays(bombers: int, penalty: int) -> float:
    """Give the mean score of one more raid, with the best list of targets or with none."""
    aims = (CAMPAIGN_TARGETS[:count] for count in range(MOST_NAMED + 1))
    raids = (_raid(round(_THROUGH * bombers), named, penalty) for named in aims)
    return max(sum(points * chance for points, chance in raid.items()) for raid in raids)


def _between_waves(
    options: SquadronOptions, lead: int, red: Force, blue: Force, most: int
) -> float:
    if not (any(red) and any(blue)):
        return _ahead((lead, any(red)), (0, any(blue)))  # S26
    if options.wave_rounds:
        pays = [_raid_pays(force[1], options.penalty) for force in (red, blue)]
        raiders = sum(force[1] for force, points in zip((red, blue), pays, strict=True) if points)
        edge = PER_POINT * (lead + pays[0] - pays[1]) + PER_FIGHTER * (red[0] - blue[0])
        return (1 + tanh(edge / sqrt(CALM + raiders) / 2)) / 2
    # With no limit on rounds, only the side that clears the sky ever bombs.
    red_wing = Wing(red, kills=0, score=lead, aims="", bombs=None, at_home=(0, 0))
    blue_wing = red_wing._replace(flying=blue, score=0)
    return estimate(options, (red_wing, blue_wing), 0, most)


def _after_fight(options: SquadronOptions, red: Wing, blue: Wing, most: int) -> float:
    """Estimate Red's chance once the fight is over, and only the bombing is left."""
    at_war = options.mode == "campaign"
    penalty = options.penalty if at_war else 0
    red_raid = _raid(red.bombs_to_drop, red.aims, penalty)
    blue_raid = _raid(blue.bombs_to_drop, blue.aims, penalty)
    chance = 0.0
    for gain, gain_chance in red_raid.items():
        for loss, loss_chance in blue_raid.items():
            lead = red.score + gain - blue.score - loss
            if at_war:
                then = _between_waves(options, lead, red.whole_force, blue.whole_force, most)
            else:  # S13: a tie on points goes to the last side flying, and then to more kills.
                then = _ahead((lead, any(red.flying), red.kills), (0, any(blue.flying), blue.kills))
            chance += gain_chance * loss_chance * then
    return min(chance, 1.0)  # A sum of floats can just pass it.


def _in_flights(force: Force, size: int) -> Force:
    return ceil(force[0] / size), ceil(force[1] / size)


@lru_cache(maxsize=1024)
def estimate(
    options: SquadronOptions, wings: Wings, rounds: int, most: int = _MOST_STATES
) -> float:
    """Estimate Red's chance, with that many rounds of the fight to go.

    A fight with more than `most` states is followed in flights of several planes.
    """
    red, blue = wings
    if red.bombs is not None or not (any(red.flying) and any(blue.flying)):
        return _after_fight(options, red, blue, most)
    size = 1
    while prod(n + 1 for wing in wings for n in _in_flights(wing.flying, size)) > most:
        size += 1
    start = _in_flights(red.flying, size), _in_flights(blue.flying, size)
    limit = options.kills if options.kills and options.mode != "campaign" else _NO_LIMIT
    needed = _in_flights((limit - red.kills, limit - blue.kills), size)
    chance = total = 0.0
    endings = _endings(start, size, rounds, needed, options.mode == "solitaire")
    for flights, share in endings.items():
        if share > _NEGLIGIBLE:
            left = [
                (min(wing.flying[0], size * fighters), min(wing.flying[1], size * bombers))
                for wing, (fighters, bombers) in zip(wings, flights, strict=True)
            ]
            lost = [sum(wing.flying) - sum(left[seat]) for seat, wing in enumerate(wings)]
            red_end, blue_end = (
                wing._replace(flying=left[seat], kills=wing.kills + lost[1 - seat])
                for seat, wing in enumerate(wings)
            )
            chance += share * _after_fight(options, red_end, blue_end, _MOST_LATER_STATES)
            total += share
    return chance / total
