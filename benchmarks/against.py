"""The rates of speed.py for this tree and for an earlier commit, in one run.

python benchmarks/against.py COMMIT [seconds for each subject]
"""

import os
import random
import subprocess
import sys
from collections import Counter
from itertools import count, product
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory
from time import process_time

ROOT = Path(__file__).parent.parent
ROUNDS = 20
SUBJECTS = list(product(("Game API", "simulate"), ("aces", "circuit", "squadron", "ww2", "korea")))


def serve():
    """Take a turn for each line that comes in, with whichever package is on the path."""
    import dogfight_nb as df

    choice = random.Random(1).choice
    seeds = {subject: count() for subject in SUBJECTS}

    def play(way, name):
        seed = next(seeds[way, name])
        if way == "simulate":
            games = 1 if name == "korea" else 30
            return sum(df.simulate(name, games=games, seed=seed, progress=False).lengths)
        game = df.new_game(name, seed=seed)
        decisions = 0
        while seats := game.to_act:
            game.play(seats[0], choice(game.legal_actions(seats[0])))
            decisions += 1
        return decisions

    for line in sys.stdin:
        subject, seconds = line.split()
        start = process_time()
        decisions = 0
        while process_time() - start < float(seconds):
            decisions += play(*SUBJECTS[int(subject)])
        print(decisions, process_time() - start, flush=True)


def worker(tree):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = os.environ | {"PYTHONPATH": str(tree)}
    return subprocess.Popen([sys.executable, __file__, "--serve"], env=env, **pipes)


def main(commit, seconds=2.0):
    decisions = Counter()
    spent = Counter()
    with TemporaryDirectory() as folder:
        archive = Path(folder, "tree.tar")
        subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT, check=True)
        unpack_archive(archive, folder)
        with worker(folder) as before, worker(ROOT) as after:
            for turn, subject, tree in product(range(ROUNDS + 1), SUBJECTS, (before, after)):
                print(SUBJECTS.index(subject), float(seconds) / ROUNDS, file=tree.stdin, flush=True)
                made, took = map(float, tree.stdout.readline().split())
                if turn:  # The first round only fills the caches.
                    decisions[subject, tree] += made
                    spent[subject, tree] += took
    print(f"| Decisions per CPU second | At {commit} | Now | Ratio |\n|---|--:|--:|--:|")
    for subject in SUBJECTS:
        old, new = (decisions[subject, tree] / spent[subject, tree] for tree in (before, after))
        rates = f"{round(old, -2):,.0f} | {round(new, -2):,.0f}"
        print(f"| {subject[1]}, {subject[0]} | {rates} | {new / old:.2f} |")


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main(*sys.argv[1:])
