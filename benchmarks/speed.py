"""Random play beside RLCard and OpenSpiel, in decisions per CPU second.

pip install -e ".[benchmark]", then: python benchmarks/speed.py [seconds for each subject]
"""

import os
import platform
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from statistics import median
from time import perf_counter, process_time

import open_spiel.python.games.block_dominoes  # noqa: F401 (registers the game)
import pyspiel
from rlcard.games.uno.game import UnoGame

import dogfight_nb as df
from dogfight_nb.games import NAMES

ROUNDS = 9
UNO, DOMINOES, GOOFSPIEL = "RLCard uno", "OpenSpiel python_block_dominoes", "OpenSpiel goofspiel"

luck = random.Random(1)
choice = luck.choice
seeds = count()

# Each subject plays whole games, set-up included, and gives the number of decisions made.


def through_the_api(name):
    game, decisions = df.new_game(name, seed=next(seeds)), 0
    while seats := game.to_act:
        game.play(seats[0], choice(game.legal_actions(seats[0])))
        decisions += 1
    return decisions


def simulated(name, games, executor=None):
    run = df.simulate(name, games=games, seed=next(seeds), executor=executor, progress=False)
    return sum(run.lengths)


def uno(game):
    game.init_game()
    decisions = 0
    while not game.is_over():
        game.step(choice(game.get_legal_actions()))
        decisions += 1
    return decisions


def spiel(game, weighted=True):
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            if not weighted:  # A short cut for a game whose chances are known to be even.
                state.apply_action(choice(state.chance_outcomes())[0])
                continue
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(luck.choices(outcomes, chances)[0])
        elif state.is_simultaneous_node():
            state.apply_actions([choice(state.legal_actions(0)), choice(state.legal_actions(1))])
            decisions += 2
        else:
            state.apply_action(choice(state.legal_actions()))
            decisions += 1
    return decisions


def rate(subject, seconds):
    start, decisions = process_time(), 0
    while (spent := process_time() - start) < seconds:
        decisions += subject()
    return decisions / spent


def rates(subjects, seconds):
    """Subjects take turns, so that a busy spell on the machine falls on all alike."""
    for subject in subjects.values():
        rate(subject, seconds / ROUNDS)  # Fills the caches.
    rounds = [[rate(each, seconds / ROUNDS) for each in subjects.values()] for _ in range(ROUNDS)]
    return dict(zip(subjects, map(median, zip(*rounds, strict=True)), strict=True))


def speed_up_on_two_cores(name, games):
    def by_the_clock(executor):
        start = perf_counter()
        return simulated(name, games, executor) / (perf_counter() - start)

    with ProcessPoolExecutor(2) as pool:
        by_the_clock(pool)
        return median(by_the_clock(pool) / by_the_clock(None) for _ in range(3))


def cpu_cost_of_a_pool(name, games):
    """CPU time on two processes, start-up included, over that on one. A busy machine cannot
    show a speed-up, but can show this."""
    start = sum(os.times()[:4])
    df.simulate(name, games=games, seed=1, progress=False)
    middle = sum(os.times()[:4])
    with ProcessPoolExecutor(2) as pool:
        df.simulate(name, games=games, seed=1, executor=pool, progress=False)
    return (sum(os.times()[:4]) - middle) / (middle - start)


def first_game_ms(name):
    code = (
        "import time; start = time.process_time(); import dogfight_nb; "
        f"dogfight_nb.new_game({name!r}); print(time.process_time() - start)"
    )
    runs = (float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))
    return 1000 * median(runs)


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def verdict(met):
    return "met" if met else "**short**"


def main(seconds=2.0):
    subjects = {
        UNO: partial(uno, UnoGame()),
        DOMINOES: partial(spiel, pyspiel.load_game("python_block_dominoes")),
        GOOFSPIEL: partial(spiel, pyspiel.load_game("goofspiel")),
        f"{GOOFSPIEL}, weights ignored": partial(spiel, pyspiel.load_game("goofspiel"), False),
    }
    targets = {}
    for name in NAMES:
        subjects[f"{name}, Game API"] = partial(through_the_api, name)
        targets[f"{name}, Game API"] = DOMINOES if name == "korea" else UNO, 1.0
    for name in NAMES:
        subjects[f"{name}, simulate"] = partial(simulated, name, 5 if name == "korea" else 100)
        targets[f"{name}, simulate"] = GOOFSPIEL, 0.6
    measured = rates(subjects, seconds)

    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    row("Random play", "Decisions per CPU second", "Ratio", "Target", "Result")
    row("---", "--:", "--:", "---", "---")
    for label, speed in measured.items():
        if label in targets:
            peer, least = targets[label]
            ratio, goal = speed / measured[peer], f"{least} × {peer.split()[1]}"
            row(label, f"{round(speed, -2):,.0f}", f"{ratio:.2f}", goal, verdict(ratio >= least))
        else:
            row(label, f"{round(speed, -2):,.0f}", "", "", "")

    print()
    row("Measure", "Figure", "Target", "Result")
    row("---", "--:", "---", "---")
    games = round(6000 * seconds)
    gain, cost = speed_up_on_two_cores("circuit", games), cpu_cost_of_a_pool("circuit", games)
    row("simulate on two processes, by the clock", f"{gain:.2f} ×", "1.7 ×", verdict(gain >= 1.7))
    row("simulate on two processes, CPU used", f"{cost:.2f} ×", "", "")
    for name in NAMES:
        ms = first_game_ms(name)
        row(f"import and first {name} game, CPU", f"{ms:.0f} ms", "150 ms", verdict(ms < 150))


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
