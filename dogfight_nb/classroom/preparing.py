"""How to get real cards, counters or a spinner ready for a trial."""

from collections import Counter
from collections.abc import Sequence

from dogfight_nb.common.display import label
from dogfight_nb.common.errors import listed
from dogfight_nb.probability.cards import DECK, RANKS, SUIT_NAMES, Card
from dogfight_nb.probability.chance import ChanceNode
from dogfight_nb.probability.naming import name_of
from dogfight_nb.probability.trials import ChanceResult

_MOST_KINDS = 8


def how_to_prepare(node: ChanceNode, so_far: Sequence[ChanceResult] = ()) -> str:
    """Say what to do to a deck or bag before a draw. Dice and coins need nothing.

    Args:
        node: The next use of chance.
        so_far: What has come up in this trial already.

    Returns:
        A sentence or two, or "" if an earlier draw has left the pile as it should be.
    """
    is_deck = node.is_a_deck
    if not (is_deck or node.kind == "card"):
        return ""
    pile = _names(node.outcomes)
    for earlier, result in reversed(so_far):
        before = _names(earlier.outcomes)
        if earlier.kind == "card" and before - _names([result]) == pile:
            return ""
        if before == pile:
            return "Put the card back, and shuffle." if is_deck else "Put it back, and mix the bag."
    return _deck(node.outcomes) if is_deck else _bag(node.outcomes)


def instruction(node: ChanceNode) -> str:
    """Ask for one use of chance. Things that are not playing cards come out of a bag."""
    if node.kind == "card" and not node.is_a_deck:
        return f"Take one from the bag for {node.why}." if node.why else "Take one from the bag."
    return str(node)


def _names(items: Sequence[object]) -> Counter[str]:
    return Counter(map(label, items))


def _bag(items: Sequence[object]) -> str:
    kinds = _names(items)
    if len(kinds) == len(items):
        return f"Mix {len(items):,} slips in a bag, marked {name_of(items, items)}."
    contents = (f"{count:,} marked “{name}”" for name, count in kinds.items())
    return f"Mix {len(items):,} counters in a bag: {listed(contents, 'and', most=_MOST_KINDS)}."


def _deck(cards: Sequence[Card]) -> str:
    """Describe the cards by their suits and ranks, and then the odd ones that are missing."""
    if len(set(cards)) < len(cards) or len(cards) <= _MOST_KINDS:
        return f"Shuffle just these cards: {' '.join(card.symbol for card in cards)}."
    suits = [suit for suit in SUIT_NAMES if any(card.suit == suit for card in cards)]
    ranks = {card.rank for card in cards}
    taken = "a deck with no jokers"
    if len(suits) < len(SUIT_NAMES):
        taken = f"the {listed((SUIT_NAMES[suit] for suit in suits), 'and')} of a deck"
    missing_ranks = [rank for rank in RANKS if rank not in ranks]
    removed = [f"every {listed(missing_ranks, 'and', most=len(RANKS))}"] if missing_ranks else []
    odd = [c.symbol for c in DECK if c.suit in suits and c.rank in ranks and c not in cards]
    if odd:
        removed.append(" ".join(odd))
    removal = f" Take out {', and also '.join(removed)}." if removed else ""
    return f"Start with {taken}.{removal} Shuffle the {len(cards)} cards."
