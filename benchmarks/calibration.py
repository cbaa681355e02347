"""Whether the coach's estimates come true. Prints the tables in docs/internals/measurements.md.

python benchmarks/calibration.py [game ...] [--scale 0.1]

With --fit it prints the best values for the estimates' own constants instead, from other seeds.
"""

import sys
from bisect import bisect
from collections.abc import Iterator
from importlib import import_module
from itertools import groupby
from math import exp, log
from statistics import fmean, stdev
from typing import Any, NamedTuple

from strength import Row, chosen, play_out, score, set_up, title, with_interval

import dogfight_nb as df
from dogfight_nb.classroom.debrief import Debrief
from dogfight_nb.framework.registry import spec_named

BANDS = (0.55, 0.65, 0.75, 0.85, 0.95)  # the lower ends
FEWEST = 20  # games, for a band to be shown
FIT_SEED = 0  # the first seed of the games that the constants are fitted to
TEST_SEED = 20_000  # the first seed of the games that test them
ACES_SEED = 5_000  # added for games between aces, so that no two games in a test share their dice


def even(game: str, veterans: int, aces: int, preset: str = "") -> list[Row]:
    """List matches between equal players, since the estimates assume those."""
    counts = {"veteran": veterans, "ace": aces}
    return [Row(game, level, level, games, preset=preset) for level, games in counts.items()]


EVEN = [
    *even("aces", 1500, 150),
    *even("circuit", 800, 800),
    *even("squadron", 1500, 1500),
    *even("squadron", 800, 800, "Solitaire"),
    *even("squadron", 800, 800, "Bombers and targets"),
    *even("squadron", 200, 200, "Balanced campaign"),
    *even("squadron", 150, 150, "Campaign"),
    *even("ww2", 500, 500),
]
# Dice favour nobody, so even in a mismatch the average luck should be nothing.
UNEVEN = [Row(game, "ace", "random", 200) for game in ("aces", "circuit", "squadron", "ww2")]


class Fit(NamedTuple):
    module: str
    constants: tuple[str, ...]
    rows: list[Row]
    chapter: str = ""  # the only kind of position to count


FITS = [
    Fit("aces.bots.coach", ("LEAD",), even("aces", 1500, 150)),
    Fit("circuit.bots.evaluation", ("AMMUNITION",), even("circuit", 600, 600)),
    Fit(
        "squadron.bots.evaluation",
        ("UPSETS", "BLIND"),
        [*even("squadron", 800, 800), *even("squadron", 800, 800, "Solitaire")],
    ),
    Fit(
        "squadron.bots.evaluation",
        ("PER_POINT", "PER_FIGHTER", "CALM"),
        even("squadron", 300, 300, "Balanced campaign"),
        "Wave",
    ),
]


def judge_of(row: Row) -> Any:
    return spec_named(row.game).coach


def rated_positions(row: Row, first_seed: int) -> Iterator[tuple[list[Any], float]]:
    """For each game, the positions that its chart would rate, and seat 0's result."""
    judge = judge_of(row)
    for seed in range(first_seed, first_seed + row.games):
        game = set_up(row, seed)
        player = df.bot(row.level, seed)
        positions = []
        while not game.outcome:
            if judge.chapter(game.state):
                positions.append(game.state.copy())
            seat = game.to_act[0]
            game.play(seat, player(game.seat(seat)))
        yield positions, score(game, 0)


def calibration(rows: list[Row]) -> list[str]:
    """Compare estimates with results, and give a table cell for each band of estimates.

    A game counts once in a band, at the first position whose favourite is rated in it.
    """
    bands: list[list[tuple[float, float]]] = [[] for _ in BANDS]
    for row in rows:
        for positions, result in rated_positions(row, TEST_SEED + ACES_SEED * (row.level == "ace")):
            first: dict[int, tuple[float, float]] = {}
            for chance in map(judge_of(row).win_chance, positions):
                favourite = (1 - chance, 1 - result) if chance < 0.5 else (chance, result)
                first.setdefault(bisect(BANDS, favourite[0]), favourite)
            for band in first.keys() - {0}:
                bands[band - 1].append(first[band])
    return [
        f"{fmean(r for r, _ in band):.0%} → {with_interval(sum(s for _, s in band), len(band))}"
        if len(band) >= FEWEST
        else ""
        for band in bands
    ]


def totals(row: Row, first_seed: int) -> Iterator[tuple[float, ...]]:
    """Each game's luck, mistakes and the rest, unrounded, for `row.level`."""
    for seed in range(first_seed, first_seed + row.games):
        game = set_up(row, seed)
        seat = seed % 2
        play_out(game, [df.bot(row.level if n == seat else row.against, seed) for n in (0, 1)])
        debrief = Debrief(game).finish()
        sign = -1 if seat else 1
        chapters = debrief.chapters
        luck = sign * sum(chapter.luck for chapter in chapters)
        own, other = (
            sum(choice.cost for chapter in chapters for choice in chapter.choices(side))
            for side in (seat, 1 - seat)
        )
        yield luck, -own, other, sign * (debrief.result - chapters[0].before) - luck + own - other


def mean_split(row: Row) -> list[str]:
    return [
        f"{round(100 * fmean(part)):+} ± {196 * stdev(part) / len(part) ** 0.5:.0f}"
        for part in zip(*totals(row, TEST_SEED), strict=True)
    ]


def lasting(row: Row) -> float:
    """Fit `LASTING`, so that a random player's mistakes explain its results on average."""
    _, _, charged, rest = map(fmean, zip(*totals(row, FIT_SEED), strict=True))
    share: float = import_module(f"dogfight_nb.games.{row.game}.bots.coach").LASTING
    return share * (charged + rest) / charged


def fitted(fit: Fit) -> dict[str, float]:
    """Fit a judge's constants by maximum likelihood. An estimate repeated in a game counts once."""
    from scipy.optimize import minimize

    module = import_module(f"dogfight_nb.games.{fit.module}")
    judge = judge_of(fit.rows[0])
    samples = []
    for row in fit.rows:
        for positions, result in rated_positions(row, FIT_SEED):
            wanted = (position for position in positions if fit.chapter in judge.chapter(position))
            by_rating = {judge.win_chance(position): position for position in wanted}
            samples += [(position, result) for position in by_rating.values()]

    def log_loss(logs: list[float]) -> float:
        vars(module).update(zip(fit.constants, map(exp, logs), strict=True))
        for member in vars(module).values():
            getattr(member, "cache_clear", lambda: None)()
        rated = ((min(max(judge.win_chance(p), 1e-6), 1 - 1e-6), won) for p, won in samples)
        return -fmean(won * log(chance) + (1 - won) * log(1 - chance) for chance, won in rated)

    start = [log(getattr(module, name)) for name in fit.constants]
    best = minimize(log_loss, start, options={"gtol": 1e-4, "eps": 1e-4}).x
    return dict(zip(fit.constants, map(exp, best), strict=True))


def print_fits() -> None:
    for fit in FITS:
        if rows := chosen(fit.rows, __doc__):
            found = fitted(fit._replace(rows=rows))
            print(fit.module, *(f"{name} = {value:.3g}" for name, value in found.items()), sep="  ")
    for row in chosen(UNEVEN[:1], __doc__):
        print(f"{row.game}.bots.coach  LASTING = {lasting(row):.2f}")


def print_tables() -> None:
    print(f"| Game | Games | {' | '.join(f'Rated from {low:.0%}' for low in BANDS)} |")
    print("|---|--:|" + "---|" * len(BANDS))
    for name, group in groupby(chosen(EVEN, __doc__), title):
        rows = list(group)
        games = sum(row.games for row in rows)
        print(f"| {name} | {games:,} | {' | '.join(calibration(rows))} |", flush=True)
    print("\n| Game | Games | Luck | Ace's mistakes | Random's mistakes | The rest |")
    print("|---|--:|--:|--:|--:|--:|")
    for row in chosen(UNEVEN, __doc__):
        print(f"| {title(row)} | {row.games} | {' | '.join(mean_split(row))} |", flush=True)


if __name__ == "__main__":
    if "--fit" in sys.argv:
        sys.argv.remove("--fit")
        print_fits()
    else:
        print_tables()
