"""Plays random matches of WW2 Dogfight in every mode, checking the cards at each new deal.

python benchmarks/ww2_soak.py [matches in each mode]
"""

import random
import sys
from itertools import product
from statistics import median, quantiles

import dogfight_nb as df


def soak(matches, **options):
    battles = []
    four_aces = 0
    deadlocks = 0
    luck = random.Random(1)
    for seed in range(matches):
        game = df.new_game("ww2", seed=seed, **options)
        state = game.state
        entries = game.unfiltered_log
        while seats := game.to_act:
            game.play(seats[0], luck.choice(game.legal_actions(seats[0])))
            if state.phase != "attacks":
                game.rules.check(state)
            if state.phase == "waiting" and len(game.to_act) != 1 and state.attacks:
                battles.append(state.attacks)
        assert game.outcome.winner in (0, 1)
        cited = [line.rule for line, _ in entries]
        four_aces = four_aces + cited.count("W11")
        deadlocks = deadlocks + cited.count("W12")
    top = quantiles(battles, n=100)[-1]
    return matches, len(battles), median(battles), top, max(battles), four_aces, deadlocks


def main(matches=10_000):
    print(
        "| `attacks` | `free_seats` | Matches ended | Battles fought | Median attacks "
        "| 99th percentile | Longest | W11 | W12 |\n|---|---|" + "--:|" * 7
    )
    for attacks, free_seats in product(("by colour", "alternate"), (True, False)):
        figures = soak(matches, attacks=attacks, free_seats=free_seats)
        cells = [attacks, str(free_seats), *(f"{figure:,.0f}" for figure in figures)]
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
