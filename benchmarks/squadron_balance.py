"""Plays air forces against each other, to see whether one dominates a campaign.

    python benchmarks/squadron_balance.py [GAMES_A_PAIR] [option=number ...]

With no options it compares the campaign as written with the balanced preset.
"""

import sys
from dataclasses import replace
from itertools import combinations
from math import sqrt

from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.games.squadron.bots import planning, tactics
from dogfight_nb.games.squadron.rules.game import RULES
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.seeds import derive_seed

BOMBERS = (0, 2, 4, 6, 8)


def buying(bombers):
    """Make a bot that plays as the ace does, but buys a given force."""
    return replace(tactics.ace, bombers=lambda options, luck: bombers)


def score(options, styles, games):
    """The first style's share of the wins, over both seats, a draw counting half."""
    total = 0.0
    for game in range(games):
        chance = Seeded(derive_seed("dice", game))
        luck = Seeded(derive_seed("bots", game))
        sky = RULES.setup(options)
        mine = game % 2
        RULES.begin(sky, chance, NO_LOG)
        while sky.to_act:
            seat = sky.to_act[0]
            RULES.apply(sky, seat, styles[seat != mine].choose(sky, seat, luck), chance, NO_LOG)
        total += 0.5 if sky.outcome.winner is None else sky.outcome.winner == mine
    return total / games


def compare(given, games):
    options = RULES.options.read({"mode": "campaign", **given})
    forces = list(dict.fromkeys(planning.force_with(count, options) for count in BOMBERS))
    table = {}
    for one, other in combinations(forces, 2):
        table[one, other] = score(options, (buying(one[1]), buying(other[1])), games)
        table[other, one] = 1 - table[one, other]
    print(f"\n{given}: {games} games a pair, each within ±{0.98 / sqrt(games):.0%}\n")
    names = {force: "{} + {}".format(*force) for force in forces}
    print("| Fighters + bombers |", " | ".join(names.values()), "|")
    print("|---" * (len(forces) + 1) + "|")
    for one in forces:
        cells = ("" if one == other else f"{table[one, other]:.0%}" for other in forces)
        print(f"| {names[one]} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 400
    own = {name: int(value) for name, value in (argument.split("=") for argument in sys.argv[2:])}
    for given in [own] if own else [RULES.presets["Campaign"], RULES.presets["Balanced campaign"]]:
        compare(dict(given), games)
