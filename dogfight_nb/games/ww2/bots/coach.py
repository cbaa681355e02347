"""Hints and judgements for WW2 Dogfight."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import fsum

from dogfight_nb.games.ww2.rules import experiments, moves, rules
from dogfight_nb.games.ww2.rules.moves import Attack
from dogfight_nb.games.ww2.rules.state import SIDES, Battle
from dogfight_nb.games.ww2.rules.strikes import Strike, best_strikes, strike
from dogfight_nb.kit import Card, Seat
from dogfight_nb.kit.drawing import percent
from dogfight_nb.kit.teaching import Advice, Judge, Luck, PlayedMove, roughly

from . import evaluation
from .evaluation import chance_after, formations_of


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
    won = _between_battles(needed - 1, other_needs)
    lost = _between_battles(needed, other_needs - 1)
    return lost + wins_battle * (won - lost)


def _needs(battle: Battle) -> tuple[int, int]:
    red, black = (battle.options.points - points for points in battle.score)
    return red, black


def _scramble_words(battle: Battle) -> str:
    """Tell a scramble by its crews, since one good crew can outweigh three planes."""
    if not all(battle.planes):
        return "the scramble"
    crews = [
        ", ".join("".join(card.symbol for card in plane.airmen) for plane in planes)
        for planes in battle.planes
    ]
    return f"{SIDES[0]} is dealt {crews[0]}, and {SIDES[1]} is dealt {crews[1]}"


def _luck_of_the_draw(battle: Battle, deck: Sequence[Card] | None) -> Luck:
    """What the attacker and its airmen did for Red's chance. None is a fresh deck."""
    formations = formations_of(battle)
    options = battle.options
    flying = battle.flying(0) + battle.flying(1)
    free_seats = options.free_seats
    red_share, hands = evaluation.next_draw(formations, flying, deck)
    if options.attacks == "alternate":
        red_share = 1 - battle.turn

    def after(seat: int, airmen: Sequence[Card]) -> float:
        prey = (c for c in formations[1 - seat] if rules.can_shoot_down(airmen, c, free_seats))
        left = [evaluation.without(formations, 1 - seat, crew) for crew in prey] or [formations]
        chances = (evaluation.red_wins(formations, options)[1 - seat] for formations in left)
        return min(chances) if seat else max(chances)

    mean = fsum(
        share * chance * after(seat, airmen)
        for seat, share in enumerate((red_share, 1 - red_share))
        for airmen, chance in hands.items()
    )
    drawn = " and ".join(card.symbol for card in battle.drawn)
    got, mean = (_in_battle(*_needs(battle), p) for p in (after(battle.turn, battle.drawn), mean))
    return Luck(f"{SIDES[battle.turn]} gets to attack, with {drawn}", got, mean, opens_next=True)


def _order(move: Attack) -> str:
    return f"{move.target.symbol} with {move.pilot.symbol} as pilot"


def _why_it_falls(kill: Strike) -> str:
    duels = zip(kill.airmen, kill.against, strict=True)
    beats = " and ".join(f"{mine.rank} beats {theirs.rank}" for mine, theirs in duels)
    return f"Attack {_order(kill.move)}: {beats}, so it falls"


def _attack(battle: Battle) -> tuple[Attack, str]:
    strikes = best_strikes(battle)
    kills = sorted((s for s in strikes if s.kills), key=lambda s: -chance_after(battle, s))
    if not kills:
        move = max(strikes, key=lambda option: sum(option.hits)).move
        return move, (
            f"Attack {_order(move)}, or any plane: these cards cannot score two hits, so your "
            f"chance of winning the battle stays at {roughly(chance_after(battle, strikes[0]))}."
        )
    best = kills[0]
    why = f"{_why_it_falls(best)} and "
    if (after := chance_after(battle, best)) == 1:
        return best.move, f"{why}you win the battle."
    why += f"your chance of winning the battle is {roughly(after)}"
    if len(kills) > 1:
        why += f", against {percent(chance_after(battle, kills[1]))} for {kills[1].target.symbol}"
    return best.move, f"{why}."


class WW2Coach(Judge):
    about_luck = "Luck is the cards turned up."
    opens = "armed"

    def advise(self, me: Seat) -> Advice:
        battle = me.guess()
        if battle.attacker:
            return Advice(*_attack(battle))
        if battle.phase == "crews":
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

    def instead(self, me: Seat, played: Sequence[str], best: Sequence[str]) -> str:
        (move,) = moves.NOTATION.read(*best)
        assert isinstance(move, Attack)  # No other choice can cost anything.
        return f"{_why_it_falls(strike(me.guess(), move.target, move.pilot))}."

    def win_chance(self, state: Battle) -> float:
        if state.phase == "waiting":
            return _between_battles(*_needs(state))
        wins_battle = evaluation.red_wins(formations_of(state), state.options)[state.turn]
        return _in_battle(*_needs(state), wins_battle)

    def chapter(self, state: Battle) -> str | None:
        if state.attacker:
            return "Attack"
        return "Scramble" if state.phase == "waiting" and len(state.to_act) == 2 else None

    def worth(self, me: Seat, action: str) -> float:
        battle = me.guess()
        (move,) = moves.NOTATION.read(action)
        if not isinstance(move, Attack):
            return 1 - self.win_chance(battle) if me.number else self.win_chance(battle)
        needs = _needs(battle)
        made = strike(battle, move.target, move.pilot)
        return _in_battle(needs[me.number], needs[1 - me.number], chance_after(battle, made))

    def luck(self, played: PlayedMove) -> Iterator[Luck]:
        before = played.before
        after = played.after
        if after.number > before.number:  # The sides scramble alike, so `before` is the mean.
            yield Luck(_scramble_words(after), self.win_chance(after), self.win_chance(before))
        if after.attacker:
            fresh = any(line.kind == "merged" for line, _ in played.events)
            yield _luck_of_the_draw(after, None if fresh else before.deck.cards)

    def describe(self, actions: Sequence[str]) -> str:
        (move,) = moves.NOTATION.read(*actions)
        return f"an attack on {_order(move)}" if isinstance(move, Attack) else move


COACH = WW2Coach()
