"""Short names for a group of results: "4–6", "J–K", "hearts"."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from dogfight_nb.common.display import label

from .cards import RANKS, SUIT_NAMES, SUITS, Card

_LONGEST_TOTAL, _MOST_NAMES = 10**9, 8


def _runs(places: Sequence[int], names: Sequence[str] | None = None) -> str:
    parts = []
    for _, run in groupby(enumerate(sorted(places)), lambda pair: pair[1] - pair[0]):
        words = [names[place] if names else str(place) for _, place in run]
        parts += [f"{words[0]}–{words[-1]}"] if len(words) > 2 else words
    return ", ".join(parts)


@lru_cache(maxsize=4096)
def _cards(group: frozenset[Card], pile: frozenset[Card]) -> str:
    ranks, suits = {card.rank for card in group}, {card.suit for card in group}
    by_rank = _runs([RANKS.index(rank) for rank in ranks], RANKS)
    if len(group) > 1:
        if group == {card for card in pile if card.rank in ranks}:
            return by_rank
        if group == {card for card in pile if card.suit in suits}:
            return ", ".join(SUIT_NAMES[suit] for suit in SUITS if suit in suits)
    if len(group) > 4 and len(pile) - len(group) < len(group):
        return f"not {_cards(pile - group, pile)}"
    ordered = sorted(group, key=lambda card: (card.value, SUITS.index(card.suit)))
    return " ".join(card.symbol for card in ordered)


def name_of(group: Sequence[Any], among: Sequence[Any]) -> str:
    """What to call some of the results that a roll or draw can give."""
    if all(type(card) is int for card in group):
        return _runs(list(set(group)))
    if isinstance(group[0], Card) and all(isinstance(member, Card) for member in among):
        return _cards(frozenset(group), frozenset(among))
    names = list(dict.fromkeys(map(label, group)))
    if len(names) > _MOST_NAMES:
        return f"any of {len(names):,}"
    return ("; " if any("," in name for name in names) else ", ").join(names)


def name_of_hands(hands: Sequence[Sequence[Any]], alike: Callable[[Any], Hashable] | None) -> str:
    """With `alike`, each hand stands for all those with as many of each kind: "2 × H, 3 × S"."""
    if len(hands) > 1:
        return f"{len(hands):,} {'kinds of hand' if alike else 'hands'}"
    kinds = Counter(
        label(alike(card) if alike else getattr(card, "symbol", card)) for card in hands[0]
    )
    return ", ".join(kind if count == 1 else f"{count} × {kind}" for kind, count in kinds.items())


def share_words(ways: int, total: int) -> str:
    """'3/6', or a decimal where the counts are too long to read."""
    return f"{ways}/{total}" if total < _LONGEST_TOTAL else f"≈ {ways / total:.3g}"
