"""How strong each opponent is, and how long it thinks.

python benchmarks/strength.py [game ...] [--scale 0.1]
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from time import process_time
from typing import Any, NamedTuple

from korea_balance import mustered

import dogfight_nb as df
from dogfight_nb.framework.bots import LEVELS
from dogfight_nb.framework.registry import BUILT_IN, rules_named
from dogfight_nb.probability.estimates import wilson

SECONDS_A_MOVE = 0.5
EQUAL_FORCES = "Equal forces"  # one sweep of four Sabres a side, with equal pilots
FIRST_SEED = 10_000  # The opponents and the coach were tuned on lower seeds.


class Row(NamedTuple):
    game: str
    level: str
    against: str
    games: int
    target: float = 0.0
    preset: str = ""


def ladder(game: str, games: int, preset: str = "", target: float = 0.0) -> list[Row]:
    """Each level against the one below it. `target` is the ace's."""
    return [
        Row(game, upper, lower, games, target if upper == "ace" else 0, preset)
        for lower, upper in reversed(list(pairwise(LEVELS)))
    ]


ROWS = [
    Row("aces", "ace", "rookie", 200, 0.90),
    Row("aces", "ace", "veteran", 1000, 0.65),
    *ladder("aces", 200)[1:],
    Row("circuit", "ace", "random", 1000, 0.92),
    *ladder("circuit", 400, target=0.70),
    Row("squadron", "ace", "random", 400, 0.5),
    Row("squadron", "ace", "random", 100, 0.5, "Campaign"),
    Row("squadron", "ace", "random", 100, 0.5, "Balanced campaign"),
    *ladder("squadron", 1000),
    Row("ww2", "ace", "random", 4000, 0.63),
    *ladder("ww2", 1000),
    *ladder("korea", 400, EQUAL_FORCES, 0.65),
]


def play_out(game: df.Game, players: list[Callable[..., Any]]) -> list[float]:
    """Finish the game. Gives each seat's slowest move, in processor seconds."""
    slowest = [0.0, 0.0]
    while not game.outcome:
        seat, began = game.to_act[0], process_time()
        action = players[seat](game.seat(seat))
        slowest[seat] = max(slowest[seat], process_time() - began)
        game.play(seat, action)
    return slowest


def score(game: df.Game, seat: int) -> float:
    assert game.outcome
    return 0.5 if game.outcome.winner is None else float(game.outcome.winner == seat)


def set_up(row: Row, seed: int) -> df.Game:
    if row.preset == EQUAL_FORCES:
        return mustered(seed).game
    return df.new_game(row.game, seed=seed, **rules_named(row.game).presets.get(row.preset, {}))


def matches(row: Row) -> Iterator[tuple[df.Game, int, float]]:
    """Finished games, each with the seat of `row.level` and its slowest move."""
    for number in range(FIRST_SEED, FIRST_SEED + row.games):
        game, seat = set_up(row, number), number % 2
        players = [df.bot(row.level if each == seat else row.against, number) for each in (0, 1)]
        yield game, seat, play_out(game, players)[seat]


def with_interval(points: float, games: int) -> str:
    low, high = wilson(points, games)
    return f"{points / games:.1%} ({100 * low:.1f}–{100 * high:.1f})"


def title(row: Row) -> str:
    return ", ".join(filter(None, (rules_named(row.game).title, row.preset.lower())))


def measure(row: Row) -> bool:
    """Prints the row. False if it is too slow, or measurably short of its target or of even."""
    points = slowest = 0.0
    for game, seat, seconds in matches(row):
        points, slowest = points + score(game, seat), max(slowest, seconds)
    cells = (
        title(row),
        f"{row.level} against {row.against}",
        f"{row.games:,}",
        with_interval(points, row.games),
        f"{row.target:.0%}" if row.target else "",
        f"{1000 * slowest:.0f} ms",
    )
    print(f"| {' | '.join(cells)} |", flush=True)
    return wilson(points, row.games)[1] >= max(row.target, 0.5) and slowest <= SECONDS_A_MOVE


def chosen(rows: list[Row], description: str | None) -> list[Row]:
    """The rows that the command line asks for."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("games", nargs="*", default=BUILT_IN)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    asked = parser.parse_args()
    return [
        row._replace(games=max(2, 2 * round(row.games * asked.scale / 2)))
        for row in rows
        if row.game in asked.games
    ]


if __name__ == "__main__":
    print("| Game | Match | Games | Score (95% interval) | Target | Slowest move |")
    print("|---|---|--:|---|--:|--:|")
    passed = [measure(row) for row in chosen(ROWS, __doc__)]
    sys.exit(0 if all(passed) else "A row is short of its target, or too slow.")
