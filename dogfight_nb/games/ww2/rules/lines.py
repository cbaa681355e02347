"""What the log of WW2 Dogfight says."""

from typing import Any

from dogfight_nb.kit import Card, Line, counted, listed

from .state import PLANE_KINDS

ACE_BEATS_ACE = "Nothing is higher than an ace, so an attacking ace is allowed to beat it."


def named(plane: Card) -> str:
    """'K♥ fighter'."""
    return f"{plane.symbol} {PLANE_KINDS[plane.rank]}"


def _took_off(side: str, card: Card, **_: object) -> str:
    return f"{side} flips {card.symbol}: a {PLANE_KINDS[card.rank]} takes off."


def _scrambled(side: str, other: str, against: int, **_: object) -> str:
    return f"{side} has three planes up, so the scramble stops. {other} has {against or 'none'}."


def _crewed(side: str, plane: Card, pilot: Card, crew: Card, **_: object) -> str:
    return f"{side}'s {named(plane)} gets {pilot.symbol} as pilot and {crew.symbol} as crew."


def _seated(side: str, swapped: tuple[Card, ...], **_: object) -> str:
    if not swapped:
        return f"{side} keeps every airman in the seat that was dealt."
    return f"{side} swaps pilot and crew in the {listed(map(named, swapped), 'and')}."


def _armed(side: str, plane: Card, first: Card, second: Card, **_: object) -> str:
    return f"The {named(plane)} turns up for {side}, and draws {first.symbol} and {second.symbol}."


def _attacked(
    side: str, target: Card, airmen: tuple[Card, ...], against: tuple[Card, ...], **facts: Any
) -> str:
    pilot, crew = (
        f"{mine.rank} against {theirs.rank}: a {'hit' if hit else 'miss'}"
        for mine, theirs, hit in zip(airmen, against, facts["hits"], strict=True)
    )
    return f"{side} attacks the {named(target)}. Pilot {pilot}. Crew {crew}."


def _ace_on_ace(**facts: Any) -> str:
    return f"{_attacked(**facts)} {ACE_BEATS_ACE}"


def _shot_down(other: str, target: Card, **_: object) -> str:
    return f"Two hits! {other}'s {named(target)} is shot down."


def _scored(side: str, other: str, points: int, score: tuple[int, int], **_: object) -> str:
    why = "got no plane into the air" if points == 2 else "has no planes left"
    return (
        f"{other} {why}. {side} scores {counted(points, 'point')}: "
        f"Red {score[0]}, Black {score[1]}."
    )


READY = Line("ready", "W2", "{side} is ready to scramble.")
TOSSED = Line("tossed", "W2", "Battle {number}. The coin says that {side} flips first.", 1.0)
FLIPPED = Line("flipped", "W2", "{side} flips {card.symbol}: no plane.", 0.3)
TOOK_OFF = Line("took_off", "W2", _took_off, 0.8)
SCRAMBLED = Line("scrambled", "W3", _scrambled, 1.2)
WALKOVER = Line("scored", "W4", _scored, 2.0)
CREWED = Line("crewed", "W5", _crewed, 0.7)
REMADE = Line("reshuffled", "W5", "That side's deck has run out, and is remade from its discards.")
SEATED = Line("seated", "W5", _seated)
MERGED = Line("merged", "W6", "The {count} cards not in play are shuffled into one deck.", 0.8)
ARMED = Line("armed", "W7", _armed, 1.0)
ATTACKED = Line("attacked", "W8", _attacked, 1.8)
ACE_ON_ACE = Line("attacked", "W9", _ace_on_ace, 2.4)
SHOT_DOWN = Line("shot_down", "W8", _shot_down, 1.4)
RESHUFFLED = Line("reshuffled", "W10", "The deck has run out. The discards are reshuffled.", 0.8)
FOUR_ACES = Line("redealt", "W11", "All four aces are seated, so the crews are dealt again.", 2.2)
DEADLOCK = Line(
    "redealt", "W12", "No plane can be beaten by the cards left, so the crews are dealt again.", 2.2
)
SCORED = Line("scored", "W13", _scored, 2.0)
WON = Line("ended", "W13", "{reason}")
