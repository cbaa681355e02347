"""Plays random games of every mode through the public API. Each must end, with no error.

    python benchmarks/squadron_soak.py [SHARE]

SHARE scales the number of games: 0.1 plays a tenth of them.
"""

import random
import sys
from time import process_time

import dogfight_nb as df
from dogfight_nb.games.squadron.rules.game import RULES

MODES = {
    "Battle": ({}, 10_000),
    "Uneven, fixed order": ({"planes": (3, 2), "card_order": "fixed"}, 10_000),
    "Bombers only": ({"planes": 0, "bombers": 2}, 10_000),
    **{
        name: (options, 1_000 if options.get("mode") == "campaign" else 10_000)
        for name, options in RULES.presets.items()
    },
}
MOST_DECISIONS = 1_000_000


def play(options, seed, luck):
    game = df.new_game("squadron", seed=seed, **options)
    for decisions in range(MOST_DECISIONS):
        if not (waiting := game.to_act):
            RULES.check(game.state)
            return game.outcome, decisions
        game.play(waiting[0], luck.choice(game.legal_actions(waiting[0])))
    raise AssertionError(f"Seed {seed} with {options} does not end")


if __name__ == "__main__":
    share = float(sys.argv[1]) if len(sys.argv) > 1 else 1
    print("| Mode | Games | Red | Blue | Draws | Mean decisions | Longest | Decisions a second |")
    print("|---" * 8 + "|")
    for name, (options, games) in MODES.items():
        luck = random.Random(1)
        start = process_time()
        ends = [play(options, seed, luck) for seed in range(max(1, round(games * share)))]
        seconds = process_time() - start
        lengths = [decisions for _, decisions in ends]
        wins = (sum(outcome.winner == seat for outcome, _ in ends) for seat in (0, 1, None))
        figures = len(ends), *wins, sum(lengths) / len(ends), max(lengths)
        cells = (f"{figure:,.0f}" for figure in (*figures, round(sum(lengths) / seconds, -3)))
        print(f"| {name} |", " | ".join(cells), "|", flush=True)
