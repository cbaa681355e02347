"""Exact answers against icepool's, in one run, and how soon a huge question is refused.

Usage: python -m benchmarks.lab_exact
"""

from dataclasses import replace
from math import prod
from time import process_time

import dogfight_nb as df
from tests.probability.peers import QUESTIONS, as_fractions

ROUNDS, SECONDS_A_ROUND = 7, 0.02


def seconds_for(work):
    start, runs = process_time(), 0
    while not runs or process_time() - start < SECONDS_A_ROUND:
        work()
        runs += 1
    return (process_time() - start) / runs


def compare(name, params, peer):
    experiment = df.experiment(name, **params)

    def ours():
        return replace(experiment).exact()  # A copy does not remember its answer.

    assert ours() == as_fractions(peer())
    rounds = [(seconds_for(ours), seconds_for(peer)) for _ in range(ROUNDS)]
    return min(mine for mine, _ in rounds), min(theirs for _, theirs in rounds)


def main():
    print("| Question | dogfight_nb (ms) | icepool (ms) | Ratio |\n|---|---|---|---|")
    times = []
    for name, params, peer in QUESTIONS:
        mine, theirs = compare(name, params, peer)
        times.append((mine, theirs))
        asked = " ".join([name, *(f"{key}={value}" for key, value in params.items())])
        print(f"| {asked} | {mine * 1e3:.2f} | {theirs * 1e3:.2f} | {mine / theirs:.2f} |")
    mine, theirs = map(sum, zip(*times, strict=True))
    print(f"| All | {mine * 1e3:.1f} | {theirs * 1e3:.1f} | {mine / theirs:.2f} |")
    typical = prod(mine / theirs for mine, theirs in times) ** (1 / len(times))
    print(f"\nGeometric mean of the ratios: {typical:.2f} (target: at most 1)")
    start = process_time()
    try:
        df.experiment(lambda chance: sum(chance.roll(6) for _ in range(30))).exact()
    except df.TooLarge:
        print(f"Thirty dice, one by one: refused in {process_time() - start:.2f} s (target: 2)")


if __name__ == "__main__":
    main()
