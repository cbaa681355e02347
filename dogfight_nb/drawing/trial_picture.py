"""One trial as it happened: each use of chance in turn, and then the outcome."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from dogfight_nb.common.errors import counted
from dogfight_nb.probability.chance import ChanceNode
from dogfight_nb.probability.trials import ChanceResult

from .apparatus import (
    apparatus,
    colours_for,
    describe,
    name_of_result,
    spoken_result,
    token,
)
from .colours import Paint
from .markup import Markup, el, join

MOST_IN_FULL = 8  # With more uses, each is a small token beside its apparatus.
_MOST_TOKENS = 200
_MOST_APPARATUS = 2
_MOST_SPOKEN = 30
_LONGEST_SECONDS = 2.4
_SECONDS_A_USE = 0.75
_LAST_USE_SECONDS = 0.9


def seconds_for(uses: int) -> float:
    """Return how long a trial with that many uses of chance takes to play out."""
    return _seconds_between(uses) * (uses - 1) + _LAST_USE_SECONDS if uses else 0


def _seconds_between(uses: int) -> float:
    return min(_SECONDS_A_USE, _LONGEST_SECONDS / uses)


def waiting(seconds: float) -> str:
    """Return the style that holds an element's animation back for that long."""
    return f"--dfp-wait:{seconds:.2f}s"


def uses_in_words(results: Sequence[ChanceResult]) -> str:
    """Say what came up, such as "the first sweet: orange; the second sweet: yellow"."""
    phrases = []
    for why, uses in groupby(results[:_MOST_SPOKEN], lambda use: use.node.why):
        came_up = ", ".join(spoken_result(use.result) for use in uses)
        phrases.append(f"{why}: {came_up}" if why else came_up)
    if len(results) > _MOST_SPOKEN:
        phrases.append(f"and {len(results) - _MOST_SPOKEN:,} more")
    return "; ".join(phrases)


def at_rest(node: ChanceNode) -> Markup:
    """Draw an apparatus before it is used, over its description."""
    words = describe(node)
    caption = el("figcaption", words[:1].upper() + words[1:], aria_hidden="true")
    return el("figure.dfp-use.dfp-resting", apparatus(node), caption)


def uses_in_turn(
    results: Sequence[ChanceResult],
    seed: int | None,
    most_in_full: int = MOST_IN_FULL,
    together: bool = False,
) -> Markup:
    """Draw each use of chance, to play out one after another.

    Args:
        results: What came up, in order.
        seed: Varies the pictures. It is None for real dice, where nothing may be made up.
        most_in_full: How many uses there is room to draw, each with its own apparatus.
        together: Whether each plays as soon as it is in the page, and does not wait its turn.
    """
    if not results:
        return join()
    colours = colours_for(use.node for use in results)
    gap = 0 if together else _seconds_between(len(results))
    if len(results) > most_in_full:
        return _many(results, seed, colours, gap)
    return join(
        el(
            "figure.dfp-use",
            apparatus(node, result, seed=_seed_of(seed, place), colours=colours),
            _caption(node, result),
            style=waiting(gap * place),
            data_key=place,
        )
        for place, (node, result) in enumerate(results)
    )


def _seed_of(seed: int | None, place: int) -> int | None:
    return None if seed is None else 7 * seed + place


def _caption(node: ChanceNode, result: object) -> Markup:
    left = node.kind == "card" and el("small", f"{len(node.outcomes) - 1:,} left")
    came_up = el("span.dfp-after", el("b", name_of_result(result)), " ", left)
    return el("figcaption", node.why and el("span", node.why), came_up)


def _many(
    results: Sequence[ChanceResult], seed: int | None, colours: Mapping[str, Paint], gap: float
) -> Markup:
    """Each kind of apparatus is shown once, as it stood at its last use."""
    last_uses = {(use.node.kind, use.node.is_a_deck): use for use in results}
    duration = f"--dfp-time:{gap * (len(results) - 1) + _LAST_USE_SECONDS:.2f}s"
    figures = (
        el("figure.dfp-use", apparatus(node, result, seed=seed, colours=colours), style=duration)
        for node, result in list(last_uses.values())[-_MOST_APPARATUS:]
    )
    left_out = max(0, len(results) - _MOST_TOKENS)
    tokens = (
        el("span", token(node, result, colours), style=waiting(gap * place), data_key=place)
        for place, (node, result) in enumerate(results[left_out:], left_out)
    )
    return join(
        figures,
        el(
            "div.dfp-tokens",
            left_out > 0 and el("small", f"{counted(left_out, 'earlier result')}, then"),
            tokens,
            role="img",
            aria_label=uses_in_words(results),
            style=f"--dfp-share:{min(len(results), _MOST_TOKENS) ** -0.5:.3f}",
        ),
    )


def tokens_in_a_line(results: Sequence[ChanceResult], most: int) -> Markup:
    """Draw the last few results small, for a list of trials."""
    colours = colours_for(use.node for use in results)
    if len(results) == most + 1:  # It takes less room than the words that would replace it.
        most += 1
    earlier = len(results) > most and el("small", f"{len(results) - most:,} more, then")
    return join(earlier, (token(node, result, colours) for node, result in results[-most:]))
