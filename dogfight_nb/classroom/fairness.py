"""Were my dice fair? Streaks and a test of fit, for each kind of throw and for cards."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from dogfight_nb.common.display import label
from dogfight_nb.common.errors import counted
from dogfight_nb.engine.game import Game
from dogfight_nb.probability.cards import Card
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.fit import Fit, trials_needed
from dogfight_nb.probability.outcomes import Outcome
from dogfight_nb.probability.streaks import longest_streak, streak_chance
from dogfight_nb.probability.trials import ChanceResult

MOST_RESULTS = 1000  # the latest of each kind
CARDS = "Cards"
_THIRDS = ("low", "middle", "high")


class Streak(NamedTuple):
    """A run of results in words, with the exact chance of one that is at least as long."""

    seen: str
    like_it: str  # ends "the chance of …"
    chance: Fraction


class Series(NamedTuple):
    """Independent results, in order, and the chances that they should have."""

    title: str
    odds: Distribution
    results: list[Outcome]
    note: str = ""

    @property
    def fit(self) -> Fit | None:
        """The test of fit, or None until there are enough results for it."""
        enough = len(self.results) >= trials_needed(self.odds)
        return self.odds.test(self.results) if enough else None

    @property
    def streaks(self) -> list[Streak]:
        """The longest run of one result, and the longest run of low rolls."""
        count = len(self.results)
        result, length = longest_streak(self.results)
        same = Streak(
            f"“{label(result)}” came up {length} times in a row.",
            f"some result coming up {length} or more times in a row",
            streak_chance(self.odds, count, length),
        )
        return [streak for streak in (length > 1 and same, self._cold_streak()) if streak]

    def _cold_streak(self) -> Streak | None:
        """Find the longest run of low rolls, which is what a player remembers."""
        faces = list(self.odds)
        if len(faces) < 4 or not all(type(face) is int for face in faces):
            return None
        top = faces[len(faces) // 2 - 1]
        runs = groupby(result <= top for result in self.results)
        length = max((len(list(run)) for is_low, run in runs if is_low), default=0)
        if length < 2:
            return None
        low = self.odds.map(lambda face: face <= top)
        return Streak(
            f"{length} in a row were {top} or less.",
            f"{length} or more low ones in a row",
            streak_chance(low, len(self.results), length, of={True}),
        )


def third_of(drawn: Card, pile: Sequence[Card]) -> str | None:
    """Say in which third a card stood among those that were left, in order of rank.

    The cards depend on each other, but after a fair shuffle these places do not, and are equally
    likely. None for the one or two places that would make the thirds unequal, and for a pile
    with twins, which share a place.
    """
    if len(set(pile)) < len(pile):
        return None
    place = sorted(pile, key=lambda card: (card.value, card.suit)).index(drawn)
    size = len(pile) // 3
    starts = 0, (len(pile) - size) // 2, len(pile) - size
    thirds = zip(_THIRDS, starts, strict=True)
    return next((name for name, start in thirds if start <= place < start + size), None)


def _card_series(throws: Iterable[ChanceResult]) -> list[Series]:
    places = [
        third_of(result, node.outcomes)
        for node, result in throws
        if node.kind == "card" and all(isinstance(item, Card) for item in node.outcomes)
    ]
    note = (
        "A card depends on those drawn before it. So each is judged against the cards that were "
        "left: was it in the low, middle or high third? Aces are low."
    )
    if left_out := places.count(None):
        note += f" To keep the thirds equal, this leaves out {counted(left_out, 'card')}."
    odds = Distribution(dict.fromkeys(_THIRDS, 1))
    return [Series(CARDS, odds, [place for place in places if place], note)] if places else []


def was_it_fair(of_cards: bool) -> str:
    """Return the question that heads these checks."""
    return f"Were my {'cards' if of_cards else 'dice'} fair?"


def series_of(throws: Sequence[ChanceResult]) -> list[Series]:
    """Sort rolls, tosses and cards into a series for each kind, the longest first."""
    series: dict[str, Series] = {}
    for node, result in throws:
        low, high = node.outcomes[0], node.outcomes[-1]
        title = {
            "die": f"Dice with {high} sides",
            "total": f"Totals from {low} to {high}",
            "coin": "Coins",
        }.get(node.kind)
        if title and len(node.outcomes) > 1:
            if title not in series:
                weights = node.weights or [1] * len(node.outcomes)
                odds = Distribution(dict(zip(node.outcomes, weights, strict=True)))
                series[title] = Series(title, odds, [])
            series[title].results.append(result)
    every = sorted([*series.values(), *_card_series(throws)], key=lambda one: -len(one.results))
    return [one._replace(results=one.results[-MOST_RESULTS:]) for one in every]


def throws_of(game: Game) -> list[ChanceResult]:
    """List every roll and draw of a game so far, found by playing it again at a table."""
    again = game.restarted(table=True)
    moves = iter(game.moves)
    throws = []
    for result in game.chance_results:
        while not again.pending:
            again.play(*next(moves))
        throws.append(ChanceResult(again.pending, result))
        again.supply(result)
    return throws
