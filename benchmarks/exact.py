"""Exact answers against icepool's, in one run, and how soon a huge question is refused.

Usage: python -m benchmarks.exact
"""

from dataclasses import replace
from functools import partial
from statistics import geometric_mean
from time import process_time

import icepool
from icepool import Deck, Die

import dogfight_nb as df
from dogfight_nb.probability import arguments, chance, source
from dogfight_nb.probability.interpreter import bytecode
from tests.probability.peers import QUESTIONS, as_fractions, d
from tests.probability.problems import OUT_OF_REACH, PROBLEMS

ROUNDS = 5
CACHES = (
    source.instructions_at,
    bytecode._cached_program,
    chance._dice_node,
    chance._coin_node,
    arguments._in_whole_numbers,
)


def coin(heads=1, tails=1):
    return Die({1: heads, 0: tails})


def waiting(hit, needed, tries):
    """Count the tries until the last hit that is needed, up to a limit of `tries`."""

    def once_more(so_far, done, result):
        return (so_far, done) if so_far == needed else (so_far + result, done + 1)

    return Die([(0, 0)]).map(once_more, hit, star=True, repeat=tries).marginals[1]


def walk(start, wall, up):
    def step(place):
        return place + 2 * up - 1 if 0 < place < wall else place

    return Die([start]).map(step, repeat="inf")


# Each problem as icepool's manual would write it.
PEERS = {
    "hundred_shots": lambda: 100 @ (d() >= 4),
    "counted_sixes": lambda: 30 @ (d() == 6),
    "five_hundred_tosses": lambda: 500 @ coin(),
    "high_or_low": lambda: (40 @ d()).map(lambda total: "high" if total > 150 else "low"),
    "worst_of_fifteen": lambda: d(20).lowest(15),
    "best_three_of_eight": lambda: d().highest(8, 3),
    "faces_in_twelve": lambda: d().pool(12).unique().size(),
    "faulty_bulbs": lambda: 200 @ coin(1, 99),
    "which_bias": lambda: (
        Die([3, 5, 7])
        .map(lambda p: (40 @ coin(p, 10 - p)).map(lambda heads: (p / 10, heads)))
        .map(lambda p, heads: p if heads == 28 else icepool.Reroll)
    ),
    "flush": lambda: Deck(dict.fromkeys("HDCS", 13)).deal(5).largest_count() == 5,
    "poker_hands": lambda: (
        Deck(range(13), times=4)
        .deal(5)
        .all_counts()
        .map(lambda shape: "pair" if shape == (2, 1, 1, 1) else "other", star=False)
    ),
    "lottery": lambda: Deck({1: 6, 0: 43}).deal(6).sum(),
    "third_six": lambda: waiting(d() == 6, 3, 190),
    "long_walk": lambda: walk(30, 60, coin(49, 51)),
}


def seconds_for(work):
    """Time one answer from cold, when neither library has seen the question or its dice."""
    for cache in CACHES:
        cache.cache_clear()
    start = process_time()
    work()
    return process_time() - start


def table(title, races, target):
    print(f"\n| {title} | dogfight_nb (ms) | icepool (ms) | Ratio |\n|---|---|---|---|")
    ratios = []
    for name, ours, theirs in races:
        rounds = [(seconds_for(ours), seconds_for(theirs)) for _ in range(ROUNDS)]
        mine, peer = map(min, zip(*rounds, strict=True))
        ratios.append(mine / peer)
        print(f"| {name} | {mine * 1e3:.2f} | {peer * 1e3:.2f} | {ratios[-1]:.2f} |")
    print(f"\nGeometric mean of the ratios: {geometric_mean(ratios):.2f} ({target})")


def answered(rule, **params):
    return df.experiment(rule, **params).exact()


def sums():
    def dice(chance, count):
        return sum(chance.roll() for _ in range(count))

    for count in (10, 20, 50, 100, 200):
        ours = partial(answered, dice, count=count)

        def theirs(count=count):
            return count @ d()

        assert ours() == as_fractions(theirs())
        yield count, ours, theirs


def problems():
    for name, peer in PEERS.items():
        problem = PROBLEMS[name]
        assert peer().probability(problem.outcome) == problem.chance, name
        yield name, partial(answered, problem.rule), peer


def games():
    for name, params, peer in QUESTIONS:
        experiment = df.experiment(name, **params)
        assert experiment.exact() == as_fractions(peer())
        asked = " ".join([name, *(f"{key}={value}" for key, value in params.items())])
        # A copy does not remember its answer.
        yield asked, lambda experiment=experiment: replace(experiment).exact(), peer


def timed_answer(rule):
    start = process_time()
    try:
        law = answered(rule)
        problem = PROBLEMS[rule.__name__]
        assert abs(law[problem.outcome] - problem.chance) <= law.tail
    except df.TooLarge:
        assert rule in OUT_OF_REACH
    return process_time() - start, rule.__name__


def main():
    table("Dice added", sums(), "target: at most 0.25")
    table("Problem", problems(), "target: at most 4")
    table("A game's question", games(), "target: at most 1")
    for title, rules, target in (
        ("answers", [problem.rule for problem in PROBLEMS.values()], 3),
        ("refusals", OUT_OF_REACH, 3),
    ):
        slowest = sorted(map(timed_answer, rules), reverse=True)[:6]
        listing = ", ".join(f"{name} {seconds:.2f} s" for seconds, name in slowest)
        print(f"\nSlowest of {len(rules)} {title} (target: {target} s): {listing}")


if __name__ == "__main__":
    main()
