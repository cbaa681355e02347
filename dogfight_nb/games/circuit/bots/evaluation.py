"""What each card is worth, from the cards seen so far and a look two rounds ahead.

Sums use `fsum`, which gives the same answer on every version of Python.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import exp, fsum, log
from typing import NamedTuple

from dogfight_nb.games.circuit.rules import card_counting, rules
from dogfight_nb.games.circuit.rules.state import FLYING_CARDS, Pilot, Race, Space
from dogfight_nb.kit import NO_LOG, Card

CAREFUL = 0.5  # how often the other pilot is expected to play their best card
CLOSE_RANGE = 0.56  # the share of hits that do 2 damage
NEXT_ROUND = 0.7  # how far next round's prospects are trusted
USUAL_EDGE = 0.25  # the net damage that the best card of an ordinary hand expects
RED_CARD = 0.3  # the damage that a red card is worth later, and given up by playing it now

# For the coach alone, in points of damage. `benchmarks/calibration.py --fit` finds them.
AIM = 0.14  # for each point that the best card in hand expects this round
AMMUNITION = 0.13  # for each red card still to be played before the reshuffle

Landing = tuple[Space, bool]  # where a plane ends up, and whether it fires
Likely = Mapping[Card, float]


class Prospect(NamedTuple):
    """Estimated chances, for one card."""

    win: float
    hit: float
    be_hit: float
    stall: float


@cache
def race_chance(can_take: int, must_deal: int) -> float:
    """The chance of winning on damage alone, if each hit is as likely to go either way."""
    if can_take <= 0 or must_deal <= 0:
        return float(can_take > 0)
    return fsum(
        share
        * (race_chance(can_take, must_deal - hit) + race_chance(can_take - hit, must_deal))
        / 2
        for hit, share in ((1, 1 - CLOSE_RANGE), (2, CLOSE_RANGE))
    )


def margins(race: Race, seat: int) -> tuple[int, int]:
    """The damage that would lose the game for this seat, and that would win it."""
    limit = race.options.damage_limit
    return limit - race.pilots[seat].damage, limit - race.pilots[1 - seat].damage


@cache
def _landing(track: int, start: Space, card: Card, last: Card | None) -> Landing:
    return rules.flight_path(track, start, card, last)[-1], card.red


@cache
def _damage(track: int, mine: Landing, theirs: Landing) -> tuple[int, int]:
    """Dealt and taken."""
    pilots = Pilot(mine[0]), Pilot(theirs[0])
    for seat, (_, fires) in enumerate((mine, theirs)):
        if fires:
            rules.fire(track, seat, pilots[seat], pilots[1 - seat], NO_LOG)
    return pilots[1].damage, pilots[0].damage


def _shares(weights: Likely) -> dict[Card, float]:
    total = fsum(weights.values())
    return {card: weight / total for card, weight in weights.items()}


class _Spread:
    """Where a plane may land, and the net damage that another can expect against it."""

    def __init__(self, track: int, start: Space, last: Card | None, weights: Likely) -> None:
        self._track = track
        self._net: dict[Landing, float] = {}
        self._landings: dict[Landing, float] = {}
        allowed = {card: weights[card] for card in rules.playable(list(weights), last)}
        for card, share in _shares(allowed).items():
            landing = _landing(track, start, card, last)
            self._landings[landing] = self._landings.get(landing, 0) + share

    def net_damage(self, mine: Landing) -> float:
        if mine not in self._net:
            net = 0.0
            for theirs, share in self._landings.items():
                dealt, taken = _damage(self._track, mine, theirs)
                net += share * (dealt - taken)
            self._net[mine] = net
        return self._net[mine]


@lru_cache(maxsize=1024)
def _any_card(track: int, start: Space, last: Card | None) -> _Spread:
    return _Spread(track, start, last, dict.fromkeys(FLYING_CARDS, 1))


def _per_point(can_take: int, must_deal: int) -> float:
    """What a point of damage is worth to the chance of winning."""
    return (race_chance(can_take, must_deal - 1) - race_chance(can_take - 1, must_deal)) / 2


def _promise(race: Race, seat: int) -> float:
    """The damage that a pilot's cards are good for."""
    me, other, track = race.pilots[seat], race.pilots[1 - seat], race.options.track
    landings = (
        _landing(track, me.space, c, me.last) for c in rules.playable(race.hands[seat], me.last)
    )
    aim = max(map(_any_card(track, other.space, other.last).net_damage, landings))
    return AIM * aim + AMMUNITION * sum(card.red for card in race.hands[seat] + race.piles[seat])


def chance_of(race: Race) -> float:
    """Seat 0's chance at the start of a round, for one who sees both hands."""
    left = margins(race, 0)
    now = race_chance(*left)
    shift = (_promise(race, 0) - _promise(race, 1)) * _per_point(*left)
    return 1 / (1 + exp(log(1 / now - 1) - shift / (now * (1 - now))))  # in log-odds


def _held(race: Race, seat: int) -> dict[Card, float]:
    """The chance that each card is in the other's hand."""
    size = len(race.hands[1 - seat])
    return {card: size * p for card, p in _shares(card_counting.remembered(race, seat)).items()}


def _replies(race: Race, seat: int, held: Likely) -> dict[Card, float]:
    """The chance that the other plays each card: sometimes any, sometimes the best that is held."""
    me, other, track = race.pilots[seat], race.pilots[1 - seat], race.options.track
    allowed = {card: held[card] for card in rules.playable(list(held), other.last)}
    my_spread = _any_card(track, me.space, me.last)
    ranks: dict[float, list[Card]] = {}
    for card in allowed:
        appeal = my_spread.net_damage(_landing(track, other.space, card, other.last))
        ranks.setdefault(appeal, []).append(card)
    careful, none_better = {}, 1.0
    for appeal in sorted(ranks, reverse=True):
        none_as_good = none_better
        for card in ranks[appeal]:
            none_as_good *= max(0.0, 1 - held[card])
        for card, share in _shares({card: held[card] for card in ranks[appeal]}).items():
            careful[card] = share * (none_better - none_as_good)
        none_better = none_as_good
    careful = _shares(careful)
    return {
        card: CAREFUL * careful[card] + (1 - CAREFUL) * share
        for card, share in _shares(allowed).items()
    }


def _stall_chance(race: Race, seat: int, card: Card) -> float:
    """C10: that no higher card is held after the next draw. A reshuffle wipes the history (C9)."""
    if not race.piles[seat] or rules.playable(
        [each for each in race.hands[seat] if each != card], card
    ):
        return 0.0
    draws = dict.fromkeys(race.piles[seat], 1.0)
    if race.kept[seat] is None:
        groups = card_counting.unseen(race, seat)
        draws = {each: 1 - theirs / len(cards) for cards, theirs in groups for each in cards}
    safe = rules.playable(list(draws), card)
    return fsum(share for each, share in _shares(draws).items() if each not in safe)


def prospects(race: Race, seat: int) -> dict[Card, Prospect]:
    """For each playable card. Uses nothing that the seat cannot know."""
    me, other, track = race.pilots[seat], race.pilots[1 - seat], race.options.track
    can_take, must_deal = margins(race, seat)
    held, wiped = _held(race, seat), not race.piles[seat]
    replies = []
    for reply, share in _replies(race, seat, held).items():
        landing = _landing(track, other.space, reply, other.last)
        rest = {card: weight for card, weight in held.items() if card != reply}
        replies.append((share, landing, _Spread(track, landing[0], None if wiped else reply, rest)))

    def prospect(card: Card) -> Prospect:
        mine, last = _landing(track, me.space, card, me.last), None if wiped else card
        kept = rules.playable([each for each in race.hands[seat] if each != card], last)
        onward = [_landing(track, mine[0], each, last) for each in kept]
        stall, spent = _stall_chance(race, seat, card), RED_CARD * card.red
        win = hit = be_hit = 0.0
        for share, theirs, spread in replies:
            dealt, taken = _damage(track, mine, theirs)
            left = can_take - taken, must_deal - dealt
            chance = race_chance(*left)
            if min(left) > 0:
                edge = max(map(spread.net_damage, onward), default=0) - USUAL_EDGE
                chance = (1 - stall) * (chance + (NEXT_ROUND * edge - spent) * _per_point(*left))
            win += share * chance
            hit += share * bool(dealt)
            be_hit += share * bool(taken)
        return Prospect(win, hit, be_hit, stall)

    return {card: prospect(card) for card in rules.playable(race.hands[seat], me.last)}
