"""Hints and judgements for WW2 Dogfight."""

from collections.abc import Sequence
from functools import cache
from math import fsum

from dogfight_nb.drawing.odds import percent
from dogfight_nb.engine.game import Seat
from dogfight_nb.engine.rules import View
from dogfight_nb.games.ww2.rules import experiments, moves, rules
from dogfight_nb.games.ww2.rules.state import Battle
from dogfight_nb.kit.coach import Advice, Judge, Luck, Step, about
from dogfight_nb.probability.cards import Card

from . import evaluation
from .tactics import Strike, airmen_of, best_strikes, chance_after


def _walkover() -> float:
    """W4: the chance that a battle ends in the scramble, and scores double."""
    return float(experiments.SCRAMBLE.exact().probability(0))


@cache
def _between_battles(needed: int, other_needs: int) -> float:
    if needed <= 0 or other_needs <= 0:
        return float(needed <= 0)
    single, double = (
        _between_battles(needed - points, other_needs) / 2
        + _between_battles(needed, other_needs - points) / 2
        for points in (1, 2)
    )
    return single + _walkover() * (double - single)


def _in_battle(needed: int, other_needs: int, wins_battle: float) -> float:
    won, lost = _between_battles(needed - 1, other_needs), _between_battles(needed, other_needs - 1)
    return lost + wins_battle * (won - lost)


def _needs(battle: Battle) -> tuple[int, int]:
    red, black = (battle.options.points - points for points in battle.score)
    return red, black


def _formations(battle: Battle) -> evaluation.Formations:
    red, black = (tuple(tuple(plane.airmen) for plane in planes) for planes in battle.planes)
    return red, black


def _luck_of_the_draw(battle: Battle, deck: Sequence[Card] | None) -> float:
    """What the attacker and its airmen did for Red's chance of the battle. None is a fresh deck."""
    formations, options = _formations(battle), battle.options
    alternate, free_seats = options.attacks == "alternate", options.free_seats
    flying = [plane.card for planes in battle.planes for plane in planes]
    red_share, hands = evaluation.next_draw(formations, flying, deck)
    if alternate:
        red_share = 1 - battle.turn

    def after(seat: int, airmen: Sequence[Card]) -> float:
        prey = (c for c in formations[1 - seat] if rules.can_shoot_down(airmen, c, free_seats))
        left = [evaluation.without(formations, 1 - seat, crew) for crew in prey] or [formations]
        chances = (evaluation.red_wins(each, 1 - seat, alternate, free_seats) for each in left)
        return min(chances) if seat else max(chances)

    return after(battle.turn, battle.drawn) - fsum(
        share * chance * after(seat, airmen)
        for seat, share in enumerate((red_share, 1 - red_share))
        for airmen, chance in hands.items()
    )


def _strike(view: View, action: str) -> Strike:
    target, pilot = moves.TARGET_AND_PILOT[action]
    airmen = sorted(airmen_of(view["attacker"]), key=lambda card: card != pilot)
    strike = next(each for each in best_strikes(view) if each.target == target)
    return strike._replace(airmen=tuple(airmen))


def _order(action: str) -> str:
    target, pilot = moves.TARGET_AND_PILOT[action]
    return f"{target.symbol} with {pilot.symbol} as pilot"


def _attack(view: View) -> Advice:
    strikes = best_strikes(view)
    kills = sorted((s for s in strikes if s.kills), key=lambda s: -chance_after(view, s))
    if not kills:
        action = max(strikes, key=lambda strike: sum(strike.hits)).action
        now = about(chance_after(view, strikes[0]))
        return Advice(
            action,
            f"Attack {_order(action)}, or any plane: these cards cannot score two hits, "
            f"so your chance of winning the battle stays at {now}.",
        )
    best = kills[0]
    duels = zip(best.airmen, best.against, strict=True)
    beats = " and ".join(f"{mine.rank} beats {theirs.rank}" for mine, theirs in duels)
    why = f"Attack {_order(best.action)}: {beats}, so it falls and "
    if (after := chance_after(view, best)) == 1:
        return Advice(best.action, f"{why}you win the battle.")
    why += f"your chance of winning the battle is {about(after)}"
    if len(kills) > 1:
        why += f", against {percent(chance_after(view, kills[1]))} for {kills[1].target.symbol}"
    return Advice(best.action, f"{why}.")


class WW2Coach(Judge):
    chance_is = "the cards turned up"
    opens = "armed"

    def advise(self, me: Seat) -> Advice:
        view = me.view
        if view["attacker"]:
            return _attack(view)
        if view["phase"] == "crews":
            return Advice(
                moves.KEEP,
                "Keep your crews as they sit: an attacker's two cards can come either way round, "
                "so a swap changes a plane's chance of falling by exactly 0.",
            )
        return Advice(
            moves.SCRAMBLE,
            f"Scramble: there is nothing to choose, and {percent(_walkover())} of scrambles end "
            "with one side caught on the ground.",
        )

    def chance(self, state: Battle) -> float:
        if state.phase == "waiting":
            return _between_battles(*_needs(state))
        alternate, free_seats = state.options.attacks == "alternate", state.options.free_seats
        wins_battle = evaluation.red_wins(_formations(state), state.turn, alternate, free_seats)
        return _in_battle(*_needs(state), wins_battle)

    def chapter(self, state: Battle) -> str | None:
        if state.attacker:
            return "Attack"
        return "Scramble" if state.phase == "waiting" and len(state.to_act) == 2 else None

    def worth(self, me: Seat, action: str) -> float:
        view = me.view
        if not view["attacker"]:
            chance = self.chance(me.guess())
            return 1 - chance if me.number else chance
        needed, other_needs = (
            view["options"]["points"] - view["score"][seat] for seat in (me.number, 1 - me.number)
        )
        return _in_battle(needed, other_needs, chance_after(view, _strike(view, action)))

    def luck(self, step: Step) -> Luck:
        before, after, now = step.before, step.after, 0.0
        if after.number > before.number:  # The sides scramble alike, so `before` is the mean.
            now = self.chance(after) - self.chance(before)
        if not after.attacker:
            return Luck(now)
        fresh = any(line.kind == "merged" for line, _ in step.events)
        stake = _in_battle(*_needs(after), 1) - _in_battle(*_needs(after), 0)
        return Luck(now, stake * _luck_of_the_draw(after, None if fresh else before.deck.cards))

    def describe(self, actions: Sequence[str]) -> str:
        (action,) = actions
        return f"an attack on {_order(action)}" if action in moves.TARGET_AND_PILOT else action


COACH = WW2Coach()
