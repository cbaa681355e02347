"""Hints and judgements for Dogfight Squadron.

Choosing suits is a guessing game with no one best answer, so a hint is a move that the ace might
make, and a choice costs only what it gives away beyond the worst of those.
"""

from collections.abc import Sequence
from fractions import Fraction

from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.odds import exactly
from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.engine.game import Seat
from dogfight_nb.kit.coach import Advice, Judge, Luck, Step, about
from dogfight_nb.probability.chance import Seeded, derive_seed

from ..rules import chasing, notation
from ..rules.experiments import BOMBING, CUT, SHOT
from ..rules.game import RULES
from ..rules.lines import TARGET_NAMES, force_words, symbols, target_words
from ..rules.options import worth
from ..rules.state import Plane, Sky
from . import equilibrium as matching
from . import evaluation as outlook
from . import luck as swings
from . import tactics

_ACE_SAMPLES = 12
_SWARM = 8  # pursuers, past which no suits escape often enough to be worth working out
_CHASE_VERBS = ("cards", "evade", "flip", "follow", "break")


def _known(me: Seat) -> Sky:
    sky: Sky = me.guess()
    return sky


def _ace_moves(me: Seat, count: int) -> list[str]:
    sky, luck = _known(me), Seeded(derive_seed("hint", me.number, me.decisions))
    return [tactics.ace.choose(sky, me.number, luck) for _ in range(count)]


def _for(seat: int, reds_chance: float) -> float:
    return 1 - reds_chance if seat else reds_chance


def _shot_chance(sky: Sky, seat: int, action: str) -> Fraction | None:
    """That the chase ends in a shot, if hidden suits are random. None for a plane in no chase."""
    stake = RULES.stake(sky, seat, action)
    if stake is None:
        return None
    return Fraction(1) if stake is CUT else stake.exact().probability(SHOT)


def _pair(sky: Sky, seat: int, action: str) -> tuple[int, Plane, Plane] | None:
    """The chase that a move is about: the pursuer's seat, the pursuer and the tailed plane."""
    if chase := sky.chase:
        hunter = 1 - chase.seat
        return hunter, sky.plane(hunter, chase.pursuer), sky.plane(chase.seat, chase.tailed)
    verb, value = notation.parse(action)
    plane = sky.plane(seat, value if verb == "evade" else value[0])
    if plane.role == "tailed":
        return 1 - seat, sky.plane(1 - seat, plane.foe), plane
    chasers = [plane] if plane.foe else [p for p in sky.sides[seat].planes if p.role == "tailing"]
    return (seat, chasers[0], sky.plane(1 - seat, chasers[0].foe)) if chasers else None


def _team(sky: Sky, hunter: int, shooter: Plane, target: Plane) -> list[Plane]:
    return [shooter, *chasing.helpers(sky.sides[hunter], target)]


def _in_chase(me: Seat, action: str) -> float:
    sky, seat = _known(me), me.number
    now, pair = _for(seat, outlook.chance_of(sky)), _pair(sky, seat, action)
    if not pair:
        return now
    if pair[0] == seat and sum(not plane.cards for plane in _team(sky, *pair)) > 1:
        return now  # The planes still to be given cards can make up for any choice.
    if pair[0] != seat and len(_team(sky, *pair)) > _SWARM:
        return now
    calm = swings.after_round(sky.options, outlook.wings_of(sky), outlook.rounds_left(sky))
    swing = _for(seat, swings.mean(swings.shot(sky, *pair))) - _for(seat, calm)

    def gain(move: str) -> float:
        return swing * float(_shot_chance(sky, seat, move) or 0)

    return now + min(map(gain, {action, *_ace_moves(me, _ACE_SAMPLES)}))


def _after_plan(sky: Sky, seat: int, action: str) -> float:
    """A purchase or a wave, against the one that the ace would make in the other seat."""
    sky, luck = sky.copy(), Seeded(0)
    other, phase = sky.sides[1 - seat], sky.phase
    sky.to_act, other.sent, other.named = (0, 1), None, None
    RULES.apply(sky, seat, action, luck, NO_LOG)
    while sky.phase == phase:
        mover = sky.to_act[0]
        RULES.apply(sky, mover, tactics.ace.choose(sky, mover, luck), luck, NO_LOG)
    return _for(seat, outlook.chance_of(sky))


def _words(action: str) -> str:
    match notation.parse(action):
        case "cards", (plane, suits):
            return f"give plane {plane} {symbols(suits)}"
        case "evade", plane:
            return f"resolve plane {plane} first"
        case "flip", suit:
            return f"flip {symbols(suit)}"
        case "follow", (plane, suit):
            return f"answer with plane {plane}'s {symbols(suit)}"
        case "pounce", 0:
            return "leave the bombers alone"
        case "pounce", count:
            return f"pounce with {counted(count, 'fighter')}"
        case "bomb", target:
            return f"bomb a {TARGET_NAMES[target]}"
        case "name", targets:
            return f"name {target_words(targets)}"
        case "buy" | "send" as verb, force:
            return f"{verb} {force_words(force)}"
    return "break off"


def _why_chase(sky: Sky, seat: int, action: str) -> str:
    pair = _pair(sky, seat, action)
    if pair and pair[0] != seat and (pursuers := len(_team(sky, *pair))) > _SWARM:
        return f"with {pursuers} enemy planes able to match, no choice is much safer than another"
    shot = _shot_chance(sky, seat, action)
    if not pair or shot is None:
        return "this plane is in no chase this round, so its chance of a shot is 0 with any suits"
    if pair[0] == seat and sky.chase:
        if shot == 1:
            odds = CUT.exact().probability(lambda result: result in ("target down", "both down"))
            return f"that is the second match, and the target falls with chance {exactly(odds)}"
        if shot == 0:
            return "none of your cards can still earn a shot, so its chance is 0 whatever you do"
        return (
            f"it matches, and you get a shot with chance {exactly(shot)} if the next flip is random"
        )
    fate = "you get a shot" if pair[0] == seat else "your plane is shot at"
    why = f"{fate} with chance {exactly(shot)} if the hidden suits are random"
    if sky.phase != "cards" or sky.automatic(1 - seat):
        return why
    if sky.options.card_order == "fixed":
        return f"{why}, and changing suits at random keeps you hard to guess"
    value = matching.solve(sum(plane.hand_size for plane in _team(sky, *pair))).value
    return f"{why}, but habits get guessed: varying your cards gives {value} against a clever foe"


def _why(sky: Sky, seat: int, action: str) -> str:
    verb, value = notation.parse(action)
    if verb in _CHASE_VERBS:
        return _why_chase(sky, seat, action)
    if verb == "bomb":
        hit = exactly(BOMBING.exact()["destroyed"])
        points = counted(worth(value), "point")
        return f"every target falls with chance {hit}, and none is worth more than its {points}"
    if verb == "pounce":
        free = counted(len(sky.sides[seat].free(False)) - value, "fighter")
        return f"that leaves {free} free to lend cards, the split that expects the most shots"
    chance = about(_after_plan(sky, seat, action))
    return f"against a well-planned enemy, that leaves your chance of winning at {chance}"


class SquadronCoach(Judge):
    chance_is = "the cuts for shots and bombs"
    guesses = "suits"

    def advise(self, me: Seat) -> Advice:
        (action,) = _ace_moves(me, 1)
        order = _words(action)
        why = f"{order[0].upper()}{order[1:]}: {_why(_known(me), me.number, action)}."
        verb, force = notation.parse(action)
        if verb in ("buy", "send"):
            return Advice(action, why, (f"fighters:{force[0]}", f"bombers:{force[1]}"))
        return Advice(action, why)

    def chance(self, state: Sky) -> float:
        return outlook.chance_of(state)

    def chapter(self, state: Sky) -> str | None:
        choosers = [side for seat, side in enumerate(state.sides) if not state.automatic(seat)]
        begun = {
            "buy": any(side.reserve for side in choosers),
            "wave": any(side.sent for side in choosers),
            "cards": any(plane.cards for side in choosers for plane in side.planes),
            "bomb": False,
        }.get(state.phase, True)
        names = {"buy": "Purchase", "wave": "Wave", "cards": "Round", "bomb": "Bomb"}
        return None if begun else names[state.phase]

    def worth(self, me: Seat, action: str) -> float:
        verb, value = notation.parse(action)
        if verb in _CHASE_VERBS:
            return _in_chase(me, action)
        sky = _known(me)
        if verb == "bomb":
            return _for(me.number, swings.bomb(sky, outlook.wings_of(sky), me.number, value)[2])
        if verb == "pounce":
            return _for(me.number, outlook.chance_of(sky))  # Too fine for the model to judge.
        return _after_plan(sky, me.number, action)

    def luck(self, step: Step) -> Luck:
        """The estimate ignores who tails whom, so a coin changes nothing."""
        sky, luck = step.before, 0.0
        wings = outlook.wings_of(sky)
        for line, facts in step.events:
            if line.kind == "cut":  # One at most, and before any bomb.
                seat, cut = facts["seat"], swings.cut_of(*facts["cards"])
                shooter, target = sky.plane(seat, facts["plane"]), sky.plane(1 - seat, facts["foe"])
                chances = swings.shot(sky, seat, shooter, target)
                luck += chances[cut] - swings.mean(chances)
                wings = swings.after_cut(wings, seat, (shooter.bomber, target.bomber), cut)
            elif line.kind == "bombed":
                seat, aim, hit = facts["seat"], facts["target"], facts["hit"]
                *ends, mean = swings.bomb(sky, wings, seat, aim)
                luck += ends[hit] - mean
                wings = swings.after_bomb(wings, seat, aim, hit)
        return Luck(luck)

    def describe(self, actions: Sequence[str]) -> str:
        return f"“{', '.join(map(_words, actions))}”"


COACH = SquadronCoach()
