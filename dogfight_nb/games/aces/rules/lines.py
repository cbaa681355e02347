"""What the log of ACES says.

A line has a kind, its rule, its words, and the seconds for which the board stops to show it.
"""

from dogfight_nb.kit import Line


def _flight(side: str, start: str, end: str, **_: object) -> str:
    if start == end:
        return f"{side} keeps the plane on {start}."
    return f"{side} flies from {start} to {end}."


PLACED = Line("placed", "A2", "{side} places a plane on {square}, facing {facing}.", 0.3)
ROLL_OFF = Line("roll_off", "A3", "Red rolls {red} and Blue rolls {blue}: {side} starts.", 1.3)
TIED = Line("roll_off", "A3", "Red and Blue both roll {red}, so they roll again.", 1.0)
ROLLED = Line("rolled", "A4", "{side} rolls {first} and {second}: distance {distance}.", 0.8)
FLEW = Line("flew", "A5", _flight, 0.7)
FACED = Line("faced", "A5", "{side}'s plane on {square} faces {facing}.", 0.4)
FIRED = Line("fired", "A6", "{side} fires from {square} at {target}, range {range}.", 0.7)
TOO_FAR = Line(
    "too_far", "A6", "{other} is {range} squares away: too far for {side} to shoot.", 0.8
)
MISSED = Line("missed", "A7", "{side} rolls {die} and misses.", 1.1)
SHOT_DOWN = Line("shot_down", "A7", "{side} rolls {die}: the plane on {target} is shot down.", 1.4)
WIPED_OUT = Line("ended", "A8", "{reason}")
TIME_UP = Line("ended", "A9", "{reason}")
