"""How strong each opponent is, and how long it thinks.

python benchmarks/strength.py [game ...] [--scale 0.1]
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from time import process_time
from typing import Any, NamedTuple

from korea_balance import club_with_sweep

import dogfight_nb as df
from dogfight_nb.framework.bots import LEVELS
from dogfight_nb.framework.registry import BUILT_IN, rules_named
from dogfight_nb.games.circuit.rules.experiments import Approach, exchange
from dogfight_nb.kit import Seat, derive_seed
from dogfight_nb.probability.estimates import wilson

SECONDS_A_MOVE = 0.5
EQUAL_FORCES = "Equal forces"  # one sweep of four Sabres a side, with equal pilots
FIRST_SEED = 10_000  # The opponents and the coach were tuned on lower seeds.


RUNG = 0.65  # what each level of ACES and Circuit must score against the one below
RED_CARD = 0.25  # the damage that a card must promise before the two test players spend a red one


def net_damage(odds: df.Distribution) -> float:
    return float(odds.map(lambda damage: damage.dealt - damage.taken).mean())


def odds_follower(me: Seat) -> str:
    """Plays Circuit by the odds printed on the board, and saves red cards for good shots."""
    return max(me.legal_actions, key=lambda card: net_damage(me.odds(card)) - RED_CARD * card.red)


def exploiter(me: Seat) -> str:
    """Plays Circuit knowing the ace's method, though not its seed or its hand.

    It imagines 12 hands for the ace, asks the ace what it would play, and answers those cards.
    """
    other = 1 - me.number
    totals = dict.fromkeys(me.legal_actions, 0.0)
    for guess in range(12):
        seed = derive_seed("exploiter", me.decisions, guess, *me.legal_actions)
        imagined = me.imagine(seed, sealed=False)
        reply = df.bot("ace", seed)(imagined.seat(other))
        race = imagined.state
        mine, theirs = (
            Approach(race.pilots[n].space, race.pilots[n].last) for n in (me.number, other)
        )
        for card in totals:
            dealt, taken = exchange(race.options.track, mine, theirs, card, reply)
            totals[card] += dealt - taken - RED_CARD * card.red
    return max(totals, key=totals.__getitem__)


TEST_PLAYERS = {"odds follower": odds_follower, "exploiter": exploiter}


class Row(NamedTuple):
    """One match. `level` should score at least `target`, and at most `ceiling`."""

    game: str
    level: str
    against: str
    games: int
    target: float = 0.0
    preset: str = ""
    ceiling: float = 1.0


def ladder(game: str, games: int, preset: str = "", target: float = 0.0) -> list[Row]:
    """Each level against the one below it. `target` is the ace's."""
    return [
        Row(game, upper, lower, games, target if upper == "ace" else 0, preset)
        for lower, upper in reversed(list(pairwise(LEVELS)))
    ]


ROWS = [
    *(row._replace(target=RUNG) for row in ladder("aces", 400)),
    *(row._replace(target=RUNG) for row in ladder("circuit", 1000)),
    Row("circuit", "odds follower", "veteran", 400, 0.35, ceiling=0.65),
    Row("circuit", "exploiter", "ace", 200, ceiling=0.60),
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
        seat = game.to_act[0]
        began = process_time()
        action = players[seat](game.seat(seat))
        slowest[seat] = max(slowest[seat], process_time() - began)
        game.play(seat, action)
    return slowest


def score(game: df.Game, seat: int) -> float:
    assert game.outcome
    return 0.5 if game.outcome.winner is None else float(game.outcome.winner == seat)


def set_up(row: Row, seed: int) -> df.Game:
    if row.preset == EQUAL_FORCES:
        return club_with_sweep(seed).game
    return df.new_game(row.game, seed=seed, **rules_named(row.game).presets.get(row.preset, {}))


def player(name: str, seed: int) -> Callable[..., Any]:
    return TEST_PLAYERS.get(name) or df.bot(name, seed)


def matches(row: Row) -> Iterator[tuple[df.Game, int, float]]:
    """Finished games, each with the seat of `row.level` and its slowest move."""
    for number in range(FIRST_SEED, FIRST_SEED + row.games):
        game = set_up(row, number)
        seat = number % 2
        names = (row.against, row.level) if seat else (row.level, row.against)
        players = [player(name, number) for name in names]
        yield game, seat, play_out(game, players)[seat]


def with_interval(points: float, games: int) -> str:
    low, high = wilson(points, games)
    return f"{points / games:.1%} ({100 * low:.1f}–{100 * high:.1f})"


def title(row: Row) -> str:
    return ", ".join(filter(None, (rules_named(row.game).title, row.preset.lower())))


def measure(row: Row) -> bool:
    """Prints the row. False if it is too slow, or measurably off its target or below even."""
    points = slowest = 0.0
    for game, seat, seconds in matches(row):
        points += score(game, seat)
        slowest = max(slowest, seconds)
    cells = (
        title(row),
        f"{row.level} against {row.against}",
        f"{row.games:,}",
        with_interval(points, row.games),
        f"{row.target:.0%} to {row.ceiling:.0%}" if row.target or row.ceiling < 1 else "",
        f"{1000 * slowest:.0f} ms",
    )
    print(f"| {' | '.join(cells)} |", flush=True)
    low, high = wilson(points, row.games)
    if row.level in TEST_PLAYERS:
        return high >= row.target and low <= row.ceiling
    return high >= max(row.target, 0.5) and slowest <= SECONDS_A_MOVE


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
    sys.exit(0 if all(passed) else "A row is off its target, or too slow.")
