"""Hints and judgements for Dogfight Squadron.

Choosing suits is a guessing game with no one best answer, so a hint is a move that the ace might
make, and a choice costs only what it gives away beyond the worst of those.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from dogfight_nb.kit import NO_LOG, Card, Move, Seat, Seeded, counted, derive_seed
from dogfight_nb.kit.drawing import chance_text
from dogfight_nb.kit.teaching import (
    Advice,
    Judge,
    Luck,
    PlayedMove,
    mean_win_chance,
    roughly,
)

from ..rules import chasing
from ..rules.cutting import BOTH_DOWN, RESULTS, TARGET_DOWN, falls
from ..rules.experiments import BOMBING, CUT, DESTROYED, SHOT
from ..rules.game import RULES
from ..rules.lines import TARGET_NAMES, force_words, symbols, target_words
from ..rules.moves import NOTATION, Bomb, Buy, Cards, Evade, Flip, Follow, Name, Pounce, Send
from ..rules.options import SIDES, Force, worth
from ..rules.state import Plane, Sky
from . import equilibrium, evaluation, swings, tactics

_ACE_SAMPLES = 12
_SWARM = 8  # pursuers, past which no suits escape often enough to be worth working out


def _ace_moves(me: Seat, count: int) -> list[Move]:
    sky = me.guess()
    luck = Seeded(derive_seed("hint", me.number, me.decisions))
    return [tactics.ace.choose(sky, me.number, luck) for _ in range(count)]


def _for(seat: int, reds_chance: float) -> float:
    return 1 - reds_chance if seat else reds_chance


def _shot_chance(sky: Sky, seat: int, move: Move) -> Fraction | None:
    """That the chase ends in a shot, if hidden suits are random. None for a plane in no chase."""
    stake = RULES.stake(sky, seat, move)
    if stake is None:
        return None
    return Fraction(1) if stake.name == CUT.name else stake.exact().probability(SHOT)


def _pursuers(sky: Sky, seat: int, move: Move) -> tuple[int, list[Plane]]:
    """The pursuing seat and its planes, in the chase that a move is about."""
    if sky.chase:
        return 1 - sky.chase.seat, chasing.pursuers(sky, sky.chase)
    assert isinstance(move, Cards | Evade)
    plane = sky.plane(seat, move.plane)
    return 1 - seat if plane.role == "tailed" else seat, chasing.pursuers_around(sky, seat, plane)


def _in_chase(me: Seat, move: Move) -> float:
    sky = me.guess()
    seat = me.number
    now = _for(seat, evaluation.chance_of(sky))
    (hunter, team) = _pursuers(sky, seat, move)
    if not team or (hunter != seat and len(team) > _SWARM):
        return now
    if hunter == seat and sum(not plane.cards for plane in team) > 1:
        return now  # The planes still to be given cards can make up for any choice.
    calm = swings.after_round(sky.options, evaluation.wings_of(sky), evaluation.rounds_left(sky))
    shot = swings.shot(sky, hunter, team[0], sky.plane(1 - hunter, team[0].foe))
    swing = _for(seat, mean_win_chance(swings.by_result(shot))) - _for(seat, calm)

    def gain(choice: Move) -> float:
        return swing * float(_shot_chance(sky, seat, choice) or 0)

    return now + min(map(gain, {move, *_ace_moves(me, _ACE_SAMPLES)}))


def _after_plan(sky: Sky, seat: int, move: Move) -> float:
    """A purchase or a wave, against the one that the ace would make in the other seat."""
    sky = sky.copy()
    luck = Seeded(0)
    other = sky.sides[1 - seat]
    phase = sky.phase
    sky.to_act = (0, 1)
    other.sent = None
    other.named = None
    RULES.apply(sky, seat, move, luck, NO_LOG)
    while sky.phase == phase:
        mover = sky.to_act[0]
        RULES.apply(sky, mover, tactics.ace.choose(sky, mover, luck), luck, NO_LOG)
    return _for(seat, evaluation.chance_of(sky))


def _words(move: Move) -> str:
    match move:
        case Cards(plane, suits):
            return f"give plane {plane} {symbols(suits)}"
        case Evade(plane):
            return f"resolve plane {plane} first"
        case Flip(suit):
            return f"flip {symbols(suit)}"
        case Follow(plane, suit):
            return f"answer with plane {plane}'s {symbols(suit)}"
        case Pounce(0):
            return "leave the bombers alone"
        case Pounce(fighters):
            return f"pounce with {counted(fighters, 'fighter')}"
        case Bomb(target):
            return f"bomb a {TARGET_NAMES[target]}"
        case Name(targets):
            return f"name {target_words(targets)}"
        case Buy(fighters, bombers) | Send(fighters, bombers):
            return f"{move.verb} {force_words(Force(fighters, bombers))}"
    return "break off"


def _aces_words(shooter: int, cut: swings.Cut) -> str:
    if all(cut.aces):
        return "each side cuts an ace, which brings it a new fighter"
    if not any(cut.aces):
        return "no ace is cut, so no new fighter comes"
    lucky = shooter if cut.aces[0] else 1 - shooter
    return f"{SIDES[lucky]} cuts an ace, which brings a new fighter"


def _cut_words(cards: tuple[Card, Card]) -> str:
    return " against ".join(card.symbol for card in cards)


def _why_chase(sky: Sky, seat: int, move: Move) -> str:
    hunter, team = _pursuers(sky, seat, move)
    if hunter != seat and len(team) > _SWARM:
        return f"with {len(team)} enemy planes able to match, no choice is much safer than another"
    shot = _shot_chance(sky, seat, move)
    if shot is None:
        return "this plane is in no chase this round, so its chance of a shot is 0 with any suits"
    if hunter == seat and sky.chase:
        if shot == 1:
            odds = CUT.exact().probability(lambda result: result in (TARGET_DOWN, BOTH_DOWN))
            return f"that is the second match, and the target falls with chance {chance_text(odds)}"
        if shot == 0:
            return "none of your cards can still earn a shot, so its chance is 0 whatever you do"
        return (
            f"it matches, and you get a shot with chance {chance_text(shot)} "
            "if the next flip is random"
        )
    fate = "you get a shot" if hunter == seat else "your plane is shot at"
    why = f"{fate} with chance {chance_text(shot)} if the hidden suits are random"
    if sky.phase != "cards" or sky.automatic(1 - seat):
        return why
    if sky.options.card_order == "fixed":
        return f"{why}, and changing suits at random keeps you hard to guess"
    value = equilibrium.solve(sum(plane.hand_size for plane in team)).value
    return f"{why}, but habits get guessed: varying your cards gives {value} against a clever foe"


def _why(sky: Sky, seat: int, move: Move) -> str:
    match move:
        case Bomb(target):
            hit, points = (
                chance_text(BOMBING.exact()[DESTROYED]),
                counted(worth(target), "point"),
            )
            return f"every target falls with chance {hit}, and none is worth more than its {points}"
        case Pounce(fighters):
            free = counted(len(sky.sides[seat].free(bombers=False)) - fighters, "fighter")
            return f"that leaves {free} free to lend cards, the split that expects the most shots"
        case Buy() | Send() | Name():
            chance = roughly(_after_plan(sky, seat, move))
            return f"against a well-planned enemy, that leaves your chance of winning at {chance}"
    return _why_chase(sky, seat, move)


class SquadronCoach(Judge):
    about_luck = "Luck is the cuts for shots and bombs."
    guesses = "suits"

    def advise(self, me: Seat) -> Advice:
        (move,) = _ace_moves(me, 1)
        order = _words(move)
        why = f"{order[0].upper()}{order[1:]}: {_why(me.guess(), me.number, move)}."
        return Advice(move, why)

    def instead(self, me: Seat, played: Sequence[str], best: Sequence[str]) -> str:
        turn = NOTATION.read(" ".join(best))
        order = " and ".join(map(_words, turn))
        is_plan = isinstance(turn[0], Buy | Send | Name)
        why = "" if is_plan else f": {_why(me.guess(), me.number, turn[0])}"
        return f"{order[0].upper()}{order[1:]}{why}."

    def win_chance(self, state: Sky) -> float:
        return evaluation.chance_of(state)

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
        sky = me.guess()
        seat = me.number
        (move,) = NOTATION.read(action)
        match move:
            case Bomb(target):
                return _for(
                    seat, mean_win_chance(swings.bomb(sky, evaluation.wings_of(sky), seat, target))
                )
            case Pounce() | Evade():
                return _for(seat, evaluation.chance_of(sky))  # Too fine for the model to judge.
            case Buy() | Send() | Name():
                return _after_plan(sky, seat, move)
        return _in_chase(me, move)

    def luck(self, played: PlayedMove) -> Iterator[Luck]:
        """The estimate ignores who tails whom, so a coin changes nothing."""
        sky = played.before
        wings = evaluation.wings_of(sky)
        for line, facts in played.events:
            if line.kind == "cut":  # One at most, and before any bomb.
                seat = facts["seat"]
                cut = swings.cut_of(*facts["cards"])
                shooter = sky.plane(seat, facts["plane"])
                target = sky.plane(1 - seat, facts["foe"])
                chances = swings.shot(sky, seat, shooter, target)
                what = f"{SIDES[seat]} {shooter.number}'s shot, {_cut_words(facts['cards'])}"
                shot = Luck.among(what, RESULTS[falls(*facts["cards"])], swings.by_result(chances))
                yield shot
                yield Luck(_aces_words(seat, cut), chances[cut], shot.got)
                wings = swings.after_cut(wings, seat, (shooter.bomber, target.bomber), cut)
            elif line.kind == "bombed":
                seat = facts["seat"]
                aim = facts["target"]
                hit = facts["hit"]
                ways = swings.bomb(sky, wings, seat, aim)
                what = f"{SIDES[seat]}'s bomb, {_cut_words(facts['cards'])}"
                yield Luck.among(what, ways[not hit].words, ways)
                wings = swings.after_bomb(wings, seat, aim, hit)

    def describe(self, actions: Sequence[str]) -> str:
        return f"“{', '.join(map(_words, NOTATION.read(' '.join(actions))))}”"


COACH = SquadronCoach()
