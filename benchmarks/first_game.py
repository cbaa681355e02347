"""How long the game that the menu starts takes, against the rookie at normal speed.

The player is the veteran. A game's time is the board's pauses, and a few seconds for each click.
Usage: python benchmarks/first_game.py
"""

from statistics import median, quantiles

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN, spec_named
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.ui.game.parts.rematch import with_good_opening

GAMES = 100
SECONDS_A_CLICK = 4


def play(name, seed):
    """Play one first game, and give its clicks and its minutes."""
    board = spec_named(name).board
    game = with_good_opening(df.new_game(name, seed=seed, **board.first_game), board)
    bots = df.bot("veteran", seed), df.bot("rookie", seed)
    pauses = []
    game.watch(lambda _: pauses.extend(keyframe.pause for keyframe in game.keyframes))
    set_up = board.first_game_shortcut
    clicks = 0
    while game.to_act:
        me = game.seat(game.to_act[-1])
        if me.number == 1:
            game.play(1, bots[1](me))
            continue
        action = set_up and board.shortcut(set_up, me, Seeded(seed), 0)
        if not action:
            set_up = ""
            action = board.forced_action(me)
        if not action:
            action = bots[0](me)
            clicks += len(game.read(action))
        game.play(0, action)
    return clicks, (sum(pauses) + SECONDS_A_CLICK * clicks) / 60


if __name__ == "__main__":
    print("| Game | Median clicks | Median minutes | 9 in 10, minutes | The menu says |")
    print("|---|--:|--:|--:|--:|")
    for name in BUILT_IN:
        clicks, minutes = zip(*(play(name, seed) for seed in range(GAMES)), strict=True)
        spec = spec_named(name)
        print(
            f"| {spec.rules.title} | {median(clicks):.0f} | {median(minutes):.1f} "
            f"| {quantiles(minutes, n=10)[-1]:.1f} | {spec.board.minutes} |"
        )
