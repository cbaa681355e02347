"""Hints and judgements for ACES."""

from collections.abc import Sequence
from fractions import Fraction
from math import fsum
from statistics import fmean

from dogfight_nb.drawing.odds import percent
from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.engine.game import Seat
from dogfight_nb.games.aces.rules import experiments, rules
from dogfight_nb.games.aces.rules.game import RULES, sky_from
from dogfight_nb.games.aces.rules.state import Sky
from dogfight_nb.kit.coach import Advice, Judge, Luck, Step, about, result_of
from dogfight_nb.probability.chance import Recorded, Seeded

from .candidates import DEPTH, Plan, shortlist
from .evaluation import by_roll, in_range, lines_of, standoff_of

# The search gives either side the next kill equally often, but the one with more planes gets more
# shots. So the odds are raised to this power, which `benchmarks/calibration.py --fit` finds.
LEAD = 1.08
# The best of many plans looks better than it is, and the estimate already allows for some careless
# turns. So only part of a gap between two plans is charged. This share is fitted in the same way.
LASTING = 0.73


def _scaled(chance: float) -> float:
    wins, loses = (max(0.0, each) ** LEAD for each in (chance, 1 - chance))
    return float(wins / (wins + loses))


def _by_distance(sky: Sky) -> dict[int, float]:
    """Red's chance after each roll that could open this turn.

    A search flatters whoever moves last in it, so this is the mean of two, a turn apart in depth.
    """
    mover, now = sky.to_act[0], standoff_of(sky, lines_of(sky), sky.quiet)
    searches = [by_roll(now, mover, depth) for depth in (DEPTH - 1, DEPTH)]
    chances = {}
    for distance in experiments.ROLL.exact():
        chance = fmean(
            next(worth for above, worth in bands if above < in_range(distance))
            for bands in searches
        )
        chances[distance] = _scaled(1 - chance if mover else chance)
    return chances


def _best(plans: list[Plan]) -> Plan:
    return max(plans, key=lambda plan: plan.chance)


def _about(plan: Plan) -> str:
    return about(_scaled(plan.chance))


def _risk(sky: Sky, seat: int) -> Fraction:
    """The chance that the side's most exposed plane is shot down next turn."""
    dangers = (experiments.danger(sky, square).exact() for square in sky.squares_of(seat))
    return max((danger.probability("shot down") for danger in dangers), default=Fraction(0))


def _why_shoot(sky: Sky, plan: Plan, plans: list[Plan]) -> str:
    square = plan.steps[0].split()[1]
    sighted = rules.in_sights(sky, square)
    assert sighted
    hit = experiments.hit_with(sky.options.hit_on).exact().probability("shot down")
    flight = _best([each for each in plans if each.steps[0].startswith("move")])
    return (
        f"Shoot at {sighted[0]} from {square}: it falls with chance {hit}, which puts your chance "
        f"of winning at {_about(plan)}, against {percent(_scaled(flight.chance))} if you fly."
    )


def _order(sky: Sky, words: dict[str, str]) -> str:
    start, facing = words.get("move", sky.active), words["face"]
    if "place" in words:
        return f"Place a plane on {words['place']}, facing {facing}"
    if "to" not in words:
        return f"Face {facing}"
    if words["to"] == start:
        return f"Keep the plane on {start} and face {facing}"
    return f"Fly from {start} to {words['to']} and face {facing}"


def _why_fly(sky: Sky, plan: Plan) -> str:
    seat, after = sky.to_act[0], sky.copy()
    for step in plan.steps:
        RULES.apply(after, seat, step, Seeded(0), NO_LOG)
    words = {step.split()[0]: step.split()[1] for step in plan.steps}
    was, risk = _risk(sky, seat), _risk(after, seat)
    change = f"falls from {was} to" if risk < was else "is"
    reasons = [f"the risk of losing a plane next turn {change} {risk}"]
    if sighted := rules.in_sights(after, words.get("to") or words.get("place") or sky.active or ""):
        shot = experiments.shot_at(sighted[1], sky.options.hit_on).exact().probability("shot down")
        reasons.append(f"{sighted[0]} falls with chance {shot} if it stays in your sights")
    else:
        reasons.append(f"your chance of winning is {_about(plan)}")
    return f"{_order(sky, words)}: {', and '.join(reasons)}."


class AcesCoach(Judge):
    opens = "rolled"
    lasting = LASTING

    def advise(self, me: Seat) -> Advice:
        sky = sky_from(me.view)
        plans = shortlist(sky)
        plan = _best(plans)
        if plan.steps[0].startswith("shoot"):
            return Advice(plan.steps[0], _why_shoot(sky, plan, plans))
        return Advice(plan.steps[0], _why_fly(sky, plan), then=plan.steps[1:])

    def chance(self, state: Sky) -> float:
        """As it stood before this turn's dice were rolled."""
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
        return _scaled(_best(shortlist(sky_from(me.view), action)).chance)

    def instead(self, me: Seat, action: str, advice: Advice) -> str:
        if "chance of winning" not in advice.why:
            return advice.why
        return f"{advice.why} Such a lead tends to fade, so {percent(LASTING)} of it is charged."

    def describe(self, actions: Sequence[str]) -> str:
        words = dict(action.split() for action in actions)
        if "shoot" in words:
            return f"a shot from {words['shoot']}"
        if "to" in words and words.get("move", words["to"]) != words["to"]:
            return f"{words['move']} to {words['to']}, facing {words['face']}"
        square = words.get("place") or words.get("to")
        return f"a plane on {square}, facing {words['face']}" if square else " ".join(actions)

    def luck(self, step: Step) -> Luck:
        before, after = step.before, step.after
        if not after.outcome and after.step != "choose":
            return Luck()
        chance, now = self.chance(after), 0.0
        if before.deploying:
            now = chance - self._mean(step, [(2, 1), (1, 2)])
        elif step.action.startswith("shoot"):
            now = chance - self._mean(step, [(die,) for die in range(1, 7)])
        return Luck(now, 0.0 if after.outcome else _by_distance(after)[after.distance] - chance)

    def _mean(self, step: Step, rolls: list[tuple[int, ...]]) -> float:
        """Red's chance, over equally likely ways for the step's first dice to fall."""
        skies = [step.before.copy() for _ in rolls]
        for sky, dice in zip(skies, rolls, strict=True):
            RULES.apply(sky, step.seat, step.action, Recorded((*dice, 1, 1)), NO_LOG)
        return fmean(map(self.chance, skies))


COACH = AcesCoach()
