"""The match score of WW2 Dogfight, and what is left in its decks."""

from collections.abc import Iterator
from typing import Any

from dogfight_nb.common.errors import counted, listed
from dogfight_nb.drawing import cards
from dogfight_nb.drawing.markup import Markup, el, join, moved, repeated, text
from dogfight_nb.drawing.palette import GOLD, PAPER
from dogfight_nb.games.ww2.rules.state import SIDES, Battle
from dogfight_nb.probability.cards import CARDS, RANKS, SUITS, Card

from .formation import airframe

WIDTH = 244

_WEAKEST_FIRST = (*RANKS[1:10], "A", *RANKS[10:])
_COLUMNS = {
    rank: 8.3 + 18.3 * column + (7 if rank in "JQK" else 0)
    for column, rank in enumerate(_WEAKEST_FIRST)
}
_RANK_HEADINGS = join(text(x, 31, rank, 12) for rank, x in _COLUMNS.items())
_SLOT = "m-8.3-5.8q0-3 3-3h10.5q3 0 3 3v11.5q0 3-3 3h-10.5q-3 0-3-3z"
_MOST_STARS = 6
_STAR = "M0-8L2.4-2.9L7.8-2.4L3.7 1.4L4.9 6.9L0 4.1L-4.9 6.9L-3.7 1.4L-7.8-2.4L-2.4-2.9Z"


def score(battle: Battle) -> Iterator[Markup]:
    goal = battle.options.points
    for seat, y in ((1, 12), (0, 38)):
        points = battle.score[seat]
        stars = (
            moved(
                92 + 17 * index,
                y,
                el("path", d=_STAR, fill=GOLD if index < points else "none", stroke="currentColor"),
            )
            for index in range(goal if goal <= _MOST_STARS else 0)
        )
        yield join(
            moved(12, y, airframe(CARDS["KS"], seat, 24)),
            text(30, y + 5, SIDES[seat], 14, text_anchor="start", font_weight=700),
            stars,
            text(WIDTH, y + 5, f"{points} of {goal}", 13, text_anchor="end"),
        )


def goal(battle: Battle) -> str:
    return f"Shoot down every enemy plane for a point. First to {battle.options.points} wins."


def about_score(battle: Battle) -> str:
    return "Red {}, Black {}. ".format(*battle.score) + f"First to {battle.options.points}."


def _left(battle: Battle) -> set[Card]:
    return {name for pile in (battle.deck, *battle.own_decks) for name in pile.cards}


def deck(battle: Battle) -> Iterator[Markup]:
    """A place for each of the 52 cards, filled while it can still be drawn."""
    left = _left(battle)
    title = "Left in the deck" if battle.phase == "attacks" else "Left in the decks"
    yield text(0, 12, title, 13, text_anchor="start", font_weight=700)
    yield text(WIDTH, 12, counted(len(left), "card"), 13, text_anchor="end")
    yield _RANK_HEADINGS
    yield from (_row(suit, {each.rank for each in left if each.suit == suit}) for suit in SUITS)


def _row(suit: str, left: set[str]) -> Markup:
    y = 44.8 + 19 * SUITS.index(suit)
    filled = [(x, y) for rank, x in _COLUMNS.items() if rank in left]
    empty = [(x, y) for rank, x in _COLUMNS.items() if rank not in left]
    return join(
        _slots(filled, fill=PAPER),
        _slots(empty, fill="none", stroke_opacity=0.3),
        cards.pips(suit, filled, 1.05),
    )


def _slots(places: list[tuple[float, float]], **look: Any) -> Markup:
    return el("path", d=repeated(_SLOT, places), stroke="#5b6b7d", **look)


def about_deck(battle: Battle) -> str:
    left = _left(battle)
    counts = ((rank, sum(rank + suit in left for suit in SUITS)) for rank in _WEAKEST_FIRST)
    ranks = listed((f"{count} of rank {rank}" for rank, count in counts if count), "and", 13)
    return f"Left to draw: {ranks or 'nothing'}."
