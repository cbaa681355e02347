"""Who is likely to win a battle, in a model where the deck is whole again for every attack."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb

from dogfight_nb.games.ww2.rules import rules
from dogfight_nb.games.ww2.rules.state import AIRMEN, PLANES, SKILL, Battle, WW2Options
from dogfight_nb.games.ww2.rules.strikes import Strike
from dogfight_nb.kit import Card

Crew = tuple[Card, ...]
Formations = tuple[tuple[Crew, ...], tuple[Crew, ...]]

_PICTURES_A_SIDE = 6


def formations_of(battle: Battle) -> Formations:
    red, black = (tuple(tuple(plane.airmen) for plane in planes) for planes in battle.planes)
    return red, black


def chance_after(battle: Battle, strike: Strike) -> float:
    """Estimate the attacker's chance of winning the battle once this strike is made."""
    seat = battle.turn
    left = formations_of(battle)
    if strike.kills:
        left = without(left, 1 - seat, strike.against)
    chance = red_wins(left, battle.options)[1 - seat]
    return 1 - chance if seat else chance


def without(formations: Formations, seat: int, crew: Crew) -> Formations:
    left = tuple(other for other in formations[seat] if other != crew)
    return (formations[0], left) if seat else (left, formations[1])


def _hands(formations: Formations) -> list[tuple[Crew, float]]:
    """List each pair of ranks that an attacker can draw, with its chance."""
    seated = {card for crews in formations for crew in crews for card in crew}
    spare = [card for card in AIRMEN if card not in seated]
    counts = Counter(SKILL[card] for card in spare)
    example = {SKILL[card]: card for card in spare}
    total = len(spare) * (len(spare) - 1)
    hands: list[tuple[Crew, float]] = []
    for first, second in combinations_with_replacement(counts, 2):
        if first == second:
            ways = counts[first] * (counts[first] - 1)
        else:
            ways = 2 * counts[first] * counts[second]
        hands.append(((example[first], example[second]), ways / total))
    return hands


def next_draw(
    formations: Formations, flying: Sequence[Card], deck: Sequence[Card] | None
) -> tuple[float, dict[Crew, float]]:
    """Give the real deck's chance of a red attacker next, and of each pair of ranks for it."""
    in_play = {*flying, *(card for crews in formations for crew in crews for card in crew)}
    spare = [card for card in AIRMEN if card not in in_play]
    if deck is None or PLANES.isdisjoint(deck):
        deck = [*spare, *(PLANES - in_play)]
    pictures = [card for card in deck if card.picture]
    numbers = [card for card in deck if not card.picture]
    # W10: the search for an attacker can leave one number card, or none, before the reshuffle.
    none = 1 / comb(len(deck), len(pictures))
    one = none * len(pictures) if numbers else 0.0
    sources = (numbers, numbers, 1 - one - none), (numbers, spare, one), (spare, spare, none)
    example = {SKILL[card]: card for card in spare}
    hands: dict[Crew, float] = {}
    for firsts, seconds, share in sources:
        pairs = len(firsts) * (len(seconds) - 1)
        if not pairs:
            continue
        first_counts = Counter(SKILL[card] for card in firsts)
        second_counts = Counter(SKILL[card] for card in seconds)
        for first, second in product(first_counts, second_counts):
            left = second_counts[second] - 1 if first == second else second_counts[second]
            hand = example[first], example[second]
            hands[hand] = hands.get(hand, 0) + share * first_counts[first] * left / pairs
    return sum(card.red for card in pictures) / len(pictures), hands


@lru_cache(maxsize=4096)
def red_wins(formations: Formations, options: WW2Options) -> tuple[float, float]:
    """Give Red's chance of winning the battle, if both sides take their best kill from now on.

    It is given for each side attacking next, which matters only where attacks alternate.
    """
    red, black = map(len, formations)
    if not (red and black) or rules.stalemate(formations[0] + formations[1]):
        return (red / (red + black),) * 2  # After a re-deal, only numbers count.
    hands = _hands(formations)
    free_seats = options.free_seats
    kills, worth = [0.0, 0.0], [0.0, 0.0]  # of one attack by each side
    for seat in (0, 1):
        after = {
            crew: red_wins(without(formations, 1 - seat, crew), options)[1 - seat]
            for crew in formations[1 - seat]
        }
        best_first = sorted(after, key=after.__getitem__, reverse=seat == 0)
        for hand, chance in hands:
            for drawn in (hand,) if free_seats else (hand, hand[::-1]):
                prey = (
                    crew for crew in best_first if rules.can_shoot_down(drawn, crew, free_seats)
                )
                if crew := next(prey, None):
                    share = chance if free_seats else chance / 2
                    kills[seat] += share
                    worth[seat] += share * after[crew]
    if options.attacks == "alternate":
        either = kills[0] + kills[1] - kills[0] * kills[1]
        return (
            (worth[0] + (1 - kills[0]) * worth[1]) / either,
            (worth[1] + (1 - kills[1]) * worth[0]) / either,
        )
    # A side's planes in the air are missing from its attackers in the deck.
    reds = _PICTURES_A_SIDE - red
    blacks = _PICTURES_A_SIDE - black
    return ((reds * worth[0] + blacks * worth[1]) / (reds * kills[0] + blacks * kills[1]),) * 2
