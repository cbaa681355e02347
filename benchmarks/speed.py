"""Random play beside RLCard and OpenSpiel, in decisions per CPU second.

pip install -e ".[benchmark]", then: python benchmarks/speed.py [seconds for each subject]
"""

import os
import platform
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import open_spiel.python.games.block_dominoes  # noqa: F401 (registers the game)
import pyspiel
from rlcard.games.uno.game import UnoGame

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN

ROUNDS = 40
UNO = "RLCard uno"
DOMINOES = "OpenSpiel python_block_dominoes"
GOOFSPIEL = "OpenSpiel goofspiel"

rng = random.Random(1)
choice = rng.choice
seeds = count()

# Each subject plays whole games, set-up included, and gives the number of decisions made.


def through_the_api(name):
    game = df.new_game(name, seed=next(seeds))
    decisions = 0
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
    state = game.new_initial_state()
    decisions = 0
    while not state.is_terminal():
        if state.is_chance_node():
            if not weighted:  # A short cut for a game whose chances are known to be even.
                state.apply_action(choice(state.chance_outcomes())[0])
                continue
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(outcomes, chances)[0])
        elif state.is_simultaneous_node():
            state.apply_actions([choice(state.legal_actions(0)), choice(state.legal_actions(1))])
            decisions += 2
        else:
            state.apply_action(choice(state.legal_actions()))
            decisions += 1
    return decisions


def rates(subjects, seconds):
    """Measure each subject's speed in many short turns, so that a busy spell slows all alike."""
    decisions = Counter()
    spent = Counter()
    for turn in range(ROUNDS + 1):
        if turn == 1:  # The first round only fills the caches.
            decisions = Counter()
            spent = Counter()
        for label, subject in subjects.items():
            while spent[label] < seconds * max(1, turn) / ROUNDS:
                start = process_time()
                decisions[label] += subject()
                spent[label] += process_time() - start
    return {label: decisions[label] / spent[label] for label in subjects}


def speed_ups(name, games):
    """Measure, by the clock, how much faster two processes are than one.

    The first figure is for one run that they share. The second, from two separate runs at once,
    is the most that this machine allows.
    """

    def by_the_clock(work):
        start = perf_counter()
        return work() / (perf_counter() - start)

    with ProcessPoolExecutor(2) as pool:
        alone = partial(simulated, name, games // 2)
        shared = partial(simulated, name, games, pool)
        ways = alone, shared, lambda: sum(pool.map(simulated, [name] * 2, [games // 2] * 2))
        shared()
        speeds = [[by_the_clock(way) for way in ways] for _ in range(3)]
    return [median(run[way] / run[0] for run in speeds) for way in (1, 2)]


def first_game_ms(name, cache):
    """Time a first game in a new process, with bytecode in `cache` as if it were installed."""
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    code = (
        "import time; start = time.process_time(); import dogfight_nb; "
        f"dogfight_nb.new_game({name!r}); print(time.process_time() - start)"
    )
    runs = [subprocess.check_output([sys.executable, "-c", code], env=env) for _ in range(6)]
    return 1000 * median(map(float, runs[1:]))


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
    for name in BUILT_IN:
        subjects[f"{name}, Game API"] = partial(through_the_api, name)
        targets[f"{name}, Game API"] = DOMINOES if name == "korea" else UNO, 1.0
    for name in BUILT_IN:
        subjects[f"{name}, simulate"] = partial(simulated, name, 1 if name == "korea" else 30)
        targets[f"{name}, simulate"] = GOOFSPIEL, 0.6
    measured = rates(subjects, seconds)

    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    row("Random play", "Decisions per CPU second", "Ratio", "Target", "Result")
    row("---", "--:", "--:", "---", "---")
    for label, speed in measured.items():
        if label in targets:
            peer, least = targets[label]
            ratio = speed / measured[peer]
            goal = f"{least} × {peer.split()[1]}"
            row(label, f"{round(speed, -2):,.0f}", f"{ratio:.2f}", goal, verdict(ratio >= least))
        else:
            row(label, f"{round(speed, -2):,.0f}", "", "", "")

    print()
    row("Measure", "Figure", "Target", "Result")
    row("---", "--:", "---", "---")
    gain, most = speed_ups("circuit", round(6000 * seconds))
    row("simulate on two processes, by the clock", f"{gain:.2f} ×", "1.7 ×", verdict(gain >= 1.7))
    row("two separate runs at once, by the clock", f"{most:.2f} ×", "", "")
    with TemporaryDirectory() as cache:
        times = {name: first_game_ms(name, cache) for name in BUILT_IN}
    for name, ms in times.items():
        row(f"import and first {name} game, CPU", f"{ms:.0f} ms", "150 ms", verdict(ms < 150))


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
