"""The balance of the house dogfight, by simulation. Prints the tables of docs/games/korea.md.

Usage: python benchmarks/korea_balance.py [MISSIONS FOR EACH ROW]
"""

import statistics
import sys
from collections import Counter

import dogfight_nb as df

EXPERIENCE = {"Green": 0, "Skilled": 6, "Veteran": 12, "Ace": 24}
FIGURES = {aircraft["name"]: aircraft for aircraft in df.new_game("korea").view()["aircraft"]}
SABRE = "F-86 Sabre"


def club_with_sweep(seed, types=(SABRE, SABRE), skills=("Skilled",) * 2, bots=("veteran",) * 2):
    """One sweep between named pilots. Each type is copied, so that either side can fly it."""
    club = df.Campaign(seed=seed, missions=1, roster="empty")
    flights = []
    for seat, player in enumerate(("North", "South")):
        aircraft = f"Copy {seat}"
        club.set_aircraft(**FIGURES[types[seat]] | {"name": aircraft, "seat": seat})
        club.add_player(player)
        for number in range(2 if callable(bots[seat]) else 4):
            club.add_pilot(
                f"{player} {number}", player, aircraft, experience=EXPERIENCE[skills[seat]]
            )
        flights.append({"player": player, "aircraft": aircraft})
    club.muster(flights)
    return club


def sweep(seed, bots=("veteran",) * 2, **forces):
    club = club_with_sweep(seed, bots=bots, **forces)
    club.fly(*bots)
    return club.missions[0]


def share(missions, **contest):
    """The first-named side's share of wins, over both seats, with a draw as half."""
    wins = []
    for seed in range(missions):
        seat = seed % 2
        seated = {name: pair[::-1] if seat else pair for name, pair in contest.items()}
        points = sweep(seed, **seated)["points"]
        wins.append(score(points[seat], points[1 - seat]))
    return interval(wins)


def score(mine, theirs):
    return 0.5 if mine == theirs else float(mine > theirs)


def interval(wins):
    margin = 1.96 * statistics.stdev(wins) / len(wins) ** 0.5
    return f"{statistics.mean(wins):.0%} ± {margin:.0%}"


def runner(me):
    """Brings two planes, and flies straight off the map."""
    legal = me.legal_actions
    return next((action for action in legal if action.endswith("straight level")), legal[0])


def bringing(planes):
    def player(me):
        wanted = f"bring {planes}"
        return wanted if wanted in me.legal_actions else df.bot("veteran", seed=0)(me)

    return player


def standard(missions, count, bots=("veteran", "veteran")):
    """The records of the default campaign's first missions, for each seed."""
    for seed in range(missions):
        club = df.Campaign(seed=seed, missions=count)
        while not club.game.outcome:
            club.fly(*bots)
        yield club.missions


def row(what, result):
    print(f"| {what} | {result} |", flush=True)


def main(missions):
    print("| Sweep, four against four | Won by the first |\n|---|---|")
    mirror = [score(*sweep(seed)["points"]) for seed in range(missions)]
    row("Mirror match: United Nations against Communist", interval(mirror))
    for skills in (
        *(("Skilled", "Green"), ("Veteran", "Skilled"), ("Ace", "Veteran")),
        *(("Veteran", "Green"), ("Ace", "Green")),
    ):
        row("{} pilots against {}".format(*skills), share(missions, skills=skills))
    for types in ((SABRE, "La-11"), ("MiG-15", "F-51 Mustang"), ("F-80 Shooting Star", "Yak-9")):
        row("{} against {}".format(*types), share(missions, types=types))
    row("Two planes that run, against four", share(missions, bots=(runner, "veteran")))

    print("\n| The default campaign, between veterans | Result |\n|---|---|")
    campaigns = list(standard(missions, 3))
    sweeps = [campaign[0] for campaign in campaigns]
    totals = [
        [sum(m["points"][seat] for m in campaign) for seat in (0, 1)] for campaign in campaigns
    ]
    row("Campaigns won by the United Nations", interval([score(*total) for total in totals]))
    row("Turns in the sweep, mean", f"{statistics.mean(record['turns'] for record in sweeps):.1f}")
    lost = Counter(
        sum(p["condition"] == "destroyed" for p in record["planes"]) for record in sweeps
    )
    row("Sweeps with one to three planes lost", f"{(lost[1] + lost[2] + lost[3]) / missions:.0%}")
    row("Sweeps with no plane lost", f"{lost[0] / missions:.0%}")
    for migs in (2, 4, 6):
        flown = standard(missions, 1, ("veteran", bringing(migs)))
        wins = [score(*campaign[0]["points"][::-1]) for campaign in flown]
        row(f"Sweeps won by {migs} MiGs against 4 Sabres", interval(wins))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 600)
