"""Hints and judgements for WW2 Dogfight."""

from collections.abc import Sequence
from functools import cache

from ...drawing.odds import percent
from ...engine.chance import Seeded
from ...engine.game import Seat
from ...engine.rules import View
from ..coach import Advice, Judge
from . import experiments, notation, outlook
from .state import Battle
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


def _strike(view: View, action: str) -> Strike:
    target, pilot = notation.TARGET_AND_PILOT[action]
    airmen = sorted(airmen_of(view["attacker"]), key=lambda card: card != pilot)
    strike = next(each for each in best_strikes(view) if each.target == target)
    return strike._replace(airmen=tuple(airmen))


def _order(action: str) -> str:
    target, pilot = notation.TARGET_AND_PILOT[action]
    return f"{target.symbol} with {pilot.symbol} as pilot"


def _attack(view: View) -> Advice:
    strikes = best_strikes(view)
    kills = sorted((s for s in strikes if s.kills), key=lambda s: -chance_after(view, s))
    if not kills:
        action = max(strikes, key=lambda strike: sum(strike.hits)).action
        now = percent(chance_after(view, strikes[0]))
        return Advice(
            action,
            f"Attack {_order(action)}, or any plane: these cards cannot score two hits, "
            f"so your chance of winning the battle stays at about {now}.",
        )
    best = kills[0]
    duels = zip(best.airmen, best.against, strict=True)
    beats = " and ".join(f"{mine.rank} beats {theirs.rank}" for mine, theirs in duels)
    why = f"Attack {_order(best.action)}: {beats}, so it falls and "
    if (after := chance_after(view, best)) == 1:
        return Advice(best.action, f"{why}you win the battle.")
    why += f"your chance of winning the battle is about {percent(after)}"
    if len(kills) > 1:
        why += f", against {percent(chance_after(view, kills[1]))} for {kills[1].target.symbol}"
    return Advice(best.action, f"{why}.")


class WW2Coach(Judge):
    luck = "the cards turned up"

    def advise(self, me: Seat) -> Advice:
        view = me.view
        if view["attacker"]:
            return _attack(view)
        if view["phase"] == "crews":
            return Advice(
                notation.KEEP,
                "Keep your crews as they sit: an attacker's two cards can come either way round, "
                "so a swap changes a plane's chance of falling by exactly 0.",
            )
        return Advice(
            notation.SCRAMBLE,
            f"Scramble: there is nothing to choose, and {percent(_walkover())} of scrambles end "
            "with one side caught on the ground.",
        )

    def chance(self, state: Battle) -> float:
        options = state.options
        needed, other_needs = (options.points - points for points in state.score)
        if state.phase == "waiting":
            return _between_battles(needed, other_needs)
        red, black = (tuple(tuple(plane.airmen) for plane in planes) for planes in state.planes)
        alternate = options.attacks == "alternate"
        wins_battle = outlook.red_wins((red, black), state.turn, alternate, options.free_seats)
        return _in_battle(needed, other_needs, wins_battle)

    def chapter(self, state: Battle) -> str | None:
        if state.attacker:
            return "Attack"
        return "Scramble" if state.phase == "waiting" and len(state.to_act) == 2 else None

    def worth(self, me: Seat, action: str) -> float:
        view = me.view
        if not view["attacker"]:
            chance = self.chance(me._guess(Seeded(0)))
            return 1 - chance if me.number else chance
        needed, other_needs = (
            view["options"]["points"] - view["score"][seat] for seat in (me.number, 1 - me.number)
        )
        return _in_battle(needed, other_needs, chance_after(view, _strike(view, action)))

    def describe(self, actions: Sequence[str]) -> str:
        (action,) = actions
        return f"an attack on {_order(action)}" if action in notation.TARGET_AND_PILOT else action


COACH = WW2Coach()
