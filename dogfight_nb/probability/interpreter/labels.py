"""Summaries that are counted directly, without following which item is which."""

from collections.abc import Sequence
from math import comb
from typing import Any

from .features import DISTINCT, Recipe
from .pending import Column, DrawnCard, Pending, Throw, simplest, tabulated, thrown
from .sites import CallSite
from .values import Value


def population_of(item: Value) -> Column | None:
    """Return the values of an item that is an even, independent choice among unequal ones."""
    if type(item) is not Pending or type(item.source) is not Throw:
        return None
    column, ways = item.column, item.source.ways
    if "is a population" not in column.derived:
        column.derived["is a population"] = len(set(column.values)) == len(column.values)
    return column if column.derived["is a population"] and len(set(ways)) == 1 else None


def with_one_more(site: CallSite, recipe: Recipe, summary: Value, population: int) -> Value:
    """Return DISTINCT or PATTERN after an even choice among so many values.

    Whichever values have been seen, each is as likely to come up again as any other.
    """
    summary = simplest(summary)
    is_pending = type(summary) is Pending
    cases = zip(summary.column.values, summary.source.ways, strict=True) if is_pending else None
    results: list[tuple[Any, int]] = []
    for before, ways in cases or [(summary, 1)]:
        if recipe.features[0] is DISTINCT:
            results += [(before, ways * before), (before + 1, ways * (population - before))]
        else:
            results.append(((1, *before), ways * (population - len(before))))
            for place, number in enumerate(before):
                after = *before[:place], number + 1, *before[place + 1 :]
                results.append((tuple(sorted(after)), ways))
    site.budget.spend(200 + 25 * len(results))
    if is_pending:
        summary.source.used_up = site, "ignores_labels"
    return thrown(*zip(*[result for result in results if result[1]], strict=True))


def is_fresh_hand(items: Sequence[Value]) -> bool:
    """Return whether some values read different cards in one way, from a deck not yet looked at."""
    first = items[0]
    if not all(type(item) is Pending and type(item.source) is DrawnCard for item in items):
        return False
    deck = first.source.deck
    return (
        not deck.known
        and len({item.source for item in items}) == len(items)
        and all(item.source.deck is deck and item.column is first.column for item in items)
    )


def summary_of_hand(site: CallSite, recipe: Recipe, cards: Sequence[Pending]) -> Value:
    """Return the summary of a fresh hand, by choosing how many cards it has of each kind.

    The result is not tied to the deck, so no card from that deck can be looked at afterwards.
    """
    deck = cards[0].source.deck
    prepared = list(map(recipe.prepare, cards[0].column.values))
    kinds, copies = tabulated(prepared, deck.copies)
    if recipe.ignores_labels and len(set(kinds)) < len(kinds):
        site.learn(ignores_labels=False)
    site.questions.update((deck.values, kinds) for kinds in Column(prepared).groups)
    left = sum(copies)
    hands: dict[int, tuple[Sequence[Any], list[int]]] = {0: ([recipe.start], [1])}  # by size
    for kind, number in zip(kinds, copies, strict=True):
        left -= number
        longer: dict[int, tuple[list[Any], list[int]]] = {}
        for size, (summaries, ways) in hands.items():
            grown = summaries
            for taken in range(min(number, len(cards) - size) + 1):
                site.budget.spend(20 + 25 * len(summaries))
                if taken and not recipe.ignores_labels:
                    grown = [recipe.step(summary, kind) for summary in grown]
                elif taken and recipe.features[0] is DISTINCT:
                    grown = [summary + 1 for summary in summaries]
                elif taken:
                    grown = [tuple(sorted((*summary, taken))) for summary in summaries]
                if size + taken + left >= len(cards):
                    results, weights = longer.setdefault(size + taken, ([], []))
                    choices = comb(number, taken)
                    results += grown
                    weights += [weight * choices for weight in ways]
        hands = {size: tabulated(*found) for size, found in longer.items()}
    deck.used_up = site, "deals_at_once"
    return thrown(*hands[len(cards)])
