"""What the log of Dogfight Circuit says."""

from typing import Any

from dogfight_nb.kit import Card, Line, counted, listed

from .state import Space


def _drew(side: str, cards: tuple[Card, ...], **_: Any) -> str:
    return f"{side} draws {listed((card.symbol for card in cards), 'and')}."


def _drew_unseen(side: str, count: int, **_: Any) -> str:
    return f"{side} draws {counted(count, 'card')}."


def _flew(side: str, start: Space, path: tuple[Space, ...], **_: Any) -> str:
    return f"{side} flies {counted(len(path), 'space')}, from {start} to {path[-1]}."


def _turned(side: str, start: Space, path: tuple[Space, ...], **_: Any) -> str:
    inner = "A" if "A" in path else "B"
    if inner == path[-1]:
        return f"{side} makes a tight turn from {start} and stops on {inner}."
    return f"{side} makes a tight turn through {inner}, from {start} to {path[-1]}."


def _too_fast(**facts: Any) -> str:
    return f"{_flew(**facts)} The last card was too fast for a tight turn."


DEALT = Line("dealt", "C2", "The red and the black cards are dealt into two draw piles of 15.")
DREW = Line("drew", "C3", _drew, secret=("cards",), covered=_drew_unseen)
CHOSE = Line(
    "chose",
    "C3",
    "{side} chooses {card.symbol}.",
    secret=("card",),
    covered="{side} chooses a card.",
)
REVEALED = Line(
    "revealed", "C3", "Richthofen shows {cards[0].symbol} and Coppens {cards[1].symbol}.", 0.9
)
FLEW = Line("flew", "C4", _flew, 1.0)
TURNED = Line("flew", "C5", _turned, 1.0)
TOO_FAST = Line("flew", "C6", _too_fast, 1.0)
HIT = Line("hit", "C7", "{side} hits {other} at range {range}, for {damage} damage.", 1.3)
MISSED = Line("missed", "C7", "{side} fires, but {other} is not one or two spaces ahead.", 0.6)
NO_FIRE = Line("held_fire", "C7", "{side} cannot fire from an inner space.")
SWAPPED = Line("reshuffled", "C8", "The discards are shuffled and swapped as new draw piles.", 1.2)
RESHUFFLED = Line("reshuffled", "C8", "Each pilot shuffles their discards into a new pile.", 1.2)
WIPED = Line("wiped", "C9", "The last cards no longer restrict the next ones.")
STALLED = Line("ended", "C10", "{reason}")
SHOT_DOWN = Line("ended", "C11", "{reason}")
