"""Standard problems, written as teachers write them, each with its answer in closed form."""

import itertools
import math
import statistics
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction as F
from math import comb, factorial, perm
from typing import Any, NamedTuple

import dogfight_nb as df


class Problem(NamedTuple):
    rule: Any
    outcome: Any
    chance: F
    endless: bool


PROBLEMS: dict[str, Problem] = {}
OUT_OF_REACH = []


def answer(outcome, chance, endless=False):
    return lambda rule: PROBLEMS.update({rule.__name__: Problem(rule, outcome, chance, endless)})


def dice_total(total, dice, sides=6):
    terms = range((total - dice) // sides + 1)
    ways = sum((-1) ** k * comb(dice, k) * comb(total - sides * k - 1, dice - 1) for k in terms)
    return F(ways, sides**dice)


def binomial(hits, trials, p):
    return comb(trials, hits) * p**hits * (1 - p) ** (trials - hits)


def hypergeometric(hits, drawn, marked, size):
    return F(comb(marked, hits) * comb(size - marked, drawn - hits), comb(size, drawn))


SIXTH, HALF = F(1, 6), F(1, 2)

# Many independent trials


@answer(420, dice_total(420, 120))
def running_total(chance):
    total = 0
    for _ in range(120):
        total += chance.roll()
    return total


@answer("high", sum(dice_total(total, 40) for total in range(151, 241)))
def high_or_low(chance):
    if sum([chance.roll() for _ in range(40)]) > 150:
        return "high"
    return "low"


@answer(F(7, 2), dice_total(70, 20))
def library_mean(chance):
    return statistics.mean(chance.roll() for _ in range(20))


@answer(3.5, dice_total(175, 50))
def mean_of_a_list(chance):
    rolls = []
    for _ in range(50):
        rolls.append(chance.roll())
    return round(sum(rolls) / len(rolls), 2)


@answer(50, binomial(50, 100, HALF))
def hundred_shots(chance):
    hits = 0
    for _ in range(100):
        if chance.roll() >= 4:
            hits += 1
    return hits


@answer(10, binomial(10, 60, SIXTH))
def ones_for_sixes(chance):
    return sum(1 for _ in range(60) if chance.roll() == 6)


@answer(5, binomial(5, 30, SIXTH))
def counted_sixes(chance):
    return [chance.roll() for _ in range(30)].count(6)


@answer(5, binomial(5, 24, SIXTH))
def filtered_sixes(chance):
    rolls = [chance.roll() for _ in range(24)]
    return len([roll for roll in rolls if roll == 6])


@answer(True, 1 - F(5, 6) ** 20)
def a_six_among_twenty(chance):
    return 6 in [chance.roll() for _ in range(20)]


@answer(0, binomial(30, 60, HALF))
def random_walk(chance):
    return sum(1 if chance.toss() else -1 for _ in range(60))


@answer(250, binomial(250, 500, HALF))
def five_hundred_tosses(chance):
    return sum(chance.toss() for _ in range(500))


@answer(5, binomial(5, 30, SIXTH))
def doubles(chance):
    count = 0
    for _ in range(30):
        red, blue = chance.roll(), chance.roll()
        count += red == blue
    return count


@answer(1, 1 - F(19, 20) ** 15)
def worst_of_fifteen(chance):
    return min([chance.roll(20) for _ in range(15)])


@answer(18, sum(binomial(sixes, 8, SIXTH) for sixes in range(3, 9)))
def best_three_of_eight(chance):
    return sum(sorted(chance.roll() for _ in range(8))[-3:])


@answer(6, sum((-1) ** k * comb(6, k) * F(6 - k, 6) ** 12 for k in range(7)))
def faces_in_twelve(chance):
    return len({chance.roll() for _ in range(12)})


@answer(1, F(2, 2**30))
def longest_run(chance):
    best = run = 0
    last = None
    for _ in range(30):
        side = chance.toss()
        run = run + 1 if side == last else 1
        best, last = max(best, run), side
    return best


@answer(True, (1 - dice_total(70, 20)) / 2)
def ten_against_ten(chance):
    def score():
        return sum(chance.roll() for _ in range(10))

    return score() > score()


@answer(1, F(1, 6**9))
def product_of_nine(chance):
    return math.prod(chance.roll() for _ in range(9))


# Unequal chances


@answer(2, binomial(2, 200, F(1, 100)))
def faulty_bulbs(chance):
    return sum(chance.toss(0.01) for _ in range(200))


@answer(True, sum(binomial(come, 105, F(9, 10)) for come in range(101, 106)))
def overbooked(chance):
    passengers = [chance.toss(0.9) for _ in range(105)]
    return sum(passengers) > 100


@answer(5, binomial(5, 25, F(1, 5)))
def greens(chance):
    spins = [chance.choose(["red", "green", "blue"], [0.1, 0.2, 0.7]) for _ in range(25)]
    return spins.count("green")


@answer(0, binomial(10, 30, F(1, 4)))
def points_for_a_quiz(chance):
    return sum(chance.choose({1: 1, -0.5: 3}) for _ in range(30))


@answer("sun", F(2, 3) + F(1, 3) * F(2, 5) ** 30)
def weather_in_a_month(chance):
    tomorrow = {"sun": {"sun": 0.8, "rain": 0.2}, "rain": {"sun": 0.4, "rain": 0.6}}
    today = "sun"
    for _ in range(30):
        today = chance.choose(tomorrow[today])
    return today


@answer(5, binomial(5, 12, F(7, 24)))
def twelve_shots_from_a_game(chance):
    shot = df.experiment("aces.shot", distance=7).exact()
    return sum(chance.choose(shot) == "shot down" for _ in range(12))


@dataclass
class Team:
    wins: int = 0


@answer(True, sum(binomial(wins, 21, F(3, 5)) for wins in range(11, 22)))
def best_of_twenty_one(chance):
    home, away = Team(), Team()
    while max(home.wins, away.wins) < 11:
        (home if chance.toss(0.6) else away).wins += 1
    return home.wins == 11


# Conditions


@answer(2, F(1, 3))
def at_least_one_girl(chance):
    children = [chance.choose("BG") for _ in range(2)]
    chance.given("G" in children)
    return children.count("G")


@answer(0.7, 1 / sum(binomial(28, 40, F(p, 10)) / binomial(28, 40, F(7, 10)) for p in (3, 5, 7)))
def which_bias(chance):
    bias = chance.choose([0.3, 0.5, 0.7])
    chance.given(sum(chance.toss(bias) for _ in range(40)) == 28)
    return bias


@answer(1, F(2, 3), endless=True)
def six_given_all_even(chance):
    rolls = 1
    while (face := chance.roll()) != 6:
        chance.given(face % 2 == 0)
        rolls += 1
    return rolls


# Without replacement


@answer(True, F(4 * comb(13, 5), comb(52, 5)))
def flush(chance):
    hand = chance.deal(df.deck(), 5, alike=lambda card: card.suit)
    return len({card.suit for card in hand}) == 1


@answer("pair", F(1_098_240, comb(52, 5)))
def poker_hands(chance):
    hand = chance.deal(df.deck(), 5, alike=lambda card: card.rank)
    shape = sorted(Counter(card.rank for card in hand).values())
    return {(1, 1, 1, 2): "pair", (1, 2, 2): "two pairs"}.get(tuple(shape), "other")


@answer((1, 1, 1, 1), F(13**4, comb(52, 4)))
def an_ace_each(chance):
    pile = df.deck()
    hands = [chance.deal(pile, 13, alike=lambda card: card.rank == "A") for _ in range(4)]
    return tuple(sum(card.rank == "A" for card in hand) for hand in hands)


@answer(3, hypergeometric(3, 6, 6, 49))
def lottery(chance):
    mine = {3, 11, 19, 27, 35, 43}
    return len(mine & set(chance.deal(list(range(1, 50)), 6, alike=lambda ball: ball in mine)))


@answer(True, hypergeometric(3, 3, 13, 52))
def three_hearts_without_alike(chance):
    return all(card.suit == "H" for card in chance.deal(df.deck(), 3))


@answer(10, hypergeometric(10, 25, 30, 80))
def one_by_one_from_a_bag(chance):
    bag = ["red"] * 30 + ["blue"] * 50
    return sum(chance.draw(bag) == "red" for _ in range(25))


@answer(1, F(4, 52))
def cards_to_the_first_ace(chance):
    pile = df.deck()
    while chance.draw(pile, alike=lambda card: card.rank == "A").rank != "A":
        pass
    return 52 - len(pile)


@answer(0, sum(F((-1) ** k, factorial(k)) for k in range(9)))
def eight_letters(chance):
    envelopes = chance.shuffle(range(8))
    return sum(envelopes[letter] == letter for letter in range(8))


@answer(True, F(2, 6))
def side_by_side(chance):
    row = chance.shuffle("ABCDEF")
    return abs(row.index("A") - row.index("B")) == 1


@answer(True, F(1, 17))
def top_and_bottom_match(chance):
    pile = chance.shuffle(df.deck())
    return pile[0].rank == pile[-1].rank


@answer(True, hypergeometric(3, 3, 26, 52))
def top_three_are_red(chance):
    return all(card.red for card in chance.shuffle(df.deck())[:3])


# Waiting


@answer(4, F(2, 16), endless=True)
def two_heads_in_a_row(chance):
    tosses = run = 0
    while run < 2:
        tosses += 1
        run = run + 1 if chance.toss() else 0
    return tosses


@answer(10, comb(9, 2) * SIXTH**3 * F(5, 6) ** 7, endless=True)
def third_six(chance):
    rolls = sixes = 0
    while sixes < 3:
        rolls += 1
        if chance.roll() == 6:
            sixes += 1
    return rolls


@answer(2, F(35, 36**2), endless=True)
def until_double_six(chance):
    for tries in itertools.count(1):  # noqa: B007
        if (chance.roll(), chance.roll()) == (6, 6):
            break
    return tries


@answer(2, F(99, 10_000), endless=True)
def one_in_a_hundred(chance):
    tries = 1
    while not chance.toss(0.01):
        tries += 1
    return tries


@answer(3, F(25, 216), endless=True)
def by_recursion(chance):
    def wait():
        return 1 if chance.roll() == 6 else 1 + wait()

    return wait()


@answer(2, F(5, 36), endless=True)
def kept_in_a_list(chance):
    rolls = [chance.roll()]
    while rolls[-1] != 6:
        rolls.append(chance.roll())
    return len(rolls)


@answer(4, F(factorial(4), 4**4), endless=True)
def four_stickers(chance):
    seen, packets = set(), 0
    while len(seen) < 4:
        seen.add(chance.roll(4))
        packets += 1
    return packets


@answer(17, sum(dice_total(total, 17) for total in range(100, 103)))
def rolls_to_a_hundred(chance):
    total = rolls = 0
    while total < 100:
        total += chance.roll()
        rolls += 1
    return rolls


@answer(True, F(244, 495), endless=True)
def match_the_point(chance):
    point = chance.total(2)
    if point in (2, 3, 7, 11, 12):
        return point in (7, 11)
    while True:
        roll = chance.roll() + chance.roll()
        if roll in (7, point):
            return roll == point


@answer(10, F(3, 10), endless=True)
def walk_with_no_loop_named(chance):
    place = 3
    while 0 < place < 10:
        place += chance.choose([-1, 1])
    return place


@answer("HHT", F(1, 4), endless=True)
def penneys_game(chance):
    last = ""
    while last not in ("HHT", "THH"):
        last = last[-2:] + chance.choose("HT")
    return last


# Repeated states, named with `loop`


@answer(True, 1 - F(perm(365, 40), 365**40))
def forty_birthdays(chance):
    at = chance.loop()
    for people in range(40):
        at(people)
        if chance.roll(365) <= people:
            return True
    return False


@answer(8, F(factorial(8), 8**8), endless=True)
def eight_stickers(chance):
    seen, packets, at = 0, 0, chance.loop()
    while seen < 8:
        at(seen, packets)
        packets += 1
        seen += chance.roll(8) > seen
    return packets


@answer(60, (1 - F(51, 49) ** 30) / (1 - F(51, 49) ** 60))
def long_walk(chance):
    place, at = 30, chance.loop()
    while 0 < place < 60:
        at(place)
        place += 1 if chance.toss(0.49) else -1
    return place


# Lists that are read in several ways


@answer(1, F(5 * (2**10 - 2), 6**10))
def range_of_ten(chance):
    rolls = [chance.roll() for _ in range(10)]
    return max(rolls) - min(rolls)


@answer(True, F(1, 6**7))
def all_eight_alike(chance):
    return max(Counter(chance.roll() for _ in range(8)).values()) == 8


@answer(6, dice_total(34, 9) / 6 / dice_total(40, 10))
def first_die_given_the_total(chance):
    rolls = [chance.roll() for _ in range(10)]
    chance.given(sum(rolls) == 40)
    return rolls[0]


@answer(11, F(1, 21))
def polyas_urn(chance):
    urn = ["red", "blue"]
    for _ in range(20):
        urn.append(chance.choose(urn))
    return urn.count("red")


@answer(6, F(factorial(6), 6**6), endless=True)
def six_stickers(chance):
    seen, packets = set(), 0
    while len(seen) < 6:
        seen.add(chance.roll())
        packets += 1
    return packets


@answer(2, hypergeometric(2, 5, 13, 52))
def five_cards_without_alike(chance):
    return sum(card.suit == "H" for card in chance.deal(df.deck(), 5))


@answer(True, 1 - F(perm(365, 23), 365**23))
def birthdays_in_a_set(chance):
    return len({chance.roll(365) for _ in range(23)}) < 23


@answer((20, 0), F(1, 6**20))
def total_and_sixes(chance):
    total = sixes = 0
    for _ in range(20):
        roll = chance.roll()
        total += roll
        if roll == 6:
            sixes += 1
    return total, sixes


@answer(4, F(13 * 48, comb(52, 5)))
def commonest_rank(chance):
    ranks = [card.rank for card in chance.deal(df.deck(), 5)]
    return Counter(ranks).most_common(1)[0][1]


@answer(4, F(13 * 48, comb(52, 5)))
def counted_in_the_hand(chance):
    ranks = [card.rank for card in chance.deal(df.deck(), 5)]
    return max(ranks.count(rank) for rank in ranks)


@dataclass(frozen=True)
class OwnCard:
    rank: int
    suit: str


@answer(True, F(4 * comb(13, 5), comb(52, 5)))
def flush_of_own_cards(chance):
    deck = [OwnCard(rank, suit) for rank in range(13) for suit in "SHDC"]
    return len({card.suit for card in chance.deal(deck, 5)}) == 1


@answer(0, sum(F((-1) ** k, factorial(k)) for k in range(11)))
def ten_hats(chance):
    return sum(hat == owner for owner, hat in enumerate(chance.shuffle(range(10))))


# Too large as they are written


@OUT_OF_REACH.append
def back_to_the_start(chance):
    place = steps = 1
    while place:
        place, steps = place + chance.choose([-1, 1]), steps + 1
    return steps


@OUT_OF_REACH.append
def every_place_of_thirteen(chance):
    row = chance.shuffle(range(13))
    return sum(abs(row[place] - row[place - 1]) for place in range(13))
