"""How fast the campaign answers at its largest, in processor time.

Usage: python benchmarks/korea_speed.py
Click to paint in a browser is timed by benchmarks/widgets.py.
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path
from time import process_time

import dogfight_nb as df

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.playing import Page, played

CLICK_TARGET = 0.25
OPEN_TARGET = 2.0


def largest_club(seed):
    """Four players a side, with the flights that make the largest raid."""
    club = df.Campaign(seed=seed, missions=0, roster="empty")
    flights = []
    for number in range(8):
        name = f"Player {number}"
        aircraft = ("F-86", "MiG-15")[number % 2]
        club.add_player(name)
        club.add_pilot(f"Pilot {number}", name, aircraft)
        flights.append({"player": name, "aircraft": aircraft})
    return club, [*flights, {"player": "Player 0", "aircraft": "B-29", "planes": 12}]


def fullest(me):
    """Play as a veteran who brings every plane."""
    legal = me.legal_actions
    return legal[-1] if legal[0].startswith("bring") else df.bot("veteran", seed=0)(me)


def clicks(club, flights, opponent):
    """For each click of a mission: seconds to its first frame, and to its last."""
    club.muster(flights)
    board = df.Korea(game=club.game, opponent=opponent)
    page = Page(board)
    sent = []
    send = board.send_frame
    board.send_frame = lambda frame: (send(frame), sent.append(process_time()))
    while club.game.view()["mission"]:
        seat = board._screen.actor
        action = "@look" if seat is None else fullest(club.game.seat(seat))
        sent.clear()
        start = process_time()
        page.act(action)
        yield sent[0] - start, sent[-1] - start
    board.close()


def long_campaign(missions):
    club, flights = largest_club(0)
    for _ in range(missions):
        club.muster(flights)
        while len(seats := club.game.to_act) == 1:  # Both sides act at the briefing.
            club.game.play(seats[0], club.game.legal_actions(seats[0])[-1])
        club.enter_result({"U20": {"exit": "target"}, "U21": {"condition": "destroyed"}})
    return club


def ace_moves():
    club, flights = largest_club(0)
    club.muster(flights)
    times = []

    def ace(me):
        start = process_time()
        action = df.bot("ace", seed=0)(me)
        times.append(process_time() - start)
        return fullest(me) if action.startswith("bring") else action

    club.fly(ace, ace)
    return times


def timed(work):
    start = process_time()
    work()
    return process_time() - start


def main():
    peer = Page(df.Aces(seed=1))
    aces = statistics.median(timed(lambda: peer.act(peer.actions[0])) for _ in range(30))
    print(f"A click of ACES, for comparison: {aces * 1000:.0f} ms")
    slowest = 0.0
    for name, opponent in (("two people", "human"), ("the computer", fullest)):
        times = [click for seed in range(3) for click in clicks(*largest_club(seed), opponent)]
        first, last = zip(*times, strict=True)
        slowest = max(slowest, *first)
        print(
            f"Largest mission, {name}, {len(times)} clicks: first frame in "
            f"{statistics.median(first) * 1000:.0f} ms (median; "
            f"{statistics.median(first) / aces:.1f} times ACES), {max(first) * 1000:.0f} ms at "
            f"worst; the last frame of the animation in {max(last) * 1000:.0f} ms at worst"
        )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "club.json")
        club = long_campaign(200)
        saving = timed(lambda: club.game.save(path))
        opening = timed(lambda: df.Korea(file=path).close())
        page = Page(df.Korea(file=path))
        page.ui("hello")
        clicking = max(timed(lambda: page.act(page.actions[0])) for _ in range(25))
        parsing = timed(lambda: json.loads(path.read_bytes()))
        print(
            f"200 of those missions, {path.stat().st_size / 2**20:.1f} MiB: "
            f"saved in {saving:.2f} s, opened and drawn in {opening:.2f} s "
            f"({opening / parsing:.0f} times json.loads); "
            f"the slowest of its next clicks, saving included, ends in {clicking:.2f} s"
        )
    print(f"The ace's slowest move in the largest mission: {max(ace_moves()) * 1000:.0f} ms")
    games = []
    seconds = timed(lambda: games.extend(played("korea", seed) for seed in range(300)))
    decisions = sum(len(game.moves) for game in games)
    print(f"Random play: {decisions / seconds:,.0f} decisions a second")
    return slowest <= CLICK_TARGET and opening <= OPEN_TARGET


if __name__ == "__main__":
    sys.exit(0 if main() else "A target was missed.")
