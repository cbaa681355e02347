"""Games of Dogfight Squadron whose coins and cards the test supplies."""

import dogfight_nb as df
from tests.playing import at_table


def table(results="", **options):
    """A new game after these coins. The first says who starts, and the rest who tails: H is Red."""
    return run(df.new_game("squadron", chance="table", **options), *results.split())


def run(game, *steps):
    """Each step is a move such as "R flip H" or "B cards 1 HD", or a coin or card."""
    for step in steps:
        if step[:2] in ("R ", "B "):
            game.play("RB".index(step[0]), step[2:])
        else:
            game.supply(step)
    return game


def rebuilt(game, change):
    """The same position, edited."""
    position = game.state.copy()
    change(position)
    game.rules.check(position)
    return at_table("squadron", position)


def shot(game, *cut):
    """Red 1, on the tail of Blue 1, matches twice. All other planes must have their cards."""
    match = ("B flip H", "R follow 1 H", "B flip D", "R follow 1 D")
    return run(game, "R cards 1 HD", "B cards 1 HD", *match, *cut)


def side(game, seat):
    return game.view(seat)["sides"][seat]


def roles(game, seat):
    return {plane["number"]: (plane["role"], plane["foe"]) for plane in side(game, seat)["planes"]}


def last_rule(game, kind):
    return [event.rule for event in game.log() if event.kind == kind][-1]
