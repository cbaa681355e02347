"""How long the first-kill preset takes on the board, against the rookie at normal speed.

The player picks each plane's cards by hand, at random, and takes every match that is offered.
"""

from statistics import quantiles

import dogfight_nb as df
from dogfight_nb.games.squadron.rules.game import RULES
from dogfight_nb.ui.game.match import Match

GAMES = 1000
SECONDS_A_CLICK = 2


def play(seed):
    game = df.new_game("squadron", seed=seed, **RULES.presets["First kill"])
    match = Match(game, ("human", "rookie"))
    player = df.bot("rookie", seed)
    clicks = 0
    while not game.outcome:
        if not match.play_unasked():
            game.play(0, player(game.seat(0)))
            clicks += 1
    shown = sum(line.pause for line, _ in game.unfiltered_log)
    return game.view()["round"], clicks, shown + SECONDS_A_CLICK * clicks


if __name__ == "__main__":
    rounds, clicks, seconds = zip(*map(play, range(GAMES)), strict=True)
    for name, values in {"rounds": rounds, "clicks": clicks, "seconds": seconds}.items():
        cuts = quantiles(values, n=20)
        print(f"{name}: median {cuts[9]:.0f}, 95th percentile {cuts[18]:.0f}")
    print(f"within five minutes: {sum(length <= 300 for length in seconds) / GAMES:.1%}")
