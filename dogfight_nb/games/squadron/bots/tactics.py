"""How the computer plays Dogfight Squadron."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from dogfight_nb.kit import Chance, Move, Seat

from ..rules import chasing, pairing
from ..rules.moves import Bomb, Buy, Cards, Evade, Name, Pounce, Send, in_suit_order
from ..rules.options import SquadronOptions
from ..rules.state import Plane, Sky
from . import flying, planning


@dataclass(frozen=True)
class Style:
    """A way to play. `choose` reads nothing that is hidden from the seat."""

    suits: Callable[[Sky, int, Plane, Chance], str]
    pounces: Callable[[Sky, int], int]
    bombers: Callable[[SquadronOptions, Chance], int]  # how many to buy
    raid: int = 4  # bombers in a wave of limited size
    survival: Fraction = Fraction(5, 6)  # its guess at a bomber's chance of getting through

    def choose(self, sky: Sky, seat: int, luck: Chance) -> Move:
        side = sky.sides[seat]
        options = sky.options
        match sky.phase:
            case "cards":
                plane = sky.plane(seat, side.waiting[0])
                suits = self.suits(sky, seat, plane, luck)
                ordered = chasing.in_fixed_order(suits, options.card_order)
                return Cards(plane.number, suits if ordered else in_suit_order(suits))
            case "flip":
                return flying.flip(sky, seat)
            case "follow":
                return flying.follow(sky, seat)
            case "evade":  # Fighters first, so that helpers spend their cards before a bomber.
                return Evade(min(side.waiting, key=lambda n: sky.plane(seat, n).bomber))
            case "pounce":
                return Pounce(self.pounces(sky, seat))
            case "bomb":
                return Bomb(side.aims[0])
            case "buy":
                return Buy(*planning.force_with(self.bombers(options, luck), options))
        if side.sent:
            return Name(planning.best_targets(sky, seat, self.survival))
        return Send(*planning.full_wave(sky, seat, self.raid))

    def __call__(self, me: Seat, luck: Chance) -> str:
        return self.choose(me.guess(luck), me.number, luck)


def _everything(sky: Sky, seat: int) -> int:
    return len(pairing.prey(sky, seat))


def _any_number(options: SquadronOptions, luck: Chance) -> int:
    return luck.choose(range(options.budget // options.bomber_cost + 1))


def _short_waves(options: SquadronOptions) -> bool:
    """Bombers pay only when a wave ends before the fighters have cleared the sky."""
    return bool(options.wave_size and options.wave_rounds)


def _some(options: SquadronOptions, luck: Chance) -> int:
    return options.budget // (2 if _short_waves(options) else 3) // options.bomber_cost


def _as_the_rules_reward(options: SquadronOptions, luck: Chance) -> int:
    return options.budget * 3 // 5 // options.bomber_cost if _short_waves(options) else 0


class _Watchful(Style):
    """Punishes a habit of flying doubles or of avoiding them, except one against one."""

    def __call__(self, me: Seat, luck: Chance) -> str:
        sky = me.guess(luck)
        style = self
        if (
            sky.phase == "cards"
            and sky.options.card_order == "any"
            and sum(len(side.flying()) for side in sky.sides) > 2
            and not sky.automatic(1)
            and (doubles := flying.habit(me.log, 1 - me.number)) is not None
        ):
            style = replace(self, suits=partial(flying.against_habit, doubles))
        return style.choose(sky, me.number, luck)


# Random suits, and a match whenever it holds one.
rookie = Style(flying.any_suits, _everything, _any_number, raid=2, survival=Fraction(1))
# The best reply to random suits. A player who notices its habits can beat it.
veteran = Style(flying.best_against_random, _everything, _some)
# The equilibrium of each chase, which no habit can beat.
ace = _Watchful(flying.unguessable, flying.pounce_with_helpers, _as_the_rules_reward)
