"""Whether the coach's estimates come true. Prints the tables in docs/opponents.md.

python benchmarks/calibration.py [game ...] [--scale 0.1]
"""

from bisect import bisect
from itertools import groupby
from statistics import fmean, stdev

from strength import Row, chosen, matches, score, title, with_interval

from dogfight_nb.lab.coach import Review

BANDS = (0.55, 0.65, 0.75, 0.85, 0.95)  # the lower ends
FEWEST = 20  # games, for a band to be shown

# The estimates are for evenly matched players.
EVEN = [
    Row("aces", "veteran", "veteran", 300),
    Row("aces", "ace", "ace", 100),
    Row("circuit", "veteran", "veteran", 300),
    Row("circuit", "ace", "ace", 300),
    *(
        Row("squadron", level, level, games, preset=preset)
        for preset, games in (
            ("", 400),
            ("Solitaire", 200),
            ("Bombers and targets", 300),
            ("Balanced campaign", 60),
        )
        for level in ("veteran", "ace")
    ),
    Row("ww2", "veteran", "veteran", 200),
    Row("ww2", "ace", "ace", 200),
]
# Dice favour nobody, so even in a mismatch the average luck should be nothing.
UNEVEN = [Row(game, "ace", "random", 100) for game in ("aces", "circuit", "squadron", "ww2")]


def calibration(rows: list[Row]) -> list[str]:
    """A game counts once in a band: at the first position whose favourite is rated in it."""
    bands: list[list[tuple[float, float]]] = [[] for _ in BANDS]
    for row in rows:
        for game, _, _ in matches(row):
            first: dict[int, tuple[float, float]] = {}
            for chapter in Review(game, weighs_choices=False).finish().chapters:
                favourite = int(chapter.before < 0.5)
                rating = chapter.span(favourite)[0]
                first.setdefault(bisect(BANDS, rating), (rating, score(game, favourite)))
            for band in first.keys() - {0}:
                bands[band - 1].append(first[band])
    return [
        f"{fmean(r for r, _ in band):.0%} → {with_interval(sum(s for _, s in band), len(band))}"
        if len(band) >= FEWEST
        else ""
        for band in bands
    ]


def mean_split(row: Row) -> list[str]:
    totals = [Review(game).finish().total(seat) for game, seat, _ in matches(row)]
    return [
        f"{100 * fmean(part):+.0f} ± {196 * stdev(part) / len(part) ** 0.5:.0f}"
        for part in zip(*totals, strict=True)
    ]


if __name__ == "__main__":
    print(f"| Game | Games | {' | '.join(f'Rated from {low:.0%}' for low in BANDS)} |")
    print("|---|--:|" + "---|" * len(BANDS))
    for name, group in groupby(chosen(EVEN, __doc__), title):
        rows = list(group)
        games = sum(row.games for row in rows)
        print(f"| {name} | {games:,} | {' | '.join(calibration(rows))} |", flush=True)
    print("\n| Game | Games | Luck | Ace's choices | Random's choices |\n|---|--:|--:|--:|--:|")
    for row in chosen(UNEVEN, __doc__):
        print(f"| {title(row)} | {row.games} | {' | '.join(mean_split(row))} |", flush=True)
