"""Hints and judgements for ACES."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import fsum
from statistics import fmean
from typing import cast

from dogfight_nb.games.aces.rules import experiments, rules
from dogfight_nb.games.aces.rules.experiments import SHOT_DOWN
from dogfight_nb.games.aces.rules.game import RULES
from dogfight_nb.games.aces.rules.moves import NOTATION, AcesMove, Face, FlyTo, Pick, Place, Shoot
from dogfight_nb.games.aces.rules.state import SIDES, Sky
from dogfight_nb.kit import NO_LOG, Recorded, Seat, Seeded
from dogfight_nb.kit.drawing import percent
from dogfight_nb.kit.teaching import (
    Advice,
    Judge,
    Luck,
    PlayedMove,
    Possibility,
    result_of,
    roughly,
)

from .candidates import DEPTH, Candidate, beginning_with, best_of, candidates
from .evaluation import by_roll, in_range, summary_of

# The search gives either side the next kill equally often, but the one with more planes gets more
# shots. So the odds are raised to this power, which `benchmarks/calibration.py --fit` finds.
LEAD = 1.08
# The best of many turns looks better than it is, and the estimate already allows for some careless
# turns. So only part of a gap between two turns is charged. This share is fitted in the same way.
LASTING = 0.73


def _scaled(chance: float) -> float:
    """Turn the search's figure into a chance that comes true as often as it says."""
    wins = max(0.0, chance) ** LEAD
    loses = max(0.0, 1 - chance) ** LEAD
    return float(wins / (wins + loses))


def _by_distance(sky: Sky) -> dict[int, float]:
    """Estimate Red's chance after each roll that could open this turn.

    A search flatters whoever moves last in it, so this is the mean of two, a turn apart in depth.
    """
    mover = sky.to_act[0]
    now = summary_of(sky, sky.quiet)
    searches = [by_roll(now, mover, depth) for depth in (DEPTH - 1, DEPTH)]
    chances = {}
    for distance in experiments.ROLL.exact():
        chance = fmean(
            next(band.chance for band in bands if band.above < in_range(distance))
            for bands in searches
        )
        chances[distance] = _scaled(1 - chance if mover else chance)
    return chances


def _risk(sky: Sky, seat: int) -> Fraction:
    """Give the chance that the side's most exposed plane is shot down next turn."""
    risks = (experiments.risk(sky, square) for square in sky.squares_of(seat))
    return max(risks, default=Fraction(0))


def _shot_words(sky: Sky, square: str) -> str:
    sighted = rules.in_sights(sky, square)
    assert sighted
    hit = experiments.hit_with(sky.options.hit_on).exact()[SHOT_DOWN]
    return f"Shoot at {sighted.square} from {square}: it falls with chance {hit}"


def _why_shoot(sky: Sky, square: str, turn: Candidate, turns: list[Candidate]) -> str:
    best = _scaled(turn.chance)
    flight = best_of(other for other in turns if isinstance(other.steps[0], Pick))
    gap = best - _scaled(flight.chance)
    return (
        f"{_shot_words(sky, square)}, which puts your chance of winning at {roughly(best)}, "
        f"against {percent(best - LASTING * gap)} if you fly."
    )


def _read(*actions: str) -> Sequence[AcesMove]:
    return cast(Sequence[AcesMove], NOTATION.read(" ".join(actions)))


def _order(sky: Sky, steps: Sequence[AcesMove]) -> str:
    """Put what is left of a turn into words, as an order."""
    start = steps[0].square if isinstance(steps[0], Pick) else sky.active
    match steps:
        case [Place(square), Face(facing)]:
            return f"Place a plane on {square}, facing {facing}"
        case [*_, FlyTo(end), Face(facing)] if end == start:
            return f"Keep the plane on {start} and face {facing}"
        case [*_, FlyTo(end), Face(facing)]:
            return f"Fly from {start} to {end} and face {facing}"
    return f"Face {cast(Face, steps[-1]).facing} on {start}"


def _why_fly(sky: Sky, steps: Sequence[AcesMove], otherwise: str = "") -> str:
    """Give a flight's risk and its shot. `otherwise` is a reason for one that aims at nothing."""
    seat = sky.to_act[0]
    after = sky.copy()
    for step in steps:
        square = after.active or ""  # By the last step, this is where the plane has landed.
        RULES.apply(after, seat, step, Seeded(0), NO_LOG)
    was = _risk(sky, seat)
    risk = _risk(after, seat)
    change = f"falls from {was} to" if risk < was else "is"
    reasons = [f"the risk of losing a plane next turn {change} {risk}"]
    if sighted := rules.in_sights(after, square):
        shot = experiments.shot_at(sighted.range, sky.options.hit_on).exact().probability(SHOT_DOWN)
        reasons.append(f"{sighted.square} falls with chance {shot} if it stays in your sights")
    elif otherwise:
        reasons.append(otherwise)
    return f"{_order(sky, steps)}: {', and '.join(reasons)}."


class AcesCoach(Judge):
    """Advises the turn that the ace's search rates best, and judges others by the same search."""

    opens = "rolled"
    lasting = LASTING

    def advise(self, me: Seat) -> Advice:
        sky = me.guess()
        turns = candidates(sky)
        turn = best_of(turns)
        if isinstance(shot := turn.steps[0], Shoot):
            return Advice(shot, _why_shoot(sky, shot.square, turn, turns))
        outlook = f"your chance of winning is {roughly(_scaled(turn.chance))}"
        return Advice(turn.steps[0], _why_fly(sky, turn.steps, outlook), then=turn.steps[1:])

    def instead(self, me: Seat, played: Sequence[str], best: Sequence[str]) -> str:
        sky = me.guess()
        steps = _read(*best)
        if isinstance(steps[0], Shoot):
            return f"{_shot_words(sky, steps[0].square)}."
        return _why_fly(sky, steps)

    def win_chance(self, state: Sky) -> float:
        """Estimate Red's chance as it stood before this turn's dice were rolled."""
        if state.outcome:
            return result_of(state.outcome)
        if state.deploying:
            return 0.5
        chances = _by_distance(state)
        return fsum(chances[roll] * share for roll, share in experiments.ROLL.exact().items())

    def chapter(self, state: Sky) -> str | None:
        if state.deploying:
            return None if state.planes else "Deployment"
        return "Turn" if state.step == "choose" else None

    def worth(self, me: Seat, action: str) -> float:
        sky = me.guess()
        turn = best_of(beginning_with(sky, _read(action)[0]))
        # A flight that the search left off its shortlist may match the best, but not beat it.
        return _scaled(min(turn.chance, best_of(candidates(sky)).chance))

    def describe(self, actions: Sequence[str]) -> str:
        match _read(*actions):
            case [Shoot(square)]:
                return f"a shot from {square}"
            case [Pick(start), FlyTo(end), Face(facing)] if start != end:
                return f"{start} to {end}, facing {facing}"
            case [*_, Place(square) | FlyTo(square), Face(facing)]:
                return f"a plane on {square}, facing {facing}"
        return " ".join(actions)

    def luck(self, played: PlayedMove) -> Iterator[Luck]:
        before, after = played.before, played.after
        (move,) = _read(played.action)
        if not after.outcome and after.step != "choose":
            return

        def way(words: str, chance: Fraction, *dice: int) -> Possibility:
            sky = before.copy()
            # The two ones are the next turn's dice, which `win_chance` leaves out of account.
            RULES.apply(sky, played.seat, move, Recorded((*dice, 1, 1)), NO_LOG)
            return Possibility(words, chance, self.win_chance(sky))

        if before.deploying:
            ways = [way("Red", Fraction(1, 2), 2, 1), way("Blue", Fraction(1, 2), 1, 2)]
            yield Luck.among("the roll for who starts", SIDES[after.to_act[0]], ways)
        elif isinstance(move, Shoot):
            hit = experiments.hit_with(before.options.hit_on).exact()[SHOT_DOWN]
            ways = [way("a hit", hit, 6), way("a miss", 1 - hit, 1)]
            has_missed = any(line.kind == "missed" for line, _ in played.events)
            came_up = "a miss" if has_missed else "a hit"
            yield Luck.among(f"{SIDES[played.seat]}'s shot", came_up, ways)
        if not after.outcome:
            roll = f"{SIDES[after.to_act[0]]} rolls distance {after.distance}"
            now = self.win_chance(after)
            yield Luck(roll, _by_distance(after)[after.distance], now, opens_next=True)


COACH = AcesCoach()
