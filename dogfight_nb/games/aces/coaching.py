"""Hints and judgements for ACES."""

from fractions import Fraction

from ...drawing.odds import percent
from ...engine.chance import Seeded
from ...engine.events import NO_LOG
from ...engine.game import Seat
from ..coach import Advice, Judge
from . import experiments, rules
from .game import RULES, sky_from
from .plans import Plan, chance_of, shortlist
from .state import Sky


def _best(plans: list[Plan]) -> Plan:
    return max(plans, key=lambda plan: plan.chance)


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
        f"of winning at about {percent(plan.chance)}, against {percent(flight.chance)} if you fly."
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
        reasons.append(f"your chance of winning is about {percent(plan.chance)}")
    return f"{_order(sky, words)}: {', and '.join(reasons)}."


class AcesCoach(Judge):
    def advise(self, me: Seat) -> Advice:
        sky = sky_from(me.view)
        plans = shortlist(sky)
        plan = _best(plans)
        if plan.steps[0].startswith("shoot"):
            return Advice(plan.steps[0], _why_shoot(sky, plan, plans))
        return Advice(plan.steps[0], _why_fly(sky, plan), then=plan.steps[1:])

    def chance(self, state: Sky) -> float:
        return chance_of(state, 0)

    def chapter(self, state: Sky) -> str | None:
        if state.deploying:
            return None if state.planes else "Deployment"
        return "Turn" if state.step == "choose" else None

    def worth(self, me: Seat, action: str) -> float:
        return _best(shortlist(sky_from(me.view), action)).chance


COACH = AcesCoach()
