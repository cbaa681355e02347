"""Short names for a group of results: "4–6", "J–K", "hearts"."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from dogfight_nb.common.display import label

from .cards import RANKS, SUIT_NAMES, SUITS, Card


def _runs(places: Sequence[int], names: Sequence[str] | None = None) -> str:
    parts = []
    for _, run in groupby(enumerate(sorted(places)), lambda pair: pair[1] - pair[0]):
        words = [names[place] if names else str(place) for _, place in run]
        parts += [f"{words[0]}–{words[-1]}"] if len(words) > 2 else words
    return ", ".join(parts)


@lru_cache(maxsize=4096)
def _cards(group: frozenset[Card], pile: frozenset[Card]) -> str:
    ranks, suits = {each.rank for each in group}, {each.suit for each in group}
    by_rank = _runs([RANKS.index(rank) for rank in ranks], RANKS)
    if len(group) > 1:
        if group == {each for each in pile if each.rank in ranks}:
            return by_rank
        if group == {each for each in pile if each.suit in suits}:
            return ", ".join(SUIT_NAMES[suit] for suit in SUITS if suit in suits)
    if len(group) > 4 and len(pile) - len(group) < len(group):
        return f"not {_cards(pile - group, pile)}"
    ordered = sorted(group, key=lambda each: (each.value, SUITS.index(each.suit)))
    return " ".join(each.symbol for each in ordered)


def name_of(group: Sequence[Any], among: Sequence[Any]) -> str:
    """What to call some of the results that a roll or draw can give."""
    if all(type(each) is int for each in group):
        return _runs(list(set(group)))
    if isinstance(group[0], Card) and all(isinstance(each, Card) for each in among):
        return _cards(frozenset(group), frozenset(among))
    return ", ".join(dict.fromkeys(map(label, group)))
